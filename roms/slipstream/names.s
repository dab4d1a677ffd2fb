; The words that are chosen by number. The first twelve are the drivers, by car.

names .set 0

; Gives a symbol, if there is one, the number of the first of up to six strings.
.macro NAMES symbol, first, second, third, fourth, fifth, sixth
    .ifnblank symbol
        symbol = names
    .endif
    .ifnblank first
        STRING first
        names .set names + 1
        NAMES , second, third, fourth, fifth, sixth
    .endif
.endmacro

.rodata

nameTexts:
    NAMES , "YOU", "FALCON", "MERLIN", "OSPREY", "SWIFT", "PETREL"
    NAMES , "RAVEN", "KITE", "CURLEW", "HERON", "PLOVER", "PUFFIN"
    NAMES NAME_OPTIONS, "EVENT", "CIRCUIT", "RIVALS", "LAPS", "WING"
    NAMES NAME_EVENTS, "QUICK RACE", "PRACTICE", "GRAND PRIX", "CHAMPIONSHIP"
    NAMES , "NONE YET"
    NAMES NAME_CLASSES, "NOVICE", "CLUB", "EXPERT"
    NAMES NAME_WINGS, "MOST SPEED", "LOW", "MEDIUM", "HIGH", "MOST GRIP"
    NAMES NAME_SESSIONS, "RACE RESULT", "QUALIFYING", " ", "STANDINGS"
    NAMES NAME_ROUND, "ROUND "
    NAMES NAME_WITH_WING, " WING "
    NAMES NAME_NO_TIME, " RETIRED"
    NAMES NAME_FINAL_LAP, "FINAL LAP"
    NAMES NAME_LAP_RECORD, "LAP RECORD"
    NAMES NAME_FINISH, "  FINISH"
    NAMES NAME_LOADING, "    LOADING", "CIRCUIT NOT READ"
    NAMES NAME_SAVING, " SAVING RECORDS", "RECORDS NOT SAVED"
NAME_RETIRED = NAME_NO_TIME

.code

; Prints name A at the pen.
PrintName:
    tax
    lda #<nameTexts
    sta source
    lda #>nameTexts
    sta source + 1
    ldy #0
    txa
    beq PrintLetters
@letter:
    lda (source), y
    inc source
    bne @test
    inc source + 1
@test:
    asl
    bcc @letter
    dex
    bne @letter
    beq PrintLetters

; Prints the STRING at A (low) and Y (high).
PrintString:
    sta source
    sty source + 1
    ldy #0

; Prints the string at offset Y from `source`, and returns the offset after it in Y.
PrintLetters:
    sty sourceIndex
    lda (source), y
    and #$7F
    jsr PrintCharacter
    ldy sourceIndex
    lda (source), y
    iny
    asl
    bcc PrintLetters
    tya
    rts
