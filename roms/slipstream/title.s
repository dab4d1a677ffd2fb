; The title screen: the empty grid, the logo, and a pit board that swings beneath it.

TITLE_STEPS = 166                       ; Just under ten seconds
FIRST_SWING = $1A00                     ; 37 degrees

LOGO_LEFT = 12
LOGO_TOP = 4
LOGO_BOTTOM = 21
CORD_LENGTH = 10
CORD_INSET = 8
BOARD_WIDTH = 72
BOARD_HEIGHT = 21
BOARD_LEFT = (SCREEN_WIDTH - BOARD_WIDTH) / 2
HELP_TOP = 54

.code

ShowTitle:
    jsr FormUsualRace
    lda #0
    sta inGarage
    jsr SetValue
    STORE trackOffset
    STORE swingRate
    lda #>FIRST_SWING
    jsr SetValueHigh
    STORE swingAngle
    lda #STATE_TITLE
    jmp EnterState

StepTitle:
    bit inGarage
    bpl @title
    jmp StepGarage
@title:
    jsr TestForStart
    beq @menu
    jmp StartRace
@menu:
    lda newMenuKeys
    beq @wait
    and #<~NUMBER_KEYS
    beq @number
    jmp ShowGarage
@number:
    jsr ObeyNumberKeys
    jmp ShowTitle
@wait:
    lda stateTimer
    cmp #TITLE_STEPS
    bcc SwingPitBoard
    jmp StartDemo

ObeyNumberKeys:
    lda newMenuKeys
    and #NUMBER_KEYS
    beq @done
    cmp #3                              ; The third key is bit 2
    bcc @choose
    lda #3
@choose:
    jmp ChooseCircuit
@done:
    rts

; A pendulum: gravity pulls it back by the sine of its angle.
SwingPitBoard:
    LOAD swingAngle
    jsr Sine
    HALVE 6
    jsr NegateValue
    ACCUMULATE swingRate
    ACCUMULATE swingAngle
    rts

; Once both views hold the parts that stay still, only the band that the board swings in is painted again.
DrawTitle:
    bit inGarage
    bpl @title
    jmp DrawGarage
@title:
    lda stateTimer
    cmp #3
    bcs @band
    jsr PaintView
    jsr DrawLogo
    DRAW_BOXES helpPanel
    CALL_WITH PrintLines, helpText
@band:
    lda #LOGO_BOTTOM
    ldx #HELP_TOP
    jsr PaintLines

    lda #INK_WHITE
    sta ink
    LOAD swingAngle
    jsr NegateValue
    lda value + 1
    eor #$80                            ; Rays are measured clockwise from straight up
    sta value + 1
    jsr AimRay
    lda #BOARD_LEFT + BOARD_WIDTH - 1 - CORD_INSET
    jsr DrawCord
    lda #BOARD_LEFT + CORD_INSET
    jsr DrawCord

    lda penX
    sec
    sbc #CORD_INSET
    sta originX
    lda penLine
    sta originLine
    DRAW_BOXES pitBoard
    CALL_WITH PrintLines, pitBoardText
    lda originX
    clc
    adc #4
    tax
    lda originLine
    adc #11
    tay
    lda #INK_GREEN
    jsr MovePen
    jsr PrintCircuitName
    lda #INK_WHITE
    sta ink
    lda originX
    clc
    adc #BOARD_WIDTH - 3 - 7 * GLYPH_WIDTH
    sta penX
    ldx #lapRecord
    jsr PrintTime
    jmp ResetOrigin

DrawCord:
    sta penX
    lda #LOGO_BOTTOM
    sta penLine
    lda #CORD_LENGTH
    jmp DrawRay

; Each dot of the logo is a box, shifted to lean the letters forward.
DrawLogo:
    DRAW_BOXES logoPanel
    lda #0
    sta column
@column:
    ldx column
    lda logoColumns, x
    sta glyphColumns
    lda #0
    sta count
@dot:
    asl glyphColumns
    bcc @next
    lda count
    asl
    adc #LOGO_TOP
    sta boxTop
    adc #2
    sta boxBottom
    lda column
    asl
    adc #LOGO_LEFT + 6
    sec
    sbc count
    sta boxLeft
    adc #1
    sta boxRight
    ldx count
    lda logoInks, x
    jsr FillBox
@next:
    inc count
    lda glyphColumns
    bne @dot
    inc column
    lda column
    cmp #logoColumnsEnd - logoColumns
    bne @column
    rts

.rodata

logoColumns:
    BITMAP ".#####.##.....##.#####...#####.######.#####..######..####..##...##", \
           "##.....##.....##.##..##.##.......##...##..##.##.....##..##.###.###", \
           "##.....##.....##.##..##.##.......##...##..##.##.....##..##.#######", \
           ".####..##.....##.#####...####....##...#####..#####..######.##.#.##", \
           "....##.##.....##.##.........##...##...##.##..##.....##..##.##...##", \
           "....##.##.....##.##.........##...##...##..##.##.....##..##.##...##", \
           "#####..######.##.##.....#####....##...##..##.######.##..##.##...##"
logoColumnsEnd:

logoInks:
    .byte INK_WHITE, INK_WHITE, INK_YELLOW, INK_YELLOW, INK_ORANGE, INK_ORANGE, INK_RED

helpText:
    TEXT 16, HELP_TOP + 2, INK_YELLOW, "L ;"
    TEXT 32, HELP_TOP + 2, INK_CYAN, "STEER    THROTTLE    BRAKE"
    TEXT 60, HELP_TOP + 2, INK_YELLOW, "S"
    TEXT 108, HELP_TOP + 2, INK_YELLOW, "A"
    TEXT 16, HELP_TOP + 10, INK_YELLOW, "1 2 3"
    TEXT 40, HELP_TOP + 10, INK_CYAN, "CIRCUIT          GARAGE"
    TEXT 80, HELP_TOP + 10, INK_YELLOW, "RETURN"
    .byte END_OF_LIST

pitBoardText:
    TEXT 10, 3, INK_YELLOW, "SPACE TO RACE"
    .byte END_OF_LIST

.segment "BOXES"

logoPanel:
    .byte INK_RED, 6, 154, VIEW_TOP, LOGO_BOTTOM
    .byte INK_BLACK, 6, 154, VIEW_TOP + 1, LOGO_BOTTOM - 1
    .byte END_OF_LIST
helpPanel:
    .byte INK_BLACK, 0, SCREEN_WIDTH, HELP_TOP, VIEW_LINES
    .byte END_OF_LIST
pitBoard:
    .byte INK_WHITE, 0, BOARD_WIDTH, 0, BOARD_HEIGHT
    .byte INK_BLACK, 1, BOARD_WIDTH - 1, 1, BOARD_HEIGHT - 1
    .byte END_OF_LIST
