; Turns typed text into its stored form, in place.

; The state, which BIT tests.
token_state    = temp
AT_START       = $80    ; of a statement
AT_LINE_NUMBER = $40    ; a number here is a line number

keyword_token = temp + 1
keyword_flags = temp + 2

; Tokenises the line at `text`, which starts a page, from state A. Leaves `pos` at its start.
tokenise:
    ldy #0
@set_state:
    sta token_state
    dey
@next:
    iny
@look:
    sty pos
    lda (text),y
    cmp #' '
    beq @next
    cmp #','
    beq @next
    cmp #'"'
    beq @quoted
    cmp #'&'
    beq @hex
    cmp #CR
    beq @done
    cmp #'*'
    beq @star
    cmp #'.'
    beq @number
    jsr digit_value
    bcc @digit
    lda (text),y
    cmp #':'
    bne @word
    iny
@statement:
    lda #AT_START
    bne @set_state

@hex:
    iny
    lda (text),y
    jsr hex_value
    bcc @hex
    bcs @look

@quoted:
    iny
    lda (text),y
    cmp #'"'
    beq @next
    cmp #CR
    bne @quoted
@star:
    bit token_state
    bmi @done
    cmp #CR
    bne @symbol
@done:
    lda #0
    sta pos
    rts

@digit:
    bit token_state
    bvc @number
    jsr tokenise_line_number
    bcc @look
    ldy pos
@number:
    iny
    lda (text),y
    cmp #'.'
    beq @number
    jsr digit_value
    bcc @number
    bcs @argument

@word:
    jsr match_keyword
    bcc @keyword
    ldy pos
    jsr skip_name_from_here
    bne @argument
@symbol:
    iny
@argument:
    lda #0
    beq @set_state

@keyword:
    jsr close_up
    lda keyword_flags
    and #<~(WHOLE_WORD | LINES_FOLLOW)
    tax
    lda keyword_token
    cpx #ASSIGNABLE
    bne @put
    ldx #ARGUMENTS_FOLLOW
    bit token_state
    bpl @put
    ora #TO_ASSIGN
@put:
    sta (text),y
    cpx #TEXT_FOLLOWS
    beq @done
    lda #AT_START
    cpx #STATEMENT_FOLLOWS
    beq @new_state
    txa
    and #NAME_FOLLOWS
    beq :+
    jsr skip_name
    dey
:   txa
    and #ARGUMENTS_FOLLOW
    beq @lines
    lda #0
@new_state:
    sta token_state
@lines:
    iny
    lda keyword_flags
    and #LINES_FOLLOW
    beq :+
    lda #AT_LINE_NUMBER
:   ora token_state
    jmp @set_state

; Is there a keyword at `pos`? If so C is clear and Y is just after it.
match_keyword:
    jsr ptr_to_keywords
@keyword:
    jsr next_table_byte
    beq @none
    bpl @keyword
    sta keyword_token
    ldy pos
    jsr next_table_byte
    cmp (text),y
    beq @letter
    bcc @keyword
@none:
    sec
    rts
@letter:
    iny
    jsr next_table_byte
    cmp #FLAG_BITS + 1
    bcc @whole
    cmp (text),y
    beq @letter
    lda (text),y
    cmp #'.'
    bne @keyword
    iny
:   jsr next_table_byte
    cmp #FLAG_BITS + 1
    bcs :-
@whole:
    eor #FLAG_BITS
    sta keyword_flags
    lsr a
    bcc @done
    jsr skip_name_from_here
    bne @none
    clc
@done:
    rts

ptr_to_keywords:
    lda #<(keywords - 1)
    sta ptr2
    lda #>(keywords - 1)
    sta ptr2 + 1
    rts

; Moves `ptr2` on, and returns the byte there. Keeps Y.
next_table_byte:
    inc ptr2
    bne :+
    inc ptr2 + 1
:   ldx #0
    lda (ptr2,x)
    rts

; Makes the characters from `pos` up to Y into one. Returns Y = `pos`.
close_up:
    tya
    clc
    sbc pos
    sta ptr
    lda text + 1
    sta ptr + 1
    ldy pos
:   iny
    lda (ptr),y
    sta (text),y
    cmp #CR
    bne :-
    ldy pos
    rts

; Replaces the digits at Y with a line number and moves Y past it, or sets C if they are too many.
tokenise_line_number:
    jsr read_word
    bcs @done
    jsr close_up
    jsr find_line_end
    cpy #$FD
    jcs no_line_space
@open:
    lda (text),y
    iny
    iny
    iny
    sta (text),y
    tya
    sec
    sbc #4
    tay
    cpy pos
    bne @open
    lda #T_LINE_NUMBER
    sta (text),y
    iny
    iny
    iny
    iny
    jsr encode_line_number
    clc
@done:
    rts

; Puts `int` in the three bytes before Y, in a form that holds no token and no CR: the top two bits of each half, and
; then the rest of each. Keeps Y.
encode_line_number:
    tya
    pha
    ldx #1
    lda #0
    sta scratch
@half:
    dey
    lda int,x
    and #$3F
    ora #$40
    sta (text),y
    lda int,x
    and #$C0
    ora scratch
    lsr a
    lsr a
    sta scratch
    dex
    bpl @half
    eor #$54
    dey
    sta (text),y
    pla
    tay
    rts

; If a line number is next, reads it into `int` and clears C.
line_number_here:
    jsr peek
    cmp #T_LINE_NUMBER
    sec
    bne @done
    iny
    lda (text),y
    and #$3F
    lsr a
    lsr a
    tax
    iny
    lda (text),y
    eor low_top_bits,x
    sta int
    iny
    lda (text),y
    eor high_top_bits,x
    sta int + 1
    iny
    sty pos
    clc
@done:
    rts

low_top_bits:
    .repeat 16, bits
        .byte (bits >> 2) << 6
    .endrepeat
high_top_bits:
    .repeat 16, bits
        .byte (bits & 3) << 6
    .endrepeat

need_line_number:
    jsr line_number_here
    jcs syntax_error
    rts
