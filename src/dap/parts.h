/* What is behind an adapter, for the files that answer its requests. */
#ifndef PITWALL_DAP_PARTS_H
#define PITWALL_DAP_PARTS_H
#include "dap/adapter.h"
#include "dap/request.h"

#include <pitwall.h>

/* A way for the machine to move, in one or more motions. It is set by a request, and followed once the response has
 * gone. */
struct course {
    /* Begins the first motion, and returns true. NULL if the machine is stopped. */
    bool (*follow)(struct dap *dap);
    const char *reason; /* for the stop, if nothing else ends it */
    enum pw_stride stride;
    bool by_line;
    unsigned frame;
    bool is_resumable, is_suspended;
    /* Takes over when a motion has done what was asked, and returns whether it has begun another; or NULL. */
    bool (*then)(struct dap *dap);
    uint64_t start; /* the cycle at which it set out */
    uint16_t line_address;
    uint8_t s;
    bool is_step, is_search, ignores_hit;
};

enum work { WORK_NONE, WORK_MOTION, WORK_COMMAND };

struct dap {
    struct dap_host host;
    GByteArray *input;
    GQueue requests;
    GQueue events_after_response;
    int last_seq;

    struct {
        int first_line, first_column;
        bool uses_uris, takes_types, takes_invalidated;
    } client;
    bool initialized, configured, disconnected;

    struct pw_machine *machine;  /* NULL unless one is launched */
    struct launching *launching; /* NULL unless its commands are running */
    unsigned symbols_revision;   /* by which the breakpoints were armed */
    unsigned launches;
    cJSON *launch_arguments;
    bool started, was_restarted, stops_on_entry, ignores_breakpoints;

    struct course motion;
    enum work work;
    uint64_t work_start;    /* by pw_cycles_run */
    struct request request; /* that waits for a command to end */
    cJSON *request_message;
    bool must_pause, must_terminate, gave_up_work;
    uint64_t stop_cycle; /* where the client believes the machine to be; NEVER while it believes that it runs */
    uint16_t stop_pc;
    GArray *step_cycles;   /* where each began of the steps that led here */
    const char *exception; /* that it is stopped at, or NULL */
    char *stop_description;

    GPtrArray *breakpoints;
    int last_breakpoint_id;
    GPtrArray *source_folders;
    GPtrArray *source_files; /* a sourceReference is an index plus one */
    GString *command_output; /* or NULL */
    uint64_t hash_before_command;
};

/* adapter.c. Both take the body, which may be NULL. */
void dap_send_event(struct dap *dap, const char *event, cJSON *body);
void dap_send_event_after_response(struct dap *dap, const char *event, cJSON *body);
void dap_send_output(struct dap *dap, const char *category, const char *text);
void dap_send_continued(struct dap *dap);
void dap_begin_work(struct dap *dap, enum work work);

/* session.c */
void session_close(struct dap *dap);
void session_terminate(struct dap *dap);

/* motion.c */
/* Once there is a machine and the client has set its breakpoints. */
void motion_start(struct dap *dap);
void motion_follow(struct dap *dap);
/* When a motion has ended, for whatever reason. */
void motion_carry_on(struct dap *dap);
void motion_announce_stop(struct dap *dap, const char *reason, const struct pw_halt *halt);
/* Announces a stop if a command or the window has moved the machine. */
void motion_notice_moves(struct dap *dap);

/* stack.c */
struct stack_frame {
    unsigned depth; /* from 0 */
    uint16_t address;
    bool was_entered; /* by a call or interrupt that is known */
};
/* That of "frameId". */
struct stack_frame stack_argument_frame(struct request *request);

/* sources.c */
/* The file that a Source object stands for, as the symbols should be asked for it. Free it with g_free. */
char *source_argument(struct request *request);
unsigned source_line_argument(struct request *request, const cJSON *object);
/* As pw_source_find. The client's path shows where its other files are. */
bool source_find(struct dap *dap, const char *file, unsigned line, struct pw_source_place *place,
                 struct pw_error *error);
void source_add_folder(struct dap *dap, const char *folder);
void source_add_line(const struct dap *dap, cJSON *object, unsigned line);
/* As pw_source_at, for code that memory holds. */
bool source_of_code(const struct dap *dap, uint16_t address, struct pw_source_place *place);
/* Adds the Source under `key`, and the line. False if the address has none. */
bool source_add_place(struct dap *dap, cJSON *object, const char *key, uint16_t address);

/* evaluate.c */
/* Has the client look again at variables and watches. */
void dap_invalidate(struct dap *dap);
#endif
