; File names and the catalogue. It is read afresh for every operation, so a changed disc is never missed.

.include "dfs.inc"

ANY = '#'
FIRST_FREE_SECTOR = 2
LAST_ENTRY = 31 * ENTRY_SIZE

.segment "DFS"
public use_default_drive
    lda default_directory
    sta directory
    lda default_drive
    and #3
    sta drive
    rts

; Reads [:drive.][directory.]name from the text at Y, which moves on past it.
public parse_wild_name
    lda #$FF
    bne :+
public parse_name
    lda #0
:   sta wildcards
    jsr use_default_drive
; The same, with the drive and directory already given their defaults.
public parse_name_within
    clc
    jsr GSINIT
@prefix:                        ; there may be any number, and the last drive and the last directory count
    jsr GSREAD
    bcs bad_name
    cmp #':'
    bne @part
    jsr GSREAD
    bcs bad_name
    jsr set_drive
    jsr GSREAD
    bcs bad_name
    cmp #'.'
    bne bad_name
    beq @prefix
@part:
    tax
    lda (text_pointer),y        ; a full stop ends a directory only after one character; elsewhere it is in the name
    cmp #'.'
    bne @name
    txa
    cmp #'*'
    bne :+
    bit wildcards
    bpl :+
    lda #ANY
:   sta directory
    iny
    bne @prefix
@name:
    txa

; Reads characters, starting with A, into name. Where wildcards are not allowed, * and # stand for themselves.
parse_part:
    pha
    lda #' '
    ldx #NAME_LENGTH
:   sta name - 1,x
    dex
    bne :-
    pla
@character:
    cpx #NAME_LENGTH
    bcs bad_name
    cmp #'*'
    bne :+
    bit wildcards
    bmi @rest_wild
:   and #$7F
    cmp #DELETE
    beq bad_name
    cmp #' '
    bcc bad_name
    sta name,x
    inx
@next:
    jsr GSREAD
    bcc @character
    rts
@rest_wild:
    lda #ANY
:   sta name,x
    inx
    cpx #NAME_LENGTH
    bne :-
    beq @next

public bad_name
    raise ERROR_BAD_NAME, "Bad name"

; From the digit in A.
public set_drive
    sec
    sbc #'0'
    cmp #4
    bcs :+
    sta drive
    rts
:   raise 205, "Bad drive"

point_at_catalogue:
    set16 address, catalogue
    set16 length, 512
    set16 sector, 0
    rts

public read_catalogue
    jsr point_at_catalogue
    jsr read_sectors
    lda catalogue_last
    and #<-ENTRY_SIZE
    sta catalogue_last
    rts

public write_catalogue
    sed
    lda catalogue_cycle
    clc
    adc #1
    cld
    sta catalogue_cycle
    jsr point_at_catalogue
    jmp write_sectors

public boot_option
    lda catalogue_option
    and #$30
    jmp bits_4_and_up

; Reads the catalogue and looks for name. If it is there, C is set and entry and Y are its offset.
public find_file
    jsr read_catalogue
    lda #0
    sta entry
public find_next_file
    lda entry
    cmp catalogue_last
    bcs @none
    adc #ENTRY_SIZE
    sta entry
    ora #NAME_LENGTH
    tay
    ldx #NAME_LENGTH
@character:
    lda name,x
    cmp #ANY
    bne :+
    bit wildcards
    bmi @same
:   jsr upper_case
    sta temp
    lda entry_name,y
    and #$7F
    jsr upper_case
    cmp temp
    bne find_next_file
@same:
    dey
    dex
    bpl @character
    ldy entry
    sec
    rts
@none:
    clc
    rts

public need_file
    jsr find_file
    jcc not_found
    rts

; Refuses to go on if entry is locked or open. Y becomes entry.
public need_unlocked
    ldy entry
    lda entry_directory,y
    jpl need_closed
public locked
    raise 195, "Locked"

; The third byte of entry Y's addresses. Both bits set stand for &FFFF: this processor's own memory.
public exec_high_byte
    lda entry_high_bits,y
    jsr bits_4_and_up
    jmp :+
public load_high_byte
    lda entry_high_bits,y
:   lsr a
    lsr a
    and #3
    cmp #3
    bne :+
    lda #$FF
:   rts

public length_high_bits
    lda entry_high_bits,y
    and #$30
bits_4_and_up:
    lsr a
    lsr a
    lsr a
    lsr a
    rts

; sector becomes entry Y's first.
public first_sector
    lda entry_start,y
    sta sector
    lda entry_high_bits,y
    and #3
    sta sector + 1
    rts

; sector becomes the first after entry Y's file.
public sector_after
    jsr first_sector
    jsr length_high_bits
    tax
    lda entry_length,y
    cmp #1
    lda entry_length + 1,y
    adc sector
    sta sector
    txa
    adc sector + 1
    sta sector + 1
    rts

; C is set if counter sectors fit from sector up to the file of entry Y. Entry 0 has the disc's size in that place.
public fits_before
    lda sector
    clc
    adc counter
    sta temp
    lda sector + 1
    adc counter + 1
    sta temp + 1
    lda entry_start,y
    cmp temp
    lda entry_high_bits,y
    and #3
    sbc temp + 1
    rts

public remove_entry
    ldy entry
@move:
    cpy catalogue_last
    bcs @moved
    ldx #ENTRY_SIZE
:   lda entry_name + ENTRY_SIZE,y
    sta entry_name,y
    lda entry_load + ENTRY_SIZE,y
    sta entry_load,y
    iny
    dex
    bne :-
    beq @move
@moved:
    tya
    sec
    sbc #ENTRY_SIZE
    sta catalogue_last
    rts

; Reads the catalogue and drops any file called name from it.
public make_way
    jsr find_file
    bcc :+
    jsr need_unlocked
    jmp remove_entry
:   rts

; Finds the lowest gap of counter sectors: C is set, with sector its start and Y the entry above it, if there is one.
public find_gap
    set16 sector, FIRST_FREE_SECTOR
    ldy catalogue_last
@gap:
    jsr fits_before
    bcs @done
    tya
    beq @done
    jsr sector_after
    tya
    sec
    sbc #ENTRY_SIZE
    tay
    bcs @gap
@done:
    rts

; Enters name and file_info in the catalogue in memory, with room for its length. Y and entry become its offset.
public add_entry
    lda catalogue_last
    cmp #LAST_ENTRY
    bcc :+
    raise 190, "Cat full"
:   lda file_info + 4
    cmp #1
    lda file_info + 5
    adc #0
    sta counter
    php
    lda file_info + 6
    and #$30
    jsr bits_4_and_up
    plp
    adc #0
    sta counter + 1
    jsr find_gap
    bcs :+
public disc_full
    raise 198, "Disc full"
:   tya
    adc #ENTRY_SIZE - 1
    sta entry
    lda catalogue_last
    adc #ENTRY_SIZE
    sta catalogue_last
    tay
@move:
    cpy entry
    beq @moved
    ldx #ENTRY_SIZE
:   dey
    lda entry_name,y
    sta entry_name + ENTRY_SIZE,y
    lda entry_load,y
    sta entry_load + ENTRY_SIZE,y
    dex
    bne :-
    beq @move
@moved:
    lda sector
    sta file_info + 7
    lda file_info + 6
    ora sector + 1
    sta file_info + 6
    ldx #0
@fill:
    lda name,x
    sta entry_name,y
    lda file_info,x
    sta entry_load,y
    iny
    inx
    cpx #ENTRY_SIZE
    bne @fill
    ldy entry
    rts
