/* Slow work on a thread of its own, so that the window never freezes. All zeros is no job. */
#ifndef PITWALL_SDL_JOB_H
#define PITWALL_SDL_JOB_H
#include <glib.h>
#include <pitwall.h>

/* It frees its context. It may leave a line for the player in `outcome`, even if it succeeds. */
typedef bool job_function(void *context, struct pw_error *outcome);

struct job {
    GThread *thread;
    job_function *work;
    void *context;
    int is_done;
    bool succeeded;
    struct pw_error outcome;
};

/* It must not be busy, nor move until it is finished. */
void job_start(struct job *job, job_function *work, void *context);
/* From its start until job_finish has returned true. */
bool job_is_busy(const struct job *job);
/* Returns whether it has just ended, and so has an outcome. */
bool job_finish(struct job *job, bool wait);
#endif
