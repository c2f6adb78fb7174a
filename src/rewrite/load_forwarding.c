/* A load or store is listed under each chunk of memory that it touches, and a copy or fill under
 * its base alone. Only the latest access that covers a load is tried: memory SSA then says whether
 * anything since may have changed the bytes. */
#include "rewrite/load_forwarding.h"

#include "analysis/memory_ssa.h"
#include "ir/cfg.h"
#include "rewrite/constant_loads.h"
#include "rewrite/reinterpret.h"

enum {
    LONGEST_WALK = 100, /* in writes and edges, from a load back to the access that it repeats */
    LONGEST_SEARCH = 32,
    MOST_COPIES = 4, /* that a value is followed through */
    INSTRUCTIONS_PER_BUCKET = 4,
    CHUNK_BITS = 3,
    MOST_CHUNKS = 8,
    ANY_CHUNK = INT32_MIN,
    MOST_MEMBERS = 16,
    WIDEST_SPLIT = 128, /* in bits, of a scalar that a load takes a part of */
};

/* An access in a block that dominates the current one. */
typedef struct Available {
    Address address; /* in the new body */
    uint32_t size;
    Value content; /* likewise: the value, the byte of a fill, or the source of a copy */
    Value access;  /* in the old body */
    BlockId block; /* likewise */
    uint32_t bucket;
    uint32_t next; /* in its bucket, from 1 */
} Available;

void forwarder_start(Forwarder *forwarder, Rewriter *rewriter)
{
    uint32_t buckets = (uint32_t)ceil_power_of_two(
        rewriter->old->instructions.count / INSTRUCTIONS_PER_BUCKET + 1);
    *forwarder = (Forwarder){.rewriter = rewriter,
                             .buckets = NEW(rewriter->builder.function->scratch, uint32_t, buckets),
                             .bucket_mask = buckets - 1};
}

static uint32_t bucket_of(const Forwarder *forwarder, uint32_t base, int32_t chunk)
{
    Value words[] = {base, (uint32_t)chunk};
    return values_digest(words, COUNT_OF(words)) & forwarder->bucket_mask;
}

static void leave_scopes(Forwarder *forwarder)
{
    const Rewriter *rewriter = forwarder->rewriter;
    while (forwarder->available.count &&
           !dominates(rewriter->old, LAST(forwarder->available).block, rewriter->block)) {
        const Available *gone = &POP(forwarder->available);
        forwarder->buckets[gone->bucket] = gone->next;
    }
}

static inline void list_under(Forwarder *forwarder, Available known, int32_t chunk)
{
    known.bucket = bucket_of(forwarder, known.address.base, chunk);
    known.next = forwarder->buckets[known.bucket];
    PUSH(forwarder->rewriter->builder.function->scratch, forwarder->available, known);
    forwarder->buckets[known.bucket] = forwarder->available.count;
}

/* From 1; or 0. Those from `end` on do not count. */
static inline uint32_t latest_under(const Forwarder *forwarder, int32_t chunk, Address address,
                                    uint32_t size, uint32_t end)
{
    uint32_t link = forwarder->buckets[bucket_of(forwarder, address.base, chunk)];
    for (uint32_t steps = 0; link && steps < LONGEST_SEARCH; steps++) {
        const Available *known = &forwarder->available.items[link - 1];
        if (link <= end && address_covers(known->address, known->size, address, size))
            return link;
        link = known->next;
    }
    return 0;
}

static const Available *latest_cover(const Forwarder *forwarder, Address address, uint32_t size,
                                     uint32_t end)
{
    uint32_t link = latest_under(forwarder, address.offset >> CHUNK_BITS, address, size, end);
    if (forwarder->has_transfers)
        link = max_u32(link, latest_under(forwarder, ANY_CHUNK, address, size, end));
    return link ? &forwarder->available.items[link - 1] : NULL;
}

static bool fills_its_bytes(const Types *types, Type type)
{
    return !type_is_aggregate(type) &&
           type_element_bits(type_without_pointers(types, type)) % 8 == 0;
}

/* The member of an aggregate, or the lane of a vector, that holds the bytes; or NO_VALUE. */
static Value member_holding(Builder *builder, Value whole, uint32_t *offset, uint64_t size)
{
    const Types *types = builder->function->types;
    Type type = type_of(builder->body, whole);
    bool has_members =
        type_is_aggregate(type) || (type_is_vector(type) && fills_its_bytes(types, type));
    EACH(index, has_members ? min_u64(type_member_count(types, type), MOST_MEMBERS) : 0) {
        uint64_t start = type_member_offset(types, type, index);
        if (start <= *offset &&
            *offset + size <= start + type_store_size(types, type_member(types, type, index))) {
            *offset -= (uint32_t)start;
            return build_member(builder, whole, index);
        }
    }
    return NO_VALUE;
}

/* What a load would find so far into a stored value; or NO_VALUE if that takes much code. */
static Value part_of_value(Builder *builder, Value whole, uint32_t offset, Type type)
{
    const Types *types = builder->function->types;
    uint64_t size = type_store_size(types, type);
    for (Value member; type_of(builder->body, whole) != type; whole = member) {
        member = member_holding(builder, whole, &offset, size);
        if (member)
            continue;
        Type whole_type = type_of(builder->body, whole);
        bool is_cheap = fills_its_bytes(types, whole_type) && fills_its_bytes(types, type) &&
                        type_bits(type_without_pointers(types, whole_type)) <= WIDEST_SPLIT &&
                        (!type_is_vector(type) || size <= sizeof(uint32_t));
        return is_cheap ? build_bytes_of(builder, whole, offset, type) : NO_VALUE;
    }
    return whole;
}

/* Undefined bytes must not get a value here, or a store of it would seem to change nothing. */
static Value part_of_fill(Builder *builder, Value byte, Type type)
{
    Function *function = builder->function;
    if (opcode_of(builder->body, byte) == OP_UNDEF)
        return constant_undef(function, type);
    if (constant_is_zero(builder->body, byte))
        return constant_zero(function, type);
    uint64_t size = type_store_size(function->types, type);
    if (!fills_its_bytes(function->types, type) || size > sizeof(uint64_t))
        return NO_VALUE;
    return build_bytes_of(builder, build_byte_splat(builder, byte, (uint32_t)size), 0, type);
}

/* Of what a load, store or fill has left. A value that cannot be had whole may be had by member. */
static Value part_of(Builder *builder, Opcode opcode, Value content, uint32_t offset, Type type)
{
    const Types *types = builder->function->types;
    Value part = opcode == OP_MEMSET ? part_of_fill(builder, content, type)
                                     : part_of_value(builder, content, offset, type);
    if (part || !type_is_vector(type) || !fills_its_bytes(types, type) ||
        type_lanes(type) > MOST_MEMBERS)
        return part;
    Value lanes[MOST_MEMBERS];
    EACH(index, type_lanes(type)) {
        lanes[index] =
            part_of(builder, opcode, content,
                    offset + (uint32_t)type_member_offset(types, type, index), type_element(type));
        if (!lanes[index])
            return NO_VALUE;
    }
    return build_list(builder, (Instruction){.opcode = OP_BUILD, .type = type}, lanes,
                      type_lanes(type));
}

static bool move_address(Address *address, uint32_t distance)
{
    return !__builtin_add_overflow(address->offset, distance, &address->offset);
}

/* What the old load would find, or NO_VALUE. Bytes that were copied are sought in their source, as
 * it was at the time. */
static Value find_content(Forwarder *forwarder, Value load, const Available *known, Address address)
{
    Builder *builder = &forwarder->rewriter->builder;
    Analyses *analyses = forwarder->rewriter->analyses;
    const Instruction *original = at(analyses->body, load);
    MemoryLocation location = location_of(analyses, original);
    Value reader = load;
    for (uint32_t copies = 0; known && copies <= MOST_COPIES; copies++) {
        const Instruction *access = at(analyses->body, known->access);
        bool is_invariant = reader == load && access_is_read_only(original->access);
        if (!is_invariant &&
            !is_unchanged_since(analyses, &location, memory_before(analyses, reader),
                                memory_after(analyses, known->access), LONGEST_WALK))
            return NO_VALUE;
        uint32_t offset = (uint32_t)address.offset - (uint32_t)known->address.offset;
        if (!opcode_is_copy(access->opcode))
            return part_of(builder, access->opcode, known->content, offset, original->type);
        if (value_is_constant(known->content)) {
            Value constant = fold_constant_load(
                builder->function, build_offset(builder, known->content, offset), original->type);
            if (constant)
                return constant;
        }
        uint32_t size = location.size;
        reader = known->access;
        location = source_location_of(analyses, access);
        location.size = size;
        address = split_address(builder->body, known->content);
        if (!move_address(&location.address, offset) || !move_address(&address, offset))
            return NO_VALUE;
        known =
            latest_cover(forwarder, address, size, (uint32_t)(known - forwarder->available.items));
    }
    return NO_VALUE;
}

/* Memory SSA looks through lifetime markers, and the bytes do not last from one life to the next.
 */
static bool may_have_died(Analyses *analyses, const MemoryLocation *location)
{
    if (!body_has(analyses->body, OP_LIFETIME_START))
        return false;
    Opcode kind = object_kind(analyses->body, find_pointee(analyses, location->pointer).object);
    return kind != OP_ARGUMENT && kind != OP_ADDRESS;
}

/* A store may give memory a new type, so the types of the stores between do not count, and the
 * earlier access must have the same one. */
static bool is_stored_already(const Forwarder *forwarder, const Available *store,
                              const Available *known)
{
    Analyses *analyses = forwarder->rewriter->analyses;
    const Instruction *earlier = at(analyses->body, known->access);
    if (known->content != store->content || known->size != store->size ||
        !is_simple_load_or_store(earlier))
        return false;
    MemoryLocation location = location_of(analyses, at(analyses->body, store->access));
    if (tagged_type(analyses->function, earlier->c) !=
        tagged_type(analyses->function, location.tags))
        return false;
    location.tags = NO_TAGS;
    return !may_have_died(analyses, &location) &&
           is_unchanged_since(analyses, &location, memory_before(analyses, store->access),
                              memory_after(analyses, known->access), LONGEST_WALK);
}

Value forward_access(Forwarder *forwarder, Value old)
{
    Rewriter *rewriter = forwarder->rewriter;
    Builder *builder = &rewriter->builder;
    Instruction access = rewriter_instruction(rewriter, old);
    if (access.opcode == OP_LOAD && value_is_constant(access.a)) {
        Value constant = fold_constant_load(builder->function, access.a, access.type);
        if (constant)
            return constant;
    }
    uint64_t size = access_size(builder->function->types, builder->body, &access);
    if (size - 1 >= INT32_MAX)
        return build(builder, access);
    leave_scopes(forwarder);
    Available own = {split_address(builder->body, access.a), (uint32_t)size, access.b, old,
                     .block = rewriter->block};
    if (access.opcode != OP_LOAD && access.opcode != OP_STORE) {
        forwarder->has_transfers = true;
        list_under(forwarder, own, ANY_CHUNK);
        return build(builder, access);
    }
    const Available *known = latest_cover(forwarder, own.address, own.size, UINT32_MAX);
    Value store = NO_VALUE;
    if (access.opcode == OP_LOAD) {
        own.content = known ? find_content(forwarder, old, known, own.address) : NO_VALUE;
        own.content = own.content ? own.content : build_exactly(builder, access);
    } else if (!known || !is_stored_already(forwarder, &own, known)) {
        store = build_exactly(builder, access);
    }
    int32_t first = own.address.offset >> CHUNK_BITS;
    int64_t last = (own.address.offset + (int64_t)size - 1) >> CHUNK_BITS;
    for (int32_t chunk = first; chunk <= last && chunk < first + MOST_CHUNKS; chunk++)
        list_under(forwarder, own, chunk);
    return access.opcode == OP_LOAD ? own.content : store;
}
