; *CAT and *INFO. Printing may go to a *SPOOL file, which uses the transfer variables, so these keep clear of them.

.include "dfs.inc"

listed       = run_address      ; the entry last printed, and the next in order
next         = run_address + 1
columns   = saved_x
in_others = wildcards

.segment "DFS"
option_names:
    .byte "off", 0, "LOAD", "RUN", 0, "EXEC"

public print_catalogue
    jsr parse_drive
    jsr read_catalogue
    lda drive
    pha
    ldy #0
:   jsr title_character
    jsr print_name_character
    iny
    cpy #TITLE_LENGTH
    bne :-
    print " ("
    lda catalogue_cycle
    jsr print_hex
    print {")", CR, "Drive "}
    pla
    jsr print_digit
    print "             Option "
    jsr boot_option
    pha
    jsr print_digit
    print " ("
    pla
    asl a
    asl a
    tax
:   lda option_names,x
    beq :+
    jsr OSWRCH
    inx
    txa
    and #3
    bne :-
:   print {")", CR, "Dir. :"}
    jsr print_directory
    print "           Lib. :"
    ldx #library_drive - default_drive
    jsr print_place
    jsr OSNEWL

; Two to a line: the current directory's files, without its name, and then the rest.
    ldy catalogue_last
    beq @sorted
@hide:
    lda entry_directory,y
    eor default_directory
    and #$7F
    bne :+
    lda entry_directory,y
    and #$80
    sta entry_directory,y
:   tya
    sec
    sbc #ENTRY_SIZE
    tay
    bne @hide
@sorted:
    sty listed
    sty columns
    sty in_others
@file:
    jsr next_in_order
    beq @done
    sty listed
    lda entry_directory,y
    asl a
    beq @place
    bit in_others
    bmi @place
    dec in_others
    jsr OSNEWL
    lda #0
    sta columns
@place:
    inc columns
    lda columns
    lsr a
    bcc @second_column
    jsr OSNEWL
    jmp @name
@second_column:
    print "      "
@name:
    print "  "
    jsr print_entry_name
    jmp @file
@done:
    jmp OSNEWL

print_directory:
    ldx #0
print_place:
    lda default_drive,x
    jsr print_digit
    print "."
    lda default_directory,x
print_name_character:
    and #$7F
    cmp #DELETE
    beq :+
    cmp #' '
    bcs :++
:   lda #' '
:   jmp OSWRCH

; Y becomes the entry that sorts next after listed; Z is set if there is none.
next_in_order:
    lda #0
    sta next
    ldy catalogue_last
    beq @done
@entry:
    ldx listed
    beq :+
    jsr sorts_before
    bcc @skip
:   ldx next
    beq :+
    jsr sorts_before
    bcs @skip
:   sty next
@skip:
    tya
    sec
    sbc #ENTRY_SIZE
    tay
    bne @entry
@done:
    ldy next
    rts

; C is set if entry X sorts before entry Y: by directory, then name, then place. Keeps Y.
sorts_before:
    sty saved_y
    lda entry_directory,x
    and #$7F
    sta temp
    lda entry_directory,y
    and #$7F
    cmp temp
    bne @done
:   lda entry_name,y
    cmp entry_name,x
    bne @done
    inx
    iny
    tya
    and #NAME_LENGTH
    cmp #NAME_LENGTH
    bne :-
    stx temp
    cpy temp
    bne @done
    clc
@done:
    ldy saved_y
    rts

; Entry Y as D.NAME and its lock. Keeps Y.
public print_entry_name
    lda entry_directory,y
    jsr print_name_character
    cmp #' '
    beq :+
    lda #'.'
:   jsr OSWRCH
    tya
    tax
:   lda entry_name,x
    jsr print_name_character
    inx
    txa
    and #NAME_LENGTH
    cmp #NAME_LENGTH
    bne :-
    print "  "
    lda entry_directory,y
    jpl print_space
    lda #'L'
    jmp OSWRCH

public star_info
    jsr parse_wild_name
    jsr need_file
:   jsr print_info
    jsr find_next_file
    bcs :-
    rts

public announce_entry
    lda announcing
    bne print_info
    rts

public print_info
    ldy entry
    jsr print_entry_name
    jsr print_space
    ldx entry
    jsr load_high_byte
    jsr @field
    jsr exec_high_byte
    jsr @field
    jsr length_high_bits
    jsr @field
    jsr print_space
    lda entry_high_bits,y
    and #3
    jsr print_digit
    lda entry_start,y
    jsr print_hex
    jmp OSNEWL
@field:
    pha
    jsr print_space
    pla
    jsr print_hex
    lda entry_load + 1,x
    jsr print_hex
    lda entry_load,x
    inx
    inx
    jmp print_hex
