; What a circuit's file holds, in order. The game and circuits/circuit.inc each give FIELD their own meaning.
; A lap is 256 segments of 6.9 m. Most things are given by sectors of four segments.

CIRCUIT_BYTES = $490                    ; As in circuits/circuit.cfg
SECTORS = 64
SKYLINE_LINES = 8
SKY_INKS = 16
MOST_SHAPES = 10
MAP_METRES = 4
NAME_BYTES = 8
MOTTO_BYTES = 38
ON_LEFT = $80

.macro CIRCUIT_FIELDS
    FIELD segmentSlope, 256             ; Signed: 13 is one in a hundred
    FIELD sectorBend, SECTORS           ; Signed: n has a radius of 2238 / n metres
    FIELD sectorSpeed, SECTORS          ; mph
    FIELD sectorLane, SECTORS           ; The racing line
    FIELD sectorScenery, SECTORS        ; A shape, perhaps plus ON_LEFT, or 0
    FIELD sectorEast, SECTORS           ; Where the sector starts on the map, in units of MAP_METRES
    FIELD sectorNorth, SECTORS
    FIELD circuitName, NAME_BYTES       ; Bit 7 marks the last letter of each
    FIELD circuitMotto, MOTTO_BYTES
    FIELD circuitPace, 1                ; Signed: mph added to every rival's speed
    FIELD skyColour, 1
    FIELD skyInks, SKY_INKS             ; By line of the view; the last two carry on down
    FIELD grassInks, 10                 ; By lineStyle, plus 1 on odd lines
    FIELD kerbInks, 10
    FIELD shapesLo, MOST_SHAPES
    FIELD shapesHi, MOST_SHAPES
    FIELD shapeOffsets, MOST_SHAPES     ; How far from the centre line each stands, in units of 32
    FIELD skylineStarts, SKYLINE_LINES + 1 ; From the horizon upwards: where each line starts in skylineRuns
.endmacro
; Then come skylineRuns, which is a length and an ink for each run, and the shapes.

; Every circuit has these shapes. Its own follow.
SHAPE_CAR = 0
SHAPE_BARRIER = 1
SHAPE_HEADER_BYTES = 3
