; The routine for each function, command and statement, in the order of their tokens.

.macro routines first, second, third, fourth, fifth, sixth
    .ifnblank first
        .addr first - 1
        routines second, third, fourth, fifth, sixth
    .endif
.endmacro

; Jumps to the routine for token A.
dispatch:
    asl a
    tax
    lda routine_table + 1 - <(2 * FIRST_FUNCTION),x
    pha
    lda routine_table - <(2 * FIRST_FUNCTION),x
    pha
    rts

routine_table:
    routines fn_openin, fn_ptr, fn_page, fn_time, fn_lomem, fn_himem
    routines fn_abs, fn_acs, fn_adval, fn_asc, fn_asn, fn_atn
    routines fn_bget, fn_cos, fn_count, fn_deg, fn_erl, fn_err
    routines fn_eval, fn_exp, fn_ext, fn_false, fn_call, fn_get
    routines fn_inkey, fn_instr, fn_int, fn_len, fn_ln, fn_log
    routines fn_not, fn_openup, fn_openout, fn_pi, fn_point, fn_pos
    routines fn_rad, fn_rnd, fn_sgn, fn_sin, fn_sqr, fn_tan
    routines fn_top, fn_true, fn_usr, fn_val, fn_vpos, fn_chr
    routines fn_get_string, fn_inkey_string, fn_left, fn_mid, fn_right, fn_str
    routines fn_string, fn_eof
    .assert * - routine_table = 2 * (FIRST_COMMAND - FIRST_FUNCTION), error
    routines do_auto, do_delete, do_load, do_list, do_new, do_old
    routines do_renumber, do_save, syntax_error
    .assert * - routine_table = 2 * (FIRST_STATEMENT - FIRST_FUNCTION), error
    routines set_ptr, set_page, set_time, set_lomem, set_himem, do_sound
    routines do_bput, do_call, do_chain, do_clear, do_close, do_clg
    routines do_cls, skip_line, skip_line, do_dim, do_draw, do_end
    routines do_endproc, do_envelope, do_for, do_gosub, do_goto, do_gcol
    routines do_if, do_input, do_let, do_local, do_mode, do_move
    routines do_next, do_on, do_vdu, do_plot, do_print, do_proc
    routines do_read, skip_line, do_repeat, do_report, do_restore, do_return
    routines do_run, do_stop, do_colour, do_trace, do_until, do_width
    routines do_oscli
    .assert * - routine_table = 2 * ($100 - FIRST_FUNCTION), error
