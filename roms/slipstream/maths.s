; Multiplication, sines, and the 16-bit accumulator `value`.

.segment "PAGES"

; a * b = (a + b)^2 / 4 - (a - b)^2 / 4
squaresLo:
    .repeat 512, n
        .byte <(n * n / 4)
    .endrepeat
squaresHi:
    .repeat 512, n
        .byte >(n * n / 4)
    .endrepeat

.rodata

; 32768 / n, for n from 128 to 255
reciprocals:
    .byte 255
    .repeat 127, n
        .byte (32768 + (129 + n) / 2) / (129 + n)
    .endrepeat

; A quarter wave in 64 steps, by Bhaskara's approximation.
sines:
    .repeat 65, n
        .byte (255 * 32 * n * (128 - n) / (5 * 128 * 128 - 4 * n * (128 - n)) + 1) / 2
    .endrepeat

.code

; Multiplies A by the factor. The product is in A (high) and productLo.
.macro MULTIPLY
    tay
    sec
    sbc factor
    bcs :+
    eor #$FF
    adc #1
    sec
:   tax
    lda (factor), y
    sbc squaresLo, x
    sta productLo
    lda (factorInHighs), y
    sbc squaresHi, x
.endmacro

; Multiplies value by the factor and divides by 256, rounding down. The high byte is left in A, not in value + 1.
.macro SCALE
    lda value
    MULTIPLY
    sta value
    lda value + 1
    beq :+++
    MULTIPLY
    bit value + 1
    bpl :+
    sec
    sbc factor
:   tax
    lda productLo
    clc
    adc value
    sta value
    txa
    adc #0
:
.endmacro

; Multiplies A by Y. The product is in A (high) and productLo.
MultiplyByY:
    sty factor
    sty factorInHighs
    MULTIPLY
    rts

; ---- Everything from here on keeps X. Y is the address of a word in zero page, where there is one.

; value = value * A / 256, rounded down. Returns the high byte in A.
ScaleValue:
    stx mathsX
    sta factor
    sta factorInHighs
    SCALE
    sta value + 1
    ldx mathsX
    rts

; value = value * word / 32768
MultiplyByFraction:
    COPY16 value, multiplicand
    lda a:1, y
    sta mathsSign
    bpl @positive
    lda #0
    sec
    sbc a:0, y
    sta partProduct
    lda #0
    sbc a:1, y
    bcc @double                         ; Always
@positive:
    lda a:0, y
    sta partProduct
    lda mathsSign
@double:
    asl partProduct
    rol
    pha
    lda partProduct
    beq @high
    jsr ScaleValue
    sta partProduct
    COPY16 multiplicand, value
@high:
    pla
    jsr ScaleValue
    lda partProduct
    bpl @add
    dec value + 1
@add:
    clc
    adc value
    sta value
    bcc @sign
    inc value + 1
@sign:
    lda mathsSign

; Negates value if the N flag is set.
NegateIfMinus:
    bmi NegateValue
    rts

AbsoluteValue:
    bit value + 1
    bmi NegateValue
    rts

NegateValue:
    lda #0
    sec
    sbc value
    sta value
    lda #0
    sbc value + 1
    sta value + 1
    rts

; value = A, which is signed.
SetValue:
    sta value
    and #$80
    beq @high
    lda #$FF
@high:
    sta value + 1
    rts

; value = A * 256
SetValueHigh:
    sta value + 1
    lda #0
    sta value
    rts

; Returns the high byte in A, with its flags.
LoadValue:
    lda a:0, y
    sta value
    lda a:1, y
    sta value + 1
    rts

AccumulateValue:
    jsr AddToValue
    jmp StoreValue

StoreInWordA:
    ldy #wordA

StoreValue:
    lda value
    sta a:0, y
    lda value + 1
    sta a:1, y
    rts

AddWordA:
    ldy #wordA

; A sum that would overflow stops at 32767 or -32767. Keeps Y.
AddToValue:
    clc
    lda value
    adc a:0, y
    sta value
    lda value + 1
    adc a:1, y
    sta value + 1
    bvs Saturate
    rts

; Doubles value Y times, stopping short of overflow as AddToValue does.
DoubleValue:
    lda value + 1
    asl value
    rol value + 1
    eor value + 1
    bmi Saturate
    dey
    bne DoubleValue
    rts

; value = 32767, or -32767 if the carry is set
Saturate:
    lda #$FF
    sta value
    lda #$7F
    sta value + 1
    bcs NegateValue
    rts

; Halves value Y times, to the nearest. Y may be 0.
HalveValue:
    tya
    beq @done
    lda value + 1
@again:
    cmp #$80
    ror
    ror value
    dey
    bne @again
    sta value + 1
    bcc @done
    inc value
    bne @done
    inc value + 1
@done:
    rts

; Keeps value within about A * 256 of zero.
LimitValue:
    sta mathsTemp
    lda value + 1
    pha
    jsr AbsoluteValue
    lda mathsTemp
    cmp value + 1
    beq @limit
    bcs @sign
@limit:
    jsr SetValueHigh
@sign:
    pla
    jmp NegateIfMinus

; Turns value from an angle (65536 to a turn) into its cosine or sine (in 32768ths).
Cosine:
    lda value + 1
    clc
    adc #$40
    sta value + 1
Sine:
    txa
    pha
    lda value + 1
    pha
    bit value + 1
    bvc @rising
    lda value                           ; The second quarter mirrors the first
    eor #$FF
    sta value
    lda value + 1
    eor #$FF
@rising:
    and #$3F
    tax
    lda sines, x
    sta value + 1
    lda sines + 1, x
    sec
    sbc value + 1
    ldy value
    jsr MultiplyByY
    clc
    adc value + 1
    lsr
    sta value + 1
    lda productLo
    ror
    sta value
    pla
    jsr NegateIfMinus
    pla
    tax
    rts

; A = |A|, for a signed byte. Keeps Y too.
Absolute:
    cmp #$80
    bcc Unchanged

; A = -A
Negate:
    eor #$FF
    clc
    adc #1
Unchanged:
    rts
