; Sound queues and envelopes, stepped by the clock tick. X is the channel, 0-3, unless it is a buffer's number.
;
; A queued note is three bytes: control, pitch and duration. Control has the sync count in bits 0-1, hold in bit 2,
; and in bits 3-7 the SOUND amplitude less one: so bit 7 is clear for an envelope, and bits 3-6 are its number
; or else the chip's attenuation.

.include "os.inc"

active       = sound_workspace
level        = sound_workspace + 4      ; 0-126
phase        = sound_workspace + 8
envelope     = sound_workspace + 12     ; its offset from envelopes, or NO_ENVELOPE
base_pitch   = sound_workspace + 16
pitch_change = sound_workspace + 20
section      = sound_workspace + 24
section_left = sound_workspace + 28
step_timer   = sound_workspace + 32
ticks_low    = sound_workspace + 36 ; how long the note has left
ticks_high   = sound_workspace + 40 ; negative for ever
sync_state   = sound_workspace + 44
sent_volume  = sound_workspace + 48     ; negative if the chip's state is unknown
sent_pitch   = sound_workspace + 52
flushed      = sound_workspace + 56
sync_others  = sound_workspace + 60
period       = sound_workspace + 61

.enum
    ATTACK
    DECAY
    SUSTAIN
    RELEASE
    FINISHED
.endenum

; An envelope's bytes.
STEP_TIME     = envelopes               ; bit 7 stops the pitch sections from repeating
PITCH_STEPS   = envelopes + 1
SECTION_STEPS = envelopes + 4
LEVEL_STEPS   = envelopes + 7
LEVEL_TARGETS = envelopes + 11
ENVELOPE_SIZE = 13

NO_ENVELOPE  = $FF
FOR_EVER     = $FF
MAX_LEVEL    = 126
SILENT       = 15
CONTROL_SYNC = $03
CONTROL_HOLD = $04
SYNC_WAITING = $01              ; rotated into bit 7 when the note may start
STEPS_AN_OCTAVE = 48

.segment "OS_SOUND"
; The chip's register for each channel's pitch; its volume is the next.
pitch_registers:
    .byte $E0, $C0, $A0, $80

; Each channel is a little flatter than the one before, so that notes in unison beat.
detunes:
    .byte 0, 0, 1, 2

; Periods of the lowest octave, in quarter semitones from B: 125000 / frequency, with pitch 89 as A = 440 Hz
; to within a step. Each is the one before * 2^(-1/48), worked in 1/16384ths.
periods:
exact_period .set 1008 * 64
.repeat STEPS_AN_OCTAVE
    .word (exact_period + 32) / 64
    exact_period .set (exact_period * 16149 + 8192) / 16384
.endrepeat

; The chip takes 32 of its 4 MHz clocks to read a byte.
write_chip:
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

; Leaves A zero.
cut_note:
    lda #0
    sta ticks_low,x
    sta ticks_high,x
    sta sync_state,x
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

; Notes that wait for each other all start at the next tick, once enough of them are ready.
release_chord:
    lda sync_state
    clc
    adc sync_state + 1
    adc sync_state + 2
    adc sync_state + 3
    beq @done
    cmp sync_others
    beq @done
    bcc @done
    ldx #3
:   lsr sync_state,x
    ror sync_state,x
    dex
    bpl :-
@done:
    rts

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

next_note:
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
    sta sync_others
    lda #SYNC_WAITING
    sta sync_state,x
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

; A twentieths of a second are five times as many ticks.
set_duration:
    sta ticks_low,x
    ldy #$FF
    cmp #FOR_EVER
    beq @done
    iny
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

.segment "OS_ENVELOPES"
step_envelope:
    ldy envelope,x
    cpy #NO_ENVELOPE
    beq @done
    lda phase,x
    cmp #FINISHED
    bcs @done
    dec step_timer,x
    bne @done
    lda STEP_TIME,y
    and #$7F
    bne :+
    lda #1
:   sta step_timer,x
    jsr step_level
    jmp step_pitch
@done:
    rts

step_level:
    lda envelope,x
    ora phase,x
    tay
    lda LEVEL_STEPS,y
    clc
    bmi @falling
    adc level,x
    cmp #MAX_LEVEL
    bcc @stepped
    lda #MAX_LEVEL
    bne @stepped
@falling:
    adc level,x
    bcs @stepped
    lda #0
@stepped:
    sta level,x
    lda phase,x
    cmp #SUSTAIN
    bcc @to_target
    lda level,x
    bne @done
    lda #FINISHED
    sta phase,x
@done:
    rts
@to_target:
    lda LEVEL_TARGETS,y
    and #$7F
    pha
    cmp level,x
    beq @reached
    lda LEVEL_STEPS,y
    beq @not_yet
    ror a                       ; the target is above the level, in bit 7
    eor LEVEL_STEPS,y
    bpl @reached
@not_yet:
    pla
    rts
@reached:
    pla
    sta level,x
    inc phase,x
    rts

step_pitch:
    lda section_left,x
    bne @step
    lda section,x
    cmp #2
    bne @next_section
    ldy envelope,x
    lda STEP_TIME,y
    bmi @done
    lda #0
    sta pitch_change,x
    lda #$FF
    sta section,x
@next_section:
    inc section,x
    jsr @index
    lda SECTION_STEPS,y
    sta section_left,x
    beq @done
@step:
    dec section_left,x
    jsr @index
    lda PITCH_STEPS,y
    clc
    adc pitch_change,x
    sta pitch_change,x
@done:
    rts
@index:
    lda envelope,x
    ora section,x
    tay
    rts

.segment "OS_SOUND_OUTPUT"
send_to_chip:
    lda base_pitch,x
    clc
    adc pitch_change,x
    ldy sent_volume,x
    bmi @pitch
    cmp sent_pitch,x
    beq @volume
@pitch:
    sta sent_pitch,x
    jsr send_pitch
@volume:
    lda sound_muted
    cmp #1
    lda #0
    bcs :+
    lda level,x
:   lsr a
    lsr a
    lsr a
    and #$0F
    eor #SILENT
    cmp sent_volume,x
    beq @done
    sta sent_volume,x
    ora pitch_registers,x
    ora #$10
    jmp write_chip
@done:
    rts

send_pitch:
    cpx #0
    bne @tone
    and #$0F
    ora pitch_registers
    jmp write_chip
@tone:
    ldy #$FF
    sec
:   iny
    sbc #STEPS_AN_OCTAVE
    bcs :-
    adc #STEPS_AN_OCTAVE
    sty period + 1
    asl a
    tay
    lda periods,y
    sta period
    lda periods + 1,y
    ldy period + 1
    beq @in_octave
:   lsr a
    ror period
    dey
    bne :-
@in_octave:
    tay
    lda period
    clc
    adc detunes,x
    sta period
    bcc :+
    iny
:   tya
.repeat 4
    asl period
    rol a
.endrepeat
    pha
    lda period
    lsr a
    lsr a
    lsr a
    lsr a
    ora pitch_registers,x
    sei                         ; nothing may come between the two halves
    jsr write_chip
    pla
    jsr write_chip
    cli
    rts
