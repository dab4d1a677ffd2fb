; The nine circular buffers. Each is the top of a 256-byte range, so an index wraps when it overflows.

.include "os.inc"

.macro each_buffer field
    field $03E0, 32             ; keyboard
    field $0A00, 256            ; RS423 input
    field $0900, 192            ; RS423 output
    field $0880, 64             ; printer
    field $0840, 16             ; sound channels 0-3
    field $0850, 16
    field $0860, 16
    field $0870, 16
    field $09C0, 64             ; speech
.endmacro
.macro range_low start, size
    .byte <(start + size - 256)
.endmacro
.macro range_high start, size
    .byte >(start + size - 256)
.endmacro
.macro first_index start, size
    .byte 256 - size
.endmacro

.macro capacity start, size
    .byte size - 1              ; one place is always spare
.endmacro

.segment "OS_BUFFERS"
range_lows:
    each_buffer range_low
range_highs:
    each_buffer range_high
first_indexes:
    each_buffer first_index
capacities:
    each_buffer capacity

public buffer_reset
    lda first_indexes,x
    sta buffer_in,x
    sta buffer_out,x
    rts

; Everything starts from this: A is the number of bytes in buffer X, with Z set for none, and masked_pointer its range.
survey:
    lda range_lows,x
    sta masked_pointer
    lda range_highs,x
    sta masked_pointer + 1
    lda buffer_in,x
    sec
    sbc buffer_out,x
    bcs :+
    sec
    adc capacities,x
:   rts

; A is the index after Y.
next_index:
    iny
    tya
    bne :+
    lda first_indexes,x
:   rts

; OSBYTE 138: puts Y in buffer X.
public call_insert
    tya
public call_insert_a
    jmp (INSV)

; INSV: puts A in buffer X. C is set if it is full.
public buffer_insert
    php
    sei
    pha
    jsr survey
    cmp capacities,x
    beq @full
    ldy buffer_in,x
    pla
    pha
    sta (masked_pointer),y
    jsr next_index
    sta buffer_in,x
    pla
    plp
    clc
    rts
@full:
    pla
    cpx #2
    bcs :+
    ldy #EVENT_INPUT_FULL
    jsr raise_event
:   plp
    sec
    rts

; Puts A in output buffer X, waiting for room. C is set if Escape ended the wait.
public insert_or_wait
    jsr call_insert_a
    bcc @done
    bit escape_flag
    bmi @done
    php
    cli
    nop
    plp
    bcs insert_or_wait
@done:
    rts

; OSBYTE 152.
public call_examine
    bit all_ones
    jmp (REMV)

; OSBYTE 145.
public call_remove
    clv
    jmp (REMV)

; REMV: the next byte of buffer X in A and Y, left there if V is set. C is set if it is empty.
public buffer_remove
    php
    sei
    bvs @examine
    jsr @look
    beq @empty
    pha
    jsr next_index
    sta buffer_out,x
    cpx #BUFFER_SERIAL_OUT
    bcc @got
    eor buffer_in,x
    bne @got
    ldy #EVENT_OUTPUT_EMPTY
    jsr raise_event
@got:
    pla
@answer:
    tay
    plp
    clc
    rts
@examine:
    jsr @look
    bne @answer
@empty:
    plp
    sec
    rts
; Z is set if there is nothing; otherwise A is the byte at index Y.
@look:
    jsr survey
    beq :+
    php
    ldy buffer_out,x
    lda (masked_pointer),y
    plp
:   rts

.segment "OS_BUFFER_COUNTS"
; C as for CNPV.
public call_count
    clv
    jmp (CNPV)

public call_purge
    bit all_ones
    jmp (CNPV)

; CNPV: V set empties buffer X. Otherwise X and Y are the bytes in it or, if C is set, the room left.
public buffer_count_or_purge
    php
    sei
    bvc @count
    lda buffer_in,x
    sta buffer_out,x
    plp
    rts
@count:
    jsr survey
    plp
    php
    bcc :+
    eor #$FF
    adc capacities,x
:   tax
    ldy #0
    plp
    rts

; OSBYTE 15: empties every buffer if X is 0, else the input buffer.
public flush_class
    txa
    beq flush_all
    ldx input_source
    bpl flush_buffer
public flush_all
    ldx #BUFFER_COUNT - 1
:   jsr flush_buffer
    dex
    bpl :-
    sec
    rts

; OSBYTE 21: empties buffer X, and keeps X.
public flush_buffer
    cpx #BUFFER_COUNT
    bcs @done
    cpx #BUFFER_SERIAL_OUT
    bcs :+
    lda #0                      ; an input buffer takes with it a function key's text, and an unfinished VDU code
    sta soft_key_left
    sta vdu_queue_left
:   txa
    cpx #BUFFER_PRINTER
    bne :+
    ror printer_idle
:   and #$FC
    cmp #BUFFER_SOUND
    jeq sound_flush_now
    jmp call_purge
@done:
    rts
