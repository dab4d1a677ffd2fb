; What the disc filing system knows of each open file.

.include "dfs.inc"

; A field of several bytes has them CHANNELS apart, low byte first.
next_field .set channel_table
.macro field label, size
    label = next_field
    next_field .set next_field + size * CHANNELS
.endmacro
    field mode, 1               ; as given to OSFIND; 0 if closed
    field on_drive, 1
    field file_name, ENTRY_SIZE
    field start, 2
    field reserved, 2           ; sectors
    field extent, 3
    field position, 3
    field buffered, 2           ; which of the file's sectors; the high byte is negative for none
    field dirty, 1
    field past_end, 1
BYTE1 = CHANNELS
BYTE2 = CHANNELS * 2

MODE_READ  = $40
MODE_WRITE = $80
MODE_LOCKED = $01               ; it was to be updated, but can only be read
SECTORS_AT_FIRST = $40
