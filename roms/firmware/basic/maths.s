; Powers, roots, logarithms and angles. Each reduces its argument to a short range, where a polynomial serves.

; A slot is a constant's offset in `constants`, or one of these.
TEMP_1 = $EC
TEMP_2 = TEMP_1 + 5
TEMP_3 = TEMP_2 + 5
TEMP_4 = TEMP_3 + 5

.macro with slot, routine
    lda #slot
    jsr routine
.endmacro

; Points `ptr` at slot A. Keeps X.
point_at_slot:
    ldy #>real_temps
    cmp #TEMP_1
    bcc @constant
    sbc #TEMP_1 - <real_temps
    bcs @done
@constant:
    ldy #>constants
    adc #<constants
    bcc @done
    iny
@done:
    sta ptr
    sty ptr + 1
    rts

; These work on `fa` and slot A.
fetch:
    jsr point_at_slot
    jmp unpack_a
keep:
    jsr point_at_slot
    jsr round
    jmp pack
fetch_b:
    jsr point_at_slot
    jmp unpack_b
plus:
    jsr fetch_b
    jmp add
taken_from:
    jsr fetch_b
    jmp subtract
times:
    jsr fetch_b
    jmp multiply
reciprocal:
    lda #ONE
divided_into:
    jsr fetch_b
    jsr round
    jmp divide

; Polynomials whose coefficients run from slot A down to slot Y: x P(x^2), P(x^2) and P(x).
term      = temp
last_term = temp + 1
odd_polynomial:
    jsr even_polynomial
    lda #TEMP_1
    bne times
even_polynomial:
    pha
    sty last_term
    with TEMP_1, keep
    with TEMP_1, times
    pla
    skip_next
polynomial:
    sty last_term
    sta term
    with TEMP_2, keep
    lda term
    jsr fetch
@term:
    with TEMP_2, times
    lda term
    sec
    sbc #5
    sta term
    jsr plus
    lda term
    cmp last_term
    bne @term
    rts

; Takes `int` times a constant from TEMP_1. The constant is in two parts, at slot A and the next, so that the
; difference keeps its precision.
reduce:
    sta term
    jsr integer_to_real
    with TEMP_2, keep
    lda term
    jsr times
    with TEMP_1, taken_from
    with TEMP_1, keep
    with TEMP_2, fetch
    lda term
    clc
    adc #5
    jsr times
    lda #TEMP_1
    jmp taken_from

; Keeps `fa` in TEMP_1, and makes `int` the nearest integer to its product with slot A.
nearest_multiple:
    pha
    with TEMP_1, keep
    pla
    jsr times
    with HALF, plus
    jmp floor

fn_pi:
    with HALF_PI, fetch
    inc fa_exp
    bne result_real

fn_log:
    jsr fn_ln
    lda #LOG_10_OF_E
    bne scaled_result
fn_deg:
    jsr real_operand
    lda #DEGREES_IN_RADIAN
    bne scaled_result
fn_rad:
    jsr real_operand
    lda #RADIANS_IN_DEGREE
scaled_result:
    jsr times
result_real:
    lda #REAL
    sta kind
    jmp round

fn_sqr:
    jsr real_operand
; Newton's method, from a first guess that halves the exponent and is within 7%.
square_root:
    lda fa
    beq result_real
    bit fa_sign
    bmi @negative
    with TEMP_1, keep
    asl fa
    lda fa_exp
    clc
    adc #$81
    ror a
    sta fa_exp
    ror fa
    sec
    ror fa
    lda #3
    sta term
@step:
    with TEMP_2, keep
    with TEMP_1, divided_into
    with TEMP_2, plus
    dec fa_exp
    dec term
    bne @step
    beq result_real
@negative:
    raise 21, "-ve root"

fn_ln:
    jsr real_operand
; With x = m * 2^n and m near 1, ln x = n ln 2 + 2 artanh((m - 1) / (m + 1)).
logarithm:
    lda fa
    beq @range
    bit fa_sign
    bmi @range
    ldx #$80
    cmp #$B5                ; the root of a half
    bcs :+
    inx
:   lda fa_exp
    stx fa_exp
    sec
    sbc fa_exp
    pha
    php
    with TEMP_1, keep
    with ONE, taken_from
    jsr negate
    with TEMP_2, keep
    with TEMP_1, fetch
    with ONE, plus
    with TEMP_2, divided_into
    ldy #LOG_TERMS
    with LAST_LOG_TERM, odd_polynomial
    with TEMP_1, keep
    jsr fn_false
    plp
    bcs :+
    jsr fn_true
:   pla
    sta int
    jsr integer_to_real
    with LN_2, times
    with TEMP_1, plus
    jmp result_real
@range:
    raise 22, "Log range"

fn_exp:
    jsr real_operand
; With x = n ln 2 + r, exp x = 2^n exp r.
exponential:
    lda fa_exp
    cmp #$80 + 7
    bcc @in_range
    bne @beyond
    lda fa
    cmp #179                ; 89.5
    bcs @beyond
@in_range:
    with LOG_2_OF_E, nearest_multiple
    push16 int
    with LN_2, reduce
    ldy #EXP_TERMS
    with LAST_EXP_TERM, polynomial
    pla
    clc
    adc fa_exp
    sta fa_exp
    pla
    adc #0
    tax
    jsr normalise_wide
    jmp result_real
@beyond:
    bit fa_sign
    bpl :+
    jsr zero_real
    jmp result_real
:   raise 24, "Exp range"

; `fb` to the power `fa`. A small whole part of the power is done by multiplying, which is exact where it can be.
power:
    with TEMP_4, keep
    jsr swap_reals
    with TEMP_3, keep
    jsr swap_reals
    lda fa_exp
    cmp #$80 + 7
    bcs @by_logarithm
    jsr real_to_integer
    lda int
    pha
    jsr fraction_is_zero
    bne @fraction
    with ONE, fetch
    jmp @whole_part
@fraction:
    jsr integer_to_real
    with TEMP_4, taken_from
    with TEMP_4, keep
    jsr @by_logarithm
@whole_part:
    pla
    beq @done
    sta term
    bpl @multiply
    eor #$FF
    sta term
    inc term
    with TEMP_4, keep
    with TEMP_3, fetch
    jsr reciprocal
    with TEMP_3, keep
    with TEMP_4, fetch
@multiply:
    with TEMP_3, times
    jsr round
    dec term
    bne @multiply
@done:
    jmp result_real
@by_logarithm:
    with TEMP_3, fetch
    jsr logarithm
    with TEMP_4, times
    jmp exponential

fn_tan:
    jsr real_operand
    with TEMP_3, keep
    jsr sine
    with TEMP_4, keep
    with TEMP_3, fetch
    jsr cosine
    with TEMP_4, divided_into
    jmp result_real

fn_cos:
    jsr real_operand
cosine:
    lda #1
    bne sine_turned
fn_sin:
    jsr real_operand
sine:
    lda #0
; The sine of x and A right angles. Whole right angles are taken from x, and decide which function of the rest it is.
sine_turned:
    ldx fa_exp
    cpx #$80 + 24
    bcs @too_far
    pha
    with RIGHT_ANGLES_IN_RADIAN, nearest_multiple
    pla
    clc
    adc int
    pha
    with HALF_PI, reduce
    pla
    pha
    lsr a
    bcs @cosine
    ldy #SINE_TERMS
    with LAST_SINE_TERM, odd_polynomial
    jmp @signed
@cosine:
    ldy #COSINE_TERMS
    with LAST_COSINE_TERM, even_polynomial
@signed:
    pla
    and #2
    beq :+
    jsr negate
:   jmp result_real
@too_far:
    raise 23, "Accuracy lost"

; The other side of a right-angled triangle whose longest is 1: sqr((1 - x)(1 + x)). Reads x into TEMP_3.
other_side:
    jsr real_operand
    with TEMP_3, keep
    with ONE, taken_from
    with TEMP_1, keep
    with TEMP_3, fetch
    with ONE, plus
    with TEMP_1, times
    jmp square_root

; acs x = 2 atn(other side / (1 + x)), which stays precise near 1.
fn_acs:
    jsr other_side
    with TEMP_1, keep
    with TEMP_3, fetch
    with ONE, plus
    lda fa
    jeq fn_pi
    with TEMP_1, divided_into
    jsr arctangent
    lda fa
    beq :+
    inc fa_exp
:   rts

fn_asn:
    jsr other_side
    lda fa
    bne :+
    with TEMP_3, fetch
    lda #HALF_PI
    jmp scaled_result
:   with TEMP_3, divided_into
    jmp arctangent

fn_atn:
    jsr real_operand
; Beyond 1, atn x is a right angle less atn(1 / x).
arctangent:
    lda fa_sign
    pha
    lsr fa_sign
    lda fa_exp
    cmp #$81
    php
    bcc :+
    jsr reciprocal
:   ldy #ARCTANGENT_TERMS
    with LAST_ARCTANGENT_TERM, odd_polynomial
    plp
    bcc :+
    with HALF_PI, taken_from
:   pla
    sta fa_sign
    jmp result_real
