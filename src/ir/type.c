#include "ir/type.h"

static const uint64_t LARGEST_SIZE = UINT64_C(1) << 61;

static uint32_t scalar_count(const Types *types, Type type)
{
    return type_is_aggregate(type) ? type_aggregate(types, type)->scalars : type_lanes(type);
}

static uint32_t depth_of(const Types *types, Type type)
{
    return type_is_aggregate(type) ? type_aggregate(types, type)->depth : 0;
}

/* Sets the size, alignment and counts, and any offsets. Returns what is wrong, or NULL. */
static const char *measure(const Types *types, TypeKind kind, Aggregate *aggregate,
                           uint64_t *offsets)
{
    uint64_t repeats = kind == KIND_ARRAY ? aggregate->count : 1;
    uint64_t scalars = 1;
    bool is_padded_struct = kind == KIND_STRUCT && !aggregate->is_packed;
    aggregate->align = is_padded_struct ? layout_exact_align(&types->layout, 'a', 0) : 1;
    EACH(index, kind == KIND_ARRAY ? 1 : aggregate->count) {
        Type member = aggregate->members[index];
        if (!type_is_sized(member))
            return "a member of this type has no size";
        uint32_t align = aggregate->is_packed ? 1 : type_align(types, member);
        uint64_t offset = align_up(aggregate->size, align);
        uint64_t size = type_size(types, member);
        if (offset > LARGEST_SIZE || (size != 0 && repeats > (LARGEST_SIZE - offset) / size))
            return "this type is larger than the limit of 2^61 bytes";
        if (offsets)
            offsets[index] = offset;
        aggregate->size = offset + size * repeats;
        aggregate->align = max_u32(aggregate->align, align);
        aggregate->depth = (uint16_t)max_u32(aggregate->depth, depth_of(types, member));
        scalars += min_u64(scalar_count(types, member) * min_u64(repeats, INT32_MAX), INT32_MAX);
    }
    aggregate->size = align_up(aggregate->size, aggregate->align);
    aggregate->scalars = (uint32_t)min_u64(scalars, INT32_MAX);
    return ++aggregate->depth > LIMIT_NESTING ? "this type is nested deeper than the limit" : NULL;
}

enum { KEY_HEADER_WORDS = 3, SHORT_KEY_WORDS = 64 };

static Type add(Types *types, TypeKind kind, Aggregate aggregate, Position position)
{
    Arena *arena = &types->arena;
    uint64_t *offsets = kind == KIND_STRUCT ? NEW_UNSET(arena, uint64_t, aggregate.count) : NULL;
    const char *complaint = measure(types, kind, &aggregate, offsets);
    if (complaint)
        fail(arena->failure, position, "%s", complaint);
    aggregate.offsets = offsets;

    uint32_t place = types->count + (1 << FIRST_SEGMENT_BITS);
    uint32_t segment = bit_length(place >> (FIRST_SEGMENT_BITS + 1));
    if (is_power_of_two(place))
        types->segments[segment] = NEW_UNSET(arena, Aggregate, place);
    types->segments[segment][place - floor_power_of_two(place)] = aggregate;
    return kind | types->count++ << TYPE_KIND_BITS;
}

static Type find_or_add(Types *types, TypeKind kind, Aggregate aggregate, Position position)
{
    size_t members = kind == KIND_ARRAY ? 1 : aggregate.count;
    size_t words = KEY_HEADER_WORDS + members;
    uint32_t short_key[SHORT_KEY_WORDS];
    uint32_t *key =
        words <= SHORT_KEY_WORDS ? short_key : NEW_UNSET(&types->arena, uint32_t, words);
    key[0] = kind * 2U + aggregate.is_packed;
    memcpy(&key[1], &aggregate.count, sizeof aggregate.count);
    EACH(index, members)
        key[KEY_HEADER_WORDS + index] = aggregate.members[index];
    String name = {(const char *)key, (uint32_t)(words * sizeof *key)};
    Type type = name_table_find(&types->by_structure, name);
    if (type != TYPE_VOID)
        return type;

    const uint32_t *kept = arena_copy(&types->arena, key, name.length);
    name.data = (const char *)kept;
    aggregate.members = kept + KEY_HEADER_WORDS;
    type = add(types, kind, aggregate, position);
    *name_table_slot(&types->arena, &types->by_structure, name) = type;
    return type;
}

/* A failure is caught and raised again here, so that the lock is released. */
static Type intern(Types *types, TypeKind kind, const Aggregate *aggregate, Failure *failure,
                   Position position)
{
    while (atomic_flag_test_and_set_explicit(&types->lock, memory_order_acquire))
        continue;
    Failure inner;
    types->arena.failure = &inner;
    if (setjmp(inner.boundary)) {
        types->arena.failure = NULL;
        atomic_flag_clear_explicit(&types->lock, memory_order_release);
        fail_like(failure, &inner);
    }
    Type type = find_or_add(types, kind, *aggregate, position);
    types->arena.failure = NULL;
    atomic_flag_clear_explicit(&types->lock, memory_order_release);
    note_nesting(failure, depth_of(types, type));
    return type;
}

Type type_struct(Types *types, const Type *members, uint32_t count, bool is_packed,
                 Failure *failure, Position position)
{
    Aggregate aggregate = {.members = members, .count = count, .is_packed = is_packed};
    return intern(types, KIND_STRUCT, &aggregate, failure, position);
}

Type type_array(Types *types, Type element, uint64_t count, Failure *failure, Position position)
{
    Aggregate aggregate = {.members = &element, .count = count};
    return intern(types, KIND_ARRAY, &aggregate, failure, position);
}

uint64_t type_member_count(const Types *types, Type type)
{
    return type_is_aggregate(type) ? type_aggregate(types, type)->count : type_lanes(type);
}

Type type_member(const Types *types, Type type, uint64_t index)
{
    if (!type_is_aggregate(type))
        return type_element(type);
    return type_aggregate(types, type)->members[type_kind(type) == KIND_STRUCT ? index : 0];
}

uint64_t type_member_offset(const Types *types, Type type, uint64_t index)
{
    if (type_is_vector(type))
        return index * type_store_size(types, type_element(type));
    const Aggregate *aggregate = type_aggregate(types, type);
    return aggregate->offsets ? aggregate->offsets[index]
                              : index * type_size(types, aggregate->members[0]);
}

void type_check_value_limits(const Types *types, Type type, Failure *failure, Position position)
{
    if (type_store_size(types, type) > LIMIT_VALUE_BYTES)
        fail(failure, position, "this value is larger than the limit of %d bytes",
             LIMIT_VALUE_BYTES);
    if (scalar_count(types, type) > LIMIT_VALUE_SCALARS)
        fail(failure, position, "this value has more members than the limit of %d",
             LIMIT_VALUE_SCALARS);
}
