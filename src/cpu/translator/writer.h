/* What the files that write code share. */
#ifndef PITWALL_CPU_TRANSLATOR_WRITER_H
#define PITWALL_CPU_TRANSLATOR_WRITER_H
#include "cpu/translator/workings.h"
#include "cpu/translator/x86.h"

#include <stddef.h>

/* The 6502's registers are zero-extended. Its I flag stays in the struct cpu. RAX, RCX and RDX are scratch, but a jump
 * to an entry has the 6502's pc in RAX. */
#define REG_RAM RBX
#define REG_TIME RBP
#define REG_X RSI
#define REG_Y RDI
#define REG_A R8
#define REG_NZ R9
#define REG_CARRY R10
#define REG_S R11
#define REG_OVERFLOW R12
#define REG_TRANSLATOR R13
#define REG_MAP R14
#define REG_CPU R15

#define IN_TRANSLATOR(field) at(REG_TRANSLATOR, offsetof(struct translator, field))
#define IN_CPU(field) at(REG_CPU, offsetof(struct cpu, field))
#define MAP_FLAGS offsetof(struct cpu_map, flags)
#define MAP_TRAPS offsetof(struct cpu_map, traps)

enum { NZ = FLAG_N | FLAG_Z, ALL_FLAGS = NZ | FLAG_C | FLAG_V, ANY_READ_TRAP = TRAP_READ | TRAP_STRAY_READ };
/* With ROUTINE_FIND_STORE, in place of a byte to be written. */
enum { NO_BYTE = 0x100 };

struct writer;
struct step;

enum flow {
    FLOW_ON,        /* to the next instruction, always */
    FLOW_MAY_LEAVE, /* the same, but it has checks of its own */
    FLOW_BRANCH,
    FLOW_AWAY,
};

struct operation {
    char mnemonic[4];
    void (*write)(struct writer *writer, const struct step *step);
    enum use use;
    enum flow flow;
    uint8_t cycles;          /* if it has no use for memory */
    uint8_t reads, sets;     /* flags */
    enum x86_register which; /* that it works on */
    int detail;
};

/* Where the carry is to be had. From any but the first, REG_CARRY need not hold it. */
enum carry { CARRY_IN_REGISTER, CARRY_CLEAR, CARRY_SET, CARRY_IN_HOST, CARRY_INVERTED_IN_HOST };

/* An instruction, as planned. */
struct step {
    const struct operation *operation;
    enum address_mode mode;
    uint16_t pc, next, operand;
    uint8_t opcode;
    bool opcode_is_steady, operand_is_steady;
    bool is_trusted; /* all that it can reach is fixed RAM, with nothing to check in the map */
    bool is_io;
    bool is_head;        /* it checks the time for itself and those that follow, up to the next head */
    bool runs_on;        /* the step after it in the plan is the next instruction */
    uint8_t cycles;      /* at least */
    uint8_t wanted;      /* the flags that may be looked at before they are next set */
    enum carry carry;    /* as it starts */
    bool host_has_nz;    /* likewise, in its own flags */
    unsigned since_head; /* about the most cycles from the start of one to its own */
    unsigned lead;       /* the most cycles from its start to that of the last step before a head */
    struct step *joins;  /* for a branch forwards to a step that is no head */
    x86_label entry, other_version;
    x86_label join; /* where such a branch comes in, with the time paid */
};

struct writer {
    struct translator *translator;
    struct code_page *page;
    const struct operation *operations[256]; /* NULL for those left to the exact core */

    struct step steps[PAGE_BYTES * VERSIONS];
    size_t step_count;
    x86_label entries[PAGE_BYTES], routines[ROUTINE_COUNT];

    /* As of the step being written */
    int owed; /* cycles that have not yet been added to REG_TIME */
    x86_label exit;
    bool is_counted; /* in the ledger */
    struct x86 x86;
};

static inline bool mode_may_carry(enum address_mode mode)
{
    return mode == MODE_ABSOLUTE_X || mode == MODE_ABSOLUTE_Y || mode == MODE_INDIRECT_Y;
}

/* Of a branch, or a jump that names it. */
static inline uint16_t step_target(const struct step *step)
{
    return step->mode == MODE_RELATIVE ? (uint16_t)(step->next + (int8_t)step->operand) : step->operand;
}

/* If it is taken. */
static inline unsigned branch_cycles(const struct step *step)
{
    return step->cycles + 1U + (step_target(step) >> 8 != step->next >> 8);
}

/* Whether it has its byte with no sum or test, which would change the host's flags. */
static inline bool step_is_direct(const struct step *step)
{
    bool is_named = step->mode == MODE_ZERO_PAGE || step->mode == MODE_ABSOLUTE;
    return step->mode <= MODE_RELATIVE || (is_named && step->operand_is_steady && step->is_trusted);
}

/* Whether anything but the time is looked at before it starts. */
static inline bool step_is_tested(const struct writer *writer, const struct step *step)
{
    const struct translator *translator = writer->translator;
    return !step->opcode_is_steady || (translator->traps_seen[step->pc] & TRAP_EXECUTE) ||
           translator->checked_registers || translator->posts;
}

static inline bool step_has_checks(const struct writer *writer, const struct step *step)
{
    return step->is_head || step_is_tested(writer, step);
}

/* plan.c: fills in the steps and entries. */
void plan_page(struct writer *writer);

/* flow.c: the rest of each step, once they are in order. */
void flow_plan(struct writer *writer);

/* writer.c */
/* Leaves the step to the exact core, if the condition holds. */
void leave_if(struct writer *writer, const struct step *step, enum x86_condition condition);
void leave_if_any(struct writer *writer, const struct step *step, struct x86_operand byte, unsigned bits);
/* Brings REG_TIME to this many cycles after the step's start. The host's flags stay. */
void pay_time(struct writer *writer, int cycles);
/* These want the time paid. */
void go_to(struct writer *writer, enum x86_condition condition, uint16_t pc);
void go_to_rax(struct writer *writer);

/* operands.c */
/* The step's own operand bytes, as they are when it runs. */
struct x86_operand operand_byte(const struct writer *writer, const struct step *step, unsigned which);
void operand_word_to_rax(struct writer *writer, const struct step *step);
/* Returns whether it is indexed in a way that may carry, perhaps past 16 bits. */
bool operand_address_to_rax(struct writer *writer, const struct step *step);
/* Makes every check, and gives the byte that the step works on. It may rest on RAX, but RCX and RDX are free. */
struct x86_operand operand_find(struct writer *writer, const struct step *step);
/* The same for a read from the address in RAX. */
struct x86_operand operand_find_rax(struct writer *writer, const struct step *step);
/* Makes the access. A byte read is in RAX. */
void operand_use_io(struct writer *writer, const struct step *step);

/* operations.c */
const struct operation *operation_for(enum cpu_type type, uint8_t opcode);
/* What an instruction does to the flags and, shifted up past them, the host's registers that hold the 6502's. */
struct effects {
    unsigned needs, changes;
    bool are_all; /* it does nothing else but read a byte that it names, or jump */
};
struct effects operation_effects(const struct step *step);
/* Whether it is an increment or a decrement, by its `detail`. */
bool operation_only_counts(const struct step *step);
/* Where it leaves the carry. */
enum carry operation_carry_after(const struct step *step);
bool operation_leaves_nz_in_host(const struct step *step);

/* What a store writes. RSP stands for STZ's zero. */
static inline struct x86_operand stored_byte(const struct step *step)
{
    return step->operation->which == RSP ? value(0) : in(step->operation->which);
}

/* flags.c */
/* These two come straight after the host's instruction that gave the result. */
void flags_note_nz(struct writer *writer, const struct step *step, enum x86_register result);
void flags_note_carry(struct writer *writer, const struct step *step, bool is_inverted);
/* Puts it in the host's own, the way up that is asked for. */
void flags_take_carry(struct x86 *x, const struct step *step, bool is_inverted);
/* For a way in from elsewhere: puts the host's flags as the step expects them, or else jumps to `unexpected`. */
void flags_recall(struct writer *writer, const struct step *step, x86_label unexpected);
/* Returns the condition on which it is taken. */
enum x86_condition flags_test_for_branch(struct writer *writer, const struct step *step);
/* As in P. */
void flags_pack_in_rcx(struct x86 *x, unsigned further_bits);

/* stack.c */
void write_push(struct writer *writer, const struct step *step);
void write_pull(struct writer *writer, const struct step *step);
void write_php(struct writer *writer, const struct step *step);
void write_plp(struct writer *writer, const struct step *step);
void write_txs(struct writer *writer, const struct step *step);
void write_rti(struct writer *writer, const struct step *step);
void write_rts(struct writer *writer, const struct step *step);
/* For a JSR. If its operand is unsteady, RAX has it. */
void stack_push_return_address(struct writer *writer, const struct step *step);

/* jumps.c */
void write_jump(struct writer *writer, const struct step *step);
void write_branch(struct writer *writer, const struct step *step);
/* Makes an address of a low byte in RAX and a high one in RDX. */
void join_rdx_to_rax(struct x86 *x);

/* posting.c */
void posting_write(struct writer *writer, const struct step *step);
/* On leaving a step that has been counted, since the exact core will count it. */
void posting_take_back(struct writer *writer, const struct step *step);
/* Behind ROUTINE_POST and ROUTINE_NOTE_REACH. */
int64_t posting_call_ledger(struct translator *translator, uint32_t x, uint32_t y, int32_t pc_and_s);
int64_t posting_note_reach(struct translator *translator, uint32_t address, uint32_t pc, int32_t kind_and_is_named);

/* waiting.c */
/* A branch or jump to a known place, which takes that many cycles if it goes. */
void jump_or_wait(struct writer *writer, const struct step *step, enum x86_condition condition, uint16_t target,
                  unsigned cycles);
/* Behind ROUTINE_WAIT. */
int64_t waiting_note_turn(struct translator *translator, uint32_t polled, uint32_t pc, int32_t cycles);

/* routines.c */
void routines_write(struct writer *writer);
#endif
