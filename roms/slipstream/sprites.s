; Distant cars. Boxes cost too much for something so small, so the loader draws the car once at each size,
; and keeps it as a sprite.
;
; A sprite's byte is a pair of pixels, each of five kinds: 5 * left + right. Each width has two sprites, to start
; on an even and on an odd pixel.

SPRITE_WIDTHS = 8
WIDEST_SPRITE = 11
SPRITE_COLUMNS = WIDEST_SPRITE / 2 + 1
SPRITE_SIZES = WIDEST_SPRITE * 4 + 8    ; A car is size / 4 pixels wide, and as many lines high
KINDS = 5                               ; Clear, black, blue, livery, trim
PAIRS = KINDS * KINDS

.macro FOR_EACH_WIDTH each
    .repeat WIDEST_SPRITE - 1, n
        .if n + 2 <= 7 || n .mod 2 = 1
            each (n + 2)
        .endif
    .endrepeat
.endmacro

.macro EMIT_WIDTH width
    .byte width
.endmacro

.macro COUNT_BYTES width
    spriteBytes .set spriteBytes + width * (width + 1)
.endmacro

.segment "LOW_TABLES"

spriteWidths:
    FOR_EACH_WIDTH EMIT_WIDTH
.assert * - spriteWidths = SPRITE_WIDTHS, error, "SPRITE_WIDTHS is wrong"

; By size / 4: the nearest of spriteWidths
spriteChoices:
    .byte 0, 0, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7

.rodata

; By pair: the pixels that show through
spriteMasks:
    .repeat PAIRS, pair
        .byte (pair / KINDS = 0) * LEFT_PIXEL | (pair .mod KINDS = 0) * RIGHT_PIXEL
    .endrepeat

.bss

; By width * 2, plus 1 for the odd start
spritesLo:          .res SPRITE_WIDTHS * 2
spritesHi:          .res SPRITE_WIDTHS * 2

pairInks:           .res PAIRS          ; By pair: its ink, in the livery of the car being drawn

.segment "SPRITES"

spriteBytes .set 0
FOR_EACH_WIDTH COUNT_BYTES
sprites:            .res spriteBytes

.code

; Draws thisCar at screenX and screenLine, as DrawShape would. A is its size.
DrawCarSprite:
    lsr
    lsr
    tax
    lda spriteChoices, x
    tax
    asl
    sta sourceIndex
    lda spriteWidths, x
    sta count

    lda screenLine
    sec
    sbc count
    bcc @done
    cmp #VIEW_TOP
    bcc @done
    sta boxTop
    lda screenLine
    cmp clipLine
    bcc @lines
    lda clipLine
@lines:
    sec
    sbc boxTop
    beq @done
    bcc @done
    sta linesLeft

    lda screenX                         ; Its left side, in pixels
    sec
    sbc count
    sta temp
    lda screenX + 1
    sbc #0
    lsr
    bne @edge
    lda temp
    ror
    sta boxLeft
    clc
    adc count
    bcs @done
    cmp #SCREEN_WIDTH + 1
    bcc BlitSprite
@edge:
    jmp DrawCarShape                    ; Boxes can be clipped
@done:
    rts

; A is the sprite's right side.
BlitSprite:
    sta boxRight
    ldx boxTop
    cpx skyBottom
    bcs @inks
    jsr DirtySky
@inks:
    jsr MixPairInks

    lda boxLeft
    lsr
    lda sourceIndex
    adc #0
    tax
    lda spritesLo, x
    sta source
    lda spritesHi, x
    sta source + 1
    jsr CountSpriteColumns
    tax
    lda spriteEntries - 1, x
    sta spriteEntry

    lda boxLeft
    ldx boxTop
    jsr FindPixel
    jmp (spriteEntry)

; Sets spriteWidth, and returns it, for `count` pixels from boxLeft.
CountSpriteColumns:
    lda boxLeft
    and #1
    sec
    adc count
    lsr
    sta spriteWidth
    rts

; Sets the entries of pairInks that have livery or trim in them.
MixPairInks:
    ldx thisCar
    .repeat 2, n
        lda carInks + n * CARS, x
        and #RIGHT_PIXEL
        sta wordA + n
        sta pairInks + 3 + n
        sta pairInks + KINDS + 3 + n
        ora #INK_BLUE & LEFT_PIXEL
        sta pairInks + 2 * KINDS + 3 + n
    .endrepeat
    .repeat 2, n
        lda wordA + n
        asl
        sta pairInks + (3 + n) * KINDS
        sta pairInks + (3 + n) * KINDS + 1
        tay
        ora #INK_BLUE & RIGHT_PIXEL
        sta pairInks + (3 + n) * KINDS + 2
        tya
        ora wordA
        sta pairInks + (3 + n) * KINDS + 3
        tya
        ora wordA + 1
        sta pairInks + (3 + n) * KINDS + 4
    .endrepeat
    rts

.segment "SPRITE_STORES"

SpriteStores:
    .repeat SPRITE_COLUMNS, n
        ldy #SPRITE_COLUMNS - 1 - n
        lda (source), y
        beq :+
        tax
        ldy #(SPRITE_COLUMNS - 1 - n) * 8
        lda (screen), y
        and spriteMasks, x
        ora pairInks, x
        sta (screen), y
    :
    .endrepeat
SpriteStored:
    .assert >SpriteStores = >SpriteStored, error, "The sprite's stores must share a page"
    dec linesLeft
    beq @done
    lda source
    clc
    adc spriteWidth
    sta source
    bcc @line
    inc source + 1
@line:
    NEXT_LINE
    jmp (spriteEntry)
@done:
    rts

.rodata

; By columns, from 1
spriteEntries:
    .repeat SPRITE_COLUMNS, n
        .byte <(SpriteStored - (n + 1) * (SpriteStored - SpriteStores) / SPRITE_COLUMNS)
    .endrepeat

.segment "LOADER"

STUDIO_LINE = 40

; Draws the car on white, in red with green trim, and reads it back.
MakeSprites:
    ldx #PAIRS - 1
@pair:
    lda plainPairInks, x
    sta pairInks, x
    dex
    bpl @pair
    lda #INK_RED
    sta liveryInks
    lda #INK_GREEN
    sta liveryInks + 1
    lda #STUDIO_LINE
    sta screenLine
    sta clipLine
    lda #<sprites
    sta wordB
    lda #>sprites
    sta wordB + 1

@sprite:
    jsr DrawBackdrop
    ldx orderIndex
    lda wordB
    sta spritesLo, x
    lda wordB + 1
    sta spritesHi, x
    txa
    lsr
    tax
    lda #0
    rol
    sta gap                             ; Its left side
    asl
    adc spriteWidths, x
    sta screenX
    lda spriteWidths, x
    pha
    asl
    asl
    sta size
    lda #SHAPE_CAR
    jsr DrawShape
    pla
    jsr ReadSprite
    inc orderIndex
    lda orderIndex
    cmp #SPRITE_WIDTHS * 2
    bne @sprite
    rts

; Appends the car just drawn, A pixels wide, to the sprites at wordB.
ReadSprite:
    sta count
    lda gap
    sta boxLeft
    jsr CountSpriteColumns
    lda #STUDIO_LINE
    sec
    sbc count
    sta line
@line:
    lda #0
    sta column
@byte:
    lda column
    asl
    ldx line
    jsr FindPixel
    ldy #0
    lda (screen), y
    ldx #PAIRS
@match:
    dex
    cmp studioPairInks, x
    bne @match
    txa
    sta (wordB), y
    inc wordB
    bne @next
    inc wordB + 1
@next:
    inc column
    lda column
    cmp spriteWidth
    bne @byte
    inc line
    lda line
    cmp #STUDIO_LINE
    bne @line
    rts

DrawBackdrop:
    ldx #3
@side:
    lda @box, x
    sta boxLeft, x
    dex
    bpl @side
    lda #INK_WHITE
    jmp FillBox
@box:
    .byte 0, SPRITE_COLUMNS * 2, STUDIO_LINE - WIDEST_SPRITE, STUDIO_LINE

; Every pair of five inks
.macro PAIR_INKS inks
    .repeat PAIRS, pair
        .byte .mid(pair / KINDS * 2, 1, {inks}) & LEFT_PIXEL | .mid(pair .mod KINDS * 2, 1, {inks}) & RIGHT_PIXEL
    .endrepeat
.endmacro

studioPairInks:
    PAIR_INKS {INK_WHITE, INK_BLACK, INK_BLUE, INK_RED, INK_GREEN}
plainPairInks:
    PAIR_INKS {INK_BLACK, INK_BLACK, INK_BLUE, INK_BLACK, INK_BLACK}
