; The keyboard matrix. A key going down interrupts; from then on the clock tick polls until all keys are up.

.include "os.inc"

; Bits of keyboard_status.
STATUS_SHIFT          = $08
STATUS_NO_CAPS_LOCK   = $10
STATUS_NO_SHIFT_LOCK  = $20
STATUS_CTRL           = $40
STATUS_SHIFT_REVERSES = $80

; What key_codes holds for keys that have no fixed character.
CODE_TAB        = 0
CODE_CAPS_LOCK  = 1
CODE_SHIFT_LOCK = 2

FIRST_KEY = $10                 ; row 0 is Shift, Ctrl and the links, which never interrupt
COLUMNS   = 10
NO_COLUMN = 15

scan_from   = key_scratch
scan_skips  = key_scratch + 1   ; two keys, or &FF

    fixed_data $F03B, 7 * 16 - 6
; By internal key number, which is the row * 16 + the column.
public key_codes
    .byte "q345", $84, "8", $87, "-^", $8C, 0, 0, 0, 0, 0, 0
    .byte $80, "wet7i90_", $8E, 0, 0, 0, 0, 0, 0
    .byte "12dr6uop[", $8F, 0, 0, 0, 0, 0, 0
    .byte CODE_CAPS_LOCK, "axfyjk@:", CR, 0, 0, 0, 0, 0, 0
    .byte CODE_SHIFT_LOCK, "scghnl;]", DELETE, 0, 0, 0, 0, 0, 0
    .byte CODE_TAB, "z vbm,./", $8B, 0, 0, 0, 0, 0, 0
    .byte ESCAPE, $81, $82, $83, $85, $86, $88, $89, $5C, $8D

.macro stop_autoscan
    lda #LATCH_KEYBOARD
    sta SYSTEM_VIA + ORB
    lda #$7F
    sta SYSTEM_VIA + DDRA
.endmacro

.macro resume_autoscan
    lda #LATCH_KEYBOARD + LATCH_HIGH
    sta SYSTEM_VIA + ORB
.endmacro

.segment "OS_KEYBOARD"
; C is set if key X is down. Keeps X and Y. Interrupts must be masked.
public key_is_down
    stop_autoscan
    stx SYSTEM_VIA + PORT_A
    lda SYSTEM_VIA + PORT_A
    asl a
    resume_autoscan
    rts

public call_keyboard
    jmp (KEYV)

; KEYV. V clear: C clear tests Shift (to V) and Ctrl (to N); C set scans as OSBYTE 121.
; V set: C clear is the key interrupt and C set the clock tick.
public keyboard_call
    bvs poll_keys
    php
    sei
    bcs @scan
    txa
    pha
    jsr read_modifiers
    pla
    tax
    lda keyboard_status
    and #STATUS_CTRL | STATUS_SHIFT
    asl a
    adc #$30                    ; carries Shift up to bit 6
    and #$C0
    plp
    pha
    clv
    and #$40
    beq :+
    bit all_ones
:   pla
    rts
@scan:
    txa
    bpl @search
    jsr key_is_down
    txa
    and #$7F
    bcc @answer
    ora #$80
    bmi @answer
@search:
    lda #$FF
    sta scan_skips
    sta scan_skips + 1
    jsr find_key
    txa
@answer:
    plp
    tax
    rts

poll_keys:
    lda #IRQ_KEYBOARD
    sta SYSTEM_VIA + IER
    jsr read_modifiers
    ldx older_key
    jsr held_or_zero
    stx older_key
    ldx newest_key
    jsr held_or_zero
    stx newest_key
    txa
    beq @look
    lda repeat_timer
    beq @rollover
    dec repeat_timer
    bne @rollover
    lda repeat_period
    sta repeat_timer
    jsr type_key
@rollover:
    lda older_key
    bne @done                   ; a third key must wait
@look:
    lda newest_key
    eor #$80
    sta scan_skips
    lda older_key
    eor #$80
    sta scan_skips + 1
    ldx #FIRST_KEY
    jsr find_key
    txa
    bmi @none
    ldx newest_key
    beq :+
    stx older_key
:   ora #$80
    sta newest_key
    lda repeat_delay
    sta repeat_timer
    jmp type_key
@none:
    lda newest_key
    ora older_key
    bne @done
    lda #IRQ_KEYBOARD
    sta SYSTEM_VIA + IFR
    lda #IRQ_ENABLE | IRQ_KEYBOARD
    sta SYSTEM_VIA + IER
@done:
    rts

held_or_zero:
    txa
    beq :+
    jsr key_is_down
    bcs :+
    ldx #0
:   rts

read_modifiers:
    lda keyboard_status
    and #<~(STATUS_SHIFT | STATUS_CTRL)
    sta keyboard_status
    ldx #0
    jsr key_is_down
    lda #STATUS_SHIFT
    jsr @note
    inx
    jsr key_is_down
    lda #STATUS_CTRL
@note:
    bcc :+
    ora keyboard_status
    sta keyboard_status
:   rts

.segment "OS_FIND_KEY"
; X becomes a key numbered X or more that is down and not in scan_skips, or &FF. Keeps Y.
; Selecting a column raises the interrupt flag if any of its keys is down, which saves trying its rows.
find_key:
    stx scan_from
    stop_autoscan
    ldx #COLUMNS - 1
@column:
    lda #NO_COLUMN
    sta SYSTEM_VIA + PORT_A
    lda #IRQ_KEYBOARD
    sta SYSTEM_VIA + IFR
    stx SYSTEM_VIA + PORT_A
    bit SYSTEM_VIA + IFR
    bne @rows
@next_column:
    dex
    bpl @column
@done:
    resume_autoscan
    rts
@rows:
    txa
@row:
    sta SYSTEM_VIA + PORT_A
    bit SYSTEM_VIA + PORT_A
    bpl @next_row
    cmp scan_from
    bcc @next_row
    cmp scan_skips
    beq @next_row
    cmp scan_skips + 1
    beq @next_row
    tax
    jmp @done
@next_row:
    clc
    adc #$10
    bpl @row
    bmi @next_column

.segment "OS_TYPING"
; Acts on newest_key.
type_key:
    ldx newest_key
    lda key_codes - $80 - FIRST_KEY,x
    bne :+
    lda tab_character
    jmp @send
:   cmp #CODE_SHIFT_LOCK + 1
    bcc toggle_lock
    jsr apply_modifiers
@send:
    ldx keyboard_locked
    bne @done
    cmp escape_character
    bne :+
    ldy escape_is_ascii
    bne :+
    stx repeat_timer            ; Escape does not repeat
:   tay
    jmp insert_input
@done:
    rts

toggle_lock:
    ldx #0
    stx repeat_timer
    cmp #CODE_SHIFT_LOCK
    lda keyboard_status
    and #<~STATUS_SHIFT_REVERSES
    bcc @caps
    ora #STATUS_NO_CAPS_LOCK
    eor #STATUS_NO_SHIFT_LOCK
    bcs @set
@caps:
    ora #STATUS_NO_SHIFT_LOCK
    eor #STATUS_NO_CAPS_LOCK
    tax
    and #STATUS_SHIFT
    cmp #1
    txa
    bcc @set
    ora #STATUS_SHIFT_REVERSES
    and #<~STATUS_NO_CAPS_LOCK
@set:
    sta keyboard_status

; A lamp is lit when its line is low.
public show_locks
    lda keyboard_status
    and #STATUS_NO_CAPS_LOCK
    lsr a
    ora #LATCH_CAPS_LED
    sta SYSTEM_VIA + ORB
    lda keyboard_status
    and #STATUS_NO_SHIFT_LOCK
    lsr a
    lsr a
    ora #LATCH_SHIFT_LED
    sta SYSTEM_VIA + ORB
    rts

.segment "OS_MODIFIERS"
; Turns the unshifted code in A into what Shift, Ctrl and the locks make of it.
apply_modifiers:
    tax
    bmi @function_key
    lda keyboard_status
    and #STATUS_SHIFT | STATUS_NO_SHIFT_LOCK
    cmp #STATUS_NO_SHIFT_LOCK
    beq :+
    jsr shift_code
:   lda keyboard_status
    and #STATUS_NO_CAPS_LOCK
    bne @ctrl
    txa
    jsr upper_case
    bcs @ctrl
    tax
    lda keyboard_status
    bpl @ctrl
    and #STATUS_SHIFT
    beq @ctrl
    txa
    ora #$20
    tax
@ctrl:
    txa
    bit keyboard_status
    bvc @done
    cmp #'@'
    bcc @done
    cmp #DELETE
    beq @done
    cmp #'`'
    bne :+
    lda #'_'
:   and #$1F
@done:
    rts
@function_key:
    lda keyboard_status
    and #STATUS_SHIFT
    asl a
    bit keyboard_status
    bvc :+
    ora #$20
:   stx scan_from
    ora scan_from
    rts

; Shifts the code in X.
shift_code:
    txa
    cmp #'!'
    bcc @done
    cmp #'0'
    beq @done
    cmp #'@'
    beq @done
    bcc @symbol
    cmp #DELETE
    beq @done
    cmp #'_'
    bne :+
    lda #'@'                    ; on to the pound sign
:   eor #$30
@symbol:
    eor #$10
    tax
@done:
    rts

; OSBYTE 118: sets the lamps; X is negative if Ctrl is down.
public reflect_locks
    jsr show_locks
    clc
    clv
    jsr call_keyboard
    tax
    rts

; OSBYTE 120.
public set_keys_pressed
    sty newest_key
    stx older_key
    rts

; OSBYTE 122.
public scan_all_keys
    ldx #FIRST_KEY
; OSBYTE 121.
public scan_keys
    sec
    clv
    jmp (KEYV)
