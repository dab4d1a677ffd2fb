/* Looking inside a machine: memory by space and bank, instructions and devices. Looking disturbs nothing. */
#ifndef PITWALL_INSPECTING_H
#define PITWALL_INSPECTING_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Vertical syncs since power-on. */
uint64_t pw_fields(const struct pw_machine *machine);
/* "6502" or "65C12". */
const char *pw_processor(const struct pw_machine *machine);

/* Every space but the CPU's is there whatever is paged in, at the addresses where the CPU would find it. */
enum pw_space {
    PW_SPACE_CPU,    /* whatever is paged in now, and I/O */
    PW_SPACE_MAIN,   /* &0000-&7FFF */
    PW_SPACE_SHADOW, /* the Master's: &3000-&8FFF and &C000-&DFFF */
    PW_SPACE_OS,     /* &C000-&FFFF */
    PW_SPACE_BANK,   /* plus a sideways slot: &8000-&BFFF */
    PW_SPACE_LAST_BANK = PW_SPACE_BANK + 15,
};

/* As it is typed in front of an address: "14", "main", "shadow" or "os". Empty for the CPU's; NULL for no space. */
const char *pw_space_name(enum pw_space space);

enum pw_memory_kind { PW_MEMORY_ABSENT, PW_MEMORY_RAM, PW_MEMORY_ROM, PW_MEMORY_IO };

enum pw_memory_kind pw_memory_kind(const struct pw_machine *machine, enum pw_space space, uint16_t address);
/* The one that the CPU reaches there now; PW_SPACE_CPU for I/O. */
enum pw_space pw_space_at(const struct pw_machine *machine, uint16_t address);
/* Fails unless all the bytes are in the space. */
bool pw_read_memory(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint8_t *bytes,
                    size_t size, struct pw_error *error);
/* Fails unless each is RAM or I/O. */
bool pw_write_memory(struct pw_machine *machine, enum pw_space space, uint16_t address, const uint8_t *bytes,
                     size_t size, struct pw_error *error);

enum pw_operand_kind {
    PW_OPERAND_NONE,
    PW_OPERAND_VALUE,
    PW_OPERAND_DATA, /* where data or a pointer lies, before any indexing */
    PW_OPERAND_CODE, /* where it goes */
};

struct pw_instruction {
    unsigned length;
    uint8_t bytes[3];
    enum pw_operand_kind operand_kind;
    uint16_t operand; /* for a branch, its target */
    char text[288];   /* with symbols: "LDA xVelocityLo,X" */
};

bool pw_disassemble(const struct pw_machine *machine, enum pw_space space, uint16_t address,
                    struct pw_instruction *instruction);
/* The start of the instruction that holds `address`, given that one starts at the later address `anchor`. */
uint16_t pw_instruction_start(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint16_t anchor);

struct pw_reading {
    char group[24]; /* those of one group come together */
    char name[24];  /* unique within the group */
    int64_t value;
    char text[64]; /* the value as it is best shown, with what it means */
};

/* Such as "via"; NULL past the last. */
const char *pw_device_name(size_t index);
/* NULL if there is no such name; a model that lacks the device has no readings. Release them with pw_free. */
struct pw_reading *pw_read_device(const struct pw_machine *machine, const char *name, size_t *count);

PW_END_DECLARATIONS
#endif
