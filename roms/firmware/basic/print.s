; PRINT, and output that COUNT and WIDTH follow.

PRINT_HEX = $80

; Machine code calls this to print the word in `int`.
    .assert * = $991F, error
print_entry:
    jmp print_word

; What may stand among the items, and the routine for each. INPUT takes the first LAYOUT_MARKS of them too.
marks:
    .byte $27, T_SPC, T_TAB, '~', ',', ';'
LAYOUT_MARKS = 3
ALL_MARKS    = * - marks
mark_routines:
    .addr print_newline, print_spc, print_tab, start_hex, next_column, close_ranks

; If A, the next character, is one of the first X marks, acts on it and clears C. Otherwise keeps A.
print_mark:
    cmp marks - 1,x
    beq @found
    dex
    bne print_mark
    sec
    rts
@found:
    inc pos
    txa
    asl a
    tax
    lda mark_routines - 2,x
    sta ptr
    lda mark_routines - 1,x
    sta ptr + 1
    jsr @act
    clc
    rts
@act:
    jmp (ptr)

do_print:
    jsr accept_hash
    jeq print_to_file
    jsr start_column
@item:
    jsr at_end
    beq print_newline
    ldx #ALL_MARKS
    jsr print_mark
    bcc @item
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

; A semicolon at the end leaves the line open.
close_ranks:
    jsr at_end
    jeq end_statement
    lda #0
    beq set_field

next_column:
    lda format
    beq set_field
    lda count
:   beq start_column
    sec
    sbc format
    bcs :-
    eor #$FF
    adc #1
    jsr print_spaces
start_column:
    lda format
set_field:
    sta field
    lda #0
    skip_next
start_hex:
    lda #PRINT_HEX
    sta print_flags
    rts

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

print_spc:
    jsr integer_operand
    jmp print_spaces

print_tab:
    jsr integer_expression
    pha
    jsr accept_close
    beq @column
    jsr need_comma
    jsr closing_integer
    pla
    tax
    lda #31
    jmp write_a_x_and_int
@column:
    pla
    cmp count
    bcs :+
    jsr print_newline
:   lda int
    sec
    sbc count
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
    jsr next_table_byte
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
