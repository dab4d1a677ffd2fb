; Harbour: twelve bends through the docks by night, with hardly a straight between them. Anticlockwise.

.include "circuit.inc"

NAME "HARBOUR", "TIGHT STREETS BY NIGHT: PUT ON WING"
PACE 3

SECTION 6, 0                            ; The quay
SECTION 3, -37                          ; Customs
SECTION 1, 0
SECTION 4, -30
SECTION 1, 0
SECTION 4, 56                           ; The Dry Dock
SECTION 1, 0
SECTION 3, -38
SECTION 2, 0
SECTION 4, -30                          ; Lighthouse
SECTION 1, 0
SECTION 2, -33                          ; The Locks
SECTION 2, 40
SECTION 2, 0
SECTION 4, -37
SECTION 1, 0
SECTION 3, 42                           ; Market
SECTION 1, 0
SECTION 4, -51                          ; The Capstan
SECTION 1, 0
SECTION 3, 34
SECTION 2, 0
SECTION 3, -39                          ; Ferry
SECTION 1, 0
SECTION 2, -22
SECTION 3, 0

RAMP 96, 0
RAMP 8, 20                              ; The swing bridge
RAMP 16, -20
RAMP 8, 0
RAMP 128, 0

SCENERY "g..B..L.w.PL..br"
SCENERY ".r.PL..w.pL.cLp."
SCENERY "r.W.L.pr.c.L.Lpr"
SCENERY ".W.L..pL.W.P..p."

SKY BLACK, {INK_BLACK, INK_BLACK, INK_BLACK, INK_NAVY, INK_BLACK, INK_NAVY, INK_NAVY, INK_NAVY, INK_BLUE, INK_NAVY, \
            INK_BLUE, INK_BLUE, INK_PURPLE}
GROUND INK_BLUE, INK_NAVY
KERBS INK_WHITE, INK_CYAN, INK_RED

DEFINE_INK LIGHTS, YELLOW, BLACK

SKYLINE {84, INK_BLACK, 30, INK_AZURE, 112, INK_BLACK, 30, INK_AZURE}
SKYLINE {6, INK_BLACK, 22, LIGHTS, 20, INK_BLACK, 26, LIGHTS, 8, INK_BLACK, 36, AIR, 30, LIGHTS, 34, INK_BLACK, \
         40, LIGHTS, 34, AIR}
SKYLINE {4, AIR, 76, INK_BLACK, 38, AIR, 104, INK_BLACK, 34, AIR}
SKYLINE {10, AIR, 16, LIGHTS, 24, AIR, 20, LIGHTS, 52, AIR, 22, LIGHTS, 42, AIR, 28, LIGHTS, 42, AIR}
SKYLINE {10, AIR, 16, INK_BLACK, 24, AIR, 20, INK_BLACK, 52, AIR, 22, INK_BLACK, 42, AIR, 28, INK_BLACK, 42, AIR}
SKYLINE {12, AIR, 6, LIGHTS, 38, AIR, 8, LIGHTS, 66, AIR, 7, LIGHTS, 57, AIR, 9, LIGHTS, 53, AIR}
SKYLINE {12, AIR, 6, INK_BLACK, 38, AIR, 8, INK_BLACK, 66, AIR, 7, INK_BLACK, 57, AIR, 9, INK_BLACK, 53, AIR}
SKYLINE {58, AIR, 4, INK_BLACK, 134, AIR, 4, INK_BLACK, 56, AIR}

SHAPE 'P', 20, 16, 3, 14                ; A street lamp
    BOX INK_CYAN, 1, 2, 0, 12
    BOX INK_YELLOW, 0, 3, 12, 14

SHAPE 'W', 40, 28, 7, 6                 ; A warehouse
    BOX INK_MAROON, 0, 7, 0, 6
    BOX INK_YELLOW, 1, 6, 4, 5
    DETAIL 14
    BOX INK_BLACK, 2, 5, 0, 3

SHAPE 'C', 33, 24, 7, 6                 ; Containers
    BOX INK_GREEN, 0, 7, 0, 3
    BOX INK_ORANGE, 1, 6, 3, 6

SHAPE 'G', 37, 30, 7, 6                 ; The grandstand
    BOX INK_CROWD, 0, 7, 0, 5
    BOX INK_CYAN, 0, 7, 5, 6

END_CIRCUIT
