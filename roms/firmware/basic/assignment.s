; Reading and setting variables, and the pseudo-variables for memory.

; A string variable.
STRING_ADDRESS  = 0
STRING_CAPACITY = 2
STRING_LENGTH   = 3
STRING_SIZE     = 4

; A statement that starts with no keyword, but with A, which is just before Y.
assignment:
    dey
    jsr reference_at_y
    bcc assign
    lda ref_state
    bne new_variable
    jsr next_char
    cmp #'='
    jeq end_function
    cmp #'['
    jeq assemble
    cmp #'*'
    jeq star_command
    dec pos
    rts

; The variable is made before its value is worked out, so that A=A+1 needs no start.
new_variable:
    jsr peek
    cmp #'='
    bne mistake
    jsr create_variable
    jmp assign

mistake:
    raise 4, "Mistake"

need_equals:
    lda #'='
    jsr accept
    bne mistake
    rts

do_let:
    jsr writable_reference
    jcs syntax_error
assign:
    jsr assigned_value
    ldy pos
    lda (text),y
    cmp #':'
    beq store
    cmp #CR
    beq store
    jsr check_end
    beq store

; Reads "=" and a value, keeping `ref`.
assigned_value:
    ldy pos
    lda (text),y
    inc pos
    cmp #'='
    beq :+
    sty pos
    jsr need_equals
:   push_ref
    jsr expression
    pull_ref
    rts

; Puts the current value in the variable at `ref`.
store:
    lda ref_type
    bmi store_string
    cmp #REAL_VARIABLE
    beq @real
    lda kind
    beq :+
    jsr want_integer
:   ldy #0
    lda int
    sta (ref),y
    lda ref_type
    beq @done
    .repeat 3, byte
        iny
        lda int + 1 + byte
        sta (ref),y
    .endrepeat
@done:
    rts
@real:
    jsr want_real
store_real:
    jsr ref_to_ptr
    jmp pack

store_string:
    jsr want_string
    lda ref_type
    lsr a
    bcs @variable
    jsr ref_to_ptr
    ldy length
    lda #CR
    sta (ptr),y
    bne @copy
@variable:
    ldy #STRING_CAPACITY
    lda (ref),y
    cmp length
    bcs :+
    jsr grow_string
:   jsr variable_bytes
    lda length
    sta (ref),y
    tay
@copy:
    tya
    beq @done
    dey
    lda string,y
    sta (ptr),y
    jmp @copy
@done:
    rts

; Gives the string variable at `ref`, of capacity A, room for `length` bytes, and 8 to spare unless it is short. It
; grows where it is if it is the last thing made; otherwise its old space is lost.
grow_string:
    pha
    jsr variable_bytes
    jsr ptr_to_ptr2
    pla
    sta scratch
    ldx #ptr2
    jsr add_to_word
    ldy #vartop
    jsr compare_words
    beq :+
    copy16 vartop, ptr
    lda #0
    sta scratch
:   lda length
    cmp #8
    bcc :+
    adc #7
    bcc :+
    lda #$FF
:   pha
    sec
    sbc scratch
    ldx ref
    stx ptr2
    ldx ref + 1
    stx ptr2 + 1
    jsr claim_bytes
    copy16 ptr2, ref
    ldy #STRING_CAPACITY
    pla
    sta (ref),y
    dey
    lda ptr + 1
    sta (ref),y
    dey
    lda ptr
    sta (ref),y
    rts

; Points `ptr` at the bytes of the variable at `ref`, and returns their number. A fixed string's include its CR.
; For a string variable, Y is STRING_LENGTH.
variable_bytes:
    lda ref_type
    cmp #STRING_VARIABLE
    beq @string
    jsr ref_to_ptr
    lda ref_type
    bmi @fixed
    bne @done
    lda #1
@done:
    rts
@fixed:
    ldy #0
:   lda (ptr),y
    iny
    cmp #CR
    beq :+
    tya
    bne :-
    lda #CR                 ; what has no end counts as empty
    sta (ptr),y
    iny
:   tya
    rts
@string:
    ldy #STRING_ADDRESS
    lda (ref),y
    sta ptr
    iny
    lda (ref),y
    sta ptr + 1
    ldy #STRING_LENGTH
    lda (ref),y
    rts

; Makes the variable at `ref` the current value.
load:
    ldy ref_type
    beq @byte
    bmi @string
    cpy #REAL_VARIABLE
    beq load_real
    .repeat 4, byte
        dey
        lda (ref),y
        sta int + 3 - byte
    .endrepeat
    sty kind
    rts
@byte:
    lda (ref),y
    jmp result_byte
@string:
    cpy #FIXED_STRING
    beq @fixed
    jsr variable_bytes
    sta length
    tay
    beq @done
:   dey
    lda (ptr),y
    sta string,y
    tya
    bne :-
@done:
    jmp result_string
@fixed:
    ldy #0
:   lda (ref),y
    sta string,y
    cmp #CR
    beq :+
    iny
    bne :-
:   jmp result_string_of_y

load_real:
    copy16 ref, ptr
    lda #REAL
    sta kind
    jmp unpack_a

; Reads "=" and an integer that ends the statement.
assigned_integer:
    jsr need_equals
    jmp ending_integer

set_page:
    jsr assigned_integer
    lda int + 1
    sta page
    rts

set_lomem:
    jsr assigned_integer
    copy16 int, lomem
    jmp forget_variables

set_himem:
    jsr assigned_integer
    ldx #int
; Sets HIMEM to the word at X in zero page.
move_himem:
    lda 0,x
    sta himem
    sta stack
    lda 1,x
    sta himem + 1
    sta stack + 1
    rts

fn_page:
    lda #0
    ldy page
    jmp result_word

; TOP is stored as TO and P.
fn_top:
    ldy pos
    lda (text),y
    cmp #'P'
    jne no_such_variable
    inc pos
    ldx #top
    skip_next
fn_lomem:
    ldx #lomem
    skip_next
fn_himem:
    ldx #himem
    jmp result_word_at
