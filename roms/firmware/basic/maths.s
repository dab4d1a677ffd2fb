; What the functions of reals share, and the simple ones. A function rounds each step where the results of a BBC Micro
; show that it does, so that the two go wrong alike; only the polynomials keep their guard bytes.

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

; The polynomial in `fa` whose coefficients run from slot A down to slot Y. Leaves its argument in TEMP_2.
term      = temp
last_term = temp + 1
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

; Makes `fa` the nearest whole number, with a half going away from zero. Returns its low byte.
nearest_whole:
    with HALF, fetch_b
    lda fa_sign
    sta fb_sign
    jsr add
    jsr real_to_integer
    lda int
    pha
    jsr integer_to_real
    pla
    rts

fn_pi:
    with RIGHT_ANGLE, fetch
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
; Newton's method from a power of two, whose first step needs no division. Near a tie the last bit hangs on the path
; taken, and this one ends where a BBC Micro does.
square_root:
    lda fa
    beq result_real
    bit fa_sign
    bmi @negative
    with TEMP_1, keep
    with ONE, fetch_b
    lda fa_exp
    lsr a
    tax
    adc #$40
    sta fa_exp
    txa
    adc #$41
    sta fb_exp
    jsr add
    lda #4
    sta term
@step:
    dec fa_exp
    with TEMP_2, keep
    with TEMP_1, divided_into
    jsr round
    with TEMP_2, plus
    dec term
    bne @step
    dec fa_exp
    bne result_real
@negative:
    raise 21, "-ve root"
