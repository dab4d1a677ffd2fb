; Screen modes, the CRTC, and the addresses of character cells.

.include "os.inc"

TELETEXT_MODE = 7
CURSOR_OFF    = $20

; Games that set a mode by hand, so as not to clear the screen, take these values from where MOS 1.20 has them.
; Programs also reach the first two tables through row_table.
    fixed_data $C375, (32 + 25) * 2 + 4 * 8
rows_of_640:
.repeat 32, row
    .dbyt row * 640
.endrepeat
rows_of_40:
.repeat 25, row
    .dbyt row * 40
.endrepeat
public mode_last_rows
    .byte 31, 31, 31, 24, 31, 31, 24, 24
public mode_last_columns
    .byte 79, 39, 19, 79, 39, 19, 39, 39
mode_ula_controls:
    .byte $9C, $D8, $F4, $9C, $88, $C4, $88, $4B
mode_cell_bytes:
    .byte 8, 16, 32, 8, 8, 16, 8, 1

; The mask of each pixel in a byte, from the left: for two pixels, four and eight.
    fixed_data $C407, 2 + 4 + 7 + 8
    .byte $AA, $55
.repeat 4, pixel
    .byte $88 >> pixel
.endrepeat
.repeat 7, pixel
    .byte $80 >> pixel
.endrepeat
mode_colour_limits:
    .byte 1, 3, 15, 1, 1, 3, 1, 0

    fixed_data $C43A, 6 + 8
mode_pixel_limits:
    .byte 7, 3, 1, 0, 7, 3      ; and 0, 0
mode_maps:
    .byte 0, 0, 0, 1, 2, 2, 3, 4

; By memory map: 20K, 16K, 10K, 8K and teletext. First, the two latch lines that say where the screen wraps.
SIZE_0 = LATCH_SCREEN_SIZE
SIZE_1 = LATCH_SCREEN_SIZE + 1
    fixed_data $C44B, 4 + 5
map_size_latch_1:
    .byte SIZE_1 + LATCH_HIGH, SIZE_1, SIZE_1 + LATCH_HIGH, SIZE_1 ; teletext does not care
map_size_latch_0:
    .byte SIZE_0, SIZE_0, SIZE_0 + LATCH_HIGH, SIZE_0 + LATCH_HIGH, SIZE_0

    fixed_data $C459, 5 + 5 + 3 + 3 + 5 + 5 * 12
    .byte $50, $40, $28, $20, $04 ; how many pages
public map_first_pages
    .byte $30, $40, $58, $60, $7C
    .lobytes 40, 320, 640       ; a row's length, by its high byte
    .lobytes rows_of_40, rows_of_640, rows_of_640
map_crtc_ends:
    .byte 11, 23, 35, 47, 59
crtc_registers:
    .byte 127, 80, 98, $28, 38, 0, 32, 34, $01, 7, $67, 8
    .byte 127, 80, 98, $28, 30, 2, 25, 27, $01, 9, $67, 9
    .byte 63, 40, 49, $24, 38, 0, 32, 34, $01, 7, $67, 8
    .byte 63, 40, 49, $24, 30, 2, 25, 27, $01, 9, $67, 9
    .byte 63, 40, 51, $24, 30, 2, 25, 27, $93, 18, $72, 19

.segment "OS_MODE_TABLES"
public mode_base_pages
    .byte $30, $30, $30, $40, $58, $58, $60, $7C
mode_left_pixels:
    .byte $80, $88, $AA, $80, $80, $88, $80, $80
mode_right_pixels:
    .byte $01, $11, $55, $01, $01, $11, $01, $01
map_row_bytes_low:
    .lobytes 640, 640, 320, 320, 40
map_row_bytes_high:
    .hibytes 640, 640, 320, 320, 40

.segment "OS_SET_MODE"
MODE_CLEARS = $30               ; the rest of vdu_scratch is left, for a game may keep something there
public change_mode
    lda vdu_queue_end - 1
public set_mode
    bit ram_size
    bmi :+
    ora #4                      ; all that 16K has room for
:   and #7
    tax
    lda #0
    ldy #font_in_ram - cursor_address - 1
:   sta cursor_address,y
    dey
    bpl :-
    ldy #MODE_CLEARS - 1
:   sta vdu_variables,y
    dey
    bpl :-
    sta vdu_queue_left
    lda vdu_status
    and #VDU_PRINTER | VDU_NO_SCROLL
    sta vdu_status
    stx screen_mode
    lda mode_base_pages,x
    sta screen_base_page
    lda #$80
    sec
    sbc screen_base_page
    sta screen_pages
    lda mode_cell_bytes,x
    sta cell_bytes
    lda mode_colour_limits,x
    sta colour_limit
    lda mode_pixel_limits,x
    sta pixel_limit
    lda mode_left_pixels,x
    sta left_pixel
    lda mode_right_pixels,x
    sta right_pixel
    set16 row_table, rows_of_640
    cpx #TELETEXT_MODE
    bne :+
    set16 row_table, rows_of_40
:   ldy mode_maps,x
    sty screen_map
    lda mode_ula_controls,x
    tax
    jsr set_ula_control
    lda map_row_bytes_low,y
    sta row_bytes
    lda map_row_bytes_high,y
    sta row_bytes + 1
    lda map_size_latch_0,y
    sta SYSTEM_VIA + ORB
    lda map_size_latch_1,y
    sta SYSTEM_VIA + ORB
    ldx map_crtc_ends,y
    ldy #11
:   lda crtc_registers,x
    jsr set_crtc
    dex
    dey
    bpl :-
    jsr default_colours
    jsr default_windows
    jsr clear_window
    jmp text_home

.segment "OS_CRTC"
; Writes A to CRTC register Y, allowing for *TV. Keeps X and Y.
public set_crtc
    cpy #CRTC_CURSOR_START
    beq @cursor
    cpy #CRTC_INTERLACE
    beq @interlace
    cpy #CRTC_VSYNC_POSITION
    bne write_crtc
    adc tv_shift                ; and C: Acorn's OS sets one row more than it is given, and games time splits by that
    jmp write_crtc
@interlace:
    cmp #$80                    ; teletext needs its interlace
    bcs write_crtc
    eor tv_interlace
    bcc write_crtc
@cursor:
    sta cursor_shape
public write_crtc
    php
    sei
    sty CRTC_ADDRESS
    sta CRTC_DATA
    plp
    rts

public hide_cursor
    lda #CURSOR_OFF
    bne :+
public show_cursor
    lda cursor_shape
:   ldy #CRTC_CURSOR_START
    bne write_crtc

public move_hardware_cursor
    ldx text_cell
    lda text_cell + 1
    ldy #CRTC_CURSOR
; Writes the memory address in A (high) and X to CRTC registers Y and Y + 1.
public write_crtc_address
    stx vdu_temp
    ldx colour_limit
    beq @teletext
.repeat 3
    lsr a
    ror vdu_temp
.endrepeat
    jmp @write
@teletext:
    sec
    sbc #$74
    eor #$20
@write:
    sta vdu_source
    jsr write_crtc
    iny
    lda vdu_temp
    jmp write_crtc

.segment "OS_CELLS"
; pixel_cell becomes the offset of text row Y from the start of the screen. Keeps X.
public row_offset
    tya
    asl a
    tay
    lda (row_table),y
    sta pixel_cell + 1
    iny
    lda (row_table),y
    ldy screen_map
    cpy #2
    bcc :+
    cpy #4
    bcs :+
    lsr pixel_cell + 1
    ror a
:   sta pixel_cell
    rts

; Adds the screen's start, and vdu_temp, to pixel_cell.
public add_screen_start
    lda screen_start + 1
    clc
    adc vdu_temp + 1
    adc pixel_cell + 1
    sta pixel_cell + 1
    lda screen_start
    adc vdu_temp
    bcc :+
    inc pixel_cell + 1
:   jmp move_cell_on

; text_cell becomes the address of column X, row Y.
public address_cell
    jsr row_offset
    stx vdu_temp
    lda #0
    sta vdu_temp + 1
    lda cell_bytes
:   lsr a
    bcs :+
    asl vdu_temp
    rol vdu_temp + 1
    bcc :-
:   jsr add_screen_start
    copy16 pixel_cell, text_cell
    rts

; Moves the pointer at zero page address X on by one character, wrapping at the end of the screen's memory.
public next_cell
    lda cell_bytes
    clc
    adc 0,x
    sta 0,x
    bcc @done
    inc 1,x
    bpl @done
    lda screen_base_page
    sta 1,x
@done:
    rts
