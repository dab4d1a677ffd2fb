; The assembler's table of instructions.

; A mode is what it adds to an opcode, divided by 4. Immediate is mode 0 for instructions on X and Y.
INDEXED_INDIRECT = 0
ZERO_PAGE        = 1
IMMEDIATE        = 2
ACCUMULATOR      = 2
ABSOLUTE         = 3
INDIRECT_INDEXED = 4
ZERO_PAGE_X      = 5
ABSOLUTE_Y       = 6
ABSOLUTE_X       = 7

; Mnemonics have five bits a letter.
.macro mnemonic name, opcode, modes
    .word (.strat(name, 0) & 31) << 10 | (.strat(name, 1) & 31) << 5 | .strat(name, 2) & 31
    .byte opcode
    .ifnblank modes
        .byte modes
    .endif
.endmacro

; These rows end with a bit for each mode that the instruction has, mode 0 the lowest.
mnemonics:
    mnemonic "ORA", $01, %11111111
and_row:
    mnemonic "AND", $21, %11111111
eor_row:
    mnemonic "EOR", $41, %11111111
    mnemonic "ADC", $61, %11111111
    mnemonic "STA", $81, %11111011
    mnemonic "LDA", $A1, %11111111
    mnemonic "CMP", $C1, %11111111
    mnemonic "SBC", $E1, %11111111
shift_rows:
    mnemonic "ASL", $02, %10101110
    mnemonic "ROL", $22, %10101110
    mnemonic "LSR", $42, %10101110
    mnemonic "ROR", $62, %10101110
x_rows:                     ; indexed by Y where the rest are by X
    mnemonic "STX", $82, %00101010
    mnemonic "LDX", $A2, %10101011
after_x_rows:
    mnemonic "DEC", $C2, %10101010
    mnemonic "INC", $E2, %10101010
    mnemonic "BIT", $20, %00001010
    mnemonic "STY", $80, %00101010
    mnemonic "LDY", $A0, %10101011
    mnemonic "CPY", $C0, %00001011
    mnemonic "CPX", $E0, %00001011
jmp_row:
    mnemonic "JMP", $40, %00001000
    mnemonic "JSR", $14, %00001000
short_rows:
    mnemonic "OPT", 0
equ_row:
    mnemonic "EQU", 0
branch_rows:
    mnemonic "BPL", $10
    mnemonic "BMI", $30
    mnemonic "BVC", $50
    mnemonic "BVS", $70
    mnemonic "BCC", $90
    mnemonic "BCS", $B0
    mnemonic "BNE", $D0
    mnemonic "BEQ", $F0
implied_rows:
    mnemonic "BRK", $00
    mnemonic "PHP", $08
    mnemonic "CLC", $18
    mnemonic "PLP", $28
    mnemonic "SEC", $38
    mnemonic "RTI", $40
    mnemonic "PHA", $48
    mnemonic "CLI", $58
    mnemonic "RTS", $60
    mnemonic "PLA", $68
    mnemonic "SEI", $78
    mnemonic "DEY", $88
    mnemonic "TXA", $8A
    mnemonic "TYA", $98
    mnemonic "TXS", $9A
    mnemonic "TAY", $A8
    mnemonic "TAX", $AA
    mnemonic "CLV", $B8
    mnemonic "TSX", $BA
    mnemonic "INY", $C8
    mnemonic "DEX", $CA
    mnemonic "CLD", $D8
    mnemonic "INX", $E8
    mnemonic "NOP", $EA
    mnemonic "SED", $F8
end_of_rows:
row_opcode = mnemonics + 2
row_modes  = mnemonics + 3
.define ROW(label) <(label - mnemonics)
