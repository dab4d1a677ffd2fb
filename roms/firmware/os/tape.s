; Selecting the tape filing system, and the way into its sideways ROM. Tape games use all the memory from &0D00 up, so
; that way needs no extended vector.

.include "os.inc"
.include "tape.inc"

FILING_VECTOR_BYTES = FSCV + 2 - FILEV

.segment "OS_TAPE"
; OSBYTE 141.
public select_rom_filing
    lda #ROM_FILING
    bne select

; OSBYTE 140: 300 baud if X is 3, else 1200.
public select_tape
    lda #0
select:
    pha
    txa
    pha
    lda #FSC_SHUT_DOWN
    jsr call_filing_control
    php
    sei
    ldx #FILING_VECTOR_BYTES - 1
:   lda default_vectors + FILEV - USERV,x
    sta FILEV,x
    dex
    bpl :-
    plp
    lda #SPEED_1200
    sta tape_speed
    pla
    cmp #3
    bne :+
    inc tape_speed
:   pla
    sta tape_or_rom
    ldx #SERVICE_VECTORS_CLAIMED
    jmp service_call

; Only at a reset: games keep code where these are, and then say *TAPE.
public reset_tape
    lda #SPEED_1200
    sta tape_speed
    lda #0
    sta tape_status
    lda #USUAL_GAP
    sta sequential_gap
public default_tape_options
    lda #USUAL_OPTIONS
    sta tape_options
    rts

; OSARGS knows only the filing system's number: 1 at 1200 baud, 2 at 300, and 3 for ROMs.
public tape_arguments
    cpy #0
    bne @done
    cmp #0
    bne @done
    lda #3
    cpy tape_or_rom
    bne @done
    lda tape_speed
    lsr a
    lda #2
    bcc @done
    lsr a
@done:
    rts

.segment "OS_TAPE_CALLS"
.macro in_tape_rom routine
    sta tape_a
    lda current_rom
    pha
    jsr page_in_tape
    jsr routine
    jmp restore_rom
.endmacro

public tape_file
    in_tape_rom whole_file
public tape_find
    in_tape_rom open_or_close
public tape_get_byte
    in_tape_rom get_from_tape
public tape_put_byte
    in_tape_rom put_on_tape

; FSCV. A program starts with the caller's ROM paged in again.
public tape_control
    cmp #FSC_COMMAND
    jeq bad_command
    cmp #FSC_SHUT_DOWN
    jeq close_exec_and_spool
    bcc @in_rom
    cmp #FSC_HANDLES
    bne @done
    ldx #INPUT_HANDLE
    ldy #OUTPUT_HANDLE
@done:
    rts
@in_rom:
    cmp #FSC_SLASH
    beq @run
    cmp #FSC_RUN
    beq @run
    in_tape_rom control_tape
@run:
    jsr @load
    jmp (header + HEADER_EXEC)
@load:
    in_tape_rom load_to_run

.segment "OS_TAPE_ROM"
; Keeps X and Y; A becomes tape_a. The ROM has no header that a program could find, and may be in any slot.
page_in_tape:
    txa
    pha
    ldx #16
@slot:
    dex
    bmi @missing
    jsr select_rom
    lda tape_mark
    cmp #<TAPE_MARK
    bne @slot
    lda tape_mark + 1
    cmp #>TAPE_MARK
    bne @slot
    pla
    tax
    lda tape_a
    rts
@missing:
    jsr begin_notice
    say {CR, "tape filing system fitted"}
    jmp give_notice
