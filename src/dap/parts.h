/* What is behind an adapter, for the files that answer its requests. */
#ifndef PITWALL_DAP_PARTS_H
#define PITWALL_DAP_PARTS_H
#include "cpu/disassembler.h"
#include "dap/adapter.h"
#include "dap/request.h"
#include "monitor/monitor.h"
#include "symbols/symbols.h"

/* A way for the machine to move. It is set by a request, and followed once the response has gone. */
struct motion {
    struct halt (*follow)(struct dap *dap); /* NULL if the machine is stopped */
    const char *reason;                     /* for the stop, if nothing else ends it */
    enum stride stride;
    bool by_line;
    unsigned frame;
    bool is_resumable, is_suspended;
};

enum work { WORK_NONE, WORK_MOTION, WORK_COMMAND };

struct dap {
    struct dap_host host;
    struct dap_target (*open)(struct pw_machine *machine);
    GByteArray *input;
    GQueue requests;
    GQueue events_after_response;
    int last_seq;

    struct {
        int first_line, first_column;
        bool uses_uris, takes_types, takes_invalidated;
    } client;
    bool initialized, configured, disconnected;

    /* All NULL unless a machine is launched. */
    struct machine *machine;
    struct history *history;
    struct monitor *monitor;
    struct engine *engine;
    struct symbols *symbols;
    cJSON *launch_arguments;
    bool started, stops_on_entry, ignores_breakpoints;

    struct motion motion;
    enum work work;
    bool work_has_passed_field;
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
};

/* adapter.c. Both take the body, which may be NULL. */
void dap_send_event(struct dap *dap, const char *event, cJSON *body);
void dap_send_event_after_response(struct dap *dap, const char *event, cJSON *body);
void dap_send_output(struct dap *dap, const char *category, const char *text);
void dap_begin_work(struct dap *dap, enum work work);

/* session.c */
void session_close(struct dap *dap);
void session_terminate(struct dap *dap);

/* motion.c */
/* Once there is a machine and the client has set its breakpoints. */
void motion_start(struct dap *dap);
void motion_follow(struct dap *dap);
void motion_announce_stop(struct dap *dap, const char *reason, const struct halt *halt);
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
/* As symbols_source_find. The client's path shows where its other files are. */
bool source_find(struct dap *dap, const char *file, unsigned line, struct source_place *place, struct pw_error *error);
void source_add_folder(struct dap *dap, const char *folder);
void source_add_line(const struct dap *dap, cJSON *object, unsigned line);
/* Adds the Source under `key`, and the line. False if the address has none. */
bool source_add_place(struct dap *dap, cJSON *object, const char *key, uint16_t address);

/* memory.c */
struct instruction dap_decode(const struct dap *dap, uint16_t address);

/* evaluate.c */
bool dap_evaluate_address(struct dap *dap, const char *expression, int64_t offset, uint16_t *address,
                          struct pw_error *error);
/* Has the client look again at variables and watches. */
void dap_invalidate(struct dap *dap);
#endif
