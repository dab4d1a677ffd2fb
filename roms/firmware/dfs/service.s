; The ROM's header, its service calls, and becoming the current filing system.

.include "dfs.inc"

FIRST_VECTOR = (FILEV - USERV) / 2
MARK = $A75C

.segment "DFS_HEADER"
    jmp start_language          ; programs that end by restarting the language come here
    jmp service
    .byte $82, <(copyright - 1), 1
    .byte "pitwall DFS", 0
copyright:
    .byte "(C) the pitwall authors, MIT licence", 0
    .byte "pitwall offers", OFFER_CALL
    .addr ROM_LANGUAGE_ENTRY, ROM_SERVICE_ENTRY
    .byte OFFER_READ
    .addr ROM_LANGUAGE_ENTRY, * - 1
    .byte 0

.segment "DFS"
filing_vectors:
    .addr disc_file, disc_arguments, disc_get_byte, disc_put_byte, disc_block, disc_find, disc_control
VECTORS = (* - filing_vectors) / 2

service:
    cmp #SERVICE_SHARED_SPACE
    bne :+
    cpy #>WORKSPACE_END
    bcs @pass
    ldy #>WORKSPACE_END
:   cmp #SERVICE_PRIVATE_SPACE
    bne :+
    pha
    tya
    sta rom_private_pages,x
    clc
    adc #PRIVATE_PAGES
    tay
    pla
@pass:
    rts
:   pha
    push_xy
    tsx
    lda stack + 3,x
    jsr answer
    bcc :+
    tsx
    lda #0
    sta stack + 3,x
:   pull_xy
    pla
    rts

; C is set to claim service A.
answer:
    cmp #SERVICE_BOOT
    beq boot
    cmp #SERVICE_COMMAND
    jeq utility_command
    cmp #SERVICE_OSWORD
    jeq disc_osword
    cmp #SERVICE_HELP
    jeq print_help
    cmp #SERVICE_SELECT_FILING
    bne :+
    cpy #DISC_FILING_SYSTEM
    bne :+
    jsr select_disc
    sec
    rts
:   clc
    rts

; Y is 0 to act on the disc's boot option.
boot:
    tya
    pha
    print {"pitwall DFS", CR}
    jsr reset_workspace
    jsr select_disc
    pla
    bne @done
    jsr use_default_drive
    jsr read_catalogue
    jsr boot_option
    beq @done
    tay
    ldx boot_command_offsets - 1,y
    ldy #>boot_commands
    jsr OSCLI
@done:
    sec
    rts

boot_command_offsets:
    .lobytes load_boot, run_boot, exec_boot
boot_commands:
load_boot:
    .byte "L.!BOOT", CR
run_boot:
    .byte "R.!BOOT", CR
exec_boot:
    .byte "E.!BOOT", CR
.assert >boot_commands = >exec_boot, lderror

; *DISC
public select_disc
    lda #FSC_SHUT_DOWN
    jsr call_filing_control
    ldx #0
    ldy #FIRST_VECTOR * 3
@vector:
    tya
    sta FILEV,x
    lda #>extended_entries
    sta FILEV + 1,x
    lda filing_vectors,x
    sta extended_vectors,y
    lda filing_vectors + 1,x
    sta extended_vectors + 1,y
    lda current_rom
    sta extended_vectors + 2,y
    iny
    iny
    iny
    inx
    inx
    cpx #VECTORS * 2
    bne @vector
    ldx #SERVICE_VECTORS_CLAIMED
    jsr service_call

; Starts afresh if a program has used the workspace. Keeps A, X and Y.
public check_workspace
    pha
    lda workspace_mark
    eor #<MARK
    bne @reset
    lda workspace_mark + 1
    eor #>MARK
    beq @done
@reset:
    push_xy
    jsr reset_workspace
    pull_xy
@done:
    pla
    rts

reset_workspace:
    lda #0
    tax
:   sta workspace,x
    inx
    bne :-
    set16 workspace_mark, MARK
    lda #'$'
    sta default_directory
    sta library_directory
    rts

controls:
    .addr set_option - 1, test_end_of_file - 1, run_file - 1, filing_command - 1, run_file - 1
    .addr print_catalogue - 1, close_exec_and_spool - 1, handle_range - 1

; FSCV. The handlers find X as it was and Y in saved_y; those that take text find it at text_pointer, with Y = 0.
disc_control:
    cmp #FSC_STAR
    bcs @done
    cmp #FSC_SHUT_DOWN          ; a game may move itself over the workspace, and say *TAPE or *OPT 1 only then
    bcs :+
    sty saved_y
    cmp #FSC_OPT
    beq :+
    jsr check_workspace
    cmp #FSC_SLASH
    bcc :+
    stx text_pointer
    sty text_pointer + 1
:   asl a
    tay
    lda controls + 1,y
    pha
    lda controls,y
    pha
    ldy #0
@done:
    rts

handle_range:
    ldx #FIRST_HANDLE
    ldy #FIRST_HANDLE + CHANNELS - 1
    rts
