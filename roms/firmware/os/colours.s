; Logical colours and the palette.

.include "os.inc"

.segment "OS_COLOURS"
; A byte full of pixels of each colour. The table for N colours begins at N - 1.
colour_bytes:
    .byte 0
    .byte $00, $FF
    .byte $00, $0F, $F0, $FF
    .res 8
    .byte $00, $03, $0C, $0F, $30, $33, $3C, $3F, $C0, $C3, $CC, $CF, $F0, $F3, $FC, $FF

four_colour_defaults:
    .byte 0, 1, 3, 7

; The ULA looks up bits 7, 5, 3 and 1 of a byte. These are the high digit of each four-colour pixel's entries.
four_colour_entries:
    .byte $00, $20, $80, $A0

; Colour A as a byte of pixels. X is 0 for a foreground colour, and 1 for a background: 128 and up.
colour_byte:
    ldx #0
    ora #0
    bpl :+
    inx
:   and colour_limit
    clc
    adc colour_limit
    tay
    lda colour_bytes,y
    rts

; VDU 17.
public set_text_colour
    lda colour_limit
    beq text_colours_set
    lda vdu_queue_end - 1
    jsr colour_byte
    sta text_colours,x

; A byte of a character is drawn as (its dots OR text_or) EOR text_eor.
update_text_masks:
    lda text_colours
    eor #$FF
    sta text_eor
    eor text_colours + 1
    sta text_or
text_colours_set:
    rts

; VDU 18.
public set_graphics_colour
    lda vdu_queue_end - 1
    jsr colour_byte
    sta graphics_colours,x
    lda vdu_queue_end - 2
    sta graphics_actions,x
    rts

; VDU 20.
public default_colours
    lda #0
    ldx #5
:   sta text_colours,x
    dex
    bpl :-
    lda colour_limit
    bne :+
    lda #' '
    sta text_colours + 1
    rts
:   lda #7
    jsr colour_byte
    sta text_colours
    sta graphics_colours
    jsr update_text_masks
    ldx colour_limit
@colour:
    txa
    ldy colour_limit
    cpy #3
    bcc @two
    bne @set
    lda four_colour_defaults,x
    bcs @set
@two:
    lsr a
    bcc @set
    lda #7
@set:
    jsr assign_colour
    dex
    bpl @colour
    rts

; OSWORD 12.
public write_palette_block
    ldy #0
    lda (call_block),y
    tax
    iny
    lda (call_block),y
    jmp assign_colour

; VDU 19.
public set_palette
    ldx vdu_queue_end - 5
    lda vdu_queue_end - 4

; Shows logical colour X as physical colour A, in every ULA entry that such a pixel can select. X comes back reduced
; to the mode's range.
assign_colour:
    php
    sei
    and #$0F
    tay
    txa
    and colour_limit
    tax
    tya
    sta palette,x
    ldy colour_limit
    cpy #3
    beq @four
    bcs @sixteen
    cpx #1                      ; two colours: bit 7 alone matters
    bcc :+
    ora #$80
:   ldy #$70
    bne @entries
@four:
    ora four_colour_entries,x
    ldy #$50
    bne @entries
@sixteen:
    sta masked_pointer
    txa
    asl a
    asl a
    asl a
    asl a
    ora masked_pointer
    ldy #0
@entries:
    sta masked_pointer
    sty masked_pointer + 1      ; the bits that do not matter: go through every combination of them
    lda #0
@entry:
    tay
    ora masked_pointer
    jsr write_palette
    tya
    sec
    sbc masked_pointer + 1
    and masked_pointer + 1
    bne @entry
    plp
    rts

; OSWORD 11.
public read_palette
    ldy #4
    lda #0
:   sta (call_block),y
    dey
    bne :-
    lda colour_limit
    and (call_block),y
    tax
    iny
    lda palette,x
    sta (call_block),y
    rts
