; Slipstream: a racing game for the 32K BBC Micro. docs/slipstream.md describes the model and its units.
;
; Routines are named LikeThis and variables likeThis. A routine may change A, X and Y unless it says otherwise.

.linecont +

.include "hardware.inc"
.include "constants.inc"
.include "macros.inc"
.include "layout.inc"
.include "variables.s"

; The frame of the program
.include "disc.s"
.include "boot.s"
.include "main.s"
.include "interrupts.s"
.include "screen.s"
.include "maths.s"

; The player's car
.include "controls.s"
.include "autopilot.s"
.include "engine.s"
.include "tyres.s"
.include "body.s"

; The race
.include "track.s"
.include "rivals.s"
.include "overtaking.s"
.include "race.s"
.include "timing.s"

; Before and after it
.include "events.s"
.include "title.s"
.include "garage.s"
.include "results.s"
.include "filing.s"

; Picture and sound
.include "road.s"
.include "edges.s"
.include "paint.s"
.include "draw.s"
.include "objects.s"
.include "sprites.s"
.include "text.s"
.include "names.s"
.include "dash.s"
.include "mirrors.s"
.include "cockpit.s"
.include "sound.s"
