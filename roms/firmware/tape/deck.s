; The motor and the 6850: bytes and blocks, to and from the tape. The chip is polled, with interrupts enabled, so a
; loader's music and events go on.

SIDEWAYS = 1
.include "os.inc"
.include "tape.inc"

ULA_CASSETTE   = $85            ; the motor on, and a transmit clock of 19.2 kHz
ACIA_EIGHT_BITS = $10           ; with tape_speed: one stop bit and no parity
SYNC_BYTE      = $2A
CRC_POLYNOMIAL = $1021

.segment "TAPE_HEADER"
    .res 9
    .byte "pitwall tape", 0
public tape_mark
    .word TAPE_MARK
    .byte "pitwall offers", OFFER_READ
    .addr ROM_LANGUAGE_ENTRY, tape_mark + 1
    .byte 0

.segment "TAPE"
; The tone is on while RTS is low.
public start_recording
    lda #0
    beq start_deck
public start_playing
    lda #ACIA_RTS_HIGH
start_deck:
    ldx tape_or_rom
    bne no_rom_filing
    ldx #ACIA_RESET
    stx ACIA_CONTROL
    ldx #ULA_CASSETTE
    stx SERIAL_ULA
    ora tape_speed
    ora #ACIA_EIGHT_BITS
    sta ACIA_CONTROL
    lda #$80
    sta tape_busy
    cli
    rts

no_rom_filing:
    jsr begin_notice
    say {CR, "ROM filing system"}
    jmp give_notice

; Gives the chips back to RS423.
public stop_deck
    lda #0
    sta tape_busy
    lda #ACIA_RESET
    sta ACIA_CONTROL
    lda serial_ula_copy
    and #$7F
    sta serial_ula_copy
    sta SERIAL_ULA
    lda acia_copy
    sta ACIA_CONTROL
    rts

public check_escape
    bit escape_flag
    bmi :+
    rts
:   jsr stop_deck
    lda #126
    jsr OSBYTE
    raise 17, "Escape"

; Adds A to the CRC. Keeps A, X and Y.
add_to_crc:
    pha
    eor crc + 1
    sta crc + 1
    tya
    pha
    ldy #8
@bit:
    asl crc
    rol crc + 1
    bcc @next
    lda #>CRC_POLYNOMIAL
    eor crc + 1
    sta crc + 1
    lda #<CRC_POLYNOMIAL
    eor crc
    sta crc
@next:
    dey
    bne @bit
    pla
    tay
    pla
    rts

begin_crc:
    ldy #0
    sty crc
    sty crc + 1
    rts

; The next byte in A; or C is set if a run of carrier came first. Keeps X and Y.
receive:
    jsr check_escape
    lda ACIA_STATUS
    and #ACIA_CARRIER | ACIA_RECEIVED
    beq receive
    cmp #ACIA_CARRIER
    lda ACIA_DATA
    bcs :+
    jsr add_to_crc
    clc
:   rts

; Some loaders mend each header on a vertical sync, and its CRC lasts a little less than a field. Half a byte's time
; more makes sure of one. Keeps X.
let_header_settle:
    ldy #0
:   jsr return
    jsr return
    dey
    bne :-
    rts

; Waits for a block and reads its header. Z is clear, and block_fault set, if that is damaged.
public read_header
    jsr receive
    bcc read_header
:   jsr receive
    bcs :-
    cmp #SYNC_BYTE
    bne read_header
    ldx #ERROR_HEADER
    jsr begin_crc
@letter:
    jsr receive
    bcs @cut_short
    sta header,y
    cmp #0
    beq @fields
    iny
    cpy #LONGEST_NAME + 1
    bne @letter
@cut_short:
    lda #0
    sta header,y
    beq note_fault
@fields:
    ldy #HEADER_LOAD
:   jsr receive
    bcs note_fault
    sta header,y
    iny
    cpy #HEADER_END
    bne :-
    jsr let_header_settle

; A sound CRC, taken in after the bytes that it covers, leaves nothing.
check_crc:
    lda crc
    ora crc + 1
    bne note_fault
no_fault:
    ldx #0
note_fault:
    stx block_fault
    txa
    rts

; Z is set if the block has no data. It has 256 bytes at most.
has_data:
    lda header + HEADER_LENGTH
    ora header + HEADER_LENGTH + 1
    rts

; Z is set if Y has reached the end of the block's data.
at_block_end:
    tya
    beq :+
    lda header + HEADER_LENGTH + 1
    bne :+
    cpy header + HEADER_LENGTH
:   rts

; Reads the data after a header, to tape_address if A is negative. Ends as read_header does.
public read_data
    sta keeping
    jsr has_data
    beq no_fault
    ldx #ERROR_DATA
    jsr begin_crc
@byte:
    jsr receive
    bcs @carrier
    bit keeping
    bpl :+
    sta (tape_address),y
:   iny
    jsr at_block_end
    bne @byte
    jsr receive
    bcs note_fault
    jsr receive
    bcs note_fault
    bcc check_crc
@carrier:
    tya                         ; a block shorter than its header says is sound if it ended with its CRC
    bne check_crc
    beq note_fault

; Keeps A, X and Y.
send:
    pha
:   jsr check_escape
    lda ACIA_STATUS
    and #ACIA_READY
    beq :-
    pla
    sta ACIA_DATA
    jmp add_to_crc

send_crc:
    ldx crc
    lda crc + 1
    jsr send
    txa
    jmp send

; Lets the carrier run for X tenths of a second.
public send_carrier
    ldy #5
@field:
    lda vsync_counter
:   jsr check_escape
    cmp vsync_counter
    beq :-
    dey
    bne @field
    dex
    bne send_carrier
    rts

; Writes header, and its data from tape_address.
public write_block
    lda #SYNC_BYTE
    jsr send
    jsr begin_crc
:   lda header,y
    jsr send
    iny
    tax
    bne :-
    ldy #HEADER_LOAD
:   lda header,y
    jsr send
    iny
    cpy #HEADER_CRC
    bne :-
    jsr send_crc
    jsr has_data
    beq @drain
    jsr begin_crc
:   lda (tape_address),y
    jsr send
    iny
    jsr at_block_end
    bne :-
    jsr send_crc
@drain:
    ldx #1                      ; the chip still holds two bytes
    jmp send_carrier
