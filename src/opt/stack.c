/* Lets allocas whose lifetimes never overlap share their memory. */
#include "ir/constant.h"
#include "opt/opt.h"
#include "opt/pointers.h"

enum { MOST_SHARERS = 64, MOST_SWEEPS = 16 };

typedef uint64_t Sharers; /* a bit for each */

typedef struct {
    Value alloca;
    uint64_t size;
    Sharers conflicts;
} Sharer;

typedef struct {
    Function *function;
    PointerTrace trace;
    Sharer sharers[MOST_SHARERS]; /* the largest first */
    uint32_t count;
    uint8_t *numbers; /* by value: its place among the sharers, from 1 */
    Sharers *live_in; /* by block */
} Sharing;

/* False if a marker's pointer cannot be traced, as it might then stand for any alloca. */
static bool find_marked(const Sharing *sharing, bool *is_marked)
{
    const Body *body = &sharing->function->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (opcode_of(body, value) != OP_LIFETIME_START)
                continue;
            Derivation derivation = derivation_of(&sharing->trace, at(body, value)->a);
            if (!derivation.root || derivation.offset != 0)
                return false;
            is_marked[derivation.root] = true;
        }
    }
    return true;
}

static void choose_sharers(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    bool *is_marked = NEW(sharing->function->scratch, bool, body->instructions.count);
    if (!find_marked(sharing, is_marked))
        return;
    EACH_INSTRUCTION(value, body, ENTRY_BLOCK) {
        uint64_t size;
        if (!is_marked[value] || opcode_of(body, value) != OP_ALLOCA ||
            !constant_read(body, at(body, value)->a, &size))
            continue;
        uint32_t place = sharing->count;
        sharing->count = min_u32(sharing->count + 1, MOST_SHARERS);
        for (; place > 0 && sharing->sharers[place - 1].size < size; place--) {
            if (place < MOST_SHARERS)
                sharing->sharers[place] = sharing->sharers[place - 1];
        }
        if (place < MOST_SHARERS)
            sharing->sharers[place] = (Sharer){.alloca = value, .size = size};
    }
}

static Sharers pass_marker(Sharing *sharing, const Instruction *marker, Sharers live)
{
    Derivation derivation = derivation_of(&sharing->trace, marker->a);
    uint32_t number = sharing->numbers[derivation.root];
    if (number == 0 || derivation.offset != 0)
        return live;
    Sharers self = UINT64_C(1) << (number - 1);
    if (marker->opcode == OP_LIFETIME_END)
        return live & ~self;
    sharing->sharers[number - 1].conflicts |= live;
    return live | self;
}

/* Whether another sweep is needed. */
static bool sweep(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    const Site *site = sharing->trace.accesses.items;
    const Site *end = site + sharing->trace.accesses.count;
    bool has_changed = false;
    EACH_BLOCK(block, body) {
        Sharers live = sharing->live_in[block];
        for (; site < end && site->block == block; site++) {
            if (opcode_is_lifetime_marker(opcode_of(body, site->value)))
                live = pass_marker(sharing, at(body, site->value), live);
        }
        EACH(index, block_at(body, block)->edge_count) {
            BlockId target = block_edge(body, block, index)->target;
            has_changed |= target <= block && (live & ~sharing->live_in[target]);
            sharing->live_in[target] |= live;
        }
    }
    return has_changed;
}

/* The earliest takes the size of the largest, and the others become copies of it. */
static void unite(Sharing *sharing, Sharers group)
{
    const Body *body = &sharing->function->body;
    Instruction united = *at(body, sharing->sharers[trailing_zeros(group)].alloca);
    Value earliest = UINT32_MAX;
    for (Sharers rest = group; rest; rest &= rest - 1) {
        Value alloca = sharing->sharers[trailing_zeros(rest)].alloca;
        earliest = min_u32(earliest, alloca);
        united.detail = (uint8_t)max_u32(united.detail, at(body, alloca)->detail);
    }
    for (Sharers rest = group; rest; rest &= rest - 1)
        replace_by_copy(sharing->function, sharing->sharers[trailing_zeros(rest)].alloca, earliest);
    *at(body, earliest) = united;
}

static void form_groups(Sharing *sharing)
{
    const Body *body = &sharing->function->body;
    for (Sharers left = low_mask(sharing->count); left;) {
        Type type = type_of(body, sharing->sharers[trailing_zeros(left)].alloca);
        Sharers group = 0, conflicts = 0;
        EACH(index, sharing->count) {
            const Sharer *sharer = &sharing->sharers[index];
            if (!((left & ~conflicts) >> index & 1) || (sharer->conflicts & group) ||
                type_of(body, sharer->alloca) != type)
                continue;
            group |= UINT64_C(1) << index;
            conflicts |= sharer->conflicts;
        }
        unite(sharing, group);
        left &= ~group;
    }
}

void share_stack_slots(Function *function, const Target *target)
{
    (void)target;
    const Body *body = &function->body;
    if (!body_has(body, OP_ALLOCA) || !body_has(body, OP_LIFETIME_END))
        return;
    Sharing sharing = {.function = function, .trace = trace_allocas(function, NULL)};
    choose_sharers(&sharing);
    if (sharing.count < 2)
        return;
    sharing.numbers = NEW(function->scratch, uint8_t, body->instructions.count);
    sharing.live_in = NEW(function->scratch, Sharers, body->blocks.count);
    EACH(index, sharing.count)
        sharing.numbers[sharing.sharers[index].alloca] = (uint8_t)(index + 1);
    EACH(attempt, MOST_SWEEPS) {
        if (!sweep(&sharing)) {
            form_groups(&sharing);
            return;
        }
    }
}
