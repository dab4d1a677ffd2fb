; Sizes, units and states that several files share.
;
; Time moves in steps of three fields, 60 ms, one for each picture. The unit of distance along the track is what
; 1 mph covers in a step, 26.8 mm, so a speed's high byte is in mph. Units across the track are 2.5 times finer.

FIELDS_PER_STEP = 3

; The screen is 160 pixels wide in 16 logical colours. From the top: plain sky, the view, the dashboard.
; There are two views, drawn in turn. The first lies just below the dashboard in memory; the second ends at &8000,
; where the display wraps back 10K, to the same dashboard. The plain sky is whatever lies below the view, all in one
; colour. The circuit lies between the dashboard and the second view.
SCREEN_WIDTH = 160
COLUMNS = SCREEN_WIDTH / 2
ROW_BYTES = COLUMNS * 8
SKY_ROWS = 4
VIEW_ROWS = 9
DASH_ROWS = 5
VIEW_LINES = VIEW_ROWS * 8
VIEW_TOP = 2                            ; The lines above this stay plain, while the palette changes
DASH = $5800
FIRST_VIEW = DASH - VIEW_ROWS * ROW_BYTES
SECOND_VIEW = $8000 - VIEW_ROWS * ROW_BYTES
VIEW_PAGES_APART = >(SECOND_VIEW - FIRST_VIEW)

; gameState
STATE_TITLE = 0
STATE_GRID = 1
STATE_RACING = 2
STATE_RESULTS = 3

; session
SESSION_RACE = 0
SESSION_QUALIFYING = 1
SESSION_PRACTICE = 2
SESSION_STANDINGS = 3                   ; Only a page of results

; The garage's options, each of which counts from 1
OPTION_CIRCUIT = 1
OPTION_CLASS = 2
OPTION_WING = 4
OPTIONS = 5
EVENT_QUICK_RACE = 1
EVENT_PRACTICE = 2
EVENT_GRAND_PRIX = 3
EVENT_CHAMPIONSHIP = 4
CLASS_NOVICE = 1
CLASS_CLUB = 2
CLASS_EXPERT = 3
CLASS_DEMO = 4                          ; A match for the autopilot
WINGS = 5
MOST_CIRCUITS = 8

; The race
CARS = 12
PLAYER = 0                              ; The player's index in the car tables

; Across the track, from its centre line. A lane is 8 of these units.
ROAD_EDGE = 384
KERB_EDGE = ROAD_EDGE + 48
BARRIER = 960
CAR_LANES = 16                          ; A car's width
CAR_LENGTH = 128

; Axles
FRONT = 0
REAR = 1

; gearNumber
GEAR_REVERSE = 0
GEAR_NEUTRAL = 1
GEAR_FIRST = 2
GEAR_TOP = 6

; revCount, in units of 50 rpm
IDLE_REVS = 36
REV_LIMIT = 180

; drivingKeys
KEY_LEFT = $80
KEY_RIGHT = $40
KEY_SPACE = $20
KEY_THROTTLE = $10
KEY_BRAKE = $08
KEY_GEAR_UP = $04
KEY_GEAR_DOWN = $02
KEY_RESTART = $01

; commandKeys
KEY_SHIFT = $80
KEY_ESCAPE = $40
KEY_F1 = $20
KEY_F2 = $10
KEY_F4 = $08
KEY_F5 = $04
KEY_COPY = $02
KEY_DELETE = $01

; menuKeys
KEY_UP = $80
KEY_DOWN = $40
KEY_LESS = $20
KEY_MORE = $10
KEY_RETURN = $08
NUMBER_KEYS = $07                       ; 3, 2 and 1
KEY_BYTES = 3

; The road is drawn from up to this many points, a segment apart, starting with the one just behind the car.
NODES = 20
FEWEST_NODES = 12
MOST_CARS_DRAWN = 5
FEWEST_CARS_DRAWN = 3

DASH_FIELDS = 19
LAMPS = 8                               ; Logical colours 8 to 15, each switched by the palette
