\ A program that uses much of BeebAsm. main.lst is what BeebAsm 1.11 printed for
\     beebasm -i main.asm -D FAST=1 -v
\ and main.dump is what it printed with -d in place of -v.

INCLUDE "lib/system.asm"
TURNS =? 3
speed = &70                     \ a variable with no label
HALF = 0.5

ORG &72
.alias      SKIP 0
.count      SKIP 2
.zpEnd
ORG &2000

.Start
    LDX #TURNS : LDY #0         \ two on a line, with a comment that
                                \ goes on: here
.again
    PUT 'A'
    DEX:BNE again
    JSR Double
    LDA #7 : STA ulaPal
    PUT ':'
IF FAST
    LDA #1
    CHOSEN = 10
ELSE
    LDA #2
    CHOSEN = 20
ENDIF
    STA speed
    FOR turn, 1, 3
        ASL speed
    NEXT
.Done
    JMP Done

.Double
{
    ldy #1
.again
    rol count,x : lda (count),y
    dey : bpl again
    bmi skip
.*Inside
    nop
.skip
    rts
}
INCLUDE "lib/more.asm"

.Text       EQUS "a;b:c\d ""q""", 13, LEFT$("left", 2) + STR$(12)
.textEnd
            ALIGN 4
            EQUB 1, <Text, HI(Text), -1
.sines      FOR i, 0, 1, HALF / 2 : EQUB 127 * SIN(i * PI) : NEXT
.long       EQUD &12345678
.wide       EQUW Later, 2 ^ 3 << 1, 7 DIV 2 OR %1000
.endA
.endB
            SKIPTO &2083
            EQUB 0
.Later
ORG &3000
.buffer
PRINT 1234
SAVE "MAIN", Start, Later
