; IRQ and BRK, events, the 100 Hz clock, flashing colours and the ADC.

.include "os.inc"

    fixed_entry $DC1C
public interrupt
    sta irq_a
    pla
    pha
    and #$10
    bne :+
    jmp (IRQ1V)
:   jmp break_instruction

.segment "OS_BREAK"
break_instruction:
    cld
    push_xy
    tsx
    lda stack + 4,x
    sec
    sbc #1
    sta error_pointer
    lda stack + 5,x
    sbc #0
    sta error_pointer + 1
    bpl @error
    ldy #0                      ; unused ROM is all BRKs: no error number and no message
    lda (error_pointer),y
    iny
    ora (error_pointer),y
    jeq no_rom_routine
@error:
    lda current_rom
    sta rom_at_error
    stx call_x
    ldx #SERVICE_ERROR
    jsr service_call
    ldx language_rom
    bmi :+
    jsr select_rom
:   pull_xy
    lda irq_a
    cli
    jmp (BRKV)

    fixed_entry $DC93
public default_irq1
    cld
    lda irq_a
    pha
    push_xy
registers_saved:                ; a game that has saved them in the same order comes in here
    offer OFFER_CALL, registers_saved, registers_saved
.assert registers_saved = $DC9B, lderror
    lda SYSTEM_VIA + IFR
    and SYSTEM_VIA + IER
    and system_irq_mask
    lsr a
    lsr a
    bcs @vsync
    and #(IRQ_TIMER1 | IRQ_TIMER2 | IRQ_ADC) >> 2
    beq @other
    cmp #IRQ_TIMER1 >> 2
    bcs @tick
    cmp #IRQ_TIMER2 >> 2
    bcs @timer2
    jsr adc_finished
    jmp @done
@timer2:
    lda #IRQ_TIMER2
    sta SYSTEM_VIA + IFR
    bne @done
@tick:
    jsr clock_tick
    jmp @done
@vsync:
    jsr vertical_sync
@done:
    pull_xy
    pla
    sta irq_a
    rti
@other:
    lda SYSTEM_VIA + IFR
    and SYSTEM_VIA + IER
    and system_irq_mask
    lsr a
    bcc @serial
    bit all_ones                ; V set, C clear: a key has gone down
    clc
    jsr call_keyboard
    jmp @done
@serial:
    lda ACIA_STATUS
    and acia_irq_mask
    bpl @printer
    bit tape_busy
    bmi @printer
    jsr serial_interrupt
    jmp @done
@printer:
    lda USER_VIA + IFR
    and USER_VIA + IER
    and user_irq_mask
    and #IRQ_PRINTER
    beq @unknown
    ldx printer_type
    cpx #PRINTER_PARALLEL
    bne @unknown
    jsr feed_parallel_port
    jmp @done
@unknown:
    ldx #SERVICE_INTERRUPT
    jsr service_call
    beq @done
    pull_xy
    pla
    sta irq_a
    jmp (IRQ2V)

    fixed_entry $DE89
public default_irq2
    lda irq_a
    rti

.segment "OS_VSYNC"
; For setting V with BIT.
public all_ones
    .byte $FF

vertical_sync:
    dec vsync_counter
    lda flash_counter
    beq @event
    dec flash_counter
    bne @event
    lda ula_control_copy
    eor #1
    sta ula_control_copy
    sta ULA_CONTROL
    ldx flash_mark
    lsr a
    bcc :+
    ldx flash_space
:   stx flash_counter
@event:
    ldy #EVENT_VSYNC
    jsr raise_event
    lda #IRQ_VSYNC
    sta SYSTEM_VIA + IFR
    rts

.segment "OS_TICK"
; The new time goes into the other copy, so a program that reads the clock directly never sees half of a carry.
clock_tick:
    lda #IRQ_TIMER1
    sta SYSTEM_VIA + IFR
    lda clock_switch
    tax
    eor #5 ^ 10
    tay
    sec
.repeat 5, place
    lda clocks - 1 - place,x
    adc #0
    sta clocks - 1 - place,y
.endrepeat
    sty clock_switch
    ldx #4
:   inc interval_timer,x
    bne @inkey
    dex
    bpl :-
    ldy #EVENT_TIMER
    jsr raise_event
@inkey:
    lda inkey_timer             ; counts down, and stays at zero
    sec
    sbc #1
    tax
    lda inkey_timer + 1
    sbc #0
    bcc :+
    stx inkey_timer
    sta inkey_timer + 1
:   bit printer_idle
    bmi :+
    jsr poll_printer
:   lda event_enables + EVENT_SERIAL_FAULT
    beq :+
    jsr poll_carrier
:   jsr sound_tick
    bit ADC_CONTROL             ; any use of port B clears the converter's interrupt, so one may have been lost
    bvc :+
    jsr adc_finished
:   lda newest_key
    ora older_key
    beq @done
    bit all_ones                ; V and C set: keys are held
    sec
    jmp call_keyboard
@done:
    rts

.segment "OS_EVENTS"
; OSEVEN: event Y, if enabled, with A passed on in Y. C is set if it was disabled. Keeps A.
public raise_event
    php
    sei
    pha
    lda event_enables,y
    beq @disabled
    pla
    pha
    sta masked_pointer
    tya
    ldy masked_pointer
    jsr call_event
    pla
    plp
    clc
    rts
@disabled:
    pla
    plp
    sec
    rts

call_event:
    jmp (EVNTV)

; Channels are converted in turn, from the highest down.
adc_finished:
    lda #IRQ_ADC
    sta SYSTEM_VIA + IFR
    ldx adc_channel
    beq adc_idle
    lda ADC_LOW
    sta adc_low_bytes - 1,x
    lda ADC_HIGH
    sta adc_high_bytes - 1,x
    stx adc_last_channel
    txa
    ldy #EVENT_ADC
    jsr raise_event
    ldx adc_channel
    dex
    bne adc_start
    ldx adc_channels

; Starts converting channel X, 1-4; 0 stops.
public adc_start
    cpx #5
    bcc :+
    ldx #4
:   stx adc_channel
    txa
    beq adc_idle
    dex
    txa
    ldx adc_precision
    cpx #8
    beq :+
    ora #$08                    ; the long conversion
:   sta ADC_CONTROL
adc_idle:
    rts
