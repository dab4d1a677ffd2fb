; Perspective: where the track ahead falls on the screen.
;
; The bends and slopes ahead are summed into nodes, which say how far across and how far up the centre line is at
; each segment. A point is drawn 64 * across / depth pixels from the middle, and 64 * up / depth lines from the
; horizon. Turning the car slides the whole picture sideways, by 1024 pixels for a full turn.
;
; True perspective would squeeze the far half of the road into two lines. So the ground is lifted by half a line for
; each segment of depth, as if it were a shallow bowl, and meets the hills LIFT lines above where it would vanish.

LEVEL_HORIZON = 24
TITLE_HORIZON = 38                      ; Low enough for the skyline to show under the logo
LIFT = 8                                ; Lines
EYE_HEIGHT = 224                        ; Heights are in units of 5.3 mm
EYE_DEPTH = 192                         ; The eye is this far behind the point that carAlong measures
CLOSE_NODES = 6                         ; Beyond these, every other node will do
LOWEST_LINE = 250
ENOUGH_TIME = 1                         ; For spareTime
AMPLE_TIME = 2
PRESSING_ON = 40                        ; mph. The sight cannot shorten while the car stands, so it must not grow

.macro NEXT_SEGMENT
    lda lookingBack
    ora #1
    clc
    adc segment
    sta segment
.endmacro

.code

; When time is short, the far end of the road stands still and the car closes on it, so nothing is seen to vanish.
ChooseSight:
    ldx sight
    ldy carSegment + PLAYER
    lda spareTime
    cmp #AMPLE_TIME
    bcs @further
    cmp #ENOUGH_TIME
    bcs @done
    cpy sightSegment
    beq @done
    cpx #FEWEST_NODES
    beq @done
    dec sight
    bne @done                           ; Always
@further:
    cpx #NODES
    beq @done
    lda speed
    cmp #PRESSING_ON
    bcc @done
    inc sight
@done:
    sty sightSegment
    rts

ProjectRoad:
    jsr AimCamera
    jsr FindNodes
    jsr TraceRoad

    ldx groundTop                       ; Plain grass carries on to the horizon
@grass:
    cpx horizon
    bcc @done
    beq @done
    dex
    lda #0
    sta leftVerge, x
    sta leftEdge, x
    sta rightEdge, x
    sta rightVerge, x
    sta lineStyle, x
    beq @grass
@done:
    stx groundTop
    rts

; The view tips with the slope, dives under braking, and shakes over rough ground.
AimCamera:
    lda airborne
    ora paused
    bmi @horizon
    ldx carSegment + PLAYER             ; It aims for (slope + weightShift) / 8 lines, and gets a quarter of the way
    lda segmentSlope, x
    clc
    adc weightShift
    jsr SetValueHigh
    HALVE 3
    STORE wordA
    LOAD cameraPitch
    jsr NegateValue
    ADD wordA
    HALVE 2
    ACCUMULATE cameraPitch
@horizon:
    lda cameraPitch
    asl
    lda cameraPitch + 1
    adc #LEVEL_HORIZON
    ldx gameState
    bne @level
    lda #TITLE_HORIZON
@level:
    sta horizon

    bit paused
    bmi @centre
    lda onGrass
    and speed
    and #$F8
    ora contactTimer
    beq @centre
    jsr Random
    and #1
    clc
    adc horizon
    sta horizon

@centre:
    lda horizon
    clc
    adc #LIFT
    sta eyeLine
    LOAD heading
    ldx #0
    clc
    adc #$40
    bpl @facing
    dex
    eor #$80
@facing:
    stx lookingBack
    sec
    sbc #$40
    sta value + 1
    txa
    eor carAlong + PLAYER
    sta viewAlong
    HALVE 5
    lda #SCREEN_WIDTH
    sec
    sbc value
    sta viewCentre
    lda #0
    sbc value + 1
    sta viewCentre + 1
    rts

; Sums the track ahead into the node tables. wordA is the road's direction, and wordB its bend.
; Leaves the point under the car in pointX and pointY.
FindNodes:
    lda carSegment + PLAYER
    sta segment
    jsr FindBend                        ; Node 0 is behind the car, so go back along the bend to it
    eor lookingBack
    jsr SetValueHigh
    lda viewAlong
    jsr ScaleValue
    STORE wordB
    HALVE 7
    jsr NegateValue
    STORE wordA
    LOAD wordB
    lda viewAlong
    jsr ScaleValue
    HALVE 8
    STORE centre
    LOAD trackOffset
    lda lookingBack
    eor #$80
    jsr NegateIfMinus
    STORE pointX
    ACCUMULATE centre

    LOAD heightAboveTrack
    HALVE 4
    lda #<-EYE_HEIGHT
    sec
    sbc value
    sta pointY
    lda #>-EYE_HEIGHT
    sbc value + 1
    sta pointY + 1
    ldx segment
    lda segmentSlope, x
    eor lookingBack
    jsr Negate
    jsr SetValue
    lda viewAlong
    jsr ScaleValue
    ADD pointY

    ldx #0
@node:
    lda centre
    sta nodeXLo, x
    lda centre + 1
    sta nodeXHi, x
    lda value
    sta nodeYLo, x
    lda value + 1
    sta nodeYHi, x

    ldy segment
    lda segmentSlope, y
    eor lookingBack                     ; Near enough to negating it
    bpl @climb
    dec value + 1
@climb:
    clc
    adc value
    sta value
    bcc @bend
    inc value + 1
@bend:
    tya
    lsr
    lsr
    tay
    lda sectorBend, y
    beq @straight
    eor lookingBack
    sta wordB
    jsr TurnRoad
    ADD16 wordA, centre
    lda wordB
    jsr TurnRoad
    jmp @next
@straight:
    ADD16 wordA, centre
@next:
    NEXT_SEGMENT
    cpx sight
    inx
    bcc @node
    rts

; Adds A, which is signed and has set the flags, to the road's direction: half a segment's turn.
TurnRoad:
    bpl @add
    dec wordA + 1
@add:
    clc
    adc wordA
    sta wordA
    bcc @done
    inc wordA + 1
@done:
    rts

; Works away from the car, filling in the lines that each stretch of road adds above those before it.
TraceRoad:
    lda #VIEW_LINES
    sta groundTop
    sta nodeClip
    lda #0
    sta node
    ldx carSegment + PLAYER
    stx segment
    ldy #EYE_DEPTH
    COPY16 pointY, value
    lda #0
    jsr ProjectHeight
    COPY16 pointX, value
    jsr ProjectRoadAcross

@node:
    lda segment
    sta lastSegment
    NEXT_SEGMENT
    inc node
    ldx node
    cpx #CLOSE_NODES
    bcc @project
    lda segment
    lsr
    bcs @next
@project:
    jsr ProjectNode
    lda screenLine
    cmp groundTop
    bcs @next
    jsr FindEdges
@next:
    ldx node
    lda groundTop
    sta nodeClip, x
    cpx sight
    bne @node
    rts

; Projects node X, keeping the last point as the near one, and noting what the scenery will need.
ProjectNode:
    COPY16 screenX, nearX
    COPY16 halfWidth, nearHalfWidth
    lda screenLine
    sta nearLine
    lda nodeYLo, x
    sta value
    lda nodeYHi, x
    sta value + 1
    lda #EYE_DEPTH
    sec
    sbc viewAlong
    tay
    txa
    sbc #0
    jsr ProjectHeight
    ldx node
    lda nodeXLo, x
    sta value
    lda nodeXHi, x
    sta value + 1
    jsr ProjectRoadAcross

    ldx node
    sta nodeScreenHi, x
    lda screenX
    sta nodeScreenLo, x
    lda screenLine
    sta nodeLine, x
    lda factor
    sta nodeFactor, x
    lda depthShift
    sta nodeShift, x
    rts

; Sets screenLine for a point that is `value` above the eye, at depth A * 256 + Y.
; Dividing by the depth is multiplying by the reciprocal of its top eight bits, then shifting.
ProjectHeight:
    pha
    ldx #0
    sty temp
    tay
    beq @normal
@halve:
    inx
    lsr
    ror temp
    tay
    bne @halve
@normal:
    stx depthShift
    ldy temp
    lda reciprocals - 128, y
    sta factor
    sta factorInHighs

    jsr DivideByDepth
    tax
    pla
    clc
    adc value
    sta value
    txa
    adc #0
    cmp #$80                            ; From half lines
    ror
    sta value + 1
    ror value
    lda eyeLine
    sec
    sbc value
    tay
    lda #0
    sbc value + 1
    bmi @above
    bne @below
    cpy #VIEW_TOP
    bcs @store
@above:
    ldy #VIEW_TOP
    bne @store
@below:
    ldy #LOWEST_LINE
@store:
    sty screenLine
    rts

; Returns 128 * value / depth, for the depth that ProjectHeight last had, in A (high) and value (low).
DivideByDepth:
    SCALE
    ldy depthShift
    beq @done
    tax
    bmi @negative
@positive:
    lsr
    ror value
    dey
    bne @positive
@done:
    rts
@negative:
    sec
    ror
    ror value
    dey
    bne @negative
    rts

; Sets halfWidth, and goes on to set screenX.
ProjectRoadAcross:
    .assert ROAD_EDGE = 256 * 3 / 2, error, "halfWidth is worked out as one and a half times the factor"
    lda factor
    lsr
    clc
    adc factor
    ldx #0
    ldy depthShift
    bne @halve
    bcc @store
    inx
    bcs @store
@again:
    clc
@halve:
    ror
    dey
    bne @again
@store:
    sta halfWidth
    stx halfWidth + 1

; Sets screenX for a point that is `value` to the right. Returns its high byte.
ProjectAcross:
    jsr DivideByDepth
    tax
    clc
    lda value
    adc viewCentre
    sta screenX
    txa
    adc viewCentre + 1
    sta screenX + 1
    rts
