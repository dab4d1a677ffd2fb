; LIST and LISTO.

for_depth    = field
repeat_depth = print_flags
in_quotes    = pending

do_list:
    ldy pos
    lda (text),y
    cmp #'O'
    bne @list
    inc pos
    jsr last_integer
    sta listo
    jmp prompt

@list:
    jsr fn_false
    sta for_depth
    sta repeat_depth
    jsr line_number_here
    push16 int
    bcs @open_ended
    jsr at_end
    beq @range
@open_ended:
    jsr accept_comma
    lda #$FF
    sta int
    lsr a
    sta int + 1
    jsr line_number_here
@range:
    jsr check_end
    jsr int_to_last_line
    pull16 int
    jsr find_top
    jsr find_line
@line:
    jsr is_past_last_line
    jcs prompt
    jsr check_escape
    jsr text_to_line
    jsr list_line
    jsr text_to_ptr
    ldx #ptr
    jsr decrement_word
    jsr next_line
    jmp @line

list_line:
    jsr get_line_number
    jsr print_line_number
    lda listo
    lsr a
    bcc :+
    jsr print_space
:   lda #2
    ldx for_depth
    jsr indent
    lda #4
    ldx repeat_depth
    jsr indent
    lda #0
    sta in_quotes
@byte:
    ldy pos
    lda (text),y
    cmp #CR
    jeq print_newline
    inc pos
    cmp #'"'
    bne :+
    eor in_quotes
    sta in_quotes
    lda #'"'
:   ldx in_quotes
    beq @unquoted
    jsr print_char
    jmp @byte
@unquoted:
    cmp #T_LINE_NUMBER
    bne @token
    dec pos
    jsr line_number_here
    jsr print_word
    jmp @byte
@token:
    cmp #T_FOR
    beq @deeper
    cmp #T_NEXT
    beq @shallower
    inx
    cmp #T_REPEAT
    beq @deeper
    cmp #T_UNTIL
    bne @print
@shallower:
    ldy for_depth,x
    beq @print
    dec for_depth,x
    skip_next
@deeper:
    inc for_depth,x
@print:
    jsr print_token
    jmp @byte

; Two spaces for each of X levels, if LISTO has bit A.
indent:
    and listo
    beq token_done
    txa
    asl a
    jmp print_spaces

; Prints A, spelt out if it is a token. Keeps Y.
print_token:
    tax
    jpl print_char
    cmp #FIRST_STATEMENT
    bcc :+
    cmp #FIRST_STATEMENT + 5
    bcs :+
    eor #TO_ASSIGN
:   sta temp
    jsr ptr_to_keywords
@find:
    jsr next_table_byte
    beq token_done
    cmp temp
    bne @find
@letter:
    jsr next_table_byte
    cmp #FLAG_BITS + 1
    bcc token_done
    jsr print_char
    jmp @letter
token_done:
    rts
