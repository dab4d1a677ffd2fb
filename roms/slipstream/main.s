; The main loop: one step of the game, then one picture of it.

.code

StartGame:
    jsr ClearViews
    jsr ForgetDash
    jsr RecallRecord
    jsr ShowTitle
    jsr StartInterrupts

; The step and the geometry touch no screen memory, so they go on while the last picture waits for its turn.
MainLoop:
    jsr ReadKeys
    jsr ObeyCommands
    bit paused
    bmi @show
    jsr StepState
@show:
    jsr UpdateSound
    jsr SaveRecordsIfDue
    lda pageShown                       ; The dashboard takes the first of three chances to miss the beam
    eor #$FF
    sta dashDue
    jsr DrawDashIfSafe
    jsr ChooseSight
    jsr ProjectRoad
    jsr DrawDashIfSafe
    jsr TakeHiddenView
    jsr DrawDashIfSafe
    jsr DrawState
    lda drawPage
    sta readyPage
    dec pictureReady
    jmp MainLoop

StepState:
    inc stateTimer
    bne @step
    dec stateTimer
@step:
    ldx gameState
    beq @title
    cpx #STATE_RESULTS
    beq @results
    jmp StepRace
@title:
    jmp StepTitle
@results:
    jmp StepResults

DrawState:
    ldx gameState
    beq @title
    cpx #STATE_RESULTS
    beq @results
    jmp DrawRace
@title:
    jmp DrawTitle
@results:
    jmp DrawResults

; A is the new state.
EnterState:
    sta gameState
    lda #$FF
    sta pageDue
    lda #0
    sta stateTimer
    sta paused
    rts

; Returns eight fresh bits in A. The sequence is the same on every run. Keeps X and Y.
Random:
    lda randomBits
    asl
    bcc @done
    eor #$CF
@done:
    sta randomBits
    rts
