; Trigonometry.

; x P(x^2), where the coefficients run from slot A down to slot Y.
odd_polynomial:
    pha
    tya
    pha
    with TEMP_1, keep
    jsr square
    pla
    tay
    pla
    jsr polynomial
    jsr round
    lda #TEMP_1
    jmp scaled_result

; Takes the nearest number of right angles from the operand, and leaves the sine of the rest. Returns that number's low
; byte. The right angle is in two parts, so that the difference keeps its precision.
sine_of_rest:
    jsr real_operand
    lda fa_exp
    cmp #$80 + 24
    bcs @too_far
    with TEMP_1, keep
    with RIGHT_ANGLE, fetch
    with TEMP_1, divided_into
    jsr round
    jsr nearest_whole
    pha
    with TEMP_2, keep
    with RIGHT_ANGLE_HEAD, @take_multiple
    with TEMP_2, fetch
    with RIGHT_ANGLE_TAIL, @take_multiple
    ldy #SINE_TERMS
    with LAST_SINE_TERM, odd_polynomial
    pla
    rts
@take_multiple:
    jsr scaled_result
    with TEMP_1, taken_from
    lda #TEMP_1
    jmp keep
@too_far:
    raise 23, "Accuracy lost"

; The other side of a right-angled triangle whose longest is 1. Keeps the given one in TEMP_3.
other_side:
    with TEMP_3, keep
    jsr square
    jsr round
    with ONE, taken_from
    jsr round
    jmp square_root

fn_cos:
    jsr sine_of_rest
    clc
    adc #1
    jmp turned_sine
fn_sin:
    jsr sine_of_rest
; The sine of an angle that is A right angles more than the one whose sine is `fa`.
turned_sine:
    lsr a
    pha
    bcc :+
    jsr other_side
:   pla
    lsr a
    jcs negate
    rts

fn_tan:
    jsr sine_of_rest
    pha
    jsr other_side
    with TEMP_3, fetch_b
    pla
    lsr a
    bcc :+
    jsr negate
    jsr swap_reals
:   jsr divide
    jmp result_real

fn_acs:
    jsr fn_asn
complement:
    with RIGHT_ANGLE_HEAD, taken_from
    jsr round
    with RIGHT_ANGLE_TAIL, plus
    jmp result_real

fn_asn:
    jsr real_operand
    jsr other_side
    lda fa
    bne :+
    with TEMP_3, fetch
    lda #RIGHT_ANGLE
    jmp scaled_result
:   with TEMP_3, divided_into
    jsr round
    jmp arctangent

fn_atn:
    jsr real_operand
; Below 2^-14 a BBC Micro takes atn x to be x. From 1 up, it is a right angle less atn(1 / x).
arctangent:
    lda fa_exp
    cmp #$80 - 13
    bcc @done
    cmp #$80 + 1
    bcc @small
    lda fa_sign
    pha
    lsr fa_sign
    jsr reciprocal
    jsr @small
    jsr complement
    pla
    sta fa_sign
@done:
    rts
@small:
    ldy #ARCTANGENT_TERMS
    lda #LAST_ARCTANGENT_TERM
    jmp odd_polynomial
