; Text at the graphics cursor, after VDU 5. The cursor is a character's top left pixel.

.include "os.inc"
.include "graphics.inc"

cursor_across = graphics_cursor
cursor_height = graphics_cursor + 2
dots          = vdu_scratch + 4
glyph_line    = vdu_scratch + 5

.segment "OS_GRAPHICS_TEXT"
solid_block:
    .res 8, $FF

public erase_graphics_character
    set16 glyph, solid_block
    ldx #BACKGROUND
    jmp stamp_glyph

; Draws character X.
public draw_graphics_character
    txa
    jsr find_glyph
    ldx #FOREGROUND
    jsr stamp_glyph
public graphics_right
    ldx #0
    lda #8
    jsr move_by
    bcs moved
    compare_signed window_x_high, window_x_high + 1, cursor_across, cursor_across + 1
    bpl moved
    copy16 window_x_low, cursor_across
public graphics_down
    ldx #2
    lda #<-8
    jsr move_by
    bcs moved
    compare_signed cursor_height, cursor_height + 1, window_y_low, window_y_low + 1
    bpl moved
to_top:
    copy16 window_y_high, cursor_height
moved:
    jmp update_external_cursor

public graphics_home
    jsr to_top
public graphics_return
    copy16 window_x_low, cursor_across
    jmp moved

public graphics_left
    ldx #0
    lda #<-8
    jsr move_by
    bcs moved
    compare_signed cursor_across, cursor_across + 1, window_x_low, window_x_low + 1
    bpl moved
    copy16 window_x_high, cursor_across
    lda #<-7
    jsr move_by
public graphics_up
    ldx #2
    lda #8
    jsr move_by
    bcs moved
    compare_signed window_y_high, window_y_high + 1, cursor_height, cursor_height + 1
    bpl moved
    copy16 window_y_low, cursor_height
    lda #7
    jsr move_by
    jmp moved

; Adds the signed byte A to the cursor's coordinate at offset X. C is set if the cursor was outside the window,
; where it does not wrap. Keeps X.
move_by:
    pha
    txa
    pha
    ldx #CURSOR
    jsr outside_window
    pla
    tax
    pla
    php
    bpl :+
    dec graphics_cursor + 1,x
:   clc
    adc graphics_cursor,x
    sta graphics_cursor,x
    bcc :+
    inc graphics_cursor + 1,x
:   plp
    rts

; Plots glyph's dots in the foreground or background colour, X.
stamp_glyph:
    jsr use_colour
    copy16 cursor_height, vdu_scratch + 2
    ldy #0
@line:
    sty glyph_line
    lda (glyph),y
    sta dots
    copy16 cursor_across, vdu_scratch
    ldx #SCRATCH
@dot:
    asl dots
    bcc :+
    jsr plot_pixel
:   jsr increment_coordinate
    lda dots
    bne @dot
    ldx #SCRATCH + 2
    jsr decrement_coordinate
    ldy glyph_line
    iny
    cpy #8
    bne @line
    rts
