; Power-on and Break.

.include "os.inc"

.enum
    BREAK_SOFT
    BREAK_POWER_ON
    BREAK_HARD
.endenum
TICK_LATCH  = 10000 - 2         ; 100 Hz: a free-running timer's period is its latch + 2 us
OPCODE_RTI  = $40
OPCODE_JMP  = $4C
SOFT_KEY_BREAK = $CA

.segment "OS_RESET"
public reset
    sei
    cld
    ldx #$FF
    txs
    lda #OPCODE_RTI
    sta nmi_routine
    lda SYSTEM_VIA + IER        ; Break does not reset this chip; power-on does
    asl a
    pha
    beq @wipe
    lda break_effect
    and #2
    beq @wiped
@wipe:
    jsr wipe_memory
@wiped:
    jsr reset_chips
    ldy #BREAK_POWER_ON
    pla
    beq @known
    ldx #1                      ; Ctrl
    jsr key_is_down
    ldy #BREAK_SOFT
    bcc @known
    ldy #BREAK_HARD
@known:
    sty last_break
    jsr reset_variables
    lda startup_options
    jsr start_devices
    clc
    jsr call_break_intercept
    jsr claim_workspace
    jsr print_banner
    sec
    jsr call_break_intercept
    lda last_break
    bne @boot
    ldy #SOFT_KEY_BREAK
    ldx #BUFFER_KEYBOARD
    jsr call_insert
@boot:
    ldx #0                      ; Shift
    jsr key_is_down
    lda startup_options
    bcc :+
    eor #$08
:   and #$08
    tay                         ; 0 asks the filing system to boot the disc
    jsr start_filing_system
    jmp start_language

; Takes the machine back from whatever program had it, as Break would, and leaves it in MODE 7.
public take_over
    sei
    cld
    lda #OPCODE_RTI
    sta nmi_routine
    jsr reset_chips
    lda #BREAK_HARD
    sta last_break
    jsr reset_variables
    lda #7
    jsr start_devices
    jsr claim_workspace
    jsr print_banner
    ldy #$FF
start_filing_system:
    cli
    ldx #SERVICE_BOOT
    jsr service_call
    jmp OSNEWL

call_break_intercept:
    lda break_intercept
    eor #OPCODE_JMP
    bne :+
    jmp break_intercept
:   rts

print_banner:
    bit startup_message
    bpl :+
    print {CR, "pitwall open firmware", CR, CR}
:   rts

.segment "OS_RESET_CHIPS"
; Everything but the stack. The NMI routine's first byte stays, since the disc controller may interrupt.
wipe_memory:
    lda #0
    tay
:   sta a:0,y
    iny
    bne :-
    ldx #2
@page:
    stx masked_pointer + 1
    cpx #>nmi_routine
    bne @byte
    iny
@byte:
    sta (masked_pointer),y
    iny
    bne @byte
    inx
    bpl @page
    lda #$FF                    ; the start-up options are lost too
    sta startup_options
    jmp clear_soft_keys

reset_chips:
    lda #$7F
    sta SYSTEM_VIA + IER
    sta SYSTEM_VIA + IFR
    sta USER_VIA + IER
    sta USER_VIA + IFR
    lda #$0F
    sta SYSTEM_VIA + DDRB
    ldx #LATCH_HIGH + 3         ; no strobe to the sound and speech chips; the keyboard scans itself
:   stx SYSTEM_VIA + ORB
    dex
    cpx #LATCH_HIGH
    bcs :-
    lda #$04                    ; the keyboard interrupts on a rising edge
    sta SYSTEM_VIA + PCR
    lda #$60                    ; timer 1 runs free
    sta SYSTEM_VIA + ACR
    lda #<TICK_LATCH
    sta SYSTEM_VIA + T1L_LOW
    lda #>TICK_LATCH
    sta SYSTEM_VIA + T1C_HIGH
    lda #$FF                    ; the printer port
    sta USER_VIA + DDRA
    lda #$0E
    sta USER_VIA + PCR
    lda #ACIA_RESET
    sta ACIA_CONTROL
    rts

.segment "OS_RESET_VARIABLES"
; A soft Break keeps the later OSBYTE variables, the clock and the function keys.
reset_variables:
    lda #0
    ldx #$FF - vdu_status
:   sta vdu_status,x
    dex
    bpl :-
    ldx #vdu_variables - interval_timer - 1
:   sta interval_timer,x
    dex
    bpl :-
    ldx #VECTOR_COUNT * 2 - 1
:   lda default_vectors,x
    sta USERV,x
    dex
    bpl :-
    ldx #kept_by_soft_break - default_variables
    lda last_break
    beq @copy
    jsr clear_soft_keys
    jsr read_links
    lda #0
    ldx #9
:   sta clocks,x
    dex
    bpl :-
    ldx #default_variables_end - default_variables
@copy:
    lda default_variables - 1,x
    sta os_variables + 165,x
    dex
    bne @copy
    lda #$80
    sta ram_size
    rts

; The eight links on the keyboard are keys 2-9, and read as 0 when made.
read_links:
    ldx #9
:   jsr key_is_down
    ror startup_options
    dex
    cpx #2
    bcs :-
    lda startup_options
    eor #$FF
    sta startup_options
    rts

; A is the screen mode.
start_devices:
    pha
    ldx #BUFFER_COUNT - 1
:   jsr buffer_reset
    dex
    bpl :-
    jsr sound_reset
    jsr printer_dormant
    jsr reset_tape
    jsr show_locks
    lda acia_copy
    sta ACIA_CONTROL
    lda serial_ula_copy
    sta SERIAL_ULA
    jsr implode_font
    pla
    jsr set_mode
    ldx adc_channels
    jsr adc_start
    lda #IRQ_ENABLE | IRQ_TIMER1 | IRQ_TIMER2 | IRQ_ADC | IRQ_VSYNC | IRQ_KEYBOARD
    sta SYSTEM_VIA + IER
    jmp find_roms

claim_workspace:
    ldy #$0E
    ldx #SERVICE_SHARED_SPACE
    jsr service_call
    ldx #SERVICE_PRIVATE_SPACE
    jsr service_call
    sty primary_oshwm
    sty oshwm
    rts

    fixed_data $D976, 253 - 166
default_variables:
    .addr os_variables, extended_vectors, rom_types, key_codes - $10, vdu_variables ; 166
    .byte 0, 0, 0, $0E, $0E, 1, 0, 0            ; 176
    .byte 0, 0, 0, $FF, 4, 4, 0, $FF            ; 184
    .byte $56, 25, 25, 25, 50, 8, 0, 0          ; 192
    .byte 0, 0, $20, 9, 0, 0, 0, 0              ; 200
    .byte 0, $50, 0, 3, $90, 100, 6, $81        ; 208
    .byte 0, 0, 0, 9, ESCAPE, 1, $D0, $E0       ; 216
    .byte $F0, 1, $80, $90, 0, 0, 0, $FF        ; 224
    .byte $FF, $FF, 0, 0, 0, 0                  ; 232
kept_by_soft_break:
    .byte 0, 0, 0, 0, $64, 5, 0, 1, 10          ; 238
    .byte 0, 0, 0, 0, 0, $FF                    ; 247
default_variables_end:
.assert * - default_variables = 253 - 166, error
