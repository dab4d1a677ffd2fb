; The garage: a page on which to choose the event, the circuit and the wing. Between the rounds of a championship,
; only the wing may change.

OPTION_TOP = 38
OPTION_PITCH = 9
VALUE_LEFT = 42
MAP_X = 127                             ; Its middle
MAP_LINE = 67

.code

StepGarage:
    jsr TestForStart
    beq @keys
    jmp StartEvent
@keys:
    lda newMenuKeys
    beq @done
    sta optionsDue
    ldx optionRow
    ldy round
    bne @across
    asl                                 ; KEY_UP
    bcc @down
    dex
    bpl @row
    ldx #OPTIONS - 1
@down:
    asl
    bcc @row
    inx
    cpx #OPTIONS
    bcc @row
    ldx #0
@row:
    stx optionRow
    jsr ObeyNumberKeys

@across:
    ldx optionRow
    ldy options, x
    lda newMenuKeys
    and #KEY_LESS | KEY_MORE | KEY_RETURN
    beq @done
    cmp #KEY_LESS
    bne @more
    dey
    bne @set
    ldy optionCounts, x
    bne @set                            ; Always
@more:
    tya
    iny
    cmp optionCounts, x
    bcc @set
    ldy #1
@set:
    tya
    cpx #OPTION_CIRCUIT
    beq @circuit
    sta options, x
@done:
    rts
@circuit:
    jmp ChooseCircuit

DrawGarage:
    bit pageDue
    bmi @page
    lda optionsDue
    bne DrawOptions
    rts
@page:
    jsr OpenPage
    jsr DrawLogo
    DRAW_BOXES garageRules
    jsr DrawMap
    lda #INK_GREEN
    ldx #6
    ldy #25
    jsr MovePen
    CALL_WITH PrintString, circuitMotto
    CALL_WITH PrintLines, garageText
    ldx #lapRecord
    jsr PrintTime
    ldy circuitNumber
    lda recordWings - 1, y
    beq @title
    pha
    lda #NAME_WITH_WING
    jsr PrintName
    pla
    jsr PrintDigit
@title:
    CALL_WITH PrintLines, titleLabel
    lda bestTitle
    clc
    adc #NAME_CLASSES - 1
    jsr PrintName

DrawOptions:
    lda #0
    sta optionsDue
    sta orderIndex
    lda #OPTION_TOP
@row:
    sta originLine
    DRAW_BOXES optionBlank
    lda #INK_CYAN
    ldx #6
    ldy originLine
    jsr MovePen
    lda orderIndex
    clc
    adc #NAME_OPTIONS
    jsr PrintName

    ldx #VALUE_LEFT - 6
    stx penX
    lda #INK_WHITE
    ldy #' '
    ldx orderIndex
    cpx optionRow
    bne @ink
    lda #INK_YELLOW
    ldy #'>'
@ink:
    sta ink
    tya
    jsr PrintCharacter
    lda #VALUE_LEFT
    sta penX
    jsr PrintOption
    inc orderIndex
    lda originLine
    clc
    adc #OPTION_PITCH
    cmp #OPTION_TOP + OPTIONS * OPTION_PITCH
    bne @row
    jmp ResetOrigin

; An option shows its number, or its name, or both.
PrintOption:
    ldx orderIndex
    bne @number
    lda round
    beq @name
    jmp PrintRound
@number:
    cpx #OPTION_CLASS
    beq @name
    lda options, x
    jsr PrintDigit
    jsr PrintSpace
    ldx orderIndex
    cpx #OPTION_CIRCUIT
    beq PrintCircuitName
@name:
    lda optionNames, x
    beq @done
    clc
    adc options, x
    jmp PrintName
@done:
    rts

PrintCircuitName:
    lda #<circuitName
    ldy #>circuitName
    jmp PrintString

PrintRound:
    lda #NAME_ROUND
    jsr PrintName
    lda round
    jsr PrintDigit
    lda #'/'
    jsr PrintCharacter
    lda #CIRCUITS
    jmp PrintDigit

; A dot at the start of each sector and another half way along it, from the last back to the line.
DrawMap:
    lda #SECTORS * 2 - 1
    sta count
@dot:
    lda count
    lsr
    tax
    adc #0
    and #SECTORS - 1
    tay
    clc
    lda sectorEast, x
    adc sectorEast, y
    ror
    lsr
    lsr
    clc
    adc #MAP_X - 32
    sta originX
    lda sectorNorth, x
    adc sectorNorth, y
    ror
    lsr
    eor #$7F
    clc
    adc #MAP_LINE - 64
    sta originLine
    DRAW_BOXES mapDot
    dec count
    bpl @dot
    dec originLine
    dec originLine
    DRAW_BOXES mapLine
    jmp ResetOrigin

.rodata

optionCounts:
    .byte EVENT_CHAMPIONSHIP, CIRCUITS, CLASS_EXPERT, 9, WINGS
optionNames:
    .byte NAME_EVENTS - 1, 0, NAME_CLASSES - 1, 0, NAME_WINGS - 1

garageText:
    TEXT 6, 105, INK_YELLOW, "ARROWS          SPACE"
    TEXT 34, 105, INK_CYAN, "CHOOSE"
    TEXT 94, 105, INK_CYAN, "STARTS"
    TEXT 6, 85, INK_MAGENTA, "RECORD "
    .byte END_OF_LIST
titleLabel:
    TEXT 6, 93, INK_MAGENTA, "TITLE  "
    .byte END_OF_LIST

.segment "BOXES"

garageRules:
    .byte INK_BLUE, 6, 154, 34, 35
    .byte INK_BLUE, 6, 154, 102, 103
    .byte END_OF_LIST
optionBlank:
    .byte INK_BLACK, VALUE_LEFT, VALUE_LEFT + 52, 0, 7
    .byte END_OF_LIST
mapDot:
    .byte INK_WHITE, 0, 1, 0, 2
    .byte END_OF_LIST
mapLine:
    .byte INK_RED, 0, 2, 0, 6
    .byte END_OF_LIST
