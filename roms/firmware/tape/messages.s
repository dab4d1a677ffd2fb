; What the tape filing system prints, and its errors.

SIDEWAYS = 1
.include "os.inc"
.include "tape.inc"

.segment "TAPE"
texts:
REWIND = * - texts
    .byte "Rewind tape", CR, CR
SEARCHING = * - texts
    .byte "Searching", CR, 0
LOADING = * - texts
    .byte "Loading", CR, CR, 0
RECORD = * - texts
    .byte "RECORD then RETURN", 0
GAP = * - texts
    .byte "   ", 0

public tell_searching
    ldx #SEARCHING
tell_and_leave_a_line:
    jsr tell_if_wanted
    lda options
    and #SHOW_MESSAGES
    sta line_is_open
    rts

public tell_loading
    jsr end_line
    ldx #LOADING
; Prints text X, unless *OPT 1,0 is in force.
tell_if_wanted:
    bit options
    bpl told
tell_anyway:
    lda texts,x
    beq told
    jsr OSASCI
    inx
    bne tell_anyway
told:
    rts

public end_line
    lda line_is_open
    beq :+
    lda #0
    sta line_is_open
    jmp OSNEWL
:   rts

; Prints Y bytes of the header, down from offset X, after a space.
print_field:
    jsr print_space
:   lda header,x
    jsr print_hex
    dex
    dey
    bne :-
    rts

; A file has one line, on which each block's number replaces the last.
public show_block
    bit options
    bpl @done
    ldx header + HEADER_NUMBER
    beq @new_line
    dex
    cpx shown_block
    beq :+
@new_line:
    jsr end_line
:   lda header + HEADER_NUMBER
    sta shown_block
    lda #CR
    sta line_is_open
    jsr OSWRCH
    ldx #0
    ldy #LONGEST_NAME
@column:
    lda header,x
    bne :+
    lda #' '
    dex
:   inx
    cmp #DELETE
    bcs @unprintable
    cmp #' '
    bcs :+
@unprintable:
    lda #'?'
:   jsr OSWRCH
    dey
    bne @column
    ldx #HEADER_NUMBER
    iny
    jsr print_field
    bit header + HEADER_FLAGS
    bmi @last
@done:
    rts
@last:
    jsr print_space
    jsr file_length
    jsr print_hex
    txa
    jsr print_hex
    bit options
    bvc end_line
    ldx #GAP
    jsr tell_anyway
    ldx #HEADER_LOAD + 3
    ldy #4
    jsr print_field
    ldx #HEADER_EXEC + 3
    ldy #4
    jsr print_field
    jmp end_line

; A (high) and X are the length of the file whose last header has been read.
public file_length
    ldx header + HEADER_LENGTH
    lda header + HEADER_LENGTH + 1
    clc
    adc header + HEADER_NUMBER
    rts

fault_names:
    .byte "Data?  ", 0, "Header?", 0, "Block? ", 0, "File?  ", 0

; Hands each letter of block_fault's name to a routine that keeps X.
.macro spell_fault writer
    lda block_fault
    and #3
    asl a
    asl a
    asl a
    tax
:   lda fault_names,x
    cmp #'!'
    bcc :+
    jsr writer
    inx
    bne :-
:
.endmacro
.assert ERROR_DATA & 3 = 0, error

public show_fault
    bit options
    bpl @done
    jsr end_line
    spell_fault OSWRCH
    jmp OSNEWL
@done:
    rts

; Acts on block_fault as *OPT 2 says. C is set if the block is to be read again.
public handle_fault
    lda options
    and #ABORT_ON_ERRORS
    bne @abort
    lda complained
    bne @decide
    jsr show_fault
    lda options
    and #RETRY_ERRORS
    sta complained
    beq @decide
    ldx #REWIND
    jsr tell_and_leave_a_line
@decide:
    lda complained
    cmp #1
    rts
@abort:
    jsr stop_deck
    jsr begin_message
    spell_fault message_character
    lda block_fault
    jmp raise_message

; Starts the motor, and waits for the user to set the recorder going.
public ask_to_record
    jsr start_playing
    ldx #RECORD
    jsr tell_anyway
:   jsr OSRDCH
    jsr check_escape
    cmp #CR
    bne :-
    jmp OSNEWL
