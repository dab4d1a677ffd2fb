; Running statements, and those that choose what runs next. A statement's routine returns with `pos` at the statement's
; end, or jumps here: the 6502's stack is emptied before each statement.

do_run:
    jsr check_end
run_program:
    jsr clear_variables
    jsr ptr_to_program
    sty handler + 1
; Runs the line at `ptr`.
go_to_line:
    ldy #1
    lda ptr + 1
    sta text + 1
    lda ptr
    sta text
    jmp advance_to_line

do_end:
    jsr check_end
end_program:
    jsr find_top
to_prompt:
    jmp prompt

trace_line:
    jsr show_line_number
    jmp first_statement

not_a_keyword:
    jsr assignment
    jmp end_statement

escaped:
    jmp escape

end_of_unknown:
    cmp #T_ELSE
    jne syntax_error
skip_line:
    ldy pos
    jsr find_line_end
    iny
end_line:
    lda text + 1
    cmp #>line_buffer
    beq to_prompt
advance_to_line:
    tya
    clc
    adc text
    sta text
    bcc :+
    inc text + 1
:   ldy #0
    lda (text),y
    bmi to_prompt
    lda tracing
    bne trace_line
first_statement:
    ldy #LINE_TEXT - 1
    skip_next
statement:
    ldy pos
statement_at_y:
    bit escape_flag
    bmi escaped
    ldx #$FF
    txs
:   lda (text),y
    iny
    cmp #' '
    beq :-
    cmp #FIRST_STATEMENT
    bcc not_a_keyword
    sty pos
    jsr dispatch
end_statement:
    ldy pos
:   lda (text),y
    iny
    cmp #':'
    beq statement_at_y
    cmp #CR
    beq end_line
    cmp #' '
    beq :-
    bne end_of_unknown

do_if:
    jsr integer_expression
    jsr int_is_zero
    beq @false
    lda #T_THEN
    jsr accept
    bne statement
    beq then_or_else
@false:
    ldy pos
:   lda (text),y
    iny
    cmp #CR
    beq end_line
    cmp #T_ELSE
    bne :-
    sty pos
then_or_else:
    jsr peek
    cmp #T_LINE_NUMBER
    bne statement
    jsr target_line
    jmp go_to_line

do_goto:
    jsr last_target_line
    jmp go_to_line

; Points `ptr` at the line that is named next, by number or by an expression.
last_target_line:
    jsr target_line
    jmp check_end
target_line:
    jsr line_number_here
    bcc :+
    jsr line_expression
:   jsr find_line
    beq target_done
    raise 41, "No such line"

line_number_or_expression:
    jsr line_number_here
    bcc target_done
line_expression:
    jsr integer_expression
    asl int + 1
    lsr int + 1
target_done:
    rts

MOST_GOSUBS = 26
do_gosub:
    jsr last_target_line
call_line:
    ldx gosubs
    cpx #MOST_GOSUBS
    bcs @too_many
    inc gosubs
    lda text
    adc pos
    sta gosub_low,x
    lda text + 1
    adc #0
    sta gosub_high,x
    jmp go_to_line
@too_many:
    raise 37, "Too many ", T_GOSUB, "s"

do_return:
    jsr check_end
    ldx gosubs
    beq @none
    dec gosubs
    lda gosub_high - 1,x
    ldy gosub_low - 1,x
    jmp text_to_address
@none:
    raise 38, "No ", T_GOSUB

do_on:
    lda #T_ERROR
    jsr accept
    jeq on_error
    jsr integer_expression
    jsr next_char
    pha
    cmp #T_GOTO
    beq @choose
    cmp #T_GOSUB
    beq @choose
    raise 39, T_ON, " syntax"
@choose:
    jsr int_is_over_255
    bne @no_such_entry
    ldx int
    beq @no_such_entry
@entry:
    dex
    beq @chosen
@skip:
    jsr at_end
    beq @no_such_entry
    inc pos
    cmp #','
    bne @skip
    beq @entry
@chosen:
    jsr target_line
    pla
    cmp #T_GOTO
    jeq go_to_line
    jsr find_statement_end
    jmp call_line
@no_such_entry:
    jsr next_char
    cmp #T_ELSE
    jeq then_or_else
    cmp #CR
    bne @no_such_entry
    raise 40, T_ON, " range"

; Moves `pos` to the next colon or CR, and returns it.
find_statement_end:
    dec pos
:   inc pos
    jsr peek
    cmp #':'
    beq :+
    cmp #CR
    bne :-
:   rts

do_trace:
    lda #T_OFF
    jsr accept
    bne :+
    lda #0
    beq @set
:   lda #T_ON
    jsr accept
    bne @limited
    jsr fn_true
    bcs @limit
@limited:
    jsr line_number_or_expression
@limit:
    copy16 int, trace_limit
    lda #$FF
@set:
    sta tracing
    rts

show_line_number:
    jsr text_to_ptr
    ldx #ptr
    jsr decrement_word
    jsr get_line_number
    ldx #int
    ldy #trace_limit
    jsr compare_words
    bcs @done
    lda #'['
    jsr print_char
    jsr print_word
    jsr print_inline
    .byte "] ", 0
@done:
    rts
