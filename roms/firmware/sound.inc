; The sound system's memory.
;
; A queued note is three bytes: control, pitch and duration. Control has the sync count in bits 0-1, hold in bit 2,
; and in bits 3-7 the SOUND amplitude less one: so bit 7 is clear for an envelope, and bits 3-6 are its number
; or else the chip's attenuation.

.include "os.inc"

active            = sound_workspace
level             = sound_workspace + 4   ; 0-126
phase             = sound_workspace + 8
envelope          = sound_workspace + 12  ; its offset from envelopes, or NO_ENVELOPE
base_pitch        = sound_workspace + 16
pitch_change      = sound_workspace + 20
section           = sound_workspace + 24
section_left      = sound_workspace + 28
step_timer        = sound_workspace + 32
ticks_low         = sound_workspace + 36  ; how long the note has left
ticks_high        = sound_workspace + 40  ; negative for ever
sync_state        = sound_workspace + 44
sent_volume       = sound_workspace + 48  ; negative if the chip's state is unknown
sent_pitch        = sound_workspace + 52
flushed           = sound_workspace + 56
notes_wanted      = sound_scratch         ; to complete the chord that is gathering, or 0
period            = sound_scratch + 1
follows_on        = period + 1            ; only between next_note and set_duration
chord_is_complete = sound_scratch + 3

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
SYNC_RELEASED = $80             ; sync_state is 1 while a note waits, and this when it may start
STEPS_AN_OCTAVE = 48
