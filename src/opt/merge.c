/* Merges neighbouring loads, and neighbouring stores, of one block into vector accesses. A merged
 * load stands where its first member stood, and a merged store where its last did. */
#include "ir/uses.h"
#include "opt/alias.h"
#include "opt/edit.h"
#include "opt/opt.h"
#include "opt/pointers.h"
#include "opt/reinterpret.h"

enum {
    REACH = 48, /* how many memory operations away a neighbour is looked for */
    WIDEST = 32,
    FILTER_BITS = 9, /* of a hash of where an access starts */
};

typedef enum { EVENT_GONE, EVENT_LOAD, EVENT_STORE, EVENT_BARRIER } EventKind;

typedef struct {
    Value members[WIDEST]; /* by address */
    uint32_t count;
    Value anchor; /* the member whose place it takes */
    Extent extent;
    Type type;
    Value loaded;
} Group;

typedef struct {
    Extent extent;
    Group *group; /* that it has joined, or NULL */
    Value value;
    uint8_t kind;
    uint8_t manner;
    uint8_t widest; /* the most bytes of a group that starts with it */
} Event;

typedef struct {
    Value value;
    BlockId block;
    Group *group;
} Member;

typedef struct {
    Function *function;
    const Target *target;
    ARRAY(Event) events;   /* of the current block */
    Indices leaders;       /* those of them that may start a group */
    ARRAY(Member) members; /* of all groups, in the order of the blocks */
    uint32_t *uses;        /* NULL until they are needed */
} Merger;

static bool has_mergeable_type(const Function *function, Type type)
{
    if (type_is_aggregate(type))
        return false;
    type = type_without_pointers(function->types, type);
    return type_element_bits(type) >= 8 && type_element_bits(type) <= 64 &&
           is_power_of_two(type_bits(type));
}

static bool may_touch_memory(const Instruction *instruction)
{
    if (!opcode_is(instruction->opcode, READS | WRITES | HAS_EFFECTS))
        return false;
    return !opcode_is(instruction->opcode, HAS_EFFECTS) || (instruction->flags & EFFECTS);
}

/* The machine reads a kernel's parameters as operands, with no load to save. */
static bool is_free_to_read(const Merger *merger, uint32_t space)
{
    return space == target_space(merger->target, SPACE_PARAMETER) &&
           symbol_is_kernel(merger->function->symbol);
}

/* Gives each event only its value. The terminator needs none, as nothing is moved past it. */
static void list_events(Merger *merger, const Block *block)
{
    const Instruction *instructions = merger->function->body.instructions.items;
    merger->events.count = 0;
    for (Value value = block->first + block->phi_count; value < block->end - 1; value++)
        if (may_touch_memory(&instructions[value]))
            PUSH(merger->function->scratch, merger->events,
                 (Event){.value = value, .kind = EVENT_BARRIER});
}

static uint32_t hash_of_place(const Event *event, uint32_t distance)
{
    uint32_t place = (uint32_t)event->extent.offset + distance + (event->extent.base << 12) +
                     ((uint32_t)event->kind << 30);
    return place * UINT32_C(0x9E3779B1) >> (32 - FILTER_BITS);
}

/* The most bytes that an access from this one's address on may have. */
static uint32_t widest_from(const Merger *merger, const Event *event)
{
    const Function *function = merger->function;
    const Instruction *access = at(&function->body, event->value);
    if (is_free_to_read(merger, event->extent.space) ||
        !has_mergeable_type(function, accessed_type(&function->body, access)))
        return 0;
    uint32_t widest = min_u32(target_widest_access(merger->target, event->extent.space), WIDEST);
    uint32_t align = (uint32_t)min_u64(instruction_align(access), widest);
    return align == widest ? align
                           : (uint32_t)min_u64(known_alignment(function, access->a, align), widest);
}

/* Most accesses have none that starts where they end. A filter tells so, before anything is asked
 * about alignment. Returns the most bytes that a group might have. */
static uint32_t find_leaders(Merger *merger)
{
    Function *function = merger->function;
    uint64_t starts[(1 << FILTER_BITS) / 64] = {0};
    EACH(index, merger->events.count) {
        Event *event = &merger->events.items[index];
        const Instruction *access = &function->body.instructions.items[event->value];
        if ((access->opcode != OP_LOAD && access->opcode != OP_STORE) ||
            !access_is_simple(access->access))
            continue;
        event->kind = access->opcode == OP_LOAD ? EVENT_LOAD : EVENT_STORE;
        event->manner = access->access.manner;
        event->extent = extent_of(function, access);
        uint32_t hash = hash_of_place(event, 0);
        starts[hash / 64] |= UINT64_C(1) << hash % 64;
    }
    uint32_t widest = 0;
    merger->leaders.count = 0;
    EACH(index, merger->events.count) {
        Event *event = &merger->events.items[index];
        uint32_t hash = hash_of_place(event, event->extent.size);
        if (!(starts[hash / 64] >> hash % 64 & 1) || event->kind == EVENT_BARRIER)
            continue;
        event->widest = (uint8_t)widest_from(merger, event);
        if (event->widest <= event->extent.size)
            continue;
        widest = max_u32(widest, event->widest);
        PUSH(function->scratch, merger->leaders, index);
    }
    return widest;
}

static bool is_neighbour(const Function *function, const Event *leader, const Event *event,
                         uint32_t width)
{
    const Body *body = &function->body;
    int64_t distance = event->extent.offset - leader->extent.offset;
    return event->extent.base == leader->extent.base && event->kind == leader->kind &&
           !event->group && event->manner == leader->manner &&
           event->extent.size == leader->extent.size && distance >= 0 && distance < width &&
           (distance & (leader->extent.size - 1)) == 0 &&
           has_mergeable_type(function, accessed_type(body, at(body, event->value)));
}

/* Fills `members` with the events that make up `width` bytes from the leader's on, if they all
 * exist. */
static bool find_members(const Merger *merger, uint32_t leader, uint32_t width, uint32_t *members)
{
    const Event *events = merger->events.items;
    uint32_t size = events[leader].extent.size;
    uint64_t missing = low_mask(width / size) - 1;
    members[0] = leader;
    for (int32_t step = 1; step >= -1 && missing; step -= 2) {
        uint32_t index = leader;
        EACH(distance, REACH) {
            index += (uint32_t)step;
            if (index >= merger->events.count || events[index].kind == EVENT_BARRIER || !missing)
                break;
            if (!is_neighbour(merger->function, &events[leader], &events[index], width))
                continue;
            uint32_t lane =
                (uint32_t)(events[index].extent.offset - events[leader].extent.offset) / size;
            if (missing >> lane & 1)
                members[lane] = index;
            missing &= ~(UINT64_C(1) << lane);
        }
    }
    return !missing;
}

static bool can_move(const Merger *merger, uint32_t from, uint32_t to)
{
    const Event *moved = &merger->events.items[from];
    for (uint32_t index = min_u32(from, to) + 1; index < max_u32(from, to); index++) {
        const Event *passed = &merger->events.items[index];
        bool has_store = moved->kind == EVENT_STORE || passed->kind == EVENT_STORE;
        if (passed->kind != EVENT_GONE && has_store && moved->manner == MANNER_PLAIN &&
            passed->manner == MANNER_PLAIN &&
            may_overlap(merger->function, merger->target, &moved->extent, &passed->extent))
            return false;
    }
    return true;
}

/* Lanes of the members' element if they agree on one, and of integers otherwise. */
static Type merged_type(const Function *function, const Group *group)
{
    const Body *body = &function->body;
    Type member = accessed_type(body, at(body, group->members[0]));
    uint32_t size = group->extent.size / group->count;
    EACH(index, group->count) {
        if (accessed_type(body, at(body, group->members[index])) != member)
            member = type_integer(8 * size);
    }
    /* A member must fill whole lanes. */
    if (type_is_vector(member) && size < 4)
        member = type_integer(8 * size);
    if (!type_is_vector(member) && size <= 8)
        return type_vector(member, group->count);
    return type_vector(TYPE_I32, group->extent.size / 4);
}

/* Code that came optimised has too little dead in it to look for. */
static bool is_live(Merger *merger, Value value)
{
    if (!merger->function->is_raw)
        return true;
    if (!merger->uses)
        merger->uses = count_uses(merger->function);
    return merger->uses[value] != 0;
}

static void try_merging(Merger *merger, uint32_t leader, uint32_t width)
{
    Event *events = merger->events.items;
    uint32_t members[WIDEST];
    if (!find_members(merger, leader, width, members))
        return;
    uint32_t count = width / events[leader].extent.size;
    uint32_t anchor = leader;
    EACH(index, count)
        anchor = (events[leader].kind == EVENT_LOAD ? min_u32 : max_u32)(anchor, members[index]);
    Function *function = merger->function;
    EACH(index, count) {
        if (!can_move(merger, members[index], anchor) ||
            !is_live(merger, events[members[index]].value))
            return;
    }
    Group *group = NEW_UNSET(function->scratch, Group, 1);
    group->count = count;
    group->anchor = events[anchor].value;
    group->extent = events[leader].extent;
    group->extent.size = width;
    EACH(index, count) {
        Event *member = &events[members[index]];
        group->members[index] = member->value;
        member->group = group;
        if (members[index] != anchor)
            member->kind = EVENT_GONE;
    }
    group->type = merged_type(function, group);
    events[anchor].extent = group->extent;
}

static void merge_in_block(Merger *merger, BlockId block)
{
    list_events(merger, block_at(&merger->function->body, block));
    if (merger->events.count < 2)
        return;
    for (uint32_t width = find_leaders(merger); width > 1; width /= 2) {
        EACH(index, merger->leaders.count) {
            const Event *event = &merger->events.items[merger->leaders.items[index]];
            if (!event->group && event->widest >= width && event->extent.size < width)
                try_merging(merger, merger->leaders.items[index], width);
        }
    }
    EACH(index, merger->leaders.count ? merger->events.count : 0) {
        const Event *event = &merger->events.items[index];
        if (event->group)
            PUSH(merger->function->scratch, merger->members,
                 (Member){event->value, block, event->group});
    }
}

static Instruction merged_access(Rebuild *rebuild, const Group *group)
{
    Instruction access = *at(rebuild->old, group->anchor);
    access.detail = align_detail(group->extent.size);
    access.a = build_offset(&rebuild->builder, rebuild_value(rebuild, group->extent.base),
                            group->extent.offset);
    return access;
}

static Value load_member(Rebuild *rebuild, Group *group, Value member)
{
    Builder *builder = &rebuild->builder;
    if (member == group->anchor) {
        Instruction load = merged_access(rebuild, group);
        load.type = group->type;
        group->loaded = build(builder, load);
    }
    uint32_t index = 0;
    while (group->members[index] != member)
        index++;
    uint32_t lane_count = type_lanes(group->type) / group->count;
    Value lanes[WIDEST] = {NO_VALUE};
    EACH(lane, lane_count)
        lanes[lane] = build_member(builder, group->loaded, index * lane_count + lane);
    Instruction whole = {.opcode = OP_BUILD,
                         .type = type_vector(type_element(group->type), lane_count)};
    Value value = lane_count == 1 ? lanes[0] : build_list(builder, whole, lanes, lane_count);
    return build_bytes_of(builder, value, 0, type_of(rebuild->old, member));
}

static void store_members(Rebuild *rebuild, const Group *group)
{
    Builder *builder = &rebuild->builder;
    uint32_t lane_count = type_lanes(group->type) / group->count;
    Type member_type = type_vector(type_element(group->type), lane_count == 1 ? 0 : lane_count);
    Value lanes[WIDEST];
    EACH(index, group->count) {
        Value value = rebuild_value(rebuild, at(rebuild->old, group->members[index])->b);
        value = build_bytes_of(builder, value, 0, member_type);
        EACH(lane, lane_count)
            lanes[index * lane_count + lane] =
                lane_count == 1 ? value : build_member(builder, value, lane);
    }
    Instruction store = merged_access(rebuild, group);
    store.b = build_list(builder, (Instruction){.opcode = OP_BUILD, .type = group->type}, lanes,
                         type_lanes(group->type));
    build(builder, store);
}

static void rewrite(Function *function, const Member *member, const Member *end)
{
    Rebuild rebuild;
    edit_start(&rebuild, function);
    EACH_BLOCK(block, rebuild.old) {
        Value next = block_at(rebuild.old, block)->first;
        edit_enter(&rebuild, block);
        for (; member < end && member->block == block; member++) {
            const Instruction *access = at(rebuild.old, member->value);
            edit_copy(&rebuild, next, member->value);
            next = member->value + 1;
            rebuild.builder.location = access->location;
            if (access->opcode == OP_LOAD)
                rebuild.values[member->value] = load_member(&rebuild, member->group, member->value);
            else if (member->value == member->group->anchor)
                store_members(&rebuild, member->group);
        }
        edit_copy(&rebuild, next, block_at(rebuild.old, block)->end - 1);
        edit_leave(&rebuild, block,
                   rebuild_value(&rebuild, block_terminator(rebuild.old, block)->a));
    }
}

void merge_accesses(Function *function, const Target *target)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_LOAD) && !body_has(body, OP_STORE))
        return;
    Merger merger = {.function = function, .target = target};
    EACH_BLOCK(block, body)
        merge_in_block(&merger, block);
    if (merger.members.count > 0)
        rewrite(function, merger.members.items, merger.members.items + merger.members.count);
}
