; Open files: OSFIND, OSBGET and OSBPUT. X is the channel, 0-4; each has a one-sector buffer.

.include "channels.inc"

.segment "DFS"
; X becomes the channel of handle Y.
public need_channel
    jsr check_workspace
    tya
    sec
    sbc #FIRST_HANDLE
    cmp #CHANNELS
    bcs :+
    tax
    lda mode,x
    beq :+
    rts
:   raise 222, "Channel"

; A becomes the modes of all the channels on which entry is open. Y becomes entry.
open_modes:
    lda #0
    sta temp
    ldy entry
    ldx #CHANNELS - 1
@channel:
    lda on_drive,x
    cmp drive
    bne @next
    lda entry_start,y
    cmp start,x
    bne @next
    lda entry_high_bits,y
    and #3
    cmp start + BYTE1,x
    bne @next
    lda mode,x
    ora temp
    sta temp
@next:
    dex
    bpl @channel
    lda temp
    rts

public need_closed
    jsr open_modes
    bne already_open
    rts

already_open:
    raise 194, "Open"

; OSFIND.
public disc_find
    jsr check_workspace
    sta temp
    push_xy
    lda temp
    and #MODE_READ | MODE_WRITE
    beq @close
    stx text_pointer
    sty text_pointer + 1
    jsr open_file
    jmp @done
@close:
    jsr close_handle
    lda #0
@done:
    sta temp
    pull_xy
    lda temp
    rts

; In mode A. A becomes the handle, or 0 if there is no such file.
open_file:
    sta run_address
    ldy #0
    jsr parse_name
    ldx #0
:   lda mode,x
    beq @free
    inx
    cpx #CHANNELS
    bne :-
    raise 192, "Too many open"
@free:
    stx run_address + 1
    bit run_address
    bvs @existing
    jsr create_file
    jmp attach
@existing:
    jsr find_file
    bcs :+
    lda #0
    rts
:   bit run_address
    bpl @reading
    lda entry_directory,y
    bmi @locked
    jsr need_closed
    jmp attach
@locked:
    lda #MODE_READ | MODE_LOCKED
    sta run_address
@reading:
    jsr open_modes
    jmi already_open

; Gives entry to the channel in run_address + 1, in the mode in run_address.
attach:
    ldx run_address + 1
    ldy #0
:   lda name,y
    sta file_name,x
    jsr next_name_byte
    bne :-
    ldx run_address + 1
    lda drive
    sta on_drive,x
    ldy entry
    jsr first_sector
    lda sector
    sta start,x
    lda sector + 1
    sta start + BYTE1,x
    jsr length_high_bits
    sta extent + BYTE2,x
    lda entry_length,y
    sta extent,x
    cmp #1
    lda entry_length + 1,y
    sta extent + BYTE1,x
    adc #0
    sta reserved,x
    lda extent + BYTE2,x
    adc #0
    sta reserved + BYTE1,x
    lda #$FF
    sta buffered + BYTE1,x
    lda #0
    sta position,x
    sta position + BYTE1,x
    sta position + BYTE2,x
    sta dirty,x
    sta past_end,x
    bit run_address
    bvs :+
    sta extent,x
    sta extent + BYTE1,x
    sta extent + BYTE2,x
:   lda run_address
    sta mode,x
    txa
    clc
    adc #FIRST_HANDLE
    rts

; Steps X through file_name and Y through name. Z is set at the end.
next_name_byte:
    txa
    clc
    adc #CHANNELS
    tax
    iny
    cpy #ENTRY_SIZE
    rts

; A new file is given SECTORS_AT_FIRST, or as near to that as halving can find.
create_file:
    jsr make_way
    set16 counter, SECTORS_AT_FIRST * 2
:   lsr counter
    lda counter
    cmp #1
    beq :+
    jsr find_gap
    bcc :-
:   ldx #ENTRY_SIZE - 1
    lda #0
:   sta file_info,x
    dex
    bpl :-
    lda counter
    sta file_info + 5
    jsr add_entry
    jmp write_catalogue

; Handle Y, or every file if that is 0.
close_handle:
    tya
    beq @all
    jsr need_channel
    jmp close_channel
@all:
    jsr close_exec_and_spool
    ldx #CHANNELS - 1
:   jsr close_channel
    dex
    bpl :-
    rts

; The channel is free afterwards even if the disc fails. Keeps X.
close_channel:
    lda mode,x
    ldy #0
    pha
    tya
    sta mode,x
    pla
    bpl @done
    jsr flush_channel
    jsr find_own_entry
    lda extent,x
    sta entry_length,y
    lda extent + BYTE1,x
    sta entry_length + 1,y
    lda extent + BYTE2,x
    jmp commit_length
@done:
    rts

; Y becomes the channel's entry in the catalogue, read afresh. Keeps X.
find_own_entry:
    lda on_drive,x
    sta drive
    txa
    pha
    ldy #0
    sty wildcards
:   lda file_name,x
    sta name,y
    jsr next_name_byte
    bne :-
    jsr find_file
    pla
    tax
    bcc :+
    lda entry_start,y
    cmp start,x
    bne :+
    rts
:   raise 200, "Disc changed"

; Sets the top of entry Y's length to A, and writes the catalogue. Keeps X.
commit_length:
    asl a
    asl a
    asl a
    asl a
    eor entry_high_bits,y
    and #$30
    eor entry_high_bits,y
    sta entry_high_bits,y
    txa
    pha
    jsr write_catalogue
    pla
    tax
    rts

; Reserves the sector at the position, if the next file leaves room.
extend:
    jsr find_own_entry
    jsr first_sector
    lda position + BYTE1,x
    clc
    adc #1
    sta counter
    lda position + BYTE2,x
    adc #0
    sta counter + 1
    tya
    sec
    sbc #ENTRY_SIZE
    tay
    jsr fits_before
    bcs :+
    raise 191, "Can't extend"
:   ldy entry
    lda #0
    sta entry_length,y
    lda counter
    sta entry_length + 1,y
    sta reserved,x
    lda counter + 1
    sta reserved + BYTE1,x
    jmp commit_length

point_at_buffer:
    lda #0
    sta address
    txa
    clc
    adc #>channel_buffers
    sta address + 1
    rts

; Writes the buffer if C is set, else reads it. Keeps X.
transfer_buffer:
    txa
    pha
    php
    jsr point_at_buffer
    set16 length, 256
    lda on_drive,x
    sta drive
    lda start,x
    clc
    adc buffered,x
    sta sector
    lda start + BYTE1,x
    adc buffered + BYTE1,x
    sta sector + 1
    lda #$FF                    ; the buffer holds nothing if this fails
    ldy buffered + BYTE1,x
    sta buffered + BYTE1,x
    plp
    tya
    pha
    bcs :+
    jsr read_sectors
    jmp :++
:   jsr write_sectors
:   pla
    tay
    pla
    tax
    tya
    sta buffered + BYTE1,x
    rts

public flush_channel
    lda dirty,x
    beq :+
    lda #0
    sta dirty,x
    sec
    bcs transfer_buffer
:   rts

; The byte at the position becomes (address),Y.
reach_position:
    lda position + BYTE1,x
    cmp buffered,x
    bne @fetch
    lda position + BYTE2,x
    cmp buffered + BYTE1,x
    beq @there
@fetch:
    jsr flush_channel
    lda position + BYTE1,x
    sta buffered,x
    lda position + BYTE2,x
    sta buffered + BYTE1,x
    clc
    jsr transfer_buffer
@there:
    ldy position,x
    jmp point_at_buffer

advance:
    inc position,x
    bne :+
    inc position + BYTE1,x
    bne :+
    inc position + BYTE2,x
:   rts

; C is set if the position is at or past the end.
at_end:
    lda position,x
    cmp extent,x
    lda position + BYTE1,x
    sbc extent + BYTE1,x
    lda position + BYTE2,x
    sbc extent + BYTE2,x
    rts

; FSCV 1, for handle X.
public test_end_of_file
    txa
    tay
    jsr need_channel
    jsr at_end
    ldx #0
    bcc :+
    dex
:   ldy saved_y
    rts

; OSBGET. C is set at the end of the file; reading on from there is an error.
public disc_get_byte
    push_xy
    jsr need_channel
    jsr get_byte
    bcc @done
    lda past_end,x
    beq :+
    raise 223, "EOF"
:   inc past_end,x
    lda #$FE
@done:
    sta temp
    pull_xy
    lda temp
    rts

public get_byte
    jsr at_end
    bcs :+
    jsr reach_position
    lda (address),y
    jsr advance
    clc
:   rts

; OSBPUT.
public disc_put_byte
    pha
    push_xy
    tsx
    lda stack + 3,x
    pha
    jsr need_channel
    pla
    jsr put_byte
    pull_xy
    pla
    rts

public put_byte
    ldy mode,x
    bmi :+
    cpy #MODE_READ
    jne locked
    raise 193, "Read only"
:   pha
    lda position + BYTE1,x
    cmp reserved,x
    lda position + BYTE2,x
    sbc reserved + BYTE1,x
    bcc :+
    jsr extend
:   jsr reach_position
    pla
    sta (address),y
    lda #1
    sta dirty,x
    jsr advance
    jsr at_end
    bcc @done
.repeat 3, place
    lda position + place * CHANNELS,x
    sta extent + place * CHANNELS,x
.endrepeat
@done:
    rts
