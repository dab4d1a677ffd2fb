; OSCLI and the OS's own star commands.

.include "os.inc"

OPEN_INPUT  = $40
OPEN_OUTPUT = $80

.segment "OS_COMMANDS"
; The order settles the abbreviations: *L. is LOAD and *R. is RUN.
commands:
    command "FX", star_fx
    command "BASIC", star_basic
    command "CAT", star_cat
    command "CODE", star_code
    command "EXEC", star_exec
    command "HELP", star_help
    command "KEY", define_soft_key
    command "LOAD", star_load
    command "LINE", star_line
    command "MOTOR", star_motor
    command "OPT", star_opt
    command "RUN", star_run
    command "ROM", star_rom
    command "SAVE", star_save
    command "SPOOL", star_spool
    command "TAPE", star_tape
    command "TV", star_tv
    .byte 0

    command_finder commands

.segment "OS_COMMAND_LINE"
public command_line
    stx text_pointer
    sty text_pointer + 1
    ldy #$FF                    ; a line that does not end is not a command
    lda #CR
:   iny
    cmp (text_pointer),y
    beq @ends
    cpy #$FF
    bne :-
    rts
@ends:
    ldy #$FF
@lead:
    iny
    jsr skip_spaces
    beq @done
    cmp #'*'
    beq @lead
    cmp #'|'
    beq @done
    iny
    cmp #'.'
    beq star_cat
    cmp #'/'
    beq star_slash
    dey
    ldx #0
    jsr find_command
    jcs run_command
    tya
    pha
    ldx #SERVICE_COMMAND
    jsr service_call
    pla
    tay
    txa
    beq @done
    lda #FSC_COMMAND
    bne to_filing_system
@done:
    rts

star_slash:
    lda #FSC_SLASH
    bne to_filing_system
star_run:
    lda #FSC_RUN
    bne to_filing_system
star_cat:
    lda #FSC_CAT
to_filing_system:
    pha
    jsr rest_of_line
    pla
    jmp (FSCV)

star_line:
    jsr rest_of_line
    lda #1
    jmp (USERV)

star_basic:
    ldx basic_rom
    jmp enter_language

star_help:
    tya
    pha
    print {CR, "pitwall open firmware", CR}
    pla
    tay
    ldx #SERVICE_HELP
    jmp service_call

.segment "OS_STAR_FX"
star_tape:
    lda #140
    bne osbyte_with_arguments
star_rom:
    lda #141
    bne osbyte_with_arguments
star_code:
    lda #136
    bne osbyte_with_arguments
star_motor:
    lda #137
    bne osbyte_with_arguments
star_opt:
    lda #139
    bne osbyte_with_arguments
star_tv:
    lda #144
    bne osbyte_with_arguments
star_fx:
    jsr read_decimal
    bcc bad_command
osbyte_with_arguments:
    pha
    jsr optional_number
    tax
    jsr optional_number
    pha
    jsr skip_spaces
    bne bad_command
    pla
    tay
    pla
    jsr OSBYTE
    bvs bad_command
    rts

optional_number:
    jsr skip_separator
    beq @none
    jsr read_decimal
    bcc bad_command
    rts
@none:
    lda #0
    rts

public bad_command
    raise ERROR_BAD_COMMAND, "Bad command"

; *LOAD name [address]
star_load:
    jsr begin_file_block
    ldx #FILE_LOAD
    jsr read_address
    bcs :+
    jsr skip_spaces
    bne bad_address
    dec file_block + FILE_EXEC  ; not zero: use the file's own address
:   lda #$FF
    bne call_osfile

; *SAVE name start end|+length [exec [load]]
star_save:
    jsr begin_file_block
    ldx #FILE_START
    jsr read_address
    bcc bad_command
    ldx #3
:   lda file_block + FILE_START,x
    sta file_block + FILE_LOAD,x
    sta file_block + FILE_EXEC,x
    dex
    bpl :-
    jsr skip_spaces
    cmp #'+'
    php
    bne :+
    iny
:   ldx #FILE_END
    jsr read_address
    bcc bad_command
    plp
    bne @addresses
    clc
    ldx #<-4
:   lda file_block + FILE_END + 4 - 256,x
    adc file_block + FILE_START + 4 - 256,x
    sta file_block + FILE_END + 4 - 256,x
    inx
    bne :-
@addresses:
    ldx #FILE_EXEC
    jsr read_address
    ldx #FILE_LOAD
    jsr read_address
    lda #0
call_osfile:
    pha
    jsr skip_spaces
    bne bad_command
    pla
    point_xy_at file_block
    jmp OSFILE

bad_address:
    raise 252, "Bad address"

; Clears the block, points it at the name, and moves Y past the name.
begin_file_block:
    ldx #FILE_BLOCK_SIZE - 1
    lda #0
:   sta file_block,x
    dex
    bpl :-
    tya
    pha
    jsr rest_of_line
    stx file_block
    sty file_block + 1
    pla
    tay
    clc
    jsr string_begin
:   jsr string_read
    bcc :-
    rts

; If there is a hex number, C is set and it goes to file_block + X. A comma may follow it.
read_address:
    jsr skip_spaces
    jsr hex_digit
    bcc @done
    pha
    lda #0
.repeat 4, place
    sta file_block + place,x
.endrepeat
    pla
@digit:
    asl a
    asl a
    asl a
    asl a
    ora #$08                    ; a marker, which leaves A after the digit's four bits
@bit:
    asl a
    beq @next
.repeat 4, place
    rol file_block + place,x
.endrepeat
    jmp @bit
@next:
    iny
    lda (text_pointer),y
    jsr hex_digit
    bcs @digit
    jsr skip_separator
    sec
@done:
    rts

.segment "OS_STREAMS"
star_exec:
    lda #exec_handle - os_variables
    bne reopen_stream
star_spool:
    lda #spool_handle - os_variables

; Closes the file whose handle is in OS variable A, and opens the named one, if any.
reopen_stream:
    pha
    tax
    tya
    pha
    jsr close_stream
    pla
    tay
    jsr skip_spaces
    beq @no_name
    jsr rest_of_line
    pla
    pha
    cmp #spool_handle - os_variables
    lda #OPEN_INPUT
    bcc :+
    lda #OPEN_OUTPUT
:   jsr OSFIND
    tay
    beq not_found
    pla
    tax
    tya
    sta os_variables,x
    rts
@no_name:
    pla
    rts

public not_found
    raise 214, "Not found"

; OSBYTE 119.
public close_exec_and_spool
    ldx #spool_handle - os_variables
    jsr close_stream
public close_exec
    ldx #exec_handle - os_variables
close_stream:
    ldy os_variables,x
    beq :+
    lda #0
    sta os_variables,x
    jmp OSFIND
:   rts
