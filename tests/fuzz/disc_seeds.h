/* The smallest disc of each kind that has files on it. */
#ifndef PITWALL_TESTS_FUZZ_DISC_SEEDS_H
#define PITWALL_TESTS_FUZZ_DISC_SEEDS_H
#include <glib.h>

enum disc_file_name {
    NAMED_SSD,
    NAMED_DSD,
    NAMED_ADF,
    NAMED_ADL,
    NAMED_HFE,
    NAMED_ZIP,
    NAMED_GZ,
    NAMED_NOTHING,
    NAMED_FSD,
    NAMED_MMB,
    NAMED_SDD,
    NAMED_DDD,
    DISC_FILE_NAMES
};
extern const char *const disc_file_names[DISC_FILE_NAMES];

/* What the file GO holds on each. */
#define DISC_SEED_FILE "RACE\r"

GBytes *disc_seed(enum disc_file_name name);
#endif
