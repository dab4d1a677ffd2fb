; Constants, and polynomials from the lowest term up, each named by its slot.
; coefficients.py prints this file.

constants:
HALF = <(* - constants)
    .byte $80, $00, $00, $00, $00   ; 0.5
HALF_PI = <(* - constants)
    .byte $81, $49, $0F, $DA, $A2   ; 1.570796327
    .byte $5F, $05, $A3, $08, $D3   ; 6.077100507e-11
LN_2 = <(* - constants)
    .byte $80, $31, $72, $17, $F8   ; 0.6931471806
    .byte $5E, $B8, $C2, $19, $51   ; -4.200915073e-11
LOG_2_OF_E = <(* - constants)
    .byte $81, $38, $AA, $3B, $29   ; 1.442695041
LOG_10_OF_E = <(* - constants)
    .byte $7F, $5E, $5B, $D8, $A9   ; 0.4342944819
RIGHT_ANGLES_IN_RADIAN = <(* - constants)
    .byte $80, $22, $F9, $83, $6E   ; 0.6366197724
DEGREES_IN_RADIAN = <(* - constants)
    .byte $86, $65, $2E, $E0, $D3   ; 57.29577951
RADIANS_IN_DEGREE = <(* - constants)
    .byte $7B, $0E, $FA, $35, $12   ; 0.01745329252

EXP_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $80, $00, $00, $00, $14   ; 0.5000000048
    .byte $7E, $2A, $AA, $AA, $B5   ; 0.1666666672
    .byte $7C, $2A, $AA, $55, $F9   ; 0.04166635116
    .byte $7A, $08, $88, $61, $80   ; 0.008333296981
    .byte $77, $36, $BB, $15, $10   ; 0.001394125291
    .byte $74, $50, $AB, $79, $12   ; 0.0001990030443
LAST_EXP_TERM = <(* - 5 - constants)

LOG_TERMS = <(* - constants)
    .byte $82, $00, $00, $00, $00   ; 2
    .byte $80, $2A, $AA, $AA, $A6   ; 0.6666666655
    .byte $7F, $4C, $CC, $F6, $4F   ; 0.400001237
    .byte $7F, $12, $2D, $DB, $04   ; 0.2855060999
    .byte $7E, $6E, $F6, $6B, $5E   ; 0.2333618904
LAST_LOG_TERM = <(* - 5 - constants)

SINE_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $7E, $AA, $AA, $AA, $AA   ; -0.1666666666
    .byte $7A, $08, $88, $86, $F8   ; 0.008333331875
    .byte $74, $D0, $09, $D3, $C8   ; -0.0001984008672
    .byte $6E, $36, $DF, $03, $B9   ; 2.724992492e-06
LAST_SINE_TERM = <(* - 5 - constants)

COSINE_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $80, $80, $00, $00, $00   ; -0.5
    .byte $7C, $2A, $AA, $AA, $A9   ; 0.04166666664
    .byte $77, $B6, $0B, $5D, $72   ; -0.001388888509
    .byte $71, $50, $09, $4C, $36   ; 2.479986181e-05
    .byte $6B, $92, $3A, $68, $95   ; -2.723711698e-07
LAST_COSINE_TERM = <(* - 5 - constants)

ARCTANGENT_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $7F, $AA, $AA, $AA, $AA   ; -0.3333333333
    .byte $7E, $4C, $CC, $CB, $90   ; 0.1999999815
    .byte $7E, $92, $48, $E8, $95   ; -0.1428562489
    .byte $7D, $63, $85, $35, $FD   ; 0.1110939234
    .byte $7D, $B9, $D3, $8D, $0F   ; -0.09073553279
    .byte $7D, $1B, $5F, $E9, $D1   ; 0.07586653393
    .byte $7C, $FF, $D9, $60, $22   ; -0.06246316482
    .byte $7C, $41, $B8, $36, $2A   ; 0.04729481848
    .byte $7B, $F5, $0C, $62, $97   ; -0.02991313224
    .byte $7A, $66, $92, $2C, $8F   ; 0.01407293655
    .byte $79, $8A, $55, $E0, $21   ; -0.00422166294
    .byte $76, $1B, $76, $8C, $1E   ; 0.0005930445691
LAST_ARCTANGENT_TERM = <(* - 5 - constants)

ONE = EXP_TERMS
.assert * - constants <= TEMP_1, error
