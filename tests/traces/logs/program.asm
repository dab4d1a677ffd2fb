\ What the traces beside this file are of. It ran at &2000 under pitwall's open firmware, which passes an IRQ to &204.
\   pitwall.txt          trace FILE all
\   beebjit.txt          beebjit -mode interp -accurate -debug -run -print -opt debug:print-ticks
\   b2.txt               b2 at commit 959a8ab4, with cycles and the names of the registers; b2-bare.txt has neither
\   mame.txt             MAME 0.251, bbcb: trace FILE,0
\   mame-registers.txt   the same with noloop, and the tracelog that docs/cputest.md gives
ORG &2000
.s SEI : CLD : LDX #&FF : TXS : LDA #0 : TAY : CLC : CLV
LDA #&7F : STA &FE4E : STA &FE6E
LDA #LO(h) : STA &204 : LDA #HI(h) : STA &205
LDA #0 : STA &FE6B : STA &FE64 : STA &FE65 : STA &70 : LDA #&30 : STA &71
LDX #7
.l LDA t,X : STA &FE6E : STA (&70),Y : INY : CLI : NOP : SEI : DEX : BPL l
JSR r
.d JMP d
.r RTS
.h LDA #&40 : STA &FE6E : LDA &FC : RTI
.t EQUB 0,0,&C0,0,0,0,0,&C0
