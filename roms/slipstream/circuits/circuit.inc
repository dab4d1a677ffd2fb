; The words that a circuit is written in; docs/slipstream-circuits.md explains them. Each notes what it is told in
; numbered symbols, and END_CIRCUIT makes the game's tables from those.

.linecont +
.include "../hardware.inc"
.include "../macros.inc"
.include "../layout.inc"

TOP_PACE = 120                          ; mph
WIDEST_LINE = 24                        ; Lanes
STEEPEST = 64
TIGHTEST = 70
FULL_TURN = 512
SEGMENT_MM = 6866
MAP_WIDTH = 240                         ; What the garage has room for, in units of MAP_METRES
MAP_HEIGHT = 128

.macro NOTE table, number, entry
    .ident(.sprintf("%s_%d", table, number)) = entry
.endmacro

.macro RECALL result, table, number
    result .set .ident(.sprintf("%s_%d", table, number))
.endmacro

sectors .set 0
turned .set 0
segments .set 0
slope .set 0
climbed .set 0
placed .set 0
skylines .set 0
shapes .set 0

.macro NAME name, motto
    .assert .strlen(name) <= NAME_BYTES && .strlen(motto) <= MOTTO_BYTES, error, "The name or the motto is too long"
    .define CIRCUIT_NAME name
    .define CIRCUIT_MOTTO motto
.endmacro

.macro PACE mph
    .assert mph >= -20 && mph <= 4, error, "The pace must be from -20 to 4"
    RIVALS_PACE = mph
.endmacro

.macro SECTION length, bend
    .assert bend >= -TIGHTEST && bend <= TIGHTEST, error, "The bend is too tight"
    .repeat length
        NOTE "BEND", sectors, bend
        sectors .set sectors + 1
        turned .set turned + bend
    .endrepeat
.endmacro

; The slope changes evenly to its new value.
.macro RAMP length, newSlope
    .assert newSlope >= -STEEPEST && newSlope <= STEEPEST, error, "The slope is too steep"
    .repeat length, n
        step .set slope + (newSlope - slope) * (n + 1) / length
        NOTE "SLOPE", segments, step
        segments .set segments + 1
        climbed .set climbed + step
    .endrepeat
    slope .set newSlope
.endmacro

.macro SCENERY letters
    .repeat .strlen(letters), n
        NOTE "LETTER", placed, {.strat(letters, n)}
        placed .set placed + 1
    .endrepeat
.endmacro

.macro SKY colour, inks
    SKY_COLOUR = colour
    DEFINE_INK TOP_INK, colour, colour
    NOTE "SKY", 0, TOP_INK
    NOTE "SKY", 1, TOP_INK
    .repeat SKY_INKS - 2, n
        given .set .min(n * 2, .tcount({inks}) - 1)
        NOTE "SKY", n + 2, {.mid(given, 1, {inks})}
    .endrepeat
.endmacro

.macro GROUND ink, stripeInk
    GROUND_INK = ink
    STRIPE_INK = stripeInk
.endmacro

.macro KERBS ink, straightInk, bendInk
    KERB_INK = ink
    STRAIGHT_KERB_INK = straightInk
    BEND_KERB_INK = bendInk
.endmacro

; An ink's two pixels change places on every other line, to make a chequer.
.macro EMIT_INK ink, line
    .if (line) & 1
        .byte (ink & LEFT_PIXEL) >> 1 | (ink & RIGHT_PIXEL) << 1
    .else
        .byte ink
    .endif
.endmacro

.segment "SKYLINE"
skylineRuns:

; A run takes four tokens of its line: its length, a comma, its ink and a comma.
.macro SKYLINE runs
    .segment "SKYLINE"
    NOTE "SKYLINE", skylines, * - skylineRuns
    columns .set 0
    .repeat (.tcount({runs}) + 1) / 4, n
        .byte .mid(n * 4, 1, {runs})
        EMIT_INK .mid(n * 4 + 2, 1, {runs}), skylines
        columns .set columns + .mid(n * 4, 1, {runs})
    .endrepeat
    .assert columns = 256, error, "A line of the skyline must be 256 columns long"
    skylines .set skylines + 1
.endmacro

; A shape starts with the size of its grid's cells, the grid's larger side, and its width.
.macro SHAPE letter, offset, cell, width, height
    .assert cell * .max(width, height) <= 256 && .max(width, height) <= 16, error, "The shape is too big"
    .segment "SHAPES"
    .if shapes
        .byte END_OF_LIST
    .endif
    NOTE "NUMBER", letter, shapes
    NOTE "OFFSET", shapes, offset
    NOTE "SHAPE", shapes, *
    .byte cell, .max(width, height), width
    shapes .set shapes + 1
.endmacro

.macro BOX ink, left, right, bottom, top
    .byte ink, left, right, bottom, top
.endmacro

.macro DETAIL leastSize
    .byte MORE_DETAIL, leastSize
.endmacro

; ---- The tables

.macro GET_BEND result, number
    RECALL result, "BEND", (number) .mod SECTORS
.endmacro

; In 4096ths, of an angle that has 4096 to a turn. Bhaskara's approximation.
.macro SINE result, angle
    half .set (angle) & 2047
    arch .set half * (2048 - half) / 64
    result .set 4096 * 16 * arch / (5 * 65536 - 4 * arch)
    .if (angle) & 2048
        result .set -result
    .endif
.endmacro

; Walks the lap from the line, heading east, in 4096ths of a segment.
.macro SURVEY
    facing .set 0
    east .set 0
    north .set 0
    eastmost .set 0
    westmost .set 0
    northmost .set 0
    southmost .set 0
    .repeat SECTORS, here
        NOTE "EAST", here, east
        NOTE "NORTH", here, north
        GET_BEND present, here
        .repeat 4
            SINE stride, facing + present + 1024
            east .set east + stride
            SINE stride, facing + present
            north .set north - stride
            facing .set facing + present * 2
        .endrepeat
        eastmost .set .max(eastmost, east)
        westmost .set .min(westmost, east)
        northmost .set .max(northmost, north)
        southmost .set .min(southmost, north)
    .endrepeat
    .if .max(east, -east) > 4096 || .max(north, -north) > 4096
        .error .sprintf("The lap ends %d m east and %d m north of its start", east / 597, north / 597)
    .endif
.endmacro

; The circuit's middle is at 128.
.macro EMIT_MAP table, least, most, room
    .assert (most - least) / 64 * SEGMENT_MM / (64000 * MAP_METRES) <= room, error, "The map is too wide or too tall"
    .repeat SECTORS, here
        RECALL place, table, here
        .byte ((place - (least + most) / 2) / 64 * SEGMENT_MM + 257 * 32000 * MAP_METRES) / (64000 * MAP_METRES)
    .endrepeat
.endmacro

; What the tyres hold in each sector's bend, or less if there is braking to do for one to come.
.macro EMIT_SPEEDS
    .repeat SECTORS, here
        fastest .set TOP_PACE * TOP_PACE
        .repeat 6, ahead
            GET_BEND coming, here + ahead
            tightness .set .max(.max(coming, -coming), 6)
            fastest .set .min(fastest, 140000 / (tightness - 5) + ahead * 2000)
        .endrepeat
        SQUARE_ROOT root, fastest
        .byte root
    .endrepeat
.endmacro

; The outside of the road before and after a bend, and the inside at its heart.
.macro EMIT_RACING_LINE
    .repeat SECTORS, here
        GET_BEND before, here + SECTORS - 3
        GET_BEND last, here + SECTORS - 1
        GET_BEND present, here
        GET_BEND after, here + 2
        pull .set last + present - before - after
        .byte <.max(-WIDEST_LINE, .min(WIDEST_LINE, pull / 2))
    .endrepeat
.endmacro

.macro EMIT_SCENERY
    .repeat SECTORS, here
        RECALL letter, "LETTER", here
        .if letter = '.'
            .byte 0
        .elseif .defined(.ident(.sprintf("NUMBER_%d", letter & $5F)))
            RECALL number, "NUMBER", letter & $5F
            .byte number | (letter & $20) * (ON_LEFT / $20)
        .else
            .error .sprintf("The scenery has a %c, but no shape has that letter", letter)
        .endif
    .endrepeat
.endmacro

.macro EMIT_BYTES table, count, shift
    .repeat count, n
        RECALL entry, table, n
        .byte <(entry >> shift)
    .endrepeat
.endmacro

fieldsEnd .set 0

.macro FIELD name, size
    .ident(.concat(.string(name), "At")) = fieldsEnd
    fieldsEnd .set fieldsEnd + size
.endmacro

CIRCUIT_FIELDS

.segment "FIELDS"
fields:

.macro AT offset
    .res offset - (* - fields)
.endmacro

.macro END_CIRCUIT
    .if sectors <> SECTORS || .max(turned, -turned) <> FULL_TURN
        .fatal .sprintf("The plan has %d sectors that turn by %d; it needs 64, and 512 or -512", sectors, turned)
    .elseif segments <> 256 || .max(climbed, -climbed) >= 8
        .fatal .sprintf("The hills have %d segments that climb by %d; they need 256, and 0", segments, climbed)
    .elseif placed <> SECTORS
        .fatal .sprintf("The scenery has %d letters; it needs 64", placed)
    .elseif skylines <> SKYLINE_LINES
        .fatal .sprintf("The skyline has %d lines; it needs 8", skylines)
    .elseif shapes > MOST_SHAPES
        .fatal "There is room for only five shapes of the circuit's own"
    .endif
    .assert BEND_61 = 0 && BEND_62 = 0 && BEND_63 = 0, error, "The last three sectors must be straight"
    SURVEY
    .segment "SHAPES"
    .byte END_OF_LIST
    .segment "SKYLINE"
    NOTE "SKYLINE", skylines, * - skylineRuns

    .segment "FIELDS"
    AT segmentSlopeAt
    EMIT_BYTES "SLOPE", 256, 0
    AT sectorBendAt
    EMIT_BYTES "BEND", SECTORS, 0
    AT sectorSpeedAt
    EMIT_SPEEDS
    AT sectorLaneAt
    EMIT_RACING_LINE
    AT sectorSceneryAt
    EMIT_SCENERY
    AT sectorEastAt
    EMIT_MAP "EAST", westmost, eastmost, MAP_WIDTH
    AT sectorNorthAt
    EMIT_MAP "NORTH", southmost, northmost, MAP_HEIGHT
    AT circuitNameAt
    STRING CIRCUIT_NAME
    AT circuitMottoAt
    STRING CIRCUIT_MOTTO
    AT circuitPaceAt
    .byte <RIVALS_PACE
    AT skyColourAt
    .byte SKY_COLOUR
    AT skyInksAt
    .repeat SKY_INKS, n
        RECALL entry, "SKY", n
        EMIT_INK entry, n
    .endrepeat
    AT grassInksAt
    .repeat 10, n
        .if n & 3 = 3
            EMIT_INK STRIPE_INK, 0
        .else
            EMIT_INK GROUND_INK, n
        .endif
    .endrepeat
    AT kerbInksAt
    .byte KERB_INK, KERB_INK, STRAIGHT_KERB_INK, STRAIGHT_KERB_INK, KERB_INK, KERB_INK, BEND_KERB_INK, BEND_KERB_INK
    .byte KERB_INK, KERB_INK
    AT shapesLoAt
    .repeat shapes, n
        .lobytes .ident(.sprintf("SHAPE_%d", n))
    .endrepeat
    AT shapesHiAt
    .repeat shapes, n
        .hibytes .ident(.sprintf("SHAPE_%d", n))
    .endrepeat
    AT shapeOffsetsAt
    EMIT_BYTES "OFFSET", shapes, 0
    AT skylineStartsAt
    EMIT_BYTES "SKYLINE", SKYLINE_LINES + 1, 0
    AT fieldsEnd
.endmacro

AIR = INK_AIR

.include "shapes.inc"
