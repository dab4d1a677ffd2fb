; PRINT, and output that COUNT and WIDTH follow.

PRINT_HEX = $80

do_print:
    jsr accept_hash
    jeq print_to_file
@columns:
    lda format
@style:
    sta field
    lda #0
@flags:
    sta print_flags
@item:
    jsr at_end
    beq print_newline
    jsr print_layout
    beq @item
    inc pos
    cmp #'~'
    beq @hex
    cmp #','
    beq @comma
    cmp #';'
    beq @semicolon
    dec pos
    push16 field            ; and print_flags, since an FN may print too
    jsr expression
    pull16 field
    bit kind
    bvs @text
    jsr format_for_print
    lda field
    jsr justify
@text:
    jsr print_string
    jmp @item
@hex:
    lda #PRINT_HEX
    bne @flags
@semicolon:
    jsr at_end
    beq printed
    lda #0
    beq @style
@comma:
    lda format
    beq @columns
    lda count
:   beq @columns
    sec
    sbc format
    bcs :-
    eor #$FF
    adc #1
    jsr print_spaces
    jmp @columns

format_for_print:
    bit print_flags
    jmi format_hex
    jmp format_number

print_newline:
    jsr OSNEWL
clear_count:
    lda #0
    sta count
printed:
    rts

; If A, the next character, starts ', TAB or SPC, does that and sets Z. Otherwise keeps A.
print_layout:
    cmp #$27
    beq @newline
    cmp #T_SPC
    beq @spaces
    cmp #T_TAB
    bne printed
    inc pos
    jsr integer_expression
    jsr accept_comma
    beq @position
    jsr accept_close
    beq :+
    jsr need_comma
:   lda int
    cmp count
    bcs :+
    jsr print_newline
:   lda int
    sec
    sbc count
    jmp print_spaces
@position:
    lda int
    pha
    jsr closing_integer
    lda #31
    jsr OSWRCH
    pla
    jsr OSWRCH
    jsr write_int
    lda #0
    rts
@newline:
    inc pos
    bne print_newline
@spaces:
    inc pos
    jsr integer_operand
    jmp print_spaces

; Prints the spaces that put the string at the right of a field of A.
justify:
    sec
    sbc length
    bcc printed
; Prints A spaces, and sets Z.
print_spaces:
    tax
    beq printed
:   jsr print_space
    dex
    bne :-
    rts

; Prints the low half of `int`, in five columns or in as few as it needs. Keeps `temp`.
print_line_number:
    lda #5
    skip_next
print_word:
    lda #0
    pha
    jsr format_word
    pla
    jsr justify
print_string:
    ldy #0
:   cpy length
    beq printed
    lda string,y
    jsr print_char
    iny
    bne :-

print_hex_and_space:
    jsr print_hex
print_space:
    lda #' '
; Keeps X and Y.
print_char:
    cmp #CR
    bne :+
    jsr OSWRCH
    jmp clear_count
:   pha
    lda width
    cmp count
    bcs :+
    jsr print_newline
:   inc count
    pla
    jmp OSWRCH

print_hex:
    pha
    jsr high_hex_digit
    jsr print_char
    pla
    jsr low_hex_digit
    bne print_char

; Prints the text that follows the call, up to a zero. A CR in it is a new line.
print_inline:
    pull16 ptr2
@letter:
    jsr next_keyword_byte
    beq @done
    cmp #CR
    bne :+
    jsr print_newline
    beq @letter
:   jsr print_char
    jmp @letter
@done:
    push16 ptr2
    rts

fn_count:
    lda count
    jmp result_byte

do_width:
    jsr last_integer
    sta width
    dec width
    rts
