; The clocks, the laps, and the time that each car takes. Times are in BCD: hundredths, seconds, minutes.

STEP_HUNDREDTHS = FIELDS_PER_STEP * 2
NO_TIME = $99                           ; In carMinutes: it has not finished
LAST_MINUTE = $79

.code

; Adds A hundredths to the time at X. A clock that runs out of minutes stays in its last.
AddToTime:
    sed
    clc
    adc 0, x
    sta 0, x
    lda 1, x
    adc #0
    cmp #$60
    bcc @seconds
    lda 2, x
    cmp #LAST_MINUTE
    bcs @minute
    adc #1
    sta 2, x
@minute:
    lda #0
@seconds:
    sta 1, x
    cld
    rts

; Car X crossed the line in this step. Returns in A how many of the step's hundredths it took to get there. Keeps X.
FindCrossing:
    lda carSpeed, x
    jsr SetValue
    lda #256 / STEP_HUNDREDTHS + 1
    jsr ScaleValue
    ldy #STEP_HUNDREDTHS
    lda carAlong, x
    sec
@back:
    sbc value
    bcc @done
    dey
    bne @back
@done:
    tya
    rts

; A race's first lap is timed from the lights. A car that is alone has a run up to the line, as lap 0.
; Backing over the line and crossing it again earns nothing.
TimeLap:
    lda endTimer
    bne @done
    lda lapNumber
    cmp carLap + PLAYER
    bmi FinishLap
    tax
    beq @done
    lda #STEP_HUNDREDTHS
    ldx #lapTime
    jsr AddToTime
    lda lapTime + 2                     ; The dashboard has one digit for minutes
    cmp #$10
    bcc @done
    lda #9
    sta lapTime + 2
@done:
    rts

FinishLap:
    ldx #PLAYER
    jsr FindCrossing
    pha
    ldx lapNumber
    beq @next
    ldx #lapTime
    jsr AddToTime
    jsr JudgeLap
    lda lapNumber
    cmp raceLaps
    bne @next
    pla
    jmp TakeFlag
@next:
    inc lapNumber
    lda lapNumber
    cmp raceLaps
    bne @clock
    lda session
    bne @clock
    lda #NAME_FINAL_LAP
    jsr RaiseBanner
@clock:
    pla
    eor #$FF
    sec
    adc #STEP_HUNDREDTHS
    sta lapTime
    lda #0
    sta lapTime + 1
    sta lapTime + 2
    sta lapSpoiled
    sta recoveries
    rts

; A spoiled lap has its time, but is nobody's best.
JudgeLap:
    inc lapsDone
    ldx #lastLap
    jsr CopyLapTime
    lda lapSpoiled
    sta lastLapSpoiled
    bne @done
    ldx #bestLap
    jsr KeepIfFaster
    bit demoMode
    bmi @done
    ldx #lapRecord
    jsr KeepIfFaster
    bcs @done
    jsr KeepRecord
    sta recordBroken
    lda #NAME_LAP_RECORD
    jmp RaiseBanner
@done:
    rts

; Copies lapTime to the time at X, and clears the carry, if it is better or there is none there yet.
KeepIfFaster:
    lda 1, x
    ora 2, x
    clc
    beq CopyLapTime
    lda lapTime
    cmp 0, x
    lda lapTime + 1
    sbc 1, x
    lda lapTime + 2
    sbc 2, x
    bcc CopyLapTime
    rts

CopyLapTime:
    ldy #lapTime

; Copies the time at Y to the one at X. Keeps the carry.
CopyTime:
    .repeat 3, n
        lda a:n, y
        sta n, x
    .endrepeat
    rts

TakeFlag:
    lda #NAME_FINISH
    jsr EndSession
    ldy #lastLap
    lda session
    bne StampTimeAtY
    ldx #PLAYER

; Gives car X, which crossed the line in this step, its time for the race. Keeps X.
StampRaceTime:
    ldy #raceTime

; The same by the clock at Y, which does not count this step yet.
StampCrossing:
    stx thisCar
    ldx #someTime
    jsr CopyTime
    ldx thisCar
    jsr FindCrossing
    ldx #someTime
    jsr AddToTime
    ldx thisCar
    ldy #someTime
    bne Stamp                           ; Always

StampTimeAtY:
    ldx #PLAYER
Stamp:
    .repeat 3, n
        lda a:n, y
        sta carHundredths + n * CARS, x
    .endrepeat
    rts

; Each rival that is still out drives on alone, unseen, to the flag. Then the cars are put in order of their times.
Classify:
    ldx #CARS - 1
@car:
    lda carMinutes, x
    bpl @next
    stx orderIndex
    ldx #someTime
    ldy #raceTime
    jsr CopyTime
    ldx orderIndex
    lda session
    beq @finish
    lda #0                              ; In qualifying the clock starts at the line
    jsr DriveRivalThroughLap
    sta someTime
    sta someTime + 1
    sta someTime + 2
@finish:
    lda raceLaps
    jsr DriveRivalThroughLap
    ldy #someTime
    jsr StampCrossing
@next:
    dex
    bne @car

; A bubble sort of runningOrder, which leaves equals as they were.
SortByTime:
    lda #CARS - 1
    sta orderIndex
@pair:
    ldx orderIndex
    ldy runningOrder - 1, x             ; Y leads X
    lda runningOrder, x
    tax
    lda carHundredths, x
    cmp carHundredths, y
    lda carSeconds, x
    sbc carSeconds, y
    lda carMinutes, x
    sbc carMinutes, y
    bcs @next
    txa
    ldx orderIndex
    sta runningOrder - 1, x
    tya
    sta runningOrder, x
    jmp SortByTime
@next:
    dec orderIndex
    bne @pair

FindPosition:
    jsr FindPlayersPlace
    inx
    txa
    jsr ConvertToBcd
    sta positionBCD
    rts

; Returns it in X, counting from 0.
FindPlayersPlace:
    ldx #CARS
@place:
    dex
    lda runningOrder, x
    bne @place
    rts

; Drives car X to the end of lap A, adding each step but the last to someTime. Returns 0 in A. Keeps X.
DriveRivalThroughLap:
    sta count
@step:
    jsr FindPace
    jsr MoveRival
    lda count
    cmp carLap, x
    bcc @done
    lda #STEP_HUNDREDTHS
    ldx #someTime
    jsr AddToTime
    ldx orderIndex
    bne @step                           ; Always
@done:
    lda #0
    rts

; ---- The gaps to the cars one place ahead (Y is 0) and one behind (Y is 1).
; Each is timed as from the pit wall: mark where the first car is, and count until the second gets there.

NO_GAP = $BB                            ; Prints as spaces

ForgetGaps:
    lda #NO_GAP
    ldx #3
@byte:
    sta gapSeconds, x
    dex
    bpl @byte
    rts

TimeGaps:
    jsr FindPlayersPlace
    stx orderIndex
    ldy #0
    txa
    jsr @gap
    ldy #1
    ldx orderIndex
    inx
    cpx #CARS

@gap:                                   ; X is the second car's place. Z is set if there is no such pair
    bne @count
    lda #NO_GAP
    sta gapSeconds, y
    sta gapTenths, y
    rts
@count:
    stx temp
    sed
    clc
    lda markHundredths, y
    adc #STEP_HUNDREDTHS
    sta markHundredths, y
    lda markSeconds, y
    adc #0
    cld
    bcs @reached                        ; It stays at 99
    sta markSeconds, y
@reached:
    lda runningOrder, x
    tax
    lda carAlong, x
    cmp markAlong, y
    lda carSegment, x
    sbc markSegment, y
    lda carLap, x
    sbc markLap, y
    bmi @done

    lda markSeconds, y
    cmp #$10
    bcs @seconds
    ora #NO_GAP & $F0
@seconds:
    sta gapSeconds, y
    lda markHundredths, y
    lsr
    lsr
    lsr
    lsr
    sta gapTenths, y
    ldx temp
    lda runningOrder - 1, x
    tax
    .repeat 3, n
        lda carAlong + n * CARS, x
        sta markAlong + n * 2, y
    .endrepeat
    lda #0
    sta markHundredths, y
    sta markSeconds, y
@done:
    rts
