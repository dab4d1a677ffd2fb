; INPUT, READ and RESTORE.

; INPUT reads into the string buffer, and takes each item from further up the same buffer.
unread      = field         ; where the next item starts, or 0 if a new line is needed
input_flags = print_flags
WHOLE_LINES = $80
UNPROMPTED  = $40           ; a question mark is due

do_input:
    jsr accept_hash
    jeq input_from_file
    lda #T_LINE
    jsr accept
    clc
    bne :+
    sec
:   lda #UNPROMPTED << 1
    ror a
@prompted:
    sta input_flags
    lda #0
    sta unread
@item:
    jsr peek
    cmp #'"'
    bne :+
    jsr operand
    jsr print_string
    jmp @shown
:   ldx #LAYOUT_MARKS
    jsr print_mark
    bcs :+
@shown:
    lda input_flags
    and #WHOLE_LINES
    jmp @prompted
:   cmp #','
    beq @separator
    cmp #';'
    beq @separator
    jsr writable_reference
    bcs input_done
    jsr input_variable
    dec pos
@separator:
    inc pos
    lda input_flags
    ora #UNPROMPTED
    sta input_flags
    bne @item

input_variable:
    lda unread
    bne @item
    bit input_flags
    bvc :+
    lda #'?'
    jsr print_char
:   push_ref
    lda #>string
    jsr read_line
    pull_ref
@item:
    jsr ptr_to_string
    bit input_flags
    bpl @field
    lda #CR
    jsr read_up_to
    jmp @convert
@field:
    ldy unread
    jsr read_field
    iny
    cmp #CR
    bne :+
    ldy #0
:   sty unread
@convert:
    bit ref_type
    bmi :+
    jsr string_to_number
:   jmp store

; Makes the item at (ptr),Y the current string. Returns the comma or CR that ends it, with Y there.
read_field:
    jsr skip_spaces_at_ptr
    cmp #'"'
    bne bare_field
    iny
    jsr read_quoted
; Moves Y to the next comma or CR.
find_separator:
    dey
:   iny
    lda (ptr),y
    cmp #','
    beq input_done
    cmp #CR
    bne :-
input_done:
    rts
bare_field:
    lda #','
; The same for an item that only A or CR ends.
read_up_to:
    sta scratch
    jsr result_string
    ldx #0
@letter:
    stx length
    lda (ptr),y
    cmp scratch
    beq input_done
    cmp #CR
    beq input_done
    sta string,x
    inx
    iny
    bne @letter

do_read:
    jsr writable_reference
    bcs @next
    push_ref
    jsr find_data
    bit ref_type
    bpl @number
    jsr read_field
    jmp @read
@number:
    jsr expression_at_ptr
    jsr find_separator
@read:
    tya
    jsr add_to_ptr
    jsr ptr_to_data
    pull_ref
    jsr store
@next:
    jsr accept_comma
    beq do_read
    rts

; Points (ptr),Y at the next item of DATA. Only a DATA that starts its line counts, but so does any comma in the line
; that RESTORE named.
find_data:
    copy16 data, ptr
    ldy #0
    jsr skip_spaces_at_ptr
    cmp #T_DATA
    beq @found
    jsr find_separator
    cmp #','
    beq @found
    tya
    jsr add_to_ptr
    jsr is_program_end
@line:
    bmi @none
    ldy #LINE_TEXT
    jsr skip_spaces_at_ptr
    cmp #T_DATA
    beq @found
    jsr next_line
    jmp @line
@found:
    iny
    rts
@none:
    raise 42, "Out of ", T_DATA

do_restore:
    jsr ptr_to_program
    jsr at_end
    beq ptr_to_data
    jsr last_target_line
    lda #LINE_TEXT
    jsr add_to_ptr
ptr_to_data:
    copy16 ptr, data
    rts
