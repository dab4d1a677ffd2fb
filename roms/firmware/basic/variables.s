; Finding and making variables. Programs save, load and walk the records, so those have the documented form. Each initial
; letter has a list of them, oldest first. A record is the address of the next (high byte 0 if none), the name without
; its initial, a zero, and the value. A name includes its % or $, and an array's includes the bracket.
LINK_SIZE = 2

do_clear:
    jsr check_end
clear_variables:
    copy16 top, lomem
    jsr reset_stacks
forget_variables:
    copy16 lomem, vartop
    lda #0
    ldx #$7F
:   sta name_lists,x
    dex
    bpl :-
    rts

; The same as `reference`, but makes the variable if it is new. C is set if there is no name here.
writable_reference:
    jsr reference
    bcc referenced
    lda ref_state
    beq referenced
create_variable:
    lda ref_type
    bpl :+
    lda #STRING_SIZE
:   jsr create_record
    jmp indirection_suffix
referenced:
    rts

; Reads a variable, an element or an indirection, and gives its place in `ref` and `ref_type`. If there is none, C is
; set, and `ref_state` tells an unknown name from no name.
reference:
    jsr peek
; The same for character A, which is at Y.
reference_at_y:
    cmp #'@'
    bcc no_initial
    cmp #'Z' + 1
    bcs @named
    tax
    iny
    lda (text),y
    cmp #'%'
    bne @not_resident
    iny
    lda (text),y
    cmp #'('
    beq @resident_array
    sty pos
    txa
    asl a
    asl a
    sta ref
    ldx #>residents
    stx ref + 1
    .assert >residents = INTEGER_VARIABLE, error
    stx ref_type
    bne suffix_at_y
@resident_array:
    dey
@not_resident:
    dey
@named:
    jsr read_name
    bcs no_name
    bvs @array
    jsr find_name
    bcc indirection_suffix
    sty ref_state
    rts
@array:
    jsr element

; A number may be followed by ? or ! and an offset.
indirection_suffix:
    ldy pos
suffix_at_y:
    lda (text),y
    cmp #'?'
    beq @offset
    cmp #'!'
    beq @offset
@plain:
    clc
    rts
@offset:
    bit ref_type
    bmi @plain
    iny
    sty pos
    pha
    jsr load
    jsr want_integer
    push16 int
    jsr integer_operand
    pla
    clc
    adc int
    sta int
    pla
    adc int + 1
    jmp indirect

no_initial:
    sty pos
    cmp #'?'
    beq @indirection
    cmp #'!'
    beq @indirection
    cmp #'$'
    bne no_name
@indirection:
    inc pos
    pha
    jsr integer_operand
    lda int + 1
; The address is `int` and A, and the operator is on the stack.
indirect:
    sta ref + 1
    ldx int
    stx ref
    tax
    pla
    ldy #BYTE_VARIABLE
    cmp #'$'
    bcc @word
    bne @typed
    ldy #FIXED_STRING
    txa
    bne @typed
    raise 8, "$ range"
@word:
    ldy #INTEGER_VARIABLE
@typed:
    sty ref_type
    clc
    rts

no_name:
    lda #0
    sta ref_state
    sec
    rts

; Sets `pos` to Y and moves Y past the name there, or sets C. Gives `ref_type`, and sets V for an array.
read_name:
    sty pos
    lda (text),y
    cmp #'z' + 1
    bcs @done
    cmp #'_'
    bcs @name
    sbc #'A' - 1
    cmp #26
    bcs @done
@name:
    jsr skip_name
    ldx #INTEGER_VARIABLE
    cmp #'%'
    beq @suffix
    ldx #STRING_VARIABLE
    cmp #'$'
    beq @suffix
    ldx #REAL_VARIABLE
    bne @typed
@suffix:
    iny
    lda (text),y
@typed:
    stx ref_type
    clv
    eor #'('
    clc
    bne @done
    iny
    bit @done               ; RTS is &60
@done:
    rts

; Looks for the name from `pos` up to Y, and moves `pos` past it. If it is found, C is clear and `ref` is its value.
; If not, Y is not 0 and all is ready for create_record.
find_name:
    sty scratch
    ldy pos
    lda (text),y
    asl a
    ldy scratch
; The same in the list whose first link is A bytes into page 4.
find_in_list:
    tax
    tya
    sec
    sbc pos
    adc #LINK_SIZE - 2
    sta name_end
    lda pos                 ; `ptr2` lines the name up with a record's
    sty pos
    ldy text + 1
    adc text
    bcc :+
    iny
:   sec
    sbc #LINK_SIZE - 1
    sta ptr2
    bcs :+
    dey
:   sty ptr2 + 1
    lda #>name_lists
    sta ptr + 1
    txa
    tay
    ldx #0
    stx ptr
@follow:
    lda (ptr),y
    tax
    iny
    lda (ptr),y
    beq @missing
    sta ptr + 1
    stx ptr
    ldy name_end            ; few records have a zero just there, and a shorter name's own zero matches no letter
    lda (ptr),y
    beq @letter
@other:
    ldy #0
    beq @follow
@compare:
    lda (ptr),y
    cmp (ptr2),y
    bne @other
@letter:
    dey
    cpy #LINK_SIZE
    bcs @compare
    txa
    sec
    adc name_end
    sta ref
    lda ptr + 1
    adc #0
    sta ref + 1
    rts
@missing:
    sty link_at
    sec
    rts

; Adds a record, with a value of A zeros, for the name that was not found. `ref` is the value.
create_record:
    sec
    adc name_end
    pha
    jsr claim_bytes
    ldy link_at
    lda ref + 1
    sta (ptr),y
    dey
    lda ref
    sta (ptr),y
    pla
    tay
@byte:
    dey
    lda #0
    cpy name_end
    bcs :+
    cpy #LINK_SIZE
    bcc :+
    lda (ptr2),y
:   sta (ref),y
    cpy #1                  ; the link's low byte is left, as games whose variables run into their code need
    bne @byte
    ldy name_end
    iny
    tya
    ldx #ref
    jmp add_to_word

; Takes A bytes from above the variables, and points `ref` at them.
claim_bytes:
    ldx #0
    jsr claim
    jcs no_room
    rts

; The same for X * 256 + A bytes, but sets C if there is no room.
claim:
    ldy vartop
    sty ref
    ldy vartop + 1
    sty ref + 1
    clc
    adc vartop
    tay
    txa
    adc vartop + 1
    bcs @done
    tax
    cpy stack
    sbc stack + 1
    bcs @done
    stx vartop + 1
    sty vartop
@done:
    rts
