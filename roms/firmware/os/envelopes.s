; Stepping a note through its envelope, and telling the chip what has changed. X is the channel.

.include "sound.inc"

.segment "OS_ENVELOPES"
public step_envelope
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

public send_to_chip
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
