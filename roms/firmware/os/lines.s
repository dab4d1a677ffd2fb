; Straight lines. The part inside the window is drawn by moving an address and a mask along it.

.include "os.inc"
.include "graphics.inc"

LINE = SCRATCH
room_across = vdu_scratch + WALKER_SIZE ; steps that can be taken before the line leaves the window, for good
room_up     = room_across + 2
dot_phase   = vdu_queue_end - 9

PLOT_OMIT_END = $08
PLOT_DOTTED   = $10

.segment "OS_LINE_START"
public draw_line
    ldx #CURSOR
    ldy #LINE
    lda #TARGET
    jsr begin_walk
    lda #0                      ; dots are counted from the lower end
    sta dot_phase
    jsr walks_backwards
    bpl @approach
    lda walk_major,x
    lsr a
    bcs @other_phase
@approach:
    jsr outside_window
    bcc @inside
    lda walk_left,x
    ora walk_left + 1,x
    beq @done
    jsr walk
@other_phase:
    lda dot_phase
    eor #PLOT_DOTTED
    sta dot_phase
    jmp @approach
@done:
    rts
@inside:
    ldx #2
@room:
    lda walk_back + LINE,x
    bmi @falling
    lda window_x_high,x
    sec
    sbc point_x + LINE,x
    tay
    lda window_x_high + 1,x
    sbc point_x + LINE + 1,x
    bcs :+
@falling:
    lda point_x + LINE,x
    sec
    sbc window_x_low,x
    tay
    lda point_x + LINE + 1,x
    sbc window_x_low + 1,x
:   sta room_across + 1,x
    tya
    sta room_across,x
    dex
    dex
    bpl @room
    ldx #LINE
    jsr address_pixel
    jmp trace_line

.segment "OS_LINE"
line_ends:
    lda plot_code               ; as on Acorn's OS, the end is "omitted" by plotting it again, which undoes an inversion
    and #PLOT_OMIT_END
    jne paint_masked
left_window:
    rts

; Y stays the line within pixel_cell. X is 0 for a step across, 2 for one up or down, and 1 for both.
trace_line:
    lda plot_code
    and #PLOT_DOTTED
    beq @paint
    eor dot_phase
    sta dot_phase
    beq @painted
@paint:
    paint_pixel
@painted:
    lda walk_left + LINE
    bne :+
    dec walk_left + LINE + 1
    bmi line_ends
:   dec walk_left + LINE
    ldx walk_axis + LINE
    lda walk_error + LINE
    sec
    sbc walk_minor + LINE
    sta walk_error + LINE
    lda walk_error + LINE + 1
    sbc walk_minor + LINE + 1
    sta walk_error + LINE + 1
    bcs :+
    lda walk_error + LINE
    adc walk_major + LINE
    sta walk_error + LINE
    lda walk_error + LINE + 1
    adc walk_major + LINE + 1
    sta walk_error + LINE + 1
    ldx #1
:   txa
    beq @across

    lda room_up
    beq left_window
    dec room_up
    bit walk_back + LINE + 2
    bmi @down
    dey
    bpl @climbed
    ldy #7
    jsr row_above
    jmp @climbed
@down:
    iny
    cpy #8
    bne @climbed
    ldy #0
    jsr row_below
@climbed:
    dex
    bne trace_line

@across:
    lda room_across
    bne :+
    dec room_across + 1
    bmi @done
:   dec room_across
    bit walk_back + LINE
    bmi @left
    lsr pixel_mask
    bcc @next
    lda left_pixel
    sta pixel_mask
    lda #8
    jsr move_cell_on
@next:
    jmp trace_line
@left:
    asl pixel_mask
    bcc @next
    lda right_pixel
    sta pixel_mask
    lda #8
    jsr move_cell_back
    jmp trace_line
@done:
    rts

.segment "OS_CELL_STEPS"
; These move pixel_cell, wrapping at either end of the screen's memory. They keep X and Y.
row_below:
    lda pixel_cell + 1
    clc
    adc row_bytes + 1
    sta pixel_cell + 1
    lda row_bytes
; By A bytes.
public move_cell_on
    clc
    adc pixel_cell
    sta pixel_cell
    bcc :+
    inc pixel_cell + 1
:   lda pixel_cell + 1
    bpl :+
    sec
    sbc screen_pages
    sta pixel_cell + 1
:   rts

row_above:
    lda pixel_cell + 1
    sec
    sbc row_bytes + 1
    sta pixel_cell + 1
    lda row_bytes
public move_cell_back
    eor #$FF
    sec
    adc pixel_cell
    sta pixel_cell
    bcs :+
    dec pixel_cell + 1
:   lda pixel_cell + 1
    cmp screen_base_page
    bcs :+
    adc screen_pages
    sta pixel_cell + 1
:   rts
