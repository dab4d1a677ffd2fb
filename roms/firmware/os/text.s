; Reading command lines, at (text_pointer),Y, and printing.

.include "os.inc"

; Bits of string_flags.
QUOTED      = $80
KEEP_SPACES = $40

.segment "OS_TEXT"
; C is clear, and A in upper case, if A is a letter.
public upper_case
    cmp #'a'
    bcc :+
    cmp #'z' + 1
    bcs @done
    and #$DF
:   cmp #'Z' + 1
    bcs @done
    cmp #'A'
    bcs @letter
    sec
    rts
@letter:
    clc
@done:
    rts

; A is the next character that is not a space; Z is set at the end of the line.
public skip_spaces
    dey
:   iny
    lda (text_pointer),y
    cmp #' '
    beq :-
    cmp #CR
    rts

; The same, but also past one comma.
public skip_separator
    jsr skip_spaces
    cmp #','
    bne skip_spaces
    iny
    bne skip_spaces

; X and Y become the address of the rest of the line.
public rest_of_line
    tya
    clc
    adc text_pointer
    tax
    lda text_pointer + 1
    adc #0
    tay
    rts

; C is set, and A is its value, if there is a number from 0 to 255. Keeps X.
public read_decimal
    jsr skip_spaces
    jsr decimal_digit
    bcc @done
@digit:
    sta number
    iny
    lda (text_pointer),y
    jsr decimal_digit
    bcc @end
    sta string_char
    lda number
    cmp #26
    bcs @too_big
    asl a
    asl a
    adc number
    asl a
    adc string_char
    bcc @digit
@too_big:
    clc
@done:
    rts
@end:
    lda number
    sec
    rts

; C is set, and A is its value, if A is a digit.
public hex_digit
    jsr upper_case
    bcs decimal_digit
    cmp #'G'
    bcs not_digit
    sbc #'A' - 10 - 1
    rts
decimal_digit:
    cmp #'9' + 1
    bcs not_digit
    sbc #'0' - 1
    rts
not_digit:
    clc
    rts

.segment "OS_STRINGS"
; GSINIT. With C clear a space ends an unquoted string. Z is set if the line is empty.
public string_begin
    lda #0
    ror a
    lsr a
    sta string_flags
    jsr skip_spaces
    cmp #'"'
    bne :+
    iny
    lda #QUOTED | KEEP_SPACES
    sta string_flags
    lda #'"'
:   cmp #CR
    rts

; GSREAD: the next character, with | escapes decoded. At the end C is set and Y is at whatever follows.
public string_read
    lda #0
    sta string_char
@next:
    lda (text_pointer),y
    bit string_flags
    bmi @quoted
    cmp #CR
    beq @end
    bvs @character
    cmp #' '
    bne @character
@end:
    jsr skip_spaces
    sec
    rts
@quoted:
    cmp #'"'
    bne @character
    iny
    lda (text_pointer),y
    cmp #'"'
    bne @end
@character:
    cmp #' '
    bcc bad_string
    iny
    cmp #'|'
    bne @got
    lda (text_pointer),y
    iny
    cmp #'!'
    bne :+
    lda #$80
    sta string_char
    bne @next
:   cmp #' '
    bcc bad_string
    cmp #'|'
    beq @got
    cmp #'?'
    bcc @got
    bne :+
    lda #DELETE
    bne @got
:   and #$1F
@got:
    ora string_char
    clc
    rts

public bad_string
    raise ERROR_BAD_STRING, "Bad string"

.segment "OS_PRINT"
; Defines a routine that hands each byte of the text after its JSR to another. Keeps X and Y.
.macro inline_writer writer
    pla
    sta inline_text
    pla
    sta inline_text + 1
:   jsr next_inline_byte
    beq inline_end
    jsr writer
    jmp :-
.endmacro

public print_inline
    inline_writer OSASCI

public skip_inline
    inline_writer return

public message_inline
    inline_writer message_character

inline_end:
    lda inline_text + 1
    pha
    lda inline_text
    pha
    rts

next_inline_byte:
    inc16 inline_text
    sty number
    ldy #0
    lda (inline_text),y
    ldy number
    ora #0
    rts

public high_digit
    lsr a
    lsr a
    lsr a
    lsr a
public low_digit
    and #$0F
    cmp #10
    bcc :+
    adc #'A' - '9' - 2
:   adc #'0'
    rts

public print_hex
    pha
    jsr high_digit
    jsr OSWRCH
    pla
public print_digit
    jsr low_digit
    jmp OSWRCH

public print_space
    lda #' '
    jmp OSWRCH
