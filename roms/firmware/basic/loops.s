; FOR and REPEAT.

; The innermost FOR loop, at X = `fors`. Its step and limit are as the variable would hold them. The variable comes
; first, since a loop that fills page 4 and overruns it then still comes to an end.
FOR_SIZE   = 15
MOST_FORS  = 10
for_ref    = for_stack - FOR_SIZE
for_type   = for_ref + 2
for_limit  = for_type + 1
for_body   = for_limit + 5
for_step   = for_body + 2

do_for:
    jsr writable_reference
    bcs @bad_variable
    lda ref_type
    bmi @bad_variable
    jsr assigned_value
    jsr store
    lda fors
    cmp #MOST_FORS * FOR_SIZE
    bcs @too_many
    adc #FOR_SIZE
    sta fors
    tax
    lda ref
    sta for_ref,x
    lda ref + 1
    sta for_ref + 1,x
    lda ref_type
    sta for_type,x
    lda #T_TO
    jsr accept
    bne @no_to
    jsr expression
    lda #<for_limit
    jsr store_in_loop
    lda #1
    jsr result_byte
    lda #T_STEP
    jsr accept
    bne :+
    jsr expression
:   lda #<for_step
    jsr store_in_loop
    jsr check_end
    jsr text_to_here
    ldx fors
    sta for_body + 1,x
    lda text
    sta for_body,x
    rts
@bad_variable:
    raise 34, T_FOR, " variable"
@too_many:
    raise 35, "Too many ", T_FOR, "s"
@no_to:
    raise 36, "No ", T_TO

; Stores the current value in the innermost loop's field A.
store_in_loop:
    ldx fors
    jsr point_into_loop
    jsr ptr_to_ref
    lda for_type,x
    sta ref_type
    jmp store

point_into_loop:
    clc
    adc fors
    sta ptr
    lda #>for_stack
    sta ptr + 1
    rts

no_for:
    raise 32, "No ", T_FOR

; Programs use an empty loop as a delay, so both kinds take about as long as on a BBC Micro.
do_next:
    jsr reference
    ldx fors
    beq no_for
    bcc @named
    lda ref_state
    beq @innermost
@bad_name:
    jmp syntax_error
@outer:
    jsr drop_loop
    bne @match
    raise 33, "Can't Match ", T_FOR
@named:
    bit ref_type
    bmi @bad_name
@match:
    lda ref
    cmp for_ref,x
    bne @outer
    lda ref + 1
    cmp for_ref + 1,x
    bne @outer
@innermost:
    lda for_ref,x
    sta ref
    lda for_ref + 1,x
    sta ref + 1
    lda for_type,x
    cmp #REAL_VARIABLE
    beq @real

    ldy #0
    clc
    .repeat 4, byte
        lda (ref),y
        adc for_step + byte,x
        sta (ref),y
        sta int + byte
        iny
    .endrepeat
    lda for_step + 3,x
    bmi @integer_down
    lda for_limit,x
    cmp int
    .repeat 3, byte
        lda for_limit + 1 + byte,x
        sbc int + 1 + byte
    .endrepeat
@signed:
    bvc :+
    eor #$80
:   bmi @finished
@again:
    lda for_body,x
    sta text
    lda for_body + 1,x
    sta text + 1
    ldy #0
    sty pos
    bit tracing
    bmi @traced
    rts
@integer_down:
    lda int
    cmp for_limit,x
    .repeat 3, byte
        lda int + 1 + byte
        sbc for_limit + 1 + byte,x
    .endrepeat
    jmp @signed

@real:
    jsr load_real
    lda #<for_step
    jsr point_into_loop
    jsr unpack_b
    jsr add
    jsr round
    jsr store_real
    lda #<for_limit
    jsr point_into_loop
    jsr unpack_b
    jsr compare_reals
    ldx fors
    ldy for_step + 1,x
    bpl :+
    eor #LESS | GREATER
:   cmp #LESS
    bne @again
@finished:
    jsr drop_loop
    jsr accept_comma
    jeq do_next
    rts
@traced:                    ; TRACE shows the first line of the body only once
    lda (text),y
    cmp #CR
    bne :+
    jsr text_to_ptr
    jsr text_to_line
:   jmp statement

drop_loop:
    txa
    sec
    sbc #FOR_SIZE
    sta fors
    tax
    rts

MOST_REPEATS = 20
do_repeat:
    ldx repeats
    cpx #MOST_REPEATS
    bcs @too_many
    inc repeats
    jsr text_to_here
    sta repeat_high,x
    lda text
    sta repeat_low,x
    jmp statement_at_y
@too_many:
    raise 44, "Too many ", T_REPEAT, "s"

do_until:
    jsr ending_integer
    ldx repeats
    beq @none
    jsr int_is_zero
    beq @again
    dec repeats
    rts
@again:
    lda repeat_high - 1,x
    ldy repeat_low - 1,x
    jsr text_to_address
    jmp statement_at_y
@none:
    raise 43, "No ", T_REPEAT
