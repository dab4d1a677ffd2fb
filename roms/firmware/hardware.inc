; The model B's chips.

CRTC_ADDRESS    = $FE00
CRTC_DATA       = $FE01
ACIA_CONTROL    = $FE08
ACIA_STATUS     = $FE08
ACIA_DATA       = $FE09
SERIAL_ULA      = $FE10
ULA_CONTROL     = $FE20
ULA_PALETTE     = $FE21
ROM_SELECT      = $FE30
SYSTEM_VIA      = $FE40
USER_VIA        = $FE60
FDC_STATUS      = $FE80
FDC_COMMAND     = $FE80
FDC_RESULT      = $FE81
FDC_PARAMETER   = $FE81
FDC_DATA        = $FE84
ADC_CONTROL     = $FEC0
ADC_HIGH        = $FEC1
ADC_LOW         = $FEC2

; Nothing answers here on a real machine; pitwall passes each line on to stderr.
NOTICE_LATCH    = $FCD0

.enum
    ORB
    ORA_HANDSHAKE
    DDRB
    DDRA
    T1C_LOW
    T1C_HIGH
    T1L_LOW
    T1L_HIGH
    T2C_LOW
    T2C_HIGH
    SHIFT_REGISTER
    ACR
    PCR
    IFR
    IER
    PORT_A
.endenum

; The system VIA's interrupts.
IRQ_KEYBOARD    = $01
IRQ_VSYNC       = $02
IRQ_ADC         = $10
IRQ_TIMER2      = $20
IRQ_TIMER1      = $40
IRQ_ENABLE      = $80

IRQ_PRINTER     = $02           ; the user VIA's

ULA_RS423       = $40           ; the serial ULA's

; The 6850's control register, then its status.
ACIA_RESET       = $03
ACIA_SEND_IRQ    = $20
ACIA_RTS_HIGH    = $40
ACIA_TRANSMITTER = $60
ACIA_RECEIVE_IRQ = $80
ACIA_RECEIVED    = $01
ACIA_READY       = $02
ACIA_CARRIER     = $04

; The addressable latch on the system VIA's port B: write the line's number, plus LATCH_HIGH to raise it.
LATCH_SOUND       = 0
LATCH_KEYBOARD    = 3
LATCH_SCREEN_SIZE = 4
LATCH_CAPS_LED    = 6
LATCH_SHIFT_LED   = 7
LATCH_HIGH        = 8

CRTC_VSYNC_POSITION = 7
CRTC_INTERLACE      = 8
CRTC_CURSOR_START   = 10
CRTC_SCREEN_START   = 12
CRTC_CURSOR         = 14
