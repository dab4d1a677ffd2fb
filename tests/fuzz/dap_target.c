/* Requests to a debug adapter that has launched a machine. Each line is a command, a space and the members of its
 * arguments, with ' for ". A line that starts with + arrives while the machine runs. Each input is also the file
 * `self`. */
#include "dap/adapter.h"
#include "dap/framing.h"
#include "fuzz/budget.h"
#include "fuzz/subject.h"
#include "fuzz/target.h"
#include <pitwall.h>

enum { MOST_LINES = 24, MOST_SLICES = 8, SLICE_CYCLES = 1000, MOST_LAUNCHES = 3 };

struct session {
    struct dap *dap;
    struct pw_machine *machine;
    char **next_line;
    int slices_left, launches_left;
    unsigned requests, successes;
};

static void take_message(void *context, const char *bytes)
{
    struct session *session = context;
    g_autoptr(cJSON) message = cJSON_Parse(strchr(bytes, '{'));
    g_assert(message && g_utf8_validate(bytes, -1, NULL));
    const cJSON *success = cJSON_GetObjectItem(message, "success");
    g_assert(!cJSON_IsFalse(success) || *cJSON_GetStringValue(cJSON_GetObjectItem(message, "message")));
    session->successes += cJSON_IsTrue(success);
}

static void send_request(struct session *session, const char *line)
{
    int length = (int)strcspn(line, " ");
    g_autofree char *json = g_strdup_printf("{'seq':%u,'type':'request','command':'%.*s','arguments':{%s}}",
                                            ++session->requests, length, line, line + length);
    g_autofree char *framed =
        g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(json), g_strdelimit(json, "'", '"'));
    dap_receive(session->dap, framed, strlen(framed), NULL);
}

static void listen_during_work(struct session *session)
{
    while (*session->next_line && **session->next_line == '+')
        send_request(session, *session->next_line++ + 1);
    if (!budget_spend(&session->slices_left))
        dap_pause(session->dap);
}

/* False once the client has disconnected. */
static bool serve(struct session *session)
{
    enum dap_state state;
    while ((state = dap_advance(session->dap, SLICE_CYCLES)) == DAP_RUNNING || state == DAP_LAUNCHING)
        listen_during_work(session);
    return state != DAP_OVER;
}

static void pass_output(void *dap, enum pw_channel channel, const char *text)
{
    dap_output(dap, channel, text);
}

static struct pw_machine *launch(void *context, const struct dap_launch *wanted, struct pw_error *error)
{
    struct session *session = context;
    if (!budget_spend(&session->launches_left)) {
        error_set(error, PW_ERROR_LIMIT, "enough launches");
        return NULL;
    }
    struct pw_machine *machine = session->machine = subject_new();
    pw_set_output(machine, pass_output, session->dap);
    for (char **path = wanted->symbols; *path; path++)
        pw_load_symbols(machine, *path, NULL);
    return machine;
}

static void close_machine(void *session)
{
    pw_destroy(((struct session *)session)->machine);
}

static bool run(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)bytes : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);
    fuzz_write_file("self", bytes, size);
    struct session session = {.next_line = lines, .slices_left = MOST_SLICES, .launches_left = MOST_LAUNCHES};
    session.dap = dap_new((struct dap_host){take_message, launch, close_machine, &session});
    if (!g_str_has_prefix(text, "initialize")) {
        send_request(&session, "initialize");
        send_request(&session, "launch 'stopOnEntry':true");
        send_request(&session, "configurationDone");
    }
    while (serve(&session) && *session.next_line && session.slices_left >= 0)
        send_request(&session, *session.next_line++);
    dap_free(session.dap);
    return session.successes == session.requests;
}

static void add_seeds(GPtrArray *seeds)
{
    static const char *const sessions[] = {
        "initialize 'linesStartAt1':false,'columnsStartAt1':false,'pathFormat':'uri','supportsVariableType':true,"
        "'supportsInvalidatedEvent':true\nsetFunctionBreakpoints 'breakpoints':[{'name':'Inner'}]\n"
        "launch 'commands':['step 2'],'sourceFolders':['.'],'symbols':'a.s','noDebug':false,'headless':true\n"
        "configurationDone\nloadedSources\nrestart 'arguments':{'stopOnEntry':true}\nterminate\ndisconnect",
        "setBreakpoints 'source':{'path':'a.s'},'breakpoints':[{'line':5,'condition':'x>1','hitCondition':'>=2'},"
        "{'line':3,'logMessage':'x is {x}'}]\ncontinue\nstackTrace 'startFrame':0,'levels':9\nscopes 'frameId':1\n"
        "restartFrame 'frameId':1\nreverseContinue\nthreads",
        "setInstructionBreakpoints 'breakpoints':[{'instructionReference':'0x2000','offset':4}]\ncontinue\n"
        "next\nstepIn 'granularity':'instruction'\nstepIn\nstepOut\nstepBack",
        "dataBreakpointInfo 'name':'speed','variablesReference':3\n"
        "dataBreakpointInfo 'name':'0x70','asAddress':true,'bytes':2\n"
        "setDataBreakpoints 'breakpoints':[{'dataId':'&0070..&0071','accessType':'readWrite'}]\ncontinue",
        "setExceptionBreakpoints 'filters':['brk'],'filterOptions':[{'filterId':'irq','condition':'a'}]\n"
        "evaluate 'expression':'poke Inner 0','context':'repl'\ncontinue\nexceptionInfo",
        "variables 'variablesReference':1,'format':{'hex':true}\nvariables 'variablesReference':2\n"
        "variables 'variablesReference':3\nvariables 'variablesReference':4\nvariables 'variablesReference':256\n"
        "variables 'variablesReference':73744\nvariables 'variablesReference':16973936,'filter':'indexed','start':1,"
        "'count':2\nsetVariable 'variablesReference':3,'name':'speed','value':'&40'",
        "readMemory 'memoryReference':'0xFFF0','offset':-2,'count':32\n"
        "writeMemory 'memoryReference':'0x70','data':'AQID','allowPartial':true\n"
        "disassemble 'memoryReference':'0x2004','instructionOffset':-4,'instructionCount':9",
        "evaluate 'expression':'Inner','context':'hover'\ncompletions 'text':'break In','line':1,'column':9\n"
        "gotoTargets 'source':{'path':'a.s'},'line':3\ngoto 'targetId':8196",
        "continue\n+evaluate 'expression':'dump 0 4 out','context':'repl'\n+threads\n+pause",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sessions); i++)
        fuzz_add_text_seed(seeds, sessions[i]);
}

const struct fuzz_target dap_target = {"dap", run, add_seeds};
