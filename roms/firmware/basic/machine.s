; Graphics, sound, the keyboard, the clock and machine code: what BASIC hands on to the OS.

; Reads X / 2 integers with commas between, and leaves their low halves in `block`.
read_words:
    txa
    pha
    ldy #0
    beq @read
@next:
    txa
    pha
    sty temp
    jsr need_comma
    ldy temp
@read:
    tya
    pha
    jsr integer_expression
    pla
    tay
    pla
    tax
    lda int
    pha
    lda int + 1
    pha
    iny
    iny
    sty scratch
    cpx scratch
    bne @next
:   pla
    sta block - 1,x
    dex
    bne :-
    rts

last_words:
    jsr read_words
    jmp check_end

do_move:
    lda #4
    skip_next
do_draw:
    lda #5
    pha
    jmp plot_point
do_plot:
    jsr integer_expression
    pha
    jsr need_comma
plot_point:
    ldx #4
    jsr last_words
    lda #25
    jsr OSWRCH
    pla
    jsr OSWRCH
:   lda block,x
    jsr OSWRCH
    inx
    cpx #4
    bne :-
    rts

do_gcol:
    ldx #4
    jsr last_words
    lda #18
    ldx block
write_a_x_and_int:
    jsr OSWRCH
    txa
    jmp write_a_and_int

do_colour:
    jsr last_integer
    lda #17
write_a_and_int:
    jsr OSWRCH
    lda int
    jmp OSWRCH

do_cls:
    jsr clear_count
    lda #12
    skip_next
do_clg:
    lda #16
    pha
    jsr check_end
    pla
    jmp OSWRCH

; The stack cannot be moved, so the mode cannot change within a PROC or FN.
do_mode:
    jsr last_integer
    jsr stack_is_empty
    bne @bad
    ldx int
    lda #$85
    jsr OSBYTE
    stx ptr
    sty ptr + 1
    ldx #ptr
    ldy #vartop
    jsr @must_clear
    ldy #top
    jsr @must_clear
    jsr move_himem
    jsr clear_count
    lda #22
    bne write_a_and_int
@must_clear:
    jsr compare_words
    bcc @bad
    rts
@bad:
    raise 25, "Bad ", T_MODE

vdu_item:
    jsr integer_expression
    jsr OSWRCH
    jsr accept_comma
    beq do_vdu
    cmp #';'
    bne do_vdu
    inc pos
    lda int + 1
    jsr OSWRCH
do_vdu:
    jsr at_end
    bne vdu_item
    rts

do_sound:
    ldx #8
    jsr last_words
    lda #7
    bne osword_on_block

ENVELOPE_BYTES = 14
do_envelope:
    jsr integer_expression
    ldx #ENVELOPE_BYTES - 1
@byte:
    pha
    txa
    pha
    jsr comma_integer
    pla
    tax
    lda int
    dex
    bne @byte
    pha
    jsr check_end
    ldx #ENVELOPE_BYTES
:   pla
    sta block - 1,x
    dex
    bne :-
    lda #8
osword_on_block:
    ldx #block
osword_in_zero_page:
    ldy #0
    jmp OSWORD

fn_point:
    ldx #4
    jsr read_words
    jsr need_close
    lda #9
    jsr osword_on_block
    lda block + 4
    jmi fn_true
    jmp result_byte

set_time:
    jsr assigned_integer
    lda #0
    sta int + 4
    lda #2
    skip_next
fn_time:
    lda #1
    ldx #int
    jsr osword_in_zero_page
    jmp result_integer

fn_pos:
    lda #$86
    jsr OSBYTE
    txa
    jmp result_byte

fn_vpos:
    lda #$86
    jsr OSBYTE
    tya
    jmp result_byte

fn_adval:
    lda #$80
    jsr osbyte_on_operand
    txa
    jmp result_word

; Returns Y = 0 if a key came.
read_key_within:
    lda #$81
osbyte_on_operand:
    pha
    jsr integer_operand
    tax
    ldy int + 1
    pla
    jmp OSBYTE

fn_inkey:
    jsr read_key_within
    tya
    jne fn_true
    txa
    jmp result_byte

fn_inkey_string:
    jsr read_key_within
    txa
    cpy #0
    jeq result_character
    ldy #0
    jmp result_string_of_y

fn_get:
    jsr OSRDCH
    jmp result_byte

fn_get_string:
    jsr OSRDCH
    jmp result_character

; The OS is given the star too, which some programs that hook it expect.
star_command:
    dec pos
    jsr text_to_here
    tay
    ldx text
    jsr run_command
    jmp skip_line

do_oscli:
    jsr last_name
run_command:
    jsr clear_scratch
    jmp OSCLI

; Machine code finds zeros here on a BBC Micro, unless BASIC has worked out a function, and some counts on them.
clear_scratch:
    lda #0
    sta ptr2
    sta ptr2 + 1
    sta temp
    sta frame + 1
    rts

; Reads a string that ends the statement, and points X and Y at it as the OS wants it.
last_name:
    jsr string_expression
    jsr check_end
point_at_string:
    jsr end_string
    ldx #<string
    ldy #>string
    rts

; The parameter block at &600 is a count, and then each variable's address and type.
do_call:
    jsr integer_expression
    push16 int
    ldx #0
    stx string
@parameter:
    jsr accept_comma
    bne @call
    txa
    pha
    jsr reference
    jcs no_such_variable
    pla
    tax
    ldy #0
:   lda ref,y
    inx
    sta string,x
    iny
    cpy #3
    bne :-
    inc string
    bne @parameter
@call:
    jsr check_end
    jsr text_to_here        ; code that steers the program expects `text` at the statement's end, and changes it
    inc pos
    pull16 int
    jsr call_code
    cld
    ldy #0
    sty pos
    sty home + 1
    lda (text),y            ; if the code has overwritten the program, any other byte counts as the end of a line
    cmp #T_ELSE
    beq :+
    iny
    cmp #':'
    jne end_line
:   rts

fn_usr:
    jsr integer_operand
    jsr call_code
    php
    cld
    stx int + 1
    sty int + 2
    sta int
    pla
    sta int + 3
    jmp result_integer

call_code:
    jsr clear_scratch
    lda RESIDENT 'C'
    lsr a
    ldx RESIDENT 'X'
    ldy RESIDENT 'Y'
    lda RESIDENT 'A'
    jmp (int)
