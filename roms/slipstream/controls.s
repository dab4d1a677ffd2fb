; Keys and joystick, turned into steering, throttle and brake.

STEERING_RATE = 9                       ; 128ths of full lock in a step
CENTRING = 192                          ; 256ths of the lock that are left after a step with no key
THROTTLE_RATE = 48
BRAKE_RATE = 64
STICK_DEAD_ZONE = 10
QUIETEST = 15

.code

; A key counts if it is down now, or has been tapped since the last step.
ReadKeys:
    ldx #KEY_BYTES - 1
@byte:
    ldy #0
    lda drivingKeys, x
    eor #$FF
    sei
    and keysSeen, x
    sty keysSeen, x
    sta newDrivingKeys, x
    ora keysScanned, x
    cli
    sta drivingKeys, x
    dex
    bpl @byte
    rts

; The keys that work at any time.
ObeyCommands:
    lda newCommandKeys
    and #KEY_DELETE
    beq @escape
    lda #0
    sta paused
@escape:
    lda newCommandKeys
    and #KEY_ESCAPE
    beq @shifted
    jmp GoBack
@shifted:
    bit commandKeys
    bpl @done
    ldx #0
    ldy #$FF
    lda newCommandKeys
    and #<~KEY_SHIFT
    cmp #KEY_F1
    bne @f2
    stx joystickMode
@f2:
    cmp #KEY_F2
    bne @copy
    sty joystickMode
@copy:
    cmp #KEY_COPY
    bne @volume
    sty paused
@volume:
    ldx quietness
    cmp #KEY_F4
    bne @louder
    inx
@louder:
    cmp #KEY_F5
    bne @limit
    dex
@limit:
    cpx #QUIETEST + 1
    bcs @done
    stx quietness
@done:
    rts

; Clears the Z flag if Space has just been pressed, or if fire is down in joystick mode.
TestForStart:
    lda SYSTEM_VIA + VIA_PORT_B
    eor #$FF
    and #FIRE_BUTTONS
    and joystickMode
    bne @done
    lda newDrivingKeys
    and #KEY_SPACE
@done:
    rts

ReadControls:
    jsr ChangeGears
    lda endTimer                        ; After the flag the car finds its own way
    ora demoMode
    beq @person
    jmp Autopilot
@person:
    bit joystickMode
    bmi ReadJoystick

    lda #KEY_THROTTLE
    ldx #0
    ldy #THROTTLE_RATE
    jsr PressPedal
    lda #KEY_BRAKE
    ldx #brake - throttle
    ldy #BRAKE_RATE
    jsr PressPedal
    jmp SteerByKeys

; Pedal X goes down by Y while key A is held, and comes straight up. A key cannot feel the tail going, so while
; the gears are automatic the pedal eases off by itself when the rear tyres slide.
PressPedal:
    and drivingKeys
    beq @store
    lda manualGears
    ora airborne
    eor #$FF
    and tyreSqueal + REAR
    bpl @press
    lsr throttle, x
    rts
@press:
    tya
    clc
    adc throttle, x
    bcc @store
    lda #$FF
@store:
    sta throttle, x
    rts

ReadJoystick:
    sei
    lda stickAcross                     ; Left reads high
    ldy stickAcross + 1
    cli
    eor #$FF
    ora #1                              ; Full lock is the same both ways
    sta steering
    tya
    eor #$7F
    sta steering + 1

    ldx #0
    stx throttle
    stx brake
    lda stickForward
    bmi @pedal
    eor #$7F
    ldx #brake - throttle
@pedal:
    and #$7F
    sec
    sbc #STICK_DEAD_ZONE
    bcc @done
    sta temp                            ; Times 2.25, which reaches 255 just short of the end
    lsr
    lsr
    lsr
    clc
    adc temp
    asl
    bcc @store
    lda #$FF
@store:
    sta throttle, x
@done:
    rts

; A key winds the wheel on, against the pull of the front tyres, until they slide. Space winds it twice as fast,
; and past that point. Let go, or turned the other way, the wheel spins back.
SteerByKeys:
    lda drivingKeys
    and #KEY_LEFT | KEY_RIGHT
    beq @centre
    cmp #KEY_LEFT | KEY_RIGHT
    beq @centre
    lda drivingKeys                     ; KEY_LEFT is the sign bit
    eor steering + 1
    bpl @rate
    jsr @centre
@rate:
    ldx #STEERING_RATE * 2
    lda drivingKeys
    and #KEY_SPACE
    bne @wind
    lda drivingKeys
    eor yawRate + 1
    and tyreSqueal + REAR
    bmi @wind                           ; Catching a slide calls for quick hands
    ldx #STEERING_RATE
    lda drivingKeys
    eor sideForceHi + FRONT
    bmi @wind
    bit tyreSqueal + FRONT
    bpl @wind
    rts
@wind:
    txa
    jsr SetValueHigh
    lda drivingKeys
    jsr NegateIfMinus
    STORE wordA
    lda sideForceHi + FRONT
    jsr Negate
    jsr SetValueHigh
    HALVE 4
    ADD wordA
    ACCUMULATE steering
    rts

@centre:
    LOAD steering
    pha
    jsr AbsoluteValue                   ; Scaling rounds down, which must be towards straight ahead
    lda #CENTRING
    jsr ScaleValue
    pla
    jsr NegateIfMinus
    STORE steering
    rts
