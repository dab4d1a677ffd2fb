; A page of results: everyone's time in qualifying or a race, or their points in the championship.

RESULTS_STEPS = 200
RESULTS_HELD = 16                       ; Space is also a driving key, so it is ignored for a second
FIRST_RESULT_LINE = 16
SIDE_LEFT = 124
RECORD_LINE = 46

.code

; After a demonstration the title comes back by itself.
StepResults:
    lda #0
    sta throttle
    sta tyreSqueal + FRONT
    sta tyreSqueal + REAR
    sta revCount
    jsr StopCar
    ldx stateTimer
    cpx #1
    bne @keys
    lda session
    cmp #SESSION_STANDINGS
    beq @done
    jmp Classify
@keys:
    cpx #RESULTS_HELD
    bcc @done
    jsr TestForStart
    beq @wait
    jmp GoOn
@wait:
    cpx #RESULTS_STEPS
    bcc @done
    bit demoMode
    bpl @done
    jmp ShowTitle
@done:
    rts

; The heading comes first, and then the places, one in each step.
DrawResults:
    bit pageDue
    bmi DrawHeading
    ldy stateTimer
    dey
    cpy #CARS
    bcc PrintResult
    rts

DrawHeading:
    jsr OpenPage
    DRAW_BOXES resultsRules
    lda #INK_WHITE
    ldx #2
    ldy #3
    jsr MovePen
    lda session
    clc
    adc #NAME_SESSIONS
    jsr PrintName
    CALL_WITH PrintLines, spacePrompt
    lda #INK_GREEN
    ldx #SIDE_LEFT
    ldy #3
    jsr MovePen
    lda session
    cmp #SESSION_STANDINGS
    beq @standings
    jsr PrintCircuitName
    CALL_WITH PrintLines, lapLabels
    ldx #bestLap
    jsr PrintTimeBelow
    lda #RECORD_LINE
    sta penLine
    ldx #lapRecord
    jsr PrintTimeBelow
    lda recordBroken
    beq @done
    CALL_WITH PrintLines, newRecordLabel
@done:
    rts

@standings:
    jsr PrintRound
    lda round
    cmp #CIRCUITS
    bne @done
    DRAW_BOXES trophy
    CALL_WITH PrintLines, championLabel
    jsr StartLineBelow
    lda runningOrder
    jmp PrintName

; Prints place Y: the car's colours, its driver, and then its time and how far behind that is, or its points.
PrintResult:
    sty orderIndex
    ldx runningOrder, y
    stx thisCar
    jsr ChooseLivery
    tya
    asl
    asl
    asl
    adc #FIRST_RESULT_LINE
    sta originLine
    DRAW_BOXES carBadge
    lda orderIndex
    lsr
    lda #INK_CYAN
    bcc @stripe
    lda #INK_WHITE
@stripe:
    ldx thisCar
    bne @ink
    lda #INK_YELLOW
@ink:
    ldx #2
    ldy originLine
    jsr MovePen
    jsr ResetOrigin
    ldy orderIndex
    iny
    tya
    jsr ConvertToBcd
    jsr PrintNumber
    lda #22
    sta penX
    lda thisCar
    jsr PrintName
    lda #46
    sta penX

    ldx thisCar
    lda session
    cmp #SESSION_STANDINGS
    beq PrintPoints
    lda carMinutes, x
    bpl @time
    lda #NAME_NO_TIME
    jmp PrintName
@time:
    ldy #CARS
    jsr PrintTimeBehind
    ldy orderIndex
    beq @points
    inc penX
    inc penX
    lda #'+'
    jsr PrintCharacter
    ldy runningOrder
    jsr PrintTimeBehind
@points:
    lda session
    bne @done
    lda round
    beq @done
    lda #INK_MAGENTA
    sta ink
    lda #116
    sta penX
    ldx thisCar
    ldy orderIndex
    jsr FindPoints
    bne @digit
@done:
    rts
@digit:
    jmp PrintDigit

; The points, and a bar in the car's colours.
PrintPoints:
    inc penX
    inc penX
    lda carPoints, x
    pha
    jsr ConvertToBcd
    jsr PrintNumber
    pla
    beq @done
    ldy #255 * 3 / .max(CIRCUITS, 3)
    asl
    jsr MultiplyByY
    sec
    adc #60
    sta boxRight
    lda #60
    sta boxLeft
    ldx penLine
    inx
    stx boxTop
    txa
    adc #5
    sta boxBottom
    lda #INK_LIVERY
    jmp FillBox
@done:
    rts

; Prints thisCar's time less car Y's. Car CARS stands for no time at all, and then there is room for ten minutes.
PrintTimeBehind:
    ldx thisCar
    .repeat 3, n
        lda carHundredths + n * CARS, x
        sta someTime + n
    .endrepeat
    cpy #CARS
    bne @subtract
    jsr PrintNumber
    jmp @seconds
@subtract:
    sed
    sec
    lda someTime
    sbc carHundredths, y
    sta someTime
    lda someTime + 1
    sbc carSeconds, y
    bcs @minutes
    sbc #$39                            ; From 100 seconds borrowed to 60
    clc
@minutes:
    sta someTime + 1
    lda someTime + 2
    sbc carMinutes, y
    cld
    jsr PrintDigit
@seconds:
    ldx #someTime
    jmp PrintSeconds

PrintTimeBelow:
    jsr StartLineBelow
    jmp PrintTime

; Keeps X.
StartLineBelow:
    lda #INK_WHITE
    sta ink
    lda #SIDE_LEFT
    sta penX
    lda penLine
    clc
    adc #9
    sta penLine
    rts

.rodata

spacePrompt:
    TEXT SIDE_LEFT, 104, INK_YELLOW, "SPACE >"
    .byte END_OF_LIST
lapLabels:
    TEXT SIDE_LEFT, RECORD_LINE, INK_CYAN, "RECORD"
    TEXT SIDE_LEFT, 20, INK_CYAN, "BEST LAP"
    .byte END_OF_LIST
newRecordLabel:
    TEXT SIDE_LEFT, 64, INK_MAGENTA, "NEW"
    .byte END_OF_LIST
championLabel:
    TEXT SIDE_LEFT, 66, INK_CYAN, "CHAMPION"
    .byte END_OF_LIST

.segment "BOXES"

resultsRules:
    .byte INK_RED, 0, SCREEN_WIDTH, 12, 14
    .byte INK_BLUE, SIDE_LEFT - 3, SIDE_LEFT - 2, 14, PAGE_LINES
    .byte END_OF_LIST
carBadge:
    .byte INK_LIVERY, 12, 19, 0, 7
    .byte INK_TRIM, 12, 19, 2, 4
    .byte END_OF_LIST
trophy:
    .byte INK_YELLOW, 129, 151, 27, 38  ; Handles
    .byte INK_BLACK, 131, 149, 30, 35
    .byte INK_YELLOW, 134, 146, 22, 43  ; Bowl
    .byte INK_ORANGE, 138, 142, 43, 54
    .byte INK_YELLOW, 134, 146, 54, 58
    .byte INK_WHITE, 136, 137, 25, 39
    .byte END_OF_LIST
