; The rivals: where they start, and how they move. They have no tyres, only a speed and a lane.

GRID_FRONT = $FF40                      ; Pole position, just short of the line
GRID_SPACING = 224
GRID_LANE = 18
RIVAL_BRAKING = 330                     ; 256ths of a mph in a step

.rodata

; By car: how many mph it gives away to the best. The usual grid is in car order, so there is some sorting out to do.
driverHandicaps:
    .byte 0, 1, 0, 2, 1, 3, 4, 2, 5, 4, 7, 6

; By class: the same for the best driver, against sectorSpeed
classHandicaps:
    .byte 19, 9, 2, 4

.segment "WORK_TABLES"

; By car: its liking for one side of the racing line.
carLaneBias:
    .byte 0, <-4, 4, <-8, 8, 0, <-10, 10, <-6, 6, <-2, 2

carInks:
    .byte INK_RED, INK_YELLOW, INK_WHITE, INK_MAGENTA, INK_CYAN, INK_RED
    .byte INK_GREEN, INK_YELLOW, INK_WHITE, INK_CYAN, INK_MAGENTA, INK_RED
carTrimInks:
    .byte INK_WHITE, INK_RED, INK_RED, INK_WHITE, INK_MAGENTA, INK_YELLOW
    .byte INK_YELLOW, INK_CYAN, INK_GREEN, INK_WHITE, INK_YELLOW, INK_CYAN

.code

; Sets carHandicap for class A. A driver may be a little off form on the day.
RateRivals:
    tay
    ldx #CARS - 1
@car:
    jsr Random
    lsr
    lda classHandicaps - 1, y
    adc driverHandicaps, x
    sec
    sbc circuitPace
    sta carHandicap, x
    dex
    bne @car
    stx carHandicap + PLAYER
    rts

; Lines the cars up in two columns, as runningOrder has them.
FormGrid:
    lda #<GRID_FRONT
    sta wordA
    lda #>GRID_FRONT
    sta wordA + 1
    ldy #0
@place:
    lda runningOrder, y
    tax
    sta trackOrder, y
    lda #0
    sta carFraction, x
    sta carLap, x
    sta carSpeedLo, x
    sta carSpeed, x
    sta carHundredths, x
    sta carSeconds, x
    lda #NO_TIME
    sta carMinutes, x
    tya
    lsr
    lda #GRID_LANE
    bcs @lane
    lda #<-GRID_LANE
@lane:
    sta carLane, x
    lda wordA
    sta carAlong, x
    sec
    sbc #GRID_SPACING
    sta wordA
    lda wordA + 1
    sta carSegment, x
    sbc #0
    sta wordA + 1
    iny
    cpy #CARS
    bne @place

    lda carLane + PLAYER
    jsr SetValue
    DOUBLE 3
    STORE trackOffset
    jsr FindPosition
    jmp SortTrackOrder

MoveRivals:
    ldx #CARS - 1
@car:
    jsr MoveRival
    jsr ChangeRivalLane
    lda raceLaps
    cmp carLap, x
    bcs @next
    lda carMinutes, x
    bpl @next
    jsr StampRaceTime
@next:
    dex
    bne @car
    rts

; Keeps X.
MoveRival:
    jsr ChangeRivalSpeed
    lda carSpeedLo, x
    sta value
    lda carSpeed, x
    sta value + 1
    jmp AdvanceCar

; Acceleration tails off with speed, much as the player's does. Keeps X.
ChangeRivalSpeed:
    lda carSpeed, x
    cmp carTargetSpeed, x
    beq @done
    bcs @brake
    lda #127
    sec
    sbc carSpeed, x
    sbc carHandicap, x
    cmp #85
    bcc @accelerate
    lda #85
@accelerate:
    sta temp
    asl
    adc temp
    adc carSpeedLo, x
    sta carSpeedLo, x
    bcc @done
    inc carSpeed, x
@done:
    rts

@brake:
    lda carSpeedLo, x
    sbc #<RIVAL_BRAKING
    sta carSpeedLo, x
    lda carSpeed, x
    sbc #>RIVAL_BRAKING
    bcs @slower
    lda #0
@slower:
    sta carSpeed, x
    rts

; One lane in a step, or two when there is far to go. Keeps X.
ChangeRivalLane:
    lda carTargetLane, x
    sec
    sbc carLane, x
    beq @done
    bmi @left
    cmp #CAR_LANES
    bcc @right
    inc carLane, x
@right:
    inc carLane, x
@done:
    rts

@left:
    cmp #<-CAR_LANES
    bcs @one
    dec carLane, x
@one:
    dec carLane, x
    rts
