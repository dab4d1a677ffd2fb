; The current value: asking for one of a kind, and setting it; and expressions that are not in the statement.

; Values of one kind. Those for integers return the low byte.
last_integer:               ; of a statement
    jsr integer_expression
    jsr check_end
    lda int
    rts
ending_integer:             ; the same, but a syntax error is reported before the wrong kind
    jsr expression
    jsr check_end
    jmp want_integer
closing_integer:            ; before a bracket
    jsr bracketed
    jmp want_integer
integer_operand:
    jsr operand
    jmp want_integer
comma_integer:
    jsr need_comma
integer_expression:
    jsr expression
want_integer:
    bit kind
    bvs type_mismatch
    bpl :+
    jsr real_to_integer
:   lda int
wanted:
    rts

real_operand:
    jsr operand
want_real:
    bit kind
    bmi wanted
    bvs type_mismatch
    jmp integer_to_real

; Sets N for a real.
number_operand:
    jsr operand
    bit kind
    bvc wanted
type_mismatch:
    raise 6, "Type mismatch"

string_operand:
    jsr operand
    jmp want_string
string_expression:
    jsr expression
want_string:
    bit kind
    bvc type_mismatch
    rts

; Ways to set the current value. Those for integers keep C, and return A = Y = 0 unless it is negative.
result_word_at:             ; X, in zero page
    lda 0,x
    ldy 1,x
    jmp result_word
fn_false:
    lda #0
result_byte:
    ldy #0
result_word:                ; Y * 256 + A
    sta int
    sty int + 1
result_int_word:            ; the low half of `int`
    lda #0
    tay
    sta int + 2
    sta int + 3
    sta kind
    rts

fn_true:
    lda #$FF
    sta int
    sta int + 1
    sta int + 2
    sta int + 3
result_integer:
    lda #INTEGER
    sta kind
    rts

result_string_of_y:
    sty length
result_string:
    lda #STRING
    sta kind
    rts

; Works out the expression at (ptr),Y, and returns with (ptr),Y just after it.
expression_at_ptr:
    push16 home
    push16 text
    lda pos
    pha
    sty pos
    lda home + 1
    bne :+
    copy16 text, home
:   copy16 ptr, text
    jsr expression
    jsr text_to_ptr
    ldy pos
    pla
    sta pos
    pull16 text
    pull16 home
    rts

; The tokenised text waits on the value stack, where nothing that it does can disturb it.
fn_eval:
    jsr string_operand
    jsr end_string
    jsr text_to_here
    push16 text
    sty text
    lda #>string
    sta text + 1
    tya
    jsr tokenise
    tay
    jsr find_line_end
    pull16 text
    iny
    bne :+
    dey
:   sty length
    jsr push_string
    jsr stack_to_ptr
    ldy #1
    jsr expression_at_ptr
    jmp drop_block
