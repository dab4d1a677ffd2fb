; What follows what: a quick race, practice, qualifying and its race, and a championship of those over every circuit.

PLAYER_START = 10
DEMO_START = 7
USUAL_LAPS = 3
USUAL_WING = 3
RUN_UP_SEGMENT = 212                    ; Where a car that is alone starts from
SCORING_PLACES = 6

.code

StartDemo:
    lda #$FF
    ldx #DEMO_START - 1
    bne StartFromPlace

StartRace:
    lda #EVENT_QUICK_RACE
    sta eventType

; The other events start here too, and then make their changes.
FormUsualRace:
    lda #0
    ldx #PLAYER_START - 1

; A is demoMode, and X the player's place on the grid, counting from 0.
StartFromPlace:
    sta demoMode
    stx temp
    ldy #CARS - 1
    ldx #CARS - 1
@place:
    lda #PLAYER
    cpy temp
    beq @store
    txa
    dex
@store:
    sta runningOrder, y
    dey
    bpl @place
    lda #SESSION_RACE

; Starts session A, with the grid in runningOrder.
StartSession:
    sta session
    jsr ClosePage
    lda #0
    ldx #raceVariablesEnd - raceVariables - 1
@clear:
    sta raceVariables, x
    dex
    bpl @clear
    ldx #sessionVariablesEnd - sessionVariables
@clearMore:
    sta sessionVariables - 1, x
    dex
    bne @clearMore
    lda #GEAR_FIRST
    sta gearNumber
    lda #FEWEST_NODES + 2               ; The grid is the busiest place
    sta sight

    lda rivalClass
    ldx lapsChoice
    ldy wingChoice
    bit demoMode
    bpl @chosen
    lda #CLASS_DEMO
    ldx #USUAL_LAPS
    ldy #USUAL_WING
@chosen:
    stx raceLaps
    sty wing
    jsr RateRivals
    jsr FormGrid
    inc lapNumber
    lda session
    beq @ready
    and #SESSION_QUALIFYING             ; One lap, or no end of them
    sta raceLaps
    dec lapNumber
    lda #RUN_UP_SEGMENT
    ldx #CARS - 1
@alone:
    sta carSegment, x
    dex
    bpl @alone
    lda #1
    sta positionBCD
    lda #NODES
    sta sight
@ready:
    jsr ForgetGaps
    lda #STATE_GRID
    jmp EnterState

; Starts what the garage shows.
StartEvent:
    jsr FormUsualRace
    lda #SESSION_PRACTICE
    ldx eventType
    cpx #EVENT_PRACTICE
    beq StartSession
    bcc @done
    cpx #EVENT_CHAMPIONSHIP
    bne @qualify
    lda round
    bne @qualify
    inc round
    ldx #CARS - 1
@points:
    sta carPoints, x
    dex
    bpl @points
@qualify:
    lda #SESSION_QUALIFYING
    jmp StartSession
@done:
    rts

; Escape. In a championship it gives up the session first, so that one slip of the finger does not lose the season.
GoBack:
    lda round
    beq @leave
    ldx gameState
    dex
    cpx #STATE_RESULTS - 1
    bcs @leave
    lda #STATE_RESULTS
    jmp EnterState
@leave:
    lda #0
    sta round
    lda gameState
    beq @title
    bit inGarage
    bmi ShowGarage
@title:
    jmp ShowTitle

; Space, at a table of results.
GoOn:
    lda demoMode
    bmi @again
    lda session
    cmp #SESSION_QUALIFYING
    bne @raced
    lda #SESSION_RACE
    jmp StartSession
@raced:
    ldx round
    bne @championship
    lda eventType
    cmp #EVENT_QUICK_RACE
    bne ShowGarage
@again:
    jmp StartRace

@championship:
    cmp #SESSION_RACE
    beq ShowStandings
    lda #0
    cpx #CIRCUITS
    beq @round
    lda circuitNumber                   ; The circuits come in a ring, from whichever was chosen first
    cmp #CIRCUITS
    bcc @next
    lda #0
    clc
@next:
    adc #1
    jsr ChooseCircuit
    ldx round
    inx
    txa
@round:
    sta round

ShowGarage:
    lda #$FF
    sta inGarage
    lda #0
    sta demoMode
    ldx round
    beq @row
    lda #OPTION_WING
    sta optionRow
@row:
    lda #STATE_TITLE
    jmp EnterState

; The table is sorted as times are, with more points for fewer minutes. Equals stay as they finished the last race.
ShowStandings:
    ldy #CARS - 1
@place:
    ldx runningOrder, y
    jsr FindPoints
    clc
    adc carPoints, x
    sta carPoints, x
    eor #$FF
    sta carMinutes, x
    lda #0
    sta carSeconds, x
    sta carHundredths, x
    dey
    bpl @place
    jsr SortByTime

    lda round
    eor #CIRCUITS
    ora runningOrder
    bne @show
    lda rivalClass
    cmp bestTitle
    bcc @show
    sta bestTitle
    sta recordsChanged
@show:
    lda #SESSION_STANDINGS
    sta session
    lda #STATE_RESULTS
    jmp EnterState

; Returns in A what car X has earned in place Y. Keeps X and Y.
FindPoints:
    lda carMinutes, x
    bmi @none
    lda placePoints, y
    cpy #SCORING_PLACES
    bcc @done
@none:
    lda #0
@done:
    rts

.segment "WORK_TABLES"

placePoints:
    .byte 9, 6, 4, 3, 2, 1
