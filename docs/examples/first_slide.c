/* Drives Slipstream until its tyres slide, then goes back to the instruction that last wrote the car's speed.
 *
 *     cc first_slide.c $(pkg-config --cflags --libs pitwall) -o first_slide && ./first_slide
 */
#include <pitwall.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURN_IN_MPH = 30, MOST_FIELDS = 1500, MOST_FRAMES = 8 };

static struct pw_error error;

static void check(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void drive_until_it_slides(struct pw_machine *game)
{
    struct pw_controls wheel = {.device = PW_DEVICE_WHEEL, .throttle = 1};
    for (int field = 0; field < MOST_FIELDS; field++) {
        pw_drive(game, &wheel);
        pw_run(game, PW_CYCLES_PER_FIELD);
        struct pw_telemetry car = pw_get_telemetry(game);
        if (wheel.steering != 0 && (car.axles[0].sliding || car.axles[1].sliding)) {
            printf("The %s tyres slide at %.0f mph.\n", car.axles[0].sliding ? "front" : "rear", car.speed_mph);
            return;
        }
        if (car.speed_mph >= TURN_IN_MPH)
            wheel.steering = 1;
    }
}

static void show_place(struct pw_machine *game, const char *what, uint16_t address)
{
    struct pw_instruction instruction;
    struct pw_source_place place;
    if (pw_disassemble(game, PW_SPACE_CPU, address, &instruction) && pw_source_at(game, address, &place))
        printf("%s %s, at %s:%u\n", what, instruction.text, place.file, place.line);
}

static void go_back_to_write_of(struct pw_machine *game, const char *name)
{
    int64_t address;
    check(pw_evaluate(game, name, &address, &error));
    struct pw_breakpoint watch = {.kind = PW_BREAK_WRITE, .first = (uint16_t)address, .last = (uint16_t)address};
    struct pw_halt halt;
    check(pw_set_breakpoint(game, &watch, &error));
    check(pw_move(game, &(struct pw_motion){.kind = PW_REVERSE_CONTINUE}, &halt, &error));

    printf("%s became %u\n", name, halt.value);
    show_place(game, "  by", halt.from_pc);
    struct pw_frame frames[MOST_FRAMES];
    size_t count = pw_get_frames(game, frames, MOST_FRAMES);
    for (size_t i = 0; i < count && i < MOST_FRAMES; i++)
        show_place(game, "  under", frames[i].site);
}

int main(void)
{
    struct pw_machine *game = pw_create("b", "open", NULL, &error);
    check(game && pw_insert_bundled_game(game, &error));
    pw_boot(game);
    check(pw_command(game, "until pc == MainLoop\n key press SPACE\n until ?gameState == 2", &error));
    drive_until_it_slides(game);
    go_back_to_write_of(game, "speed");
    pw_destroy(game);
    return 0;
}
