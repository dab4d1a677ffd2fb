; RND: a 33-bit shift register, fed with bit 20 EOR bit 33, and moved 32 places for each number.

; Pads up to an address that programs call. The segment starts at the first of them.
.macro fixed_entry address
    .res address - $AEEA - (* - word_entry)
    .assert * = address, error
.endmacro

; Machine code calls this to put Y * 256 + A in `int`, as the argument for the next.
word_entry:
    jmp result_word

; And this for RND(`int`), whose result it reads from `int`.
    fixed_entry $AF12
random_up_to:
    bit int + 3
    bmi @new_seed
    jsr int_is_over_255
    bne @range
    ldx int
    beq last_fraction
    dex
    beq next_fraction
@range:
    jsr integer_to_real
    jsr copy_a_to_b
    jsr next_fraction
    jsr multiply
    jsr real_to_integer
    jmp increment_int
@new_seed:
    ldx #4
    lda #0
:   sta seed,x
    lda int - 1,x
    dex
    bpl :-
    rts

fn_rnd:
    ldy pos
    lda (text),y
    cmp #'('
    bne random_integer
    jsr integer_operand
    jmp random_up_to

; And this for RND alone.
    fixed_entry $AF51
random_integer:
    jsr next_random
    ldx #seed
    jsr load_int_from
    jmp result_integer

next_fraction:
    jsr next_random
; The register's lowest byte is the fraction's highest.
last_fraction:
    ldx #3
:   lda seed,x
    sta fa,x
    dex
    bpl :-
    lda #0
    sta fa + 4
    lda #$80
    jmp positive_real

; A register of zeros would stay so.
start_random:
    ldx #seed
    jsr load_int_from
    lda seed + 4
    lsr a
    jsr int_is_zero
    bne random_done
    bcs random_done
    ldx #2
:   lda @first_seed,x
    sta seed,x
    dex
    bpl :-
    rts
@first_seed:
    .faraddr $575241

; Sixteen places at a time, since neither tap is within sixteen of the input: the new bits are those from bit 4 up,
; EOR those from bit 17 up, counting from 0.
next_random:
    jsr @sixteen
@sixteen:
    lda seed + 2
    sta scratch
    lda seed + 1
    sta work + 1
    lda seed
    ldx #4
:   lsr scratch
    ror work + 1
    ror a
    dex
    bne :-
    sta work
    lsr seed + 4
    inx
@half:
    ldy seed,x
    lda seed + 2,x
    sty seed + 2,x
    ror a
    eor work,x
    sta seed,x
    dex
    bpl @half
    rol seed + 4
random_done:
    rts
