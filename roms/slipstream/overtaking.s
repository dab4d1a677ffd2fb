; Who is ahead of whom, and what each driver does about the cars in front.

LOOK_AHEAD = 5                          ; Segments
FOLLOWING_GAP = CAR_LENGTH + 72
PASSING_ROOM = CAR_LANES + 8
OUTERMOST_LANE = 40
TOW_SEGMENTS = 4
WRECKING_SPEED = 45                     ; mph faster than the car in front
SHOVE = 2                               ; mph

.code

ProcessOvertaking:
    jsr UpdateRunningOrder
    jsr SortTrackOrder
    lda #0
    sta inSlipstream
    inc thinkingTurn

    ldy #CARS - 1                       ; From the front, so that each driver knows the mind of the one ahead
@car:
    sty orderIndex
    ldx trackOrder, y
    beq @think                          ; The player is looked at in every step, and the rivals in every other
    lda thinkingTurn
    lsr
    bcs @next
@think:
    jsr FollowRacingLine
    ldy orderIndex
    lda nextInOrder + 1, y
    jsr ConsiderCar
    ldy orderIndex                      ; The nearer car comes second, and has the last word
    lda nextInOrder, y
    jsr ConsiderCar
    ldy orderIndex
@next:
    dey
    bpl @car
    rts

; Exchanges neighbours in the running order when the one behind has gone further. Distance counts laps, so crossing
; the line or lapping a car changes nothing. A car that has finished keeps its place.
UpdateRunningOrder:
    lda #1
    sta orderIndex
@pair:
    ldx orderIndex
    ldy runningOrder - 1, x             ; Y leads X
    lda runningOrder, x
    tax
    lda carMinutes, y
    bpl @next
    lda carAlong, y
    cmp carAlong, x
    lda carSegment, y
    sbc carSegment, x
    lda carLap, y
    sbc carLap, x
    bpl @next

    jsr UpdatePosition
    txa
    ldx orderIndex
    sta runningOrder - 1, x
    tya
    sta runningOrder, x
@next:
    inc orderIndex
    lda orderIndex
    cmp #CARS
    bne @pair
    rts

; Car X has passed car Y. Keeps both.
UpdatePosition:
    lda #$99                            ; Adding 99 takes one away
    cpx #PLAYER
    beq @add
    lda #$01
    cpy #PLAYER
    bne @done
@add:
    sed
    clc
    adc positionBCD
    sta positionBCD
    cld
@done:
    rts

; An insertion sort, which has little to do unless a car has just crossed the line.
SortTrackOrder:
    ldx #1
@insert:
    stx count
@compare:
    stx orderIndex
    ldy trackOrder - 1, x
    lda trackOrder, x
    tax
    lda carAlong, x
    cmp carAlong, y
    lda carSegment, x
    sbc carSegment, y
    bcs @next
    txa
    ldx orderIndex
    sta trackOrder - 1, x
    tya
    sta trackOrder, x
    dex
    bne @compare
@next:
    ldx count
    inx
    cpx #CARS
    bne @insert
    rts

; Sets the speed that car X would like on an empty road, and returns its sector in Y. Keeps X.
FindPace:
    lda carSegment, x
    clc
    adc #2
    lsr
    lsr
    tay
    lda sectorSpeed, y
    sec
    sbc carHandicap, x
    sta carTargetSpeed, x
    rts

; Sets that speed, and its lane. Keeps X.
FollowRacingLine:
    jsr FindPace
    lda carLap, x
    ora session
    bne @line
    lda carLane, x                      ; Straight ahead from the grid to the line
    sta carTargetLane, x
    rts
@line:
    lda sectorLane, y
    clc
    adc carLaneBias, x
    sta carTargetLane, x
    rts

; Car X looks at the car in place A of trackOrder. Keeps X.
ConsiderCar:
    tay
    lda trackOrder, y
    tay
    lda carAlong, y
    sec
    sbc carAlong, x
    sta gap
    lda carSegment, y
    sbc carSegment, x
    cmp #LOOK_AHEAD
    bcc @near
@done:
    rts

@near:
    sta gap + 1
    lda carLane, y
    sec
    sbc carLane, x
    bvs @done
    sta lanesApart
    lda carSpeed, x
    sec
    sbc carSpeed, y
    sta closingSpeed

    lda gap + 1
    bne @approach
    lda gap
    cmp #FOLLOWING_GAP
    bcs @approach
    jsr PullOut
    jmp KeepClear

@approach:
    jsr TakeTow
    lda carTargetSpeed, x               ; The further off it is, the slower it must be to matter
    sec
    sbc carSpeed, y
    bcc @done
    lsr
    lsr
    cmp gap + 1
    bcc @done
    jsr PullOut

    jsr TestForOverlap                  ; Still in line with it: brake in time
    bcs @done
    lda gap + 1
    asl
    asl
    asl
    adc #8
    adc carSpeed, y

; Car X is to go no faster than A. Keeps X and Y.
LimitTargetSpeed:
    cmp carTargetSpeed, x
    bcs @done
    sta carTargetSpeed, x
@done:
    rts

; Clears the carry if the two cars would touch, were they level. Keeps X and Y.
TestForOverlap:
    lda lanesApart
    jsr Absolute
    cmp #CAR_LANES
    rts

TakeTow:
    cpx #PLAYER
    bne @done
    lda gap + 1
    cmp #TOW_SEGMENTS
    bcs @done
    jsr TestForOverlap
    bcs @done
    lda #$FF
    sta inSlipstream
@done:
    rts

; Aims car X to one side of car Y: the side that it is on already, unless the road runs out there. Keeps X and Y.
PullOut:
    lda carLane, y
    jsr Absolute
    cmp #OUTERMOST_LANE + PASSING_ROOM
    bcs @done                           ; It is well off the road
    bit lanesApart
    bmi @right
@left:
    lda carLane, y
    sec
    sbc #PASSING_ROOM
    bpl @limitLeft
    cmp #<-OUTERMOST_LANE
    bcs @limitLeft
    jsr TestForRoomToCross
    bcs @right
    lda #<-OUTERMOST_LANE
@limitLeft:
    cmp carTargetLane, x
    bmi @aim
@done:
    rts

@right:
    lda carLane, y
    clc
    adc #PASSING_ROOM
    bmi @limitRight
    cmp #OUTERMOST_LANE + 1
    bcc @limitRight
    jsr TestForRoomToCross
    bcs @left
    lda #OUTERMOST_LANE
@limitRight:
    cmp carTargetLane, x
    bmi @done
@aim:
    sta carTargetLane, x
    rts

; Sets the carry if car X is far enough back to cross behind car Y.
TestForRoomToCross:
    lda gap
    cmp #CAR_LENGTH + 16
    lda gap + 1
    sbc #0
    rts

; Car X is close behind car Y, or beside it. Keeps X.
KeepClear:
    jsr TakeTow
    jsr TestForOverlap
    bcc @inLine
    cmp #PASSING_ROOM + 4
    bcs @done
@hold:
    lda carLane, y                      ; Side by side: the car being passed holds its line
    sta carTargetLane, y
@done:
    rts

@inLine:
    lda gap
    cmp #CAR_LENGTH
    bcs @follow
    jsr @hold
    cpx #PLAYER
    beq RunIntoRival
    cpy #PLAYER
    bne @follow
    lda gap                             ; A nose against the gearbox does no harm
    cmp #CAR_LENGTH / 2
    bcs @follow
    lda lanesApart
    jsr ShovePlayer
    ldy #PLAYER

@follow:
    lda carSpeed, y
    cpx #PLAYER
    beq @limit
    sec                                 ; A rival always manages to stop
    sbc #2
    bcs @slow
    lda #0
@slow:
    cmp carSpeed, x
    bcs @limit
    sta carSpeed, x
@limit:
    jmp LimitTargetSpeed

; The player has hit car Y, and comes away slower than it.
RunIntoRival:
    bit forwardSpeed + 1
    bmi @shove
    lda closingSpeed
    bmi @shove
    cmp #WRECKING_SPEED
    bcc @bump
    jsr Crash
    jsr Retire
    ldx #PLAYER
    rts
@bump:
    lda carSpeed, y
    sec
    sbc #4
    bcs @slow
    lda #0
@slow:
    sta forwardSpeed + 1
@shove:
    lda lanesApart
    eor #$80

; Knocks the player to the left if the N flag is set, or else to the right. Keeps X.
ShovePlayer:
    php
    lda #SHOVE
    jsr SetValueHigh
    plp
    jsr NegateIfMinus
    ACCUMULATE sideSpeed
    lda #3
    sta contactTimer
    rts

.segment "LOW_TABLES"

; The place that follows each in trackOrder, which is a ring.
nextInOrder:
    .repeat CARS + 1, place
        .byte (place + 1) .mod CARS
    .endrepeat
