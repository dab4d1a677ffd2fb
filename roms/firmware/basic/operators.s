; The operators, on integers and mixed kinds. X is the operator, and the right operand is the current value.

integer_routines:
    .addr integer_or - 1, integer_eor - 1, integer_and - 1
    .repeat 6
        .addr integer_comparison - 1
    .endrepeat
    .addr integer_add - 1, integer_subtract - 1
    .addr integer_multiply - 1, promote - 1, integer_div - 1, integer_mod - 1
    .addr promote - 1

; The left operand is the integer `left`.
apply_to_integer:
    lda kind
    beq @integers
    lda operator_rules - 1,x
    bpl promote
    txa
    pha
    jsr want_integer
    pla
    tax
@integers:
    txa
    asl a
    tay
    lda integer_routines - 1,y
    pha
    lda integer_routines - 2,y
    pha
    rts

promote:
    txa
    pha
    jsr want_real
    jsr copy_a_to_b
    jsr left_to_int
    jsr integer_to_real
    jsr swap_reals
    pla
    tax
; The left operand is `fb`.
apply_to_reals:
    cpx #OP_ADD
    bcc @comparison
    jsr @arithmetic
    jmp round
@comparison:
    jsr compare_reals
    jmp comparison_result
@arithmetic:
    jeq add
    cpx #OP_MULTIPLY
    jcc subtract
    jeq multiply
    cpx #OP_DIVIDE
    jeq divide
    jmp power

; The left operand is on the value stack.
apply_to_strings:
    jsr want_string
    cpx #OP_ADD
    jeq concatenate
    txa
    pha
    jsr compare_strings
    tay
    pla
    tax
    tya
    bne comparison_result

integer_comparison:
    jsr compare_integers
; A is the outcome. Comparisons do not chain: a second one ends the expression, as in IF A=1 =2.
comparison_result:
    ldy pending
    cpy #OP_ADD
    bcs :+
    cpy #OP_LESS
    bcc :+
    ldy #0
    sty pending
:   sta scratch
    txa
    sec
    sbc #BEFORE_COMPARISONS
    and scratch
    jeq result_byte
    jmp fn_true

; How `left` compares with `int`: LESS, EQUAL or GREATER. Keeps X.
compare_integers:
    lda left + 3
    eor int + 3
    bmi @signs_differ
    ldy #3
:   lda left,y
    cmp int,y
    bne outcome
    dey
    bpl :-
    lda #EQUAL
    rts
@signs_differ:
    lda int + 3
    asl a
; C is set if the left is the greater.
outcome:
    lda #LESS
    bcc :+
    lda #GREATER
:   rts

.macro bytewise operation
    .repeat 4, byte
        lda left + byte
        operation int + byte
        sta int + byte
    .endrepeat
    rts
.endmacro

.macro bitwise operation
    ldx #3
:   lda left,x
    operation int,x
    sta int,x
    dex
    bpl :-
    rts
.endmacro

integer_add:
    clc
    bytewise adc
integer_subtract:
    sec
    bytewise sbc
integer_or:
    bitwise ora
integer_eor:
    bitwise eor
integer_and:
    bitwise and

; The product is an integer only if both operands fit in 16 bits.
integer_multiply:
    lda int + 1
    asl a
    lda int + 2
    adc #0
    bne @wide
    adc int + 3
    bne @wide
    lda left + 1
    asl a
    lda left + 2
    adc #0
    bne @wide
    adc left + 3
    beq @narrow
@wide:
    jmp promote
@narrow:
    bit int + 3
    bpl :+
    jsr negate_left
    jsr negate_int
:   copy16 int, ptr2
; `int` = `left` times the word `ptr2`. Keeps Y.
multiply_word:
    lda #0
    sta int
    sta int + 1
    sta int + 2
    sta int + 3
; The same, but added to `int`.
multiply_add:
    lsr ptr2 + 1
    ror ptr2
    bcc :+
    jsr integer_add
:   asl left
    rol left + 1
    rol left + 2
    rol left + 3
    lda ptr2
    ora ptr2 + 1
    bne multiply_add
    rts

remainder = fb
integer_mod:
    lda left + 3
    pha
    jsr divide_integers
    ldx #remainder
    bne signed_result
integer_div:
    lda left + 3
    eor int + 3
    pha
    jsr divide_integers
    ldx #left
signed_result:
    jsr load_int_from
    pla
    bmi negate_int
    rts

left_to_int:
    ldx #left
; `int` = the four bytes at X in zero page.
load_int_from:
    .repeat 4, byte
        lda byte,x
        sta int + byte
    .endrepeat
    rts

fn_abs:
    jsr number_operand
    bpl make_int_positive
    lsr fa_sign
    rts

negate_value:
    bit kind
    jmi negate
    bpl negate_int
make_int_positive:
    bit int + 3
    bpl negated
negate_int:
    ldx #int
    skip_next
negate_left:
    ldx #left
    ldy #4
    sec
:   lda #0
    sbc 0,x
    sta 0,x
    inx
    dey
    bne :-
negated:
    rts

increment_int:
    ldx #$FC
:   inc z:int + 4,x
    bne negated
    inx
    bne :-
    rts

; Divides the size of `left` by the size of `int`, leaving the quotient in `left`.
divide_integers:
    jsr int_is_zero
    beq division_by_zero
    jsr make_int_positive
    bit left + 3
    bpl :+
    jsr negate_left
    asl left + 3            ; a BBC Micro takes the size of &80000000 to be 0
    lsr left + 3
:   lda #0
    sta remainder
    sta remainder + 1
    sta remainder + 2
    sta remainder + 3
    ldy #32
@leading_zeros:
    lda left + 3
    bne @bit
    ldx left + 2
    stx left + 3
    ldx left + 1
    stx left + 2
    ldx left
    stx left + 1
    sta left
    tya
    sec
    sbc #8
    tay
    bne @leading_zeros
    rts
@bit:
    asl left
    rol left + 1
    rol left + 2
    rol left + 3
    rol remainder
    rol remainder + 1
    rol remainder + 2
    rol remainder + 3
    lda remainder
    cmp int
    .repeat 3, byte
        lda remainder + 1 + byte
        sbc int + 1 + byte
    .endrepeat
    bcc @next
    ldx #$FC
:   lda z:remainder + 4,x
    sbc z:int + 4,x
    sta z:remainder + 4,x
    inx
    bne :-
    inc left
@next:
    dey
    bne @bit
    rts

division_by_zero:
    raise 18, "Division by zero"

; These set Z, and keep X and Y.
int_is_zero:
    lda int
    skip_next
int_is_over_255:
    lda #0
    ora int + 1
    ora int + 2
    ora int + 3
    rts

fn_not:
    jsr integer_operand
invert_int:
    ldx #3
:   lda #$FF
    eor int,x
    sta int,x
    dex
    bpl :-
    rts

fn_sgn:
    jsr real_operand
    lda fa
    beq :+
    bit fa_sign
    jmi fn_true
    lda #1
:   jmp result_byte
