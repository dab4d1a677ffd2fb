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
    bmi new_seed
    jsr int_is_over_255
    bne random_in_range
    ldx int
    beq last_fraction
    dex
    beq next_fraction
    bne random_in_range

; And this if `int` is 2 or more.
    fixed_entry $AF24
random_in_range:
    jsr integer_to_real
    jsr copy_a_to_b
    jsr next_fraction
    jsr multiply
    jsr real_to_integer
    jmp increment_int

new_seed:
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

; This moves the register on to the next number, which machine code reads from `seed`.
    fixed_entry $AF87
next_random:
    ldy #32
; And this moves it Y places.
shift_random:
    lda #1 << 3             ; bit 20, counting from 1
    and seed + 2
    cmp #1
    lda seed + 4
    adc #0
    lsr a
    .repeat 5, byte
        rol seed + byte
    .endrepeat
    dey
    bne shift_random
random_done:
    rts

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
