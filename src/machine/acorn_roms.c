#include "machine/acorn_roms.h"

enum { B = 1 << MODEL_B, B_1770 = 1 << MODEL_B_1770, MASTER = 1 << MODEL_MASTER };

/* The copy of MOS 3.20 that came with b-em has lost the credits that lie behind I/O space, and its later copy also has
 * another century in one byte of the last bank. */
// clang-format off
const struct acorn_rom acorn_roms[ACORN_ROM_COUNT] = {
    {"MOS 1.20", "mos-1.20.rom", 0x3c14fc70, B | B_1770, 1, {{OS_SLOT, 0x01f294c8c0f3973b, 0}}},
    {"BASIC II", "basic-2.rom",  0x79434781, B | B_1770, 1, {{15, 0x4215ee4f9f4bae5e, 0}}},
    {"DFS 1.20", "dfs-1.20.rom", 0x8ccd2157, B,          1, {{14, 0xf86364e677dd9e76, 0}}},
    {"1770 DFS", "dfs-1770.rom", 0x5ae33e94, B_1770,     1, {{14, 0xcc90bd27c2ade9ff, 0}}},
    {"ADFS",     "adfs.rom",     0xd3855588, B_1770,     1, {{13, 0x0c24ee48be85bff9, 0}}},
    {"MOS 3.20", "mos-3.20.rom", 0x0f747ebe, MASTER,     8, {{OS_SLOT, 0xa86ad59d26e5dd89, 0x3867340a4d28f47f},
                                                             {9, 0xc737d29eaac297f8, 0},
                                                             {10, 0xe942ad17f51d97ef, 0},
                                                             {11, 0x0233c17cad02e94d, 0},
                                                             {12, 0xa37f835fa7f017f8, 0},
                                                             {13, 0xcdcec502916ad67e, 0},
                                                             {14, 0x8f4044530a84ba72, 0},
                                                             {15, 0x3cdc07d05232e70e, 0xe2cbce1f035053e8}}},
};
// clang-format on

static const struct acorn_bank *find_bank(uint64_t hash)
{
    for (const struct acorn_rom *rom = acorn_roms; rom < acorn_roms + ACORN_ROM_COUNT; rom++)
        for (const struct acorn_bank *bank = rom->banks; bank < rom->banks + rom->bank_count; bank++)
            if (hash == bank->hash || (hash && hash == bank->altered_hash))
                return bank;
    return NULL;
}

bool acorn_bank_is_known(uint64_t hash)
{
    return find_bank(hash);
}

bool acorn_banks_are_alike(uint64_t hash, uint64_t other)
{
    return hash != other && find_bank(hash) && find_bank(hash) == find_bank(other);
}
