/* Saving what has just happened: as a recording, or as a video that a second machine plays into ffmpeg. */
#include "sdl/parts.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define ENCODER "ffmpeg"
enum { VIDEO_HEIGHT = 720, PALETTE_COLOURS = 256 };

static uint64_t clip_start(const struct window *window)
{
    uint64_t now = pw_cycles(window->machine), all = now - pw_history_start(window->machine);
    return now - MIN(all, (uint64_t)window->settings->values[OPTION_CLIP_SECONDS] * PW_CYCLES_PER_SECOND);
}

static uint8_t *take_clip(struct window *window, size_t *size)
{
    struct pw_error error;
    uint64_t start = clip_start(window), now = pw_cycles(window->machine);
    uint8_t *clip = NULL;
    if (now - start < PW_CYCLES_PER_FIELD)
        window_notice(window, "Nothing has happened before this moment");
    else if (!(clip = pw_clip(window->machine, start, now, size, &error)))
        window_warn(window, error.message);
    return clip;
}

void clips_save_recording(struct window *window)
{
    size_t size;
    struct pw_error error;
    AUTO_FREE uint8_t *clip = take_clip(window, &size);
    if (!clip)
        return;
    g_autofree char *path = window_new_file(window, G_USER_DIRECTORY_VIDEOS, "recordings", "rec");
    if (file_replace(path, clip, size, &error))
        window_say(window, "Recording: %s", path);
    else
        window_warn(window, error.message);
}

bool clips_can_film(void)
{
    g_autofree char *path = g_find_program_in_path(ENCODER);
    return path;
}

struct film {
    uint8_t *clip;
    size_t size;
    uint64_t start;
    const char *rom_folder;
    char *path, *sound_path;
    SDL_Rect part; /* all that is drawn on at any time */
};

typedef void field_function(struct film *film, struct pw_machine *machine, FILE *out);

static bool play_clip(struct film *film, field_function *take, FILE *out, struct pw_error *error)
{
    const char *model, *firmware;
    uint64_t end;
    if (!pw_identify(film->clip, film->size, &model, &firmware, error))
        return false;
    struct pw_machine *machine = pw_create(model, firmware, film->rom_folder, error);
    bool plays = machine && pw_replay(machine, film->clip, film->size, &end, error);
    if (plays) {
        pw_set_drawing(machine, true);
        pw_run(machine, film->start - MIN(film->start, pw_cycles(machine)));
        pw_set_sample_rate(machine, WINDOW_SAMPLE_RATE, NULL);
    }
    for (uint64_t due = film->start + PW_CYCLES_PER_FIELD; plays && due <= end && !ferror(out);
         due += PW_CYCLES_PER_FIELD) {
        while (pw_cycles(machine) < due)
            pw_run(machine, due - pw_cycles(machine));
        take(film, machine, out);
    }
    pw_destroy(machine);
    return plays;
}

static void take_sound(struct film *film, struct pw_machine *machine, FILE *out)
{
    int16_t samples[WINDOW_SAMPLE_RATE / 25];
    fwrite(samples, sizeof *samples, pw_take_samples(machine, samples, G_N_ELEMENTS(samples)), out);
    struct pw_area area = pw_picture_area(machine);
    SDL_UnionRect(&film->part, &(SDL_Rect){area.left, area.top, area.width, area.height}, &film->part);
}

/* As ffmpeg's pal8: the dots, and then the palette. */
static void take_picture(G_GNUC_UNUSED struct film *film, struct pw_machine *machine, FILE *out)
{
    static const uint32_t palette[PALETTE_COLOURS] = {0xff000000, 0xffff0000, 0xff00ff00, 0xffffff00,
                                                      0xff0000ff, 0xffff00ff, 0xff00ffff, 0xffffffff};
    fwrite(pw_pixels(machine), PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT, out);
    fwrite(palette, sizeof palette, 1, out);
}

static bool write_sound(struct film *film, struct pw_error *error)
{
    FILE *out = fopen(film->sound_path, "wbe");
    if (!out)
        return file_fail_by_errno(film->sound_path, error);
    bool played = play_clip(film, take_sound, out, error);
    return (ferror(out) | fclose(out)) ? file_fail_by_errno(film->sound_path, error) : played;
}

/* The race goes on meanwhile, and comes first. */
static void give_way(G_GNUC_UNUSED void *context)
{
    G_GNUC_UNUSED int niceness = nice(15);
}

static bool encode(struct film *film, struct pw_error *error)
{
    SDL_Rect part = crop_follow(&(struct crop){0}, film->part);
    int width = (int)((float)VIDEO_HEIGHT * SCREEN_DOT_WIDTH * (float)part.w / (float)part.h) / 2 * 2;
    g_autofree char *filter = g_strdup_printf("crop=%d:%d:%d:%d,scale=%d:%d:flags=area,setsar=1,format=yuv420p", part.w,
                                              part.h, part.x, part.y, width, VIDEO_HEIGHT);
    g_autofree char *size = g_strdup_printf("%dx%d", PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT),
                    *rate = g_strdup_printf("%d", WINDOW_SAMPLE_RATE);
    g_autofree char *sound = g_strconcat("file:", film->sound_path, NULL),
                    *video = g_strconcat("file:", film->path, NULL);
    /* clang-format off */
    char *arguments[] = {ENCODER, "-y", "-loglevel", "error",
                         "-f", "rawvideo", "-pixel_format", "pal8", "-video_size", size, "-framerate", "50", "-i", "pipe:0",
                         "-f", G_BYTE_ORDER == G_BIG_ENDIAN ? "s16be" : "s16le", "-ar", rate, "-ac", "1", "-i", sound,
                         "-vf", filter, "-preset", "veryfast", "-movflags", "+faststart", video, NULL};
    /* clang-format on */
    GPid child;
    int input, status = 1;
    if (!g_spawn_async_with_pipes(NULL, arguments, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                                  give_way, NULL, &child, &input, NULL, NULL, NULL))
        return error_set(error, PW_ERROR_FILE, "Video: " ENCODER " would not start");
    FILE *out = fdopen(input, "wb");
    bool played = play_clip(film, take_picture, out, error);
    fclose(out);
    waitpid(child, &status, 0);
    return played &&
           (status == 0 || error_set(error, PW_ERROR_FILE, "Video: " ENCODER " could not write %s", film->path));
}

static bool make_video(void *context, struct pw_error *outcome)
{
    g_autofree struct film *film = context;
    /* If ffmpeg stops reading, that must not end the program. */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);
    bool made = write_sound(film, outcome) && encode(film, outcome);
    if (made)
        g_snprintf(outcome->message, sizeof outcome->message, "Video: %s", film->path);
    else
        g_remove(film->path);
    g_remove(film->sound_path);
    pw_free(film->clip);
    g_free(film->path);
    g_free(film->sound_path);
    return made;
}

void clips_save_video(struct window *window)
{
    struct film film = {.start = clip_start(window), .rom_folder = window->options.rom_folder};
    if (!clips_can_film()) {
        window_notice(window, "Video: that needs " ENCODER ", which is not installed");
    } else if (job_is_busy(&window->filming)) {
        window_notice(window, "Video: the last one is still being made");
    } else if ((film.clip = take_clip(window, &film.size))) {
        film.path = window_new_file(window, G_USER_DIRECTORY_VIDEOS, "recordings", "mp4");
        film.sound_path = own_unused_path(film.path, ".sound");
        job_start(&window->filming, make_video, g_memdup2(&film, sizeof film));
        window_notice(window, "Video: it is being made, and you can play on");
    }
}
