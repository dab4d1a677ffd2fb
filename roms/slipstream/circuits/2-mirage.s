; Mirage: three long straights across the desert, a flat-out sweep and two slow turns. Clockwise.

.include "circuit.inc"

NAME "MIRAGE", "FAST AND OPEN: TAKE OFF SOME WING"
PACE 0

SECTION 15, 0                           ; The pit straight
SECTION 4, 54                           ; Scorpion
SECTION 9, 0
SECTION 7, 11                           ; The Sweep
SECTION 2, 0
SECTION 2, -8
SECTION 9, 0
SECTION 5, 47                           ; Last Chance
SECTION 11, 0

RAMP 80, 0
RAMP 12, 18                             ; Over the dunes
RAMP 24, -18
RAMP 12, 0
RAMP 32, 0
RAMP 10, -14
RAMP 20, 14
RAMP 10, 0
RAMP 56, 0

SCENERY "g..H..c..Cb.b..r"
SCENERY "rr..C..s..C.r.c."
SCENERY ".r.S..c..C.bCb.."
SCENERY "rrrr..C..s..H..."

SKY BLUE, {INK_PURPLE, INK_BLUE, INK_PURPLE, INK_PURPLE, INK_PURPLE, INK_MAGENTA, INK_PURPLE, INK_MAGENTA, \
           INK_MAGENTA, INK_MAGENTA, INK_PINK, INK_MAGENTA, INK_PINK}
GROUND INK_YELLOW, INK_ORANGE
KERBS INK_WHITE, INK_BLUE, INK_RED

MESA = INK_RED
SHADE = INK_MAROON
DUNE = INK_ORANGE

SKYLINE {10, DUNE, 34, MESA, 58, DUNE, 20, MESA, 50, DUNE, 44, MESA, 40, DUNE}
SKYLINE {13, AIR, 21, MESA, 7, SHADE, 64, AIR, 14, MESA, 56, AIR, 30, MESA, 8, SHADE, 43, AIR}
SKYLINE {15, AIR, 19, MESA, 5, SHADE, 68, AIR, 10, MESA, 60, AIR, 28, MESA, 6, SHADE, 45, AIR}
SKYLINE {16, AIR, 18, MESA, 4, SHADE, 71, AIR, 6, MESA, 63, AIR, 27, MESA, 5, SHADE, 46, AIR}
SKYLINE {16, AIR, 18, MESA, 4, SHADE, 71, AIR, 6, MESA, 63, AIR, 12, MESA, 66, AIR}
SKYLINE {17, AIR, 17, MESA, 3, SHADE, 73, AIR, 4, MESA, 65, AIR, 10, MESA, 67, AIR}
SKYLINE {110, AIR, 4, MESA, 142, AIR}
SKYLINE {110, AIR, 3, MESA, 143, AIR}

SHAPE 'C', 34, 20, 5, 10                ; A cactus
    BOX INK_DARK_GREEN, 2, 3, 0, 10
    DETAIL 9
    BOX INK_DARK_GREEN, 0, 5, 4, 5
    BOX INK_DARK_GREEN, 0, 1, 5, 8
    BOX INK_DARK_GREEN, 4, 5, 5, 7

SHAPE 'S', 36, 30, 6, 4                 ; A stone
    BOX MESA, 0, 6, 0, 2
    BOX MESA, 1, 4, 2, 4
    DETAIL 12
    BOX SHADE, 4, 5, 0, 3

SHAPE 'H', 25, 20, 8, 7                 ; A hoarding on legs
    BOX INK_BLUE, 0, 8, 2, 7
    DETAIL 10
    BOX INK_WHITE, 1, 7, 4, 5
    BOX INK_BLACK, 1, 2, 0, 2
    BOX INK_BLACK, 6, 7, 0, 2

SHAPE 'G', 37, 30, 7, 6                 ; The grandstand
    BOX INK_AZURE, 0, 7, 0, 4
    BOX INK_GREEN, 0, 7, 5, 6
    BOX INK_BLACK, 0, 7, 4, 5

END_CIRCUIT
