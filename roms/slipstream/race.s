; A session from the lights to the flag, and the signals that hang in the sky.

LIGHTS = 5
STEPS_PER_LIGHT = 8
START_STEP = (LIGHTS + 2) * STEPS_PER_LIGHT
ENDING_STEPS = 40
BANNER_STEPS = 32

.code

StepRace:
    bit demoMode
    bpl @drive
    jsr TestForStart
    beq @menu
    jmp StartRace
@menu:
    sta newDrivingKeys
    lda newMenuKeys
    beq @drive
    jsr ShowTitle
    jmp StepTitle
@drive:
    jsr ReadControls
    jsr DriveCar
    lda gameState
    cmp #STATE_GRID
    beq @grid
    lda session
    bne @alone
    jsr MoveRivals
    jsr ProcessOvertaking
    jsr TimeGaps
@alone:
    ldx #PLAYER
    lda session
    beq @time
    jsr FollowRacingLine
@time:
    jsr TimeLap
    lda #STEP_HUNDREDTHS
    ldx #raceTime
    jsr AddToTime
    lda endTimer
    beq @done
    dec endTimer
    bne @done
    lda #STATE_RESULTS
    jmp EnterState

@grid:
    ldx #PLAYER
    jsr FollowRacingLine
    lda stateTimer
    cmp #START_STEP
    bcc @done
    lda #STATE_RACING
    jmp EnterState
@done:
    rts

; The car is out of the race, unless it has finished already. In practice there is always another.
Retire:
    lda session
    cmp #SESSION_PRACTICE
    beq NoSignal
    lda endTimer
    bne NoSignal
    dec retired
    lda #NAME_RETIRED

; Shows name A, and then the results.
EndSession:
    ldx #ENDING_STEPS
    stx endTimer

; Shows name A, unless something is on show already.
RaiseBanner:
    ldx bannerTimer
    cpx #BANNER_STEPS
    beq NoSignal
    sta bannerName
    lda #BANNER_STEPS
    sta bannerTimer
NoSignal:
    rts

DrawRace:
    jsr PaintView
    jsr DrawObjects

; A signal is drawn once in each view and left there, so it must not count as dirt.
    lda skyBottom
    pha
    lda #0
    sta skyBottom
    jsr DrawSignals
    pla
    bcc @keep
    lda #VIEW_TOP
@keep:
    sta skyBottom
    jmp ResetOrigin

; Sets the carry if it is time to paint the sky over them.
DrawSignals:
    ldx bannerTimer
    beq DrawStartLights
    dec bannerTimer
    cpx #3
    bcc WipeSignals
    cpx #BANNER_STEPS - 1
    bcc @done
    DRAW_BOXES signalPanel
    lda #INK_YELLOW
    ldx #(SCREEN_WIDTH - 10 * GLYPH_WIDTH) / 2 + 1
    ldy #VIEW_TOP + 2
    jsr MovePen
    lda bannerName
    jsr PrintName
    clc
@done:
    rts

WipeSignals:
    sec
    rts

; Five reds come on one by one, and all turn green.
DrawStartLights:
    lda stateTimer
    and #STEPS_PER_LIGHT - 2
    bne @done
    lda stateTimer
    lsr
    lsr
    lsr
    tax
    lda #INK_RED
    ldy gameState
    cpy #STATE_GRID
    beq @draw
    dex
    beq WipeSignals
    bpl @done
    ldx #LIGHTS
    lda #INK_GREEN
@draw:
    sta liveryInks
    stx count
    DRAW_BOXES signalPanel

    lda #LIGHTS_LEFT
@light:
    sta originX
    lda #INK_NAVY
    dec count
    bmi @ink
    lda liveryInks
@ink:
    sta liveryInks + 1
    DRAW_BOXES light
    lda originX
    clc
    adc #LIGHT_SPACING
    cmp #LIGHTS_LEFT + LIGHTS * LIGHT_SPACING
    bne @light
@done:
    clc
    rts

.rodata

LIGHT_SPACING = 10
LIGHTS_LEFT = (SCREEN_WIDTH - LIGHTS * LIGHT_SPACING) / 2 + 2

.segment "BOXES"

signalPanel:
    .byte INK_BLACK, LIGHTS_LEFT - 3, SCREEN_WIDTH - LIGHTS_LEFT + 3, VIEW_TOP, 13
    .byte END_OF_LIST
light:
    .byte INK_TRIM, 1, 5, 3, 12
    .byte INK_TRIM, 0, 6, 5, 10
    .byte END_OF_LIST
