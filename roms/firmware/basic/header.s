; The ROM's header, and starting up.

; Programs tell BASIC II by the CMP at &8000, too. There is no service entry, which is how the OS knows BASIC.
language_entry:
    cmp #1
    beq cold_start
    rts
    .byte 0
    .byte $60               ; a language, with its address after the copyright
    .byte <copyright
    .byte 1
    .byte "BASIC"
copyright:
    .byte 0, "(C) v."
    .assert * = $8015, error, "programs tell BASIC II from BASIC I by this byte"
    .byte "2 pitwall", 0
    .dword $8000

    .assert * = $8023, error, "saved programs have this as their execution address"
cold_start:
    ldx #$FF
    txs
    stx width
    inx
    stx listo
    stx format + 2
    stx format + 3
    lda #9                  ; @% = &90A
    sta format + 1
    lda #10
    sta format
    lda #>catch_error
    sta BRKV + 1
    lda #<catch_error
    sta BRKV
    jsr start_random
    lda #$83
    jsr OSBYTE
    sty page
    lda #$84
    jsr OSBYTE
    sty himem + 1
    stx himem
    cli
    jmp new_program

; The emulator finds this list, and gives a notice when a program calls any other address in the ROM.
MAY_CALL = 1
MAY_READ = 2
.macro offer use, first, last
    .byte use
    .addr first, last
.endmacro

.pushseg
.segment "TABLES"
    .byte "pitwall offers"
    offer MAY_READ, $8000, cold_start - 1
    offer MAY_CALL, $8000, $8000
    offer MAY_CALL, cold_start, cold_start
    offer MAY_CALL, catch_error, catch_error
    offer MAY_CALL, print_entry, print_entry
    offer MAY_CALL, word_entry, word_entry
    offer MAY_CALL, random_up_to, random_up_to
    offer MAY_CALL, random_in_range, random_in_range
    offer MAY_CALL, random_integer, random_integer
    offer MAY_CALL, next_random, shift_random
    .byte 0
.popseg
