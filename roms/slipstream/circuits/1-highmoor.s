; Highmoor: a road circuit in the mountains, with a jump and a blind brow. Clockwise.

.include "circuit.inc"

NAME "HIGHMOOR", "HILLS, A HAIRPIN AND A JUMP"
PACE -1

SECTION 10, 0                           ; The pit straight
SECTION 3, 31                           ; Orchard
SECTION 3, 0
SECTION 3, -23                          ; The Dip
SECTION 4, 53                           ; The hairpin
SECTION 6, 0                            ; Up to the Leap
SECTION 2, 20
SECTION 6, 0
SECTION 2, -46                          ; The chicane
SECTION 2, 42
SECTION 6, 0
SECTION 4, 41                           ; Quarry
SECTION 2, -14
SECTION 3, 0
SECTION 3, 36                           ; Paddock
SECTION 5, 0

RAMP 14, 0
RAMP 12, 60                             ; Up from the pits
RAMP 8, 60
RAMP 14, 0
RAMP 10, -64                            ; Down into the Dip
RAMP 6, -64
RAMP 12, 0
RAMP 16, 0
RAMP 8, 56
RAMP 4, 56
RAMP 1, -48                             ; The Leap
RAMP 4, -48
RAMP 15, 0
RAMP 8, -52
RAMP 14, 40
RAMP 10, 0
RAMP 8, 0
RAMP 8, 60                              ; A blind brow before Quarry
RAMP 12, -46
RAMP 12, 0
RAMP 10, 41
RAMP 12, -36
RAMP 14, 0
RAMP 24, 0

SCENERY "g..H..tTb.rr...L"
SCENERY ".Lb.rr.P.p.H.r.P"
SCENERY "p.t.BL.r..T.p.b."
SCENERY "rr.T.t.b.rr.H..."

SKY BLUE, {INK_AZURE, INK_BLUE, INK_AZURE, INK_AZURE, INK_AZURE, INK_CYAN, INK_AZURE, INK_CYAN, INK_CYAN, INK_AZURE, \
           INK_CYAN}
GROUND INK_GREEN, INK_LIME
KERBS INK_WHITE, INK_BLUE, INK_RED

SNOW = INK_WHITE
ROCK = INK_BLUE
WOOD = INK_DARK_GREEN

SKYLINE {22, WOOD, 21, ROCK, 39, WOOD, 41, ROCK, 51, WOOD, 29, ROCK, 53, WOOD}
SKYLINE {16, WOOD, 31, ROCK, 32, WOOD, 50, ROCK, 40, WOOD, 42, ROCK, 30, AIR, 15, WOOD}
SKYLINE {8, AIR, 36, ROCK, 34, AIR, 50, ROCK, 44, AIR, 39, ROCK, 45, AIR}
SKYLINE {11, AIR, 27, ROCK, 43, AIR, 39, ROCK, 56, AIR, 32, ROCK, 48, AIR}
SKYLINE {13, AIR, 17, ROCK, 54, AIR, 7, ROCK, 5, AIR, 19, ROCK, 75, AIR, 16, ROCK, 50, AIR}
SKYLINE {15, AIR, 11, SNOW, 72, AIR, 13, SNOW, 82, AIR, 11, SNOW, 52, AIR}
SKYLINE {17, AIR, 7, SNOW, 76, AIR, 9, SNOW, 86, AIR, 7, SNOW, 54, AIR}
SKYLINE {19, AIR, 3, SNOW, 81, AIR, 3, SNOW, 91, AIR, 3, SNOW, 56, AIR}

SHAPE 'T', 35, 32, 5, 8                 ; A tree
    BOX WOOD, 0, 5, 2, 6
    BOX INK_BLACK, 2, 3, 0, 2
    DETAIL 9
    BOX WOOD, 1, 4, 6, 8

SHAPE 'P', 34, 25, 5, 10                ; A pine
    BOX WOOD, 2, 3, 7, 10
    BOX WOOD, 1, 4, 4, 7
    BOX WOOD, 0, 5, 1, 4
    DETAIL 14
    BOX INK_BLACK, 2, 3, 0, 1

SHAPE 'H', 24, 20, 8, 5                 ; A hoarding
    BOX INK_YELLOW, 0, 8, 0, 5
    DETAIL 10
    BOX INK_RED, 1, 7, 3, 4
    DETAIL 16
    BOX INK_BLUE, 1, 5, 1, 2

SHAPE 'G', 37, 30, 7, 6                 ; The grandstand
    BOX INK_CROWD, 0, 7, 1, 4
    BOX INK_RED, 0, 7, 5, 6
    BOX INK_BLACK, 0, 7, 4, 5
    DETAIL 12
    BOX INK_WHITE, 0, 7, 0, 1

END_CIRCUIT
