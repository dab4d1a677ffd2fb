; Operators and functions on strings. The left or first string waits on the value stack.

concatenate:
    ldy #0
    lda (stack),y
    clc
    adc length
    bcs string_too_long
    pha
    tay
    ldx length
    beq @joined
:   dey
    lda string - 1,x
    sta string,y
    dex
    bne :-
@joined:
    jsr pop_string
    pla
    sta length
    rts

string_too_long:
    raise 19, "String too long"

; Pops a string and returns how it compares with the current one.
compare_strings:
    jsr pop_byte
    stx scratch
@letter:
    cpy scratch
    beq @lengths
    cpy length
    beq @lengths
    lda (stack),y
    cmp string,y
    bne @differ
    iny
    bne @letter
@lengths:
    lda #EQUAL
    cpx length
    beq @done
@differ:
    jsr outcome
@done:
    tay
    txa
    jsr release
    tya
    rts

; Reads the string after the quote before (ptr),Y, and moves Y past its end.
read_quoted:
    ldx #0
    dey
@letter:
    iny
    lda (ptr),y
    cmp #'"'
    bne @plain
    iny
    cmp (ptr),y             ; two quotes stand for one
    bne @done
@plain:
    sta string,x
    inx
    eor #CR
    bne @letter
    raise 9, {"Missing ", '"'}
@done:
    stx length
    jmp result_string

; Puts a CR after the string.
end_string:
    ldy length
    lda #CR
    sta string,y
    rts

fn_len:
    jsr string_operand
    lda length
    jmp result_byte

fn_asc:
    jsr string_operand
    lda length
    jeq fn_true
    lda string
    jmp result_byte

fn_chr:
    jsr integer_operand
result_character:
    sta string
    ldy #1
    jmp result_string_of_y

; Reads a string and a comma, and pushes the string.
string_and_comma:
    jsr string_expression
    jsr need_comma
    jmp push_string

; Reads the closing bracket, and into `int` any argument before it.
optional_last_integer:
    jsr accept_close
    bne :+
    rts
:   jsr need_comma
    jmp closing_integer

fn_left:
    jsr string_and_comma
    jsr closing_integer
    ldx #0
    beq substring

fn_right:
    jsr string_and_comma
    jsr closing_integer
    ldx #0
    lda (stack,x)
    sec
    sbc int
    bcc substring
    tax
    bcs substring

fn_mid:
    jsr string_and_comma
    jsr integer_expression
    pha
    jsr fn_true
    jsr optional_last_integer
    pla
    tax
    beq substring
    dex
; Pops a string, and keeps at most `int` characters of it from offset X.
substring:
    txa
    pha
    jsr pop_string
    pla
    tax
    ldy #0
@letter:
    cpx length
    bcs @done
    cpy int
    beq @done
    lda string,x
    sta string,y
    inx
    iny
    bne @letter
@done:
    jmp result_string_of_y

fn_string:
    jsr integer_expression
    pha
    jsr need_comma
    jsr bracketed
    jsr want_string
    ldy #0
    pla
    beq @done
    sta scratch
@copy:
    ldx #0
@letter:
    cpx length
    beq @copied
    lda string,x
    sta string,y
    inx
    iny
    bne @letter
    jmp string_too_long
@copied:
    dec scratch
    bne @copy
@done:
    jmp result_string_of_y

start_at = temp
searched = temp + 1
fn_instr:
    jsr string_and_comma
    jsr string_expression
    jsr push_string
    lda #1
    sta int
    jsr optional_last_integer
    jsr pop_string
    jsr pop_byte
    sta searched
    ldx int
    beq @place
    dex
@place:
    stx start_at
    txa
    tay
    clc
    adc length
    bcs @absent
    cmp searched
    beq :+
    bcs @absent
:   ldx #0
@letter:
    cpx length
    beq @found
    lda (stack),y
    inx
    iny
    cmp string - 1,x
    beq @letter
    ldx start_at
    inx
    bne @place
@absent:
    lda #$FF
    sta start_at
@found:
    lda searched
    jsr release
    inc start_at
    lda start_at
    jmp result_byte

fn_val:
    jsr string_operand
string_to_number:
    jsr end_string
    jsr ptr_to_string
    jsr skip_spaces_at_ptr
    pha
    cmp #'-'
    beq @sign
    cmp #'+'
    bne :+
@sign:
    iny
    jsr skip_spaces_at_ptr
:   jsr read_number
    pla
    cmp #'-'
    jeq negate_value
    rts

; Moves Y past spaces at (ptr),Y, and returns the character there.
skip_spaces_at_ptr:
    dey
:   iny
    lda (ptr),y
    cmp #' '
    beq :-
    rts

fn_str:
    lda #'~'
    jsr accept
    php
    jsr number_operand
    plp
    jeq format_hex
    lda format + 3
    jne format_number
    tax
    jmp format_in_style
