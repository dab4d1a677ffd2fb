; The fixed entry points, the default vectors, and the extended vectors that lead into sideways ROMs.

.include "os.inc"

    fixed_data $D940, VECTOR_COUNT * 2
public default_vectors
    .addr usual_userv, usual_brkv, default_irq1, default_irq2
    .addr usual_cliv, usual_bytev, usual_wordv, usual_wrchv, usual_rdchv
    .addr usual_filev, usual_argsv, usual_bgetv, usual_bputv, return, usual_findv, usual_fscv
    .addr return, return, return, return
    .addr usual_keyv, usual_insv, usual_remv, usual_cnpv
    .addr return, return, return
.assert * - default_vectors = VECTOR_COUNT * 2, error

.segment "OS_ENTRIES"
public call_filing_control
    jmp (FSCV)

; Reached by a JSR whose return address tells which vector it was. That address and three more bytes become a frame:
; the handler's address for an RTI, then restore_rom's for the handler's RTS, then the ROM to page back in.
extended_call:
    pha
    pha
    pha
    php
    pha
    push_xy
    tsx
    ldy stack + 8,x
    lda extended_vectors - 2,y
    sta stack + 5,x
    lda extended_vectors - 1,y
    sta stack + 6,x
    lda #<(restore_rom - 1)
    sta stack + 7,x
    lda #>(restore_rom - 1)
    sta stack + 8,x
    lda current_rom
    sta stack + 9,x
    ldx extended_vectors,y
    jsr select_rom
    pull_xy
    pla
    rti

; Pulls a ROM's number, pages it in and returns. Keeps the registers and flags.
public restore_rom
    php
    sei
    sta masked_pointer
    pla
    sta masked_pointer + 1
    pla
    jsr select_rom_a
    lda masked_pointer + 1
    pha
    lda masked_pointer
    plp
    rts

    offer OFFER_CALL, $FF00, $FF00 + VECTOR_COUNT * 3 - 3
    offer OFFER_CALL, OSRDRM, OSCLI
    fixed_data $FF00, 256
public extended_entries
.repeat VECTOR_COUNT
    jsr extended_call
.endrepeat

    fixed_entry $FFA6
public return
    rts
    .res 15
    .byte VECTOR_COUNT * 2
    .addr default_vectors
public OSRDRM
    jmp read_rom_byte
public VDUCHR
    jmp usual_vdu
public OSEVEN
    jmp raise_event
public GSINIT
    jmp string_begin
public GSREAD
    jmp string_read
public NVRDCH
    jmp usual_rdchv
public NVWRCH
    jmp usual_wrchv
public OSFIND
    jmp (FINDV)
public OSGBPB
    jmp (GBPBV)
public OSBPUT
    jmp (BPUTV)
public OSBGET
    jmp (BGETV)
public OSARGS
    jmp (ARGSV)
public OSFILE
    jmp (FILEV)
public OSRDCH
    jmp (RDCHV)
public OSASCI
    cmp #CR
    bne OSWRCH
public OSNEWL
    lda #10
    jsr OSWRCH
    lda #CR
public OSWRCH
    jmp (WRCHV)
public OSWORD
    jmp (WORDV)
public OSBYTE
    jmp (BYTEV)
public OSCLI
    jmp (CLIV)
    .addr nmi_routine, usual_reset, interrupt
.assert OSRDRM = $FFB9 && OSCLI = $FFF7, lderror
