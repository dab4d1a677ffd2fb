/* A user's profile, put to every use. It is read after lines that make it fit the disc. After a form feed comes a
 * second profile, b.ini, for the first to inherit from. */
#include "api/handle.h"
#include "base/containers.h"
#include "fuzz/disc_seeds.h"
#include "fuzz/subject.h"
#include "fuzz/target.h"
#include "game/controls.h"
#include "game/sampler.h"
#include "game/start.h"
#include "laps/reading.h"
#include "machine/state.h"
#include "media/image.h"

#include <math.h>

enum { TURNS = 4, CYCLES_A_TURN = 100 };

static void check_feedback(struct pw_feedback feedback)
{
    g_assert(fabsf(feedback.force) <= 1 && feedback.sine_hz >= 0 && isfinite(feedback.sine_hz));
    g_assert(feedback.sine_level >= 0 && feedback.sine_level <= 1 && feedback.rumble >= 0 && feedback.rumble <= 1);
}

static void drive(struct pw_machine *machine, const struct profile *profile)
{
    struct sampler *sampler = sampler_new(profile, machine->emulator->machine, machine->emulator->debugger);
    struct controls_memory memory = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        struct pw_controls controls = {
            .device = turn, .steering = (float)(turn % 3 - 1), .throttle = (float)(turn % 2), .gear = turn};
        controls.buttons = turn % 2 * ((1 << PW_BUTTON_COUNT) - 1);
        controls.has_shifter = turn > 1;
        struct controls_outputs outputs = controls_map(&memory, &controls, profile, machine->emulator->machine);
        if (outputs.typed)
            pw_type(machine, outputs.typed, NULL);
        free(outputs.typed);
        free(outputs.hint);
        pw_run(machine, CYCLES_A_TURN);
        check_feedback(sampler_feedback(sampler));
        g_assert(fabsf(sampler_telemetry(sampler).steering) <= 1);
    }
    sampler_free(sampler);
}

static void choose_tracks(const struct profile *profile)
{
    struct pw_error error = {0};
    const struct found_file *track = start_find_track(profile, "long b", &error);
    fuzz_outcome(track, &error);
    free(start_commands(profile, track));
    free(start_commands(profile, start_usual_track(profile)));
    free(start_list_tracks(profile, track));
}

static void time_a_lap(const struct pw_machine *machine, const struct profile *profile)
{
    if (!reader_fits(profile))
        return;
    struct reader reader = reader_make(profile, machine->emulator->machine);
    reader_is_driving(&reader);
    struct reading reading = reader_read(&reader);
    if (reading.track) {
        char *wanted_hash = NULL;
        reader_last_lap_ms(&reader);
        free(reader_setup(&reader));
        reader_finds_game_intact(&reader, reading.track, &wanted_hash);
        free(wanted_hash);
    }
    reader_clear(&reader);
}

/* Making a machine takes longer than all the rest, so one is put back as it was for each input. */
static struct pw_machine *fresh_subject(void)
{
    static struct pw_machine *machine;
    static struct machine_state start;
    if (!machine) {
        machine = subject_new();
        pw_set_history(machine, false);
        start = *machine_state(machine->emulator->machine);
    }
    machine_adopt_state(machine->emulator->machine, &start);
    return machine;
}

static struct bytes subject_disc(void)
{
    static GBytes *disc;
    disc = disc ? disc : disc_seed(NAMED_SSD);
    return (struct bytes){g_bytes_get_data(disc, NULL), g_bytes_get_size(disc)};
}

static bool run(const uint8_t *bytes, size_t size)
{
    const uint8_t *split = size ? memchr(bytes, '\f', size) : NULL;
    size_t first_size = split ? (size_t)(split - bytes) : size;
    AUTO_BUFFER first = {0};
    buffer_append_text(&first, "[files]\ngame = a.ssd\n");
    buffer_append(&first, bytes, first_size);
    AUTO_ARRAY struct held_file *files = NULL;
    arrput(files, ((struct held_file){"a.ssd", subject_disc(), true}));
    arrput(files, ((struct held_file){"a.ini", buffer_bytes(&first), true}));
    if (split)
        arrput(files, ((struct held_file){"b.ini", {split + 1, size - first_size - 1}, true}));

    struct pw_machine *machine = fresh_subject();
    AUTO_BUFFER problems = {0};
    struct profile_set *set = profile_set_new(files, NULL, NULL, &problems);
    struct image image = {.format = IMAGE_SSD, .name = "a.ssd", .bytes = subject_disc()};
    struct profile *profile = profile_recognise(set, &image, machine->emulator->machine, &problems);
    bool accepted = profile && problems.size == 0;
    g_debug("%s", buffer_text(&problems));
    if (profile) {
        choose_tracks(profile);
        drive(machine, profile);
        time_a_lap(machine, profile);
        profile_free(profile);
    }
    profile_set_free(set);
    return accepted;
}

static void add_seeds(GPtrArray *seeds)
{
    static const char *const profiles[] = {
        "[profile]\nversion = 1\ntitle = \"Circuit\" # note\nlayout = symbolic\ninherits = b\n[help]\nsteer = Z/X\n"
        "[keys]\nwhen = 1\nLEFT = Z\n"
        "[tracks]\nLong Beach = a.ssd\nN\u00fcrburg = a.ssd\n[start]\ntrack = nurb\n"
        "\f[start]\r\ncommand = *LOAD {track}\r\ncommand = *RUN {game}\r\n",
        "[controls]\ntext asks = \"READY?\"\nkeys by_hand = Z X\nlet laps = laps + pressed.up\n"
        "analog 0 = 32768 - player.steering * 32\nfire 1 = held.gear_up\nkey SHIFT+F2 = player.moved && !by_hand\n"
        "type laps = \"{laps}\\r\" if pressed.confirm\nhint laps = \"{laps} laps\" if !asks\n",
        "[symbols]\nLoop = &2010\ngrip = &6F + 1\n[sample]\nat = Loop\nwhen = 1\nlet pull = s8(?grip) << 8\n"
        "[feedback]\npaused = 0\nunattended = 0\nforce = -pull\nsine_rpm = pull * 60\nsine_level = 250\nrumble = 125\n"
        "smoothing_ms = 100\njolt_at = Loop\njolt = 1 << 62\n",
        ("[sample]\nat = &2010\n[telemetry]\nspeed_mph = 100\nrpm = 3000\nmost_rpm = 6000\ngear = 2\nthrottle = 500\n"
         "brake = 0\nsteering = -1 << 63\nsideways = 9 / axle\nforward = 100\ngrip = 900\nsliding = axle\n"),
        ("[sample]\nat = &2010\n[laps]\ntrack Oval = 1\nlet wing = ?&70\ncount = 1\nclock = 20\ntime = 9000\n"
         "length = 5000\ndistance = wing\nx = 1\ny = -1\nsetup = wing {wing}\naltered = wing > 200\nspoiled = 0\n"
         "original = a.ssd\nfixed = &2000..&2003 from 8, &2010..&2014\nfixed Oval = &80..&81\n"
         "hash Oval = 0123456789abcdef0123456789abcdef\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++)
        fuzz_add_text_seed(seeds, profiles[i]);
}

const struct fuzz_target profile_target = {"profile", run, add_seeds};
