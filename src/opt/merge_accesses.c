/* The load/store vectoriser. Merges neighbouring loads, and neighbouring stores, of one block into
 * vector accesses. A merged load stands where its first member stood, and a merged store where its
 * last did. A load may span a gap, since an aligned access lies within one page. Needs alias
 * analysis. */
#include "analysis/access_lists.h"
#include "analysis/alias.h"
#include "analysis/alignment.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/reinterpret.h"
#include "rewrite/rewriter.h"

enum {
    REACH = 48, /* how many memory operations away a neighbour is looked for */
    WIDEST = 32,
    WORD_BYTES = 4,
    WITNESSES = 16,
    FILTER_BITS = 9, /* of a hash of where an access starts */
};

typedef enum {
    OPERATION_MOVED,
    OPERATION_LOAD,
    OPERATION_STORE,
    OPERATION_MARKER,
    OPERATION_BARRIER
} OperationKind;

typedef struct {
    Value members[WIDEST]; /* by the byte at which each starts; else NO_VALUE */
    Value anchor;          /* the member whose place it takes */
    MemoryLocation location;
    uint32_t used_size; /* up to the end of its last member */
    Type type;
    Value loaded;
} Group;

typedef struct {
    MemoryLocation location;
    Group *group; /* that it has joined, or NULL */
    Value value;
    uint8_t kind;
    uint8_t manner;
    uint8_t align;  /* by itself or by a witness, up to WIDEST */
    uint8_t widest; /* the most bytes of a group that starts with it */
} MemoryOperation;

typedef struct {
    uint32_t items[WIDEST]; /* among the operations */
    uint32_t count;
} Members;

/* An earlier access, which tells the alignment of others from its base. */
typedef struct {
    Address address;
    uint32_t align;
    BlockId block;
} Witness;

typedef struct {
    Rewriter rewriter;
    Function *function;
    Analyses *analyses;
    const Target *target;
    ARRAY(MemoryOperation) operations; /* of the current block */
    Indices heads;                /* those of them that may have the lowest address of a group */
    Group **groups;               /* by member; NULL until there is one */
    Witness witnesses[WITNESSES]; /* by a hash of the base */
    Value last_base; /* whose congruence was asked for, since its neighbours will need it too */
    Congruence last_congruence;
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
static void list_operations(Merger *merger, Values accesses)
{
    merger->operations.count = 0;
    EACH(index, accesses.count)
        if (may_touch_memory(at(&merger->function->body, accesses.items[index])))
            PUSH(merger->function->scratch, merger->operations,
                 (MemoryOperation){.value = accesses.items[index], .kind = OPERATION_BARRIER});
}

static uint32_t hash_of_place(const MemoryOperation *operation, uint32_t distance)
{
    uint32_t place = (uint32_t)operation->location.address.offset + distance +
                     (operation->location.address.base << 12) + ((uint32_t)operation->kind << 30);
    return place * UINT32_C(0x9E3779B1) >> (32 - FILTER_BITS);
}

static uint32_t computed_alignment(Merger *merger, const MemoryLocation *location)
{
    Address address = object_is_variable(location->address.base) ? (Address){location->pointer, 0}
                                                                 : location->address;
    if (address.base != merger->last_base)
        merger->last_congruence = known_congruence(merger->analyses, address.base);
    merger->last_base = address.base;
    Congruence base = merger->last_congruence;
    return (uint32_t)alignment_at(base.modulus, base.rest + (uint32_t)address.offset);
}

/* The most bytes that an access from this one's address on may have. */
static uint32_t widest_from(Merger *merger, const MemoryOperation *operation)
{
    const Function *function = merger->function;
    const Instruction *access = at(&function->body, operation->value);
    if (is_free_to_read(merger, operation->location.space) ||
        !has_mergeable_type(function, accessed_type(&function->body, access)))
        return 0;
    uint32_t widest =
        min_u32(target_widest_access(merger->target, operation->location.space), WIDEST);
    if (operation->align >= widest)
        return widest;
    return min_u32(max_u32(operation->align, computed_alignment(merger, &operation->location)),
                   widest);
}

static uint8_t witnessed_alignment(Merger *merger, const Instruction *access, Address address,
                                   BlockId block)
{
    Witness *witness = &merger->witnesses[address.base % WITNESSES];
    uint32_t align = (uint32_t)min_u64(instruction_align(access), WIDEST);
    if (witness->align <= align || witness->address.base != address.base ||
        !dominates(&merger->function->body, witness->block, block))
        *witness = (Witness){address, align, block};
    uint32_t distance = (uint32_t)address.offset - (uint32_t)witness->address.offset;
    return (uint8_t)max_u32(align, (uint32_t)alignment_at(witness->align, distance));
}

/* It is like a store to the whole of its object. */
static void describe_marker(MemoryOperation *marker, const Body *body)
{
    Value pointer = at(body, marker->value)->a;
    if (opcode_of(body, pointer) != OP_ALLOCA)
        return;
    marker->kind = OPERATION_MARKER;
    marker->location =
        (MemoryLocation){.pointer = pointer,
                         .address = {pointer, 0},
                         .size = UINT32_MAX,
                         .space = (uint8_t)type_address_space(type_of(body, pointer))};
}

static bool has_start(const uint64_t *starts, const MemoryOperation *operation, uint32_t distance)
{
    uint32_t hash = hash_of_place(operation, distance);
    return starts[hash / 64] >> hash % 64 & 1;
}

/* Most accesses have none that starts where they end. A filter tells so, before anything is asked
 * about alignment. Returns the most bytes that a group might have. */
static uint32_t find_heads(Merger *merger, BlockId block)
{
    Function *function = merger->function;
    uint64_t starts[(1 << FILTER_BITS) / 64] = {0};
    EACH(index, merger->operations.count) {
        MemoryOperation *operation = &merger->operations.items[index];
        const Instruction *access = &function->body.instructions.items[operation->value];
        if (opcode_is_lifetime_marker(access->opcode))
            describe_marker(operation, &function->body);
        if ((access->opcode != OP_LOAD && access->opcode != OP_STORE) ||
            !access_is_simple(access->access))
            continue;
        operation->kind = access->opcode == OP_LOAD ? OPERATION_LOAD : OPERATION_STORE;
        operation->manner = access->access.manner;
        operation->location = location_of(merger->analyses, access);
        operation->align = witnessed_alignment(merger, access, operation->location.address, block);
        uint32_t hash = hash_of_place(operation, 0);
        starts[hash / 64] |= UINT64_C(1) << hash % 64;
    }
    uint32_t widest = 0;
    merger->heads.count = 0;
    EACH(index, merger->operations.count) {
        MemoryOperation *operation = &merger->operations.items[index];
        uint32_t size = operation->location.size;
        if (operation->kind >= OPERATION_MARKER ||
            !(has_start(starts, operation, size) ||
              (operation->kind == OPERATION_LOAD && has_start(starts, operation, 2 * size))))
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
           !operation->group && operation->manner == head->manner && distance >= 0 &&
           distance + operation->location.size <= width &&
           (distance & (operation->location.size - 1)) == 0 &&
           (operation->location.size == head->location.size || width > WORD_BYTES) &&
           has_mergeable_type(function, accessed_type(body, at(body, operation->value)));
}

/* Adds to `members` the operations that lie side by side in `width` bytes from the head's on.
 * Returns a bit for each byte that they cover. */
static uint64_t find_members(const Merger *merger, uint32_t head, uint32_t width, Members *members)
{
    const MemoryOperation *operations = merger->operations.items;
    uint64_t covered = low_mask(operations[head].location.size), all = low_mask(width);
    members->items[members->count++] = head;
    for (int32_t step = 1; step >= -1; step -= 2) {
        uint32_t index = head;
        EACH(distance, REACH) {
            index += (uint32_t)step;
            if (index >= merger->operations.count || operations[index].kind == OPERATION_BARRIER ||
                covered == all)
                break;
            const MemoryOperation *operation = &operations[index];
            if (!is_neighbour(merger->function, &operations[head], operation, width))
                continue;
            uint64_t bytes =
                low_mask(operation->location.size)
                << (operation->location.address.offset - operations[head].location.address.offset);
            if (covered & bytes)
                continue;
            covered |= bytes;
            members->items[members->count++] = index;
        }
    }
    return covered;
}

/* A gap between two members is part of their object. One after them may not be, and the load has to
 * say so. */
static bool is_worth_merging(const Merger *merger, const MemoryOperation *head, uint64_t covered,
                             uint32_t width)
{
    if (head->kind == OPERATION_STORE)
        return covered == low_mask(width);
    const Space *space = spec_space(merger->target->spec, head->location.space);
    return 2 * count_ones(covered) > width &&
           (bit_length(covered) == width ||
            (target_has_feature(merger->target, FEATURE_PARTIAL_LOADS) && space &&
             space->is_ordered));
}

static bool can_move(const Merger *merger, uint32_t from, uint32_t to)
{
    const MemoryOperation *moved = &merger->operations.items[from];
    for (uint32_t index = min_u32(from, to) + 1; index < max_u32(from, to); index++) {
        const MemoryOperation *passed = &merger->operations.items[index];
        bool has_store = moved->kind == OPERATION_STORE || passed->kind != OPERATION_LOAD;
        if (passed->kind != OPERATION_MOVED && has_store && moved->manner == MANNER_PLAIN &&
            passed->manner == MANNER_PLAIN &&
            may_alias(merger->analyses, &moved->location, &passed->location))
            return false;
    }
    return true;
}

/* Lanes of the members' element if they agree on one, and of integers otherwise. */
static Type merged_type(const Merger *merger, const Members *members, uint32_t width)
{
    const Body *body = &merger->function->body;
    const MemoryOperation *head = &merger->operations.items[members->items[0]];
    Type member = accessed_type(body, at(body, head->value));
    Type words = type_vector(TYPE_I32, width / WORD_BYTES);
    uint32_t size = head->location.size;
    EACH(index, members->count) {
        const MemoryOperation *operation = &merger->operations.items[members->items[index]];
        if (operation->location.size != size)
            return words;
        if (accessed_type(body, at(body, operation->value)) != member)
            member = type_integer(8 * size);
    }
    /* A member must fill whole lanes. */
    if (type_is_vector(member) && size < WORD_BYTES)
        member = type_integer(8 * size);
    return !type_is_vector(member) && size <= 8 ? type_vector(member, width / size) : words;
}

static void try_merging(Merger *merger, uint32_t head, uint32_t width)
{
    MemoryOperation *operations = merger->operations.items;
    Members members;
    members.count = 0;
    uint64_t covered = find_members(merger, head, width, &members);
    if (!is_worth_merging(merger, &operations[head], covered, width))
        return;
    uint32_t anchor = head;
    EACH(index, members.count)
        anchor = (operations[head].kind == OPERATION_LOAD ? min_u32
                                                          : max_u32)(anchor, members.items[index]);
    EACH(index, members.count)
        if (!can_move(merger, members.items[index], anchor))
            return;
    Function *function = merger->function;
    if (!merger->groups)
        merger->groups = NEW(function->scratch, Group *, function->body.instructions.count);
    Group *group = NEW(function->scratch, Group, 1);
    group->anchor = operations[anchor].value;
    group->location = operations[head].location;
    group->location.size = width;
    group->location.tags = NO_TAGS;
    group->used_size = bit_length(covered);
    group->type = merged_type(merger, &members, width);
    EACH(index, members.count) {
        MemoryOperation *member = &operations[members.items[index]];
        group->members[member->location.address.offset - group->location.address.offset] =
            member->value;
        member->group = merger->groups[member->value] = group;
        if (members.items[index] != anchor)
            member->kind = OPERATION_MOVED;
    }
    operations[anchor].location = group->location;
}

static void merge_in_block(Merger *merger, BlockId block, Values accesses)
{
    list_operations(merger, accesses);
    for (uint32_t width = find_heads(merger, block); width > 1; width /= 2) {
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

static uint32_t lane_size_of(const Group *group)
{
    return group->location.size / type_lanes(group->type);
}

/* A member may be less than a lane. */
static uint32_t lanes_in(const Builder *builder, const Group *group, Type member)
{
    return max_u32(
        (uint32_t)type_store_size(builder->function->types, member) / lane_size_of(group), 1);
}

static Value load_group(Rewriter *rewriter, const Group *group)
{
    Builder *builder = &rewriter->builder;
    Function *function = builder->function;
    Instruction load = merged_access(rewriter, group);
    load.type = group->type;
    if (group->used_size == group->location.size)
        return build(builder, load);
    uint32_t unit = (uint32_t)alignment_at(lane_size_of(group), group->used_size);
    uint32_t count = group->location.size / unit;
    Value mask[WIDEST];
    EACH(lane, count)
        mask[lane] = constant_bits(function, TYPE_I1, lane * unit < group->used_size);
    if (unit != lane_size_of(group))
        load.type = type_vector(type_integer(8 * unit), count);
    load.opcode = OP_MASKED_LOAD;
    load.b =
        build_list(builder, (Instruction){.opcode = OP_BUILD, .type = type_vector(TYPE_I1, count)},
                   mask, count);
    load.c = constant_undef(function, load.type);
    return build_bytes_of(builder, build(builder, load), 0, group->type);
}

static Value load_member(Rewriter *rewriter, Group *group, Value member)
{
    Builder *builder = &rewriter->builder;
    if (member == group->anchor)
        group->loaded = load_group(rewriter, group);
    uint32_t byte = 0;
    while (group->members[byte] != member)
        byte++;
    Type type = type_of(rewriter->old, member);
    uint32_t lane_size = lane_size_of(group), lane_count = lanes_in(builder, group, type);
    Value lanes[WIDEST] = {NO_VALUE};
    EACH(lane, lane_count)
        lanes[lane] = build_member(builder, group->loaded, byte / lane_size + lane);
    Instruction whole = {.opcode = OP_BUILD,
                         .type = type_vector(type_element(group->type), lane_count)};
    Value value = lane_count == 1 ? lanes[0] : build_list(builder, whole, lanes, lane_count);
    return build_bytes_of(builder, value, byte % lane_size, type);
}

static Value store_members(Rewriter *rewriter, const Group *group)
{
    Builder *builder = &rewriter->builder;
    Type element = type_element(group->type);
    uint32_t lane_size = lane_size_of(group);
    Value lanes[WIDEST];
    EACH(byte, group->location.size) {
        Value *lane = &lanes[byte / lane_size];
        if (!group->members[byte])
            continue;
        Value value = rewriter_value(rewriter, at(rewriter->old, group->members[byte])->b);
        uint32_t lane_count = lanes_in(builder, group, type_of(builder->body, value));
        if (lane_count == 1) {
            *lane = build_bytes_replaced(
                builder, byte % lane_size ? *lane : constant_undef(builder->function, element),
                byte % lane_size, value);
            continue;
        }
        value = build_bytes_of(builder, value, 0, type_vector(element, lane_count));
        EACH(index, lane_count)
            lane[index] = build_member(builder, value, index);
    }
    Instruction store = merged_access(rewriter, group);
    store.b = build_list(builder, (Instruction){.opcode = OP_BUILD, .type = group->type}, lanes,
                         type_lanes(group->type));
    return build(builder, store);
}

/* A variable stays where a debugger can read it if no store to it is put off past its own line. */
static void map_undelayed_stores(Rewriter *rewriter, const Group *group, Value merged)
{
    const Function *function = rewriter->builder.function;
    const SourceLine *line = function_line(function, rewriter->builder.location);
    EACH(byte, function->opening ? group->location.size : 0) {
        Value member = group->members[byte];
        if (member &&
            is_same_statement(line, function_line(function, at(rewriter->old, member)->location)))
            rewriter_map(rewriter, member, merged);
    }
}

static Value visit(Rewriter *rewriter, Value old)
{
    Group *group = ((Merger *)rewriter)->groups[old];
    if (!group)
        return rewriter_copy(rewriter, old);
    if (opcode_of(rewriter->old, old) == OP_LOAD)
        return load_member(rewriter, group, old);
    if (old != group->anchor)
        return NO_VALUE;
    Value merged = store_members(rewriter, group);
    map_undelayed_stores(rewriter, group, merged);
    return merged;
}

bool merge_accesses(Function *function, Analyses *analyses)
{
    Merger merger = {.function = function, .analyses = analyses, .target = analyses->target};
    const AccessLists *lists = list_accesses(analyses);
    EACH_BLOCK(block, &function->body)
        if (accesses_in(lists, block).count > 1)
            merge_in_block(&merger, block, accesses_in(lists, block));
    if (!merger.groups)
        return false;
    rewriter_run(&merger.rewriter, function, analyses, visit);
    return true;
}
