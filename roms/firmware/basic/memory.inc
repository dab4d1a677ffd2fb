; BASIC's memory. What lasts from one statement to the next is at its documented address, since programs peek and poke
; it. Zero page from &50 up is never touched, and a running program never touches the line buffer.

OSFIND = $FFCE
OSBPUT = $FFD4
OSBGET = $FFD7
OSARGS = $FFDA
OSFILE = $FFDD
OSRDCH = $FFE0
OSNEWL = $FFE7
OSWRCH = $FFEE
OSWORD = $FFF1
OSBYTE = $FFF4
OSCLI  = $FFF7
BRKV          = $0202
error_message = $FD     ; points at the number of the last error, which its text follows
escape_flag   = $FF

CR = 13

lomem       = $00
vartop      = $02       ; the first byte above the variables
stack       = $04       ; the value stack, which grows down from HIMEM
himem       = $06
error_line  = $08
pos         = $0A       ; the next character is at (text),pos
text        = $0B
seed        = $0D       ; 33 bits
top         = $12
field       = $14       ; the width in which PRINT justifies a number
print_flags = $15
handler     = $16       ; the statements after ON ERROR; the high byte is 0 if there are none
page        = $18       ; the high byte of PAGE
home        = $19       ; `text` of the statement, while EVAL or READ works elsewhere; else the high byte is 0
scratch     = $1B       ; for routines that call no others
data        = $1C       ; the separator before the next DATA item
count       = $1E
listo       = $1F
tracing     = $20
trace_limit = $21
width       = $23       ; WIDTH less one
repeats     = $24
gosubs      = $25
fors        = $26       ; the open FOR loops, times FOR_SIZE
opt         = $28

; The current value is an integer in `int`, a real in `fa` or a string in `string`. BIT tells which.
kind        = $27
INTEGER     = $00
STRING      = $40
REAL        = $80

pending     = $29       ; the operator that follows the one being applied
int         = $2A
fa_sign     = $2E       ; bit 7
fa_exp      = $2F
fa          = $30       ; four bytes, highest first, and a guard byte
length      = $36       ; of `string`
ptr         = $37
ref         = $39       ; the address of a variable
ref_type    = $3B
fb_sign     = $3C       ; the left operand of real arithmetic, laid out as fa
fb_exp      = $3D
fb          = $3E
left        = $43       ; the left operand of integer arithmetic
work        = $43       ; five bytes for real arithmetic
ptr2        = $48
temp        = $4A       ; four bytes, which each file names for itself
frame       = $4E

name_end    = temp + 1  ; where in its record the zero after a name is
decade      = temp      ; the power of ten by which a number's digits are to be multiplied
link_at     = temp + 2  ; after a failed search for a name, the last link ends at (ptr),link_at
ref_state   = temp + 3  ; after a failed `reference`: 0 if there was no name at all
block       = $2E       ; up to 18 bytes of parameters for the OS
digits      = $3C       ; 12 decimal digits

; The types of variables, as CALL reports them. A number's type is its size.
BYTE_VARIABLE    = $00
INTEGER_VARIABLE = $04
REAL_VARIABLE    = $05
FIXED_STRING     = $80  ; $address
STRING_VARIABLE  = $81

residents   = $0400     ; @% and A% to Z%
format      = residents
real_temps  = $046C     ; four packed reals
name_lists  = $0480     ; the first record for each initial letter, then for PROC and FN
for_stack   = $0500
repeat_low  = $05A4
repeat_high = $05B8
gosub_low   = $05CC
gosub_high  = $05E6
string      = $0600
line_buffer = $0700

.define RESIDENT(letter) residents + 4 * (letter - '@')

; A message may hold tokens, which REPORT spells out.
.macro raise number, part1, part2, part3
    .byte 0, number, part1
    .ifnblank part2
        .byte part2
    .endif
    .ifnblank part3
        .byte part3
    .endif
    .byte 0
.endmacro

; Passes over the two-byte instruction that follows, by making it the operand of a BIT. Changes N, V and Z.
.macro skip_next
    .byte $2C
.endmacro

.macro copy16 from, to
    lda from
    sta to
    lda from + 1
    sta to + 1
.endmacro

.macro push16 address
    lda address + 1
    pha
    lda address
    pha
.endmacro

.macro pull16 address
    pla
    sta address
    pla
    sta address + 1
.endmacro

.macro push_ref
    lda ref_type
    pha
    push16 ref
.endmacro

.macro pull_ref
    pull16 ref
    pla
    sta ref_type
.endmacro
