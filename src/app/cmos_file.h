/* The Master's *CONFIGURE settings, which last from one window to the next as its battery would keep them. */
#ifndef PITWALL_APP_CMOS_FILE_H
#define PITWALL_APP_CMOS_FILE_H
#include "app/listener.h"

/* Starts as all zeros. */
struct cmos_file {
    uint8_t seen[PW_CMOS_SIZE];
    bool is_watching;
};

/* Gives a Master that is being switched on what was kept. */
void cmos_file_load(struct pw_machine *machine, const struct listener *listener);
/* From now on, a change to this machine's settings is kept at the next save. */
void cmos_file_watch(struct cmos_file *file, struct pw_machine *machine);
void cmos_file_save(struct cmos_file *file, struct pw_machine *machine, const struct listener *listener);
#endif
