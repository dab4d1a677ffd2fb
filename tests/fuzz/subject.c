#include "fuzz/subject.h"

#include "api/handle.h"
#include "fuzz/disc_seeds.h"
#include "fuzz/target.h"
#include "symbols/symbols.h"

static const char source[] = "Main: cli\n: jsr Inner\n inx\n jmp :-\nInner: inc speed\n pha\n pla\n rts\n";
static const char debug_file[] = "version\tmajor=2,minor=0\n"
                                 "file\tid=0,name=\"a.s\",size=65,mtime=0x0,mod=0\n"
                                 "line\tid=0,file=0,line=1,span=0\n"
                                 "line\tid=1,file=0,line=2,span=1\n"
                                 "line\tid=2,file=0,line=3,span=2\n"
                                 "line\tid=3,file=0,line=5,span=3\n"
                                 "seg\tid=0,name=\"CODE\",start=0x2000,size=0x15\n"
                                 "span\tid=0,seg=0,start=0,size=1\n"
                                 "span\tid=1,seg=0,start=1,size=3\n"
                                 "span\tid=2,seg=0,start=4,size=1\n"
                                 "span\tid=3,seg=0,start=16,size=2\n";

struct pw_machine *subject_new(void)
{
    g_autoptr(GBytes) disc = disc_seed(NAMED_SSD);
    fuzz_write_file("a.ssd", g_bytes_get_data(disc, NULL), g_bytes_get_size(disc));
    fuzz_write_file("a.s", source, strlen(source));
    fuzz_write_file("a.dbg", debug_file, strlen(debug_file));

    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    struct symbols *symbols = debugger_symbols(machine->emulator->debugger);
    struct pw_error error;
    if (!symbols_load_text(symbols, "names", "Main = &2000\nInner = &2010\nspeed = &70\n", &error) ||
        !symbols_load_text(symbols, "a.dbg", debug_file, &error) ||
        !pw_command(machine, "poke Main &58 &20 &10 &20 &E8 &4C 1 &20", &error) ||
        !pw_command(machine, "poke Inner &E6 speed &48 &68 &60", &error) ||
        !pw_command(machine, "set pc = Main", &error))
        g_error("%s", error.message);
    return machine;
}
