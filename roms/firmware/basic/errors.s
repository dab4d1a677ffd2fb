; Catching errors, and ON ERROR.

; BRKV points here.
catch_error:
    cld
    ldx #$FF
    txs
    jsr find_error_line
    lda #$DA                ; forget any unfinished VDU code
    ldx #0
    stx tracing
    ldy #0
    jsr OSBYTE
    lda #$7E
    jsr OSBYTE
    jsr reset_stacks
    jsr fn_err
    lda int
    beq @report             ; error 0 cannot be caught
    lda handler + 1
    beq @report
    ldy handler
    jsr text_to_address
    jmp statement
@report:
    jsr do_report
    jsr fn_erl
    lda int
    ora int + 1
    beq :+
    jsr print_inline
    .byte " at line ", 0
    jsr print_word
:   jsr print_newline
    jmp end_program

; ERL is the last line that starts before the statement's text, or 0.
find_error_line:
    lda home + 1
    beq :+
    ldy home
    jsr text_to_address
:   jsr fn_false
    jsr first_line
@line:
    bmi @done
    ldx #ptr
    ldy #text
    jsr compare_words
    bcs @done
    jsr get_line_number
    iny
    lda (ptr),y
    beq @done
    jsr next_line
    jmp @line
@done:
    copy16 int, error_line
    rts

do_report:
    jsr print_newline
    ldy #1
@letter:
    lda (error_message),y
    beq error_done
    jsr print_token
    iny
    bne @letter
check_escape:
    bit escape_flag
    bmi escape
error_done:
    rts

escape:
    raise 17, "Escape"

on_error:
    lda #T_OFF
    jsr accept
    bne @set
    lda #0
    sta handler + 1
    rts
@set:
    jsr text_to_here
    copy16 text, handler
    jsr peek
    cmp #CR
    bne @skip
    ldx text + 1            ; with nothing after it, a BBC Micro passes over the next line instead
    cpx #>line_buffer
    beq @skip
    iny
    lda (text),y
    bmi @skip
    tya
    clc
    adc #LINE_TEXT - 1
    sta pos
@skip:
    jmp skip_line

do_stop:
    jsr check_end
    raise 0, T_STOP

fn_err:
    ldy #0
    lda (error_message),y
    jmp result_byte

fn_erl:
    ldx #error_line
    jmp result_word_at
