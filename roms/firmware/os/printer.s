; The printer: its buffer, the parallel port on the user VIA, and a user's own driver.

.include "os.inc"

; What UPTV is told.
.enum
    DRIVER_POLL
    DRIVER_WAKE
    DRIVER_VDU_2
    DRIVER_VDU_3
    DRIVER_CHANGED = 5
.endenum

STROBE_BITS = $0E               ; CA2, in the PCR
STROBE_LOW  = $0C

.segment "OS_PRINTER"
; VDU 1.
public print_parameter
    lda vdu_status
    lsr a
    lda vdu_queue_end - 1
    bcs print_anything
    rts

public print_character
    cmp printer_ignores
    beq printed
print_anything:
    tay
    lda output_streams
    and #STREAM_NO_PRINTER
    bne printed
    tya
    ldx #BUFFER_PRINTER
    ldy printer_type
    beq printed
    jsr insert_or_wait
    php
    sei
    bit printer_idle
    bpl @done
    lsr printer_idle
    lda printer_type
    cmp #PRINTER_SERIAL
    bcc @parallel
    beq @serial
    lda #DRIVER_WAKE
    jsr tell_driver
    ror printer_idle            ; it answers with C clear if it has become busy
    plp
    rts
@serial:
    jsr start_sending
    plp
    rts
@parallel:
    jsr feed_parallel_port
@done:
    plp
printed:
    rts

; Strobes out the next byte. The printer's acknowledgement, on CA1, interrupts and brings us back for another.
public feed_parallel_port
    lda #IRQ_PRINTER
    sta USER_VIA + IFR
    ldx #BUFFER_PRINTER
    jsr call_remove
    bcs printer_dormant
    sty USER_VIA + ORA_HANDSHAKE
    lda #IRQ_ENABLE | IRQ_PRINTER
    sta USER_VIA + IER
    lda USER_VIA + PCR
    ora #STROBE_BITS
    tax
    eor #STROBE_BITS ^ STROBE_LOW
    sta USER_VIA + PCR
    stx USER_VIA + PCR
    rts

; OSBYTE 123.
public printer_dormant
    lda #$80
    sta printer_idle
    rts

.segment "OS_PRINTER_DRIVER"
; OSBYTE 5 lets the old printer finish first.
public choose_printer
    cli
:   lda printer_idle
    ora escape_flag
    bpl :-
    sei
    lda printer_type
    pha
    stx printer_type
    lda #DRIVER_CHANGED
    jsr tell_driver
    pla
    tax
    rts

public printer_on
    lda #VDU_PRINTER
    jsr set_status
    lda #DRIVER_VDU_2
    bne tell_driver

public printer_off
    lda #VDU_PRINTER
    jsr clear_status
    lda #DRIVER_VDU_3
    bne tell_driver

; From the clock tick, while the printer is busy.
public poll_printer
    lda #DRIVER_POLL
tell_driver:
    ldx #BUFFER_PRINTER
    ldy printer_type
    sec
    jmp (UPTV)
