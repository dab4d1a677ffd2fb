; Files a byte at a time: one for reading and one for writing, each with a block's buffer. The motor stops between
; blocks.

SIDEWAYS = 1
.include "os.inc"
.include "tape.inc"

MODE_READ = $40

.segment "TAPE"
use_byte_options:
    lda tape_options
    asl a
    asl a
    asl a
    asl a
    jmp use_options

; OSFIND.
public open_or_close
    push_xy
    jsr @act
    sta tape_a
    pull_xy
    lda tape_a
    rts
@act:
    tsx
    lda stack + 4,x
    tax
    lda tape_a
    beq close
    jsr take_name
    jsr use_byte_options
    bit tape_a
    bvc open_output
    lda #INPUT_OPEN | INPUT_AT_END | INPUT_PAST_END
    jsr clear_tape_status
    jsr find_first_block
    set16 tape_address, input_buffer
    jsr take_first_block
    jsr note_input_block
    ldx #LONGEST_NAME
:   lda wanted_name,x
    sta input_name,x
    dex
    bpl :-
    lda #INPUT_OPEN
    bne opened
.assert INPUT_OPEN = INPUT_HANDLE && OUTPUT_OPEN = OUTPUT_HANDLE, error

open_output:
    jsr new_header
    jsr keep_output_header
    jsr ask_to_record
    jsr stop_deck
    lda #OUTPUT_OPEN
opened:
    pha
    jsr set_tape_status
    pla
    rts

; Handle Y, or both if that is 0.
close:
    tya
    bne @one
    jsr close_exec_and_spool
    lda #INPUT_OPEN
    jsr clear_tape_status
    lda tape_status
    and #OUTPUT_OPEN
    beq @done
    tay
@one:
    tya
    jsr need_handle
    jsr clear_tape_status
    cpy #OUTPUT_HANDLE
    bne @done
    lda #FLAG_LAST
    sta output_header + HEADER_FLAGS
    lda #0
    jsr write_buffer
@done:
    lda #0
    rts

set_tape_status:
    ora tape_status
    sta tape_status
    rts

clear_tape_status:
    eor #$FF
    and tape_status
    sta tape_status
    rts

; Refuses to go on unless Y is handle A, and that is open. Keeps A.
need_handle:
    sty crc
    cmp crc
    bne @bad
    cmp #OUTPUT_HANDLE + 1
    bcs @bad
    and tape_status
    beq @bad
    rts
@bad:
    raise 222, "Channel"

note_input_block:
    copy16 wanted_block, input_block
    copy16 header + HEADER_LENGTH, input_length
    lda header + HEADER_FLAGS
    sta input_flags
    lda #0
    sta input_offset
    jsr end_line
    jsr stop_deck
    lda input_length
    ora input_length + 1
    beq block_used_up
    rts

; The next block is read ahead, so that the end of the file is known as soon as its last byte has been taken.
block_used_up:
    lda #INPUT_AT_END
    bit input_flags
    bmi set_tape_status
    ldx #LONGEST_NAME
:   lda input_name,x
    sta wanted_name,x
    dex
    bpl :-
    copy16 input_block, wanted_block
    set16 tape_address, input_buffer
    jsr use_byte_options
    jsr start_playing
    jsr take_next_block
    jmp note_input_block

; FSCV 1, for handle X.
public test_end_of_tape_file
    tya
    pha
    txa
    tay
    lda #INPUT_HANDLE
    jsr need_handle
    pla
    tay
    ldx #0
    bit tape_status
    bvc :+
    dex
:   rts

; OSBGET. C is set at the end of the file; reading on from there is an error.
public get_from_tape
    lda #INPUT_HANDLE
    jsr need_handle
    bit tape_status
    bvs @at_end
    txa
    pha
    ldx input_offset
    lda input_buffer,x
    pha
    inx
    stx input_offset
    cpx input_length
    bne :+
    jsr block_used_up
:   pla
    tay
    pla
    tax
    tya
    ldy #INPUT_HANDLE
    clc
    rts
@at_end:
    bpl :+
    raise 223, "EOF"
:   lda #INPUT_PAST_END
    jsr set_tape_status
    lda #$FE
    sec
    rts

; OSBPUT.
public put_on_tape
    pha
    lda #OUTPUT_HANDLE
    jsr need_handle
    ldy output_offset
    pla
    sta output_buffer,y
    inc output_offset
    bne @done
    pha
    txa
    pha
    lda #1
    jsr write_buffer
    pla
    tax
    pla
@done:
    ldy #OUTPUT_HANDLE
    rts

; Writes output_offset + 256 * A bytes as a block.
write_buffer:
    sta output_header + HEADER_LENGTH + 1
    lda output_offset
    sta output_header + HEADER_LENGTH
    ldx #HEADER_CRC - 1
:   lda output_header,x
    sta header,x
    dex
    bpl :-
    set16 tape_address, output_buffer
    jsr use_byte_options
    ldx sequential_gap
    inx
    jsr record_block
    jsr end_line
    jsr stop_deck
keep_output_header:
    ldx #HEADER_CRC
:   lda header - 1,x
    sta output_header - 1,x
    dex
    bne :-
    stx output_offset
    rts
