; PLOT: lines, points, triangles and row fills.

.include "os.inc"
.include "graphics.inc"

LONG_EDGE    = SCRATCH
SHORT_EDGE   = SCRATCH + WALKER_SIZE

corners      = vdu_queue_end - 9        ; a triangle's three points, lowest first
row          = glyph                    ; the low byte of the row being filled

PLOT_ABSOLUTE = $04

.segment "OS_PLOT"
shapes:                         ; by eights, from PLOT 64
    .addr plot_point - 1, fill_row - 1, fill_triangle - 1, fill_row_rightwards - 1

; VDU 25.
public plot
    lda pixel_limit
    beq @elsewhere
    lda plot_code
    cmp #96
    bcs @elsewhere
    cmp #64
    bcs :+
    cmp #32
    bcs @elsewhere
:   jsr find_target
    lda plot_code
    and #3
    beq @move
    jsr choose_colour
    jsr draw_shape
@move:
    ldx #CURSOR
    ldy #PREVIOUS
    jsr copy_point
    ldx #TARGET
    ldy #CURSOR
    jmp copy_point
@elsewhere:
    lda plot_code
    clc
    jmp (VDUV)

find_target:
    lda plot_code
    and #PLOT_ABSOLUTE
    bne @absolute
    ldx #2
:   lda target_point,x
    clc
    adc external_cursor,x
    sta target_point,x
    lda target_point + 1,x
    adc external_cursor + 1,x
    sta target_point + 1,x
    dex
    dex
    bpl :-
@absolute:
    ldx #TARGET
    ldy #external_cursor - vdu_variables
    jsr copy_point
    jmp to_pixels

; A is 1 for the foreground, 2 for the inverse and 3 for the background.
choose_colour:
    cmp #2
    jeq use_inverse
    lsr a
    tax
    jmp use_colour

draw_shape:
    lda plot_code
    cmp #64
    jcc draw_line
    lsr a
    lsr a
    lsr a
    and #3
    dispatch shapes

plot_point:
    ldx #TARGET
    jmp plot_pixel

.segment "OS_WALKER"
; Sets walker Y going from point X to point A. X becomes the walker.
public begin_walk
    pha
    jsr copy_point
    tya
    tax
    pla
    tay
    jsr @extent
    inx
    inx
    iny
    iny
    jsr @extent
    dex
    dex
    lda #0
    sta walk_axis,x
    lda walk_minor,x
    cmp walk_major,x
    lda walk_minor + 1,x
    sbc walk_major + 1,x
    bcc @ordered
    lda #2
    sta walk_axis,x
.repeat 2, place
    lda walk_major + place,x
    ldy walk_minor + place,x
    sta walk_minor + place,x
    tya
    sta walk_major + place,x
.endrepeat
@ordered:
    lda walk_major + 1,x
    sta walk_left + 1,x
    lsr a
    sta walk_error + 1,x
    lda walk_major,x
    sta walk_left,x
    ror a
    sta walk_error,x
    bcs @done
    jsr walks_backwards         ; a tie goes the same way whichever end the line is drawn from
    bpl @done
    lda walk_error,x
    bne :+
    dec walk_error + 1,x
:   dec walk_error,x
@done:
    rts
@extent:
    lda point_x,y
    sec
    sbc point_x,x
    sta walk_major,x
    lda point_x + 1,y
    sbc point_x + 1,x
    sta walk_major + 1,x
    sta walk_back,x
    bpl :+
    lda #0
    sec
    sbc walk_major,x
    sta walk_major,x
    lda #0
    sbc walk_major + 1,x
    sta walk_major + 1,x
:   rts

; N is set if walker X goes down its major axis.
public walks_backwards
    lda walk_axis,x
    bne :+
    lda walk_back,x
    rts
:   lda walk_back + 2,x
    rts

; Takes walker X one step. Keeps X.
public walk
    lda walk_left,x
    bne :+
    dec walk_left + 1,x
:   dec walk_left,x
    lda walk_error,x
    sec
    sbc walk_minor,x
    sta walk_error,x
    lda walk_error + 1,x
    sbc walk_minor + 1,x
    sta walk_error + 1,x
    bcs @straight
    lda walk_error,x
    adc walk_major,x
    sta walk_error,x
    lda walk_error + 1,x
    adc walk_major + 1,x
    sta walk_error + 1,x
    lda walk_axis,x
    eor #2
    jsr @step
@straight:
    lda walk_axis,x
@step:
    stx vdu_temp
    clc
    adc vdu_temp
    tax
    lda walk_back,x
    bmi :+
    jsr increment_coordinate
    ldx vdu_temp
    rts
:   jsr decrement_coordinate
    ldx vdu_temp
    rts

public increment_coordinate
    inc point_x,x
    bne :+
    inc point_x + 1,x
:   rts

public decrement_coordinate
    lda point_x,x
    bne :+
    dec point_x + 1,x
:   dec point_x,x
    rts

.segment "OS_TRIANGLE"
; One walker climbs the edge from the lowest corner to the highest, and the other the two shorter edges.
; Each row is filled between the outermost pixels that they pass in it.
fill_triangle:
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
    lda point_y,x
    sta row
    ldy #LONG_EDGE
    lda corners + 2
    jsr begin_walk
    ldx corners
    ldy #SHORT_EDGE
    lda corners + 1
    jsr begin_walk
@row:
    set16 span_left, $7FFF
    set16 span_right, $8000
    ldx #SHORT_EDGE
    jsr cross_row
    bcc @long_edge
    ldx corners + 1
    beq @long_edge
    ldy #SHORT_EDGE
    lda #0
    sta corners + 1             ; the middle corner has been turned
    lda corners + 2
    jsr begin_walk
    jsr cross_row
@long_edge:
    ldx #LONG_EDGE
    lda point_y + 1,x
    pha
    jsr cross_row
    pla
    php
    jsr fill_triangle_row
    inc row
    plp
    bcc @row
    rts

; The row's high byte is in A. The walkers fill the scratch space, so this borrows the previous point.
fill_triangle_row:
    tay
    ldx #3
:   lda previous_point,x
    pha
    dex
    bpl :-
    sty previous_point + 3
    lda row
    sta previous_point + 2
    ldx #PREVIOUS
    jsr fill_span
    ldx #0
:   pla
    sta previous_point,x
    inx
    cpx #4
    bne :-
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

; Widens the span to take in walker X's pixels in this row. C is set if its line ends here.
cross_row:
    compare_signed {point_x,x}, {point_x + 1,x}, span_left, span_left + 1
    bpl :+
    lda point_x,x
    sta span_left
    lda point_x + 1,x
    sta span_left + 1
:   compare_signed {point_x,x}, {point_x + 1,x}, span_right, span_right + 1
    bmi :+
    lda point_x,x
    sta span_right
    lda point_x + 1,x
    sta span_right + 1
:   lda walk_left,x
    ora walk_left + 1,x
    sec
    beq @done
    jsr walk
    lda point_y,x
    cmp row
    beq cross_row
    clc
@done:
    rts

.segment "OS_ROW_FILL"
; PLOT 72-79: left and right, as far as the background goes. The cursor ends at the right, the previous point at
; the left.
fill_row:
    ldx #TARGET
    jsr test_background
    jcs nothing_filled
    jne nothing_filled
    ldy #CURSOR
    jsr copy_point
    ldx #CURSOR
:   jsr decrement_coordinate
    jsr test_background
    bcs :+
    beq :-
:   jsr increment_coordinate
    ldx #TARGET
:   jsr increment_coordinate
    jsr test_background
    bcs fill_to_target
    beq :-
    bne fill_to_target

; PLOT 88-95: to the right, up to the background.
fill_row_rightwards:
    ldx #TARGET
    jsr test_background
    bcs nothing_filled
    php
    ldy #CURSOR
    jsr copy_point
    plp
    beq empty_row
:   jsr increment_coordinate
    jsr test_background
    bcs fill_to_target
    bne :-

; Fills from the cursor to just short of the target.
fill_to_target:
    jsr decrement_coordinate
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
