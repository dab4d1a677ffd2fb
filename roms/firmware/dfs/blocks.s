; OSGBPB: runs of bytes, and the disc's title, directories and file names.

.include "dfs.inc"

BLOCK_HANDLE   = 0
BLOCK_ADDRESS  = 1
BLOCK_COUNT    = 5
BLOCK_POSITION = 9

memory = run_address

.segment "DFS"
operations:
    .addr put_at - 1, put_on - 1, get_at - 1, get_on - 1
    .addr read_title - 1, read_directory - 1, read_library - 1, read_names - 1
OPERATIONS = (* - operations) / 2

; C is set if the count was not used up.
public disc_block
    jsr check_workspace
    sec
    sbc #1
    cmp #OPERATIONS
    bcs @unknown
    sta temp
    stx block
    sty block + 1
    push_xy
    ldy #BLOCK_ADDRESS
    lda (block),y
    sta memory
    iny
    lda (block),y
    sta memory + 1
    jsr @operate
    ldy #BLOCK_ADDRESS
    lda memory
    sta (block),y
    iny
    lda memory + 1
    sta (block),y
    jsr any_left
    cmp #1
    pull_xy
    lda #0
    rts
@unknown:
    adc #0
    rts
@operate:
    lda temp
    dispatch operations

any_left:
    ldy #BLOCK_COUNT
    lda (block),y
    iny
    ora (block),y
    rts

count_one:
    ldy #BLOCK_COUNT
    lda (block),y
    sec
    sbc #1
    sta (block),y
    iny
    lda (block),y
    sbc #0
    sta (block),y
    rts

; Puts A at run_address, which moves on. Keeps X and Y.
public store
    sty saved_y
    ldy #0
    sta (memory),y
    ldy saved_y
step_memory:
    inc16 memory
    rts

block_channel:
    ldy #BLOCK_HANDLE
    lda (block),y
    tay
    jmp need_channel

seek:
    jsr block_channel
    ldy #BLOCK_POSITION
    jmp set_position

put_at:
    jsr seek
put_on:
    jsr block_channel
:   jsr any_left
    beq report_position
    ldy #0
    lda (memory),y
    jsr put_byte
    jsr step_memory
    jsr count_one
    jmp :-

get_at:
    jsr seek
get_on:
    jsr block_channel
:   jsr any_left
    beq report_position
    jsr get_byte
    bcs report_position
    jsr store
    jsr count_one
    jmp :-

report_position:
    ldy #BLOCK_POSITION
    jmp read_position

; A is character Y of the disc's title.
public title_character
    lda catalogue,y
    cpy #8
    bcc :+
    lda catalogue_title - 8,y
:   rts

read_title:
    jsr use_default_drive
    jsr read_catalogue
    lda #TITLE_LENGTH
    jsr store
    ldy #0
:   jsr title_character
    jsr store
    iny
    cpy #TITLE_LENGTH
    bne :-
    jsr boot_option
    jsr store
    lda drive
    jmp store

read_directory:
    ldx #0
    beq :+
read_library:
    ldx #library_drive - default_drive
:   lda #1
    jsr store
    lda default_drive,x
    ora #'0'
    jsr store
    lda #1
    jsr store
    lda default_directory,x
    jmp store

; The names in the current directory. The block's position is the last entry given.
read_names:
    jsr use_default_drive
    jsr read_catalogue
    lda #$FF
    sta wildcards
    lda #'#'
    ldx #NAME_LENGTH - 1
:   sta name,x
    dex
    bpl :-
    ldy #BLOCK_POSITION
    lda (block),y
    and #<-ENTRY_SIZE
    sta entry
@name:
    jsr any_left
    beq @done
    jsr find_next_file
    bcc @done
    lda #NAME_LENGTH
    tax
    jsr store
:   lda entry_name,y
    jsr store
    iny
    dex
    bne :-
    jsr count_one
    jmp @name
@done:
    ldy #BLOCK_POSITION
    lda entry
    sta (block),y
    ldy #BLOCK_HANDLE
    lda catalogue_cycle
    sta (block),y
    rts
