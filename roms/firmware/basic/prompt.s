; The prompt, and the commands that type and remove lines.

step = temp + 3             ; of AUTO and RENUMBER

do_new:
    jsr check_end
new_program:
    lda #$FF
    skip_next
recover_program:
    lda #0
    jsr start_program
    jsr find_top
cleared_prompt:
    jsr clear_variables
prompt:
    ldx #$FF
    txs
    inx
    stx handler + 1
    lda #'>'
    jsr print_char
    jsr read_command
    jsr line_number_here
    bcs @immediate
    jsr store_line
    jmp cleared_prompt
@immediate:
    jsr peek
    cmp #FIRST_COMMAND
    bcc @statement
    cmp #FIRST_STATEMENT
    bcs @statement
    inc pos
    jmp dispatch
@statement:
    jmp statement

do_old:
    jsr check_end
    beq recover_program

; Puts the mark that starts a program at PAGE, and A after it: &FF for no lines, or 0 to uncover the first.
start_program:
    jsr ptr_to_program
    iny
    sta (ptr),y
    dey
    sty tracing
    lda #CR
    sta (ptr),y
    rts

; Reads a line into the line buffer and tokenises it.
read_command:
    lda #>line_buffer
    sta text + 1
    jsr read_line
    sty text
    jsr reset_stacks
    lda #AT_START | AT_LINE_NUMBER
    jmp tokenise

; Reads a line from the keyboard into page A. Returns Y = 0.
read_line:
    sta ptr + 1
    ldx #2
:   lda @limits,x
    sta ptr + 2,x
    dex
    bpl :-
    inx
    stx ptr
    txa
    ldx #ptr
    jsr osword_in_zero_page
    jcs escape
    ldy #0
    sty count
    rts
@limits:
    .byte 238, ' ', 255

do_auto:
    jsr first_and_step
@line:
    push16 int
    lda step
    pha
    jsr print_line_number
    jsr print_space
    jsr read_command
    pla
    sta step
    pull16 int
    jsr store_line
    jsr clear_variables
    jsr add_step
    bpl @line
    jmp prompt

; Reads the arguments of AUTO and RENUMBER, in `int` and `step`.
first_and_step:
    lda #10
    sta step
    jsr result_byte
    jsr line_number_here
    jsr accept_comma
    bne @end
    push16 int
    jsr need_line_number
    lda int + 1
    bne @silly
    lda int
    beq @silly
    sta step
    pull16 int
@end:
    jmp check_end
@silly:
    raise 0, "Silly"

add_step:
    lda step
    ldx #int
    jsr add_to_word
    lda int + 1
    rts

do_delete:
    jsr need_line_number
    push16 int
    jsr accept_comma
    jsr need_line_number
    jsr check_end
    jsr int_to_last_line
    pull16 int
    jsr remove_line         ; the first goes even if it is beyond the last
@line:
    jsr find_line
    jsr is_past_last_line
    jcs cleared_prompt
    jsr remove_this_line
    jmp @line
