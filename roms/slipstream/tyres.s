; The tyres: what each axle is asked for, what it can give, and what happens when that is not enough.

STIFFNESS_BITS = 4                      ; The sideways force is -16 times the slip

.segment "LOW_TABLES"

; By axle. The rear has more grip, so a car that is only cornering runs out at the front first.
staticGrip:
    .byte 66, 75
fullBrakeForce:
    .byte 50, 42

; By wing: downforce is speed^2 / 65536 times this
wingDownforce:
    .byte 32, 80, 128, 176, 224

.code

ApplyTyresAndSkids:
    jsr FindSteeringSlip
    ldx #REAR
@axle:
    jsr FindGrip
    jsr ApplyTyreForces
    lda tyreSqueal, x
    bpl @next
    jsr ApplySkid
@next:
    dex
    bpl @axle
    rts

; Turned wheels roll freely when the nose moves sideways at the steering angle times the road speed.
; Above 24 mph the lock is geared down, or a touch of the wheel would be too much on the straights.
FindSteeringSlip:
    LOAD steering
    lda speed
    cmp #24
    bcc @scale
    lsr
    lsr
    lsr
    clc
    adc #24 - 24 / 8
@scale:
    jsr ScaleValue
    lda forwardSpeed + 1
    jsr NegateIfMinus
    STORE steeringSlip
    rts

; Sets tyreGrip for axle X, from its load, the wings and the surface. Keeps X.
FindGrip:
    lda airborne
    beq @onGround
    lda #0
    beq @store
@onGround:
    lda speed
    jsr SetValue
    lda speed
    jsr ScaleValue
    ldy wing
    lda wingDownforce - 1, y
    jsr ScaleValue
    lda weightShift
    cpx #REAR
    beq @load
    jsr Negate
@load:
    clc
    adc staticGrip, x
    clc
    adc value
    bit onGrass
    bpl @store
    lsr                                 ; Grass gives five eighths
    sta temp
    lsr
    lsr
    clc
    adc temp
@store:
    sta tyreGrip, x
    rts

; Works out the forces that axle X is asked for, and whether they are more than it can give. Keeps X.
;
; In:  sideSpeed, yawRate, steeringSlip, forwardSpeed, speed, driveForce, brake, tyreGrip
; Out: sideForceHi and Lo, forwardForce, and a new bit 7 in tyreSqueal
ApplyTyreForces:
    LOAD yawRate                        ; Yaw carries the nose one way and the tail the other
    cpx #REAR
    beq @swing
    jsr NegateValue
    ADD steeringSlip
@swing:
    jsr NegateValue
    ADD sideSpeed                       ; value is now the axle's slip

    lda value + 1
    eor #$80                            ; The force opposes it
    pha
    jsr AbsoluteValue
    lda value + 1
    cmp #$80 >> STIFFNESS_BITS
    bcs @overflow
    .repeat STIFFNESS_BITS
        asl value
        rol
    .endrepeat
    sta value + 1
    bcc @size                           ; Always
@overflow:
    lda #$7F
    jsr SetValueHigh
    lda #$FF                            ; More than any grip
@size:
    sta count
    pla
    jsr NegateIfMinus
    jsr StoreSideForce

    jsr FindBrakeForce
    cpx #REAR
    bne @forward
    clc
    adc driveForce
@forward:
    sta forwardForce, x

    jsr Absolute                        ; The combined force is the larger part plus half the smaller
    ldy count
    cmp count
    bcc @combine
    sta count
    tya
@combine:
    lsr
    clc
    adc count
    bcs @verdict
    sta count

    lda tyreGrip, x                     ; A tyre that is sliding has less to give
    ldy tyreSqueal, x
    bpl @compare
    jsr FindSlidingGrip
@compare:
    sta temp
    lda count
    cmp temp
@verdict:
    ror tyreSqueal, x
    rts

; Returns in A the signed force of axle X's brakes. Below 1 mph ApplyDrag does the stopping. Keeps X.
FindBrakeForce:
    lda speed
    bne @moving
    rts
@moving:
    lda fullBrakeForce, x
    jsr SetValue
    lda brake
    jsr ScaleValue
    lda value

; Gives A the sign that opposes the car's travel. Keeps X.
OpposeTravel:
    bit forwardSpeed + 1
    bmi @done
    jmp Negate
@done:
    rts

; Returns in A the friction of axle X when it slides: seven eighths of its grip. Keeps X.
FindSlidingGrip:
    lda tyreGrip, x
    lsr
    lsr
    lsr
    eor #$FF
    sec
    adc tyreGrip, x
    rts

; Replaces the forces on axle X with those of a sliding tyre. Keeps X.
;
; Friction drags against the axle's travel, both forwards and sideways. Some of the drive or braking still gets
; through, at the cost of sideways force. The front wheels still steer a little, which can catch a slide.
ApplySkid:
    jsr FindSlidingGrip
    sta count
    lsr
    lsr
    sta temp
    lda count
    sec
    sbc temp
    sta temp                            ; At most three quarters of the friction drives or brakes
    lda forwardForce, x
    jsr Absolute
    cmp temp
    bcs @capped
    sta temp
@capped:
    lda temp
    ldy forwardForce, x
    bpl @signed
    jsr Negate
@signed:
    sta forwardForce, x

    lda speed
    beq @sideways
    lda count                           ; An eighth scrubs off speed
    lsr
    lsr
    lsr
    jsr OpposeTravel
    clc
    adc forwardForce, x
    sta forwardForce, x

@sideways:
    jsr LoadSideForce
    lsr temp
    lda count
    cpx #REAR
    bne @share
    lda temp                            ; A spinning or locked rear wheel loses half as much again
    lsr
    eor #$FF
    sec
    adc count
@share:
    sec
    sbc temp
    cpx #FRONT
    bne @limit
    jsr ApplyOppositeLock
@limit:
    jsr LimitValue

StoreSideForce:
    lda value
    sta sideForceLo, x
    lda value + 1
    sta sideForceHi, x
    rts

; Takes half the lock off the sideways force in A, if the wheels are turned against it. Keeps X and value.
ApplyOppositeLock:
    tay
    lda steering + 1
    eor value + 1
    bpl @unchanged
    lda steering + 1
    jsr Absolute
    lsr
    sta temp
    tya
    sec
    sbc temp
    bcs @done
    ldy #0
@unchanged:
    tya
@done:
    rts

LoadSideForce:
    lda sideForceLo, x
    sta value
    lda sideForceHi, x
    sta value + 1
    rts
