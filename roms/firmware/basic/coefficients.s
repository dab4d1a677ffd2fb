; Constants, and polynomials from the lowest term up, each named by its slot.
; coefficients.py prints this file.

constants:
HALF = <(* - constants)
    .byte $80, $00, $00, $00, $00   ; 0.5
TWO = <(* - constants)
    .byte $82, $00, $00, $00, $00   ; 2
FIVE = <(* - constants)
    .byte $83, $20, $00, $00, $00   ; 5
RIGHT_ANGLE = <(* - constants)
    .byte $81, $49, $0F, $DA, $A2   ; 1.570796327
RIGHT_ANGLE_HEAD = <(* - constants)
    .byte $81, $49, $10, $00, $00   ; 1.570800781
RIGHT_ANGLE_TAIL = <(* - constants)
    .byte $6F, $95, $77, $7A, $61   ; -4.454455111e-06
LN_2 = <(* - constants)
    .byte $80, $31, $72, $17, $F8   ; 0.6931471806
BASE_E = <(* - constants)
    .byte $82, $2D, $F8, $54, $58   ; 2.718281828
LOG_10_OF_E = <(* - constants)
    .byte $7F, $5E, $5B, $D8, $AA   ; 0.434294482
DEGREES_IN_RADIAN = <(* - constants)
    .byte $86, $65, $2E, $E0, $D3   ; 57.29577951
RADIANS_IN_DEGREE = <(* - constants)
    .byte $7B, $0E, $FA, $35, $12   ; 0.01745329252

EXP_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $7D, $2A, $AA, $AA, $AB   ; 0.08333333333
    .byte $77, $B6, $0B, $60, $05   ; -0.001388888808
    .byte $72, $0A, $B1, $9A, $BE   ; 3.306717096e-05
    .byte $6C, $DB, $24, $BA, $E0   ; -8.16373067e-07
LAST_EXP_TERM = <(* - 5 - constants)

LOG_TERMS = <(* - constants)
    .byte $80, $2A, $AA, $AA, $AB   ; 0.6666666667
    .byte $7F, $4C, $CC, $CC, $65   ; 0.3999999879
    .byte $7F, $12, $49, $93, $0E   ; 0.2857175784
    .byte $7E, $63, $3C, $C6, $FB   ; 0.2219115344
    .byte $7E, $46, $53, $95, $4E   ; 0.1936782197
LAST_LOG_TERM = <(* - 5 - constants)

SINE_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $7E, $AA, $AA, $AA, $AB   ; -0.1666666667
    .byte $7A, $08, $88, $88, $88   ; 0.008333333331
    .byte $74, $D0, $0C, $FE, $CD   ; -0.0001984126692
    .byte $6E, $38, $EC, $D4, $D7   ; 2.755599062e-06
    .byte $67, $D5, $14, $1B, $AD   ; -2.480560766e-08
LAST_SINE_TERM = <(* - 5 - constants)

ARCTANGENT_TERMS = <(* - constants)
    .byte $81, $00, $00, $00, $00   ; 1
    .byte $7F, $AA, $AA, $AA, $AB   ; -0.3333333333
    .byte $7E, $4C, $CC, $CC, $91   ; 0.1999999965
    .byte $7E, $92, $49, $17, $58   ; -0.1428569458
    .byte $7D, $63, $8B, $E3, $F7   ; 0.1111066637
    .byte $7D, $BA, $12, $D6, $F2   ; -0.09085624624
    .byte $7D, $1C, $C2, $90, $20   ; 0.07654297444
    .byte $7D, $84, $DA, $EB, $83   ; -0.0648706817
    .byte $7C, $58, $DB, $D5, $BB   ; 0.05294402589
    .byte $7C, $9E, $CA, $56, $C4   ; -0.03876718418
    .byte $7B, $3E, $73, $B0, $5C   ; 0.02324852414
    .byte $7A, $A8, $0E, $0D, $56   ; -0.01025725653
    .byte $78, $3C, $73, $2B, $FB   ; 0.002875517118
    .byte $75, $C6, $1F, $A0, $8D   ; -0.00037789067
LAST_ARCTANGENT_TERM = <(* - 5 - constants)

ONE = EXP_TERMS
.assert * - constants <= TEMP_1, error
