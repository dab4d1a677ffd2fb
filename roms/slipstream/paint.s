; Paints the sky and the ground, a line at a time, each line as a few spans of one ink.
;
; FillLine is a store to every column in turn. A span enters it at its first column, and plants an RTS at its end.

OPCODE_RTS = $60
OPCODE_STA_Y = $99
FILL_END = COLUMNS * 3

.segment "PAGES"

.align 256
FillLine:
    .repeat COLUMNS, n
        sta a:<(n * 8), y               ; AimAtRow sets the high bytes
    .endrepeat
    rts

.segment "LOW_TABLES"

; By half an edge: where its column's store is in FillLine
storeOffsets:
    .repeat 128, pair
        .byte .max(0, .min(SCREEN_WIDTH, pair * 2 - EDGE_BIAS)) / 2 * 3
    .endrepeat

.segment "PAGES"

DEFINE_SWAPPED_INK INK_GREY_ODD, INK_GREY

; By lineStyle, plus 1 on odd lines
roadInks:
    .res STYLE_START_LINE * 2, INK_BLACK
    .byte INK_GREY, INK_GREY_ODD

.code

; Makes the next PaintView start from the very top.
RepaintSky:
    lda #VIEW_TOP
    sta skyBottom
    rts

; Paints the whole view, but for the sky at the top that is still clean from last time.
PaintView:
    lda horizon
    sec
    sbc #SKYLINE_LINES
    cmp groundTop
    bcc @top
    lda groundTop
@top:
    ldx skyBottom
    sta skyBottom
    cpx skyBottom
    bcs @paint
    txa
@paint:
    pha
    jsr CleanSky
    pla
    ldx #VIEW_LINES

; Paints from line A down to the line before X.
PaintLines:
    sta line
    stx paintEnd
    lda compass                         ; A column is 128 units of angle, so the hills come round twice in a turn
    asl
    lda compass + 1
    rol
    eor #$FF
    sta scroll
    ldx line
PaintRow:
    jsr AimAtRow
PaintLine:
    cpx groundTop
    bcs PaintGroundLine
    jsr PaintSkyLine
NextLine:
    iny
    ldx line
    inx
    stx line
    cpx paintEnd
    beq @done
    txa
    and #7
    bne PaintLine
    beq PaintRow
@done:
    rts

; Paints with one ink as far as an edge, then tells the next span's call where to start. An edge in the middle of
; a byte gets a pixel of each ink. One beyond the right of the screen leaves the rest of the line to this ink.
.macro SPAN edges, ink, nextInk, call, nextCall
    lda edges, x
    lsr
    tax
    lda storeOffsets, x
    tax
    beq :++
    eor #FILL_END
    bne :+
    lda call + 1
    sta LastSpan + 1
    lda ink
    jmp LastSpan
:   lda #OPCODE_RTS
    sta FillLine, x
    lda ink
call:
    jsr FillLine
    lda #OPCODE_STA_Y
    sta FillLine, x
    bcc :+
    lda FillLine + 1, x
    sta screen
    lda FillLine + 2, x
    sta screen + 1
    lda ink
    eor nextInk
    and #LEFT_PIXEL
    eor nextInk
    sta (screen), y
    inx
    inx
    inx
:   stx nextCall + 1
.endmacro

; X is the line, and Y its offset for FillLine.
PaintGroundLine:
    txa
    and #1
    ora lineStyle, x
    tax
    lda grassInks, x
    sta grassInk
    lda kerbInks, x
    sta kerbInk
    lda roadInks, x
    sta roadInk
    ldx line
    SPAN leftVerge, grassInk, kerbInk, FirstSpan, LeftKerbSpan
    ldx line
    SPAN leftEdge, kerbInk, roadInk, LeftKerbSpan, RoadSpan
    ldx line
    SPAN rightEdge, roadInk, kerbInk, RoadSpan, RightKerbSpan
    ldx line
    SPAN rightVerge, kerbInk, grassInk, RightKerbSpan, LastSpan
    lda grassInk
LastSpan:
    jsr FillLine
    jmp NextLine

FillSpan:
    jmp (spanStart)

; Points FillLine at the row that line X is in, and returns in Y the offset that picks the line. Keeps X.
AimAtRow:
    lda linesLo, x
    clc
    adc #8
    tay
    lda linesHi, x
    adc drawPage
    stx temp
    ldx #3 * 3                          ; Four times round, each doing every fourth store
@quarter:
    .repeat COLUMNS / 4, n
        .if n && n .mod 8 = 0
            adc #1
        .endif
        sta FillLine + n * 12 + 2, x
    .endrepeat
    sbc #2 - 1
    clc
    dex
    dex
    dex
    bpl @quarter
    ldx temp
    rts

; Paints sky over the dirty box, down to the line before A, and empties the box.
CleanSky:
    sta paintEnd
    ldx dirtyTop
    cpx paintEnd
    bcs @empty
    lda dirtyLeft
    lsr
    tay
    lda storeOffsets + EDGE_BIAS / 2, y
    sta spanStart
    lda dirtyRight
    lsr
    adc #0
    tay
    lda storeOffsets + EDGE_BIAS / 2, y
    tay
    lda FillLine, y
    pha
    lda #OPCODE_RTS
    sta FillLine, y
    sty column
@row:
    jsr AimAtRow
@line:
    jsr FindSkyInk
    jsr FillSpan
    iny
    inx
    cpx paintEnd
    beq @restore
    txa
    and #7
    bne @line
    beq @row
@restore:
    pla
    ldy column
    sta FillLine, y
@empty:
    ldx #$FF
    stx dirtyTop
    stx dirtyLeft
    inx
    stx dirtyRight
    rts

; Returns in A the sky's ink for line X. Keeps X and Y.
FindSkyInk:
    lda skyInks, x
    cpx #SKY_INKS
    bcc @done
    txa
    lsr
    lda skyInks + SKY_INKS - 2
    bcc @done
    lda skyInks + SKY_INKS - 1
@done:
    rts

; X is the line. Keeps Y.
PaintSkyLine:
    jsr FindSkyInk
    sta skyInk
    lda horizon
    clc
    sbc line
    cmp #SKYLINE_LINES
    bcc @skyline
    lda skyInk
    jmp FillLine

@skyline:
    tax
    lda #0
    sta spanStart
    lda skylineStarts + 1, x
    sta endRun
    lda skylineStarts, x
    sta firstRun
    tax
    dex
    dex
    lda scroll
    clc
@find:                                  ; The run that reaches the left of the screen
    inx
    inx
    adc skylineRuns, x
    bcc @find

@run:                                   ; A is its last column
    sta column
    lda skylineRuns + 1, x
    cmp #INK_AIR
    bne @chosen
    lda skyInk
@chosen:
    sta ink
    lda column
    cmp #COLUMNS - 1
    bcs @last
    stx run
    asl
    adc column
    adc #3
    tax
    lda #OPCODE_RTS
    sta FillLine, x
    lda ink
    jsr FillSpan
    lda #OPCODE_STA_Y
    sta FillLine, x
    stx spanStart
    ldx run
    inx
    inx
    cpx endRun
    bcc @length
    ldx firstRun
    clc
@length:
    lda column
    adc skylineRuns, x
    bcc @run
    lda #$FF
    bcs @run
@last:
    lda ink
    jmp (spanStart)
