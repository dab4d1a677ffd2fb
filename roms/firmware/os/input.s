; From the keyboard buffer to the program: OSRDCH, INKEY, Escape, function keys and line input.

.include "os.inc"

CODE_COPY      = $0B            ; low digit of its code; the four cursor keys follow
SOFT_KEY_COUNT = 16
soft_keys_end  = soft_keys + SOFT_KEY_COUNT
CTRL_U         = 21
BELL           = 7

.segment "OS_INPUT"
; OSBYTE 153: puts Y in input buffer X, unless it is the Escape character.
public insert_input
    tya
    cpx #BUFFER_SERIAL_IN
    bcc @cooked
    bne @insert
    ldy serial_is_raw
    bne @insert
@cooked:
    cmp escape_character
    bne @ordinary
    ldy escape_is_ascii
    bne @ordinary
    lda break_effect
    lsr a
    bcs @ignored
    ldy #EVENT_ESCAPE
    jsr raise_event
    bcc @ignored
    jsr set_escape
@ignored:
    clc
    rts
@ordinary:
    ldy #EVENT_CHARACTER
    stx key_scratch
    jsr raise_event
    ldx key_scratch
@insert:
    jmp call_insert_a

; OSBYTE 125.
public set_escape
    lda #$FF
    sta escape_flag
    clc
    rts

; OSBYTE 126: X is &FF if there was an Escape to acknowledge.
public acknowledge_escape
    ldx #0
    bit escape_flag
    bpl clear_escape
    lda escape_is_inert
    bne :+
    sta paged_lines
    jsr close_exec
    jsr flush_all
:   ldx #$FF
; OSBYTE 124.
public clear_escape
    clc
    lda #0
    sta escape_flag
    rts

; OSRDCH. C is set, with A = 27, on Escape.
public read_character
    pha
    push_xy
    cli
:   jsr poll_input
    bcc @done
    bit escape_flag
    bpl :-
    lda #ESCAPE
@done:
    tsx
    sta stack + 3,x
    pull_xy
    pla
    rts

; OSBYTE 129: waits up to X + 256 * Y centiseconds for a character or, if Y is negative, tests one key.
public inkey
    tya
    bmi @one_key
    stx inkey_timer
    sty inkey_timer + 1
    cli
@wait:
    txa                         ; X comes back as it was if there is no character
    pha
    jsr poll_input
    tay
    pla
    tax
    bcs @none
    tya
    tax
    ldy #0
    rts
@none:
    ldy #ESCAPE
    bit escape_flag
    bmi @done
    lda inkey_timer
    ora inkey_timer + 1
    bne @wait
    ldy #$FF
@done:
    rts
@one_key:
    txa
    beq @machine_type
    eor #$7F
    tax
    jsr scan_keys
    txa
    asl a
    ldx #0
    bcc :+
    dex
:   txa
    tay
    rts
@machine_type:
    ldx #$FF                    ; a model B
    ldy #$FF
    sec
    rts

.segment "OS_POLL_INPUT"
; The next character in A, from the *EXEC file, a function key or the buffer. C is set if there is none, or on Escape.
poll_input:
    bit escape_flag
    bmi @none
    bit tape_busy
    bmi :+
    ldy exec_handle
    bne read_exec
:   lda soft_key_left
    beq @buffer
    dec soft_key_left
    inc soft_key_next
    ldy soft_key_next
    lda soft_keys,y
    clc
    rts
@buffer:
    ldx input_source
    jsr call_remove
    bcs @none
    txa
    beq @cooked
    tya
    pha
    jsr update_handshake
    pla
    tay
    clc
    ldx serial_is_raw
    bne @done
@cooked:
    tya
    bmi expand_code
@done:
    rts
@none:
    sec
    rts

; The file is closed with its last byte, before the program that it starts can overwrite the filing system's memory.
; An error in reading it ends the *EXEC; any other error does not.
read_exec:
    lda #0
    sta exec_handle
    jsr OSBGET
    sty exec_handle
    php
    pha
    bcs @close
    ldx exec_handle
    lda #FSC_EOF
    jsr call_filing_control
    txa
    beq @done
@close:
    jsr close_exec
@done:
    pla
    plp
    bcs poll_input
    rts

; Codes from &80 up, in A and Y: the high digit picks one of OSBYTE 221-228, which says what the low digit means.
expand_code:
    and #$0F
    cmp #CODE_COPY              ; whatever the top half is: loaders that type OLD's token, &CB, must get nothing
    bcc @by_base
    ldx cursor_keys
    beq @edit
    dex
    bne @by_base
    adc #$87 - CODE_COPY - 1
    clc
    rts
@edit:
    sbc #CODE_COPY
    jmp cursor_edit
@by_base:
    pha
    tya
    lsr a
    lsr a
    lsr a
    lsr a
    eor #$0C
    tax
    pla
    ldy high_code_bases,x
    beq @again
    dey
    beq @soft_key
    clc
    adc high_code_bases,x
    clc
    rts
@soft_key:
    tax
    jsr soft_key_length
    sta soft_key_left
    lda soft_keys,x
    sta soft_key_next
@again:
    jmp poll_input

.segment "OS_SOFT_KEYS"
; A function key's text begins after the offset in soft_keys + its number, and runs to the next higher offset.
; Keys with no text hold soft_keys_end's offset. Keeps X.
soft_key_length:
    lda soft_keys_end
    sta number
    ldy #SOFT_KEY_COUNT - 1
@key:
    lda soft_keys,x
    cmp soft_keys,y
    bcs @next
    lda soft_keys,y
    cmp number
    bcs @next
    sta number
@next:
    dey
    bpl @key
    lda number
    sec
    sbc soft_keys,x
    bcs :+
    lda #0                      ; a program has used the page for something else
:   rts

; OSBYTE 18.
public clear_soft_keys
    ldx #0
    lda #SOFT_KEY_COUNT
:   sta soft_keys,x
    inx
    bne :-
    rts

; *KEY
public define_soft_key
    jsr read_decimal
    bcc bad_key
    cmp #SOFT_KEY_COUNT
    bcs bad_key
    tax
    jsr skip_separator
    tya
    pha
    jsr delete_soft_key
    pla
    tay
    txa
    pha
    ldx soft_keys_end
    sec
    jsr string_begin
@character:
    jsr string_read
    bcs @end
    inx
    beq bad_key
    sta soft_keys,x
    bne @character
@end:
    stx number
    pla
    tax
    lda soft_keys_end
    pha
    ldy #SOFT_KEY_COUNT         ; the other empty keys move to the new end
@empty_key:
    pla
    pha
    cmp soft_keys,y
    bne :+
    lda number
    sta soft_keys,y
:   dey
    bpl @empty_key
    pla
    sta soft_keys,x
    rts

bad_key:
    raise 251, "Bad key"

; Closes up the text of key X. Keeps X.
delete_soft_key:
    jsr soft_key_length
    sta string_char
    txa
    pha
    lda soft_keys,x
    pha
    tay
    clc
    adc string_char
    tax
@move:
    cpx soft_keys_end
    bcs @moved
    inx
    iny
    lda soft_keys,x
    sta soft_keys,y
    bcc @move
@moved:
    pla
    sta number
    ldy #SOFT_KEY_COUNT
@offset:
    lda number
    cmp soft_keys,y
    bcs :+
    lda soft_keys,y
    sec
    sbc string_char
    sta soft_keys,y
:   dey
    bpl @offset
    pla
    tax
    lda soft_keys_end
    sta soft_keys,x
    rts

.segment "OS_READ_LINE"
; OSWORD 0: reads a line. Y is its length, and C is set on Escape.
public read_line
    ldy #0
    sty paged_lines
@parameter:
    lda (call_block),y
    cpy #2
    bcs @limit
    sta line_pointer,y
    bcc :+
@limit:
    sta line_limits - 2,y
:   iny
    cpy #5
    bne @parameter
    ldy #0
@key:
    jsr OSRDCH
    bcs @done
    jsr edit_line
    bcc @key
    jsr OSNEWL
    clc
@done:
    rts

; Applies key A to the Y characters of the line. C is set if it ends the line.
edit_line:
    ldx #1                      ; how many to rub out
    cmp #DELETE
    beq @rub_out
    dex
    cmp #CTRL_U
    beq @rub_out
    sta (line_pointer),y
    cmp #CR
    beq @done
    tax
    lda #BELL
    cpy line_limits
    bcs @show
    lda line_limits + 2         ; a key outside the range is shown, but the next takes its place
    cmp (line_pointer),y
    txa
    bcc @show
    cpx line_limits + 1
    bcc @show
    iny
@show:
    jsr OSWRCH
@more:
    clc
@done:
    rts
@rub_out:
    tya
    beq @more
    dey
    lda #DELETE
    jsr OSWRCH
    dex
    bne @rub_out
    beq @more
