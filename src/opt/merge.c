/* Merges neighbouring loads, and neighbouring stores, of one block into vector accesses. A merged
 * load stands where its first member stood, and a merged store where its last did. */
#include "ir/rebuild.h"
#include "ir/uses.h"
#include "opt/alias.h"
#include "opt/opt.h"
#include "opt/pointers.h"
#include "opt/reinterpret.h"

enum {
    REACH = 48, /* how many memory operations away a neighbour is looked for */
    WIDEST = 32,
};

typedef enum { EVENT_GONE, EVENT_LOAD, EVENT_STORE, EVENT_BARRIER } EventKind;

typedef struct {
    Value value;
    uint8_t kind;
    uint8_t manner;
    bool is_mergeable;
    uint32_t align; /* up to WIDEST */
    Extent extent;
} Event;

typedef struct {
    Value members[WIDEST]; /* by address */
    uint32_t count;
    Value anchor; /* the member whose place it takes */
    Extent extent;
    Type type;
    Value loaded;
} Group;

typedef struct {
    Rebuild rebuild;
    Function *function;
    const Target *target;
    ARRAY(Event) events; /* of the current block */
    uint32_t *uses;      /* NULL until they are needed */
    Group **groups;      /* by value; NULL until there is one */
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
    if (instruction->opcode == OP_ASM || instruction->opcode == OP_TARGET)
        return instruction->flags & EFFECTS;
    return opcode_is(instruction->opcode, READS | WRITES);
}

/* The machine reads a kernel's parameters as operands, with no load to save. */
static bool is_free_to_read(const Merger *merger, uint32_t space)
{
    return space == target_space(merger->target, SPACE_PARAMETER) &&
           symbol_is_kernel(merger->function->symbol);
}

static void add_event(Merger *merger, Value value)
{
    Function *function = merger->function;
    const Instruction *instruction = at(&function->body, value);
    Opcode opcode = instruction->opcode;
    Event event = {.value = value, .kind = EVENT_BARRIER};
    if ((opcode == OP_LOAD || opcode == OP_STORE) && access_is_simple(instruction->access)) {
        event.kind = opcode == OP_LOAD ? EVENT_LOAD : EVENT_STORE;
        event.manner = instruction->access.manner;
        event.extent = extent_of(function, instruction);
        event.is_mergeable =
            has_mergeable_type(function, accessed_type(&function->body, instruction)) &&
            !is_free_to_read(merger, event.extent.space);
        uint64_t known = known_alignment(function, instruction->a);
        event.align = max_u32((uint32_t)min_u64(instruction_align(instruction), WIDEST),
                              (uint32_t)min_u64(known, WIDEST));
    }
    PUSH(function->scratch, merger->events, event);
}

static bool is_neighbour(const Event *leader, const Event *event, uint32_t width)
{
    int64_t distance = event->extent.offset - leader->extent.offset;
    return event->extent.base == leader->extent.base && event->kind == leader->kind &&
           event->is_mergeable && event->manner == leader->manner &&
           event->extent.size == leader->extent.size && distance >= 0 && distance < width &&
           distance % leader->extent.size == 0;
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
            if (!is_neighbour(&events[leader], &events[index], width))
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

static bool is_live(Merger *merger, Value value)
{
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
    if (!merger->groups)
        merger->groups = NEW(function->scratch, Group *, function->body.instructions.count);
    Group *group = NEW(function->scratch, Group, 1);
    *group =
        (Group){.count = count, .anchor = events[anchor].value, .extent = events[leader].extent};
    group->extent.size = width;
    EACH(index, count) {
        Event *member = &events[members[index]];
        group->members[index] = member->value;
        merger->groups[member->value] = group;
        member->is_mergeable = false;
        if (members[index] != anchor)
            member->kind = EVENT_GONE;
    }
    group->type = merged_type(function, group);
    events[anchor].extent = group->extent;
}

static void merge_in_block(Merger *merger)
{
    uint32_t widest = 0;
    EACH(index, merger->events.count) {
        const Event *event = &merger->events.items[index];
        if (event->is_mergeable && event->align > event->extent.size)
            widest = max_u32(widest, event->align);
    }
    for (uint32_t width = widest; width > 1; width /= 2) {
        EACH(index, merger->events.count) {
            const Event *event = &merger->events.items[index];
            if (event->is_mergeable && event->align >= width && event->extent.size < width &&
                width <= target_widest_access(merger->target, event->extent.space))
                try_merging(merger, index, width);
        }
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

static Value visit(Rebuild *rebuild, Value old)
{
    Group *group = ((Merger *)rebuild)->groups[old];
    if (!group)
        return rebuild_copy_exactly(rebuild, old);
    if (opcode_of(rebuild->old, old) == OP_LOAD)
        return load_member(rebuild, group, old);
    if (old == group->anchor)
        store_members(rebuild, group);
    return NO_VALUE;
}

void merge_accesses(Function *function, const Target *target)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_LOAD) && !body_has(body, OP_STORE))
        return;
    Merger merger = {.function = function, .target = target};
    EACH_BLOCK(block, body) {
        merger.events.count = 0;
        EACH_INSTRUCTION(value, body, block) {
            if (may_touch_memory(&body->instructions.items[value]))
                add_event(&merger, value);
        }
        merge_in_block(&merger);
    }
    if (!merger.groups)
        return;
    rebuild_start_with_uses(&merger.rebuild, function, merger.uses);
    rebuild_with(&merger.rebuild, visit);
}
