; Real arithmetic. The left operand is `fb` and the right is `fa`; the result is in `fa`, not yet rounded.

subtract:
    jsr negate
add:
    lda fb
    beq @done
    lda fa
    jeq swap_reals
    lda fa_exp
    sec
    sbc fb_exp
    bcs @align
    jsr swap_reals
    lda fa_exp
    sec
    sbc fb_exp
@align:
    cmp #37
    bcs @done
@bytes:
    cmp #8
    bcc @bits
    .repeat 4, byte
        ldx fb + 3 - byte
        stx fb + 4 - byte
    .endrepeat
    ldx #0
    stx fb
    sbc #8
    bcs @bytes
@done:
    rts
@bits:
    tax
    beq @aligned
    lda fb
:   lsr a
    ror fb + 1
    ror fb + 2
    ror fb + 3
    ror fb + 4
    dex
    bne :-
    sta fb
@aligned:
    ldx #4
    lda fa_sign
    eor fb_sign
    bmi @difference
    clc
:   lda fa,x
    adc fb,x
    sta fa,x
    dex
    bpl :-
    bcc @done
    jmp carry_into_exponent
@difference:
    sec
:   lda fa,x
    sbc fb,x
    sta fa,x
    dex
    bpl :-
    bcs @positive
    lda fb_sign
    sta fa_sign
    ldx #4
    sec
:   lda #0
    sbc fa,x
    sta fa,x
    dex
    bpl :-
@positive:
    jmp normalise

.macro add_work_down bytes
    .repeat 5 - bytes, byte
        lda fa + 4 - byte
        adc work + 4 - bytes - byte
        sta fa + 4 - byte
    .endrepeat
.endmacro

; These add C and `work`, moved down by so many bytes, to the mantissa. They keep X and Y.
add_work_down_4:
    add_work_down 4
    bcc work_added
    inc fa + 3
    beq carry_past_3
    rts
add_work_down_3:
    add_work_down 3
    bcc work_added
carry_past_3:
    inc fa + 2
    beq carry_past_2
    rts
add_work_down_2:
    add_work_down 2
    bcc work_added
carry_past_2:
    inc fa + 1
    beq carry_past_1
work_added:
    rts
add_work_down_1:
    add_work_down 1
    bcc work_added
carry_past_1:
    inc fa
    bne work_added
    jmp carry_into_exponent
add_work_down_0:
    add_work_down 0
    bcc work_added
    jmp carry_into_exponent

; Keeps C, X and Y.
mantissa_to_work:
    .repeat 5, byte
        lda fa + 4 - byte
        sta work + 4 - byte
    .endrepeat
    rts

.macro halve_work
    lsr work
    .repeat 4, byte
        ror work + 1 + byte
    .endrepeat
.endmacro

square:
    jsr round
    jsr copy_a_to_b
; All 40 bits of `fa` by the top 32 of `fb`. Each partial product is cut off below the guard byte, as the last bit of a
; BBC Micro's products shows. One shift serves a bit from each of the four bytes of `fb`.
multiply:
    lda fb
    jeq zero_real
    jsr mantissa_to_work
    ldx #0
    .repeat 5, byte
        stx fa + byte
    .endrepeat
    ldy #8
@column:
    halve_work
    .repeat 4, byte
        asl fb + byte
        bcc :+
        clc
        jsr .ident(.sprintf("add_work_down_%d", byte))
:
    .endrepeat
    dey
    bne @column
    dex
    lda fa_exp
    clc
    adc fb_exp
    bcc :+
    inx
:   eor #$80
    bmi signed_product
    inx
; A and X are the exponent.
signed_product:
    sta fa_exp
    lda fa_sign
    eor fb_sign
    sta fa_sign
    jmp normalise_wide

.macro subtract_divisor
    .repeat 4, byte
        lda fb + 3 - byte
        sbc fa + 3 - byte
        sta fb + 3 - byte
    .endrepeat
.endmacro

; The top 32 bits of each, to 39 bits. Each bit of the quotient is guessed from the top bytes alone, and the rare
; subtraction that goes too far is undone.
divide:
    lda fa
    jeq division_by_zero
    lda fb
    jeq zero_real
    ldx #$FB
    ldy #1
    sty scratch
    bne @guess
@too_far:
    ldy #3
:   lda fb,y
    adc fa,y
    sta fb,y
    dey
    bpl :-
    clc
    bcc @record
@certain:                   ; the remainder has a 33rd bit
    subtract_divisor
    sec
@record:
    rol scratch
    bcs @byte_done
@double:
    asl fb + 3
    rol fb + 2
    rol fb + 1
    rol a
    sta fb
    bcs @certain
@guess:
    cmp fa
    bcc @record
    subtract_divisor
    bcs @record
    bcc @too_far
@byte_done:
    ldy scratch
    sty z:work + 5,x
    ldy #1
    sty scratch
    inx
    bne @double
    lda work + 4
    and #$FE                ; with 39 bits, a near tie rounds as it does on a BBC Micro
    sta fa + 4
    ldx #3
:   lda work,x
    sta fa,x
    dex
    bpl :-
    lda fb_exp
    sec
    sbc fa_exp
    bcc :+
    inx
:   clc
    adc #$81
    bcc :+
    inx
:   jmp signed_product
