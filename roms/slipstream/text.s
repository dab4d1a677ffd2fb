; The font, three pixels by seven, and printing with it on black.

GLYPH_WIDTH = 4                         ; With its gap
FIRST_GLYPH = '+'
BLANK_GLYPH = '@'

.rodata

font:
    BITMAP "... ...", \
           "... ...", \
           ".#. ...", \
           "### ...", \
           ".#. ...", \
           "... .#.", \
           "... #.."
    BITMAP "... ... ..# ### .#. ### ### #.# ### ### ### ### ### ... ... ..# ... #.. ### ...", \
           "... ... ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... ... ..# ... #.. ..# ...", \
           "... ... .#. #.# .#. ..# ..# #.# #.. #.. ..# #.# #.# .#. .#. .#. ### .#. ..# ...", \
           "### ... .#. #.# .#. ### .## ### ### ### .#. ### ### ... ... #.. ... ..# .#. ...", \
           "... ... .#. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ... ... .#. ### .#. .#. ...", \
           "... ... #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. .#. ..# ... #.. ... ...", \
           "... .#. #.. ### ### ### ### ..# ### ### .#. ### ### ... #.. ..# ... #.. .#. ..."
    BITMAP ".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.#", \
           "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ###", \
           "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# ##. #.. ###", \
           "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#", \
           "#.# #.# #.. #.# #.. #.. #.# #.# .#. ..# #.# #.. #.#", \
           "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.#", \
           "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.#"
    BITMAP "### .#. ##. .#. ##. .## ### #.# #.# #.# #.# #.# ###", \
           "#.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..#", \
           "#.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..#", \
           "#.# #.# ##. #.# ##. .#. .#. #.# #.# #.# .#. .#. .#.", \
           "#.# #.# #.. #.# #.# ..# .#. #.# #.# ### #.# .#. #..", \
           "#.# #.# #.. ##. #.# ..# .#. #.# .#. ### #.# .#. #..", \
           "#.# .#. #.. .## #.# ##. .#. ### .#. #.# #.# .#. ###"

.code

; Prints the TEXT lines at A (low) and Y (high), from the origin. Leaves the pen after the last.
PrintLines:
    sta source
    sty source + 1
    ldy #0
@line:
    lda (source), y
    cmp #END_OF_LIST
    beq @done
    jsr PrintLine
    bne @line                           ; Always
@done:
    rts

; Prints the line at offset Y from `source`, and returns the next one's offset in Y.
PrintLine:
    lda (source), y
    sta ink
    iny
    lda (source), y
    clc
    adc originX
    sta penX
    iny
    lda (source), y
    clc
    adc originLine
    sta penLine
    iny
    jmp PrintLetters

; Takes ink A to pixel X of line Y.
MovePen:
    sta ink
    stx penX
    sty penLine
    rts

; Prints the time at X in zero page, as 0:00.00.
PrintTime:
    lda 2, x
    stx temp
    jsr PrintDigit
    ldx temp

; The same without its minutes.
PrintSeconds:
    lda 0, x
    pha
    lda 1, x
    pha
    lda #':'
    jsr PrintCharacter
    pla
    jsr PrintBcd
    lda #'.'
    jsr PrintCharacter
    pla
    jmp PrintBcd

PrintSpace:
    lda #' '
    bne PrintCharacter                  ; Always

; Prints BCD with a space for a leading zero.
PrintNumber:
    cmp #$10
    bcs PrintBcd
    ora #NO_GAP & $F0

PrintBcd:
    pha
    lsr
    lsr
    lsr
    lsr
    jsr PrintDigit
    pla
    and #$0F

; A is a digit's value, or else a character.
PrintDigit:
    cmp #10
    bcs PrintCharacter
    ora #'0'

; Prints character A at the pen, and moves the pen on. A glyph and its gap fill two bytes, whichever side the gap is.
PrintCharacter:
    cmp #FIRST_GLYPH
    bpl @glyph
    lda #BLANK_GLYPH
@glyph:
    sec
    sbc #FIRST_GLYPH
    sta glyphColumns
    asl
    adc glyphColumns
    tay
    lda penX
    and #1
    tax
    lda #0
    sta glyphColumns
    sta glyphColumns + 3
    .repeat 3, n
        lda font + n, y
        sta glyphColumns + n, x
    .endrepeat

    lda penX
    ldx penLine
    jsr FindPixel
    ldx #7
@row:
    .repeat 2, half
        lda #0
        asl glyphColumns + half * 2
        bcc :+
        lda #LEFT_PIXEL
    :   asl glyphColumns + half * 2 + 1
        bcc :+
        ora #RIGHT_PIXEL
    :   and ink
        ldy #half * 8
        sta (screen), y
    .endrepeat
    NEXT_LINE
    dex
    bne @row
    lda penX
    clc
    adc #GLYPH_WIDTH
    sta penX
    rts

; Returns A's last two digits in BCD, with its hundreds in X.
ConvertToBcd:
    ldx #0
    cmp #100
    bcc @tens
    sbc #100
    inx
@tens:
    tay
@ten:
    cpy #10
    bcc @done
    adc #6 - 1                          ; Each ten takes sixteen
    pha
    tya
    sbc #10 - 1
    tay
    pla
    bne @ten                            ; Always
@done:
    rts
