; Triangles and row fills.

.include "os.inc"
.include "graphics.inc"

LONG_EDGE  = SCRATCH
SHORT_EDGE = SCRATCH + WALKER_SIZE
edge_across = walk_major
edge_up     = walk_minor
corners     = vdu_queue_end - 9 ; a triangle's three points, lowest first
going_over  = glyph             ; 0 while a scan goes over the background, &FF while over anything else

.segment "OS_TRIANGLE"
; One edge climbs from the lowest corner to the highest, and the other by way of the middle one. In each row an edge
; is at the pixel nearest to the true line.
public fill_triangle
    lda #PREVIOUS
    sta corners
    lda #CURSOR
    sta corners + 1
    lda #TARGET
    sta corners + 2
    ldx #0
    jsr order_corners
    ldx #1
    jsr order_corners
    ldx #0
    jsr order_corners
    ldx corners
    ldy #LONG_EDGE
    lda corners + 2
    jsr begin_edge
    ldx corners
    ldy #SHORT_EDGE
    lda corners + 1
    jsr begin_edge
@row:
    ldx corners + 1
    jsr is_in_row
    bne :+
    ldy #SHORT_EDGE
    lda corners + 2
    jsr begin_edge
:   lda point_x + LONG_EDGE
    pha
    sta span_left
    sta span_right
    lda point_x + LONG_EDGE + 1
    pha
    sta span_left + 1
    sta span_right + 1
    ldx #SHORT_EDGE
    jsr widen_span
    ldx corners + 2
    jsr is_in_row
    php
    bne :+
    jsr widen_span
:   ldx #LONG_EDGE
    jsr fill_span
    plp
    beq @done
    pla
    sta point_x + LONG_EDGE + 1
    pla
    sta point_x + LONG_EDGE
    ldx #SHORT_EDGE
    jsr climb
    ldx #LONG_EDGE
    jsr climb
    ldx #LONG_EDGE + 2
    jsr increment_coordinate
    jmp @row
@done:
    pla
    pla
    rts

; Z is set if point X is level with the long edge.
is_in_row:
    lda point_y,x
    cmp point_y + LONG_EDGE
    bne :+
    lda point_y + 1,x
    cmp point_y + LONG_EDGE + 1
:   rts

.segment "OS_EDGES"
; Sets edge Y going from point X to point A.
begin_edge:
    jsr measure_line
    lda edge_up + 1,x
    lsr a
    sta walk_error + 1,x
    lda edge_up,x
    ror a
    sta walk_error,x
    rts

; Moves edge X across, to where it is in the next row.
climb:
    lda walk_error,x
    sec
    sbc edge_across,x
    sta walk_error,x
    lda walk_error + 1,x
    sbc edge_across + 1,x
    bcs @done
@step:
    tay
    lda walk_back,x
    bmi @left
    jsr increment_coordinate
    bcc :+
@left:
    jsr decrement_coordinate
:   lda walk_error,x
    adc edge_up,x
    sta walk_error,x
    tya
    adc edge_up + 1,x
    bcc @step
@done:
    sta walk_error + 1,x
    rts

; Swaps corners X and X + 1 if the second is lower.
order_corners:
    stx vdu_temp
    ldy corners,x
    lda corners + 1,x
    tax
    compare_signed {point_y,x}, {point_y + 1,x}, {point_y,y}, {point_y + 1,y}
    bpl :+
    txa
    ldx vdu_temp
    sta corners,x
    tya
    sta corners + 1,x
:   rts

; To take in point X.
widen_span:
    ldy #0
    compare_signed {point_x,x}, {point_x + 1,x}, span_left, span_left + 1
    bmi @move
    ldy #span_right - span_left
    compare_signed {point_x,x}, {point_x + 1,x}, span_right, span_right + 1
    bmi @done
@move:
    lda point_x,x
    sta span_left,y
    lda point_x + 1,x
    sta span_left + 1,y
@done:
    rts

.segment "OS_SCAN"
; Z is set if the scan goes on over the pixel at pixel_cell.
test_pixel:
    lda (pixel_cell),y
    eor graphics_colours + BACKGROUND
    and pixel_mask
    cmp #1
    lda going_over
    adc #0
    rts

; Z is set if it goes on over the whole byte.
test_byte:
    lda (pixel_cell),y
    eor graphics_colours + BACKGROUND
    ora going_over
    rts

; These two move a point to the last pixel that the scan goes over within the window. X becomes the point.
scan_target_right:
    ldx #TARGET
    jsr address_pixel
@pixel:
    lda target_point
    cmp window_x_high
    lda target_point + 1
    sbc window_x_high + 1
    bcs @edge
    lsr pixel_mask
    bcc @test
    lda #8
    jsr move_cell_on
    lda left_pixel
    sta pixel_mask
    jsr test_byte
    bne @test
    lda right_pixel
    sta pixel_mask
    lda target_point
    clc
    adc pixel_limit
    sta target_point
    bcc @on
    inc target_point + 1
    bcs @on
@test:
    jsr test_pixel
    bne @done
@on:
    jsr increment_coordinate
    jmp @pixel
@edge:
    copy16 window_x_high, target_point
@done:
    rts

scan_cursor_left:
    ldx #CURSOR
    jsr address_pixel
@pixel:
    lda window_x_low
    cmp graphics_cursor
    lda window_x_low + 1
    sbc graphics_cursor + 1
    bpl @edge
    asl pixel_mask
    bcc @test
    lda #8
    jsr move_cell_back
    lda right_pixel
    sta pixel_mask
    jsr test_byte
    bne @test
    lda left_pixel
    sta pixel_mask
    lda graphics_cursor
    sec
    sbc pixel_limit
    sta graphics_cursor
    bcs @on
    dec graphics_cursor + 1
    bcc @on
@test:
    jsr test_pixel
    bne @done
@on:
    jsr decrement_coordinate
    jmp @pixel
@edge:
    copy16 window_x_low, graphics_cursor
@done:
    rts

.segment "OS_ROW_FILL"
; PLOT 72-79: left and right, as far as the background goes. The cursor ends at the right, the previous point at
; the left.
public fill_row
    ldx #TARGET
    jsr test_background
    bcs nothing_filled
    bne nothing_filled
    sta going_over
    ldy #CURSOR
    jsr copy_point
    jsr scan_cursor_left
    jmp fill_rightwards

; PLOT 88-95: to the right, up to the background.
public fill_row_rightwards
    ldx #TARGET
    jsr test_background
    bcs nothing_filled
    php
    ldy #CURSOR
    jsr copy_point
    plp
    beq empty_row
    lda #$FF
    sta going_over
fill_rightwards:
    jsr scan_target_right
    copy16 graphics_cursor, span_left
    copy16 target_point, span_right
    ldy #SCRATCH
    jsr copy_point
    ldx #SCRATCH
    jsr fill_span
report_row:
    ldx #CURSOR
    ldy #SCRATCH
    jsr copy_point
    ldx #TARGET
    ldy #CURSOR
    jsr copy_point
    jsr update_external_cursor
    ldx #SCRATCH
    ldy #CURSOR
    jmp copy_point

; A flood fill knows that a row had no pixels because it ends before it begins,
empty_row:
    jsr decrement_coordinate
    jmp report_row

; or because its ends are at different heights.
nothing_filled:
    ldy #CURSOR
    jsr copy_point
    ldx #CURSOR + 2
    jsr increment_coordinate
    jmp report_row
