; An open file's position and length: OSARGS. X is the channel.

.include "channels.inc"

.segment "DFS"
; The four bytes at (block),Y become the position or, from read_field, the field at channel_table + X.
public read_position
    txa
    pha
    clc
    adc #position - channel_table
    tax
    jsr read_field
    pla
    tax
    rts

read_field:
.repeat 3, place
    lda channel_table + place * CHANNELS,x
    sta (block),y
    iny
.endrepeat
    lda #0
    sta (block),y
    rts

; Moves to the position at (block),Y. A file grows with zeros to reach it, or says that it is read only.
public set_position
    lda #0
    sta past_end,x
    tya
    pha
@compare:
    pla
    pha
    tay
    lda extent,x
    cmp (block),y
    iny
    lda extent + BYTE1,x
    sbc (block),y
    iny
    lda extent + BYTE2,x
    sbc (block),y
    bcs @move
.repeat 3, place
    lda extent + place * CHANNELS,x
    sta position + place * CHANNELS,x
.endrepeat
    lda #0
    jsr put_byte
    jmp @compare
@move:
    pla
    tay
.repeat 3, place
    lda (block),y
    sta position + place * CHANNELS,x
    iny
.endrepeat
    rts

; OSARGS, with four bytes of zero page at X.
public disc_arguments
    cpy #0
    bne :+
    cmp #0
    bne :+
    lda #DISC_FILING_SYSTEM
    rts
:   jsr check_workspace
    pha
    stx block
    ldx #0
    stx block + 1
    tax
    lda block
    pha
    tya
    pha
    txa
    jsr @act
    pull_xy
    pla
    rts
@act:
    cmp #$FF
    beq @flush
    cpy #0
    beq @tail
    pha
    jsr need_channel
    ldy #0
    pla
    jeq read_position
    cmp #2
    jcc set_position
    bne @done
    txa
    adc #extent - channel_table - 1
    tax
    jmp read_field
@tail:
    cmp #1
    bne @done
    ldx block
    lda command_tail
    sta 0,x
    lda command_tail + 1
    sta 1,x
    lda #$FF
    sta 2,x
    sta 3,x
@done:
    rts
@flush:
    ldx #CHANNELS - 1
:   jsr flush_channel
    dex
    bpl :-
    rts
