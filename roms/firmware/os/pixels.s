; Graphics coordinates, the graphics window, and reading and writing pixels and rows of them.

.include "os.inc"
.include "graphics.inc"

corners = vdu_queue_end - 8     ; VDU 24's two points
FIRST_PATTERN = 5

.segment "OS_PIXELS"
; How far to shift an external x to get pixels, by mode. For y it is always 2.
x_shifts:
    .byte 1, 2, 3, 1, 2, 3, 2, 2

; Y is the shift for the coordinate at offset X.
coordinate_shift:
    txa
    and #2
    tay
    bne :+
    ldy screen_mode
    lda x_shifts,y
    tay
:   rts

; Turns point X from external units, relative to the origin, into pixels. Keeps X.
public to_pixels
    ldy #0
    jsr @coordinate
    inx
    inx
    ldy #2
    jsr @coordinate
    dex
    dex
    rts
@coordinate:
    lda point_x,x
    clc
    adc graphics_origin,y
    sta point_x,x
    lda point_x + 1,x
    adc graphics_origin + 1,y
    pha
    jsr coordinate_shift
    pla
:   cmp #$80
    ror a
    ror point_x,x
    dey
    bne :-
    sta point_x + 1,x
    rts

; The reverse.
to_external:
    ldy #0
    jsr @coordinate
    inx
    inx
    ldy #2
@coordinate:
    tya
    pha
    jsr coordinate_shift
:   asl point_x,x
    rol point_x + 1,x
    dey
    bne :-
    pla
    tay
    lda point_x,x
    sec
    sbc graphics_origin,y
    sta point_x,x
    lda point_x + 1,x
    sbc graphics_origin + 1,y
    sta point_x + 1,x
    rts

; Copies point X to point Y. Keeps both.
public copy_point
.repeat 4, place
    lda point_x + place,x
    sta point_x + place,y
.endrepeat
    rts

; For when the cursor has moved by pixels.
public update_external_cursor
    ldx #CURSOR
    ldy #external_cursor - vdu_variables
    jsr copy_point
    ldx #external_cursor - vdu_variables
    jmp to_external

; VDU 29.
public set_origin
    ldx #TARGET
    ldy #graphics_origin - vdu_variables
    jsr copy_point
    jmp update_external_cursor

.segment "OS_GRAPHICS_WINDOW"
; A (high) and vdu_temp are the screen's last pixel across.
last_column:
    set16 vdu_temp, 1279
    ldx #0
    jsr coordinate_shift
    lda vdu_temp + 1
:   lsr a
    ror vdu_temp
    dey
    bne :-
    rts

public default_graphics_window
    lda #0
    ldx #3
:   sta graphics_window,x
    sta window_x_high,x
    sta graphics_origin,x
    sta external_cursor,x
    sta previous_point,x
    sta graphics_cursor,x
    dex
    bpl :-
    stx window_y_high
    jsr last_column
    sta window_x_high + 1
    lda vdu_temp
    sta window_x_high
    rts

; VDU 24. A window that is inside out, or off the screen, is ignored.
public set_graphics_window
    ldx #corners - vdu_variables
    jsr to_pixels
    ldx #TARGET
    jsr to_pixels
    lda corners + 1
    ora corners + 5
    bmi window_set
    lda corners + 3
    ora corners + 7
    bne window_set
    lda corners + 6
    cmp corners + 2
    bcc window_set
    compare_signed corners + 4, corners + 5, corners, corners + 1
    bmi window_set
    jsr last_column
    ldx vdu_temp
    cpx corners + 4
    sbc corners + 5
    bcc window_set
    ldx #7
:   lda corners,x
    sta graphics_window,x
    dex
    bpl :-
window_set:
    rts

; C is set if point X is outside the window.
public outside_window
    lda point_x + 1,x
    bmi outside
    lda point_x,x
    cmp window_x_low
    lda point_x + 1,x
    sbc window_x_low + 1
    bcc outside
    lda window_x_high
    cmp point_x,x
    lda window_x_high + 1
    sbc point_x + 1,x
    bcc outside
; C is set if it is above or below the window.
outside_rows:
    lda point_y + 1,x
    bne outside
    lda point_y,x
    cmp window_y_low
    bcc outside
    lda window_y_high
    cmp point_y,x
    bcc outside
    clc
    rts
outside:
    sec
    rts

.segment "OS_PIXEL"
; Point X is the pixel_mask bits of (pixel_cell),Y. Keeps X.
public address_pixel
    lda point_y,x
    eor #$FF
    pha
    lsr a
    lsr a
    lsr a
    tay
    jsr row_offset
    lda point_x,x
    jsr mask_for_x
    lda point_x + 1,x
    sta vdu_temp + 1
    lda pixel_limit
    eor #$FF
    and point_x,x
    ldy pixel_limit
    cpy #3
    beq @double
    bcs @offset
    asl a
    rol vdu_temp + 1
@double:
    asl a
    rol vdu_temp + 1
@offset:
    sta vdu_temp
    jsr add_screen_start
    pla
    and #7
    sta pixel_line
    tay
    rts

; Sets pixel_mask for the pixel whose x has low byte A.
mask_for_x:
    and pixel_limit
    tay
    lda left_pixel
:   dey
    bmi :+
    lsr a
    bpl :-
:   sta pixel_mask
    rts

; A pixel becomes (itself OR graphics_or) EOR graphics_eor. Sets those for the foreground or background, X.
public use_colour
    lda graphics_actions,x
    tay
    lda graphics_colours,x
    ldx #0
    cpy #FIRST_PATTERN
    jcs use_pattern
    cpy #1
    beq @or
    cpy #3
    beq @set
    cpy #4
    beq use_inverse
    eor #$FF
    tax
    cpy #2
    beq @set
    ldx #$FF
@set:
    stx graphics_or
    sta graphics_eor
    rts
@or:
    sta graphics_or
    stx graphics_eor
    rts

public use_inverse
    ldx #0
    stx graphics_or
    dex
    stx graphics_eor
    rts

; Plots point X, if it is in the window. Keeps X.
public plot_pixel
    jsr outside_window
    bcs painted
    jsr address_pixel
public paint_masked
    paint_pixel
painted:
    rts

; C is set if point X is outside the window; otherwise Z is set if it has the background colour. Keeps X.
public test_background
    jsr outside_window
    bcs :+
    jsr address_pixel
    lda (pixel_cell),y
    eor graphics_colours + BACKGROUND
    and pixel_mask
    clc
:   rts

.segment "OS_PATTERNS"
; GCOL actions above 4 are undefined, but programs use them for stripes. These are what 5 to 20 leave in a byte of a
; BBC Micro's screen: where it held zeros, for a colour of all zeros and of all ones, and then where it held ones.
patterns:
    .byte $00, $00, $FF, $FF
    .byte $00, $00, $00, $00
    .byte $F0, $0F, $0F, $0F
    .byte $0F, $0F, $0F, $F0
    .byte $00, $FF, $00, $FF
    .byte $F0, $0F, $00, $00
    .byte $FC, $F3, $FC, $03
    .byte $0C, $F3, $FC, $0C
    .byte $00, $0F, $00, $0F
    .byte $CC, $33, $30, $30
    .byte $3C, $3F, $CC, $33
    .byte $3C, $33, $C0, $3C
    .byte $0C, $0F, $CC, $3F
    .byte $CC, $F3, $30, $C0
    .byte $FC, $FF, $0C, $C3
    .byte $FC, $F3, $00, $CC

; For colour byte A and action Y. Higher actions use the same patterns again.
use_pattern:
    sta graphics_or
    tya
    sec
    sbc #FIRST_PATTERN
    and #15
    asl a
    asl a
    tax
    jsr @mix
    pha
    inx
    inx
    jsr @mix
    eor #$FF
    sta graphics_eor
    pla
    eor graphics_eor
    sta graphics_or
    rts
@mix:
    lda patterns,x
    eor patterns + 1,x
    and graphics_or
    eor patterns,x
    rts

.segment "OS_SPAN"
; Fills from span_left to span_right in point X's row, as far as the window allows. Moves the point's x.
public fill_span
    jsr outside_rows
    bcs no_span
    compare_signed span_left, span_left + 1, window_x_low, window_x_low + 1
    bpl :+
    copy16 window_x_low, span_left
:   compare_signed window_x_high, window_x_high + 1, span_right, span_right + 1
    bpl :+
    copy16 window_x_high, span_right
:   compare_signed span_right, span_right + 1, span_left, span_left + 1
    bpl :+
no_span:
    rts
:   lda span_left
    sta point_x,x
    lda span_left + 1
    sta point_x + 1,x
    jsr address_pixel
    lda pixel_mask              ; the first byte: this pixel and those to its right
    sta vdu_source
:   ora vdu_source
    lsr vdu_source
    bcc :-
    sta vdu_source
    jsr count_span_bytes
    ldy pixel_line
    ldx vdu_source + 1
    beq @last
    lda vdu_source
    sta pixel_mask
    jsr paint_masked
    lda #$FF
    sta vdu_source
    bne @advance
@whole_byte:
    lda (pixel_cell),y
    ora graphics_or
    eor graphics_eor
    sta (pixel_cell),y
@advance:
    lda pixel_cell
    clc
    adc #8
    sta pixel_cell
    bcc :+
    inc pixel_cell + 1
    bpl :+
    lda screen_base_page
    sta pixel_cell + 1
:   dex
    bne @whole_byte
@last:
    lda span_right              ; the last byte: this pixel and those to its left
    jsr mask_for_x
:   ora pixel_mask
    asl pixel_mask
    bcc :-
    and vdu_source
    sta pixel_mask
    ldy pixel_line
    jmp paint_masked

; vdu_source + 1 becomes the number of bytes that the span touches, less one.
count_span_bytes:
    lda span_left
    ora pixel_limit
    sta vdu_temp
    lda span_right
    ora pixel_limit
    sec
    sbc vdu_temp
    sta vdu_source + 1
    lda span_right + 1
    sbc span_left + 1
    sta vdu_temp
    lda pixel_limit
:   lsr vdu_temp
    ror vdu_source + 1
    lsr a
    bne :-
    rts

.segment "OS_CLEAR_GRAPHICS"
; VDU 16.
public clear_graphics
    lda pixel_limit
    beq @done
    ldx #BACKGROUND
    jsr use_colour
    copy16 window_y_low, vdu_scratch + 2
@row:
    copy16 window_x_low, span_left
    copy16 window_x_high, span_right
    ldx #SCRATCH
    jsr fill_span
    lda vdu_scratch + 2
    inc vdu_scratch + 2
    cmp window_y_high
    bcc @row
@done:
    rts

.segment "OS_READ_POINT"
; OSWORD 9: the colour at a point, which is 0 in a mode without graphics; or &FF outside the window.
public read_point
    ldy #3
:   lda (call_block),y
    sta vdu_scratch,y
    dey
    bpl :-
    ldx #SCRATCH
    jsr to_pixels
    jsr outside_window
    bcs @nowhere
    lda pixel_limit
    beq @answer
    jsr address_pixel
    lda (pixel_cell),y
    sta vdu_temp
    lda #0
@bit:
    asl pixel_mask
    bcc @skip
    asl vdu_temp
    rol a
    bcc @next
@skip:
    asl vdu_temp
@next:
    ldy pixel_mask
    bne @bit
    beq @answer
@nowhere:
    lda #$FF
@answer:
    ldy #4
    sta (call_block),y
    rts

; OSWORD 13: the last two points visited.
public read_graphics_cursors
    ldx #PREVIOUS
    ldy #SCRATCH
    jsr copy_point
    ldx #SCRATCH
    jsr to_external
    ldx #external_cursor - vdu_variables
    ldy #SCRATCH + 4
    jsr copy_point
    ldy #7
:   lda vdu_scratch,y
    sta (call_block),y
    dey
    bpl :-
    rts
