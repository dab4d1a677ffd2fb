/* Commands and expressions, as typed at the prompt. Each input is also the file `self`, to include or load. */
#include "api/handle.h"
#include "fuzz/budget.h"
#include "fuzz/subject.h"
#include "fuzz/target.h"

enum { MOST_LINES = 32, MOST_SLICES = 8, SLICE_CYCLES = 2000 };

static void check_output(G_GNUC_UNUSED void *context, G_GNUC_UNUSED enum pw_channel channel, const char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL) && !strchr(text, '\x1b'));
}

static bool type_line(struct pw_machine *machine, const char *line, bool completes, int *budget)
{
    struct pw_error error = {0};
    size_t start = 0;
    if (completes)
        free(monitor_complete(machine->monitor, line, &start));
    g_assert(start <= strlen(line));
    enum pw_progress progress = pw_begin_command(machine, line, &error) ? PW_BUSY : PW_FAILED;
    while (progress == PW_BUSY && (progress = pw_advance(machine, SLICE_CYCLES, &error)) == PW_BUSY)
        if (!budget_spend(budget))
            pw_interrupt(machine);
    bool done = fuzz_outcome(progress != PW_FAILED, &error);
    g_free(monitor_sequel(machine->monitor, line));
    return done;
}

static bool run(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    if (!text)
        return false;
    fuzz_write_file("self", bytes, size);
    int budget = MOST_SLICES;
    struct pw_machine *machine = subject_new();
    pw_set_output(machine, check_output, NULL);
    monitor_set_interactive(machine->monitor, size % 2, false);

    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LINES);
    bool accepted = true;
    for (unsigned i = 0; lines[i] && i < MOST_LINES - 1 && budget >= 0; i++)
        accepted &= type_line(machine, lines[i], !lines[i + 1], &budget);
    pw_destroy(machine);
    return accepted;
}

static void add_seeds(GPtrArray *seeds)
{
    static const char *const scripts[] = {
        "print 1+2*3-4/2%5, (1<<63)>>1, ~-!0, 1<2?a:x, 1&&0||2^3|4&5, 1<=2, 1>=2, 1==1, 1!=2",
        "print/x ?speed, word(&70), s8($80), s16(0x8000), bcd(%1001), abs(-1), min(x, y), max(s, p)\np/b pc, fields",
        "let n = cycles\nrepeat 2\nlet n = n+1\nend\nassert n > 0 && n != 9\necho \"a\\r\\\"\\\\\" # note",
        "break Inner if hits==2\ncontinue within 1ms\nbt\nreverse-finish\nstep\nfinish",
        "break Inner\nbreaks\ndisable 1\nenable\ndelete 1",
        "watch speed..speed+1 access if a>=0\nrun 100c\nc\nreverse-continue\ncatch irq if x\nb &8000 bank 3\nd",
        "step 3\nnext 2\nstepi\nback 2\nreverse-next\nreverse-stepi 2\nrun 0.1ms\nrewind (2*3)c\nregs",
        "log Inner out.csv x, ?speed if x<9\ntrace out.txt\nuntil ?speed==3 within 1f\ntrace off\nuntil pc==Inner",
        "display a, ?speed\nstep\nundisplay 1\nset a = 5\npoke &70 1 -1 &20\ncall Inner within 1ms\nhash\ntext",
        "dis Main 4\ndis\nmem speed 32\ninfo via\ninfo crtc\ninfo beam\nasm Main \"LDA (speed),Y\"",
        "profile start\nrun 200c\nprofile report\nfind &2000..&20FF &E6 speed",
        "changes start\nstep 4\nchanges up\nchanges by 1\nchanges list",
        "key down SHIFT\nanalog 0 65535\nfire 1 down\ninsert 1 a.ssd\neject 1\nboot\ntype \"a\"",
        "save s.state\nrestore s.state\ndump Main 16 \"a b\"\nload \"a b\" &3000\nhelp watch\nhelp\nquit 3",
        "list a.s:2 3\nlist\nbreak a.s:5\nsymbols a.dbg\ninfo sound\nprofile start\nnext 3\nprofile stacks out",
        "label grip &71\ncomment Main+1 \"a\"\nnotes n\nbreak Inner\nunlabel grip\nnotes\nreload",
        "let n = 0\nwhile n < 2\nif n\nstep\nelse\nnext\nend\nlet n = n+1\nend\nb Inner\ncommands\nprint x\nend\nc",
        "coverage start\nrun 300c\ncoverage report\nxref Inner\nexport Main..Inner+4 out.asm",
        "run 300c\nwrites speed\nreads speed\nb Inner\nhits over 200c\nplot p.csv x over 200c every 50c",
        "run 300c\nseek 100\ncatch line 3",
        "printer p\nserial-out s\ntape-out t.uef\nlinks 7\nmem 14:&8000 4\nlog speed write out access.value",
        "screenshot s.png\nwait \"\" within 1s\nkey press A",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fuzz_add_text_seed(seeds, scripts[i]);
}

const struct fuzz_target monitor_target = {"monitor", run, add_seeds};
