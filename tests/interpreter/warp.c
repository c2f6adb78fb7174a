/* The meeting of lanes, and shfl, vote, match, redux, elect, activemask and bar.warp.sync. */
#include "warp.h"

enum { MEMBER_MASK = OPERAND_LIMIT - 1 };

static void wait_for_lanes(Thread *thread, const Instruction *instruction)
{
    thread->member_mask = (uint32_t)get(thread, instruction, MEMBER_MASK);
    if (!(thread->member_mask >> thread->number % WARP_SIZE & 1))
        fault("the lane is not in its own member mask, 0x%08x", thread->member_mask);
    thread->state = WAITING_FOR_LANES;
}

static void wait_for_convergence(Thread *thread, const Instruction *instruction)
{
    (void)instruction;
    thread->state = WAITING_FOR_CONVERGENCE;
}

void gather_lanes(Decoder *decoder, Slot member_mask, const WarpOperation *operation)
{
    decoder->instruction.operands[MEMBER_MASK] = member_mask;
    decoder->instruction.execute = wait_for_lanes;
    decoder->instruction.detail = operation;
}

/* Without .sync there is no mask, and whichever lanes are there take part. */
static void read_member_mask(Decoder *decoder, const WarpOperation *operation)
{
    if (take(decoder, ".sync")) {
        read_source(decoder, &type_u32, EXACT);
        gather_lanes(decoder, decoder->instruction.operands[decoder->operand_count - 1], operation);
    } else {
        decoder->instruction.execute = wait_for_convergence;
        decoder->instruction.detail = operation;
    }
}

static bool waits_with(const Thread *leader, const Thread *other)
{
    if (other->state != leader->state)
        return false;
    const Instruction *first = leader->current, *second = other->current;
    if (leader->state == WAITING_FOR_CONVERGENCE)
        return first == second;
    return leader->member_mask == other->member_mask && first->detail == second->detail &&
           first->variant == second->variant && first->type == second->type;
}

static bool release_groups(Thread *warp, unsigned lane_count, ThreadState state)
{
    uint32_t live = 0, seen = 0;
    for (unsigned lane = 0; lane < lane_count; lane++)
        live |= (uint32_t)(warp[lane].state != EXITED) << lane;
    bool released = false;
    for (unsigned leader = 0; leader < lane_count; leader++) {
        if (warp[leader].state != state || seen >> leader & 1)
            continue;
        Group group = {warp, 0};
        for (unsigned lane = leader; lane < lane_count; lane++)
            group.members |= (uint32_t)waits_with(&warp[leader], &warp[lane]) << lane;
        seen |= group.members;
        if (state == WAITING_FOR_LANES && group.members != (warp[leader].member_mask & live))
            continue;
        warp->machine->running = &warp[leader];
        const WarpOperation *operation = warp[leader].current->detail;
        operation->run(&group);
        EACH(lane, &group)
            warp[lane].state = RUNNING;
        released = true;
    }
    return released;
}

/* Convergence comes last, to give the most lanes the chance to join it. */
bool release_lanes(Thread *warp, unsigned lane_count)
{
    return release_groups(warp, lane_count, WAITING_FOR_LANES) ||
           release_groups(warp, lane_count, WAITING_FOR_CONVERGENCE);
}

enum { UP, DOWN, BUTTERFLY, INDEX };

/* The lane to read from, or -1 if that is out of range. */
static int shuffle_source(unsigned mode, int lane, uint64_t distance, uint64_t control)
{
    int step = distance & 31, clamp = control & 31, segment = control >> 8 & 31;
    int bound = (lane & segment) | (clamp & ~segment);
    if (mode == UP)
        return lane - step >= bound ? lane - step : -1;
    int source = mode == DOWN        ? lane + step
                 : mode == BUTTERFLY ? lane ^ step
                                     : (lane & segment) | (step & ~segment);
    return source <= bound ? source : -1;
}

static void shuffle(const Group *group)
{
    uint64_t values[WARP_SIZE], seed = group->warp->machine->memory->seed;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        values[lane] = group->members >> lane & 1 ? lane_operand(group, lane, 2)
                                                  : (uint32_t)junk(seed * WARP_SIZE + lane);
    unsigned mode = instruction_of(group)->variant;
    EACH(lane, group) {
        int source = shuffle_source(mode, (int)lane, lane_operand(group, lane, 3),
                                    lane_operand(group, lane, 4));
        set_lane_operand(group, lane, 0, values[source < 0 ? (int)lane : source]);
        set_lane_operand(group, lane, 1, source >= 0);
    }
}

static void decode_shuffle(Decoder *decoder)
{
    static const WarpOperation operation = {shuffle};
    decoder->instruction.variant = (uint8_t)require_one_of(decoder, ".up .down .bfly .idx");
    read_second_destination(decoder);
    for (int i = 0; i < 3; i++)
        read_source(decoder, &type_u32, EXACT);
    read_member_mask(decoder, &operation);
}

static void broadcast(const Group *group, uint64_t value)
{
    EACH(lane, group)
        set_lane_operand(group, lane, 0, value);
}

enum { ALL, ANY, UNIFORM, BALLOT };

static void vote(const Group *group)
{
    uint32_t ballot = 0;
    EACH(lane, group) {
        const Thread *thread = &group->warp[lane];
        ballot |= (uint32_t)get_predicate(thread, thread->current, 1) << lane;
    }
    switch (instruction_of(group)->variant) {
    case ALL: broadcast(group, ballot == group->members); break;
    case ANY: broadcast(group, ballot != 0); break;
    case UNIFORM: broadcast(group, ballot == 0 || ballot == group->members); break;
    default: broadcast(group, ballot);
    }
}

static void decode_vote(Decoder *decoder)
{
    static const WarpOperation operation = {vote};
    decoder->instruction.variant = (uint8_t)require_one_of(decoder, ".all .any .uni .ballot");
    read_predicate_source(decoder);
    read_member_mask(decoder, &operation);
}

static void match(const Group *group)
{
    uint32_t equals[WARP_SIZE] = {0};
    EACH(lane, group)
        EACH(other, group)
            equals[lane] |=
                (uint32_t)(lane_operand(group, lane, 2) == lane_operand(group, other, 2)) << other;
    bool needs_all = instruction_of(group)->variant == ALL;
    EACH(lane, group) {
        bool all_match = equals[lane] == group->members;
        set_lane_operand(group, lane, 0, needs_all && !all_match ? 0 : equals[lane]);
        set_lane_operand(group, lane, 1, all_match);
    }
}

static void decode_match(Decoder *decoder)
{
    static const WarpOperation operation = {match};
    decoder->instruction.variant = (uint8_t)require_one_of(decoder, ".all .any");
    read_destination(decoder, &type_u32, OR_WIDER);
    read_second_destination(decoder);
    read_source(decoder, require_type(decoder, 0), EXACT);
    read_member_mask(decoder, &operation);
}

enum { MINIMUM, MAXIMUM, ADD, AND, OR, XOR };

static uint64_t reduce_pair(const Instruction *instruction, uint64_t left, uint64_t right)
{
    const Type *type = instruction->type;
    bool is_maximum = instruction->variant == MAXIMUM;
    switch (instruction->variant) {
    case ADD: return (uint32_t)(left + right);
    case AND: return left & right;
    case OR: return left | right;
    case XOR: return left ^ right;
    default:
        if (type->kind == FLOAT)
            return float_extreme(type, instruction->flags, is_maximum, left, right);
        return integer_less(type, left, right) == is_maximum ? right : left;
    }
}

static void reduce(const Group *group)
{
    uint64_t result = lane_operand(group, first_lane(group), 1);
    EACH(lane, group)
        if (lane != first_lane(group))
            result = reduce_pair(instruction_of(group), result, lane_operand(group, lane, 1));
    broadcast(group, result);
}

static void decode_reduce(Decoder *decoder)
{
    static const WarpOperation operation = {reduce};
    decoder->instruction.variant = (uint8_t)require_one_of(decoder, ".min .max .add .and .or .xor");
    read_member_mask(decoder, &operation);
}

static void elect(const Group *group)
{
    broadcast(group, first_lane(group));
    EACH(lane, group)
        set_lane_operand(group, lane, 1, lane == first_lane(group));
}

static void decode_elect(Decoder *decoder)
{
    static const WarpOperation operation = {elect};
    read_second_destination(decoder);
    read_member_mask(decoder, &operation);
}

static void report_members(const Group *group)
{
    broadcast(group, group->members);
}

static const WarpOperation report_operation = {report_members};

static void decode_active_mask(Decoder *decoder)
{
    read_member_mask(decoder, &report_operation);
}

static void decode_warp_barrier(Decoder *decoder)
{
    add_operand(decoder, SINK_SLOT);
    read_member_mask(decoder, &report_operation);
}

const Rule warp_rules[] = {
    {"shfl", "t", .decode = decode_shuffle},
    {"vote", "t", .decode = decode_vote},
    {"match", .decode = decode_match},
    {"redux", "tt", .decode = decode_reduce, .flags = KEEP_NAN | ABSOLUTE},
    {"elect", "u", .decode = decode_elect},
    {"activemask", "t", .decode = decode_active_mask},
    {"bar.warp", .decode = decode_warp_barrier},
    {0},
};
