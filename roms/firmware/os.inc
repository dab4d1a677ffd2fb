; The OS's memory. Every documented variable is at its documented address, since games read them.

.autoimport +
.macpack longbranch
.include "hardware.inc"

; A label that other files use.
.macro public name
    .export name
name:
.endmacro

; The language is paged in before it reads an error, so a sideways ROM's must be copied to RAM.
.macro raise number, text
.ifdef SIDEWAYS
    jsr raise_inline
.else
    brk
.endif
    .byte number, text, 0
.endmacro

; A row of the list in os/offers.s.
OFFER_CALL = 1
OFFER_READ = 2
.macro offer use, first, last
.pushseg
.segment "AT_FC0E"
    .byte use
    .addr first, last
.popseg
.endmacro

; What follows is at an address that programs rely on.
.macro fixed_entry address
.segment .sprintf("AT_%04X", address)
    offer OFFER_CALL, address, address
.endmacro

.macro fixed_data address, size
.segment .sprintf("AT_%04X", address)
    offer OFFER_READ, address, address + size - 1
.endmacro

.macro print text
    jsr print_inline
    .byte text, 0
.endmacro

; Adds to the message that is being put together; see notice.s.
.macro say text
    jsr message_inline
    .byte text, 0
.endmacro

; One row of a table for command_finder. A zero byte ends the table.
.macro command name, handler
    .byte name, 0
    .addr handler - 1
.endmacro

; Defines find_command, which looks for the command at (text_pointer),Y in the table from offset X on. If it is there,
; C is set and run_command will run it; otherwise Y is unchanged. A full stop abbreviates, to the first that fits.
; The handler finds Y at its first argument, and Z set if there is none.
.macro command_finder table
find_command:
    sty number
@row:
    ldy number
    clc
    lda table,x
    beq @done
@letter:
    lda (text_pointer),y
    jsr upper_case
    eor table,x
    bne @differs
    iny
    inx
    lda table,x
    bne @letter
    lda (text_pointer),y
    jsr upper_case
    bcs @pass_name
@skip:
    jsr @pass_name
    inx
    inx
    bne @row
@differs:
    lda (text_pointer),y
    cmp #'.'
    bne @skip
    cpy number
    beq @skip
    iny
@pass_name:
    inx
    lda table - 1,x
    bne @pass_name
    sec
@done:
    rts

run_command:
    lda table + 1,x
    pha
    lda table,x
    pha
    jmp skip_spaces
.endmacro

.macro point_xy_at address
    ldx #<(address)
    ldy #>(address)
.endmacro

.macro push_xy
    txa
    pha
    tya
    pha
.endmacro

.macro pull_xy
    pla
    tay
    pla
    tax
.endmacro

.macro copy16 from, to
    lda from
    sta to
    lda from + 1
    sta to + 1
.endmacro

.macro set16 to, value
    lda #<(value)
    sta to
    lda #>(value)
    sta to + 1
.endmacro

; For zero page. It has no label, which would end the scope of the caller's @labels.
.macro inc16 address
    inc z:address
    bne * + 4
    inc z:address + 1
.endmacro

; How OSBYTE and OSWORD start; finish_call undoes it.
.macro begin_call
    pha
    php
    sei
    cld
    sta call_a
    stx call_x
    sty call_y
.endmacro

; Jumps through entry A of a table of addresses less one. Uses Y.
.macro dispatch table
    asl a
    tay
    lda table + 1,y
    pha
    lda table,y
    pha
    rts
.endmacro

CR     = 13
ESCAPE = 27
DELETE = 127

ERROR_BAD_NAME    = 204
ERROR_BAD_STRING  = 253
ERROR_BAD_COMMAND = 254

.enum
    BUFFER_KEYBOARD
    BUFFER_SERIAL_IN
    BUFFER_SERIAL_OUT
    BUFFER_PRINTER
    BUFFER_SOUND
    BUFFER_COUNT = 9
.endenum

.enum
    EVENT_OUTPUT_EMPTY
    EVENT_INPUT_FULL
    EVENT_CHARACTER
    EVENT_ADC
    EVENT_VSYNC
    EVENT_TIMER
    EVENT_ESCAPE
    EVENT_SERIAL_FAULT
    EVENT_COUNT = 10
.endenum

.enum
    SERVICE_SHARED_SPACE = 1
    SERVICE_PRIVATE_SPACE
    SERVICE_BOOT
    SERVICE_COMMAND
    SERVICE_INTERRUPT
    SERVICE_ERROR
    SERVICE_OSBYTE
    SERVICE_OSWORD
    SERVICE_HELP
    SERVICE_VECTORS_CLAIMED = 15
    SERVICE_SELECT_FILING = 18
.endenum

.enum
    FSC_OPT
    FSC_EOF
    FSC_SLASH
    FSC_COMMAND
    FSC_RUN
    FSC_CAT
    FSC_SHUT_DOWN
    FSC_HANDLES
    FSC_STAR
.endenum

.enum
    PRINTER_SINK
    PRINTER_PARALLEL
    PRINTER_SERIAL
.endenum

; Bits of output_streams.
STREAM_SERIAL      = $01
STREAM_NO_VDU      = $02
STREAM_NO_PRINTER  = $04
STREAM_PRINT_ALL   = $08
STREAM_NO_SPOOL    = $10
STREAM_PRINT_VDU_1 = $40

; The OSFILE block.
FILE_LOAD       = 2
FILE_EXEC       = 6
FILE_START      = 10
FILE_ATTRIBUTES = 14
FILE_END        = 14
FILE_BLOCK_SIZE = 18

; Zero page. Games keep things in &A8-&AF, so only messages use that.
message_length  = $AC
inline_text     = $AE
vdu_status      = $D0
pixel_mask      = $D1
text_or         = $D2
text_eor        = $D3
graphics_or     = $D4
graphics_eor    = $D5
pixel_cell      = $D6
text_cell       = $D8
vdu_source      = $DA
vdu_temp        = $DC
glyph           = $DE
row_table       = $E0
string_flags    = $E4
string_char     = $E5
number          = $E6
repeat_timer    = $E7
line_pointer    = $E8
tape_busy       = $EB           ; negative while the tape has the 6850: *EXEC and *SPOOL wait
newest_key      = $EC           ; internal key number + &80, or 0
older_key       = $ED
call_a          = $EF
call_x          = $F0
call_y          = $F1
call_block      = $F0
text_pointer    = $F2
current_rom     = $F4
rom_pointer     = $F6
masked_pointer  = $FA           ; only while interrupts are masked
irq_a           = $FC
error_pointer   = $FD
escape_flag     = $FF

; Bits of vdu_status.
VDU_PRINTER  = $01
VDU_NO_SCROLL = $02             ; only programs set this
VDU_PAGED    = $04
VDU_WINDOW   = $08
VDU_GRAPHICS = $20
VDU_EDITING  = $40
VDU_DISABLED = $80

stack         = $0100
error_block   = $0100           ; a BRK, an error number and then the message
message       = $0102

USERV = $0200
BRKV  = $0202
IRQ1V = $0204
IRQ2V = $0206
CLIV  = $0208
BYTEV = $020A
WORDV = $020C
WRCHV = $020E
RDCHV = $0210
FILEV = $0212
ARGSV = $0214
BGETV = $0216
BPUTV = $0218
GBPBV = $021A
FINDV = $021C
FSCV  = $021E
EVNTV = $0220
UPTV  = $0222
VDUV  = $0226
KEYV  = $0228
INSV  = $022A
REMV  = $022C
CNPV  = $022E
VECTOR_COUNT = 27

; OSBYTE 166-255 read and write os_variables + the call's number.
os_variables     = $0190
vsync_counter    = os_variables + 176
input_source     = os_variables + 177
primary_oshwm    = os_variables + 179
oshwm            = os_variables + 180
serial_is_raw    = os_variables + 181
font_explosion   = os_variables + 182
tape_or_rom      = os_variables + 183
ula_control_copy = os_variables + 184
ula_palette_copy = os_variables + 185
rom_at_error     = os_variables + 186
basic_rom        = os_variables + 187
adc_channel      = os_variables + 188
adc_channels     = os_variables + 189
adc_precision    = os_variables + 190
acia_copy        = os_variables + 192
flash_counter    = os_variables + 193
flash_space      = os_variables + 194
flash_mark       = os_variables + 195
repeat_delay     = os_variables + 196
repeat_period    = os_variables + 197
exec_handle      = os_variables + 198
spool_handle     = os_variables + 199
break_effect     = os_variables + 200
keyboard_locked  = os_variables + 201
keyboard_status  = os_variables + 202
serial_margin    = os_variables + 203
serial_ignored   = os_variables + 204
serial_is_tape   = os_variables + 205 ; &40 if so, from the next change of baud rate
sound_muted      = os_variables + 210
bell_channel     = os_variables + 211
bell_volume      = os_variables + 212
bell_pitch       = os_variables + 213
bell_duration    = os_variables + 214
startup_message  = os_variables + 215
soft_key_left    = os_variables + 216
paged_lines      = os_variables + 217
vdu_queue_left   = os_variables + 218 ; negated
tab_character    = os_variables + 219
escape_character = os_variables + 220
high_code_bases  = os_variables + 221 ; for codes &C0, &D0, &E0, &F0, &80, &90, &A0, &B0
escape_is_ascii  = os_variables + 229
escape_is_inert  = os_variables + 230
user_irq_mask    = os_variables + 231
acia_irq_mask    = os_variables + 232
system_irq_mask  = os_variables + 233
output_streams   = os_variables + 236
cursor_keys      = os_variables + 237
user_flag        = os_variables + 241
serial_ula_copy  = os_variables + 242
clock_switch     = os_variables + 243
printer_type     = os_variables + 245
printer_ignores  = os_variables + 246
break_intercept  = os_variables + 247
language_rom     = os_variables + 252
last_break       = os_variables + 253
ram_size         = os_variables + 254 ; &80 for 32K
startup_options  = os_variables + 255

tv_shift         = $0290
tv_interlace     = $0291
clocks           = $0292        ; two of five bytes, high byte first; clock_switch is 5 or 10 for the valid one
interval_timer   = $029C
rom_types        = $02A1
inkey_timer      = $02B1
line_limits      = $02B3        ; longest line, lowest and highest character
adc_low_bytes    = $02B6
adc_high_bytes   = $02BA
adc_last_channel = $02BE
event_enables    = $02BF
soft_key_next    = $02C9
key_scratch      = $02CB
sound_running    = $02CE
printer_idle     = $02D2        ; negative when it is
sound_scratch    = $02D3        ; four bytes
buffer_out       = $02D8
buffer_in        = $02E1
file_block       = $02EE

; The VDU driver's page. Points and windows are in pixels, except where marked.
vdu_variables    = $0300
graphics_window  = $0300        ; left, bottom, right, top
window_left      = $0308
window_bottom    = $0309
window_right     = $030A
window_top       = $030B
graphics_origin  = $030C        ; external units
external_cursor  = $0310        ; external units
previous_point   = $0314
cursor_x         = $0318
cursor_y         = $0319
pixel_line       = $031A
vdu_queue_end    = $0324        ; a code's parameters end just before this
graphics_cursor  = $0324
vdu_scratch      = $0328        ; 34 bytes
cursor_address   = $034A
screen_base_page = $034E
cell_bytes       = $034F
screen_start     = $0350
row_bytes        = $0352
screen_pages     = $0354
screen_mode      = $0355
screen_map       = $0356
text_colours     = $0357        ; foreground, background: each as a byte full of such pixels
graphics_colours = $0359
graphics_actions = $035B
vdu_handler      = $035D
cursor_shape     = $035F
colour_limit     = $0360        ; colours less one; 0 in MODE 7
pixel_limit      = $0361        ; pixels in a byte less one; 0 in modes without graphics
left_pixel       = $0362
right_pixel      = $0363
edit_x           = $0364
edit_y           = $0365
font_in_ram      = $0367
font_pages       = $0368
palette          = $036F

sound_workspace   = $0804       ; the four bytes below are the program's, whose tables may overrun page 7
envelopes         = $08C0
soft_keys         = $0B00
user_font         = $0C00
nmi_routine       = $0D00
extended_vectors  = $0D9F
rom_private_pages = $0DF0

; A sideways ROM's header.
ROM_LANGUAGE_ENTRY = $8000
ROM_SERVICE_ENTRY  = $8003
ROM_TYPE           = $8006
ROM_COPYRIGHT      = $8007
ROM_TITLE          = $8009
