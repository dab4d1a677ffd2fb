; Programs and data in files.

do_load:
    jsr load_program
    jmp cleared_prompt

do_chain:
    jsr load_program
    jmp run_program

; OSFILE's block.
file_name  = block
file_load  = block + 2
file_run   = block + 6
file_start = block + 10
file_end   = block + 14

load_program:
    jsr name_program
    lda #$FF
    jsr OSFILE
    jmp find_top

do_save:
    jsr find_top
    jsr name_program
    lda #<cold_start
    sta file_run
    lda #>cold_start
    sta file_run + 1
    copy16 top, file_end
    tya
    jsr OSFILE
    jmp prompt

; Reads a name, makes each address of the block PAGE, and points X and Y at the block.
name_program:
    jsr last_name
    stx file_name
    sty file_name + 1
    ldx #12
@address:
    lda #$FF
    sta file_load + 3,x
    sta file_load + 2,x
    lda page
    sta file_load + 1,x
    ldy #0
    sty file_load,x
    txa
    sec
    sbc #4
    tax
    bpl @address
    ldx #block
    rts

fn_openin:
    lda #$40
    skip_next
fn_openout:
    lda #$80
    skip_next
fn_openup:
    lda #$C0
    pha
    jsr string_operand
    jsr point_at_string
    pla
    jsr OSFIND
    jmp result_byte

; Reads # and a channel, which it returns in A and Y.
channel:
    jsr accept_hash
    beq channel_number
    raise 45, "Missing #"
channel_number:
    jsr integer_operand
    tay
    rts

do_close:
    jsr channel
    jsr check_end
    ldy int
    lda #0
    jmp OSFIND

fn_bget:
    jsr channel
    jsr OSBGET
    jmp result_byte

do_bput:
    jsr channel
    pha
    jsr need_comma
    jsr ending_integer
    pla
    tay
    lda int
    jmp OSBPUT

fn_eof:
    jsr channel
    tax
    lda #$7F
    jsr OSBYTE
    txa
    jne fn_true
    jmp result_byte

fn_ptr:
    lda #0
    skip_next
fn_ext:
    lda #2
    pha
    jsr channel
    pla
file_arguments:
    ldx #int
    jmp OSARGS

set_ptr:
    jsr channel
    pha
    jsr assigned_integer
    pla
    tay
    lda #1
    bne file_arguments

; In a file, a value is a tag and then its bytes, last first. A string has its length between the two.
STRING_TAG  = $00
INTEGER_TAG = $40
REAL_TAG    = $FF
handle      = temp

print_to_file:
    jsr channel_number
@item:
    pha
    jsr accept_comma
    bne file_done
    jsr expression
    pla
    sta handle
    bit kind
    bvs @string
    lda #INTEGER_TAG
    ldx #INTEGER_VARIABLE
    bit kind
    bpl :+
    lda #REAL_TAG
    inx
:   pha
    jsr number_in_string
    jsr store
    pla
    ldy handle
    jsr OSBPUT
    jmp @bytes
@string:
    tay
    lda #STRING_TAG
    jsr OSBPUT
    lda length
    jsr OSBPUT
@bytes:
    ldx length
    beq @next
:   lda string - 1,x
    jsr OSBPUT
    dex
    bne :-
@next:
    tya
    jmp @item

; Makes the string buffer a variable of type X.
number_in_string:
    stx ref_type
    stx length
    jsr ptr_to_string
    jmp ptr_to_ref

file_done:
    pla
    rts

input_from_file:
    jsr channel_number
@item:
    pha
    jsr accept_comma
    bne file_done
    jsr writable_reference
    jcs syntax_error
    pla
    sta handle
    pha
    push_ref
    ldy handle
    jsr OSBGET
    pha
    tax
    beq @string
    bit ref_type
    bmi @mismatch
    ldx #INTEGER_VARIABLE
    asl a
    bcc :+
    inx
:   jsr number_in_string
    jmp @bytes
@mismatch:
    jmp type_mismatch
@string:
    bit ref_type
    bpl @mismatch
    jsr OSBGET
    sta length
    jsr result_string
@bytes:
    ldy handle
    ldx length
    beq @read
:   jsr OSBGET
    sta string - 1,x
    dex
    bne :-
@read:
    pla
    beq :+
    jsr load
:   pull_ref
    jsr store
    pla
    jmp @item
