; RS423, on the 6850's interrupts. It also carries the printer's bytes after *FX5,2.

.include "os.inc"

ACIA_FAULTS = $70

.segment "OS_SERIAL"
public send_serial
    ldx #BUFFER_SERIAL_OUT
    jsr insert_or_wait
public start_sending
    lda #ACIA_SEND_IRQ
    bne set_transmitter

; With nothing to send, RTS says whether we can take more: input must be on, with room in its buffer.
public update_handshake
    lda acia_copy
    and #ACIA_TRANSMITTER
    cmp #ACIA_SEND_IRQ
    beq serial_done
stop_sending:
    bit acia_copy
    bpl @refuse
    ldx #BUFFER_SERIAL_IN
    sec
    jsr call_count
    lda #0
    cpx serial_margin
    bcs set_transmitter
@refuse:
    lda #ACIA_RTS_HIGH
set_transmitter:
    ldy #<~ACIA_TRANSMITTER

; The control register becomes (itself AND Y) EOR A.
public change_acia
    php
    sei
    sta masked_pointer
    tya
    and acia_copy
    eor masked_pointer
    sta acia_copy
    bit tape_busy
    bmi :+
    sta ACIA_CONTROL
:   plp
serial_done:
    rts

; OSBYTE 2: X is 0 for the keyboard, 1 for RS423, and 2 for the keyboard while RS423 is listened to.
public select_input
    lda input_source
    pha
    txa
    and #1
    sta input_source
    cpx #1
    lda #0
    ror a
    ldy #<~ACIA_RECEIVE_IRQ
    jsr change_acia
    jsr update_handshake
    pla
    tax
    rts

.segment "OS_SERIAL_IRQ"
; Tape loaders wait for carrier, as an RS423 fault, without enabling the 6850's interrupt. So the clock tick looks too.
public poll_carrier
    lda ACIA_STATUS
    bit tape_busy
    bmi :+
    tax
    and #ACIA_CARRIER
    bne take_serial_status
:   rts

; A is the 6850's status.
public serial_interrupt
    tax
take_serial_status:
    and #ACIA_RECEIVED | ACIA_CARRIER
    beq @send
    ldy ACIA_DATA
    txa
    and #ACIA_FAULTS | ACIA_CARRIER
    bne @fault
    lda serial_ignored
    bne @done
    ldx #BUFFER_SERIAL_IN
    jsr insert_input
    jmp update_handshake
@fault:
    txa
    lsr a
    tax
    tya
    ldy #EVENT_SERIAL_FAULT
    jmp raise_event
; The printer's buffer follows ours, and takes its turn if it is for this socket.
@send:
    ldx #BUFFER_SERIAL_OUT - 1
@buffer:
    inx
    jsr call_remove
    bcs @empty
    sty ACIA_DATA
@done:
    rts
@empty:
    lda #PRINTER_SERIAL
    eor printer_type
    bne :+
    cpx #BUFFER_PRINTER
    bcc @buffer
    ror printer_idle
:   jmp stop_sending
