; Writing numbers, in hex and in the styles of @%. The text is left in the string buffer.

; The low half of `int`, which is kept.
format_word:
    push16 int
    jsr result_int_word
    sta length
    jsr append_int
    pull16 int
    rts

; Keeps `fa`.
append_int:
    jsr lowest_digit
    beq :+
    txa
    pha
    jsr append_int
    pla
    tax
:   txa
append_digit:
    ora #'0'
; Keeps X.
append:
    ldy length
    sta string,y
    inc length
    rts

format_hex:
    jsr want_integer
    lda #0
    sta length
    ldx #3
@byte:
    lda int,x
    jsr high_hex_digit
    jsr @significant
    lda int,x
    jsr low_hex_digit
    dex
    bmi @last
    jsr @significant
    jmp @byte
@last:
    jsr append
    jmp result_string
@significant:
    cmp #'0'
    bne append
    ldy length
    bne append
    rts

high_hex_digit:
    lsr a
    lsr a
    lsr a
    lsr a
low_hex_digit:
    and #$0F
    cmp #10
    bcc :+
    adc #'A' - '9' - 2
:   adc #'0'
    rts

; The styles of @%.
GENERAL     = 0
EXPONENTIAL = 1
FIXED       = 2
MOST_DIGITS = 10
style      = temp + 1
places     = temp + 2       ; as @% gives it
kept       = temp + 3       ; the significant digits
point_at   = ptr            ; the index of the digit that the point follows
last_digit = ptr + 1

format_number:
    lda format + 2
    ldx format + 1
; A is the style and X the number of digits.
format_in_style:
    cmp #FIXED + 1
    bcc :+
    lda #GENERAL
:   sta style
    cmp #FIXED
    txa
    bcs :+
    beq @most
:   cpx #MOST_DIGITS + 1
    bcc :+
@most:
    ldx #MOST_DIGITS
:   stx places
    jsr want_real
    lda #0
    sta length
    bit fa_sign
    bpl :+
    lda #'-'
    jsr append
:   jsr find_digits
    jsr result_string

    lda decade
    ldx style
    beq @general
    dex
    beq @exponential
    sta point_at
    clc
    adc places
    sta last_digit
    jmp append_digits

@general:
    ldx kept
:   dex
    beq :+
    ldy digits,x
    beq :-
:   stx last_digit
    cmp #$FF
    beq @plain
    cmp kept
    bcs @with_exponent
    cmp last_digit
    bcc @plain
    sta last_digit
@plain:
    sta point_at
    jmp append_digits

@exponential:
    ldx kept
    dex
    stx last_digit
@with_exponent:
    lda #0
    jsr @plain
    lda #'E'
    jsr append
    lda length
    pha
    lda decade
    bpl :+
    lda #'-'
    jsr append
    lda #0
    sec
    sbc decade
:   jsr result_byte
    jsr append_int
    jsr result_string
    pla
    ldx style
    beq @done
    tax
    inx
    inx
:   cpx length              ; the exponent fills three columns
    bcc @done
    lda #' '
    jsr append
    bne :-
@done:
    rts

; Digits up to `last_digit`, with zeros for those outside the kept ones.
append_digits:
    ldx point_at
    bmi @digit
    ldx #0
@digit:
    lda #0
    cpx kept
    bcs :+
    lda digits,x
:   jsr append_digit
    cpx last_digit
    php
    bne @point
    lda style               ; only the general style drops a last point
    beq @next
@point:
    cpx point_at
    bne @next
    lda #'.'
    jsr append
@next:
    inx
    plp
    bne @digit
    rts

; Brings `fa` to at least 1 and below 10, unless it is zero.
scale_down:
    jsr tenth
scale:
    lda fa
    beq @done
    ldx fa_exp
    cpx #$80 + 4
    bcc @below_8
    bne scale_down
    cmp #10 << 4
    bcs scale_down
@done:
    rts
@below_8:
    cpx #$80 + 1
    bcs @done
    jsr tenfold
    jmp scale

; Decides how many `digits` are `kept`, and finds them. The first counts ten to the `decade`. A number too long for the
; fixed style takes the general.
find_digits:
    lda #0
    sta decade
    sta fa_sign
    jsr scale
    lda places
    sta kept
    ldx fa
    beq @rounded
    ldx style
    cpx #FIXED
    bne @keep
    adc decade              ; and one, from C
    bmi @nothing
    cmp #MOST_DIGITS + 1
    bcc @keep
    lda #GENERAL
    sta style
    lda #MOST_DIGITS
@keep:
    sta kept
    jsr add_half_a_digit
@rounded:
    jsr split
    lda #$F0                ; a BBC Micro's last digits show 36 bits of fraction
    and fa + 4
    sta fa + 4
    lda int
    ldy #0
@digit:
    sta digits,y
    iny
    cpy kept
    bcs @done
    jsr fraction_is_zero
    ora fa + 4
    beq @digit
    lda #0
    jsr times_ten
    jmp @digit
@nothing:
    lda #0
    sta kept
    sta decade
@done:
    rts

; Adds a half of the last digit that is kept. That half is itself inexact, and so decides which way a tie goes.
add_half_a_digit:
    jsr copy_a_to_b
    lda decade
    pha
    lda #FIVE
    jsr fetch
    ldy kept
    beq @add
:   jsr tenth
    dey
    bne :-
@add:
    jsr add
    pla
    sta decade
    pha
    jsr scale
    pla
    cmp decade
    beq @done
    lda kept                ; a carry has made a digit where there was none
    bne @done
    inc kept
@done:
    rts
