; What is on show: the two views in turn above the dashboard, or else a page.
;
; A page is the first view and the dashboard's memory together, drawn in place. The second view keeps the dashboard.

PAGE_LINES = VIEW_LINES + DASH_ROWS * 8

.code

; Waits until the last picture is on show, then turns to the view that it replaced.
TakeHiddenView:
    ldx #0
    ldy #0
@wait:
    inx
    bne @test
    iny
@test:
    bit pictureReady
    bmi @wait
    sty spareTime
    bit pageShown
    bmi @done
    lda drawPage
    eor #VIEW_PAGES_APART
    sta drawPage
    ldx #3
@exchange:
    lda skyBottom, x
    ldy otherView, x
    sta otherView, x
    sty skyBottom, x
    dex
    bpl @exchange
@done:
    rts

; The screen is black from now until the next picture is ready. Keeps X and Y.
BlankScreen:
    bit pictureReady
    bmi BlankScreen
    lda #0
    sta viewStartHigh
    lda scanTurn
@wait:
    cmp scanTurn
    beq @wait
    rts

; Starts an empty page.
OpenPage:
    jsr BlankScreen
    lda #0
    sta pageDue
    sta drawPage
    sta skyShown
    bit pageShown
    bmi @clear
    dec pageShown
    jsr SwapDash
@clear:
    DRAW_BOXES wholePage
    rts

ClosePage:
    bit pageShown
    bpl ViewsCleared
    jsr BlankScreen
    inc pageShown
    jsr SwapDash

; Paints the lines above VIEW_TOP, which nothing touches again, and has the next pictures drawn from scratch.
ClearViews:
    lda #$FF
    sta pageDue
    bit pageShown
    bmi ViewsCleared
    lda skyColour
    sta skyShown
    lda skyInks
    sta liveryInks
    jsr @view
@view:
    jsr TakeHiddenView
    jsr RepaintSky
    DRAW_BOXES topLines
ViewsCleared:
    rts

SwapDash:
    .assert <DASH = 0 && <(DASH_ROWS * ROW_BYTES) = $80, error, "SwapDash starts half way through a page"
    lda #<(DASH - $80)
    sta screen
    lda #>(DASH - $80)
    sta screen + 1
    lda #<(SECOND_VIEW - $80)
    sta source
    lda #>(SECOND_VIEW - $80)
    sta source + 1
    ldy #$80
@byte:
    lda (screen), y
    pha
    lda (source), y
    sta (screen), y
    pla
    sta (source), y
    iny
    bne @byte
    inc screen + 1
    inc source + 1
    lda screen + 1
    cmp #>(DASH + DASH_ROWS * ROW_BYTES)
    bne @byte
    rts

.segment "BOXES"

topLines:
    .byte INK_LIVERY, 0, SCREEN_WIDTH, 0, VIEW_TOP
    .byte END_OF_LIST
wholePage:
    .byte INK_BLACK, 0, SCREEN_WIDTH, 0, PAGE_LINES
    .byte END_OF_LIST
