/* How a request is declared, reads its arguments and is answered. Each file of requests has one table, listed in
 * adapter.c. */
#ifndef PITWALL_DAP_REQUEST_H
#define PITWALL_DAP_REQUEST_H
#include "dap/framing.h"

enum { DAP_TEXT_LIMIT = 4096, THREAD_ID = 1, MEMORY_SIZE = 0x10000 };

struct request {
    struct dap *dap;
    const cJSON *arguments; /* or NULL */
    cJSON *body;
    struct pw_error error;
    /* Set by an answer that has begun a command: the rest of that answer, for when the command has ended. */
    bool (*resume)(struct request *request, bool command_was_good);
};

enum request_need { NEEDS_NOTHING, NEEDS_MACHINE, NEEDS_STOP };

/* What becomes of a request that arrives while the machine is at work. */
enum request_urgency {
    IN_TURN,    /* it is answered between fields, or else afterwards */
    AT_ONCE,    /* it does not look at the machine, so it may jump the queue */
    ENDS_A_RUN, /* the work is given up first */
};

struct request_type {
    const char *command; /* NULL ends a table */
    /* Reads all its arguments, and checks request_is_good, before it changes anything. */
    bool (*answer)(struct request *request);
    enum request_need need;
    enum request_urgency urgency;
};

extern const struct request_type session_requests[], breakpoint_requests[], motion_requests[], stack_requests[],
    source_requests[], variable_requests[], evaluate_requests[], memory_requests[];

/* Arguments, from `object`. One that is missing or null gives the fallback. One of the wrong kind sets the request's
 * error and gives something harmless, so that several can be read before request_is_good is asked. */

#define REQUIRED INT64_MIN

bool request_is_good(const struct request *request);
/* Always false. */
bool request_refuse(struct request *request, const char *key, const char *wanted);
/* NULL if it is missing. */
const char *argument_text(struct request *request, const cJSON *object, const char *key);
const char *argument_required_text(struct request *request, const cJSON *object, const char *key);
/* The fallback may be REQUIRED. */
int64_t argument_integer(struct request *request, const cJSON *object, const char *key, int64_t least, int64_t most,
                         int64_t fallback);
bool argument_flag(struct request *request, const cJSON *object, const char *key, bool fallback);
/* NULL if it is missing. */
const cJSON *argument_object(struct request *request, const cJSON *object, const char *key);
/* The first of a list of objects, or NULL. */
const cJSON *argument_objects(struct request *request, const cJSON *object, const char *key);
/* A list of strings, or just one. Free it with g_strfreev. */
char **argument_texts(struct request *request, const cJSON *object, const char *key);

/* Building answers */

cJSON *json_append_object(cJSON *array);
void json_add_integer(cJSON *object, const char *key, int64_t value);
void json_add_format(cJSON *object, const char *key, const char *format, ...) __attribute__((format(printf, 3, 4)));
#endif
