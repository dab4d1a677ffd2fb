; *BACKUP, *COPY and *COMPACT. Sectors pass through the memory from OSHWM to HIMEM, so any program there is lost.

.include "dfs.inc"

; Each of these is for the source, then the destination.
SOURCE      = 0
DESTINATION = 1
drives        = copying
sectors_low   = copying + 2
sectors_high  = copying + 4

sectors_left  = copying + 6
pages         = copying + 8     ; in this load
disc_in_drive = copying + 9     ; SOURCE or DESTINATION when they take turns in one drive
swapping      = copying + 10
source_entry  = copying + 11
lock          = copying + 12
pattern       = copying + 13    ; eight bytes

.segment "DFS"
; Reads the two drives' numbers, at Y.
parse_drives:
    ldx #SOURCE
@drive:
    jsr skip_spaces
    beq @missing
    cmp #':'
    bne :+
    iny
    lda (text_pointer),y
:   iny
    jsr set_drive
    sta drives,x
    inx
    cpx #DESTINATION + 1
    bne @drive
    stx disc_in_drive
    ldx #0
    cmp drives + SOURCE
    bne :+
    dex
:   stx swapping
    rts
@missing:
    raise 220, "Syntax: <source> <dest.>"

announce_drives:
    print "Copying from :"
    lda drives + SOURCE
    jsr print_digit
    print " to :"
    lda drives + DESTINATION
    jsr print_digit
    jmp OSNEWL

; Makes SOURCE or DESTINATION, X, the current drive, asking for its disc if need be. Keeps X.
use_disc:
    lda drives,x
    sta drive
    bit swapping
    bpl @done
    cpx disc_in_drive
    beq @done
    stx disc_in_drive
    print "Insert "
    txa
    bne @destination
    print "source"
    jmp :+
@destination:
    print "destination"
:   print " disk and hit a key"
    jsr read_key
    jmp OSNEWL
@done:
    rts

; Sets up the transfer of this load from or to disc X, and moves that disc's place on.
prepare_load:
    jsr use_disc
    lda #0
    sta address
    sta length
    lda oshwm
    sta address + 1
    lda pages
    sta length + 1
    lda sectors_low,x
    sta sector
    clc
    adc pages
    sta sectors_low,x
    lda sectors_high,x
    sta sector + 1
    adc #0
    sta sectors_high,x
    rts

; Disc X's place becomes sector.
start_at_sector:
    lda sector
    sta sectors_low,x
    lda sector + 1
    sta sectors_high,x
    rts

move_sectors:
    lda screen_base_page
    sec
    sbc oshwm
    beq @no_room
    bcc @no_room
    ldx sectors_left + 1
    bne :+
    cmp sectors_left
    bcc :+
    lda sectors_left
    beq @done
:   sta pages
    ldx #SOURCE
    jsr prepare_load
    jsr read_sectors
    ldx #DESTINATION
    jsr prepare_load
    jsr write_sectors
    lda sectors_left
    sec
    sbc pages
    sta sectors_left
    bcs move_sectors
    dec sectors_left + 1
    bcc move_sectors
@done:
    rts
@no_room:
    raise 212, "No room"

; The source becomes entry's sectors. Y becomes entry.
measure_entry:
    ldy entry
    jsr first_sector
    ldx #SOURCE
    jsr start_at_sector
    jsr sector_after
    lda sector
    sec
    sbc sectors_low + SOURCE
    sta sectors_left
    lda sector + 1
    sbc sectors_high + SOURCE
    sta sectors_left + 1
    rts

; Reads disc X's catalogue. A (high) and X become its size.
read_size:
    jsr use_disc
    jsr read_catalogue
    ldx catalogue_size
    lda catalogue_option
    and #3
    rts

public star_backup
    jsr parse_drives
    jsr confirm
    bcc @done
    jsr announce_drives
    ldx #SOURCE
    jsr read_size
    stx sectors_left
    sta sectors_left + 1
    ldx #DESTINATION
    jsr read_size
    cpx sectors_left
    sbc sectors_left + 1
    jcc disc_full
    lda #0
    ldx #3
:   sta sectors_low,x
    dex
    bpl :-
    jmp move_sectors
@done:
    rts

; *COPY source destination name. Each file's data is written before its entry.
public star_copy
    jsr parse_drives
    jsr parse_wild_name
    ldx #ENTRY_SIZE - 1
:   lda name,x
    sta pattern,x
    dex
    bpl :-
    jsr announce_drives
    ldx #SOURCE
    jsr use_disc
    jsr need_file
@file:
    sty source_entry
    jsr print_info
    jsr measure_entry
    lda entry_directory,y
    sta lock
    ldx #0
    stx wildcards
:   lda entry_name,y
    and #$7F
    sta name,x
    lda entry_load,y
    sta file_info,x
    iny
    inx
    cpx #ENTRY_SIZE
    bne :-
    lda file_info + 6
    and #$FC
    sta file_info + 6
    ldx #DESTINATION
    jsr use_disc
    jsr make_way
    jsr add_entry
    asl lock
    jsr set_lock
    ldx #DESTINATION
    jsr start_at_sector
    jsr move_sectors
    jsr write_catalogue

    ldx #ENTRY_SIZE - 1
:   lda pattern,x
    sta name,x
    dex
    bpl :-
    stx wildcards
    ldx #SOURCE
    jsr read_size
    lda source_entry
    sta entry
    jsr find_next_file
    bcs @file
    rts

; From the lowest file up. The catalogue is written after each, so a failure can spoil only the one being moved.
public star_compact
    jsr parse_drive
    print "Compacting :"
    lda drive
    sta drives + SOURCE
    sta drives + DESTINATION
    jsr print_digit
    jsr OSNEWL
    ldy #0
    sty swapping
    sty sectors_high + DESTINATION
    tya
    jsr OSFIND
    lda #2
    sta sectors_low + DESTINATION
    ldx #SOURCE
    jsr read_size
    lda catalogue_last
@file:
    sta entry
    beq @report
    jsr measure_entry
    lda sectors_low + DESTINATION
    cmp sectors_low + SOURCE
    lda sectors_high + DESTINATION
    sbc sectors_high + SOURCE
    bcc @move
    ldx #DESTINATION
    jsr start_at_sector
    jmp @next
@move:
    lda sectors_low + DESTINATION
    sta entry_start,y
    lda entry_high_bits,y
    and #$FC
    ora sectors_high + DESTINATION
    sta entry_high_bits,y
    jsr move_sectors
    jsr write_catalogue
@next:
    jsr print_info
    lda entry
    sec
    sbc #ENTRY_SIZE
    bcs @file
@report:
    lda catalogue_size
    sec
    sbc sectors_low + DESTINATION
    pha
    lda catalogue_option
    and #3
    sbc sectors_high + DESTINATION
    jsr print_digit
    pla
    jsr print_hex
    print {" free sectors", CR}
    rts
