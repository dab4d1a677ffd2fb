; *TYPE, *LIST, *DUMP and *BUILD, which work on any filing system.

.include "dfs.inc"

; &A8-&AF are the running command's, and printing in line takes the last two.
count     = $A8
numbered  = $AA
handle    = $AA
has_ended = $AA
left      = $AB

ROW_LENGTH = 8

.segment "DFS"
; Opens the file named at Y in mode A. Y becomes its handle.
open_named:
    pha
    jsr rest_of_line
    lda #0
    sta count
    sta count + 1
    pla
    jsr OSFIND
    tay
    jeq not_found
    rts

print_count:
    lda count + 1
    jsr print_hex
    lda count
    jsr print_hex
    jmp print_space

number_line:
    sed
    lda #1
    jsr add_to_count
    cld
    jmp print_count

add_to_count:
    clc
    adc count
    sta count
    lda #0
    adc count + 1
    sta count + 1
    rts

public star_type
    lda #0
    beq :+
public star_list
    lda #$80
:   sta numbered
    lda #$40
    jsr open_named
@line:
    jsr OSBGET
    bcs finish
    cmp #10
    beq @line
    bit numbered
    bpl @byte
    pha
    jsr number_line
    pla
@byte:
    jsr OSASCI
    bit escape_flag
    bmi finish
    cmp #CR
    beq @line
:   jsr OSBGET
    bcs finish
    cmp #10
    beq :-
    bne @byte

; Closes handle Y, and only then acts on any Escape.
finish:
    jsr OSNEWL
close:
    lda #0
    jsr OSFIND
    bit escape_flag
    jmi escaped
    rts

; A row is read on to the stack, since it is printed twice.
public star_dump
    lda #$40
    jsr open_named
@row:
    jsr print_count
    lda #ROW_LENGTH
    sta left
    sta has_ended
@byte:
    bit has_ended
    bmi @past_end
    jsr OSBGET
    bcs @ended
    pha
    jsr print_hex
    jmp @space
@ended:
    ror has_ended
@past_end:
    lda #0
    pha
    print "**"
@space:
    jsr print_space
    dec left
    bne @byte
    tsx
    txa
    clc
    adc #ROW_LENGTH
    tax
    lda #ROW_LENGTH
    sta left
@character:
    lda stack,x
    and #$7F
    cmp #DELETE
    beq @dot
    cmp #' '
    bcs :+
@dot:
    lda #'.'
:   jsr OSWRCH
    dex
    dec left
    bne @character
.repeat ROW_LENGTH
    pla
.endrepeat
    jsr OSNEWL
    lda #ROW_LENGTH
    jsr add_to_count
    bit escape_flag
    bmi close
    bit has_ended
    bpl @row
    jmp close

; Escape ends the file, after whatever is on the line.
public star_build
    lda #$80
    jsr open_named
    sty handle
@line:
    jsr number_line
    ldx #4
:   lda line_request,x
    sta file_block,x
    dex
    bpl :-
    point_xy_at file_block
    lda #0
    jsr OSWORD
    php
    bcs :+
    iny
:   sty left
    ldy handle
    ldx #0
@byte:
    cpx left
    beq :+
    lda typed_line,x
    jsr OSBPUT
    inx
    bne @byte
:   plp
    bcc @line
    jmp close

line_request:
    .addr typed_line
    .byte 254, ' ', 255
