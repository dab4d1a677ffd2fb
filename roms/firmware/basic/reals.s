; Reals: their two forms, and changing to and from integers.
; In memory a real is an exponent and four bytes, highest first: 0.1xxx in binary, times 2 to the exponent less 128. The
; sign takes the place of the leading 1, and zero is all zeros. In a register the 1 is there, unless the value is zero,
; and a guard byte carries eight more bits until `round`.

.macro unpack sign, exponent, mantissa
    .local nonzero, zero
    ldy #4
    .repeat 3, byte
        lda (ptr),y
        sta mantissa + 3 - byte
        dey
    .endrepeat
    lda (ptr),y
    sta sign
    dey
    sty mantissa + 4
    lda (ptr),y
    sta exponent
    bne nonzero
    ora sign
    ora mantissa + 1
    ora mantissa + 2
    ora mantissa + 3
    beq zero
nonzero:
    lda #$80
    ora sign
zero:
    sta mantissa
    rts
.endmacro

; These move a real between (ptr) and a register. They keep X.
unpack_a:
    unpack fa_sign, fa_exp, fa
unpack_b:
    unpack fb_sign, fb_exp, fb

pack:
    ldy #4
    .repeat 3, byte
        lda fa + 3 - byte
        sta (ptr),y
        dey
    .endrepeat
    lda fa
    asl a
    pha
    lda fa_sign
    asl a
    pla
    ror a
    sta (ptr),y
    dey
    lda fa_exp
    sta (ptr),y
    rts

copy_a_to_b:
    ldx #6
:   lda fa_sign,x
    sta fb_sign,x
    dex
    bpl :-
    rts

swap_reals:
    ldx #6
:   lda fa_sign,x
    ldy fb_sign,x
    sta fb_sign,x
    sty fa_sign,x
    dex
    bpl :-
    rts

negate:
    lda fa
    beq :+
    lda #$80
    eor fa_sign
    sta fa_sign
:   rts

zero_real:
    lda #0
    ldx #6
:   sta fa_sign,x
    dex
    bpl :-
    rts

; Leaves `int` positive.
integer_to_real:
    lda int + 3
    sta fa_sign
    bpl :+
    jsr negate_int
:   ldx #0
    stx fa + 4
    stx fa + 3
    stx fa + 2
    ldy #$80 + 16
    lda int + 2
    ora int + 3
    beq @short
    ldy #$80 + 32
    lda int
    sta fa + 3
    lda int + 1
    sta fa + 2
    ldx #2
@short:
    lda int,x
    sta fa + 1
    lda int + 1,x
    sta fa
    tya
    bne new_real

; Makes the mantissa, with exponent A, the current value.
positive_real:
    lsr fa_sign
new_real:
    sta fa_exp
    lda #REAL
    sta kind
normalise:
    ldx #0
; The same, where X is the high byte of the exponent. Too small a value becomes zero.
normalise_wide:
    lda fa
    bmi @in_range
    bne @bits
    ora fa + 1
    ora fa + 2
    ora fa + 3
    ora fa + 4
    beq zero_real
    .repeat 4, byte
        ldy fa + 1 + byte
        sty fa + byte
    .endrepeat
    ldy #0
    sty fa + 4
    lda fa_exp
    sec
    sbc #8
    sta fa_exp
    bcs normalise_wide
    dex
    bcc normalise_wide
@bits:
    ldy #0
:   dey
    asl fa + 4
    rol fa + 3
    rol fa + 2
    rol fa + 1
    rol a
    bpl :-
    sta fa
    tya
    clc
    adc fa_exp
    sta fa_exp
    bcs @in_range
    dex
@in_range:
    txa
    bne :+
    rts
:   jmi zero_real
too_big:
    raise 20, "Too big"

; Rounds to 32 bits. Exactly half way goes to the odd neighbour, as results on a BBC Micro show.
round:
    lda fa + 4
    ldx #0
    stx fa + 4
    asl a
    bcc rounded
    bne @up
    lda #1
    ora fa + 3
    sta fa + 3
    rts
@up:
    ldx #3
:   inc fa,x
    bne rounded
    dex
    bpl :-
; Shifts C in at the top of the mantissa.
carry_into_exponent:
    ror fa
    ror fa + 1
    ror fa + 2
    ror fa + 3
    ror fa + 4
    inc fa_exp
    beq too_big
rounded:
    rts

; Moves the whole part of the mantissa to `int`, and leaves the fraction, unnormalised unless that was all there was.
; The size must be below 2^32.
split:
    jsr fn_false
    lda fa_exp
    sec
    sbc #$81
    bcc rounded
@bytes:
    cmp #7
    bcc @bits
    .repeat 3, byte
        ldx int + 2 - byte
        stx int + 3 - byte
    .endrepeat
    ldx fa
    stx int
    .repeat 4, byte
        ldx fa + 1 + byte
        stx fa + byte
    .endrepeat
    sty fa + 4
    sbc #8
    bcs @bytes
    rts
@bits:
    tax
:   asl fa + 4
    rol fa + 3
    rol fa + 2
    rol fa + 1
    rol fa
    rol int
    rol int + 1
    rol int + 2
    rol int + 3
    dex
    bpl :-
    rts

; Sets Z if `split` left nothing.
fraction_is_zero:
    lda fa
    ora fa + 1
    ora fa + 2
    ora fa + 3
    rts

; Towards zero.
real_to_integer:
    lda fa_exp
    cmp #$80 + 32
    jcs too_big
    jsr split
    bit fa_sign
    jmi negate_int
    rts

fn_int:
    jsr number_operand
    bpl floored
floor:
    jsr real_to_integer
    bit fa_sign
    bpl floored
    jsr fraction_is_zero
    beq floored
    jsr negate_int
    jmp invert_int
floored:
    rts

; How `fb` compares with `fa`: LESS, EQUAL or GREATER. Keeps X.
compare_reals:
    lda fa_sign
    eor fb_sign
    bmi @signs_differ
    ldy #0
:   lda fb_exp,y
    cmp fa_exp,y
    bne @sizes_differ
    iny
    cpy #5
    bne :-
    lda #EQUAL
    rts
@signs_differ:
    sec
@sizes_differ:
    ror a
    eor fb_sign
    asl a
    jmp outcome
