/* The last whole field, with its interrupts and I/O writes, each where the beam was. The manual is analysis.md. */
#ifndef PITWALL_RASTER_H
#define PITWALL_RASTER_H
#include <pitwall/inspecting.h>

PW_BEGIN_DECLARATIONS

enum pw_raster_kind { PW_RASTER_WRITE, PW_RASTER_IRQ, PW_RASTER_NMI, PW_RASTER_BRK, PW_RASTER_RETURN };

struct pw_raster_event {
    enum pw_raster_kind kind;
    uint64_t cycle;        /* at which a watchpoint or catchpoint would have stopped */
    unsigned line, column; /* as beam.line and beam.column then */
    int x, y;              /* in the picture's dots; in the blanking, outside the picture */
    uint16_t address;      /* that was written; or the handler; or where it returned to */
    uint8_t value;         /* that was written; for an IRQ, the VIA's flags that asked for it */
    enum pw_space space;   /* of `pc` */
    uint16_t pc;           /* the store or the RTI, or the instruction that the interrupt put off */
    uint16_t routine;      /* the innermost call or handler round a write, or else `pc` */
    char what[48];         /* "palette", "CRTC R12", "user VIA timer 1" */
};

struct pw_raster {
    uint64_t field;      /* as pw_fields counted during it */
    uint64_t start, end; /* the two vertical syncs */
    size_t count;
    const struct pw_raster_event *events; /* in order */
    const uint8_t *picture;               /* PW_PICTURE_WIDTH by PW_PICTURE_HEIGHT */
    /* For each pair of rows from `top`: the colour of each palette entry as that line of the picture was half drawn. */
    const uint8_t (*palettes)[16];
    /* Where the beam goes, blanking included, in the picture's dots. `left` and `top` are negative. */
    int left, top, right, bottom;
};

/* Replays a few fields on a machine of its own, so nothing has to be armed and yours is not disturbed. One pw_free
 * releases it all. surveys.h finds who drew a pixel, and PW_BREAK_LINE stops on a scanline. */
struct pw_raster *pw_get_raster(struct pw_machine *machine, struct pw_error *error);

PW_END_DECLARATIONS
#endif
