; The BBC Micro's chips and the few parts of the OS that the game uses.

OSFILE = $FFDD
OSWRCH = $FFEE
OSBYTE = $FFF4
OSCLI = $FFF7
BRKV = $0202
IRQ1V = $0204
BREAK_INTERCEPT = $0287                 ; Three bytes of code, which OSBYTE 247 to 249 also set
NMI_ROUTINE = $0D00
EXTENDED_FSCV = $0DCC                   ; From here to the end of the page, the Master's OS has what it cannot rebuild
KEPT_BYTES = $0E00 - EXTENDED_FSCV
SERVICE_SHARED_SPACE = 1
SERVICE_PRIVATE_SPACE = 2
OPCODE_RTI = $40
RESET_VECTOR = $FFFC
INTERRUPTED_A = $FC                     ; Where the OS leaves A before it jumps through IRQ1V

CRTC_SELECT = $FE00
CRTC_DATA = $FE01
CRTC_ROWS_SHOWN = 6
CRTC_SYNC_ROW = 7
CRTC_START_HIGH = 12
CRTC_START_LOW = 13

ULA_CONTROL = $FE20
ULA_PALETTE = $FE21                     ; Logical colour * 16 + physical colour EOR 7

ACIA_CONTROL = $FE08

SYSTEM_VIA = $FE40
USER_VIA = $FE60
VIA_PORT_B = 0
VIA_DIRECTION_B = 2
VIA_DIRECTION_A = 3
VIA_TIMER2_LOW = 8
VIA_TIMER2_HIGH = 9
VIA_AUXILIARY = 11
VIA_FLAGS = 13
VIA_ENABLE = 14
VIA_PORT_A = 15                         ; Without handshake, so it leaves the vertical sync flag alone
VIA_VSYNC = $02
VIA_TIMER2 = $20

; Port B of the system VIA writes one bit of a latch: its number, plus LATCH_SET or not.
LATCH_SOUND = 0                         ; Clear to write
LATCH_KEYBOARD = 3                      ; Clear to read
LATCH_WRAP_0 = 4
LATCH_WRAP_1 = 5
LATCH_SET = 8
FIRE_BUTTONS = $30                      ; Port B inputs, clear when pressed

ADC_MODEL_B = $FEC0
ADC_MASTER = $FE18
ADC_TEN_BITS = 8

; Physical colours
BLACK = 0
RED = 1
GREEN = 2
YELLOW = 3
BLUE = 4
MAGENTA = 5
CYAN = 6
WHITE = 7

; A screen byte is two pixels of four bits, interleaved.
LEFT_PIXEL = $AA
RIGHT_PIXEL = $55
