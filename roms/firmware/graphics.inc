; A point is four bytes of the VDU page, x then y in pixels, and is passed around as its offset in that page.

point_x = vdu_variables
point_y = vdu_variables + 2

plot_code    = vdu_queue_end - 5
target_point = vdu_queue_end - 4
span_left    = vdu_scratch + 30
span_right   = vdu_scratch + 32

TARGET   = target_point - vdu_variables
CURSOR   = graphics_cursor - vdu_variables
PREVIOUS = previous_point - vdu_variables
SCRATCH  = vdu_scratch - vdu_variables

window_x_low  = graphics_window
window_y_low  = graphics_window + 2
window_x_high = graphics_window + 4
window_y_high = graphics_window + 6

; A walker goes along a line a pixel at a time. It begins with the point that it has reached.
walk_major   = vdu_variables + 4        ; the line's longer and shorter extent
walk_minor   = vdu_variables + 6
walk_error   = vdu_variables + 8
walk_left    = vdu_variables + 10       ; steps to go
walk_back    = vdu_variables + 12       ; negative if x falls; at + 2, if y falls
walk_axis    = vdu_variables + 13       ; 0 if x is the major axis, 2 if y is
WALKER_SIZE  = 15

FOREGROUND = 0
BACKGROUND = 1

; N is set if the signed word at A's operand is less than the one at B's. An operand may be indexed, in braces.
.macro compare_signed a_low, a_high, b_low, b_high
    lda a_low
    cmp b_low
    lda a_high
    sbc b_high
    bvc * + 4
    eor #$80
.endmacro

; Applies the colour and action that use_colour chose to the pixel_mask bits of (pixel_cell),Y.
.macro paint_pixel
    lda (pixel_cell),y
    ora graphics_or
    eor graphics_eor
    eor (pixel_cell),y
    and pixel_mask
    eor (pixel_cell),y
    sta (pixel_cell),y
.endmacro
