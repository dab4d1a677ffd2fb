; Reading decimal numbers, and multiplying and dividing by ten.

; Reads the digits at (text),Y into the low half of `int`, or sets C if they make more than 32767. Returns what
; digit_value makes of the character that ends them, with Y there.
read_word:
    lda (text),y
    and #$0F
    sta int
    ldx #0
@digit:
    stx int + 1
    iny
    lda (text),y
    eor #'0'
    cmp #10
    bcs @end
    cpx #>3277 + 1
    bcs @done
    sta scratch
    lda int
    asl a
    rol int + 1
    asl a
    rol int + 1
    adc int
    sta int
    txa
    adc int + 1
    asl int
    rol a
    tax
    lda scratch
    adc int
    sta int
    bcc @digit
    inx
    bcs @digit
@end:
    cpx #$80
@done:
    rts

; Makes the number at (ptr),Y the current value, and moves Y past it. No digits are 0.
past_point = temp + 1
read_number:
    jsr zero_real
    sta decade
    sta past_point
    dey
@character:
    iny
    lda (ptr),y
    cmp #'.'
    bne :+
    lda past_point
    bne @scale
    dec past_point
    bne @character
:   cmp #'E'
    beq @exponent
    jsr digit_value
    bcs @end
    ldx fa
    cpx #255 / 10
    bcc :+
    inc decade              ; the mantissa is full
    bcs @counted
:   jsr times_ten
@counted:
    lda decade
    clc
    adc past_point
    sta decade
    jmp @character

@exponent:
    jsr read_exponent
    clc
    adc decade
    sta decade
@end:
    lda decade
    ora past_point
    ora fa
    bne @scale
    ldx fa + 1
    bmi @scale
    stx int + 3
    sta kind
    lda fa + 2
    sta int + 2
    lda fa + 3
    sta int + 1
    lda fa + 4
    sta int
    rts

@scale:
    tya
    pha
    lda #$80 + 40
    jsr positive_real
@step:
    lda fa
    beq @scaled
    lda decade
    beq @scaled
    bmi :+
    jsr tenfold
    jmp @step
:   jsr tenth
    jmp @step
@scaled:
    jsr round
    pla
    tay
    rts

; Reads the sign and one or two digits after the E at (ptr),Y.
read_exponent:
    iny
    lda (ptr),y
    cmp #'+'
    beq @sign
    cmp #'-'
    bne @digits
    jsr @sign
    eor #$FF
    tax
    inx
    txa
    rts
@sign:
    iny
@digits:
    lda #0
    jsr @digit
@digit:
    sta scratch
    lda (ptr),y
    jsr digit_value
    bcs @none
    iny
    ldx #10
:   adc scratch
    dex
    bne :-
    rts
@none:
    lda scratch
    rts

; Multiplies the mantissa by ten and adds A. Returns what overflows. Keeps Y.
overflow = ptr2
times_ten:
    ldx #4
@byte:
    sta scratch
    lda #0
    sta overflow
    lda fa,x
    beq @add
    asl a
    rol overflow
    asl a
    rol overflow
    adc fa,x
    bcc :+
    inc overflow
:   asl a
    rol overflow
@add:
    clc
    adc scratch
    sta fa,x
    lda overflow
    adc #0
    dex
    bpl @byte
    rts

; These two keep `fa` times ten to the `decade` the same. They multiply the mantissa by factors of the form 1 + 2^-n,
; rounding what each adds, which is what the last bits of a BBC Micro's constants and printed digits show.
tenfold:
    dec decade
    ldx #2
    jsr add_own_share
    lda #3
    clc
    adc fa_exp
    sta fa_exp
    jcs too_big
    rts

; 1.6 is the product of the factors for n = 1, 4, 8, 16 and 32.
tenth:
    inc decade
    lda fa_exp
    pha
    lda #<-4
    sta fa_exp
    ldx #1
    jsr add_own_share
    ldx #4
    jsr add_own_share
    .repeat 3, step
        jsr mantissa_to_work
        lda work + 5 - (1 << step)
        asl a
        jsr .ident(.sprintf("add_work_down_%d", 1 << step))
    .endrepeat
    pla
    clc
    adc fa_exp
    sta fa_exp
    jcc zero_real
    rts

; Multiplies by 1 + 2^-X.
add_own_share:
    jsr mantissa_to_work
:   halve_work
    dex
    bne :-
    jmp add_work_down_0

; One step of a long division by ten: A is the remainder, in and out, and the byte is at X in zero page.
divide_byte:
    ldy #8
    asl 0,x
@bit:
    rol a
    cmp #10
    bcc :+
    sbc #10
:   rol 0,x
    dey
    bne @bit
    rts

; Divides `int` by ten. Returns the remainder in X, and sets Z if nothing is left.
lowest_digit:
    ldx #int + 4
:   dex
    cpx #int
    beq @divide
    lda 0,x
    beq :-
@divide:
    lda #0
:   jsr divide_byte
    dex
    cpx #int
    bcs :-
    tax
    jmp int_is_zero
