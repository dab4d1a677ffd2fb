; Logarithms and powers.

fn_ln:
    jsr real_operand
; With x = (1 + f) 2^n and s = f / (2 + f), ln x = n ln 2 + f - s (f - s^2 P(s^2)). Most of it is in f, which is exact.
logarithm:
    lda fa
    beq @range
    bit fa_sign
    bpl @positive
@range:
    raise 22, "Log range"
@positive:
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
    with ONE, taken_from
    jsr negate
    with TEMP_1, keep
    with TWO, plus
    with TEMP_1, divided_into
    jsr square
    ldy #LOG_TERMS
    with LAST_LOG_TERM, polynomial
    with TEMP_2, times
    with TEMP_1, taken_from
    with TEMP_1, times
    with TEMP_2, keep
    with TEMP_1, fetch
    with TWO, plus
    with TEMP_2, divided_into
    with TEMP_1, taken_from
    with TEMP_1, keep
    jsr fn_false
    plp
    bcs :+
    jsr fn_true
:   pla
    sta int
    jsr integer_to_real
    with LN_2, times
    jsr round
    with TEMP_1, plus
    jmp result_real

fn_exp:
    jsr real_operand
; With x = n + r and n whole, exp x = e^n (1 + r / (P(r^2) - r / 2)).
exponential:
    lda fa_exp
    cmp #$80 + 7
    bcc @in_range
    bne @beyond
    lda fa
    cmp #179                ; 89.5
    bcs @beyond
@in_range:
    with TEMP_1, keep
    jsr nearest_whole
    pha
    with TEMP_1, taken_from
    with TEMP_1, keep
    jsr square
    ldy #EXP_TERMS
    with LAST_EXP_TERM, polynomial
    with TEMP_1, fetch_b
    lda fb_exp
    beq :+
    dec fb_exp
:   jsr subtract
    jsr negate
    with TEMP_1, divided_into
    jsr round
    with ONE, plus
    with TEMP_2, keep
    with BASE_E, fetch
    pla
    jsr whole_power
    lda #TEMP_2
    jmp scaled_result
@beyond:
    bit fa_sign
    bpl :+
    jsr zero_real
    jmp result_real
:   raise 24, "Exp range"

; `fb` to the power `fa`. Below 64, the nearest whole power is done by multiplying, which is exact where it can be.
power:
    with TEMP_4, keep
    jsr swap_reals
    lda fb_exp
    cmp #$80 + 7
    bcs @by_logarithm
    with TEMP_2, keep
    jsr swap_reals
    jsr nearest_whole
    pha
    with TEMP_4, taken_from
    with TEMP_4, keep
    with TEMP_2, fetch
    pla
    jsr whole_power
    with TEMP_4, fetch_b
    lda fb
    jeq result_real
    with TEMP_3, keep
    with TEMP_2, fetch
    jsr @by_logarithm
    lda #TEMP_3
    jmp scaled_result
@by_logarithm:
    jsr logarithm
    with TEMP_4, times
    jsr round
    jmp exponential

; `fa` to the signed power A, a factor at a time.
whole_power:
    sta term
    tax
    bne :+
    lda #ONE
    jmp fetch
:   bpl @positive
    dex
    txa
    eor #$FF
    sta term
    jsr reciprocal
@positive:
    with TEMP_1, keep
    jmp @next
@multiply:
    with TEMP_1, times
    jsr round
@next:
    dec term
    bne @multiply
    rts
