; The circuit in use. !BOOT brings the first with it, and ChooseCircuit loads the others over it.

.segment "CIRCUIT"

circuit:

.macro FIELD name, size
name:
    .incbin "circuit1.bin", * - circuit, size
.endmacro

CIRCUIT_FIELDS
skylineRuns:
    .incbin "circuit1.bin", * - circuit, CIRCUIT_BYTES - (* - circuit)

.code

; Returns in A the bend at segment A. Keeps X.
FindBend:
    lsr
    lsr
    tay
    lda sectorBend, y
    rts

; Moves car X along the track by value, in 256ths of a unit. Keeps X and value.
AdvanceCar:
    ldy #0
    lda value + 1
    bpl @add
    dey
@add:
    clc
    lda carFraction, x
    adc value
    sta carFraction, x
    lda carAlong, x
    adc value + 1
    sta carAlong, x
    tya
    adc carSegment, x
    sta carSegment, x
    tya
    adc carLap, x
    sta carLap, x
    rts
