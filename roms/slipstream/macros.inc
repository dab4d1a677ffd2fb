; Inks, and shorthand for 16-bit arithmetic.

; An ink is a screen byte. Where its two pixels differ, they change places on each line to make a chequer.
.macro DEFINE_INK name, left, right
    name = (left & 1) << 1 | (left & 2) << 2 | (left & 4) << 3 | right & 1 | (right & 2) << 1 | (right & 4) << 2
.endmacro

DEFINE_INK INK_BLACK, BLACK, BLACK
DEFINE_INK INK_RED, RED, RED
DEFINE_INK INK_GREEN, GREEN, GREEN
DEFINE_INK INK_YELLOW, YELLOW, YELLOW
DEFINE_INK INK_BLUE, BLUE, BLUE
DEFINE_INK INK_MAGENTA, MAGENTA, MAGENTA
DEFINE_INK INK_CYAN, CYAN, CYAN
DEFINE_INK INK_WHITE, WHITE, WHITE
DEFINE_INK INK_DARK_GREEN, GREEN, BLACK
DEFINE_INK INK_NAVY, BLUE, BLACK
DEFINE_INK INK_GREY, WHITE, BLACK
DEFINE_INK INK_ORANGE, RED, YELLOW
DEFINE_INK INK_LIME, GREEN, YELLOW
DEFINE_INK INK_AZURE, BLUE, CYAN
DEFINE_INK INK_CROWD, MAGENTA, YELLOW
DEFINE_INK INK_MAROON, RED, BLACK
DEFINE_INK INK_PURPLE, MAGENTA, BLUE
DEFINE_INK INK_PINK, MAGENTA, WHITE
INK_AIR = $C0                           ; In a skyline: whatever the sky is on that line

; Defines name as an ink with its two pixels exchanged, for the lines in between.
.macro DEFINE_SWAPPED_INK name, ink
    name = (ink & LEFT_PIXEL) >> 1 | (ink & RIGHT_PIXEL) << 1
.endmacro

; The driving model works on `value`, a signed 16-bit accumulator, and words in zero page. These keep X.
; wordA is used so often that it has entry points of its own.
.macro LOAD word
    ldy #word
    jsr LoadValue
.endmacro

.macro STORE word
    .if .xmatch(word, wordA)
        jsr StoreInWordA
    .else
        ldy #word
        jsr StoreValue
    .endif
.endmacro

.macro ADD word
    .if .xmatch(word, wordA)
        jsr AddWordA
    .else
        ldy #word
        jsr AddToValue
    .endif
.endmacro

; Adds value to the word, and leaves the sum in both.
.macro ACCUMULATE word
    ldy #word
    jsr AccumulateValue
.endmacro

.macro HALVE times
    ldy #times
    jsr HalveValue
.endmacro

.macro DOUBLE times
    ldy #times
    jsr DoubleValue
.endmacro

; Multiplies value by a word that counts in 32768ths.
.macro TIMES fraction
    ldy #fraction
    jsr MultiplyByFraction
.endmacro

; Inline forms, for the drawing loops.
.macro COPY16 from, to
    lda from
    sta to
    lda from + 1
    sta to + 1
.endmacro

.macro ADD16 amount, total
    clc
    lda total
    adc amount
    sta total
    lda total + 1
    adc amount + 1
    sta total + 1
.endmacro

; Calls a routine with an address in A (low) and Y (high).
.macro CALL_WITH routine, address
    lda #<(address)
    ldy #>(address)
    jsr routine
.endmacro

; For tables. It needs a square of about 100 * 100.
.macro SQUARE_ROOT result, square
    result .set 100
    .repeat 6
        result .set (result + (square) / result) / 2
    .endrepeat
.endmacro

; ---- Lists of things to draw. Inks use only six bits, which leaves these codes free.

INK_LIVERY = $80                        ; The first of liveryInks
INK_TRIM = $81                          ; The second
MORE_DETAIL = $FE
END_OF_LIST = $FF

; Lists of boxes share a segment of at most 256 bytes, so an offset names each.
.macro DRAW_BOXES list
    ldy #list - boxLists
    jsr DrawBoxes
.endmacro

; Bit 7 marks the last letter. The font has only capitals.
.macro STRING letters
    .repeat .strlen(letters), n
        .byte .strat(letters, n) - (.strat(letters, n) >= 'a') * ('a' - 'A') | (n = .strlen(letters) - 1) << 7
    .endrepeat
.endmacro

; One line for PrintLines
.macro TEXT left, top, ink, letters
    .byte ink, left, top
    STRING letters
.endmacro

; Seven rows of dots, stored as a byte for each column with the top row in bit 7.
.macro BITMAP row0, row1, row2, row3, row4, row5, row6
    .repeat .strlen(row0), n
        .if .strat(row0, n) <> ' '
            upper .set (.strat(row0, n) = '#') << 3 | (.strat(row1, n) = '#') << 2 | (.strat(row2, n) = '#') << 1
            lower .set (.strat(row4, n) = '#') << 3 | (.strat(row5, n) = '#') << 2 | (.strat(row6, n) = '#') << 1
            .byte (upper | (.strat(row3, n) = '#')) << 4 | lower
        .endif
    .endrepeat
.endmacro
