; What programs may call and read in this ROM, for the emulator to check: see docs/firmware.md. The list lies behind
; the I/O pages, where the CPU cannot see it. Every file adds its own rows, and the zeros after them end it.

.include "os.inc"

.segment "AT_FC00"
    .byte "pitwall offers"
