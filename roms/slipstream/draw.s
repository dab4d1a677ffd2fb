; Boxes, pixels and straight lines. The lines below the view are the dashboard, when drawPage is 0.

WIDEST_BOX = 40                         ; What FillBox can reach from one pointer

.segment "HIGH_TABLES"

; By line: the address of the column just off the left of the screen
linesLo:
    .repeat VIEW_LINES + DASH_ROWS * 8, n
        .byte <(FIRST_VIEW + n / 8 * ROW_BYTES + n .mod 8 - 8)
    .endrepeat

.rodata

linesHi:
    .repeat VIEW_LINES + DASH_ROWS * 8, n
        .byte >(FIRST_VIEW + n / 8 * ROW_BYTES + n .mod 8 - 8)
    .endrepeat

.code

; Points `screen` at column A - 1 of line X. Keeps X and Y.
.macro FIND_COLUMN_BEFORE
    asl
    asl
    rol screen + 1
    asl
    rol screen + 1
    clc
    adc linesLo, x
    sta screen
    lda screen + 1
    and #3
    adc linesHi, x
    adc drawPage
    sta screen + 1
.endmacro

; Points `screen` at the byte that holds pixel A of line X. Keeps X and Y.
FindPixel:
    lsr
    clc
    adc #1
    FIND_COLUMN_BEFORE
    rts

; Moves `screen` down a line. Keeps X and Y.
.macro NEXT_LINE
    inc screen
    lda screen
    and #7
    bne :+
    jsr NextRow
:
.endmacro

NextRow:
    dec screen

; Moves `screen` from the last line of a row to the first of the next.
CrossToNextRow:
    lda screen
    clc
    adc #<(ROW_BYTES - 7)
    sta screen
    lda screen + 1
    adc #>(ROW_BYTES - 7)
    sta screen + 1
    rts

ResetOrigin:
    lda #0
    sta originX
    sta originLine
    rts

; Draws the list at offset Y in the segment BOXES: ink, left, right, top and bottom for each box, from the origin.
DrawBoxes:
    lda boxLists, y
    cmp #END_OF_LIST
    beq @done
    pha
    ldx #0
@side:
    iny
    lda originX
    cpx #boxTop - boxLeft
    bcc @origin
    lda originLine
@origin:
    clc
    adc boxLists, y
    sta boxLeft, x
    inx
    cpx #4
    bne @side
    iny
    sty sourceIndex
    pla
    jsr FillBox
    ldy sourceIndex
    bne DrawBoxes                       ; Always
@done:
    rts

; Fills the box, which must not be empty, with ink A. Changes boxLeft.
FillBox:
    tax
    bpl @ink
    lda <(liveryInks - INK_LIVERY), x   ; Wraps round zero page
@ink:
    sta ink
    lsr
    eor ink
    and #RIGHT_PIXEL
    sta inkSwap
    asl
    ora inkSwap
    sta inkSwap

    ldx boxTop
    cpx skyBottom
    bcs @strip
    jsr DirtySky
@strip:
    lda boxRight
    sec
    sbc boxLeft
    cmp #WIDEST_BOX + 1
    lda boxRight
    bcc FillStrip
    lda boxLeft
    adc #WIDEST_BOX - 1
    and #$FE
    pha
    jsr FillStrip
    pla
    sta boxLeft
    bne @strip                          ; Always

; Fills from boxLeft to pixel A. `screen` points one column left of the whole bytes, at the odd pixel if there is one.
; In the loop, C says that there is an odd pixel on the left, and V that there is one on the right.
FillStrip:
    lsr
    tay
    ror boxFlags
    ldx boxLeft
    txa
    lsr
    ror boxFlags
    inx
    txa
    lsr
    sta temp
    ldx boxTop
    FIND_COLUMN_BEFORE
    tya
    sec
    sbc temp                            ; Whole bytes
    asl
    asl
    sta temp
    asl
    adc #8
    sta oddRight
    lda #<BoxStored
    sec
    sbc temp
    sta BoxEntry + 1

    lda boxBottom
    sbc boxTop
    sta linesLeft
    txa
    lsr
    lda ink
    bcs @swapped
    eor inkSwap
@swapped:
    sta lineInk
    txa
    and #7
    eor #7
    tax
    inx                                 ; Lines to the end of this row
    jmp BoxRow

; Adds the box to the part of the sky that needs cleaning. X is its top.
DirtySky:
    cpx dirtyTop
    bcs @left
    stx dirtyTop
@left:
    lda boxLeft
    cmp dirtyLeft
    bcs @right
    sta dirtyLeft
@right:
    lda boxRight
    cmp dirtyRight
    bcc @done
    sta dirtyRight
@done:
    rts

.segment "BOX_STORES"

BoxStores:
    .repeat WIDEST_BOX / 2, n
        ldy #(WIDEST_BOX / 2 - n) * 8
        sta (screen), y
    .endrepeat
BoxStored:
    .assert >BoxStores = >BoxStored, error, "The box's stores must share a page"
    bcc @next
    sta lineInk
    ldy #0
    eor (screen), y
    and #RIGHT_PIXEL
    eor (screen), y
    sta (screen), y
    lda lineInk
@next:
    dex
    beq BoxRowDone
    inc screen
BoxLine:
    eor inkSwap
    bvs BoxOddRight
BoxEntry:
    jmp BoxStored                       ; FillStrip sets the low byte
BoxOddRight:
    sta lineInk
    ldy oddRight
    eor (screen), y
    and #LEFT_PIXEL
    eor (screen), y
    sta (screen), y
    lda lineInk
    bvs BoxEntry                        ; Always

BoxRowDone:
    ldx linesLeft
    bne @more
    rts
@more:
    sta lineInk
    jsr CrossToNextRow
    ldx #8

; Draws X lines, or as many as are left.
BoxRow:
    txa
    eor #$FF
    sec
    adc linesLeft
    bcs @count
    ldx linesLeft
    lda #0
@count:
    sta linesLeft
    lda boxFlags
    asl
    bit boxFlags
    lda lineInk
    jmp BoxLine

.code

; Sets the direction of DrawRay from the angle in value, clockwise from straight up.
AimRay:
    STORE wordA
    jsr Sine
    HALVE 8                             ; A pixel is twice as wide as a line is deep
    STORE rayStep
    LOAD wordA
    jsr Cosine
    jsr NegateValue
    HALVE 7
    STORE rayStep + 2
    rts

; Draws a line of length A from the pen, and leaves the pen at its end.
DrawRay:
    sta count
    lda #$80
    sta rayFraction
    sta rayFraction + 1
@dot:
    lda penX
    ldx penLine
    jsr FindPixel
    lda penX
    lsr
    lda #LEFT_PIXEL
    bcc @mask
    lsr
@mask:
    sta temp
    ldy #0
    lda ink
    eor (screen), y
    and temp
    eor (screen), y
    sta (screen), y

    clc
    lda rayFraction
    adc rayStep
    sta rayFraction
    lda penX
    adc rayStep + 1
    sta penX
    clc
    lda rayFraction + 1
    adc rayStep + 2
    sta rayFraction + 1
    lda penLine
    adc rayStep + 3
    sta penLine
    dec count
    bne @dot
    rts
