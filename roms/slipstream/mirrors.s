; The mirrors. Each shows the nearest car behind on its side, and turns yellow while one is alongside.

MIRROR_LINE = VIEW_LINES + 1
LEFT_MIRROR_X = 4
RIGHT_MIRROR_X = 134
MIRROR_SEGMENTS = 6
IN_LINE = 10                            ; Lanes. A car as nearly in line as this is in both mirrors

; A mirror's state is one of these plus a car, or 0.
MIRROR_FAR = $10
MIRROR_NEAR = $20
MIRROR_ALONGSIDE = $30

.code

; Looks at the two cars behind, and at the one ahead, which may be too close to show in the view.
DrawMirrors:
    lda #0
    sta mirrors
    sta mirrors + 1
    lda session
    bne @draw
    jsr FindPlayerOnTrack
    sty orderIndex
    lda nextInOrder, y
    tay
    jsr LookForCar
    jsr @behind
    jsr @behind
@draw:
    ldx #0
    ldy #LEFT_MIRROR_X
    jsr DrawMirror
    ldx #1
    ldy #RIGHT_MIRROR_X
    jsr DrawMirror
    jmp ResetOrigin

@behind:
    dec orderIndex
    bpl @look
    lda #CARS - 1
    sta orderIndex
@look:
    ldy orderIndex

; Puts the car in place Y of trackOrder in the mirrors, unless they have something nearer.
LookForCar:
    ldx trackOrder, y
    lda carAlong + PLAYER               ; How far it is behind the point a car's length ahead
    sec
    sbc carAlong, x
    tay
    lda carSegment + PLAYER
    sbc carSegment, x
    cpy #256 - CAR_LENGTH
    adc #0
    cmp #MIRROR_SEGMENTS
    bcs @done
    tay
    txa
    ora mirrorStates, y
    tay
    lda carLane, x
    sec
    sbc carLane + PLAYER
    bvs @done
    sta temp
    cmp #IN_LINE
    bpl @right
    cpy mirrors
    bcc @right
    sty mirrors
@right:
    lda temp
    cmp #<(1 - IN_LINE)
    bmi @done
    cpy mirrors + 1
    bcc @done
    sty mirrors + 1
@done:
    rts

; Draws mirror X, which is at pixel Y, if it has changed.
DrawMirror:
    lda mirrors, x
    cmp mirrorsShown, x
    beq @done
    sta mirrorsShown, x
    sty originX
    ldy #MIRROR_LINE
    sty originLine
    pha
    ldy #INK_BLACK
    cmp #MIRROR_ALONGSIDE
    bcc @glass
    ldy #INK_YELLOW
@glass:
    sty liveryInks
    DRAW_BOXES mirrorGlass
    pla
    beq @done
    cmp #MIRROR_ALONGSIDE
    bcs @done
    cmp #MIRROR_NEAR
    and #$0F
    tax
    jsr ChooseLivery
    ldy #farCar - boxLists
    bcc @car
    ldy #nearCar - boxLists
@car:
    jmp DrawBoxes
@done:
    rts

.rodata

; By segments behind
mirrorStates:
    .byte MIRROR_ALONGSIDE, MIRROR_NEAR, MIRROR_NEAR
    .res MIRROR_SEGMENTS - 3, MIRROR_FAR

.segment "BOXES"

mirrorGlass:
    .byte INK_LIVERY, 0, 22, 0, 6
    .byte END_OF_LIST
nearCar:
    .byte INK_BLUE, 4, 18, 3, 6
    .byte INK_TRIM, 6, 16, 0, 1
    .byte INK_LIVERY, 8, 14, 1, 6
    .byte END_OF_LIST
farCar:
    .byte INK_BLUE, 8, 14, 3, 5
    .byte INK_LIVERY, 10, 12, 1, 5
    .byte END_OF_LIST
