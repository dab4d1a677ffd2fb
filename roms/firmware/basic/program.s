; The stored program. Each line is CR, its number (high byte first), its whole length, and its text. A number of &8000
; or more ends the program.

LINE_HIGH   = 1
LINE_LOW    = 2
LINE_LENGTH = 3
LINE_TEXT   = 4

; Points `ptr` at the first line. Returns Y = 0 and keeps A.
ptr_to_program:
    ldy page
    sty ptr + 1
    ldy #0
    sty ptr
    rts

; Moves `ptr` on a line. N is set if the program ends there.
next_line:
    ldy #LINE_LENGTH
    lda (ptr),y
    jsr add_to_ptr
is_program_end:
    ldy #LINE_HIGH
    lda (ptr),y
    rts

first_line:
    jsr ptr_to_program
    beq is_program_end

; Points `ptr` at the first line numbered `int` or more. Z is set if it is that very line.
find_line:
    lda page
    sta ptr + 1
    lda #0
@line:
    sta ptr
    ldy #LINE_HIGH
    lda (ptr),y
    cmp int + 1
    bcc @next
    bne @done
    iny
    lda (ptr),y
    cmp int
    bcs @done
@next:
    ldy #LINE_LENGTH
    lda (ptr),y
    adc ptr
    bcc @line
    inc ptr + 1
    bcs @line
@done:
    rts

; `int` = the number of the line at `ptr`.
get_line_number:
    ldy #LINE_HIGH
    lda (ptr),y
    sta int + 1
    iny
    lda (ptr),y
    sta int
    rts

put_line_number:
    ldy #LINE_LOW
    lda int
    sta (ptr),y
    dey
    lda int + 1
    sta (ptr),y
    rts

; The end of a range of lines, for LIST and DELETE.
last_line = frame
int_to_last_line:
    copy16 int, last_line
    rts

is_past_last_line:
    ldy #LINE_LOW
    clc
    lda (ptr),y
    sbc last_line
    dey
    lda (ptr),y
    sbc last_line + 1
    rts

; Works out TOP, checking the program on the way.
find_top:
    jsr ptr_to_program
@line:
    ldy #0
    lda (ptr),y
    cmp #CR
    bne @bad
    jsr is_program_end
    bmi @end
    ldy #LINE_LENGTH
    lda (ptr),y
    beq @bad
    jsr add_to_ptr
    jmp @line
@end:
    lda #2
    jsr add_to_ptr
    copy16 ptr, top
    rts
@bad:
    copy16 ptr, top         ; some games spoil their last line on purpose, and RUN all the same
    jsr print_inline
    .byte CR, "Bad program", CR, 0
    jmp prompt

; Removes line `int`, if there is one.
remove_line:
    jsr find_line
    bne line_done
remove_this_line:
    jsr ptr_to_ptr2
    jsr next_line
    jsr ptr_to_ref
@byte:
    ldy #0
    lda (ref),y
    sta (ptr2),y
    ldx #ptr2
    jsr increment_word
    ldx #ref
    jsr increment_word
    ldy #top
    jsr compare_words
    bcc @byte
    copy16 ptr2, top
line_done:
    rts

; Makes the rest of the text line `int` of the program.
store_line:
    jsr find_top
    jsr remove_line
    jsr find_line
    jsr text_to_here
    lda (text),y
    cmp #CR
    beq line_done
    jsr find_line_end
    tya
    clc
    adc #LINE_TEXT
    bcs no_line_space
    sta temp
    copy16 top, ref
    copy16 top, ptr2
    lda temp
    ldx #ptr2
    jsr add_to_word
    ldy #himem
    jsr compare_words
    bcc @fits
    bne no_line_space
@fits:
    copy16 ptr2, top
@open:
    ldx #ref
    jsr decrement_word
    ldy #0
    lda (ref),y
    ldy temp
    sta (ref),y
    ldx #ptr
    ldy #ref
    jsr compare_words
    bcc @open
    jsr put_line_number
    ldy #LINE_LENGTH
    lda temp
    sta (ptr),y
    lda #LINE_TEXT
    jsr add_to_ptr
    ldy #0
    jsr find_line_end
@copy:
    lda (text),y
    sta (ptr),y
    dey
    cpy #$FF
    bne @copy
    rts

no_line_space:
    jsr clear_variables
    raise 0, T_LINE, " space"

; References are changed first, while the lines still have their old numbers: a line's new number follows from its
; place, so no table is needed.
first_number = temp
this_number  = frame
do_renumber:
    jsr first_and_step
    jsr find_top
    copy16 int, first_number
    jsr first_line
@line:
    bmi @number_lines
    jsr int_to_last_line    ; this_number
    jsr text_to_line
@byte:
    jsr line_number_here
    bcs @other
    jsr change_reference
    jmp @byte
@other:
    jsr next_char
    cmp #CR
    bne @byte
    jsr text_to_ptr
    ldx #ptr
    jsr decrement_word
    copy16 this_number, int
    jsr add_step
    jsr next_line
    jmp @line
@number_lines:
    jsr from_first_line
@number:
    jmi cleared_prompt
    jsr put_line_number
    jsr on_a_line
    jmp @number

; These walk the lines with their new numbers in `int`.
from_first_line:
    copy16 first_number, int
    jmp first_line
on_a_line:
    jsr add_step
    lda int + 1
    and #$7F
    sta int + 1
    jmp next_line

; Rewrites the reference to line `int` that has just been read.
change_reference:
    copy16 int, ptr2
    jsr from_first_line
@line:
    bmi @missing
    cmp ptr2 + 1
    bne @next
    iny
    lda (ptr),y
    cmp ptr2
    bne @next
    ldy pos
    jmp encode_line_number
@next:
    jsr on_a_line
    jmp @line
@missing:
    jsr print_inline
    .byte "Failed at ", 0
    copy16 this_number, int
    jsr print_word
    jmp print_newline
