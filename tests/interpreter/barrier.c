/* The barriers of a block: bar and barrier, with .sync, .arrive and .red. */
#include "decoder.h"
#include "machine.h"

#include <inttypes.h>

typedef enum Role { SYNCHRONIZE, ARRIVE, COUNT_VOTES, ALL_VOTES, ANY_VOTE } Role;

enum { RESULT, NUMBER_OF_BARRIER, THREAD_COUNT, VOTE };

static void release(Machine *machine, uint32_t number)
{
    Barrier barrier = machine->barriers[number];
    machine->barriers[number] = (Barrier){0};
    for (uint32_t i = 0; i < machine->thread_count; i++) {
        Thread *thread = &machine->threads[i];
        if (thread->state != WAITING_AT_BARRIER || thread->barrier != number)
            continue;
        Role role = thread->current->variant;
        put(thread, thread->current, RESULT,
            role == ALL_VOTES  ? barrier.votes == barrier.arrived
            : role == ANY_VOTE ? barrier.votes != 0
                               : barrier.votes);
        thread->state = YIELDED;
    }
}

/* An aligned barrier is one instruction for the whole warp. */
static void check_convergence(const Thread *thread, const Instruction *instruction)
{
    const Machine *machine = thread->machine;
    uint32_t first = thread->number - thread->number % WARP_SIZE;
    for (uint32_t i = first; i < smaller(first + WARP_SIZE, machine->thread_count); i++) {
        const Thread *other = &machine->threads[i];
        if (other->state != WAITING_AT_BARRIER)
            continue;
        if (other->current != instruction)
            fault("divergent barrier: another lane of the warp waits at line %" PRIu32,
                  other->current->line);
        return;
    }
}

static void arrive(Thread *thread, const Instruction *instruction)
{
    Machine *machine = thread->machine;
    uint64_t number = get(thread, instruction, NUMBER_OF_BARRIER), expected = machine->thread_count;
    if (number >= BARRIER_COUNT)
        fault("there is no barrier %" PRIu64, number);
    if (instruction->flags & HAS_COUNT) {
        uint64_t count = get(thread, instruction, THREAD_COUNT);
        if (!count || count % WARP_SIZE)
            fault("a barrier's thread count must be a multiple of the warp size");
        /* A last warp that is not full counts as a whole one. */
        expected = count == round_up(expected, WARP_SIZE) ? expected : count;
    }
    if (instruction->flags & ALIGNED)
        check_convergence(thread, instruction);
    Barrier *barrier = &machine->barriers[number];
    barrier->votes += get_predicate(thread, instruction, VOTE);
    thread->barrier = (uint32_t)number;
    thread->state = instruction->variant == ARRIVE ? YIELDED : WAITING_AT_BARRIER;
    if (++barrier->arrived == expected)
        release(machine, thread->barrier);
}

static bool two_operands_remain(Lexer lexer)
{
    while (lexer.kind != END && !looking_at(&lexer, ";"))
        if (text_is(advance(&lexer), ","))
            return true;
    return false;
}

static void decode_barrier(Decoder *decoder)
{
    Instruction *instruction = &decoder->instruction;
    take(decoder, ".cta");
    if (take(decoder, ".aligned") || text_is(decoder->mnemonic.opcode, "bar"))
        instruction->flags |= ALIGNED;
    bool reduces = take(decoder, ".red");
    instruction->variant = (uint8_t)require_one_of(decoder, ".sync .arrive .popc .and .or");
    if (decoder->mnemonic.modifier_count)
        fail_unsupported(decoder);
    if (reduces)
        read_destination(decoder, require_type(decoder, 0), EXACT);
    else
        add_operand(decoder, SINK_SLOT);
    read_source(decoder, &type_u32, EXACT);
    if (reduces ? two_operands_remain(decoder->lexer) : has_operand(decoder)) {
        instruction->flags |= HAS_COUNT;
        read_source(decoder, &type_u32, EXACT);
    } else {
        add_operand(decoder, ZERO_SLOT);
    }
    if (reduces)
        read_predicate_source(decoder);
}

const Rule barrier_rules[] = {
    {"bar", .execute = arrive, .decode = decode_barrier},
    {"barrier", .execute = arrive, .decode = decode_barrier},
    {0},
};
