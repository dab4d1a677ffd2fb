; The car's body: how the tyres' forces, the air and gravity move it, and where that takes it on the track.

FORCE_TO_SPEED_BITS = 6                 ; The car's mass: a force of 1 adds 4/256 mph in a step
MOST_YAW = $10
GRAVITY = 107                           ; 9.8 m/s^2, in heightAboveTrack's units and steps
ROLLING_DRAG = 4
GRASS_DRAG = 24
RECOVERY_STEPS = 25
STRANDED_SPEED = 10
HARD_HIT = 32                           ; mph, square on to the barrier
MOST_RECOVERIES = 2                     ; In a lap

.segment "LOW_TABLES"

; By wing: drag is speed^2 / 16384 times this. A car in front takes a third of it away.
wingDrag:
    .byte 42, 66, 96, 132, 174
towedDrag:
    .byte 28, 44, 64, 88, 116

.code

DriveCar:
    lda contactTimer
    beq @marshals
    dec contactTimer
@marshals:
    jsr WaitForMarshals
    jsr RunEngine
    jsr ApplyTyresAndSkids
    jsr ApplyForces
    jsr ApplyDrag
    jsr SteadyTail
    jsr TurnBody
    jsr MoveAlongTrack
    jsr ApplyGravity
    jsr CheckSurface

; Sets speed, and the player's entries in the car tables.
PublishPlayer:
    LOAD forwardSpeed
    jsr AbsoluteValue
    lda value + 1
    sta speed
    sta carSpeed + PLAYER
    LOAD trackOffset
    HALVE 3
    lda value
    sta carLane + PLAYER
    rts

; The sum of the sideways forces pushes the body over, and their difference turns it.
ApplyForces:
    ldx #REAR
    jsr LoadSideForce
    HALVE FORCE_TO_SPEED_BITS
    STORE wordA
    dex
    jsr LoadSideForce
    HALVE FORCE_TO_SPEED_BITS
    STORE wordB
    ADD wordA
    ACCUMULATE sideSpeed

    LOAD wordA
    jsr NegateValue
    ADD wordB
    ADD yawRate
    lda #MOST_YAW
    jsr LimitValue
    STORE yawRate

    lda forwardForce + FRONT
    jsr SetValue
    STORE wordA
    lda forwardForce + REAR
    jsr SetValue
    ACCUMULATE wordA
    HALVE 3                             ; The push is at the ground, so it tips weight on to one axle
    lda value
    sta weightShift
    LOAD wordA
    DOUBLE 8 - FORCE_TO_SPEED_BITS
    ACCUMULATE forwardSpeed
    rts

; The air, the ground and the slope. Drag can stop the car, but not send it backwards.
ApplyDrag:
    lda speed
    beq @air
    ldx carSegment + PLAYER
    lda segmentSlope, x
    jsr Negate
    jsr SetValue
    HALVE 2
    ACCUMULATE forwardSpeed

@air:
    lda speed
    tay
    jsr MultiplyByY
    asl
    asl
    ldx wing
    ldy wingDrag - 1, x
    bit inSlipstream
    bpl @wing
    ldy towedDrag - 1, x
@wing:
    jsr MultiplyByY
    clc
    adc #ROLLING_DRAG
    bit onGrass
    bpl @brakes
    sta temp
    lda speed
    lsr
    adc temp
    adc #GRASS_DRAG
@brakes:
    ldy speed
    bne @apply
    ora brake
@apply:
    sta temp
    LOAD forwardSpeed
    pha
    jsr AbsoluteValue
    lda value
    sec
    sbc temp
    sta value
    bcs @sign
    dec value + 1
    bpl @sign
    lda #0
    jsr SetValue
@sign:
    pla
    jsr NegateIfMinus
    STORE forwardSpeed
    rts

; The rear wing's end plates turn the car towards the way it is going, and sliding rear tyres resist the swing.
SteadyTail:
    LOAD sideSpeed
    HALVE 6
    ACCUMULATE yawRate
    bit tyreSqueal + REAR
    bpl @done
    HALVE 5
    jsr NegateValue
    ACCUMULATE yawRate
@done:
    rts

; The body turns, but its momentum does not: seen from the car, the velocity swings the other way.
TurnBody:
    LOAD yawRate
    HALVE 1                             ; The angle turned in this step
    ADD16 value, heading
    ADD16 value, compass
    LOAD yawRate
    lda #146                            ; yawRate * pi / 2 is that angle in 32768ths of a radian
    jsr ScaleValue
    ADD yawRate
    STORE sine

    TIMES forwardSpeed
    jsr NegateValue
    ACCUMULATE sideSpeed
    TIMES sine
    ACCUMULATE forwardSpeed
    rts

; Resolves the velocity along and across the track, which bends away under the car.
MoveAlongTrack:
    LOAD heading
    jsr Sine
    STORE sine
    TIMES forwardSpeed
    STORE driftSpeed
    LOAD heading
    jsr Cosine
    STORE cosine
    TIMES sideSpeed
    ACCUMULATE driftSpeed
    lda #160                            ; 2.5 / 256, in two stages
    jsr ScaleValue
    HALVE 6
    ACCUMULATE trackOffset

    LOAD sideSpeed
    TIMES sine
    jsr NegateValue
    STORE wordA
    LOAD forwardSpeed
    TIMES cosine
    ADD wordA
    ldx #PLAYER
    jsr AdvanceCar

    lda carSegment + PLAYER
    jsr FindBend
    pha
    jsr Absolute
    jsr ScaleValue
    HALVE 3                             ; A bend of 1 turns by 32 in a segment
    pla
    eor #$80
    jsr NegateIfMinus
    ADD16 value, heading
    rts

; The car is a projectile that the road catches. Where the road falls away faster than gravity, it flies.
ApplyGravity:
    lda #<-GRAVITY
    jsr SetValue
    ACCUMULATE climbRate

    ldx carSegment + PLAYER
    lda segmentSlope, x
    jsr SetValueHigh
    lda speed
    jsr ScaleValue
    HALVE 4
    STORE wordA                         ; How fast the road rises under the car
    jsr NegateValue
    ADD climbRate
    STORE wordB                         ; How fast the two part
    ACCUMULATE heightAboveTrack
    bmi @onRoad
    lda #$FF
    sta airborne
    rts

@onRoad:
    lda #0
    jsr SetValue
    STORE heightAboveTrack
    bit airborne
    bpl @follow
    inc airborne
    lda #2
    sta contactTimer
    LOAD wordB                          ; It bounces back at three eighths of the speed that it fell at
    jsr NegateValue
    lda #96
    jsr ScaleValue
@follow:
    ADD wordA
    STORE climbRate
    rts

; Sets onGrass, and stops the car dead at the barrier.
CheckSurface:
    LOAD trackOffset
    jsr AbsoluteValue
    ldx #0
    lda value
    cmp #<KERB_EDGE
    lda value + 1
    sbc #>KERB_EDGE
    bcc @surface
    dex
@surface:
    stx onGrass
    lda value
    cmp #<BARRIER
    lda value + 1
    sbc #>BARRIER
    bcc @done
    lda #<(BARRIER - 1)
    ldy #>(BARRIER - 1)
    jsr PlaceAtSide
    jsr Crash
    lda driftSpeed + 1
    jsr Absolute
    cmp #HARD_HIT
    bcc @done
    jmp Retire
@done:
    rts

Crash:
    lda #$FF
    sta crashed
    sta lapSpoiled
    lda #6
    sta contactTimer
    bne CallMarshals                    ; Always

; A car that has crashed, or has stopped facing the wrong way, is soon put back on the road. T asks for that at once.
WaitForMarshals:
    bit retired
    bmi CallMarshals
    lda speed
    cmp #STRANDED_SPEED
    bcs @done
    lda newDrivingKeys
    and #KEY_RESTART
    beq @waiting
    lda onGrass
    ora recoveryTimer
    bne Recover
@waiting:
    lda recoveryTimer
    beq @facing
    dec recoveryTimer
    beq Recover
    bne StopCar
@facing:
    lda heading + 1
    jsr Absolute
    cmp #$40
    bcs CallMarshals
@done:
    rts

CallMarshals:
    lda #RECOVERY_STEPS
    sta recoveryTimer

StopCar:
    lda #0
    ldx #speed - forwardSpeed
@clear:
    sta forwardSpeed, x
    dex
    bpl @clear
    rts

Recover:
    lda #$FF
    sta lapSpoiled
    inc recoveries
    lda recoveries
    cmp #MOST_RECOVERIES + 1
    bcc @turn
    jsr Retire
@turn:
    lda compass + 1
    sec
    sbc heading + 1
    sta compass + 1
    jsr StopCar
    sta heading
    sta heading + 1
    sta crashed
    sta recoveryTimer
    lda #GEAR_FIRST
    sta gearNumber
    lda #<(ROAD_EDGE - 80)
    ldy #>(ROAD_EDGE - 80)

; Puts the car Y * 256 + A from the centre line, on the side that it is on.
PlaceAtSide:
    sta value
    sty value + 1
    lda trackOffset + 1
    jsr NegateIfMinus
    STORE trackOffset
    rts
