; The shapes that every circuit has. The first two are SHAPE_CAR and SHAPE_BARRIER.

SHAPE '1', 0, 4, 16, 16
    BOX INK_NAVY, 0, 4, 0, 9            ; Tyres
    BOX INK_NAVY, 12, 16, 0, 9
    BOX INK_LIVERY, 4, 12, 2, 9
    BOX INK_TRIM, 2, 14, 12, 15         ; Wing
    DETAIL 16
    BOX INK_LIVERY, 6, 10, 9, 12        ; Engine cover
    DETAIL 56
    BOX INK_BLACK, 6, 10, 3, 6          ; Gearbox

SHAPE '2', 32, 24, 3, 2
    BOX INK_RED, 0, 3, 0, 1
    BOX INK_WHITE, 0, 3, 1, 2

SHAPE 'B', 19, 16, 3, 6                 ; The board before a braking point
    BOX INK_WHITE, 0, 3, 0, 6
    DETAIL 12
    BOX INK_RED, 0, 3, 4, 5
    BOX INK_RED, 0, 3, 2, 3

SHAPE 'L', 21, 16, 5, 6                 ; An arrow to the left
    BOX INK_RED, 0, 5, 0, 6
    DETAIL 14
    BOX INK_WHITE, 1, 3, 2, 4
    BOX INK_WHITE, 2, 4, 4, 5
    BOX INK_WHITE, 2, 4, 1, 2

SHAPE 'R', 21, 16, 5, 6                 ; And one to the right
    BOX INK_RED, 0, 5, 0, 6
    DETAIL 14
    BOX INK_WHITE, 2, 4, 2, 4
    BOX INK_WHITE, 1, 3, 4, 5
    BOX INK_WHITE, 1, 3, 1, 2
