; The demonstration driver. It wants what a rival would want, but has only the wheel and the pedals to get it with.

.code

Autopilot:
    jsr SteerForLane

    ldx #0
    stx throttle
    stx brake
    lda carTargetSpeed + PLAYER
    sec
    sbc speed
    bcs @pedal
    eor #$FF
    ldx #brake - throttle
@pedal:
    cmp #8                              ; Flat to the floor for 8 mph
    bcc @ease
    lda #7
@ease:
    tay
    lda pedalTravel, y
    bit tyreSqueal + REAR               ; Back off when the tail goes
    bpl @store
    bvc @store
    lsr
    lsr
@store:
    sta throttle, x
    rts

; The lock that the bend needs, plus corrections for being off line and for drifting across the road.
; The sum is kept at a quarter of its size until the end.
SteerForLane:
    lda carAlong + PLAYER
    clc
    adc speed                           ; The tyres take a step or two to answer
    lda carSegment + PLAYER
    adc #1
    jsr FindBend
    jsr SetValueHigh
    lda speed
    clc
    adc #24
    jsr ScaleValue
    lda #205
    jsr ScaleValue
    STORE steering

    LOAD trackOffset
    jsr NegateValue
    STORE wordA
    lda carTargetLane + PLAYER
    jsr SetValue
    DOUBLE 3
    ADD wordA
    lda #1
    jsr LimitValue
    DOUBLE 3
    ACCUMULATE steering

    LOAD driftSpeed
    jsr NegateValue
    ACCUMULATE steering

    bit tyreSqueal + REAR               ; Opposite lock
    bpl @done
    LOAD yawRate
    jsr NegateValue
    ADD sideSpeed
    ADD steering
@done:
    DOUBLE 2
    STORE steering
    rts

.segment "WORK_TABLES"

pedalTravel:
    .byte 0, 30, 70, 120, 170, 210, 240, 255
