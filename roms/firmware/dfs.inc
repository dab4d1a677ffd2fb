; The disc filing system's memory. It keeps to &0E00-&10FF unless files are open, since games load at &1100.

SIDEWAYS = 1
.include "os.inc"

; The NMI routine's.
nmi_pointer  = $A0
nmi_count    = $A2              ; bytes left to keep, negated
nmi_result   = $A4
nmi_finished = $A5
timeout      = $A6

block        = $B0              ; the caller's parameters
address      = $B2              ; a transfer's memory, first sector and length in bytes
sector       = $B4
length       = $B6
operation    = $B8
tries        = $B9
track        = $BA
track_sector = $BB
run_length   = $BC              ; sectors in this command
drive        = $BD
temp         = $BE
name         = $C0              ; seven characters and the directory, as in the catalogue
directory    = $C7
wildcards    = $C8
entry        = $C9              ; an offset in the catalogue
run_address  = $CA
counter      = $CC
saved_x      = $CE
saved_y      = $CF

; The catalogue's two sectors. Entry offsets run from 8 to catalogue_last, by falling start sector.
entry_name       = $0E00
entry_directory  = $0E07        ; bit 7: locked
entry_load       = $0F00
entry_exec       = $0F02
entry_length     = $0F04
entry_high_bits  = $0F06        ; two each, from the top: exec, length, load, start
entry_start      = $0F07
catalogue        = $0E00
catalogue_title  = $0F00        ; its last four characters
catalogue_cycle  = $0F04
catalogue_last   = $0F05
catalogue_option = $0F06        ; bits 4-5; bits 0-1 are the top of the size
catalogue_size   = $0F07
ENTRY_SIZE       = 8
NAME_LENGTH      = 7
TITLE_LENGTH     = 12
SECTORS_A_TRACK  = 10

workspace         = $1000
workspace_mark    = $1000       ; two bytes, which tell whether a program has overwritten this page
default_drive     = $1002
default_directory = $1003
library_drive     = $1004
library_directory = $1005
drives_homed      = $1006       ; for each of the two mechanisms
command_tail      = $1008
enabled           = $100A       ; bit 0, during the command after *ENABLE
announcing        = $100B       ; *OPT 1
file_info         = $1010       ; an entry's second half, being put together
channel_table     = $1020
copying           = $10C0       ; see dfs/copying.s
channel_buffers   = $1200
WORKSPACE_END     = $1700
typed_line        = $1800       ; *BUILD uses the second private page
PRIVATE_PAGES     = 2           ; programs expect OSHWM to be &1900

DISC_FILING_SYSTEM = 4
CHANNELS     = 5
FIRST_HANDLE = $11

FDC_WRITE = $0B
FDC_READ  = $13
