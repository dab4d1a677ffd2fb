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
    alias usual_irq1v, $DC93, default_irq1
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
    alias usual_start_vdu, $C300, set_mode
    alias usual_vdu,       $C4C0, vdu
    alias usual_set_mode,  $CB1D, set_mode

; Programs look here to tell MOS 1.20 from 0.10.
    fixed_data $E825, 7
    .byte "OS 1.20"
