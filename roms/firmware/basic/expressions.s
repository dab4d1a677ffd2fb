; Expressions, by precedence climbing. Each routine leaves the current value, and `pos` just after what it read.

; Operators are numbered from the loosest to the tightest. A comparison's number is BEFORE_COMPARISONS plus the outcomes
; that make it true.
LESS    = 1
EQUAL   = 2
GREATER = 4
OP_OR   = 1
OP_EOR  = 2
OP_AND  = 3
BEFORE_COMPARISONS = 3
OP_LESS    = BEFORE_COMPARISONS + LESS
OP_EQUAL   = BEFORE_COMPARISONS + EQUAL
OP_GREATER = BEFORE_COMPARISONS + GREATER
OP_ADD      = 10
OP_SUBTRACT = 11
OP_MULTIPLY = 12
OP_DIVIDE   = 13
OP_DIV      = 14
OP_MOD      = 15
OP_POWER    = 16

; For each operator, the first that binds more tightly. Bit 7 marks those that take only integers.
WHOLE = $80
operator_rules:
    .byte WHOLE | OP_AND, WHOLE | OP_AND, WHOLE | OP_LESS
    .res 6, OP_ADD
    .byte OP_MULTIPLY, OP_MULTIPLY
    .byte OP_POWER, OP_POWER, WHOLE | OP_POWER, WHOLE | OP_POWER
    .byte OP_POWER + 1

symbol_operators:           ; from * to >
    .byte OP_MULTIPLY, OP_ADD, 0, OP_SUBTRACT, 0, OP_DIVIDE
    .res 12, 0
    .byte OP_LESS, OP_EQUAL, OP_GREATER
token_operators:            ; from T_AND
    .byte OP_AND, OP_DIV, OP_EOR, OP_MOD, OP_OR

; An integer waits for its operator on the 6502's stack while that is shallow; all else waits on the value stack. The
; margin is kept for the innermost routines and for interrupts.
STACK_SHALLOW = $D8
STACK_MARGIN  = $38

expression:
    lda #OP_OR
; Reads an operand, and every operator numbered A or more. Returns in X the operator that follows, or 0.
climb:
    pha
    jsr operand
    look_past_spaces
    sty pos
    tax
    cmp #'>' + 1
    bcs @high
    cmp #'*'
    bcc @none
    lda symbol_operators - '*',x
    bne @found
@none:
    pla
    ldx #0
@done:
    rts
@high:
    lda #OP_POWER
    cpx #'^'
    beq @found
    cpx #T_OR + 1
    bcs @none
    txa
    bpl @none
    lda token_operators - T_AND,x
@found:
    tax
@operator:
    pla
    sta scratch
    cpx scratch
    bcc @done
    pha
    inc pos
    cpx #OP_LESS
    beq @two_symbols
    cpx #OP_GREATER
    beq @two_symbols
@left_operand:
    txa
    pha
    ldy operator_rules - 1,x
    lda kind
    bne @not_integer
@integer:
    tsx
    cpx #STACK_SHALLOW
    bcc @deep
    push16 int + 2
    push16 int
    tya
    and #<~WHOLE
    jsr climb
    pull16 left
    pull16 left + 2
@apply:
    stx pending
    pla
    tax
    jsr apply_to_integer
@applied:
    ldx pending
    bne @operator
    pla
    rts

@deep:
    jmp @spill

@not_integer:
    tya
    pha
    bpl @pushed_operand
    jsr want_integer
    pla
    tay
    bne @integer
@pushed_operand:
    bit kind
    bvs @string
    jsr push_real
    pla
    jsr climb
    stx pending
    jsr want_real
    jsr pop_real_to_b
    pla
    tax
    jsr apply_to_reals
    jmp @applied
@string:
    cpx #OP_SUBTRACT
    jcs type_mismatch
    jsr push_string
    pla
    jsr climb
    stx pending
    pla
    tax
    jsr apply_to_strings
    jmp @applied

@two_symbols:               ; <=, >= and <>
    ldy pos
    lda (text),y
    cmp #'='
    beq @or_equal
    cmp #'>'
    bne @one_symbol
    cpx #OP_LESS
    bne @one_symbol
    ldx #OP_LESS + GREATER - EQUAL
@or_equal:
    inx
    inx
    inc pos
@one_symbol:
    jmp @left_operand

@spill:
    tya
    pha
    jsr push_value
    pla
    and #<~WHOLE
    jsr climb
    ldy #4
:   lda (stack),y
    sta left - 1,y
    dey
    bne :-
    lda #5
    jsr release
    jmp @apply

too_deep:
    jmp no_room

; A value with no operator outside brackets, but perhaps with signs or functions before it.
operand:
    tsx
    cpx #STACK_MARGIN
    bcc too_deep
    ldy pos
:   lda (text),y
    iny
    cmp #' '
    beq :-
    cmp #'9' + 1
    bcc @low
    cmp #FIRST_FUNCTION
    bcs @function
@variable:
    dey
    jsr reference_at_y
    bcs @unknown
    jmp load
@function:
    sty pos
    cmp #FIRST_COMMAND
    bcs no_such_variable
    jmp dispatch
@low:
    cmp #'0'
    bcs literal_number
    sty pos
    cmp #'('
    beq bracketed
    cmp #'&'
    jeq literal_hex
    cmp #'"'
    beq literal_string
    cmp #'-'
    beq negative
    cmp #'+'
    beq after_sign
    cmp #'.'
    bne @variable
    beq literal_real

; In the assembler's first pass, a label that is not yet known stands for P%.
@unknown:
    lda ref_state
    beq no_such_variable
    lda opt
    and #OPT_ERRORS
    bne no_such_variable
    jmp result_program_counter

no_such_variable:
    raise 26, "No such variable"

bracketed:
    jsr expression
    jmp need_close

literal_string:
    jsr text_to_ptr
    jsr read_quoted
    sty pos
    rts

negative:
    jsr after_sign
    bit kind
    jvs type_mismatch
    jmp negate_value

after_sign:
    jsr peek
    cmp #'-'
    beq no_such_variable
    cmp #'+'
    beq no_such_variable
    cmp #'"'
    beq no_such_variable
    jmp operand

; Small integers take a short way.
literal_number:
    sty pos
    dey
    jsr read_word
    bcs literal_real
    cmp #'.' ^ '0'
    beq literal_real
    cmp #'E' ^ '0'
    beq literal_real
    sty pos
    jmp result_int_word
literal_real:
    jsr text_to_ptr
    ldy pos
    dey
    jsr read_number
    sty pos
    rts

literal_hex:
    jsr fn_false
    ldy pos
@digit:
    lda (text),y
    jsr hex_value
    bcs @end
    ldx #4
:   asl int
    rol int + 1
    rol int + 2
    rol int + 3
    dex
    bne :-
    ora int
    sta int
    iny
    bne @digit
@end:
    cpy pos
    sty pos
    bne wanted
    raise 28, "Bad HEX"
