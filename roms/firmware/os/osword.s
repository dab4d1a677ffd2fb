; OSWORD. A handler runs with interrupts masked, and finds its parameters at call_block.

.include "os.inc"

FIRST_USER_CALL = $E0

.segment "OS_OSWORD"
handlers:
    .addr read_line, move_time, move_time, move_time, move_time, read_memory, write_memory
    .addr sound_command, sound_envelope, read_point, read_glyph, read_palette, write_palette_block
    .addr read_graphics_cursors
HANDLER_COUNT = (* - handlers) / 2

public osword_call
    begin_call
    cmp #HANDLER_COUNT
    bcs @unknown
    asl a
    tay
    lda handlers,y
    sta masked_pointer
    lda handlers + 1,y
    sta masked_pointer + 1
    tya
    bne @keep_xy
    jsr call_masked_pointer
    jmp finish_call
@keep_xy:
    ldy call_y
    push_xy
    jsr call_masked_pointer
    pull_xy
    jmp finish_call
@unknown:
    cmp #FIRST_USER_CALL
    bcs :+
    ldx #SERVICE_OSWORD
    jmp offer_call
:   plp
    pla
    jmp (USERV)

TIMER_OFFSET = interval_timer + 5 - clocks

; OSWORD 1-4. The clocks keep their high bytes first, and blocks their low.
move_time:
    ldx clock_switch
    lda call_a
    cmp #3
    bcc :+
    ldx #TIMER_OFFSET
:   lsr a                       ; the odd calls read
    ldy #4
@byte:
    lda (call_block),y
    bcs :+
    sta clocks - 5,x
:   lda clocks - 5,x
    sta (call_block),y
    inx
    dey
    bpl @byte
    rts

read_memory:
    jsr point_at_memory
    lda (masked_pointer,x)
    sta (call_block),y
    rts

write_memory:
    jsr point_at_memory
    lda (call_block),y
    sta (masked_pointer,x)
    rts

point_at_memory:
    ldy #0
    lda (call_block),y
    sta masked_pointer
    iny
    lda (call_block),y
    sta masked_pointer + 1
    ldx #0
    ldy #4
    rts
