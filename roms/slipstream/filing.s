; Circuits and records, through the ordinary filing system.
;
; The game has overwritten the workspace of the OS and of the disc system. So it swaps those pages with a blank view,
; has the ROMs claim their workspace as they do at power-on, and swaps back afterwards. The OS keeps page 2 throughout.

FILE_BUFFER = SECOND_VIEW + DASH_ROWS * ROW_BYTES   ; Just past where OpenPage keeps the dashboard
SWAP_PAGE = >(FIRST_VIEW + 255)
NOTICE_LINE = VIEW_LINES - 8            ; The second view's last row is all that shows meanwhile
NOTICE_START = ($8000 - ROW_BYTES) / 8
NOTICE_SYNC_ROW = SYNC_ROW - 9
DISC_PATIENCE = 250                     ; Fields. An empty drive never answers
FAULT_FIELDS = 75

OSFILE_SAVE = 0
OSFILE_INFO = 5
OSFILE_LOAD = $FF

.code

; Loads circuit A, unless it is in use already. If it cannot be read, the one in use stays.
ChooseCircuit:
    cmp circuitNumber
    beq RecallRecord
    pha
    ora #'0'
    sta circuitFile + 5
    lda #NAME_LOADING
    ldx #circuitFile - fileNames
    ldy #OSFILE_LOAD
    jsr UseDisc
    pla
    bcs @done
    sta circuitNumber
    ldx #0
@byte:
    .repeat 5, page                     ; The last overlaps the one before
        lda FILE_BUFFER + .min(page * 256, CIRCUIT_BYTES - 256), x
        sta circuit + .min(page * 256, CIRCUIT_BYTES - 256), x
    .endrepeat
    inx
    bne @byte
@done:
    jsr ClearViews

RecallRecord:
    ldy circuitNumber
    .repeat 3, n
        lda recordTimes + n * MOST_CIRCUITS - 1, y
        sta lapRecord + n
    .endrepeat
    rts

KeepRecord:
    ldy circuitNumber
    .repeat 3, n
        lda lapRecord + n
        sta recordTimes + n * MOST_CIRCUITS - 1, y
    .endrepeat
    lda wing
    sta recordWings - 1, y
    sta recordsChanged
    rts

; The disc takes a second or two, so a new record waits until the car is not being driven.
SaveRecordsIfDue:
    lda recordsChanged
    beq @done
    lda gameState
    eor #STATE_RACING
    ora paused
    beq @done
    ldx #recordsFile - fileNames
    .assert recordsFile = fileNames, error, "X is taken to be 0"
    stx recordsChanged
    lda #NAME_SAVING
    ldy #OSFILE_SAVE
    jsr UseDisc
    jmp ClearViews
@done:
    rts

; Shows name A, and does OSFILE Y to the file whose name is at offset X. Sets the carry if that fails, after showing
; the next name. Leaves the screen blank.
UseDisc:
    pha
    jsr BlankScreen
    jsr DescribeFile
    jsr Silence
    lda #0
    sta drawPage
    DRAW_BOXES wholeView
    pla
    pha
    jsr PrintNotice
    sei
    lda #VIA_TIMER2
    sta SYSTEM_VIA + VIA_ENABLE
    ldx #noticeDisplay - displays
    jsr SetDisplay
    jsr ShowColours

    jsr SwapWorkspace
    jsr CallFilingSystem
    jsr SwapWorkspace
    pla
    bit discFailed
    bpl @resume
    clc
    adc #1
    jsr PrintNotice
    ldx #FAULT_FIELDS
@wait:
    jsr WaitForSync
    dex
    bne @wait
@resume:
    lda #BLACK
    jsr ShowOneColour
    ldx #gameDisplay - displays
    jsr SetDisplay
    jsr StartInterrupts
    lda #0
    sta drawPage
    lda discFailed
    asl
    rts

PrintNotice:
    pha
    lda #VIEW_PAGES_APART
    sta drawPage
    DRAW_BOXES noticeRow
    lda #INK_YELLOW
    ldx #(SCREEN_WIDTH - 16 * GLYPH_WIDTH) / 2
    ldy #NOTICE_LINE
    jsr MovePen
    pla
    jmp PrintName

; Gives the CRTC the four pairs of register and value at offset X.
SetDisplay:
    ldy #4
@register:
    lda displays, x
    sta CRTC_SELECT
    lda displays + 1, x
    sta CRTC_DATA
    inx
    inx
    dey
    bne @register
    rts

; Exchanges page 0, the cars in page 1, page 3 and pages &0D to &1F with the first view.
SwapWorkspace:
    ldx #$1F
    lda #SWAP_PAGE + 21
    sta @viewRead + 2
    sta @viewWrite + 2
@page:
    stx @ownRead + 2
    stx @ownWrite + 2
    ldy #0
    cpx #1
    bne @byte
    ldy #$C0                            ; The stack stays
@byte:
    dey
@ownRead:
    lda a:0, y
@viewRead:
    ldx a:0, y
@viewWrite:
    sta a:0, y
    txa
@ownWrite:
    sta a:0, y
    tya
    bne @byte
    dec @viewRead + 2
    dec @viewWrite + 2
    ldx @ownRead + 2
    cpx #$0D
    bne @below
    ldx #4
@below:
    dex
    cpx #2
    beq @below
    txa
    bpl @page
    rts

; ---- From here on, nothing may use the game's variables or anything in the pages that are swapped.
.assert * >= $2000, lderror, "The filing system's caller is in the pages that it swaps"

; Break comes here, even in the middle of a swap. The ROMs must start afresh, and they take a system VIA with no
; interrupts enabled to mean that the power has just come on.
PowerOn:
    sei
    lda #$7F
    sta SYSTEM_VIA + VIA_ENABLE
    jmp (RESET_VECTOR)

CallFilingSystem:
    lda #OPCODE_RTI
    sta NMI_ROUTINE
    ldx #KEPT_BYTES - 1
@kept:
    lda keptBytes, x
    sta EXTENDED_FSCV, x
    dex
    bpl @kept
    jsr GuardDiscCalls
    lda isMaster                        ; Its ROMs' workspace is out of the game's reach
    bne @select
    ldy #$0E
    ldx #SERVICE_SHARED_SPACE
    jsr CallRoms
    ldx #SERVICE_PRIVATE_SPACE
    jsr CallRoms
@select:
    ldx #<discCommand
    ldy #>discCommand
    jsr OSCLI

; A file is read or replaced only if it is there already, with the right address and length. So nothing is written to
; another game's disc, and nothing too long is read.
TransferFile:
    lda #OSFILE_INFO
    jsr CallOsfile
    cmp #1
    bne LeaveDisc
    lda fileBlock + 3
    eor #>FILE_BUFFER
    ora fileBlock + 12
    bne LeaveDisc
    lda fileBlock + 10
    cmp fileLength
    bne LeaveDisc
    lda fileBlock + 11
    cmp fileLength + 1
    bne LeaveDisc
    lda fileAction
    jsr CallOsfile
    inc discFailed

; Errors and the watchdog come here too.
LeaveDisc:
    sei
    ldx discStack
    txs
    lda #0
    sta discFields
    lda #140                            ; *TAPE, so that the disc system lets go of its memory
    ldx #0
    ldy #0
    jsr OSBYTE
    sei
    rts

; Makes an error, or too long a wait, return from the caller's own caller with discFailed set.
GuardDiscCalls:
    tsx
    inx
    inx
    stx discStack
    lda #$FF
    sta discFailed
    lda #DISC_PATIENCE
    sta discFields
    lda #<LeaveDisc
    sta BRKV
    lda #>LeaveDisc
    sta BRKV + 1
    lda #<Watchdog
    sta IRQ1V
    lda #>Watchdog
    sta IRQ1V + 1
    cli
    rts

Watchdog:
    lda #VIA_VSYNC
    sta SYSTEM_VIA + VIA_FLAGS
    dec discFields
    beq LeaveDisc
    lda INTERRUPTED_A
    rti

CallRoms:
    lda #143
    jmp OSBYTE

; OSFILE A. Each call writes over the block.
CallOsfile:
    pha
    ldx #freshBlockEnd - freshBlock - 1
@byte:
    lda freshBlock, x
    sta fileBlock + 2, x
    dex
    bpl @byte
    pla
    ldx #<fileBlock
    ldy #>fileBlock
    jmp OSFILE

; X is the name's offset, and Y what OSFILE is to do.
DescribeFile:
    sty fileAction
    txa
    clc
    adc #<fileNames
    sta fileBlock
    lda #>fileNames
    adc #0
    sta fileBlock + 1
    lda #<RECORDS_SIZE
    ldy #>RECORDS_SIZE
    cpx #recordsFile - fileNames
    beq @length
    lda #<CIRCUIT_BYTES
    ldy #>CIRCUIT_BYTES
@length:
    sta fileLength
    sty fileLength + 1
    rts

fileNames:
recordsFile:    .byte "RECORDS", 13
circuitFile:    .byte "TRACK1", 13
discCommand:    .byte "DISC", 13

IO_PROCESSOR = $FFFF
freshBlock:
    .word FILE_BUFFER, IO_PROCESSOR, 0, IO_PROCESSOR
    .word records, IO_PROCESSOR, records + RECORDS_SIZE, IO_PROCESSOR
freshBlockEnd:

; These last only while the screen is blank.
fileBlock = FILE_BUFFER + $500
fileAction := fileBlock + 18
fileLength = fileAction + 1
discFailed = fileLength + 2             ; 255 or 0
discFields = discFailed + 1
discStack = discFields + 1

.segment "SPRITES"

keptBytes:      .res KEPT_BYTES

.rodata

displays:
noticeDisplay:
    .byte CRTC_ROWS_SHOWN, 1, CRTC_SYNC_ROW, NOTICE_SYNC_ROW
    .byte CRTC_START_HIGH, >NOTICE_START, CRTC_START_LOW, <NOTICE_START
gameDisplay:
    .byte CRTC_ROWS_SHOWN, SKY_ROWS + VIEW_ROWS + DASH_ROWS, CRTC_SYNC_ROW, SYNC_ROW
    .byte CRTC_START_HIGH, >FIRST_START, CRTC_START_LOW, <FIRST_START

.segment "BOXES"

wholeView:
    .byte INK_BLACK, 0, SCREEN_WIDTH, 0, VIEW_LINES
    .byte END_OF_LIST
noticeRow:
    .byte INK_BLACK, 0, SCREEN_WIDTH, NOTICE_LINE, VIEW_LINES
    .byte END_OF_LIST
