#include "sdl/job.h"

static void *run(void *pointer)
{
    struct job *job = pointer;
    job->succeeded = job->work(job->context, &job->outcome);
    g_atomic_int_set(&job->is_done, true);
    return NULL;
}

void job_start(struct job *job, job_function *work, void *context)
{
    *job = (struct job){.work = work, .context = context};
    job->thread = g_thread_new("job", run, job);
}

bool job_is_busy(const struct job *job)
{
    return job->thread;
}

bool job_finish(struct job *job, bool wait)
{
    if (!job->thread || !(wait || g_atomic_int_get(&job->is_done)))
        return false;
    g_thread_join(g_steal_pointer(&job->thread));
    return true;
}
