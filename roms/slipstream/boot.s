; Takes the machine over. This runs once, from memory that then becomes the second view.

.import __WORK_TABLES_LOAD__, __WORK_TABLES_RUN__, __WORK_TABLES_SIZE__

POWER_ON_RESET = 1

.segment "LOADER"

Boot:
    lda #200                            ; No Escape, and Break is to leave PowerOn in memory
    ldx #1
    jsr CallOsbyte
    lda #114                            ; No shadow screen, on machines that have one
    ldx #1
    jsr CallOsbyte
    lda #22
    jsr OSWRCH
    lda #7
    jsr OSWRCH
    jsr ReadRecords
    lda #140                            ; *TAPE, so that the disc system lets go of its memory
    ldx #0
    jsr CallOsbyte
    lda #0                              ; Which machine is this?
    ldx #1
    jsr CallOsbyte
    stx machineType
    lda #253                            ; When the ROMs next claim their workspace, they are to start afresh
    ldx #POWER_ON_RESET
    jsr CallOsbyte

    sei
    cld
    ldx #$FF
    txs
    jsr SilenceInterrupts
    jsr ClearMemory
    jsr MoveGame
    jsr NoteMachine
    jsr TakeRecords
    jsr SetUpDisplay
    jsr UnpackCockpit
    jsr InterceptBreak

    lda #>squaresLo
    sta factor + 1
    lda #>squaresHi
    sta factorInHighs + 1
    lda #>FillLine
    sta spanStart + 1
    lda #>SpriteStores
    sta spriteEntry + 1
    inc randomBits
    ldx #OPTIONS - 1
@option:
    lda usualOptions, x
    sta options, x
    dex
    bpl @option
    jsr MakeSprites
    jmp StartGame

usualOptions:
    .byte EVENT_QUICK_RACE, 1, CLASS_NOVICE, USUAL_LAPS, USUAL_WING

; Leaves the records in recordsRead, which stays as zeros if they are missing, unreadable or the wrong length.
ReadRecords:
    tsx
    stx @stack + 1
    lda #<@stack
    sta BRKV
    lda #>@stack
    sta BRKV + 1
    lda #OSFILE_INFO
    ldx #<@info
    ldy #>@info
    jsr OSFILE
    lda @info + 10
    eor #RECORDS_SIZE
    ora @info + 11
    ora @info + 12
    bne @stack
    lda #OSFILE_LOAD
    ldx #<@load
    ldy #>@load
    jsr OSFILE
@stack:
    ldx #0
    txs
    cli
    rts
@info:
    .word @name
    .res 16
@load:
    .word @name, recordsRead, IO_PROCESSOR
    .res 12
@name:
    .byte "RECORDS", 13

; Takes them only if they make sense.
TakeRecords:
    lda recordsRead + bestTitle - records
    cmp #CLASS_EXPERT + 1
    bcs @done
    ldx #RECORDS_SIZE - 1
@check:
    lda recordsRead, x
    cmp #$A0
    bcs @done
    and #$0F
    cmp #10
    bcs @done
    dex
    bpl @check
    ldx #RECORDS_SIZE - 1
@take:
    lda recordsRead, x
    sta records, x
    dex
    bpl @take
@done:
    rts

recordsRead:    .res RECORDS_SIZE
machineType:    .res 1
keptRead:       .res KEPT_BYTES

CallOsbyte:
    ldy #0
    jmp OSBYTE

SilenceInterrupts:
    lda #$7F
    sta SYSTEM_VIA + VIA_ENABLE
    sta USER_VIA + VIA_ENABLE
    lda #3                              ; Master reset
    sta ACIA_CONTROL
    lda #0                              ; Timer 2 counts time, and the ports are not latched
    sta SYSTEM_VIA + VIA_AUXILIARY
    rts

; Clears the variables, after noting the bytes of page &0D that the filing system will want back.
ClearMemory:
    ldx #KEPT_BYTES - 1
@kept:
    lda EXTENDED_FSCV, x
    sta keptRead, x
    dex
    bpl @kept
    lda #0
    tax
@byte:
    sta $00, x
    .repeat 3, page
        sta $0300 + page * $100, x
    .endrepeat
    inx
    bne @byte
    rts

NoteMachine:
    ldx #KEPT_BYTES - 1
@kept:
    lda keptRead, x
    sta keptBytes, x
    dex
    bpl @kept
    lda #>ADC_MODEL_B
    sta adcAddress + 1
    lda #<ADC_MODEL_B
    ldy machineType
    cpy #3
    bcc @found
    sty isMaster
    lda #<ADC_MASTER
@found:
    sta adcAddress
    lda #$80
    sta stickAcross + 1
    sta stickForward
    rts

; The screen stays black until the first picture is ready.
SetUpDisplay:
    lda #$14                            ; 2 MHz, 16 colours
    sta ULA_CONTROL
    lda #BLACK
    jsr ShowOneColour

    ldx #crtcSettingsEnd - crtcSettings - 1
@register:
    stx CRTC_SELECT
    lda crtcSettings, x
    sta CRTC_DATA
    dex
    bpl @register

    lda #$0F
    sta SYSTEM_VIA + VIA_DIRECTION_B
    lda #LATCH_WRAP_0 | LATCH_SET       ; Both set: the display wraps by 10K
    sta SYSTEM_VIA + VIA_PORT_B
    lda #LATCH_WRAP_1 | LATCH_SET
    sta SYSTEM_VIA + VIA_PORT_B
    rts

crtcSettings:
    .byte 127, COLUMNS, 98, $28         ; Across: total, shown, sync position, sync widths
    .byte TOTAL_ROWS - 1, 0             ; Down: 312 lines
    .byte SKY_ROWS + VIEW_ROWS + DASH_ROWS, SYNC_ROW
    .byte 0, 7                          ; No interlace, 8 lines a row
    .byte $20, 0                        ; No cursor
crtcSettingsEnd:

MoveGame:
    lda #>LOAD_ADDRESS
    sta source + 1
    lda #>__GAME_START__
    sta screen + 1
    ldx #>(__GAME_SIZE__ + 255)
    ldy #0
@byte:
    lda (source), y
    sta (screen), y
    iny
    bne @byte
    inc source + 1
    inc screen + 1
    dex
    bne @byte
    ldx #<__WORK_TABLES_SIZE__
@table:
    lda __WORK_TABLES_LOAD__ - 1, x
    sta __WORK_TABLES_RUN__ - 1, x
    dex
    bne @table
    rts

; Copies the cockpit's picture to the dashboard. Its two halves follow each other, each stored line by line.
UnpackCockpit:
    lda #<cockpitPicture
    sta source
    lda #>cockpitPicture
    sta source + 1
    jsr @half
    lda #SCREEN_WIDTH / 2
    sta boxLeft
@half:
    lda #VIEW_LINES
    sta line
@line:
    lda boxLeft
    ldx line
    jsr FindPixel
    ldx #COLUMNS / 2
    ldy #0
@byte:
    lda (source), y
    sta (screen), y
    inc source
    bne @column
    inc source + 1
@column:
    lda screen
    clc
    adc #8
    sta screen
    bcc @next
    inc screen + 1
@next:
    dex
    bne @byte
    inc line
    lda line
    cmp #PAGE_LINES
    bne @line
    rts

InterceptBreak:
    ldx #2
@byte:
    lda @jump, x
    sta BREAK_INTERCEPT, x
    dex
    bpl @byte
    rts
@jump:
    jmp PowerOn

.segment "NMI"

    rti                                 ; A stray interrupt from the disc controller comes here
