; Whole files: loading, saving and *CAT. Also *OPT.

SIDEWAYS = 1
.include "os.inc"
.include "tape.inc"

LEADER    = 50                  ; tenths of a second
BLOCK_GAP = 6

.segment "TAPE"
; FSCV 0, 1 and 5.
public control_tape
    cmp #FSC_EOF
    jeq test_end_of_tape_file
    bcc set_option
    jsr use_file_options
    ora #SHOW_MESSAGES
    sta options
    jsr start_playing
    jsr OSNEWL
@block:
    jsr read_header
    bne :+
    jsr pass_block
    lda block_fault
    beq @block
:   jsr show_fault
    jmp @block

; By *OPT 1's and then *OPT 2's value, in both halves.
option_bits:
    .byte 0, SHOW_MESSAGES / 16 * $11, (SHOW_MESSAGES | SHOW_ADDRESSES) / 16 * $11
    .byte 0, RETRY_ERRORS / 16 * $11, ABORT_ON_ERRORS / 16 * $11

; *OPT X,Y
set_option:
    txa
    jeq default_tape_options
    cpx #3
    beq @gap
    bcs @bad
    cpy #3
    bcs @bad
    lda #$33
    dex
    beq :+
    lda #$CC
    iny
    iny
    iny
:   and tape_options
    ora option_bits,y
    sta tape_options
    rts
@gap:
    tya
    bpl :+
    lda #USUAL_GAP
:   sta sequential_gap
    rts
@bad:
    jmp bad_command

use_file_options:
    lda tape_options
public use_options
    and #$F0
    sta options
    ldx #0
    stx line_is_open
    stx may_be_locked
    rts

; The name at X and Y becomes wanted_name. Z is set if it is empty.
public take_name
    stx text_pointer
    sty text_pointer + 1
    ldy #0
    clc
    jsr GSINIT
    ldx #0
@letter:
    jsr GSREAD
    bcs @end
    cpx #LONGEST_NAME
    jcs bad_string
    sta wanted_name,x
    inx
    bne @letter
@end:
    lda #0
    sta wanted_name,x
    txa
    rts

; Z is set if the header's name is the one wanted, in either case, or if any will do.
name_is_wanted:
    lda wanted_name
    beq @done
    ldx #$FF
@letter:
    inx
    lda header,x
    jsr upper_case
    sta tape_a
    lda wanted_name,x
    jsr upper_case
    cmp tape_a
    bne @done
    tay
    bne @letter
@done:
    rts

; Z is set if the header's block number is the one wanted.
number_is_wanted:
    lda header + HEADER_NUMBER
    eor wanted_block
    bne :+
    lda header + HEADER_NUMBER + 1
    eor wanted_block + 1
:   rts

pass_block:
    lda #0
    jsr read_data
    jmp show_block

; Plays the tape up to the header of wanted_name's first block.
public find_first_block
    lda #0
    sta wanted_block
    sta wanted_block + 1
    jsr start_playing
    jsr tell_searching
@block:
    jsr read_header
    bne @block
    jsr name_is_wanted
    bne @pass
    jsr number_is_wanted
    beq @found
@pass:
    jsr pass_block
    jmp @block
@found:
    ldx #LONGEST_NAME           ; the other blocks must have this one's name
:   lda header,x
    sta wanted_name,x
    dex
    bpl :-
    rts

; Reads the data of the header just found to tape_address. There is no time to print between the two.
public take_first_block
    lda #0
    sta complained
    jsr take_data
    jsr tell_loading
    jmp judge_data

; Reads wanted_block to tape_address.
public take_next_block
    lda #0
    sta complained
again:
    jsr read_header
    bne @fault
    ldy #ERROR_FILE
    sty block_fault
    jsr name_is_wanted
    bne @other
    dec block_fault
    jsr number_is_wanted
    beq @take
@other:
    lda options
    and #RETRY_ERRORS | ABORT_ON_ERRORS
    beq @take
    lda complained
    bne :+
    jsr end_line
:   lda block_fault
    pha
    jsr pass_block
    pla
    sta block_fault
@fault:
    jsr handle_fault
    jmp again
@take:
    lda complained
    bne take_first_block
    jsr take_data
judge_data:
    jsr show_block
    lda block_fault
    beq :+
    jsr handle_fault
    bcs again
:   inc16 wanted_block
    rts

; A locked file can only be run, and then Escape does nothing and Break clears the memory.
take_data:
    lda header + HEADER_FLAGS
    and #FLAG_LOCKED
    beq @read
    bit may_be_locked
    bpl @locked
    lda #3
    sta break_effect
@read:
    lda #$FF
    jmp read_data
@locked:
    jsr stop_deck
    raise 213, "Locked"

; *RUN: loads the file named at X and Y.
public load_to_run
    jsr take_name
    jsr use_file_options
    dec may_be_locked
load_at_own_address:
    jsr find_first_block
    copy16 header + HEADER_LOAD, tape_address
load_found_file:
    jsr take_first_block
@next:
    bit header + HEADER_FLAGS
    jmi stop_deck
    inc tape_address + 1
    jsr take_next_block
    jmp @next

; OSFILE saves if A is 0 and loads if it is &FF.
public whole_file
    stx tape_block
    sty tape_block + 1
    tax
    inx
    cpx #2
    bcs @done
    pha
    ldy #0
    lda (tape_block),y
    tax
    iny
    lda (tape_block),y
    tay
    jsr take_name
    jsr use_file_options
    pla
    beq @save
    jsr load_file
    jmp :+
@save:
    jsr save_file
:   lda #1
@done:
    ldx tape_block
    ldy tape_block + 1
    rts

address_from_block:
    lda (tape_block),y
    sta tape_address
    iny
    lda (tape_block),y
    sta tape_address + 1
    rts

load_file:
    ldy #FILE_EXEC
    lda (tape_block),y
    beq @given_address
    jsr load_at_own_address
    jmp @report
@given_address:
    ldy #FILE_LOAD
    jsr address_from_block
    jsr find_first_block
    jsr load_found_file
@report:
    jsr file_length
    ldy #FILE_START + 1
    sta (tape_block),y
    dey
    txa
    sta (tape_block),y
    lda #0
    ldy #FILE_START + 2
    sta (tape_block),y
    iny
    sta (tape_block),y
    rts

; Starts a header for writing wanted_name.
public new_header
    lda wanted_name
    jeq bad_string
    ldx #HEADER_END - 1
@byte:
    lda #0
    cpx #LONGEST_NAME
    bcs :+
    lda wanted_name,x
:   sta header,x
    dex
    bpl @byte
    rts

save_file:
    jsr new_header
    ldy #FILE_START - 1
:   lda (tape_block),y
    sta header + HEADER_LOAD - FILE_LOAD,y
    dey
    cpy #FILE_LOAD
    bcs :-
    ldy #FILE_START
    jsr address_from_block
    ldy #FILE_END
    lda (tape_block),y
    sec
    sbc tape_address
    sta bytes_left
    iny
    lda (tape_block),y
    sbc tape_address + 1
    sta bytes_left + 1
    jsr ask_to_record
@block:
    ldx #0
    lda bytes_left
    cmp #1
    lda bytes_left + 1
    sbc #1
    lda #1
    bcs :+
    jsr mark_last_block
    ldx bytes_left
    lda bytes_left + 1
:   stx header + HEADER_LENGTH
    sta header + HEADER_LENGTH + 1
    ldx #BLOCK_GAP
    jsr record_block
    bit header + HEADER_FLAGS
    jmi stop_deck
    inc tape_address + 1
    dec bytes_left + 1
    jmp @block

public mark_last_block
    lda #FLAG_LAST
    sta header + HEADER_FLAGS
    rts

; Writes the block after X tenths of a second of carrier, or more at either end of a file, and counts it.
public record_block
    txa
    pha
    jsr start_recording
    pla
    tax
    lda header + HEADER_NUMBER
    ora header + HEADER_NUMBER + 1
    bne :+
    ldx #LEADER
:   lda header + HEADER_LENGTH
    ora header + HEADER_LENGTH + 1
    bne :+
    lda #FLAG_LAST | FLAG_EMPTY
    sta header + HEADER_FLAGS
:   jsr send_carrier
    jsr write_block
    jsr show_block
    inc header + HEADER_NUMBER
    bne :+
    inc header + HEADER_NUMBER + 1
:   bit header + HEADER_FLAGS
    bpl :+
    ldx #LEADER
    jmp send_carrier
:   rts
