; The instruments. There is one dashboard for both views, so it changes only while the beam is elsewhere,
; and only where it differs from what is shown.

DIAL_X = 80
DIAL_LINE = VIEW_LINES + 24
NEEDLE_LENGTH = 13
WHEEL_LINE = VIEW_LINES + 62            ; The hub is below the screen
FIRST_SHIFT_REVS = 138
SHIFT_LAMP_REVS = 8
SHIFT_LAMPS = 5

.code

ForgetDash:
    lda #$FF
    ldx #DASH_FIELDS - 1
@field:
    sta fieldsShown, x
    dex
    bpl @field
    sta messageShown
    sta needleShown
    lda #DIAL_X - 1
    sta markerShown
    lda #VIEW_LINES + 1
    sta markerShown + 1
    rts

; Drawing takes less time than the beam takes to cross the view, so it is safe whenever the beam is not there yet.
DrawDashIfSafe:
    bit beamInView
    bmi @later
    bit dashDue
    bmi DrawDash
@later:
    rts

DrawDash:
    inc dashDue
    inc dashTurn
    lda drawPage
    pha
    lda #0
    sta drawPage
    jsr DrawWheelMarker
    lda dashTurn
    lsr
    bcc @figures                        ; The rest take it in turns
    jsr DrawMirrors
    jsr DrawNeedle
    jsr DrawMessage
    jmp @restore
@figures:
    jsr DrawFields
@restore:
    pla
    sta drawPage

; The lamps are in the picture all the time, each in a logical colour of its own.
SetLamps:
    ldx #0
    lda #FIRST_SHIFT_REVS
@shift:
    cmp revCount
    jsr SetLamp
    adc #SHIFT_LAMP_REVS
    cpx #SHIFT_LAMPS
    bne @shift
    lda #0
    cmp inSlipstream
    jsr SetLamp
    lda #$7F
    cmp tyreSqueal + FRONT
    jsr SetLamp
    cmp tyreSqueal + REAR

; Lights lamp X if the carry is clear, and moves X on. Keeps A, and clears the carry.
SetLamp:
    tay
    lda lampColours, x
    bcc @store
    and #$F0
    ora #BLUE ^ 7
@store:
    sta lampPalette, x
    inx
    tya
    clc
    rts

DrawNeedle:
    lda revCount
    and #$FE
    cmp needleShown
    beq @done
    sta needleShown
    lda #INK_BLACK
    sta ink
    COPY16 needleStep, rayStep
    COPY16 needleStep + 2, rayStep + 2
    jsr @draw

    lda needleShown                     ; 9000 rpm is a right angle past the top, where 5000 is
    sec
    sbc #100
    jsr SetValueHigh
    lda #205
    jsr ScaleValue
    jsr AimRay
    COPY16 rayStep, needleStep
    COPY16 rayStep + 2, needleStep + 2
    lda #INK_YELLOW
    sta ink
@draw:
    lda #DIAL_X
    sta penX
    lda #DIAL_LINE
    sta penLine
    lda #NEEDLE_LENGTH
    jmp DrawRay
@done:
    rts

; The band at the top of the steering wheel follows the rim, which is nearly a parabola.
DrawWheelMarker:
    lda steering + 1
    jsr SetValue
    lda #48
    jsr ScaleValue
    lda value
    clc
    adc #DIAL_X - 1
    cmp markerShown
    beq @done
    pha
    lda #INK_BLUE
    jsr @draw
    pla
    sta markerShown
    lda value
    jsr Absolute
    tax
    lda rimLines, x
    sta markerShown + 1
    lda #INK_YELLOW
@draw:
    ldx markerShown
    stx boxLeft
    inx
    inx
    stx boxRight
    ldx markerShown + 1
    stx boxTop
    inx
    inx
    inx
    stx boxBottom
    jmp FillBox
@done:
    rts

DrawFields:
    lda speed
    jsr ConvertToBcd
    sta speedBCD
    stx speedBCD + 1
    ldx gearNumber
    lda gearLetters, x
    sta gearLetter
    lda lapNumber
    jsr ConvertToBcd
    sta lapBCD
    lda raceLaps
    bne @laps
    lda #'-'
@laps:
    sta lapsLetter

    ldx #DASH_FIELDS - 1
@field:
    ldy fieldVariables, x
    lda a:0, y
    cmp fieldsShown, x
    beq @next
    pha
    eor fieldsShown, x
    sta temp
    pla
    sta fieldsShown, x
    stx count
    ldy fieldInks, x
    sty ink
    ldy fieldLefts, x
    sty penX
    ldy fieldLines, x
    sty penLine
    cpx #ONE_DIGIT_FIELDS
    bcc @one
    ldy temp
    cpy #$10
    bcs @two
    and #$0F                            ; The tens have not changed
    .repeat GLYPH_WIDTH
        inc penX
    .endrepeat
@one:
    jsr PrintDigit
    jmp @printed
@two:
    jsr PrintBcd
@printed:
    ldx count
@next:
    dex
    bpl @field
    rts

DrawMessage:
    ldy #pausedMessage - messages
    bit paused
    bmi @chosen
    ldy #demoMessage - messages
    bit demoMode
    bmi @chosen
    ldy #marshalsMessage - messages
    lda recoveryTimer
    bne @chosen
    ldy #rescueMessage - messages
    lda speed
    cmp #STRANDED_SPEED
    bcs @controls
    bit onGrass
    bmi @chosen
@controls:
    ldy #spoiledMessage - messages
    bit lapSpoiled
    bmi @chosen
    ldy #joystickMessage - messages
    bit joystickMode
    bmi @chosen
    ldy #keysMessage - messages
@chosen:
    cpy messageShown
    beq @done
    sty messageShown
    lda #<messages
    sta source
    lda #>messages
    sta source + 1
    jmp PrintLine
@done:
    rts

.rodata

.macro LAMP number, colour
    .byte (8 + number) << 4 | colour ^ 7
.endmacro

lampColours:
    LAMP 0, GREEN                       ; Five for the revs
    LAMP 1, GREEN
    LAMP 2, YELLOW
    LAMP 3, YELLOW
    LAMP 4, RED
    LAMP 5, GREEN                       ; Slipstream
    LAMP 6, YELLOW                      ; Front skid
    LAMP 7, YELLOW                      ; Rear skid

; By pixels from the middle: the line on which the marker sits in the rim
rimLines:
    .repeat 25, across
        SQUARE_ROOT rise, (60 * 60 - 4 * across * across)
        .byte WHEEL_LINE - 1 - rise
    .endrepeat

ONE_DIGIT_FIELDS = 8
UPPER = VIEW_LINES + 12                 ; The three lines of the panels
MIDDLE = UPPER + 9
LOWER = MIDDLE + 9

fieldVariables:
    .byte gearLetter, speedBCD + 1, lapsLetter, lapTime + 2, lastLap + 2, bestLap + 2, gapTenths, gapTenths + 1
    .byte speedBCD, positionBCD, lapBCD, gapSeconds, gapSeconds + 1
    .byte lapTime + 1, lapTime, lastLap + 1, lastLap, bestLap + 1, bestLap
fieldLefts:
    .byte 60, 94, 154, 20, 20, 20, 130, 154
    .byte 98, 120, 142, 120, 144
    .byte 26, 36, 26, 36, 26, 36
fieldLines:
    .byte DIAL_LINE, DIAL_LINE, UPPER, UPPER, MIDDLE, LOWER, MIDDLE, MIDDLE
    .byte DIAL_LINE, UPPER, UPPER, MIDDLE, MIDDLE
    .byte UPPER, UPPER, MIDDLE, MIDDLE, LOWER, LOWER
fieldInks:
    .byte INK_YELLOW, INK_WHITE, INK_WHITE, INK_WHITE, INK_GREEN, INK_YELLOW, INK_GREEN, INK_MAGENTA
    .byte INK_WHITE, INK_YELLOW, INK_WHITE, INK_GREEN, INK_MAGENTA
    .byte INK_WHITE, INK_WHITE, INK_GREEN, INK_GREEN, INK_YELLOW, INK_YELLOW

.macro MESSAGE ink, string
    TEXT 122, LOWER, ink, string
.endmacro

messages:
pausedMessage:
    MESSAGE INK_WHITE, " PAUSED "
demoMessage:
    MESSAGE INK_YELLOW, "  DEMO  "
spoiledMessage:
    MESSAGE INK_MAGENTA, "SPOILED "
marshalsMessage:
    MESSAGE INK_RED, "MARSHALS"
rescueMessage:
    MESSAGE INK_YELLOW, "PRESS T "
joystickMessage:
    MESSAGE INK_GREEN, "JOYSTICK"
keysMessage:
    MESSAGE INK_GREEN, "KEYBOARD"

.segment "WORK_TABLES"

gearLetters:
    .byte "RN12345"
