; Everything that stands on the ground, drawn from the back to the front.

BARRIER_NODES = 5
BARRIER_SEEN = 62                       ; Lanes

.code

DrawObjects:
    bit lookingBack
    bmi @done
    jsr ListVisibleCars
    ldx sight
    dex
    txa
    clc
    adc carSegment + PLAYER
    sta segment
@node:
    stx node
    lda nodeClip, x
    sta clipLine
@car:
    ldy carsInView
    beq @scenery
    ldx visibleCars - 1, y
    lda carSegment, x
    cmp segment
    bne @scenery
    dec carsInView
    jsr DrawRival
    jmp @car
@scenery:
    ldx node
    beq @done
    cpx #BARRIER_NODES
    bcs @marked
    jsr DrawBarrier
@marked:
    lda segment
    jsr DrawScenery
    dec segment
    ldx node
    dex
    bpl @node                           ; Always
@done:
    rts

; Returns in Y the player's place in trackOrder.
FindPlayerOnTrack:
    ldy #CARS
@look:
    dey
    lda trackOrder, y
    bne @look
    rts

; Lists the nearest cars ahead, nearest first. There is time for only so many, fewer as the sight
; shortens, and a close one counts twice.
ListVisibleCars:
    ldx #FEWEST_CARS_DRAWN
    lda sight
    cmp #NODES - 2
    bcc @count
    inx
    cmp #NODES
    bcc @count
    inx
    .assert FEWEST_CARS_DRAWN + 2 = MOST_CARS_DRAWN, error, "There are three counts of cars"
@count:
    stx count
    jsr FindPlayerOnTrack
    sta carsInView
    lda session
    bne @done
@car:
    lda nextInOrder, y
    tay
    ldx trackOrder, y
    lda carAlong, x
    sec
    sbc carAlong + PLAYER
    sta gap
    lda carSegment, x
    sbc carSegment + PLAYER
    tax
    inx
    beq @done
    cpx sight
    bcs @done
    asl gap
    rol
    cmp #3                              ; So near, it is too big for a sprite
    bcs @list
    dec count
@list:
    lda trackOrder, y
    ldx carsInView
    sta visibleCars, x
    inc carsInView
    dec count
    beq @done
    bpl @car
@done:
    rts

; Keeps X and Y.
ChooseLivery:
    lda carInks, x
    sta liveryInks
    lda carTrimInks, x
    sta liveryInks + 1
    rts

; Draws car X, which lies between this node and the next.
DrawRival:
    stx thisCar
    lda node
    clc
    adc #nodeYLo - nodeXLo
    jsr InterpolateNodes
    ldx thisCar
    lda carAlong, x
    sec
    sbc carAlong + PLAYER
    tay
    lda node
    sbc #0
    tax
    tya
    clc
    adc #EYE_DEPTH
    tay
    txa
    adc #0
    jsr ProjectHeight
    lda factor                          ; Interpolating uses another
    pha

    lda node
    jsr InterpolateNodes
    ldx thisCar
    lda carLane, x
    asl                                 ; Rivals keep to the road, so the sign survives this
    sta temp
    lda #0
    bcc @lane
    lda #$FF
@lane:
    asl temp
    rol
    asl temp
    rol
    tay
    lda temp
    clc
    adc value
    sta value
    tya
    adc value + 1
    sta value + 1
    pla
    sta factor
    sta factorInHighs
    jsr ProjectAcross

    lda factor
    ldy depthShift
    jsr SetSize
    cmp #SPRITE_SIZES
    bcs DrawCarShape
    jmp DrawCarSprite

DrawCarShape:
    ldx thisCar
    jsr ChooseLivery
    lda #SHAPE_CAR
    jmp DrawShape

; Sets size, and returns it, from a depth's factor in A and its shift in Y.
SetSize:
    dey
    bmi @done
    lsr
    bpl SetSize                         ; Always
@done:
    sta size
    rts

; value = the point that thisCar has reached, from entry A of the node tables towards the next.
InterpolateNodes:
    tax
    lda nodeXLo + 1, x
    sec
    sbc nodeXLo, x
    sta value
    lda nodeXHi + 1, x
    sbc nodeXHi, x
    sta value + 1
    ora value
    beq @add
    ldy thisCar
    lda carAlong, y
    jsr ScaleValue
@add:
    lda value
    clc
    adc nodeXLo, x
    sta value
    lda value + 1
    adc nodeXHi, x
    sta value + 1
    rts

; The barrier is left out until the car is well on its way to it.
DrawBarrier:
    lda carLane + PLAYER
    clc
    adc #BARRIER_SEEN
    cmp #BARRIER_SEEN * 2
    bcc NothingToDraw
    lda trackOffset + 1
    and #ON_LEFT
    ora #SHAPE_BARRIER
    bne DrawBesideRoad                  ; Always

; Each sector has its scenery half way along. A is the segment.
DrawScenery:
    lsr
    bcs NothingToDraw
    lsr
    bcc NothingToDraw
    tay
    lda sectorScenery, y
    bne DrawBesideRoad
NothingToDraw:
    rts

; Draws shape A at this node, on the right unless ON_LEFT is added.
DrawBesideRoad:
    ldx node
    pha
    and #<~ON_LEFT
    sta shapeNumber
    jsr RecallNode
    ldy shapeNumber
    lda shapeOffsets, y
    ldy nodeFactor, x
    jsr MultiplyByY
    sta value + 1
    lda productLo
    sta value
    ldx node
    ldy nodeShift, x
    iny
    iny
    iny
    jsr HalveValue
    pla
    jsr NegateIfMinus
    ADD16 value, screenX
    lda shapeNumber
    jmp DrawShape

; Makes node X the point on the screen. Keeps X.
RecallNode:
    lda nodeScreenLo, x
    sta screenX
    lda nodeScreenHi, x
    sta screenX + 1
    lda nodeLine, x
    sta screenLine
    lda nodeFactor, x
    ldy nodeShift, x
    jmp SetSize

; Draws shape A standing at screenX and screenLine, at the present size, and only above clipLine.
DrawShape:
    tax
    lda shapesLo, x
    sta source
    lda shapesHi, x
    sta source + 1
    jsr PlaceShape
    bcs @done

    ldy #SHAPE_HEADER_BYTES
@part:
    lda (source), y
    cmp #MORE_DETAIL
    bcc @box
    bne @done
    iny
    lda size
    cmp (source), y
    iny
    bcs @part
@done:
    rts

@box:
    sta ink
    sty sourceIndex
    jsr PlacePart
    bcs @next
    lda ink
    jsr FillBox
@next:
    lda sourceIndex
    clc
    adc #5
    tay
    bne @part                           ; Always

; Scales the shape's grid, and finds its left side. Sets the carry if it is off the screen.
PlaceShape:
    lda screenX + 1                     ; No shape reaches further than `size` half pixels from its middle
    beq @near
    cmp #2
    bcc @near
    cmp #$FF
    bne @off
    lda screenX
    adc size
    bcs @near
@off:
    sec
    rts

@near:
    ldy #0
    lda (source), y
    ldy size
    jsr MultiplyByY
    sta wordA + 1
    ldy #1
    lda (source), y
    sta count
    lda #$80
    sta wordA
    ldx #0
    ldy #0
@cell:
    tya
    sta shapeGrid, x
    lda wordA
    clc
    adc productLo
    sta wordA
    tya
    adc wordA + 1
    tay
    inx
    cpx count
    bcc @cell
    sta shapeGrid, x

    ldy #2                              ; The shape's width, in pixels, is half of it in half pixels
    lda (source), y
    tax
    lda screenX
    sec
    sbc shapeGrid, x
    sta shapeLeft
    lda screenX + 1
    sbc #0
    cmp #$80
    ror
    sta shapeLeft + 1
    ror shapeLeft
    clc
    rts

; Turns the pixels in A from the shape's left side into a place on the screen, from 0 to 160.
.macro PLACE_ACROSS
    clc
    adc shapeLeft
    tax
    lda shapeLeft + 1
    adc #0
    beq :+
    ldx #0
    asl
    bcs :++
    ldx #SCREEN_WIDTH
:   cpx #SCREEN_WIDTH
    bcc :+
    ldx #SCREEN_WIDTH
:
.endmacro

; Sets the box from the part at offset Y, making it at least a pixel each way. Sets the carry if none of it shows.
PlacePart:
    iny
    lda (source), y
    tax
    lda shapeGrid, x
    sta temp
    PLACE_ACROSS
    stx boxLeft
    iny
    lda (source), y
    tax
    lda shapeGrid, x
    cmp temp
    bne @right
    adc #0
@right:
    PLACE_ACROSS
    stx boxRight
    lda boxLeft
    cmp boxRight
    bcs @done

    iny
    lda (source), y
    tax
    lda screenLine
    sec
    sbc shapeGrid, x
    bcc @hidden
    sta boxBottom
    iny
    lda (source), y
    tax
    lda screenLine
    sbc shapeGrid, x
    bcc @clipTop
    cmp boxBottom
    bne @top
    sbc #1
    bcc @hidden
@top:
    cmp #VIEW_TOP
    bcs @store
@clipTop:
    lda #VIEW_TOP
@store:
    sta boxTop
    ldx clipLine
    cpx boxBottom
    bcs @test
    stx boxBottom
@test:
    cmp boxBottom
@done:
    rts
@hidden:
    sec
    rts
