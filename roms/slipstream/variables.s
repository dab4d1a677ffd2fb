; Every variable. Words are signed and little-endian, and right is positive. Pairs marked "by axle" are front, rear.

.zeropage

; ---- The player's car. StartSession clears from here to raceVariablesEnd.

raceVariables:
forwardSpeed:       .res 2              ; 256ths of a mph, along the car
sideSpeed:          .res 2              ; The same, across it
yawRate:            .res 2              ; How fast the nose swings sideways, in the same units
speed:              .res 1              ; Whole mph, forwards or backwards
heading:            .res 2              ; Against the track's direction; 65536 is a full turn
compass:            .res 2              ; Against the hills
trackOffset:        .res 2              ; From the centre line
driftSpeed:         .res 2              ; Speed across the track
heightAboveTrack:   .res 2              ; Thirds of a millimetre
climbRate:          .res 2              ; The same, in each step
airborne:           .res 1              ; 255 in the air
onGrass:            .res 1              ; 255 off the road
inSlipstream:       .res 1              ; 255 close behind a rival
crashed:            .res 1              ; 255 from hitting the barrier until the car is back on the road
contactTimer:       .res 1              ; Counts down after touching a rival or landing
recoveryTimer:      .res 1              ; Counts down while the marshals come

steering:           .res 2              ; Full lock is 32767
throttle:           .res 1              ; 0 to 255
brake:              .res 1              ; 0 to 255
gearNumber:         .res 1
manualGears:        .res 1              ; 255 once the player has changed gear
revCount:           .res 1              ; 50 rpm a unit
wheelRevs:          .res 1              ; What the gear makes of the road speed

; A force of 84 is the car's weight.
driveForce:         .res 1              ; Signed: what the engine asks of the rear axle
steeringSlip:       .res 2              ; The sideways speed at which the front wheels would roll freely
weightShift:        .res 1              ; Signed: load moved to the rear
tyreGrip:           .res 2              ; By axle: the most that the tyres can give
tyreSqueal:         .res 2              ; By axle: the last eight steps, newest in bit 7; set means skidding
sideForceLo:        .res 2              ; By axle: 256ths
sideForceHi:        .res 2              ; By axle, signed
forwardForce:       .res 2              ; By axle, signed

; ---- The race. Times are in BCD: hundredths, seconds, minutes.

positionBCD:        .res 1              ; The player's place, from 1
lapNumber:          .res 1              ; The furthest lap that the player has started
lapTime:            .res 3
lastLap:            .res 3
bestLap:            .res 3
raceTime:           .res 3              ; Since the lights
endTimer:           .res 1              ; Counts down from the flag, or from retiring, to the results
stateTimer:         .res 1              ; Steps since gameState changed, up to 255
cameraPitch:        .res 2
raceVariablesEnd:

lapRecord:          .res 3              ; The best lap that a person has driven on this circuit
someTime:           .res 3              ; Scratch
session:            .res 1
gameState:          .res 1
demoMode:           .res 1              ; 255 while the autopilot drives
joystickMode:       .res 1              ; 255 for the joystick, 0 for keys
paused:             .res 1
randomBits:         .res 1
swingAngle:         .res 2              ; Of the pit board
swingRate:          .res 2

; ---- Shared with the interrupt handler

pictureReady:       .res 1              ; Set when a view is finished, cleared when it goes on show
fieldsOwed:         .res 1              ; Fields that no picture has accounted for yet
viewStartHigh:      .res 1              ; As last given to the CRTC
beamInView:         .res 1
drawPage:           .res 1              ; Added to screen addresses: 0 or VIEW_PAGES_APART
keysSeen:           .res KEY_BYTES        ; Every key that has been down since the last step
scanTurn:           .res 1
keysScanned:        .res KEY_BYTES
adcAddress:         .res 2
stickAcross:        .res 2              ; Channel 0
stickForward:       .res 1              ; Channel 1

drivingKeys:        .res 1
commandKeys:        .res 1
menuKeys:           .res 1
newDrivingKeys:     .res 1              ; Those that have just gone down
newCommandKeys:     .res 1
newMenuKeys:        .res 1

; ---- Arithmetic

value:              .res 2
factor:             .res 2              ; Multiply's second number, and with it a pointer into squaresLo
factorInHighs:      .res 2              ; The same number, as a pointer into squaresHi
productLo:          .res 1
mathsTemp:          .res 1
mathsX:             .res 1
mathsSign:          .res 1
multiplicand:       .res 2
partProduct:        .res 1
sine:               .res 2
cosine:             .res 2
wordA:              .res 2              ; Scratch, for any routine outside maths.s
wordB:              .res 2
temp:               .res 1
count:              .res 1

; ---- Rivals

thisCar:            .res 1
orderIndex:         .res 1
gap:                .res 2
lanesApart:         .res 1
closingSpeed:       .res 1

; ---- The road. Screen positions across are in half pixels.

sight:              .res 1              ; How many nodes there is time for
horizon:            .res 1
eyeLine:            .res 1              ; Where level ground would vanish, were it not lifted
groundTop:          .res 1              ; The highest line of ground so far
node:               .res 1
segment:            .res 1
lastSegment:        .res 1
pointX:             .res 2              ; The road under the car, from the eye: across,
pointY:             .res 2              ; and up
centre:             .res 2
lookingBack:        .res 1              ; 255 when the car has spun to face the way it came
viewAlong:          .res 1              ; carAlong, counted in the direction of view
depthShift:         .res 1
viewCentre:         .res 2
screenX:            .res 2              ; A point on the screen,
screenLine:         .res 1
size:               .res 1              ; and 32768 / its depth
halfWidth:          .res 2
nearX:              .res 2
nearHalfWidth:      .res 2
nearLine:           .res 1
leftX:              .res 3              ; These six are in 256ths of a pixel
leftStep:           .res 3
rightX:             .res 3
rightStep:          .res 3
kerbWidth:          .res 2
kerbStep:           .res 2
roadStyle:          .res 1

; ---- Painting

line:               .res 1
paintEnd:           .res 1

; These four belong to the view being drawn, and change places with the next four.
skyBottom:          .res 1              ; Above this line there is only sky,
dirtyTop:           .res 1              ; but for what has been drawn in this box
dirtyLeft:          .res 1
dirtyRight:         .res 1
otherView:          .res 4

spanStart:          .res 2              ; Where FillLine is next entered
grassInk:           .res 1
kerbInk:            .res 1
roadInk:            .res 1
skyInk:             .res 1
scroll:             .res 1
run:                .res 1
firstRun:           .res 1
endRun:             .res 1
column:             .res 1

screen:             .res 2
source:             .res 2
sourceIndex:        .res 1
ink:                .res 1
lineInk:            .res 1
inkSwap:            .res 1
boxLeft:            .res 1              ; A box takes in its left and top, but not its right and bottom
boxRight:           .res 1
boxTop:             .res 1
boxBottom:          .res 1
boxFlags:           .res 1
linesLeft:          .res 1
oddRight:           .res 1
spriteEntry:        .res 2
spriteWidth:        .res 1
shapeNumber:        .res 1
shapeLeft:          .res 2
clipLine:           .res 1
liveryInks:         .res 2
carsInView:         .res 1
originX:            .res 1              ; Added to the positions in lists of boxes and text
originLine:         .res 1
penX:               .res 1
penLine:            .res 1
glyphColumns:       .res 4
rayStep:            .res 4              ; Across and down, in 256ths
rayFraction:        .res 2
speedBCD:           .res 2
gearLetter:         .res 1
lapBCD:             .res 1
lapsLetter:         .res 1
gapSeconds:         .res 2              ; To the cars one place ahead and one behind, in BCD
gapTenths:          .res 2

.segment "BOXES"

boxLists:

.segment "CARS"

; ---- By car. A lap is 256 segments of 256 units.

carFraction:        .res CARS
carAlong:           .res CARS
carSegment:         .res CARS
carLap:             .res CARS           ; Crossings of the line: 0 on the grid
carSpeedLo:         .res CARS
carSpeed:           .res CARS           ; mph
carLane:            .res CARS           ; Signed
carTargetLane:      .res CARS
carTargetSpeed:     .res CARS
carHandicap:        .res CARS           ; Signed: how many mph below sectorSpeed it drives
carHundredths:      .res CARS           ; Its time at the flag
carSeconds:         .res CARS
carMinutes:         .res CARS

runningOrder:       .res CARS           ; Cars by place, the leader first
trackOrder:         .res CARS           ; Cars as they lie round the lap from the line, whatever lap they are on

visibleCars:        .res MOST_CARS_DRAWN

.bss

; ---- The event

options:
eventType:          .res 1
circuitNumber:      .res 1              ; The circuit in use, from 1
rivalClass:         .res 1
lapsChoice:         .res 1
wingChoice:         .res 1
optionRow:          .res 1
optionsDue:         .res 1
inGarage:           .res 1              ; 255 if the garage stands in for the title
round:              .res 1              ; Of a championship, from 1, or 0
carPoints:          .res CARS
raceLaps:           .res 1              ; 0 in practice
wing:               .res 1              ; On the car now: 1 to 5

sessionVariables:
lapsDone:           .res 1              ; Goes up as lastLap is set
lapSpoiled:         .res 1              ; 255 once this lap has had a crash or a recovery
lastLapSpoiled:     .res 1
recoveries:         .res 1              ; In this lap
retired:            .res 1              ; 255 when the car is out of the race
recordBroken:       .res 1
bannerTimer:        .res 1
markAlong:          .res 2              ; By gap: where the first car was,
markSegment:        .res 2
markLap:            .res 2
markHundredths:     .res 2              ; and how long ago
markSeconds:        .res 2
sessionVariablesEnd:

bannerName:         .res 1
thinkingTurn:       .res 1

; ---- Screen and sound

readyPage:          .res 1              ; What drawPage was for the finished view
skyShown:           .res 1              ; The colour above the view
pageShown:          .res 1              ; 255 while a page has the dashboard's place
pageDue:            .res 1              ; 255 if the screen must be drawn from scratch
spareTime:          .res 1              ; How long the last picture had to wait, in units of 1.4 ms
sightSegment:       .res 1              ; Where the car was when `sight` was chosen
quietness:          .res 1              ; Added to every attenuation
revsSounded:        .res 1
noiseChosen:        .res 1

; ---- By line of the view: where the kerbs start and end, in pixels plus EDGE_BIAS

leftVerge:          .res VIEW_LINES
leftEdge:           .res VIEW_LINES
rightEdge:          .res VIEW_LINES
rightVerge:         .res VIEW_LINES
lineStyle:          .res VIEW_LINES

; ---- By node

nodeXLo:            .res NODES + 1
nodeXHi:            .res NODES + 1
nodeYLo:            .res NODES + 1
nodeYHi:            .res NODES + 1
nodeClip:           .res NODES + 1      ; Nearer ground hides this line and all below it
nodeFactor:         .res NODES + 1
nodeShift:          .res NODES + 1

shapeGrid:          .res 17             ; A shape's coordinates in pixels, at its present size

; ---- The dashboard

dashDue:            .res 1
dashTurn:           .res 1
lampPalette:        .res LAMPS
fieldsShown:        .res DASH_FIELDS
needleShown:        .res 1
markerShown:        .res 2
messageShown:       .res 1
mirrors:            .res 2              ; Left, right
mirrorsShown:       .res 2
needleStep:         .res 4

; ---- The file RECORDS. The filing system sees these where they are, so they must be above page 3.

records:
recordTimes:        .res 3 * MOST_CIRCUITS ; By circuit: all the hundredths, then the seconds, then the minutes
recordWings:        .res MOST_CIRCUITS
bestTitle:          .res 1              ; The highest class whose championship has been won, or 0
RECORDS_SIZE = * - records
recordsChanged:     .res 1

isMaster:           .res 1
.assert records >= $400, lderror, "The records are in a page that is swapped out"

; ---- More by node, in the part of page 2 that holds nothing which the OS needs to keep

.segment "SCRATCH"

nodeScreenLo:       .res NODES + 1
nodeScreenHi:       .res NODES + 1
nodeLine:           .res NODES + 1
