; OSWRCH, the VDU queue, and moving the text cursor.

.include "os.inc"

.macro code handler, parameters
    .addr handler
    .byte <-parameters
.endmacro

.segment "OS_VDU"
codes:
    code return, 0
    code print_parameter, 1
    code printer_on, 0
    code printer_off, 0
    code text_at_text_cursor, 0
    code text_at_graphics_cursor, 0
    code enable_vdu, 0
    code sound_bell, 0
    code cursor_left, 0         ; 8
    code cursor_right, 0
    code line_feed, 0
    code cursor_up, 0
    code clear_text, 0
    code carriage_return, 0
    code paged_on, 0
    code paged_off, 0
    code clear_graphics, 0      ; 16
    code set_text_colour, 1
    code set_graphics_colour, 2
    code set_palette, 5
    code default_colours, 0
    code disable_vdu, 0
    code change_mode, 1
    code define_character, 9
    code set_graphics_window, 8 ; 24
    code plot, 5
    code default_windows, 0
    code return, 0
    code set_text_window, 4
    code set_origin, 4
    code cursor_home, 0
    code move_cursor, 2

.segment "OS_WRITE"
public write_character
    pha
    push_xy
    tsx
    lda output_streams
    ora spool_handle
    bne @several
    lda vdu_status
    lsr a
    bcs @several
    lda stack + 3,x
    jsr vdu
@done:
    pull_xy
    pla
    clc                         ; as on Acorn's OS; loaders go on to add without clearing it
    rts
@several:
    jsr @printer
    lda #STREAM_NO_VDU
    jsr @stream
    bne :+
    jsr vdu
:   lda #STREAM_SERIAL
    jsr @stream
    beq :+
    jsr send_serial
:   lda #STREAM_NO_SPOOL
    jsr @stream
    bne @done
    bit tape_busy
    bmi @done
    ldy spool_handle
    beq @done
    jsr OSBPUT
    jmp @done
; A becomes the character, and Z is set if bit A of output_streams is clear.
@stream:
    and output_streams
    php
    tsx
    lda stack + 6,x
    plp
    rts
; After VDU 2 the printer gets text and codes 8-13, but no parameters.
@printer:
    ldy stack + 3,x
    lda output_streams
    and #STREAM_PRINT_VDU_1 | STREAM_PRINT_ALL | STREAM_NO_VDU
    beq @by_vdu_2
    and #STREAM_PRINT_VDU_1 | STREAM_PRINT_ALL
    cmp #STREAM_PRINT_ALL
    beq @print
@unprinted:
    rts
@by_vdu_2:
    lda vdu_status
    lsr a
    bcc @unprinted
    lda vdu_queue_left
    bne @unprinted
    cpy #' '
    bcs @print
    cpy #7
    bcc @unprinted
    cpy #CR + 1
    bcs @unprinted
@print:
    tya
    jmp print_character

.segment "OS_VDU_QUEUE"
public vdu
    ldx vdu_queue_left
    bne @parameter
    cmp #' '
    bcc @control
    bit vdu_status
    bmi @done
    cmp #DELETE
    beq delete
    tax
    jsr graphics_text_mode
    jne draw_graphics_character
    txa
    jsr draw_character
    jmp text_right
@control:
    sta vdu_temp
    asl a
    adc vdu_temp
    tax
    lda codes,x
    sta vdu_handler
    lda codes + 1,x
    sta vdu_handler + 1
    lda codes + 2,x
    sta vdu_queue_left
    bne @done
    cpx #6 * 3
    beq enable_vdu
    bne @act
@parameter:
    sta vdu_queue_end - 256,x
    inc vdu_queue_left
    bne @done
@act:
    bit vdu_status
    bmi @done
    jmp (vdu_handler)
@done:
    rts

; Z is clear after VDU 5.
graphics_text_mode:
    lda vdu_status
    and #VDU_GRAPHICS
    rts

paged_on:
    lda #0
    sta paged_lines
    lda #VDU_PAGED
    bne set_status
disable_vdu:
    lda #VDU_DISABLED
public set_status
    ora vdu_status
    sta vdu_status
    rts

paged_off:
    lda #VDU_PAGED
    bne clear_status
enable_vdu:
    lda #VDU_DISABLED
public clear_status
    eor #$FF
    and vdu_status
    sta vdu_status
    rts

delete:
    jsr cursor_left
    jsr graphics_text_mode
    jne erase_graphics_character
    lda #' '
    jmp draw_character

text_at_text_cursor:
    lda #VDU_GRAPHICS
    jsr clear_status
    jmp show_cursor

text_at_graphics_cursor:
    lda pixel_limit
    beq :+
    lda #VDU_GRAPHICS
    jsr set_status
    jmp hide_cursor
:   rts

.segment "OS_CURSOR"
cursor_left:
    jsr graphics_text_mode
    jne graphics_left
    lda cursor_x
    cmp window_left
    beq @wrap
    dec cursor_x
    jmp place_cursor
@wrap:
    lda window_right
    sta cursor_x
cursor_up:
    jsr graphics_text_mode
    jne graphics_up
    lda cursor_y
    cmp window_top
    beq @scroll
    dec cursor_y
    jmp place_cursor
@scroll:
    lda window_bottom
    jsr check_scrolling
    jsr scroll_down
    jmp place_cursor

; If a program has turned scrolling off, leaves the caller and puts the cursor in row A.
check_scrolling:
    tay
    lda vdu_status
    and #VDU_NO_SCROLL
    bne :+
    rts
:   pla
    pla
    sty cursor_y
    jmp place_cursor

cursor_right:
    jsr graphics_text_mode
    jne graphics_right
text_right:
    lda cursor_x
    cmp window_right
    bcs @wrap
    inc cursor_x
    ldx #text_cell
    jsr next_cell
    jmp show_position
@wrap:
    lda window_left
    sta cursor_x
line_feed:
    jsr graphics_text_mode
    jne graphics_down
    jsr wait_for_page
    lda cursor_y
    cmp window_bottom
    bcs @scroll
    inc cursor_y
    bcc place_cursor
@scroll:
    lda window_top
    jsr check_scrolling
    jsr scroll_up
    jmp place_cursor

carriage_return:
    jsr graphics_text_mode
    jne graphics_return
    lda vdu_status
    and #VDU_EDITING
    beq :+
    jsr clear_status
    jsr show_cursor
:   lda window_left
    sta cursor_x
    bpl place_cursor

clear_text:
    jsr graphics_text_mode
    beq :+
    jsr clear_graphics
    jmp graphics_home
:   jsr clear_window
cursor_home:
    jsr graphics_text_mode
    jne graphics_home
public text_home
    lda window_left
    sta cursor_x
    lda window_top
    sta cursor_y

; Works out text_cell from the cursor's column and row.
public place_cursor
    ldx cursor_x
    ldy cursor_y
    jsr address_cell
show_position:
    copy16 text_cell, cursor_address
    bit vdu_status
    bvs :+
    jmp move_hardware_cursor
:   rts

; VDU 31: a place outside the window is ignored.
move_cursor:
    jsr graphics_text_mode
    bne @done
    lda vdu_queue_end - 2
    clc
    adc window_left
    bcs @done
    tax
    lda vdu_queue_end - 1
    adc window_top
    bcs @done
    tay
    jsr in_window
    bcc @done
    stx cursor_x
    sty cursor_y
    bcs place_cursor
@done:
    rts

; C is set if column X and row Y are in the text window.
in_window:
    cpx window_left
    bcc @done
    cpy window_top
    bcc @done
    txa
    cmp window_right
    beq :+
    bcs @outside
:   tya
    cmp window_bottom
    beq @done
    bcs @outside
    sec
@done:
    rts
@outside:
    clc
    rts

.segment "OS_TEXT_WINDOW"
; VDU 28, left, bottom, right, top.
set_text_window:
    ldx screen_mode
    lda mode_last_columns,x
    cmp vdu_queue_end - 2
    bcc @done
    lda mode_last_rows,x
    cmp vdu_queue_end - 3
    bcc @done
    lda vdu_queue_end - 2
    cmp vdu_queue_end - 4
    bcc @done
    lda vdu_queue_end - 3
    cmp vdu_queue_end - 1
    bcc @done
    ldx #3
:   lda vdu_queue_end - 4,x
    sta window_left,x
    dex
    bpl :-
    lda #VDU_WINDOW
    jsr set_status
    ldx cursor_x
    ldy cursor_y
    jsr in_window
    jcc cursor_home
@done:
    rts

public default_windows
    lda #VDU_WINDOW
    jsr clear_status
    lda #0
    sta window_left
    sta window_top
    ldx screen_mode
    lda mode_last_columns,x
    sta window_right
    lda mode_last_rows,x
    sta window_bottom
    jsr default_graphics_window
    jmp text_home

; OSBYTE 134.
public read_text_cursor
    ldx #cursor_y - cursor_x
    ldy #window_top - window_left
    jsr @from_edge
    pha
    ldx #0
    ldy #0
    jsr @from_edge
    tax
    pla
    tay
    rts
@from_edge:
    lda cursor_x,x
    sec
    sbc window_left,y
    rts

.segment "OS_PAGING"
; After VDU 14, scrolling waits for Shift or Escape once the new lines fill the window, but for a quarter of its depth
; down the screen.
wait_for_page:
    lda vdu_status
    and #VDU_PAGED
    beq @done
    inc paged_lines
    lda cursor_y
    cmp window_bottom
    bcc @done
    lsr a
    lsr a
    clc
    adc window_top
    adc paged_lines
    bcs :+
    cmp window_bottom
    bcc @done
:   dec paged_lines
    php
@wait:
    cli
    bit escape_flag
    bmi @go_on
    clc
    clv
    jsr call_keyboard
    bvc @wait
@go_on:
    plp
    lda #0
    sta paged_lines
@done:
    rts

; A is 0 for Copy, then left, right, down, up. C is clear if A is a character copied from the screen.
public cursor_edit
    tax
    lda vdu_status
    and #VDU_DISABLED | VDU_GRAPHICS
    bne @nothing
    bit vdu_status
    bvs @editing
    txa
    beq @nothing
    copy16 cursor_x, edit_x
    lda #VDU_EDITING
    jsr set_status
@editing:
    txa
    bne @move
    ldx edit_x
    ldy edit_y
    jsr address_cell
    jsr character_in_cell
    pha
    ldx #2
    jsr @move
    pla
    beq @nothing
    clc
    rts
@move:
    lda edit_x
    clc
    adc edit_steps_x - 1,x
    pha
    lda edit_y
    clc
    adc edit_steps_y - 1,x
    tay
    pla
    tax
    jsr in_window
    bcc :+
    stx edit_x
    sty edit_y
    jsr address_cell
    jsr move_hardware_cursor
:   jsr place_cursor
@nothing:
    sec
    rts

edit_steps_x:
    .byte <-1, 1, 0, 0
edit_steps_y:
    .byte 0, 0, 1, <-1
