oswrch = &FFEE
ulaPal = &FE21

MACRO CALL_OS address
    JSR address
ENDMACRO

MACRO PUT letter
    LDA #letter
    CALL_OS oswrch
ENDMACRO
