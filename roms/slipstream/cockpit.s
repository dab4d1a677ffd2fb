; The cockpit, as it is before any instrument moves: 160 pixels by 40 lines, given as a left half and a right half.
;
; . black   r red   g green   y yellow   b blue   m magenta   c cyan   w white   0 to 7 the lamps

.macro PAINT name, letter
    name .set 8 + letter - '0'
    .repeat 8, colour
        .if letter = .strat(".rgybmcw", colour)
            name .set colour
        .endif
    .endrepeat
    name .set name & 1 | (name & 2) << 1 | (name & 4) << 2 | (name & 8) << 3
.endmacro

.macro PIXELS letters
    .repeat .strlen(letters) / 2, n
        PAINT leftPixel, {.strat(letters, n * 2)}
        PAINT rightPixel, {.strat(letters, n * 2 + 1)}
        .byte leftPixel << 1 | rightPixel
    .endrepeat
.endmacro

.segment "LOADER"

cockpitPicture:
    PIXELS "rrrwwwwwwwwwwwwwwwwwwwwwwwwrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbb"
    PIXELS "rrrw......................wrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbbbbb"
    PIXELS "rrrw......................wrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbbbbbbb"
    PIXELS "rrrw......................wrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbbbbbbbbb"
    PIXELS "rrrw......................wrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbbbbbb...w"
    PIXELS "rrrw......................wrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrbbbbbbb...www"
    PIXELS "r.rw......................w.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.bbbbbb....www."
    PIXELS ".r.wwwwwwwwwwwwwwwwwwwwwwwwr.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.bbbbb.....ww..."
    PIXELS "r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.bbbbb.....ww.c.."
    PIXELS "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb.r.r.r.r.r.r.r.r.bbbbb......w..c.."
    PIXELS "b............................................br.r.r.r.r.r.r.r.bbbbb......ww..c.."
    PIXELS "b............................................b...............bbbbb.......w......"
    PIXELS "b.ccc.ccc.c.c.ccc............................b..............bbbbb.......wwc....."
    PIXELS "b..c...c..ccc.c..............................b..............bbbbb.......w......."
    PIXELS "b..c...c..ccc.c.........w....................b.............bbbbb6666....w......."
    PIXELS "b..c...c..c.c.cc.............................b.............bbbb.6666...ww......."
    PIXELS "b..c...c..c.c.c..............................b............bbbbb.6666...w........"
    PIXELS "b..c...c..c.c.c.........w....................b...........bbbbb.........wc......."
    PIXELS "b..c..ccc.c.c.ccc.................w..........b...........bbbb.7777.....wcc......"
    PIXELS "b............................................b..........bbbbb.7777.....w........"
    PIXELS "b............................................b..........bbbb..7777.....w........"
    PIXELS "b.c....c...cc.ccc............................b.........bbbbb..........w........."
    PIXELS "b.c...c.c.c....c.............................b.........bbbb...........w........."
    PIXELS "b.c...c.c.c....c........g....................b.........bbbb...........w........."
    PIXELS "b.c...ccc..c...c.............................b........bbbbb...........wcc......."
    PIXELS "b.c...c.c...c..c.............................b........bbbb............w........."
    PIXELS "b.c...c.c...c..c........g....................b.......bbbbb............w........."
    PIXELS "b.ccc.c.c.cc...c..................g..........b.......bbbb.............w........."
    PIXELS "b............................................b.......bbbb..............w........"
    PIXELS "b............................................b......bbbbb..............w........"
    PIXELS "b.cc..ccc..cc.ccc............................b......bbbb...............wcc......"
    PIXELS "b.c.c.c...c....c.............................b......bbbb...............wc......."
    PIXELS "b.c.c.c...c....c........y....................b.....bbbbb...............w........"
    PIXELS "b.cc..cc...c...c.............................b.....bbbbbcc.ccc..c..cc..ww00.11.2"
    PIXELS "b.c.c.c.....c..c.............................b.....bbbbc...c...c.c.c.c..w00.11.2"
    PIXELS "b.c.c.c.....c..c........y....................b.....bbbbc.c.cc..ccc.cc...w00.11.2"
    PIXELS "b.cc..ccc.cc...c..................y..........b....bbbbbc.c.c...c.c.c.c..ww......"
    PIXELS "b............................................b....bbbbb.cc.ccc.c.c.c.c...w......"
    PIXELS "b............................................b....bbbb...................ww....."
    PIXELS "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb....bbbb.........................."

    PIXELS "bbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrwwwwwwwwwwwwwwwwwwwwwwwwrrr"
    PIXELS "bbbbbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrw......................wrrr"
    PIXELS "bbbbbbbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrw......................wrrr"
    PIXELS "bbbbbbbbbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrw......................wrrr"
    PIXELS "ww..bbbbbbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrw......................wrrr"
    PIXELS "wwww..bbbbbbbrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrw......................wrrr"
    PIXELS "c.www...bbbbbbr.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.rw......................w.r."
    PIXELS "c...ww....bbbbbr.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.wwwwwwwwwwwwwwwwwwwwwwwwr.r"
    PIXELS "...c.ww....bbbbbr.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r.r."
    PIXELS "...c..w.....bbbbbr.r.r.r.r.r.r.r.rbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
    PIXELS "...c..ww.....bbbbbr.r.r.r.r.r.r.r.b............................................b"
    PIXELS ".......w......bbbbb...............b............................................b"
    PIXELS "......cww......bbbbb..............b.cc....................c.............c......b"
    PIXELS "........w......bbbbb..............b.c.c...................c.............c......b"
    PIXELS "........w....555bbbbb.............b.c.c...................c............c.......b"
    PIXELS "........ww...5555bbbb.............b.cc....................c............c.......b"
    PIXELS ".........w...5555bbbbb............b.c.....................c............c.......b"
    PIXELS "........cw........bbbbb...........b.c.....................c...........c........b"
    PIXELS ".......ccw.....5555bbbb...........b.c.....................ccc.........c........b"
    PIXELS ".........w.....5555bbbbb..........b............................................b"
    PIXELS ".........w.....5555.bbbb..........b............................................b"
    PIXELS "..........r.........bbbbb.........b............................................b"
    PIXELS "..........r..........bbbb.........b..g......................mmm................b"
    PIXELS "..........r..........bbbb.........b..g......................mmm................b"
    PIXELS "........rrr..........bbbbb........b.ggg.....................mmm................b"
    PIXELS "..........r...........bbbb........b.ggg......................m.................b"
    PIXELS "..........r...........bbbbb.......b.ggg......................m.................b"
    PIXELS "..........r............bbbb.......b.............g.......................m......b"
    PIXELS ".........r.............bbbb.......b............................................b"
    PIXELS ".........r.............bbbbb......b............................................b"
    PIXELS ".......rrr..............bbbb......b............................................b"
    PIXELS "........rr..............bbbb......b............................................b"
    PIXELS ".........r..............bbbbb.....b............................................b"
    PIXELS "2.33.44.ww....c.c.cc..c.cbbbb.....b............................................b"
    PIXELS "2.33.44.w.....ccc.c.c.c.cbbbb.....b............................................b"
    PIXELS "2.33.44.w.....ccc.cc..cccbbbb.....b............................................b"
    PIXELS ".......ww.....c.c.c...c.cbbbbb....b............................................b"
    PIXELS ".......w......c.c.c...c.cbbbbb....b............................................b"
    PIXELS "......ww..................bbbb....b............................................b"
    PIXELS "..........................bbbb....bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
