; Reading the program's text, and arithmetic on pointers.

; A = the next character but spaces, and Y = its place. In line, for the two callers that cannot spare a JSR.
.macro look_past_spaces
    ldy pos
    dey
:   iny
    lda (text),y
    cmp #' '
    beq :-
.endmacro

; A = the next character but spaces, and Y = `pos` = its place. Keeps X.
peek:
    ldy pos
    lda (text),y
    cmp #' '
    beq @space
    rts
@space:
    inc pos
    bne peek

; Takes the next character but spaces.
next_char:
    jsr peek
    inc pos
    rts

; Takes the next character if it is A, and sets Z if so. Returns that character either way. Keeps X.
accept_comma:
    lda #','
accept:
    sta scratch
    look_past_spaces
    cmp scratch
    bne :+
    iny
:   sty pos
    cmp scratch
scanned:
    rts

need_comma:
    jsr accept_comma
    beq scanned
    raise 5, "Missing ,"

accept_close:
    lda #')'
    bne accept

accept_open:
    lda #'('
    bne accept

accept_hash:
    lda #'#'
    bne accept

need_close:
    jsr accept_close
    beq scanned
    raise 27, "Missing )"

; Z is set if the statement ends here. A is the next character.
at_end:
    ldy pos
    lda (text),y
    cmp #':'
    beq scanned
    cmp #CR
    beq scanned
    inc pos
    cmp #' '
    beq at_end
    sty pos
    cmp #T_ELSE
    rts

check_end:
    ldy pos
    lda (text),y
    cmp #':'
    beq scanned
    cmp #CR
    beq scanned
    jsr at_end
    beq scanned
syntax_error:
    raise 16, "Syntax error"

; Moves Y to the next CR.
find_line_end:
    dey
:   iny
    lda (text),y
    cmp #CR
    bne :-
    rts

; Moves Y past the letters and digits that follow it. Returns the character there. Keeps X.
skip_name:
    iny
    lda (text),y
    cmp #'A'
    bcs @letter
    cmp #'9' + 1
    bcs @done
    cmp #'0'
    bcs skip_name
@done:
    rts
@letter:
    cmp #'Z' + 1
    bcc skip_name
    cmp #'_'
    bcc @done
    cmp #'z' + 1
    bcc skip_name
    rts

; The same from Y itself. Z is set if there are none.
skip_name_from_here:
    sty scratch
    dey
    jsr skip_name
    cpy scratch
    rts

; If A is a digit, these clear C and return its value.
hex_value:
    cmp #'A'
    bcc digit_value
    sbc #'A' - 10
    cmp #16
    rts
digit_value:
    eor #'0'
    cmp #10
    rts

; Adds `pos` into `text`. Returns Y = `pos` = 0 and keeps X.
text_to_here:
    lda pos
    clc
    adc text
    tay
    lda text + 1
    adc #0
; Goes on reading at address A (high) and Y.
text_to_address:
    sta text + 1
    sty text
    ldy #0
    sty pos
    rts

; Goes on reading in the line at `ptr`. `text` is just inside the line, which is how ERL finds it.
text_to_line:
    ldy ptr + 1
    ldx ptr
    inx
    bne :+
    iny
:   sty text + 1
    stx text
    ldy #LINE_TEXT - 1
    sty pos
    rts

text_to_ptr:
    copy16 text, ptr
    rts

ptr_to_ptr2:
    copy16 ptr, ptr2
    rts

ptr_to_ref:
    copy16 ptr, ref
    rts

ref_to_ptr:
    copy16 ref, ptr
    rts

; The words of these routines are in zero page, at X and Y, which they keep.
add_to_ptr:
    ldx #ptr
    skip_next
increment_word:
    lda #1
add_to_word:
    clc
    adc 0,x
    sta 0,x
    bcc :+
    inc 1,x
:   rts

decrement_word:
    lda 0,x
    bne :+
    dec 1,x
:   dec 0,x
    rts

; Sets C and Z as CMP would.
compare_words:
    lda 1,x
    cmp 1,y
    bne :+
    lda 0,x
    cmp 0,y
:   rts
