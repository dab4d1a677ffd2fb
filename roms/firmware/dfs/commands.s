; The filing system's star commands.

.include "dfs.inc"


.segment "DFS"
; These work whichever filing system is current, and are tried first: so *D. is DISC.
utilities:
    command "BUILD", star_build
    command "DISC", select_disc
    command "DISK", select_disc
    command "DUMP", star_dump
    command "LIST", star_list
    command "TYPE", star_type
    .byte 0

commands:
    command "ACCESS", star_access
    command "BACKUP", star_backup
    command "COMPACT", star_compact
    command "COPY", star_copy
    command "DELETE", star_delete
    command "DESTROY", star_destroy
    command "DIR", star_dir
    command "DRIVE", star_drive
    command "ENABLE", star_enable
    command "INFO", star_info
    command "LIB", star_lib
    command "RENAME", star_rename
    command "TITLE", star_title
    command "WIPE", star_wipe
    .byte 0

    command_finder utilities

public print_help
    print {CR, "pitwall DFS", CR}
    print {"  ACCESS BACKUP BUILD COMPACT COPY", CR, "  DELETE DESTROY DIR DISC DRIVE DUMP", CR}
    print {"  ENABLE INFO LIB LIST RENAME TITLE", CR, "  TYPE WIPE", CR}
    clc
    rts

; C is set if the command was a utility.
public utility_command
    ldx #0
    jsr find_command
    bcc :+
    jsr run_command
    sec
:   rts

public filing_command
    lsr enabled
    ldx #commands - utilities
    jsr find_command
    jcs run_command
    jmp run_unknown_command

; The next command need not ask.
star_enable:
    lda #2
    sta enabled
    rts

; Sets drive from the argument, [:]digit, if there is one.
public parse_drive
    jsr use_default_drive
    clc
    jsr GSINIT
    jsr GSREAD
    bcs @done
    cmp #':'
    bne :+
    jsr GSREAD
:   jmp set_drive
@done:
    rts

star_drive:
    jsr parse_drive
    lda drive
    sta default_drive
    rts

star_dir:
    ldx #0
    beq :+
star_lib:
    ldx #library_drive - default_drive
:   lda default_drive,x         ; [:drive.]directory, or :drive, or nothing
    sta drive
    clc
    jsr GSINIT
    jsr GSREAD
    bcs @drive
    cmp #':'
    bne @directory
    jsr GSREAD
    jsr set_drive
    jsr GSREAD
    bcs @drive
    cmp #'.'
    bne @bad
    jsr GSREAD
    bcs @bad
@directory:
    sta directory
    jsr GSREAD
    bcc @bad
    lda directory
    sta default_directory,x
@drive:
    lda drive
    sta default_drive,x
    rts
@bad:
    raise 206, "Bad dir"

star_delete:
    jsr parse_name
    jsr need_file
    jsr need_unlocked
    jsr remove_entry
    jmp write_catalogue

; *ACCESS name [L]
star_access:
    jsr parse_wild_name
    lda (text_pointer),y
    jsr upper_case
    sta counter
    cmp #'L'
    beq :+
    cmp #CR
    beq :+
    raise 207, "Bad attribute"
:   jsr need_file
:   lda counter
    cmp #'L'
    jsr set_lock
    jsr find_next_file
    bcs :-
    jmp write_catalogue

star_rename:
    jsr parse_name
    sty saved_y
    jsr need_file
    jsr need_unlocked
    sty saved_x
    lda drive
    pha
    ldy saved_y
    jsr parse_name
    pla
    cmp drive
    jne bad_name
    jsr find_file
    bcc @rename
    cpy saved_x
    beq @rename
    raise 196, "Exists"
@rename:
    ldy saved_x
    ldx #0
:   lda name,x
    sta entry_name,y
    iny
    inx
    cpx #ENTRY_SIZE
    bne :-
    jmp write_catalogue

star_title:
    sty saved_y
    jsr use_default_drive
    jsr read_catalogue
    ldy saved_y
    clc
    jsr GSINIT
    ldx #0
:   jsr GSREAD
    bcs @pad
    jsr @put
    bcc :-
@pad:
    lda #0
    jsr @put
    bcc @pad
    jmp write_catalogue
@put:
    cpx #TITLE_LENGTH
    bcs @full
    cpx #8
    bcs :+
    sta catalogue,x
    bcc :++
:   sta catalogue_title - 8,x
:   inx
    clc
@full:
    rts

; *OPT X,Y: 1 has files announced as they are used, and 4 is the boot option.
public set_option
    cpx #4
    beq :+
    cpx #2
    bcc @messages
    raise 203, "Bad option"
:   jsr check_workspace
    jsr use_default_drive
    jsr read_catalogue
    lda saved_y
    asl a
    asl a
    asl a
    asl a
    eor catalogue_option
    and #$30
    eor catalogue_option
    sta catalogue_option
    jmp write_catalogue
@messages:
    txa
    beq :+
    lda saved_y
:   sta announcing
    rts

; Reads a key and prints it as Y or N. C is set for Y.
public yes_or_no
    jsr read_key
    jsr upper_case
    cmp #'Y'
    beq :+
    lda #'N'
:   pha
    jsr OSWRCH
    jsr OSNEWL
    pla
    cmp #'Y'
    rts

public read_key
    jsr OSRDCH
    bcs escaped
    rts

public escaped
    lda #126
    jsr OSBYTE
    raise 17, "Escape"

; C is set if *ENABLE came just before, or else the user agrees.
public confirm
    lsr enabled
    bcc ask_to_go
    rts
ask_to_go:
    print "Go (Y/N) ? "
    jmp yes_or_no

; C is set, and entry is its offset, if there is a first or a next unlocked file that fits the name.
first_unlocked:
    lda #0
    sta entry
next_unlocked:
    jsr find_next_file
    bcc :+
    lda entry_directory,y
    bmi next_unlocked
:   rts

; The search goes on from the entry that takes its place.
drop_entry:
    jsr need_closed
    jsr remove_entry
    lda entry
    sec
    sbc #ENTRY_SIZE
    sta entry
    rts

; *WIPE asks about each file,
star_wipe:
    jsr parse_wild_name
    jsr need_file
    jsr first_unlocked
@file:
    bcc @done
    jsr print_entry_name
    print "  : "
    jsr yes_or_no
    bcc :+
    jsr drop_entry
    jsr write_catalogue
:   jsr next_unlocked
    jmp @file
@done:
    rts

; and *DESTROY about them all at once.
star_destroy:
    jsr parse_wild_name
    jsr need_file
    jsr confirm
    bcc @done
    jsr first_unlocked
    bcc @done
:   jsr print_entry_name
    jsr OSNEWL
    jsr next_unlocked
    bcs :-
    jsr ask_to_go
    bcc @done
    jsr first_unlocked
:   jsr drop_entry
    jsr next_unlocked
    bcs :-
    jsr write_catalogue
    print {"Deleted", CR}
@done:
    rts
