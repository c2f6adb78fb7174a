/* The special registers that keep their value while a thread runs. */
#include "decoder.h"
#include "machine.h"

static uint64_t thread_index(const Thread *thread, unsigned axis)
{
    const uint64_t *block = thread->machine->launch->block;
    uint64_t rest = thread->number;
    for (unsigned i = 0; i < axis; i++)
        rest /= block[i];
    return rest % block[axis];
}

static uint64_t block_size(const Thread *thread, unsigned axis)
{
    return thread->machine->launch->block[axis];
}

static uint64_t block_index(const Thread *thread, unsigned axis)
{
    return thread->machine->block_index[axis];
}

static uint64_t grid_size(const Thread *thread, unsigned axis)
{
    return thread->machine->launch->grid[axis];
}

static uint64_t thread_number_digit(const Thread *thread, unsigned digit)
{
    return digit ? thread->number / WARP_SIZE : thread->number % WARP_SIZE;
}

enum { BELOW = 1, OWN = 2, ABOVE = 4 };

static uint64_t lane_mask(const Thread *thread, unsigned lanes)
{
    uint32_t own = 1u << thread->number % WARP_SIZE, below = own - 1;
    return (lanes & BELOW ? below : 0) | (lanes & OWN ? own : 0) |
           (lanes & ABOVE ? ~(below | own) : 0);
}

static uint64_t dynamic_shared_size(const Thread *thread, unsigned unused)
{
    (void)unused;
    return thread->machine->launch->shared_bytes;
}

static uint64_t fixed(const Thread *thread, unsigned value)
{
    (void)thread;
    return value;
}

enum { BY_AXIS = 1000 };

/* The machine has one multiprocessor, and every cluster is one block. */
static const struct {
    const char *name;
    ReadSpecial *read;
    unsigned index;
} special_registers[] = {
    {"%tid", thread_index, BY_AXIS},
    {"%ntid", block_size, BY_AXIS},
    {"%ctaid", block_index, BY_AXIS},
    {"%nctaid", grid_size, BY_AXIS},
    {"%clusterid", block_index, BY_AXIS},
    {"%nclusterid", grid_size, BY_AXIS},
    {"%cluster_ctaid", fixed, 0},
    {"%cluster_nctaid", fixed, 1},
    {"%cluster_ctarank", fixed, 0},
    {"%cluster_nctarank", fixed, 1},
    {"%is_explicit_cluster", fixed, 0},
    {"%laneid", thread_number_digit, 0},
    {"%warpid", thread_number_digit, 1},
    {"%nwarpid", fixed, 64},
    {"%smid", fixed, 0},
    {"%nsmid", fixed, 1},
    {"%gridid", fixed, 1},
    {"%lanemask_eq", lane_mask, OWN},
    {"%lanemask_lt", lane_mask, BELOW},
    {"%lanemask_le", lane_mask, BELOW | OWN},
    {"%lanemask_gt", lane_mask, ABOVE},
    {"%lanemask_ge", lane_mask, ABOVE | OWN},
    {"%dynamic_smem_size", dynamic_shared_size, 0},
};

static bool has_prefix(Text name, const char *prefix)
{
    name.length = smaller(name.length, text_of(prefix).length);
    return text_is(name, prefix);
}

static bool is_unmodelled(Text name)
{
    static const char *const prefixes[] = {
        "%envreg",        "%pm",    "%total_smem", "%aggr_smem", "%reserved_smem",
        "%current_graph", "%clock", "%globaltimer"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (has_prefix(name, prefixes[i]))
            return true;
    return false;
}

bool find_special_register(Lexer *lexer, Patch *patch)
{
    for (size_t i = 0; i < COUNT_OF(special_registers); i++) {
        if (!accept(lexer, special_registers[i].name))
            continue;
        *patch = (Patch){.special = special_registers[i].read, .index = special_registers[i].index};
        unsigned axis = accept(lexer, ".x")   ? 0
                        : accept(lexer, ".y") ? 1
                        : accept(lexer, ".z") ? 2
                                              : 3;
        if (patch->index != BY_AXIS)
            return true;
        if (axis == 3)
            fail(UNSUPPORTED, lexer->line, "%s needs .x, .y or .z", special_registers[i].name);
        patch->index = axis;
        return true;
    }
    if (is_unmodelled(lexer->token))
        fail(UNSUPPORTED, lexer->line, "%.*s is not supported", SPELL(lexer->token));
    return false;
}
