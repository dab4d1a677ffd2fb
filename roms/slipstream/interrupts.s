; Three interrupts a field: vertical sync, then timer 2 at the top of the view and again below the dashboard.
; The OS gets none of them, so the keyboard and the joystick are read here too.

TOTAL_ROWS = 39
SYNC_ROW = 28
LINE_MICROSECONDS = 64

; The sync interrupt comes two lines into SYNC_ROW. The handler's own delays bring it to the view's first line.
SYNC_TO_VIEW = ((TOTAL_ROWS - SYNC_ROW + SKY_ROWS) * 8 - 3) * LINE_MICROSECONDS + 8
VIEW_TO_END = ((VIEW_ROWS + DASH_ROWS) * 8 + 1) * LINE_MICROSECONDS

FIRST_START = (FIRST_VIEW - SKY_ROWS * ROW_BYTES) / 8
SECOND_START = (SECOND_VIEW - SKY_ROWS * ROW_BYTES) / 8

.code

; Waits for a sync first, so that the first interrupt is at a known place.
StartInterrupts:
    lda #<HandleInterrupt
    sta IRQ1V
    lda #>HandleInterrupt
    sta IRQ1V + 1
    jsr WaitForSync
    lda #$80 | VIA_VSYNC | VIA_TIMER2
    sta SYSTEM_VIA + VIA_ENABLE
    cli
    rts

; With interrupts off. Keeps X.
WaitForSync:
    lda #$7F
    sta SYSTEM_VIA + VIA_FLAGS
    lda #VIA_VSYNC
@wait:
    bit SYSTEM_VIA + VIA_FLAGS
    beq @wait
    rts

ShowColours:
    .repeat 8, colour
        lda #colour << 4 | colour ^ 7
        sta ULA_PALETTE
    .endrepeat
    rts

; Turns all sixteen colours into colour A.
ShowOneColour:
    eor #7
    clc
@colour:
    sta ULA_PALETTE
    adc #$10
    bcc @colour
    rts

HandleInterrupt:
    cld
    txa
    pha
    tya
    pha
    lda SYSTEM_VIA + VIA_FLAGS
    and #VIA_VSYNC
    beq @timer
    sta SYSTEM_VIA + VIA_FLAGS
    lda #0
    sta beamInView
    lda #<SYNC_TO_VIEW
    ldx #>SYNC_TO_VIEW
    jsr StartTimer
    jmp @return
@timer:
    bit beamInView
    bmi @end
    jsr EnterView
    jmp @return
@end:
    jsr LeaveDash
@return:
    pla
    tay
    pla
    tax
    lda INTERRUPTED_A
    rti

; X and A are the high and low bytes of the time, in microseconds.
StartTimer:
    sta SYSTEM_VIA + VIA_TIMER2_LOW
    stx SYSTEM_VIA + VIA_TIMER2_HIGH
    rts

; Gives the colours back. The beam is on the view's top lines, which look the same in either palette.
EnterView:
    lda viewStartHigh                   ; 0 until there is a picture to show
    beq @shown
    jsr ShowColours
    ldx #LAMPS - 1
@lamp:
    lda lampPalette, x
    sta ULA_PALETTE
    dex
    bpl @lamp
@shown:
    dec beamInView
    lda #<(VIEW_TO_END - 2 * LINE_MICROSECONDS)
    ldx #>(VIEW_TO_END - 2 * LINE_MICROSECONDS)
    jsr StartTimer

    ldy #2
    lda (adcAddress), y
    sta stickAcross
    dey
    lda (adcAddress), y
    sta stickAcross + 1
    tya                                 ; Channel 1, to eight bits
    dey
    sta (adcAddress), y
    rts

; The beam has left the picture: the next one may go on show, and everything turns one colour for the top of the sky.
LeaveDash:
    lda SYSTEM_VIA + VIA_TIMER2_LOW     ; Clears the interrupt
    inc beamInView
    jsr ShowPictureIfDue
    lda viewStartHigh
    beq @sky                            ; BLACK
    lda skyShown
@sky:
    jsr ShowOneColour

    ldy #1
    lda (adcAddress), y
    sta stickForward
    dey
    lda #ADC_TEN_BITS                   ; Channel 0
    sta (adcAddress), y
    inc scanTurn                        ; Every other field is often enough for the keys
    lda scanTurn
    lsr
    bcs ScanKeys
    rts

; Shows a picture every third field. A late one lets the next come a field early, which keeps the clock true.
ShowPictureIfDue:
    ldx fieldsOwed
    cpx #FIELDS_PER_STEP + 1
    bcs @counted
    inx
    stx fieldsOwed
@counted:
    bit pictureReady
    bpl @done
    txa
    sec
    sbc #FIELDS_PER_STEP
    bcc @done
    sta fieldsOwed
    inc pictureReady

    ldx #>FIRST_START
    ldy #<FIRST_START
    lda readyPage
    beq @start
    ldx #>SECOND_START
    ldy #<SECOND_START
@start:
    stx viewStartHigh
    lda #CRTC_START_HIGH
    sta CRTC_SELECT
    stx CRTC_DATA
    lda #CRTC_START_LOW
    sta CRTC_SELECT
    sty CRTC_DATA
@done:
    rts

; Adds the keys that are down to keysSeen, so that a tap between two steps is not lost.
ScanKeys:
    lda #$7F
    sta SYSTEM_VIA + VIA_DIRECTION_A
    lda #LATCH_KEYBOARD
    sta SYSTEM_VIA + VIA_PORT_B
    ldx #KEY_BYTES * 8 - 1
@key:
    lda keyNumbers, x
    sta SYSTEM_VIA + VIA_PORT_A
    lda SYSTEM_VIA + VIA_PORT_A
    asl
    ror keysScanned + 2
    ror keysScanned + 1
    ror keysScanned
    dex
    bpl @key
    lda #LATCH_KEYBOARD | LATCH_SET
    sta SYSTEM_VIA + VIA_PORT_B

    ldx #KEY_BYTES - 1
@byte:
    lda keysScanned, x
    ora keysSeen, x
    sta keysSeen, x
    dex
    bpl @byte
    rts

.segment "LOW_TABLES"

; Places in the keyboard matrix, from bit 7 of menuKeys down to bit 0 of drivingKeys.
keyNumbers:
    .byte $39, $29, $19, $79, $49, $11, $31, $30    ; Up Down Left Right Return 3 2 1
    .byte $00, $70, $71, $72, $14, $74, $69, $59    ; Shift Escape f1 f2 f4 f5 Copy Delete
    .byte $56, $57, $62, $51, $41, $10, $60, $23    ; L ; Space S A Q Tab T
