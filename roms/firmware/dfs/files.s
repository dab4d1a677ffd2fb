; Whole files: OSFILE, *RUN, and the OSWORD calls.

.include "dfs.inc"

ATTRIBUTES_LOCKED = $08
ATTRIBUTES_THAT_LOCK = $0A      ; not to be written, or not to be deleted

.segment "DFS"
operations:                     ; from A = &FF
    .addr load_file - 1, save_file - 1, write_all_info - 1, write_load_address - 1, write_exec_address - 1
    .addr write_attributes - 1, read_info - 1, delete_file - 1
OPERATIONS = (* - operations) / 2

; OSFILE. A becomes 1 if the file is there, else 0.
public disc_file
    jsr check_workspace
    stx block
    sty block + 1
    clc
    adc #1
    cmp #OPERATIONS
    bcs @unknown
    tax
    lda block
    pha
    tya
    pha
    txa
    pha
    ldy #0
    lda (block),y
    sta text_pointer
    iny
    lda (block),y
    sta text_pointer + 1
    dey
    jsr parse_name
    pla
    jsr @operate
    sta temp
    pull_xy
    lda temp
    sec
    rts
@unknown:
    lda #0
    rts
@operate:
    dispatch operations

load_file:
    jsr need_file
    jsr own_address
    ldy #FILE_EXEC
    lda (block),y
    bne :+
    ldy #FILE_LOAD
    jsr address_from_block
:   jsr report_info
    jsr load_entry
    lda #1
    rts

own_address:
    lda entry_load,y
    sta address
    lda entry_load + 1,y
    sta address + 1
    rts

address_from_block:
    lda (block),y
    sta address
    iny
    lda (block),y
    sta address + 1
    rts

load_entry:
    jsr announce_entry
    jsr locate_entry
    jmp read_sectors

locate_entry:
    ldy entry
    lda entry_length,y
    sta length
    lda entry_length + 1,y
    sta length + 1
    jmp first_sector

; The data goes first, so that a failed write leaves the old catalogue.
save_file:
    jsr make_way
    lda #0
    sta file_info + 6
    ldy #FILE_START
    jsr address_from_block
    ldy #FILE_END
    lda (block),y
    sec
    sbc address
    sta file_info + 4
    iny
    lda (block),y
    sbc address + 1
    sta file_info + 5
    iny                         ; the length must be from 0 to &FFFF. One address may lack the other's &FFFF
    lda (block),y
    ldy #FILE_START + 2
    sbc (block),y
    beq @add
    lda (block),y
    ldy #FILE_END + 2
    eor (block),y
    cmp #$FF
    jne disc_full
@add:
    jsr add_entry
    jsr take_load_address
    jsr take_exec_address
    jsr locate_entry
    jsr write_sectors
    jsr write_catalogue
    jsr announce_entry
    jmp report_info

write_all_info:
    jsr need_file
    jsr take_load_address
    jsr take_exec_address
    jmp take_attributes

write_load_address:
    jsr need_file
    jsr take_load_address
    jmp commit

write_exec_address:
    jsr need_file
    jsr take_exec_address
    jmp commit

write_attributes:
    jsr need_file
take_attributes:
    ldy #FILE_ATTRIBUTES
    lda (block),y
    and #ATTRIBUTES_THAT_LOCK
    cmp #1
    jsr set_lock
commit:
    jsr write_catalogue
    lda #1
    rts

; Locks entry if C is set, else unlocks it.
public set_lock
    ldx entry
    php
    asl entry_directory,x
    plp
    ror entry_directory,x
    rts

take_load_address:
    ldx entry
    ldy #FILE_LOAD
    lda #$0C
    bne take_address
take_exec_address:
    ldx entry
    inx
    inx
    ldy #FILE_EXEC
    lda #$C0
; From the block at Y to the entry at X; A is its place in entry_high_bits.
take_address:
    sta temp
    lda (block),y
    sta entry_load,x
    iny
    lda (block),y
    sta entry_load + 1,x
    iny
    lda (block),y
    and #3
    tax
    lda two_bits_repeated,x
    ldx entry
    eor entry_high_bits,x
    and temp
    eor entry_high_bits,x
    sta entry_high_bits,x
    rts

two_bits_repeated:
    .byte $00, $55, $AA, $FF

delete_file:
    jsr read_info
    beq :+
    jsr need_unlocked
    jsr remove_entry
    jmp commit
:   rts

read_info:
    jsr find_file
    bcs report_info
    lda #0
    rts

; Fills the block from entry.
report_info:
    lda #FILE_LOAD
    sta counter
    ldy entry
    ldx entry
    jsr load_high_byte
    jsr @field
    jsr exec_high_byte
    jsr @field
    jsr length_high_bits
    jsr @field
    lda entry_directory,y
    asl a
    lda #0
    bcc :+
    lda #ATTRIBUTES_LOCKED
:   jsr @byte
    lda #0
    jsr @byte
    jsr @byte
    jsr @byte
    lda #1
    rts
@field:
    pha
    lda entry_load,x
    jsr @byte
    lda entry_load + 1,x
    jsr @byte
    inx
    inx
    pla
    jsr @byte
    cmp #$FF
    beq @byte
    lda #0
@byte:
    ldy counter
    sta (block),y
    inc counter
    ldy entry
    rts

; Looks for the program named at text_pointer, on the default drive and then in the library. C is set if it is found.
find_program:
    ldy #0
    jsr parse_name
    jsr rest_of_line
    stx command_tail
    sty command_tail + 1
    jsr find_file
    bcs @done
    lda library_directory
    sta directory
    lda library_drive
    sta drive
    ldy #0
    jsr parse_name_within
    jmp find_file
@done:
    rts

; A command that nothing else knows is a program's name.
public run_unknown_command
    jsr use_default_drive
    jsr start_drive
    bcs :+
    jsr find_program
    bcs run_entry
:   jmp bad_command

public run_file
    jsr find_program
    bcs run_entry
    jmp bad_command

run_entry:
    lda entry_exec,y
    sta run_address
    lda entry_exec + 1,y
    sta run_address + 1
    jsr own_address
    jsr load_entry
    lda command_tail            ; its arguments are at (text_pointer),Y
    sec
    sbc text_pointer
    tay
    ldx #$FF
    lda #1
    sec
    jmp (run_address)

; OSWORD &7D-&7F. C is set if the call was one of those.
public disc_osword
    lda call_a
    cmp #$7D
    bcc @done
    cmp #$80
    bcs @not_ours
    jsr check_workspace
    ldx call_block
    stx block
    ldx call_block + 1
    stx block + 1
    cmp #$7F
    bne @catalogue
    jsr raw_command
    sec
    rts
@catalogue:
    pha
    jsr use_default_drive
    jsr read_catalogue
    copy16 block, run_address
    pla
    lsr a
    lda catalogue_cycle
    bcs @last                   ; &7D
    lda #0                      ; &7E: the disc's size in bytes
    jsr store
    lda catalogue_size
    jsr store
    lda catalogue_option
    and #3
    jsr store
    lda #0
@last:
    jsr store
    sec
    rts
@not_ours:
    clc
@done:
    rts
