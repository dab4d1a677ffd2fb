/* Sees that nothing which a machine writes to its discs is lost, or lost unsaid. */
#ifndef PITWALL_STORE_DISC_KEEPER_H
#define PITWALL_STORE_DISC_KEEPER_H
#include <pitwall/discs.h>

struct keeping {
    bool write_back; /* to the image's own file */
    bool in_window;  /* so writes are kept in the data folder, and come back from it */
    bool fresh;      /* so they do not come back */
    /* Takes one line, without its line feed, which may not be safe to print. */
    void (*remark)(void *context, const char *text);
    void *context;
};

struct disc_keeper;

/* Make it before any disc goes in, and free it with the machine. */
struct disc_keeper *disc_keeper_new(struct pw_machine *machine, struct keeping keeping);
void disc_keeper_free(struct disc_keeper *keeper);
/* Writes each disc that has changed. Until `finally` it passes over a drive that is busy, and a rewind changes no file
 * so long as the machine may yet go forward again. */
bool disc_keeper_save(struct disc_keeper *keeper, bool finally, struct pw_error *error);
#endif
