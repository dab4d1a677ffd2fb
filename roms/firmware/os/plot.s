; PLOT, and walking along a line.

.include "os.inc"
.include "graphics.inc"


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
    jsr measure_line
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

; The same, but no further than to put the distance across in walk_major, that up in walk_minor, and their signs.
public measure_line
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
