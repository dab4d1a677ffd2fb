; Sound queues, stepped by the clock tick. X is the channel, 0-3, unless it is a buffer's number.

.include "sound.inc"

.segment "OS_SOUND"
; The chip's register for each channel's pitch; its volume is the next.
public pitch_registers
    .byte $E0, $C0, $A0, $80

; The chip takes 32 of its 4 MHz clocks to read a byte.
public write_chip
    php
    sei
    pha
    lda #$FF
    sta SYSTEM_VIA + DDRA
    pla
    sta SYSTEM_VIA + PORT_A
    lda #LATCH_SOUND
    sta SYSTEM_VIA + ORB
    jsr return
    nop
    lda #LATCH_SOUND + LATCH_HIGH
    sta SYSTEM_VIA + ORB
    plp
    rts

public sound_reset
    ldx #3
:   lda #0
    sta active,x
    sta flushed,x
    jsr stop_note
    dex
    bpl :-
    rts

; A chord that was gathering starts afresh. Leaves A zero.
cut_note:
.repeat 4, channel
    lda sync_state + channel
    and #SYNC_RELEASED
    sta sync_state + channel
.endrepeat
    lda #0
    sta ticks_low,x
    sta ticks_high,x
    sta sync_state,x
    sta notes_wanted
    sta chord_is_complete
    rts

stop_note:
    lda #0
    sta level,x
    jsr cut_note
    lda #FINISHED
    sta phase,x
    lda #$FF
    sta sent_volume,x
    lda pitch_registers,x
    ora #$10 | SILENT
    bne write_chip

; Empties sound buffer X and ends its note at the next tick, which this may have interrupted.
flush_channel:
    jsr call_purge
    lda #1
    sta flushed - BUFFER_SOUND,x
    sta active - BUFFER_SOUND,x
    rts

; The same, but silent at once: the caller may be about to take the interrupts away. Keeps X.
public sound_flush_now
    jsr flush_channel
    txa
    pha
    and #3
    tax
    jsr stop_note
    pla
    tax
    rts

.segment "OS_SOUND_CALLS"
; VDU 7.
public sound_bell
    php
    sei
    lda bell_channel
    jsr choose_buffer
    lda bell_duration
    pha
    lda bell_pitch
    pha
    lda bell_volume
    and #$F8
    jmp queue_note

; A is a channel byte, &FC: X becomes channel C's buffer, flushed if F is not 0.
choose_buffer:
    pha
    and #3
    ora #BUFFER_SOUND
    tax
    pla
    and #$F0
    jne flush_channel
    rts

; OSWORD 7.
public sound_command
    php
    ldy #1
    lda (call_block),y
    cmp #$20
    bcs not_sound               ; speech
    dey
    lda (call_block),y
    jsr choose_buffer
    ldy #6
    lda (call_block),y
    pha
    ldy #4
    lda (call_block),y
    pha
    ldy #1
    lda (call_block),y
    cmp #$10
    and #CONTROL_SYNC
    bcc :+
    ora #CONTROL_HOLD
:   sta masked_pointer
    iny
    lda (call_block),y
    sec
    sbc #1
    asl a
    asl a
    asl a
    ora masked_pointer

; Queues control A, and the pitch and duration from the stack, on buffer X; then pulls the flags.
queue_note:
    jsr insert_or_wait
    bcs @give_up
    pla                         ; a queue holds a whole number of notes, so the rest fits
    jsr call_insert_a
    pla
    jsr call_insert_a
    lda #$FF
    sta active - BUFFER_SOUND,x
    plp
    rts
@give_up:
    pla
    pla
not_sound:
    plp
    rts

; OSWORD 8.
public sound_envelope
    ldy #0
    lda (call_block),y
    sec
    sbc #1
    asl a
    asl a
    asl a
    asl a
    tax
:   iny
    lda (call_block),y
    sta envelopes,x
    inx
    cpy #ENVELOPE_SIZE
    bne :-
    rts

.segment "OS_SOUND_TICK"
; Runs with interrupts enabled, so that a game's raster timer is not kept waiting.
public sound_tick
    lda active
    ora active + 1
    ora active + 2
    ora active + 3
    beq @done
    lda sound_running
    bne @done
    dec sound_running
    cli
    ldx #3
@channel:
    lda active,x
    beq :+
    jsr tick_channel
:   dex
    bpl @channel
    jsr release_chord
    sei
    inc sound_running
@done:
    rts

; All the notes that wait start at the next tick, once a chord is complete.
release_chord:
    lsr chord_is_complete
    bcc @done
    ldx #3
:   lda sync_state,x
    beq :+
    lda #SYNC_RELEASED
    sta sync_state,x
:   dex
    bpl :--
@done:
    rts

; This channel's note wants A others. The first of a chord says how many it has. One too many in the same tick sounds
; with the rest, and yet counts as the first of the next chord: there are tunes that would otherwise never end.
join_chord:
    inc sync_state,x
    ldy notes_wanted
    bne :+
    sta notes_wanted
    rts
:   dec notes_wanted
    bne :+
    sty chord_is_complete
:   rts

.segment "OS_SOUND_CHANNEL"
tick_channel:
    sei
    lsr flushed,x
    bcc :+
    jsr cut_note                ; the level is kept: a new envelope goes on from it
:   cli
    ldy ticks_high,x
    bmi @sounding
    lda ticks_low,x
    cpy #1
    bcs @count
    cmp #2
    bcc @over
@count:
    sbc #1
    sta ticks_low,x
    bcs @sounding
    dec ticks_high,x
    bcc @sounding
@over:
    jsr end_note
    sei
    jsr next_note
    cli
    lda phase,x
    cmp #FINISHED
    bne @sounding
    lda #0
    sta level,x
@sounding:
    jsr step_envelope
    jsr send_to_chip
    lda active,x
    bne :+
    lda #$FF                    ; a program may drive the chip itself from now on
    sta sent_volume,x
:   rts

end_note:
    lda phase,x
    cmp #RELEASE
    bcs @done
    lda #RELEASE
    sta phase,x
    lda envelope,x
    cmp #NO_ENVELOPE
    bne @done
    inc phase,x                 ; a plain note has no release
@done:
    rts

; C says whether to take the next byte of the channel's queue or only look at it. C is set if it is empty.
queued_byte:
    txa
    pha
    ora #BUFFER_SOUND
    tax
    bcs :+
    jsr call_examine
    tay
    jmp :++
:   jsr call_remove
:   pla
    tax
    tya
    rts

; ticks_low is 1 if the last note ends now, and 0 if it ended earlier.
next_note:
    lda ticks_low,x
    sta follows_on
    lda #0
    sta ticks_low,x
    clc
    jsr queued_byte
    bcc @waiting
    lda phase,x
    cmp #FINISHED
    bcc @done
    lda #0
    sta active,x
@done:
    rts
@waiting:
    and #CONTROL_SYNC
    beq @start
    ldy sync_state,x
    bmi @start
    jeq join_chord
    rts
@start:
    lda #0
    sta sync_state,x
    jsr take_byte
    pha
    jsr take_byte
    sta period
    jsr take_byte
    jsr set_duration
    pla
    tay
    and #CONTROL_HOLD
    bne @done                   ; the last note's release goes on
    lda period
    sta base_pitch,x
    lda #0
    sta pitch_change,x
    sta phase,x
    sta section_left,x
    lda #1
    sta step_timer,x
    lda #$FF
    sta section,x
    sta envelope,x
    tya
    bmi @plain
    and #$78
    asl a
    sta envelope,x
    rts
@plain:
    and #$78
    eor #$78
    sta level,x
    rts

; A twentieths of a second are five times as many ticks. A note that did not follow straight on from another has one
; fewer, so that a chord, which takes a tick to gather, keeps time with a channel that plays alone.
set_duration:
    sta ticks_low,x
    ldy #$FF
    cmp #FOR_EVER
    beq @done
    iny
    cmp #1
    bcc @done
    sbc #1
    clc
    adc follows_on
.repeat 4
    clc
    adc ticks_low,x
    bcc :+
    iny
:
.endrepeat
    sta ticks_low,x
@done:
    tya
    sta ticks_high,x
    rts

take_byte:
    sec
    jmp queued_byte
