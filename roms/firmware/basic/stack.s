; The value stack, between the variables and HIMEM. A block on it is a count and then that many bytes.

; Forgets every loop and call, and goes back to the first DATA.
reset_stacks:
    copy16 himem, stack
    lda page
    sta data + 1
    ldx #0
    stx data
    stx home + 1
    stx repeats
    stx gosubs
    stx fors
    dex
    stx opt
    rts

stack_is_empty:
    ldx #stack
    ldy #himem
    jmp compare_words

; Makes room for A bytes. Returns Y = 0 and keeps X.
reserve:
    eor #$FF
    sec
    adc stack
    sta stack
    bcs :+
    dec stack + 1
:   cmp vartop
    lda stack + 1
    sbc vartop + 1
    bcc no_room
    ldy #0
    rts

no_room:
    raise 0, "No room"

ptr_to_string:
    ldy #>string
    sty ptr + 1
    ldy #0
    sty ptr
    rts

push_string:
    jsr ptr_to_string
    lda length
; Pushes the A bytes at `ptr` as a block.
push_block:
    tax
    jsr reserve
    txa
    tay
    beq push_byte
:   dey
    lda (ptr),y
    sta (stack),y
    tya
    bne :-
    txa
push_byte:
    pha
    lda #1
    jsr reserve
    pla
    sta (stack),y
    rts

pop_byte:
    ldy #0
    lda (stack),y
    inc stack
    bne :+
    inc stack + 1
:   tax
    rts

pop_string:
    jsr ptr_to_string
    jsr pop_block
    stx length
    rts

; Pops a block to `ptr`. Returns its size in X.
pop_block:
    jsr pop_byte
    tay
    beq release
:   dey
    lda (stack),y
    sta (ptr),y
    tya
    bne :-
    txa
; Drops A bytes.
release:
    clc
    adc stack
    sta stack
    bcc :+
    inc stack + 1
:   rts

drop_block:
    jsr pop_byte
    jmp release

push_real:
    lda #5
    jsr reserve
    jsr stack_to_ptr
    jmp pack

pop_real_to_b:
    jsr stack_to_ptr
    lda #5
    jsr release
    jmp unpack_b

stack_to_ptr:
    copy16 stack, ptr
    rts

; Pushes the current value with its kind.
push_value:
    bit kind
    bmi @real
    bvs @string
    lda #5
    jsr reserve
    tya
    sta (stack),y
    ldy #4
:   lda int - 1,y
    sta (stack),y
    dey
    bne :-
    rts
@real:
    jsr push_real
    lda #REAL
    skip_next
@kind_of_string:
    lda #STRING
    jmp push_byte
@string:
    jsr push_string
    jmp @kind_of_string

pop_value:
    jsr pop_byte
    sta kind
    bmi @real
    jne pop_string
    ldy #3
:   lda (stack),y
    sta int,y
    dey
    bpl :-
    lda #4
    jmp release
@real:
    jsr stack_to_ptr
    jsr unpack_a
    lda #5
    jmp release
