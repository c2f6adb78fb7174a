/* The load/store vectoriser. Merges neighbouring loads, and neighbouring stores, of one block into
 * vector accesses. A merged load stands where its first member stood, and a merged store where its
 * last did. Needs alias analysis. */
#include "analysis/alias.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/reinterpret.h"
#include "rewrite/rewriter.h"

enum {
    REACH = 48, /* how many memory operations away a neighbour is looked for */
    WIDEST = 32,
    FILTER_BITS = 9, /* of a hash of where an access starts */
};

typedef enum { OPERATION_MOVED, OPERATION_LOAD, OPERATION_STORE, OPERATION_BARRIER } OperationKind;

typedef struct {
    Value members[WIDEST]; /* by address */
    uint32_t count;
    Value anchor; /* the member whose place it takes */
    MemoryLocation location;
    Type type;
    Value loaded;
} Group;

typedef struct {
    MemoryLocation location;
    Group *group; /* that it has joined, or NULL */
    Value value;
    uint8_t kind;
    uint8_t manner;
    uint8_t widest; /* the most bytes of a group that starts with it */
} MemoryOperation;

typedef struct {
    Rewriter rewriter;
    Function *function;
    Analyses *analyses;
    const Target *target;
    ARRAY(MemoryOperation) operations; /* of the current block */
    Indices heads;  /* those of them that may have the lowest address of a group */
    Group **groups; /* by member; NULL until there is one */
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

/* Gives each operation only its value. The terminator needs none, as nothing is moved past it. */
static void list_operations(Merger *merger, const Block *block)
{
    const Instruction *instructions = merger->function->body.instructions.items;
    merger->operations.count = 0;
    for (Value value = block->first + block->phi_count; value < block->end - 1; value++)
        if (may_touch_memory(&instructions[value]))
            PUSH(merger->function->scratch, merger->operations,
                 (MemoryOperation){.value = value, .kind = OPERATION_BARRIER});
}

static uint32_t hash_of_place(const MemoryOperation *operation, uint32_t distance)
{
    uint32_t place = (uint32_t)operation->location.address.offset + distance +
                     (operation->location.address.base << 12) + ((uint32_t)operation->kind << 30);
    return place * UINT32_C(0x9E3779B1) >> (32 - FILTER_BITS);
}

/* The most bytes that an access from this one's address on may have. */
static uint32_t widest_from(const Merger *merger, const MemoryOperation *operation)
{
    const Function *function = merger->function;
    const Instruction *access = at(&function->body, operation->value);
    if (is_free_to_read(merger, operation->location.space) ||
        !has_mergeable_type(function, accessed_type(&function->body, access)))
        return 0;
    uint32_t widest =
        min_u32(target_widest_access(merger->target, operation->location.space), WIDEST);
    uint32_t align = (uint32_t)min_u64(instruction_align(access), widest);
    return align == widest
               ? align
               : (uint32_t)min_u64(known_alignment(merger->analyses, access->a, align), widest);
}

/* Most accesses have none that starts where they end. A filter tells so, before anything is asked
 * about alignment. Returns the most bytes that a group might have. */
static uint32_t find_heads(Merger *merger)
{
    Function *function = merger->function;
    uint64_t starts[(1 << FILTER_BITS) / 64] = {0};
    EACH(index, merger->operations.count) {
        MemoryOperation *operation = &merger->operations.items[index];
        const Instruction *access = &function->body.instructions.items[operation->value];
        if ((access->opcode != OP_LOAD && access->opcode != OP_STORE) ||
            !access_is_simple(access->access))
            continue;
        operation->kind = access->opcode == OP_LOAD ? OPERATION_LOAD : OPERATION_STORE;
        operation->manner = access->access.manner;
        operation->location = location_of(merger->analyses, access);
        uint32_t hash = hash_of_place(operation, 0);
        starts[hash / 64] |= UINT64_C(1) << hash % 64;
    }
    uint32_t widest = 0;
    merger->heads.count = 0;
    EACH(index, merger->operations.count) {
        MemoryOperation *operation = &merger->operations.items[index];
        uint32_t hash = hash_of_place(operation, operation->location.size);
        if (!(starts[hash / 64] >> hash % 64 & 1) || operation->kind == OPERATION_BARRIER)
            continue;
        operation->widest = (uint8_t)widest_from(merger, operation);
        if (operation->widest <= operation->location.size)
            continue;
        widest = max_u32(widest, operation->widest);
        PUSH(function->scratch, merger->heads, index);
    }
    return widest;
}

static bool is_neighbour(const Function *function, const MemoryOperation *head,
                         const MemoryOperation *operation, uint32_t width)
{
    const Body *body = &function->body;
    int64_t distance = (int64_t)operation->location.address.offset - head->location.address.offset;
    return operation->location.address.base == head->location.address.base &&
           operation->kind == head->kind && operation->location.space == head->location.space &&
           !operation->group && operation->manner == head->manner &&
           operation->location.size == head->location.size && distance >= 0 && distance < width &&
           (distance & (head->location.size - 1)) == 0 &&
           has_mergeable_type(function, accessed_type(body, at(body, operation->value)));
}

/* Fills `members` with the operations that make up `width` bytes from the head's on, if they all
 * exist. */
static bool find_members(const Merger *merger, uint32_t head, uint32_t width, uint32_t *members)
{
    const MemoryOperation *operations = merger->operations.items;
    uint32_t size = operations[head].location.size;
    uint64_t missing = low_mask(width / size) - 1;
    members[0] = head;
    for (int32_t step = 1; step >= -1 && missing; step -= 2) {
        uint32_t index = head;
        EACH(distance, REACH) {
            index += (uint32_t)step;
            if (index >= merger->operations.count || operations[index].kind == OPERATION_BARRIER ||
                !missing)
                break;
            if (!is_neighbour(merger->function, &operations[head], &operations[index], width))
                continue;
            uint32_t lane = (uint32_t)(operations[index].location.address.offset -
                                       operations[head].location.address.offset) /
                            size;
            if (missing >> lane & 1)
                members[lane] = index;
            missing &= ~(UINT64_C(1) << lane);
        }
    }
    return !missing;
}

static bool can_move(const Merger *merger, uint32_t from, uint32_t to)
{
    const MemoryOperation *moved = &merger->operations.items[from];
    for (uint32_t index = min_u32(from, to) + 1; index < max_u32(from, to); index++) {
        const MemoryOperation *passed = &merger->operations.items[index];
        bool has_store = moved->kind == OPERATION_STORE || passed->kind == OPERATION_STORE;
        if (passed->kind != OPERATION_MOVED && has_store && moved->manner == MANNER_PLAIN &&
            passed->manner == MANNER_PLAIN &&
            may_alias(merger->analyses, &moved->location, &passed->location))
            return false;
    }
    return true;
}

/* Lanes of the members' element if they agree on one, and of integers otherwise. */
static Type merged_type(const Function *function, const Group *group)
{
    const Body *body = &function->body;
    Type member = accessed_type(body, at(body, group->members[0]));
    uint32_t size = group->location.size / group->count;
    EACH(index, group->count) {
        if (accessed_type(body, at(body, group->members[index])) != member)
            member = type_integer(8 * size);
    }
    /* A member must fill whole lanes. */
    if (type_is_vector(member) && size < 4)
        member = type_integer(8 * size);
    if (!type_is_vector(member) && size <= 8)
        return type_vector(member, group->count);
    return type_vector(TYPE_I32, group->location.size / 4);
}

static void try_merging(Merger *merger, uint32_t head, uint32_t width)
{
    MemoryOperation *operations = merger->operations.items;
    uint32_t members[WIDEST];
    if (!find_members(merger, head, width, members))
        return;
    uint32_t count = width / operations[head].location.size;
    uint32_t anchor = head;
    EACH(index, count)
        anchor =
            (operations[head].kind == OPERATION_LOAD ? min_u32 : max_u32)(anchor, members[index]);
    Function *function = merger->function;
    EACH(index, count) {
        if (!can_move(merger, members[index], anchor) ||
            !use_counts(merger->analyses)[operations[members[index]].value])
            return;
    }
    if (!merger->groups)
        merger->groups = NEW(function->scratch, Group *, function->body.instructions.count);
    Group *group = NEW_UNSET(function->scratch, Group, 1);
    group->count = count;
    group->anchor = operations[anchor].value;
    group->location = operations[head].location;
    group->location.size = width;
    group->location.tags = NO_TAGS;
    EACH(index, count) {
        MemoryOperation *member = &operations[members[index]];
        group->members[index] = member->value;
        member->group = merger->groups[member->value] = group;
        if (members[index] != anchor)
            member->kind = OPERATION_MOVED;
    }
    group->type = merged_type(function, group);
    operations[anchor].location = group->location;
}

static void merge_in_block(Merger *merger, BlockId block)
{
    list_operations(merger, block_at(&merger->function->body, block));
    if (merger->operations.count < 2)
        return;
    for (uint32_t width = find_heads(merger); width > 1; width /= 2) {
        EACH(index, merger->heads.count) {
            const MemoryOperation *operation =
                &merger->operations.items[merger->heads.items[index]];
            if (!operation->group && operation->widest >= width && operation->location.size < width)
                try_merging(merger, merger->heads.items[index], width);
        }
    }
}

static Instruction merged_access(Rewriter *rewriter, const Group *group)
{
    Instruction access = *at(rewriter->old, group->anchor);
    access.detail = align_detail(group->location.size);
    access.c = NO_TAGS;
    int64_t distance =
        (int64_t)group->location.address.offset - split_address(rewriter->old, access.a).offset;
    access.a = build_offset(&rewriter->builder, rewriter_value(rewriter, access.a), distance);
    return access;
}

static Value load_member(Rewriter *rewriter, Group *group, Value member)
{
    Builder *builder = &rewriter->builder;
    if (member == group->anchor) {
        Instruction load = merged_access(rewriter, group);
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
    return build_bytes_of(builder, value, 0, type_of(rewriter->old, member));
}

static void store_members(Rewriter *rewriter, const Group *group)
{
    Builder *builder = &rewriter->builder;
    uint32_t lane_count = type_lanes(group->type) / group->count;
    Type member_type = type_vector(type_element(group->type), lane_count == 1 ? 0 : lane_count);
    Value lanes[WIDEST];
    EACH(index, group->count) {
        Value value = rewriter_value(rewriter, at(rewriter->old, group->members[index])->b);
        value = build_bytes_of(builder, value, 0, member_type);
        EACH(lane, lane_count)
            lanes[index * lane_count + lane] =
                lane_count == 1 ? value : build_member(builder, value, lane);
    }
    Instruction store = merged_access(rewriter, group);
    store.b = build_list(builder, (Instruction){.opcode = OP_BUILD, .type = group->type}, lanes,
                         type_lanes(group->type));
    build(builder, store);
}

static Value visit(Rewriter *rewriter, Value old)
{
    Group *group = ((Merger *)rewriter)->groups[old];
    if (!group)
        return rewriter_copy(rewriter, old);
    if (opcode_of(rewriter->old, old) == OP_LOAD)
        return load_member(rewriter, group, old);
    if (old == group->anchor)
        store_members(rewriter, group);
    return NO_VALUE;
}

bool merge_accesses(Function *function, Analyses *analyses)
{
    Merger merger = {.function = function, .analyses = analyses, .target = analyses->target};
    EACH_BLOCK(block, &function->body)
        merge_in_block(&merger, block);
    if (!merger.groups)
        return false;
    rewriter_run(&merger.rewriter, function, analyses, visit);
    return true;
}
