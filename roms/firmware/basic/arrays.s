; Arrays, and DIM. An array's value is the offset of its elements, the size of each dimension as a word, and then the
; elements, the last subscript changing fastest.

no_such_array:
    raise 14, "Array"

; Reads the subscripts of the array whose name is from `pos` up to Y, and points `ref` at the element.
element:
    jsr find_name
    bcs no_such_array
    lda ref_type
    pha
    ldy #0
    sty int
    sty int + 1
    lda (ref),y
    lsr a
    tax
@subscript:
    txa
    pha
    push16 ref
    push16 int
    jsr integer_expression
    pull16 ptr2
    pull16 ref
    ldy #1
    lda (ref),y
    sta left
    iny
    lda int
    cmp left
    lda (ref),y
    sta left + 1
    lda int + 1
    sbc left + 1
    bcs @outside
    lda int + 2
    ora int + 3
    bne @outside
    lda ptr2
    ora ptr2 + 1
    beq :+
    jsr multiply_add
:   tya
    ldx #ref
    jsr add_to_word
    pla
    tax
    dex
    beq @last
    jsr accept_comma
    beq @subscript
    bne no_such_array
@outside:                   ; a mistake in the punctuation is reported first
    pla
    cmp #1
    bne :+
    jsr need_close
    beq @no_such_element
:   jsr accept_comma
    bne no_such_array
@no_such_element:
    raise 15, "Subscript"

@last:
    jsr need_close
    pla
    sta ref_type
    cmp #REAL_VARIABLE
    bne :+
    clc
    jsr @add_index
:   asl int
    rol int + 1
    asl int
    rol int + 1
    sec                     ; for the offset's own byte
@add_index:
    lda ref
    adc int
    sta ref
    lda ref + 1
    adc int + 1
    sta ref + 1
    rts

do_dim:
    jsr peek
    jsr text_to_here
    jsr read_name
    bcs bad_dim
    bvs @array
    jsr dim_bytes
    jmp @next
@array:
    jsr dim_array
@next:
    jsr accept_comma
    beq do_dim
    rts

dim_bytes:
    lda ref_type
    bmi bad_dim
    jsr writable_reference
    push_ref
    jsr integer_expression
    jsr increment_int
    jsr claim_int
    ldx #ref
    jsr result_word_at
    pull_ref
    jmp store

; Takes `int` bytes from above the variables.
claim_int:
    lda int + 2
    ora int + 3
    bne bad_dim
    lda int
    ldx int + 1
    jsr claim
    bcs :+
    rts
:   raise 11, T_DIM, " space"

bad_dim:
    raise 10, "Bad ", T_DIM

; The bounds are worked out before the record is made, since an FN among them can make records too.
dimensions = temp
dim_array:
    jsr find_name
    bcc bad_dim
    lda text
    jsr push_byte
    lda text + 1
    jsr push_byte
    ldx #0
@bound:
    txa
    pha
    jsr integer_expression
    lda int + 1
    and #$C0
    ora int + 2
    ora int + 3
    bne bad_dim
    ldx #int
    jsr increment_word
    pla
    tax
    inx
    lda int
    pha
    lda int + 1
    pha
    jsr accept_comma
    beq @bound
    jsr accept_close
@check:
    bne bad_dim
    stx dimensions

    jsr text_to_here
    copy16 text, frame
    jsr pop_byte
    sta text + 1
    jsr pop_byte
    sta text
    jsr read_name
    jsr find_name
    bcc bad_dim
    lda frame + 1
    ldy frame
    jsr text_to_address
    lda dimensions
    sec
    rol a
    jsr create_record

    lda ref_type
    bpl :+
    lda #STRING_SIZE
:   jsr result_byte
    lda dimensions
    asl a
    pha
    ora #1
    sta (ref),y
    pla
    tay
@size:
    ldx #3
:   lda int,x
    sta left,x
    dex
    bpl :-
    pla
    sta (ref),y
    sta ptr2 + 1
    dey
    pla
    sta (ref),y
    sta ptr2
    jsr multiply_word
    lda int + 2
    ora int + 3
    bne @check
    dey
    bne @size

    jsr claim_int
@clear:
    ldx #ref
    ldy #vartop
    jsr compare_words
    beq @done
    lda #0
    sta (0,x)
    jsr increment_word
    jmp @clear
@done:
    rts
