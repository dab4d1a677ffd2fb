; The keywords and their tokens. An abbreviation stands for the first keyword that it fits, so the order matters.

; What a keyword tells the tokeniser: either or both of these...
WHOLE_WORD        = $01 ; it is the start of a name if a letter or digit follows
LINES_FOLLOW      = $02
; ...and one of these.
ARGUMENTS_FOLLOW  = $04
NAME_FOLLOWS      = $08
PROC_NAME_FOLLOWS = $0C
STATEMENT_FOLLOWS = $10
ASSIGNABLE        = $14 ; at the start of a statement its token is TO_ASSIGN more
TEXT_FOLLOWS      = $18
FLAG_BITS         = $1F ; stored inverted, so that they are never 0 and always below any letter

TO_ASSIGN       = $40
T_LINE_NUMBER   = $8D   ; three bytes follow
FIRST_FUNCTION  = $8E
FIRST_COMMAND   = $C6
FIRST_STATEMENT = $CF

; A row is the token, the letters and the flags. `name` makes a constant for the token.
.macro keyword token, letters, flags, name
    .byte token, letters, (flags) ^ FLAG_BITS
    .ifnblank name
        name = token
    .endif
.endmacro

.pushseg
.segment "TABLES"
keywords:
    keyword $80, "AND",      0, T_AND
    keyword $94, "ABS",      0
    keyword $95, "ACS",      0
    keyword $96, "ADVAL",    0
    keyword $97, "ASC",      0
    keyword $98, "ASN",      0
    keyword $99, "ATN",      0
    keyword $C6, "AUTO",     LINES_FOLLOW
    keyword $9A, "BGET",     WHOLE_WORD
    keyword $D5, "BPUT",     WHOLE_WORD + ARGUMENTS_FOLLOW
    keyword $FB, "COLOUR",   ARGUMENTS_FOLLOW
    keyword $D6, "CALL",     ARGUMENTS_FOLLOW
    keyword $D7, "CHAIN",    ARGUMENTS_FOLLOW
    keyword $BD, "CHR$",     0
    keyword $D8, "CLEAR",    WHOLE_WORD
    keyword $D9, "CLOSE",    WHOLE_WORD + ARGUMENTS_FOLLOW
    keyword $DA, "CLG",      WHOLE_WORD
    keyword $DB, "CLS",      WHOLE_WORD
    keyword $9B, "COS",      0
    keyword $9C, "COUNT",    WHOLE_WORD
    keyword $DC, "DATA",     TEXT_FOLLOWS, T_DATA
    keyword $9D, "DEG",      0
    keyword $DD, "DEF",      0, T_DEF
    keyword $C7, "DELETE",   LINES_FOLLOW
    keyword $81, "DIV",      0
    keyword $DE, "DIM",      ARGUMENTS_FOLLOW, T_DIM
    keyword $DF, "DRAW",     ARGUMENTS_FOLLOW
    keyword $E1, "ENDPROC",  WHOLE_WORD
    keyword $E0, "END",      WHOLE_WORD
    keyword $E2, "ENVELOPE", ARGUMENTS_FOLLOW
    keyword $8B, "ELSE",     STATEMENT_FOLLOWS + LINES_FOLLOW, T_ELSE
    keyword $A0, "EVAL",     0
    keyword $9E, "ERL",      WHOLE_WORD
    keyword $85, "ERROR",    STATEMENT_FOLLOWS, T_ERROR
    keyword $C5, "EOF",      WHOLE_WORD
    keyword $82, "EOR",      0, T_EOR
    keyword $9F, "ERR",      WHOLE_WORD
    keyword $A1, "EXP",      0
    keyword $A2, "EXT",      WHOLE_WORD
    keyword $E3, "FOR",      ARGUMENTS_FOLLOW, T_FOR
    keyword $A3, "FALSE",    WHOLE_WORD
    keyword $A4, "FN",       NAME_FOLLOWS, T_FN
    keyword $E5, "GOTO",     ARGUMENTS_FOLLOW + LINES_FOLLOW, T_GOTO
    keyword $BE, "GET$",     0
    keyword $A5, "GET",      0
    keyword $E4, "GOSUB",    ARGUMENTS_FOLLOW + LINES_FOLLOW, T_GOSUB
    keyword $E6, "GCOL",     ARGUMENTS_FOLLOW
    keyword $93, "HIMEM",    WHOLE_WORD + ASSIGNABLE
    keyword $E8, "INPUT",    ARGUMENTS_FOLLOW
    keyword $E7, "IF",       ARGUMENTS_FOLLOW
    keyword $BF, "INKEY$",   0
    keyword $A6, "INKEY",    0
    keyword $A8, "INT",      0
    keyword $A7, "INSTR(",   0
    keyword $C9, "LIST",     LINES_FOLLOW
    keyword $86, "LINE",     0, T_LINE
    keyword $C8, "LOAD",     ARGUMENTS_FOLLOW
    keyword $92, "LOMEM",    WHOLE_WORD + ASSIGNABLE
    keyword $EA, "LOCAL",    ARGUMENTS_FOLLOW, T_LOCAL
    keyword $C0, "LEFT$(",   0
    keyword $A9, "LEN",      0
    keyword $E9, "LET",      STATEMENT_FOLLOWS
    keyword $AB, "LOG",      0
    keyword $AA, "LN",       0
    keyword $C1, "MID$(",    0
    keyword $EB, "MODE",     ARGUMENTS_FOLLOW, T_MODE
    keyword $83, "MOD",      0
    keyword $EC, "MOVE",     ARGUMENTS_FOLLOW
    keyword $ED, "NEXT",     ARGUMENTS_FOLLOW, T_NEXT
    keyword $CA, "NEW",      WHOLE_WORD
    keyword $AC, "NOT",      0
    keyword $CB, "OLD",      WHOLE_WORD
    keyword $EE, "ON",       ARGUMENTS_FOLLOW, T_ON
    keyword $87, "OFF",      0, T_OFF
    keyword $84, "OR",       0, T_OR
    keyword $8E, "OPENIN",   0
    keyword $AE, "OPENOUT",  0
    keyword $AD, "OPENUP",   0
    keyword $FF, "OSCLI",    ARGUMENTS_FOLLOW
    keyword $F1, "PRINT",    ARGUMENTS_FOLLOW
    keyword $90, "PAGE",     WHOLE_WORD + ASSIGNABLE
    keyword $8F, "PTR",      WHOLE_WORD + ASSIGNABLE
    keyword $AF, "PI",       WHOLE_WORD
    keyword $F0, "PLOT",     ARGUMENTS_FOLLOW
    keyword $B0, "POINT(",   0
    keyword $F2, "PROC",     PROC_NAME_FOLLOWS, T_PROC
    keyword $B1, "POS",      WHOLE_WORD
    keyword $F8, "RETURN",   WHOLE_WORD
    keyword $F5, "REPEAT",   0, T_REPEAT
    keyword $F6, "REPORT",   WHOLE_WORD
    keyword $F3, "READ",     ARGUMENTS_FOLLOW
    keyword $F4, "REM",      TEXT_FOLLOWS, T_REM
    keyword $F9, "RUN",      WHOLE_WORD
    keyword $B2, "RAD",      0
    keyword $F7, "RESTORE",  ARGUMENTS_FOLLOW + LINES_FOLLOW
    keyword $C2, "RIGHT$(",  0
    keyword $B3, "RND",      WHOLE_WORD
    keyword $CC, "RENUMBER", LINES_FOLLOW
    keyword $88, "STEP",     0, T_STEP
    keyword $CD, "SAVE",     ARGUMENTS_FOLLOW
    keyword $B4, "SGN",      0
    keyword $B5, "SIN",      0
    keyword $B6, "SQR",      0
    keyword $89, "SPC",      0, T_SPC
    keyword $C3, "STR$",     0
    keyword $C4, "STRING$(", 0
    keyword $D4, "SOUND",    ARGUMENTS_FOLLOW
    keyword $FA, "STOP",     WHOLE_WORD, T_STOP
    keyword $B7, "TAN",      0
    keyword $8C, "THEN",     STATEMENT_FOLLOWS + LINES_FOLLOW, T_THEN
    keyword $B8, "TO",       0, T_TO
    keyword $8A, "TAB(",     0, T_TAB
    keyword $FC, "TRACE",    ARGUMENTS_FOLLOW + LINES_FOLLOW
    keyword $91, "TIME",     WHOLE_WORD + ASSIGNABLE
    keyword $B9, "TRUE",     WHOLE_WORD
    keyword $FD, "UNTIL",    ARGUMENTS_FOLLOW, T_UNTIL
    keyword $BA, "USR",      0
    keyword $EF, "VDU",      ARGUMENTS_FOLLOW
    keyword $BB, "VAL",      0
    keyword $BC, "VPOS",     WHOLE_WORD
    keyword $FE, "WIDTH",    ARGUMENTS_FOLLOW
    .byte 0
.popseg
