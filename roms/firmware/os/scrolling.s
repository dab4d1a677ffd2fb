; Clearing and scrolling. Programs take their pace from these, and some loaders scroll between two bytes from the tape,
; so they take about as long as on a BBC Micro.

.include "os.inc"

row_span  = pixel_cell          ; the bytes in one row of the window
rows_left = glyph

.segment "OS_CLEAR"
; What an empty cell is filled with.
blank_byte:
    lda text_colours + 1
    ldy colour_limit
    bne :+
    lda #' '
:   rts

public clear_window
    lda #0
    sta paged_lines
    lda vdu_status
    and #VDU_WINDOW
    beq clear_screen
    ldy window_top
:   tya
    pha
    jsr clear_row
    pla
    tay
    iny
    cmp window_bottom
    bcc :-
    rts

clear_screen:
    tax
    lda screen_base_page
    jsr set_screen_start
    ldx screen_map              ; which a game may have changed, to keep what is on the screen
    lda map_first_pages,x
    sta vdu_source + 1
    jsr blank_byte
    jmp fill_to_top

.segment "OS_FILL"
; Fills memory with A from the page in vdu_source + 1, which is &30 or more, to the top of RAM.
public fill_to_top
    ldy #0
    sty vdu_source
@page:
    pha
    lda vdu_source + 1
    tax
    and #7
    cmp #1
    pla
    bcc @eights
:   sta (vdu_source),y
    iny
    sta (vdu_source),y
    iny
    bne :-
    inc vdu_source + 1
    bne @page
@eights:
.repeat 10, group
    cpx #$30 + group * 8 + 1
    bcs :++
:   .repeat 8, page
        sta $3000 + group * $800 + page * $100,y
    .endrepeat
    iny
    bne :-
:
.endrepeat
    rts

.segment "OS_SCROLL"
; To A (high) and X.
set_screen_start:
    stx screen_start
    sta screen_start + 1
    ldy #CRTC_SCREEN_START
    jmp write_crtc_address

; Points text_cell at the window's part of row Y, and works out row_span.
begin_row:
    ldx window_left
    jsr address_cell
    lda window_right
    sec
    sbc window_left
    tax
    inx
    stx row_span
    lda #0
    sta row_span + 1
    lda cell_bytes
:   lsr a
    bcs :+
    asl row_span
    rol row_span + 1
    bcc :-
:   rts

; N is set if the row at this pointer reaches the end of the screen's memory, and so may wrap.
.macro test_row_end pointer
    lda pointer
    clc
    adc row_span
    lda pointer + 1
    adc row_span + 1
.endmacro

; vdu_temp becomes the window's columns, less one.
count_columns:
    lda window_right
    sec
    sbc window_left
    sta vdu_temp
    rts

clear_row:
    jsr begin_row
    test_row_end text_cell
    bmi @by_cells
    jsr blank_byte
    ldx row_span + 1
    ldy #0
@page:
    dex
    bmi @rest
:   sta (text_cell),y
    iny
    bne :-
    inc text_cell + 1
    bne @page
@rest:
    ldy row_span
    beq @done
:   dey
    sta (text_cell),y
    bne :-
@done:
    rts
@by_cells:
    jsr count_columns
    ldx #text_cell
@cell:
    jsr blank_byte
    ldy cell_bytes
    dey
:   sta (text_cell),y
    dey
    bpl :-
    jsr next_cell
    dec vdu_temp
    bpl @cell
    rts

; Copies a row of the window from vdu_source to text_cell, and moves both.
copy_row:
    test_row_end text_cell
    bmi @by_cells
    test_row_end vdu_source
    bmi @by_cells
    ldx row_span + 1
    ldy #0
@page:
    dex
    bmi @rest
:   lda (vdu_source),y
    sta (text_cell),y
    iny
    bne :-
    inc vdu_source + 1
    inc text_cell + 1
    bne @page
@rest:
    ldy row_span
    beq @done
:   dey
    lda (vdu_source),y
    sta (text_cell),y
    tya
    bne :-
@done:
    rts
@by_cells:
    jsr count_columns
@cell:
    ldy cell_bytes
    dey
:   lda (vdu_source),y
    sta (text_cell),y
    dey
    bpl :-
    ldx #vdu_source
    jsr next_cell
    ldx #text_cell
    jsr next_cell
    dec vdu_temp
    bpl @cell
    rts

; A (high) and X move on by a row of the screen, or back by one.
row_below:
    pha
    txa
    clc
    adc row_bytes
    tax
    pla
    adc row_bytes + 1
    bpl :+
    sec
    sbc screen_pages
:   rts

row_above:
    pha
    txa
    sec
    sbc row_bytes
    tax
    pla
    sbc row_bytes + 1
    cmp screen_base_page
    bcs :+
    adc screen_pages
:   rts

; The whole screen scrolls by moving its start; a window, by copying.
.macro scroll first_row, last_row, next_row
    lda vdu_status
    and #VDU_WINDOW
    bne @copy
    ldx screen_start
    lda screen_start + 1
    jsr next_row
    jsr set_screen_start
@clear:
    ldy last_row
    jmp clear_row
@copy:
    lda window_bottom
    sec
    sbc window_top
    beq @clear
    bcc @clear
    sta rows_left
    ldy first_row
    jsr begin_row
    ldx text_cell
    lda text_cell + 1
@row:
    stx text_cell
    sta text_cell + 1
    jsr next_row
    stx vdu_source
    sta vdu_source + 1
    pha
    txa
    pha
    jsr copy_row
    pla
    tax
    pla
    dec rows_left
    bne @row
    beq @clear
.endmacro

public scroll_up
    scroll window_top, window_bottom, row_below

public scroll_down
    scroll window_bottom, window_top, row_above
