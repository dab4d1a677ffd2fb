/* Commands about the picture: what happened as the beam went down it, and who drew it. */
#include "debug/raster.h"
#include "monitor/monitor_parts.h"
#include "monitor/raster_picture.h"

#include <inttypes.h>

static void append_csv(struct buffer *out, const struct pw_raster *raster, const struct symbols *symbols)
{
    static const char *const kinds[] = {"write", "irq", "nmi", "brk"};
    buffer_append_text(out, "cycle,line,column,kind,address,value,pc,x,y,what,routine\n");
    for (const struct pw_raster_event *event = raster->events; event < raster->events + raster->count; event++) {
        if (event->kind == PW_RASTER_RETURN)
            continue;
        AUTO_FREE char *routine = raster_routine(event, symbols);
        buffer_printf(out, "%" PRIu64 ",%u,%u,%s,%04X,%u,%04X,%d,%d,%s,", event->cycle, event->line, event->column,
                      kinds[event->kind], event->address, event->value, event->pc, event->x, event->y, event->what);
        append_csv_field(out, routine);
        buffer_append_byte(out, '\n');
    }
}

static void print_raster(const struct call *call, const struct pw_raster *raster)
{
    monitor_print(call->monitor, "Field %" PRIu64 ", of %" PRIu64 " cycles\n%11s %4s %6s", raster->field,
                  raster->end - raster->start, "cycle", "line", "column");
    AUTO_ARRAY struct raster_caption *captions = raster_captions(raster, call->symbols);
    for (const struct raster_caption *caption = captions; caption && caption < captions + arrlenu(captions);
         caption++) {
        int indent = caption->is_in_handler ? 2 : 0;
        monitor_print(call->monitor, "%11" PRIu64 " %4u %6u  %*s%-*s %s", caption->first->cycle, caption->first->line,
                      caption->first->column, indent, "", 28 - indent, caption->what, caption->who);
    }
}

static bool run_raster(struct call *call)
{
    bool has_file = args_remain(call);
    AUTO_FREE char *path = has_file ? args_last_word(call) : NULL;
    if (has_file && !path)
        return false;
    if (path && !has_extension(path, ".csv") && !has_extension(path, ".png"))
        return error_set(call->error, PW_ERROR_USAGE, "%s: the name must end in .csv or .png", path);
    AUTO_FREE struct pw_raster *raster = raster_read(call->debugger, call->error);
    if (raster && !path)
        print_raster(call, raster);
    if (!raster || !path)
        return raster;
    AUTO_BUFFER file = {0};
    if (has_extension(path, ".csv"))
        append_csv(&file, raster, call->symbols);
    else if (!raster_draw_png(raster, call->symbols, &file, call->error))
        return false;
    return host_write_file(call->emulator->files, path, buffer_bytes(&file), call->error);
}

static void print_write(const struct call *call, const char *title, const struct pw_hit *hit)
{
    AUTO_BUFFER line = {0};
    append_access(&line, call->monitor, hit);
    monitor_print(call->monitor, "%s at cycle %" PRIu64 ": %s", title, hit->cycle, buffer_text(&line));
}

static bool show_pixel(struct call *call, const struct pw_survey *survey)
{
    const struct pw_pixel *pixel = survey_pixel(survey);
    AUTO_BUFFER line = {0};
    append_location(&line, pixel->space == PW_SPACE_SHADOW ? SPACE_SHADOW : SPACE_CPU, pixel->address);
    monitor_print(call->monitor, "Bits &%02X of %s, which was &%02X when the beam read it at cycle %" PRIu64,
                  pixel->mask, buffer_text(&line), pixel->value, pixel->cycle);
    if (pixel->was_changed)
        print_write(call, "Drawn", &pixel->change);
    if (pixel->was_written && pixel->write.cycle != pixel->change.cycle)
        print_write(call, pixel->was_changed ? "Written again, unchanged," : "Last written", &pixel->write);
    if (!pixel->was_written)
        monitor_print(call->monitor, "No instruction in the history has written it");
    return true;
}

static bool go_to_pixel(struct call *call, const struct pw_survey *survey)
{
    const struct pw_pixel *pixel = survey_pixel(survey);
    show_pixel(call, survey);
    if (!pixel->was_written)
        return error_set(call->error, PW_ERROR_FAILED, "there is no instruction to go back to");
    uint64_t cycle = (pixel->was_changed ? pixel->change : pixel->write).from_cycle,
             now = machine_cycles(call->machine);
    return call_move(call, (struct motion_plan){MOTION_REWIND, .cycles = now - earlier(cycle, now)}, report_arrival);
}

static bool run_pixel(struct call *call)
{
    int64_t x, y;
    if (!args_number(call, "x", 0, PW_PICTURE_WIDTH - 1, &x))
        return false;
    args_take(call, ",");
    if (!args_number(call, "y", 0, PW_PICTURE_HEIGHT - 1, &y))
        return false;
    bool goes_back = args_take(call, "back");
    struct pw_survey *survey =
        args_end(call) ? survey_new_for_pixel(call->debugger, (unsigned)x, (unsigned)y, call->error) : NULL;
    return survey && call_survey(call, survey, goes_back ? go_to_pixel : show_pixel);
}

static const struct command commands[] = {
    {"raster", NULL, "[FILE]", "show the last field's interrupts and I/O writes",
     "Each is where the beam was, with the routine that made it. Nothing need have been set beforehand.\n"
     "FILE.png has them over the picture, and FILE.csv a row for each. `catch line` stops on a scanline.\n"
     "  raster\n"
     "  raster bands.png\n",
     .run = run_raster},
    {"pixel", NULL, "X Y [back]", "find the instruction that drew a pixel",
     "X and Y are as in a screenshot: 768 by 576, from the top left. `back` goes back to that instruction.\n"
     "  pixel 384 300\n"
     "  pixel 384 300 back\n",
     .run = run_pixel},
};

const struct command_table beam_commands = {"The beam", commands, COUNT_OF(commands)};
