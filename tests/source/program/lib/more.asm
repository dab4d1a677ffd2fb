; Included in the middle.
.Spare
    INC speed+1                 ; never run
    RTS
