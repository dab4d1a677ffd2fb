; Saying what the firmware lacks. The message is put together at the foot of the stack page; then the machine is
; taken back from the program, so that it can be read, and the same text goes to NOTICE_LATCH as one line.

.include "os.inc"

LONGEST_MESSAGE = 150

.segment "OS_NOTICE"
public begin_message
    lda #0
    sta message_length
    rts

; Keeps X and Y.
public message_character
    stx number
    ldx message_length
    cpx #LONGEST_MESSAGE
    bcs :+
    sta message,x
    inc message_length
:   ldx number
    rts

public message_hex
    pha
    jsr high_digit
    jsr message_character
    pla
    jsr low_digit
    jmp message_character

; Raises the error whose number and text follow the JSR.
public raise_inline
    pla
    sta error_pointer
    pla
    sta error_pointer + 1
    ldy #0
    sty error_block
:   iny
    lda (error_pointer),y
    sta error_block,y
    bne :-
    jmp error_block

; Raises the message as error A.
public raise_message
    sta error_block + 1
    lda #0
    sta error_block
    ldx message_length
    sta message,x
    jmp error_block

.segment "OS_GIVE_NOTICE"
; The caller goes on to name what is missing. It never returns to the program, so the stack starts afresh.
public begin_notice
    sei
    cld
    pla
    tay
    pla
    ldx #$FF
    txs
    pha
    tya
    pha
    jsr begin_message
    say "The open firmware has no"
    rts

; A program has jumped into the middle of a ROM, where Acorn's OS or BASIC has a routine that it wants.
public no_rom_routine
    jsr begin_notice
    say {CR, "routine at &"}
    jsr message_error_address

; The advice is for a terminal, so it goes to the latch and not to the screen: a window offers the ROMs itself.
public give_notice
    say "."
    lda message_length
    pha
    say " For Acorn's ROMs, run: pitwall roms fetch"
    ldx #0
@latch:
    lda message,x
    cmp #CR
    bne :+
    lda #' '
:   sta NOTICE_LATCH
    inx
    cpx message_length
    bne @latch
    lda #CR
    sta NOTICE_LATCH
    pla
    sta message_length
    jsr take_over
    ldx #0
:   cpx message_length
    beq :+
    lda message,x
    jsr OSASCI
    inx
    bne :-
:   jsr OSNEWL
    jmp start_language

; Adds the address of the last BRK.
message_error_address:
    lda error_pointer
    sec
    sbc #1
    pha
    lda error_pointer + 1
    sbc #0
    jsr message_hex
    pla
    jmp message_hex
