/* The common opcodes after which one of two others comes more than half the time, counted with equal weight over the
 * four workloads of tools/bench. The fast core tests for those two before it takes its indirect jump, which some hosts
 * predict badly. Longer lists cost more than they save. The table affects nothing but speed. */
#ifndef PITWALL_CPU_FOLLOWERS_H
#define PITWALL_CPU_FOLLOWERS_H

/* Gives TRY_FOLLOWER(code) for each follower of `opcode`. A row's leading comma moves it into second place, so an
 * opcode without a row gives nothing. */
#define TRY_FOLLOWERS(opcode) SECOND_OF(AFTER_##opcode, , )
#define OFTEN(a, b) , TRY_FOLLOWER(a) TRY_FOLLOWER(b)
#define SECOND_OF(...) SECOND(__VA_ARGS__)
#define SECOND(first, second, ...) second

#define AFTER_0x05 OFTEN(0x05, 0xf0) /* ORA zp */
#define AFTER_0x06 OFTEN(0x26, 0x2a) /* ASL zp */
#define AFTER_0x0a OFTEN(0x26, 0x0a) /* ASL A */
#define AFTER_0x24 OFTEN(0x30, 0x50) /* BIT zp */
#define AFTER_0x26 OFTEN(0x26, 0x06) /* ROL zp */
#define AFTER_0x2a OFTEN(0xb0, 0x90) /* ROL A */
#define AFTER_0x2c OFTEN(0x30, 0xd0) /* BIT abs */
#define AFTER_0x30 OFTEN(0xe8, 0x2c) /* BMI */
#define AFTER_0x46 OFTEN(0x66, 0x6a) /* LSR zp */
#define AFTER_0x65 OFTEN(0x85, 0x90) /* ADC zp */
#define AFTER_0x66 OFTEN(0x66, 0x90) /* ROR zp */
#define AFTER_0x6a OFTEN(0x66, 0x85) /* ROR A */
#define AFTER_0x7d OFTEN(0x91, 0x90) /* ADC abs,X */
#define AFTER_0x8c OFTEN(0x8e, 0x8d) /* STY abs */
#define AFTER_0x91 OFTEN(0xbc, 0x88) /* STA (zp),Y */
#define AFTER_0x99 OFTEN(0x99, 0x60) /* STA abs,Y */
#define AFTER_0xa0 OFTEN(0x91, 0xb1) /* LDY # */
#define AFTER_0xbc OFTEN(0xf0, 0xbd) /* LDY abs,X */
#define AFTER_0xc4 OFTEN(0xd0, 0x90) /* CPY zp */
#define AFTER_0xc5 OFTEN(0xb0, 0x90) /* CMP zp */
#define AFTER_0xc6 OFTEN(0xd0, 0x10) /* DEC zp */
#define AFTER_0xc9 OFTEN(0xf0, 0x90) /* CMP # */
#define AFTER_0xca OFTEN(0xd0, 0x10) /* DEX */
#define AFTER_0xd9 OFTEN(0xf0, 0x26) /* CMP abs,Y */
#define AFTER_0xe0 OFTEN(0xf0, 0xd0) /* CPX # */
#define AFTER_0xe4 OFTEN(0x90, 0xf0) /* CPX zp */
#define AFTER_0xe8 OFTEN(0xd0, 0xc8) /* INX */
#define AFTER_0xe9 OFTEN(0x85, 0x49) /* SBC # */
#define AFTER_0xfd OFTEN(0x85, 0x24) /* SBC abs,X */
#endif
