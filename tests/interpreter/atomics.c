/* atom and red, and the fences and hints that one thread at a time has no use for. */
#include "decoder.h"
#include "machine.h"

#include <string.h>

typedef enum Update { AND, OR, XOR, EXCHANGE, SWAP_IF_EQUAL, ADD, UP, DOWN, MIN, MAX } Update;

static uint64_t updated(const Instruction *instruction, Space space, uint64_t old, uint64_t value)
{
    const Type *type = instruction->type;
    Update update = instruction->variant;
    /* atom.add.f32 flushes subnormals in global memory, but not in shared memory. */
    if (type->kind == FLOAT && update == ADD)
        return float_add(type, type == &type_f32 && space == GLOBAL ? FLUSH : 0, old, value);
    if (type->kind == FLOAT && (update == MIN || update == MAX))
        return float_extreme(type, 0, update == MAX, old, value);
    switch (update) {
    case AND: return old & value;
    case OR: return old | value;
    case XOR: return old ^ value;
    case ADD: return old + value;
    case UP: return old >= value ? 0 : old + 1;
    case DOWN: return old == 0 || old > value ? value : old - 1;
    case MIN: return integer_less(type, old, value) ? old : value;
    case MAX: return integer_less(type, old, value) ? value : old;
    default: return value;
    }
}

/* Operands: `count` destinations, the address, for cas `count` expected values, and `count` new
 * values. A .b128 counts as two elements of 64 bits. */
static void update_atomically(Thread *thread, const Instruction *instruction)
{
    unsigned count = instruction->count, size = (unsigned)smaller(instruction->type->bits, 64) / 8;
    uint64_t address = effective_address(thread, instruction, count);
    uint8_t *bytes = reach(thread, instruction->space, address, count * size, WRITE);
    Space space = instruction->space;
    if (space == GENERIC)
        space = space_at(thread->machine->memory, address);
    if (space != GLOBAL && space != SHARED)
        fault("wrong state space: an atomic operation on %s memory", space_name(space));

    bool is_swap = instruction->variant == SWAP_IF_EQUAL, may_store = true, changed = false;
    uint64_t old[8] = {0};
    for (unsigned i = 0; i < count; i++) {
        memcpy(&old[i], bytes + i * size, size);
        may_store &= !is_swap || old[i] == get(thread, instruction, count + 1 + i);
    }
    for (unsigned i = 0; may_store && i < count; i++) {
        uint64_t value = get(thread, instruction, (is_swap ? 2 : 1) * count + 1 + i);
        value = updated(instruction, space, old[i], value);
        changed |= memcmp(bytes + i * size, &value, size) != 0;
        memcpy(bytes + i * size, &value, size);
    }
    for (unsigned i = 0; i < count; i++)
        put(thread, instruction, i, old[i]);
    /* A thread whose atomic changes nothing may be polling. */
    if (!changed)
        thread->state = YIELDED;
}

static void decode_atomic(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    instruction->space = (uint8_t)take_space(decoder);
    instruction->variant =
        (uint8_t)require_one_of(decoder, ".and .or .xor .exch .cas .add .inc .dec .min .max");
    take_one_of(decoder, ".relaxed .acquire .release .acq_rel");
    take_one_of(decoder, ".cta .cluster .gpu .sys");
    take(decoder, ".noftz");
    bool has_policy = take(decoder, ".L2::cache_hint");
    const Type *type = require_type(decoder, 0);
    unsigned elements = take_vector(decoder);
    if (decoder->mnemonic.modifier_count || type->bits < 16 || elements * type->bits > 128)
        fail_unsupported(decoder);
    instruction->count = (uint8_t)(type->bits > 64 ? 2 : elements);
    if (text_is(decoder->mnemonic.opcode, "atom"))
        read_destinations(decoder, type, elements, EXACT);
    while (decoder->operand_count < instruction->count)
        add_operand(decoder, SINK_SLOT);
    read_address(decoder);
    read_sources(decoder, type, elements, EXACT);
    if (instruction->variant == SWAP_IF_EQUAL)
        read_sources(decoder, type, elements, EXACT);
    if (has_policy)
        read_source(decoder, &type_u64, EXACT);
}

static void do_nothing(Thread *thread, const Instruction *instruction)
{
    (void)thread, (void)instruction;
}

static void yield(Thread *thread, const Instruction *instruction)
{
    (void)instruction;
    thread->state = YIELDED;
}

static void ignore_the_rest(Decoder *decoder)
{
    decoder->mnemonic.modifier_count = 0;
    while (has_operand(decoder) && decoder->lexer.kind != END)
        advance(&decoder->lexer);
}

#define NO_EFFECT .execute = do_nothing, .decode = ignore_the_rest

const Rule atomic_rules[] = {
    {"atom", .execute = update_atomically, .decode = decode_atomic},
    {"red", .execute = update_atomically, .decode = decode_atomic},
    {"nanosleep", .execute = yield, .decode = ignore_the_rest},
    {"fence", NO_EFFECT},
    {"membar", NO_EFFECT},
    {"prefetch", NO_EFFECT},
    {"prefetchu", NO_EFFECT},
    {"createpolicy", NO_EFFECT},
    {"applypriority", NO_EFFECT},
    {"griddepcontrol", NO_EFFECT},
    {"setmaxnreg", NO_EFFECT},
    {"pmevent", NO_EFFECT},
    {"cp.async.commit_group", NO_EFFECT},
    {"cp.async.wait_group", NO_EFFECT},
    {"cp.async.wait_all", NO_EFFECT},
    {0},
};
