; OSBYTE. A handler runs with interrupts masked and gets A, X and Y; its X, Y and C go back to the caller.

.include "os.inc"

LOW_CALLS      = 22
FIRST_HIGH     = 117
AFTER_HIGH     = 161
FIRST_VARIABLE = 166

.segment "OS_OSBYTE"
handlers:
    .addr os_version, set_user_flag, select_input, select_output                ; 0
    .addr set_cursor_keys, choose_printer, set_printer_ignores, set_baud_rate ; 4
    .addr set_baud_rate, set_flash_period, set_flash_period, set_repeat_delay   ; 8
    .addr set_repeat_period, switch_event, switch_event, flush_class            ; 12
    .addr set_adc_channels, force_conversion, clear_soft_keys, wait_for_vsync   ; 16
    .addr explode_font, flush_buffer                                            ; 20
    .addr read_vdu_status, reflect_locks, close_exec_and_spool                  ; 117
    .addr set_keys_pressed, scan_keys, scan_all_keys, printer_dormant                    ; 120
    .addr clear_escape, set_escape, acknowledge_escape, end_of_file             ; 124
    .addr adval, inkey, high_address, read_oshwm                                ; 128
    .addr read_himem, himem_for_mode, read_text_cursor, read_screen_character   ; 132
    .addr user_code, set_motor, checked_insert, filing_option                   ; 136
    .addr select_tape, select_rom_filing, enter_language, service_call                ; 140
    .addr set_tv, checked_remove, read_fred, write_fred                         ; 144
    .addr read_jim, write_jim, read_sheila, write_sheila                        ; 148
    .addr checked_examine, insert_input, set_ula_control, set_ula_palette       ; 152
    .addr set_acia, return, return, return                                      ; 156: no Tube, no speech
    .addr read_vdu_variable                                                     ; 160
.assert * - handlers = 2 * (LOW_CALLS + AFTER_HIGH - FIRST_HIGH), error

.segment "OS_OSBYTE_CALL"
public osbyte_call
    begin_call
    cmp #FIRST_HIGH             ; the calls below this have no use for Y, and clear it
    bcs :+
    ldy #0
    sty call_y
:   cmp #LOW_CALLS
    bcc @listed
    cmp #FIRST_VARIABLE
    bcs @variable
    cmp #AFTER_HIGH
    bcs @unknown
    sbc #FIRST_HIGH - LOW_CALLS - 1
    bcc @unknown
    cmp #LOW_CALLS
    bcc @unknown
@listed:
    asl a
    tay
    lda handlers,y
    sta masked_pointer
    lda handlers + 1,y
    sta masked_pointer + 1
    lda call_a
    ldy call_y
    sec                         ; where C means nothing it is still as on a BBC Micro, since loaders decode with it
    jsr call_masked_pointer
    jmp finish_call
@variable:
    jsr change_variable
    jmp finish_call
@unknown:
    ldx #SERVICE_OSBYTE

; Offers an OSBYTE or OSWORD to the ROMs as service X. V is set if none knows it.
public offer_call
    jsr service_call
    bne @refused
    ldx call_x
    jmp finish_call
@refused:
    ldy call_y
    plp
    pla
    bit all_ones
    rts

; Restores the caller's A and flags, but for C.
public finish_call
    ror a
    plp
    rol a
    pla
    clv
    rts

public call_masked_pointer
    jmp (masked_pointer)

; Variable A becomes (itself AND Y) EOR X. X is its old value and Y the next variable.
change_variable:
    tax
    lda os_variables,x
    pha
    ldy os_variables + 1,x
    and call_y
    eor call_x
    sta os_variables,x
    pla
    tax
    rts

.macro set_variable variable
    lda #variable - os_variables
    bne replace_variable
.endmacro

set_user_flag:
    set_variable user_flag
select_output:
    clc
    set_variable output_streams
set_cursor_keys:
    clc
    set_variable cursor_keys
set_printer_ignores:
    set_variable printer_ignores
set_repeat_delay:
    set_variable repeat_delay
set_repeat_period:
    txa
    bne :+
    lda #50
    sta repeat_delay
    lda #8
    sta call_x
:   set_variable repeat_period
set_flash_period:
    and #1
    ora #flash_space - os_variables
    ldy flash_counter
    bne replace_variable
    stx flash_counter           ; flashing had stopped: it starts again with this period's colour
    pha
    lsr a
    lda ula_control_copy
    ora #1
    bcc :+
    and #$FE
:   sta ula_control_copy
    sta ULA_CONTROL
    pla
replace_variable:
    ldy #0
    sty call_y
    beq change_variable

.segment "OS_SETTINGS"
os_version:
    txa
    jeq raise_version
    ldx #1
    rts

; OSBYTE 7 and 8: the serial ULA has three bits for each direction. X and Y become its old setting.
set_baud_rate:
    lsr a
    lda serial_ula_copy
    pha
    txa
    and #$0F
    tay
    lda serial_ula_copy
    bcs @receive
    and #$F8
    ora baud_bits,y
    bcc @socket
@receive:
    and #$C7
    sta serial_ula_copy
    lda baud_bits,y
    asl a
    asl a
    asl a
    ora serial_ula_copy
@socket:
    ora #ULA_RS423
    eor serial_is_tape
    jmp write_serial_ula

baud_bits:
    .byte 4, 7, 3, 5, 1, 6, 2, 4, 0

set_motor:
    lda serial_ula_copy
    pha
    asl a
    cpx #1
    ror a
    sec
write_serial_ula:
    sta serial_ula_copy
    sta SERIAL_ULA
    pla
    tax
    tay
    rts

set_acia:
    lda acia_copy
    pha
    txa
    jsr change_acia
    pla
    tax
    rts

; OSBYTE 13 and 14: X becomes the old state.
switch_event:
    cpx #EVENT_COUNT
    bcs @done
    cmp #14
    beq :+
    lda #0
:   ldy event_enables,x
    sta event_enables,x
    tya
    tax
    clc
@done:
    rts

set_adc_channels:
    lda adc_channels
    pha
    jsr adc_start
    lda adc_channel
    sta adc_channels
    pla
    tax
    sec
    rts

force_conversion:
    lda #0
    sta adc_last_channel
    jmp adc_start

.segment "OS_QUERIES"
; OSBYTE 128: the buttons for X = 0, a channel for 1-4, and a buffer's state for negative X.
adval:
    txa
    bmi @buffer
    beq @buttons
    cpx #5
    bcs @buttons
    ldy adc_high_bytes - 1,x
    lda adc_low_bytes - 1,x
    tax
    rts
@buttons:
    lda SYSTEM_VIA + ORB
    lsr a
    lsr a
    lsr a
    lsr a
    and #3
    eor #3
    tax
    ldy adc_last_channel
    rts
@buffer:
    eor #$FF
    tax
    jsr check_buffer
    cpx #2                      ; bytes waiting in an input buffer, room in an output buffer
    jmp call_count

; Leaves the caller, with C set, unless X is a buffer.
check_buffer:
    cpx #BUFFER_COUNT
    bcc :+
    pla
    pla
:   rts

checked_insert:
    jsr check_buffer
    jmp call_insert

checked_remove:
    jsr check_buffer
    jmp call_remove

; OSBYTE 152: the next byte is at (masked_pointer),Y.
checked_examine:
    jsr check_buffer
    jsr call_examine
    bcs :+
    ldy buffer_out,x
:   rts

public wait_for_vsync
    lda vsync_counter
    cli
:   cmp vsync_counter
    beq :-
    rts

read_vdu_status:
    ldx vdu_status
    rts

read_vdu_variable:
    ldy vdu_variables + 1,x
    lda vdu_variables,x
    tax
    rts

end_of_file:
    lda #FSC_EOF
    jmp (FSCV)

filing_option:
    lda #FSC_OPT
    jmp (FSCV)

user_code:
    lda #0
    jmp (USERV)

high_address:
    ldx #$FF
    ldy #$FF
    rts

read_oshwm:
    ldx #0
    ldy oshwm
    rts

read_himem:
    ldx screen_mode
himem_for_mode:
    txa
    and #7
    tax
    ldy mode_base_pages,x
    ldx #0
    rts

set_tv:
    lda tv_shift
    stx tv_shift
    tax
    tya
public set_interlace
    and #1
    ldy tv_interlace
    sta tv_interlace
    rts

.macro io_page read, write, page
read:
    ldy page,x
    rts
write:
    tya
    sta page,x
    rts
.endmacro
    io_page read_fred, write_fred, $FC00
    io_page read_jim, write_jim, $FD00
    io_page read_sheila, write_sheila, $FE00

; OSBYTE 154.
public set_ula_control
    stx ula_control_copy
    stx ULA_CONTROL
    lda flash_mark
    sta flash_counter
    rts

set_ula_palette:
    txa
; The ULA wants the physical colour's three colour bits inverted.
public write_palette
    eor #7
    sta ula_palette_copy
    sta ULA_PALETTE
    rts
