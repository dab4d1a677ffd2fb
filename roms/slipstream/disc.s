; The DFS catalogue. Shift+Break runs !BOOT (*OPT 4,2). RECORDS starts as zeros, and is the one file not locked.

.import __GAME_START__, __GAME_SIZE__, __CIRCUIT_START__, __CIRCUIT_SIZE__, __LOADER_SIZE__

LOAD_ADDRESS = __CIRCUIT_START__ - __GAME_SIZE__
BOOT_SIZE = __GAME_SIZE__ + __CIRCUIT_SIZE__ + __LOADER_SIZE__
BOOT_BY_RUN = 2
DISC_SECTORS = 400
RECORDS_SECTOR = 2
BOOT_SECTOR = 3
FILES = CIRCUITS + 2
LOCKED = $80

.assert CIRCUITS <= MOST_CIRCUITS, error, "There are more circuits than RECORDS has room for"

.macro ENTRY load, run, length, sector
    .word load, run, length
    .byte %11001100                     ; Both addresses are in the I/O processor
    .byte sector
.endmacro

.segment "CATALOGUE"

    .byte "SLIPSTRE"                    ; Files are listed from the last on the disc to the first
    .repeat CIRCUITS, n
        .byte "TRACK", '0' + CIRCUITS - n, ' ', '$' | LOCKED
    .endrepeat
    .byte "!BOOT  ", '$' | LOCKED
    .byte "RECORDS$"
    .res 256 - 8 - FILES * 8

    .byte "AM", 0, 0
    .byte 0                             ; Times written
    .byte FILES * 8
    .byte BOOT_BY_RUN << 4 | >DISC_SECTORS, <DISC_SECTORS
    .repeat CIRCUITS, n
        ENTRY FILE_BUFFER, 0, CIRCUIT_BYTES, BOOT_SECTOR + >(BOOT_SIZE + (CIRCUITS - 1 - n) * __CIRCUIT_SIZE__)
    .endrepeat
    ENTRY LOAD_ADDRESS, Boot, BOOT_SIZE, BOOT_SECTOR
    ENTRY FILE_BUFFER, 0, RECORDS_SIZE, RECORDS_SECTOR
