; Drawing characters, defining them, and reading them back from the screen.

.include "os.inc"

; The font is seven zones of 32 characters, a page each. Zone 1 is characters 32-63.
ZONES_IN_RAM_AT_FIRST = $0F

.segment "OS_CHARACTERS"
zone_bits:
    .byte $80, $40, $20, $10, $08, $04, $02, $01

; The zones that OSBYTE 20 gives pages of their own, in order.
exploded_zones:
    .byte 5, 6, 7, 1, 2, 3

public implode_font
    lda #ZONES_IN_RAM_AT_FIRST
    sta font_in_ram
    lda #>user_font
    ldy #6
:   sta font_pages,y
    dey
    bpl :-
    rts

; OSBYTE 20: X becomes the new OSHWM's page.
public explode_font
    jsr implode_font
    cpx #7
    bcc :+
    ldx #6
:   stx font_explosion
    lda primary_oshwm
    sta oshwm
    ldy #0
@zone:
    cpy font_explosion
    bcs @done
    ldx exploded_zones,y
    lda oshwm
    sta font_pages - 1,x
    inc oshwm
    iny
    bne @zone
@done:
    ldx oshwm
    rts

; Points glyph at character A's eight bytes. X becomes its zone.
public find_glyph
    asl a
    rol a
    rol a
    tax
    and #$F8
    sta glyph
    txa
    rol a
    and #7
    tax
    lda zone_bits,x
    and font_in_ram
    beq @rom
    lda font_pages - 1,x
    bne @page
@rom:
    txa
    clc
    adc #>font - 1
@page:
    sta glyph + 1
    rts

; OSWORD 10.
public read_glyph
    ldy #0
    lda (call_block),y
    jsr find_glyph
:   lda (glyph),y
    iny
    sta (call_block),y
    cpy #8
    bne :-
    rts

; VDU 23.
public define_character
    lda vdu_queue_end - 9
    cmp #' '
    bcc @control
    jsr find_glyph
    lda zone_bits,x
    and font_in_ram
    bne @define
    jsr copy_zone_to_ram
@define:
    ldy #7
:   lda vdu_queue_end - 8,y
    sta (glyph),y
    dey
    bpl :-
    rts
@control:
    cmp #1
    beq @cursor
    bcs @unknown
    ldy vdu_queue_end - 8
    lda vdu_queue_end - 7
    jmp set_crtc
@cursor:
    lda vdu_status
    and #VDU_GRAPHICS
    bne @done
    lda vdu_queue_end - 8
    jeq hide_cursor
    jmp show_cursor
@unknown:
    jmp (VDUV)
@done:
    rts

; Copies zone X, which glyph points into, and moves glyph to the copy.
copy_zone_to_ram:
    lda zone_bits,x
    ora font_in_ram
    sta font_in_ram
    lda glyph + 1
    sta vdu_source + 1
    lda font_pages - 1,x
    sta glyph + 1
    sta vdu_temp + 1
    ldy #0
    sty vdu_source
    sty vdu_temp
:   lda (vdu_source),y
    sta (vdu_temp),y
    iny
    bne :-
    rts

; Colours the dots in A, and stores them on line Y of the column.
.macro put_byte column
    ora text_or
    eor text_eor
    sta (column),y
.endmacro

.segment "OS_DRAW_CHARACTER"
; The teletext chip has #, _ and the pound sign each at the code of the next. Doing this twice more undoes it.
to_teletext:
    cmp #'#'
    bne :+
    lda #'_' - 1
    bne @next
:   cmp #'_'
    beq @next
    cmp #'`'
    bne @done
    lda #'#' - 1
@next:
    clc
    adc #1
@done:
    rts

; Draws character A at text_cell. A cell is one, two or four columns of eight bytes, and each is drawn in turn.
public draw_character
    ldy colour_limit
    bne @bitmap
    jsr to_teletext
    sta (text_cell),y
    rts
@bitmap:
    jsr find_glyph
    lda cell_bytes
    ldy #7
    cmp #16
    bcs @wide
@line:
    lda (glyph),y
    put_byte text_cell
    dey
    bpl @line
    rts
@wide:
    php
    copy16 text_cell, vdu_source
    plp
    bne draw_pairs

; With four colours a column shows four dots, which are repeated in both halves of the byte.
@left:
    lda (glyph),y
    and #$F0
    sta vdu_temp
.repeat 4
    lsr a
.endrepeat
    ora vdu_temp
    put_byte vdu_source
    dey
    bpl @left
    jsr next_column
@right:
    lda (glyph),y
    and #$0F
    sta vdu_temp
.repeat 4
    asl a
.endrepeat
    ora vdu_temp
    put_byte vdu_source
    dey
    bpl @right
    rts

next_column:
    lda #8
    clc
    adc vdu_source
    sta vdu_source
    ldy #7
    rts

; With sixteen it shows the two dots under a mask, which slides across the glyph.
draw_pairs:
    lda #$C0
    sta vdu_temp
@line:
    lda (glyph),y
    and vdu_temp
    beq @put
    cmp vdu_temp
    beq @both
    and #$AA
    beq @second
    lda #$AA
    bne @put
@second:
    lda #$55
    bne @put
@both:
    lda #$FF
@put:
    put_byte vdu_source
    dey
    bpl @line
    jsr next_column
    lsr vdu_temp
    lsr vdu_temp
    bne @line
    rts

.segment "OS_READ_CHARACTER"
; OSBYTE 135: X is the character at the cursor, or 0, and Y the mode.
public read_screen_character
    jsr character_in_cell
    tax
    ldy screen_mode
    rts

; The character at text_cell, or 0: whatever is not the background colour is a dot.
public character_in_cell
    ldx colour_limit
    bne @bitmap
    lda (text_cell,x)
    jsr to_teletext
    jmp to_teletext
@bitmap:
    ldx #7
@line:
    txa
    tay
@byte:
    lda left_pixel
    sta pixel_mask
@pixel:
    lda (text_cell),y
    eor text_colours + 1
    and pixel_mask
    cmp #1
    rol vdu_scratch,x
    lsr pixel_mask
    bcc @pixel
    tya
    adc #8 - 1
    tay
    cpy cell_bytes
    bcc @byte
    dex
    bpl @line
    lda #' '
@candidate:
    sta vdu_temp
    jsr find_glyph
    ldy #7
:   lda (glyph),y
    cmp vdu_scratch,y
    bne @next
    dey
    bpl :-
    lda vdu_temp
    rts
@next:
    ldx vdu_temp
    inx
    cpx #DELETE
    bne :+
    inx
:   txa
    bne @candidate
    rts
