; PROC, FN and LOCAL. A call leaves these on the value stack, the last on top:
;   for FN only, the 6502's stack, as a block;
;   the frame: the address to return to, then T_PROC or T_FN;
;   for each parameter and LOCAL: the old value as a block, the variable's address, then its type.
; So a PROC costs the 6502's stack nothing, and only memory limits the depth of either.

SAVED_HOME = 4              ; from the frame of an FN

PROC_LIST = <name_lists + $76
FN_LIST   = <name_lists + $78

fn_call:
    push16 home
    tsx
    inx
    stx ptr
    lda #1
    sta ptr + 1
    dex
    txa
    eor #$FF
    jsr push_block
    ldx #$FF
    txs
    lda #T_FN
    ldx #FN_LIST
    bne call

do_proc:
    lda #T_PROC
    ldx #PROC_LIST
call:
    pha
    lda #3
    jsr reserve
    pla
    sta (stack),y
    copy16 stack, frame
    jsr find_definition
    jsr accept_open
    bne @enter

    ; Each parameter is made local, and its address kept on the 6502's stack, above a type that none has.
    ldx #0
    lda #$FF
    pha
@parameter:
    txa
    pha
    jsr writable_reference
    bcs bad_parameters
    jsr save_variable
    pla
    tax
    inx
    push16 ref
    lda ref_type
    pha
    jsr accept_comma
    beq @parameter
    jsr accept_close
    bne bad_parameters

    ; All the arguments are worked out before any is assigned.
    copy16 text, home       ; a BBC Micro blames the DEF for an error in an argument
    jsr swap_with_frame
    jsr accept_open
@argument:
    bne bad_arguments
    txa
    pha
    push16 frame
    jsr expression
    jsr push_value
    pull16 frame
    pla
    tax
    dex
    beq @last
    jsr accept_comma
    jmp @argument
@last:
    jsr accept_close
    bne surplus_arguments
    jsr swap_with_frame
@assign:
    pla
    cmp #$FF
    beq @enter
    sta ref_type
    pull16 ref
    jsr pop_value
    lda kind
    asl a
    eor ref_type
    bmi bad_parameters
    jsr store
    jmp @assign
@enter:
    lda #0
    sta home + 1
    jmp statement

bad_parameters:
    jsr swap_with_frame
bad_arguments:
    ldy #0
    sty home + 1
    lda (frame),y
    cmp #T_FN
    bne :+
    ldy #SAVED_HOME         ; the caller may be EVAL
    lda (frame),y
    sta home
    iny
    lda (frame),y
    sta home + 1
:   raise 31, "Arguments"

; They are worked out all the same, so an error in one comes first.
surplus_arguments:
    jsr accept_comma
    bne bad_arguments
    push16 frame
    jsr expression
    pull16 frame
    jmp surplus_arguments

; Exchanges the place in the text with the one in the frame. Keeps X.
swap_with_frame:
    ldy #1
    lda (frame),y
    pha
    lda text
    clc
    adc pos
    sta (frame),y
    iny
    lda (frame),y
    sta scratch
    lda text + 1
    adc #0
    sta (frame),y
    pla
    tay
    lda scratch
    jmp text_to_address

; Reads a name of list X, and goes on reading after the same name in its DEF. The caller's place is left in the frame.
find_definition:
    dec pos
    ldy pos
    jsr skip_routine_name
    dey
    cpy pos
    beq @no_name
    iny
    txa
    jsr find_in_list
    ldy #1
    bcs @search
    lda text
    adc pos
    sta (frame),y
    lda (ref),y
    tax
    iny
    lda text + 1
    adc #0
    sta (frame),y
    stx text + 1
    ldy #0
    sty pos
    lda (ref),y
    sta text
    rts
@no_name:
    raise 30, "Bad call"

@search:
    jsr swap_with_frame
    push16 ptr
    jsr first_line
@line:
    bmi @missing
    jsr text_to_line
    jsr next_char
    cmp #T_DEF
    bne @next
    jsr peek
    dey
    sty pos
    jsr text_to_here        ; lined up with `ptr2`
    ldy #LINK_SIZE - 1
    jsr skip_routine_name
    sty pos
    cpy name_end
    bne @next
@letter:
    dey
    beq @found
    lda (text),y
    cmp (ptr2),y
    beq @letter
@next:
    jsr next_line
    jmp @line
@found:
    pull16 ptr
    lda #2
    jsr create_record
    jsr text_to_here
    lda text
    sta (ref),y
    iny
    lda text + 1
    sta (ref),y
    rts
@missing:
    jsr swap_with_frame
    raise 29, "No such ", T_FN, {"/", T_PROC}

; Unlike a variable's name, a routine's may hold @.
skip_routine_name:
    jsr skip_name
    cmp #'@'
    beq skip_routine_name
local_done:
    rts

do_local:
    jsr stack_is_empty
    bne @variable
    raise 12, "Not ", T_LOCAL
@variable:
    jsr writable_reference
    bcs local_done
    jsr save_variable
    jsr fn_false
    sta length
    lda ref_type
    bpl :+
    jsr result_string
:   jsr store
    jsr accept_comma
    beq @variable
    rts

; Pushes what is needed to put back the variable at `ref`.
save_variable:
    jsr variable_bytes
    jsr push_block
    lda #3
    jsr reserve
    ldx #2
:   lda ref,x
    sta (stack),y
    iny
    dex
    bpl :-
    rts

; Puts back the locals of the innermost call, and returns to where it was made, if its token is A. Else Z is clear.
; The current value is left alone.
leave_call:
    sta temp
    lda stack
    cmp himem
    bne @record
    jsr stack_is_empty
    bne @record
    tsx                     ; clears Z
    rts
@record:
    ldy #2
    lda (stack),y
    tax
    dey
    lda (stack),y
    sta ref + 1
    dey
    lda (stack),y
    cmp #STRING_VARIABLE + 1
    bcs @frame
    sta ref_type
    stx ref
    lda #3
    jsr release
    jsr variable_bytes
    jsr pop_block
    lda ref_type
    cmp #STRING_VARIABLE
    bne @record
    txa
    ldy #STRING_LENGTH
    sta (ref),y
    bne @record
@frame:
    cmp temp
    bne @done
    stx text + 1
    lda ref + 1
    sta text
    sty pos
    lda #3
    jsr release
    tya
@done:
    rts

do_endproc:
    jsr check_end
    lda #T_PROC
    jsr leave_call
    bne :+
    rts
:   raise 13, "No ", T_PROC

; The statement that starts with "=".
end_function:
    jsr stack_is_empty
    beq @none
    jsr expression
    jsr check_end
    lda #T_FN
    jsr leave_call
    bne @none
    ldy #0
    lda (stack),y
    eor #$FF
    tax
    txs
    inx
    stx ptr
    iny
    sty ptr + 1
    jsr pop_block
    pull16 home
    rts
@none:
    raise 7, "No ", T_FN
