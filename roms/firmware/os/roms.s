; Sideways ROMs: finding them, service calls, and entering a language.

.include "os.inc"

TYPE_SERVICE  = $80
TYPE_LANGUAGE = $40

.segment "OS_ROMS"
public select_rom
    stx current_rom
    stx ROM_SELECT
    rts

public select_rom_a
    sta current_rom
    sta ROM_SELECT
    rts

; OSRDRM: the byte at rom_pointer in ROM Y.
public read_rom_byte
    ldx current_rom
    sty current_rom
    sty ROM_SELECT
    ldy #0
    lda (rom_pointer),y
    jmp select_rom

; A ROM is known by its copyright string. BASIC is the language that has no service entry.
public find_roms
    ldx #15
@slot:
    jsr select_rom
    ldy ROM_COPYRIGHT
    ldx #0
@letter:
    lda ROM_LANGUAGE_ENTRY,y
    cmp copyright_mark,x
    bne @next
    iny
    inx
    cpx #4
    bne @letter
    ldx current_rom
    lda ROM_TYPE
    sta rom_types,x
    and #TYPE_SERVICE | TYPE_LANGUAGE
    cmp #TYPE_LANGUAGE
    bne @next
    stx basic_rom
@next:
    ldx current_rom
    dex
    bpl @slot
    rts

copyright_mark:
    .byte 0, "(C)"

; X becomes the highest slot below X whose ROM has type A, which is paged in. C is clear, and X &FF, if there is none.
next_rom:
    clc
    dex
    bmi @done
    pha
    and rom_types,x
    cmp #1
    pla
    bcc next_rom
    jsr select_rom
@done:
    rts

; OSBYTE 143: offers service X, with parameter Y, to each ROM. X is 0, and Z set, if one claimed it.
public service_call
    lda current_rom
    pha
    jsr @offer
    jmp restore_rom
@offer:
    txa
    ldx #16
@rom:
    pha
    lda #TYPE_SERVICE
    jsr next_rom
    pla
    bcc @answer
    jsr ROM_SERVICE_ENTRY
    ldx current_rom
    cmp #0
    bne @rom
    tax
@answer:
    txa
    rts

.segment "OS_LANGUAGE"
; The default BRKV, for errors before a language has started.
public report_error
    ldx #$FF
    txs
    jsr OSNEWL
    ldy #1
:   lda (error_pointer),y
    beq :+
    jsr OSWRCH
    iny
    bne :-
:   jsr OSNEWL
    jsr OSNEWL

; Enters the language that was in use before a soft Break, or else the highest.
public start_language
    ldx language_rom
    jsr is_language
    bne enter
    ldx #16
    lda #TYPE_LANGUAGE
    jsr next_rom
    bcs enter
    print "Language?"
    cli
:   jmp :-

; Z is clear if slot X has one.
is_language:
    lda #0
    cpx #16
    bcs :+
    lda rom_types,x
:   and #TYPE_LANGUAGE
    rts

; OSBYTE 142: enters the language in ROM X.
public enter_language
    jsr is_language
    bne enter
    raise 249, "Language?"
enter:
    stx language_rom
    jsr select_rom
    cli
    set16 error_pointer, ROM_TITLE - 1
    ldy #0
:   inc16 error_pointer         ; which is left at the version or copyright, for REPORT
    lda (error_pointer),y
    beq :+
    jsr OSWRCH
    jmp :-
:   jsr OSNEWL
    jsr OSNEWL
    lda #1
    jmp ROM_LANGUAGE_ENTRY
