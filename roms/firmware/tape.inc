; The tape filing system's memory. Loaders read and change the block header, so it is at its documented address.

tape_address    = $B0           ; where this block goes or comes from
wanted_block    = $B4
shown_block     = $B8
line_is_open    = $BA           ; a file's name is on the cursor's line
options         = $BB           ; the half of tape_options that applies, in the top four bits
tape_a          = $BC
keeping         = $BD           ; negative if the block's data is to be stored
crc             = $BE
block_fault     = $C0           ; the error number, or 0
may_be_locked   = $C1
complained      = $C2
tape_speed      = $C6           ; the 6850's low control bits
tape_block      = $C8           ; OSFILE's parameters
bytes_left      = $CC
tape_status     = $E2
tape_options    = $E3           ; whole files in the top half, bytes in the bottom

; A block header. The name ends with a zero.
.enum
    HEADER_NAME   = 0
    HEADER_LOAD   = 12
    HEADER_EXEC   = 16
    HEADER_NUMBER = 20
    HEADER_LENGTH = 22
    HEADER_FLAGS  = 24
    HEADER_CRC    = 29
    HEADER_END    = 31
.endenum
LONGEST_NAME = 10
FLAG_LOCKED  = $01
FLAG_EMPTY   = $40
FLAG_LAST    = $80

input_length    = $02E9         ; of the block in input_buffer
input_flags     = $02EB
output_header   = $0380
output_offset   = $039D
input_offset    = $039E
input_name      = $03A7
header          = $03B2         ; the last one read or written
sequential_gap  = $03D1         ; tenths of a second
wanted_name     = $03D2
input_block     = $03DD         ; the next one's number
output_buffer   = $0900
input_buffer    = $0A00

; Bits of tape_status.
INPUT_OPEN      = $01
OUTPUT_OPEN     = $02
INPUT_AT_END    = $40
INPUT_PAST_END  = $80

; Bits of options.
SHOW_MESSAGES   = $80
SHOW_ADDRESSES  = $40
RETRY_ERRORS    = $20
ABORT_ON_ERRORS = $10

USUAL_OPTIONS = SHOW_MESSAGES | RETRY_ERRORS | ABORT_ON_ERRORS >> 4
USUAL_GAP     = 25
SPEED_1200    = 5               ; one more is 300 baud
ROM_FILING    = 2               ; in tape_or_rom
INPUT_HANDLE  = 1
OUTPUT_HANDLE = 2
TAPE_MARK     = $7A9E

.enum
    ERROR_DATA = 216
    ERROR_HEADER
    ERROR_BLOCK
    ERROR_FILE
.endenum
