; Addresses in Acorn's MOS 1.20 that programs use without reading a vector. Each leads to our own routine for the job.

.include "os.inc"

.macro alias name, address, handler
    fixed_entry address
public name
    jmp handler
.endmacro

; What the vectors hold.
    alias usual_reset, $D9CD, reset
    alias usual_brkv,  $DC54, report_error
    alias usual_rdchv, $DEC5, read_character
    alias usual_cliv,  $DF89, command_line
    alias usual_wrchv, $E0A4, write_character
    alias usual_cnpv,  $E1D1, buffer_count_or_purge
    alias usual_userv, $E310, bad_command
    alias usual_remv,  $E464, buffer_remove
    alias usual_insv,  $E4B3, buffer_insert
    alias usual_bytev, $E772, osbyte_call
    alias usual_wordv, $E7EB, osword_call
    alias usual_keyv,  $EF02, keyboard_call
    alias usual_argsv, $F18E, tape_arguments
    alias usual_fscv,  $F1B1, tape_control
    alias usual_filev, $F27D, tape_file
    alias usual_findv, $F3CA, tape_find
    alias usual_bgetv, $F4C9, tape_get_byte
    alias usual_bputv, $F529, tape_put_byte

; Routines that have no vector.
    alias usual_start_vdu,       $C300, start_vdu
    alias usual_vdu,             $C4C0, vdu
    alias usual_mask_status,     $C5A8, mask_status
    alias usual_default_colours, $C839, default_colours
    alias usual_set_crtc,        $C95E, set_crtc
    alias usual_default_windows, $C9BD, default_windows
    alias usual_set_cursor,      $C9F6, set_cursor_address
    alias usual_set_crtc_pair,   $CA2B, set_crtc_pair
    alias usual_set_mode,        $CB1D, set_mode
    alias usual_explode_font,    $CD07, explode_font
    alias usual_wait_for_vsync,  $E9B6, wait_for_vsync
    alias usual_set_latch,       $E9F8, set_latch
    alias usual_set_ula,         $EA00, set_ula_from_a
    alias usual_set_interlace,   $EAEA, set_interlace
    alias usual_print_inline,    $FA49, print_inline_if

    fixed_entry $D371
    jmp (vdu_handler)

; A game clears the bottom of the screen by a jump to the entry for its first page, with the byte in A.
FILL_ENTRIES = $CC02
FIRST_FILLED = $30
    offer OFFER_CALL, FILL_ENTRIES, FILL_ENTRIES + ($7F - FIRST_FILLED) * 3
.segment .sprintf("AT_%04X", FILL_ENTRIES)
.repeat $80 - FIRST_FILLED
    jsr fill_from_entry
.endrepeat

.segment "OS_ALIASES"
; The return address tells which entry it was. Keeps A and Y.
fill_from_entry:
    sta vdu_temp
    pla
    tax
    pla
    txa
    ldx #FIRST_FILLED - 1
    sec
:   inx
    sbc #3
    cmp #<(FILL_ENTRIES + 2)
    bcs :-
    stx vdu_source + 1
    tya
    pha
    lda vdu_temp
    jsr fill_to_top
    pla
    tay
    lda vdu_temp
    ldx #0
    rts

; A game that interrupts this, to spare its screen, allows 2.3 ms before the clearing starts. Ours would be too quick.
start_vdu:
    ldx #0
:   dex
    bne :-
    jmp set_mode

; Prints the text after the JSR, unless A is zero.
print_inline_if:
    cmp #0
    jne print_inline
    jmp skip_inline

; Keeps only the bits of vdu_status that are set in A.
mask_status:
    eor #$FF
    jmp clear_status

set_latch:
    sta SYSTEM_VIA + ORB
    rts

; Keeps X.
set_ula_from_a:
    stx vdu_temp
    tax
    jsr set_ula_control
    ldx vdu_temp
    rts

; To A (high) and X, which become the address as the CRTC has it.
set_cursor_address:
    stx cursor_address
    sta cursor_address + 1
    stx text_cell
    sta text_cell + 1
    jsr move_hardware_cursor
    ldx vdu_temp
    lda vdu_source
    rts

; A goes to register Y, and X to the next.
set_crtc_pair:
    jsr write_crtc
    iny
    txa
    jmp write_crtc

; OSBYTE 0's error. Programs read it, and look at this address, to tell MOS 1.20 from 0.10.
    fixed_data $E823, 10
public raise_version
    raise 247, "OS 1.20"
