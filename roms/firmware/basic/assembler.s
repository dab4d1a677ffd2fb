; The assembler, between [ and ].

OPT_LIST   = 1
OPT_ERRORS = 2
OPT_OFFSET = 4              ; code goes to O%, though it is made to run at P%

program_counter = RESIDENT 'P'
offset_origin   = RESIDENT 'O'

; An instruction's bytes are gathered at (ptr), and `length` counts them.
opcode = int - 1
source = frame

assemble:
    lda #OPT_LIST | OPT_ERRORS
    sta opt
@statement:
    jsr check_escape
    lda #']'
    jsr accept
    bne :+
    lda #$FF
    sta opt
    jmp statement
:   jsr text_to_here
    push16 text
    jsr instruction
    pull16 source
    jsr find_statement_end
    jsr emit_code
    jsr next_char
    cmp #CR
    bne @statement
    lda text + 1
    cmp #>line_buffer
    beq @ended
    jsr text_to_here
    lda (text),y
    bmi @ended
    lda tracing
    beq :+
    jsr show_line_number
:   lda #LINE_TEXT - 1
    sta pos
    bne @statement
@ended:
    jmp prompt

result_program_counter:
    lda program_counter
    ldy program_counter + 1
    jmp result_word

label:
    jsr writable_reference
    bcs bad_instruction
    lda ref_type
    bmi bad_instruction
    jsr result_program_counter
    jsr store
instruction:
    jsr next_char
    cmp #'.'
    beq label
    dec pos
    cmp #'\'
    beq no_code
    cmp #':'
    beq no_code
    cmp #CR
    beq no_code
    jsr find_mnemonic
    cpx #ROW short_rows
    jcc operand_modes
    beq @opt
    cpx #ROW branch_rows
    bcc equate
    lda row_opcode,x
    cpx #ROW implied_rows
    bcc branch
    ldy #1
    bne code_with_opcode
@opt:
    jsr integer_expression
    sta opt
no_code:
    ldy #0
    beq code_in_int

bad_instruction:
    jmp syntax_error

equate:
    ldy pos
    inc pos
    lda (text),y
    cmp #'S'
    beq @string
    ldx #1
    cmp #'B'
    beq @number
    inx
    cmp #'W'
    beq @number
    ldx #4
    cmp #'D'
    bne bad_instruction
@number:
    txa
    pha
    jsr integer_expression
    pla
    tay
    bne code_in_int
@string:
    jsr string_expression
    jmp ptr_to_string

branch:
    pha
    jsr integer_expression
    clc
    sbc program_counter
    tax
    lda int + 1
    sbc program_counter + 1
    tay
    txa
    bne :+
    dey
:   dex
    stx int
    cpx #$80
    tya
    adc #0
    beq @near
    lda opt
    and #OPT_ERRORS | OPT_OFFSET ; as on a BBC Micro
    sta int
    beq @near
    raise 1, "Out of range"
@near:
    pla
    ldy #2
code_with_opcode:
    sta opcode
    lda #opcode
    skip_next
code_in_int:
    lda #int
    sta ptr
    sty length
    lda #0
    sta ptr + 1
    rts

; Returns the row of the mnemonic in X. The tokeniser has been at AND, EOR and the OR of ORA.
packed = temp
find_mnemonic:
    jsr next_char
    ldx #ROW and_row
    cmp #T_AND
    beq @done
    ldx #ROW eor_row
    cmp #T_EOR
    beq @done
    ldx #3
    cmp #T_OR
    bne :+
    lda #('O' & 31) << 5 & $FF | 'R' & 31
    sta packed
    lda #('O' & 31) >> 3
    sta packed + 1
    ldx #1
    iny
:   lda (text),y
    cmp #'@'
    bcc bad_mnemonic
    stx scratch
    ldx #5
    asl a
    asl a
    asl a
@bit:
    asl a
    rol packed
    rol packed + 1
    dex
    bne @bit
    iny
    ldx scratch
    dex
    bne :-
    sty pos
    asl packed + 1
    lsr packed + 1
@row:
    lda mnemonics,x
    cmp packed
    bne @next
    lda mnemonics + 1,x
    cmp packed + 1
    bne @next
@done:
    rts
@next:
    cpx #ROW short_rows
    bcs :+
    inx
:   inx
    inx
    inx
    cpx #ROW end_of_rows
    bne @row
bad_mnemonic:
    jmp syntax_error

; Reads the operand of the instruction in row X.
operand_modes:
    cpx #ROW shift_rows
    bcc @any_mode
    cpx #ROW jmp_row
    beq @jump
    cpx #ROW x_rows
    bcs @not_indirect
    lda #'A'
    jsr accept
    bne @not_indirect
    lda #ACCUMULATOR
    ldy #1
    bne @finish
@jump:
    jsr accept_open
    bne @address
    jsr address_for_row
    jsr need_index_close
    lda #$6C
    ldy #3
    bne @coded
@any_mode:
    jsr accept_open
    beq @indirect
@not_indirect:
    lda row_modes,x
    ldy #IMMEDIATE
    cpx #ROW shift_rows
    bcc :+
    ldy #0
:   and mode_bits,y
    beq @address
    sty temp
    jsr accept_hash
    bne @address
    lda temp
    pha
    jsr address_for_row
    pla
    jmp @byte

@indirect:
    jsr address_for_row
    jsr accept_comma
    bne :+
    lda #'X'
    jsr need_index
    jsr need_index_close
    lda #INDEXED_INDIRECT
    beq @byte
:   jsr need_index_close
    lda #','
    jsr need_index
    lda #'Y'
    jsr need_index
    lda #INDIRECT_INDEXED
@byte:
    ldy int + 1
    bne not_a_byte
    ldy #2
@finish:
    asl a
    asl a
    adc row_opcode,x
@coded:
    jmp code_with_opcode

@address:
    jsr address_for_row
    ldy #ZERO_PAGE
    lda row_modes,x
    and #1 << ZERO_PAGE_X
    beq @sized
    jsr accept_comma
    bne @unindexed
    lda #'Y'
    cpx #ROW shift_rows
    bcs :+
    jsr accept
    bne @by_x
    lda #ABSOLUTE_Y
    bne @word
:   cpx #ROW x_rows
    bcc @by_x
    cpx #ROW after_x_rows
    bcc :+
@by_x:
    lda #'X'
:   jsr need_index
    ldy #ZERO_PAGE_X
    skip_next
@unindexed:
    ldy #ZERO_PAGE
@sized:
    lda int + 1
    bne @wide
    lda row_modes,x
    and mode_bits,y
    beq @wide
    tya
    bne @byte
@wide:
    iny
    iny
    lda row_modes,x
    and mode_bits,y
    beq not_a_byte
    tya
@word:
    ldy #3
    bne @finish

not_a_byte:
    raise 2, "Byte"

mode_bits:
    .byte 1, 2, 4, 8, 16, 32, 64, 128

address_for_row:
    txa
    pha
    jsr integer_expression
    pla
    tax
index_done:
    rts

need_index_close:
    lda #')'
need_index:
    jsr accept
    beq index_done
    raise 3, "Index"

; Stores the code, lists it, and moves P% on.
LISTED_BYTES = 3
emit_code:
    lda opt
    lsr a
    bcc :+
    jsr list_code
:   ldx #<program_counter
    lda opt
    and #OPT_OFFSET
    beq :+
    jsr @advance
    ldx #<offset_origin
:   jsr @advance
    ldy length
    beq index_done
:   dey
    lda (ptr),y
    sta (ptr2),y
    tya
    bne :-
    rts
; Points `ptr2` where the resident integer at X points, and moves that past the code.
@advance:
    lda residents + 1,x
    sta ptr2 + 1
    lda residents,x
    sta ptr2
    clc
    adc length
    sta residents,x
    bcc :+
    inc residents + 1,x
:   rts

list_code:
    lda program_counter + 1
    jsr print_hex
    lda program_counter
    jsr print_hex_and_space
    ldy #0
@row:
    ldx #LISTED_BYTES
@byte:
    cpy length
    beq @pad
    dex
    bpl :+
    jsr print_newline
    lda #5
    jsr print_spaces
    beq @row
:   lda (ptr),y
    jsr print_hex_and_space
    iny
    bne @byte
@pad:
    stx scratch
    txa
    asl a
    adc scratch
    jsr print_spaces
    jsr text_to_here
@source:
    ldx #source
    ldy #text
    jsr compare_words
    jcs print_newline
    lda (0,x)
    jsr print_token
    ldx #source
    jsr increment_word
    jmp @source
