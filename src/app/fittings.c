#include "app/fittings.h"

#include "base/ascii.h"
#include "base/error.h"

enum { SLOTS = 16 };

/* Decimal, or hexadecimal after &, $ or 0x. Returns what follows it, or NULL if there is none up to `most`. */
static const char *read_number(const char *text, unsigned most, unsigned *number)
{
    size_t prefix = *text == '&' || *text == '$' ? 1 : ascii_compare(text, "0x", 2) == 0 ? 2 : 0;
    int base = prefix ? 16 : 10;
    const char *at = text + prefix;
    for (*number = 0; ascii_digit_value(*at) >= 0 && ascii_digit_value(*at) < base && *number <= most; at++)
        *number = *number * (unsigned)base + (unsigned)ascii_digit_value(*at);
    return at > text + prefix && *number <= most ? at : NULL;
}

static bool fit_rom(const char *option, unsigned *taken, struct pw_machine *machine, struct pw_error *error)
{
    unsigned slot;
    const char *rest = read_number(option, SLOTS - 1, &slot);
    if (!rest || rest[0] != '=' || !rest[1])
        return error_set(error, PW_ERROR_USAGE, "--rom takes SLOT=FILE, with a slot from 0 to 15, and not \"%s\"",
                         option);
    if (*taken >> slot & 1)
        return error_set(error, PW_ERROR_USAGE, "--rom gives two ROMs for slot %u", slot);
    *taken |= 1U << slot;
    return pw_fit_rom_file(machine, slot, rest + 1, error);
}

bool fittings_apply(const struct fittings *fittings, struct pw_machine *machine, struct pw_error *error)
{
    unsigned taken = 0, links;
    for (char *const *rom = fittings->roms; rom && *rom; rom++)
        if (!fit_rom(*rom, &taken, machine, error))
            return false;
    if (!fittings->links)
        return true;
    const char *rest = read_number(fittings->links, UINT8_MAX, &links);
    if (!rest || *rest)
        return error_set(error, PW_ERROR_USAGE, "--links takes a number from 0 to 255, and not \"%s\"",
                         fittings->links);
    return pw_set_links(machine, links, error);
}
