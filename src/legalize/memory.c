/* Plain loads and stores: the fewest accesses that the target and the alignment allow, and none
 * that touches a byte outside the value. */
#include "legalize/legalizer.h"

enum { MOST_LANES = 32, WIDEST_UNIFORM_LOAD = 16 };

Memory source_memory(Legalizer *pass, Value old_pointer, uint64_t align, Access access)
{
    const Spec *spec = pass->target->spec;
    uint32_t number = type_address_space(type_of(pass->rewriter.old, old_pointer));
    const Space *space = spec_space(spec, number);
    if (!space)
        FAIL(pass, "%s has no address space %u", spec_text(spec, spec->name), number);
    require(pass, space->needs, "this address space");
    bool is_plain = !space->is_ordered || (access_is_read_only(access) &&
                                           number != target_space(pass->target, SPACE_GLOBAL));
    uint16_t flags = is_plain ? 0 : (Instruction){.access = access}.flags;
    uint32_t most_align = number == target_space(pass->target, SPACE_PARAMETER)
                              ? pass->parameter_align
                              : MOST_ACCESS_ALIGN;
    return (Memory){source_value(pass, old_pointer), (uint32_t)min_u64(align, most_align),
                    .flags = flags | access_flags_in(number)};
}

Memory memory_at(Legalizer *pass, Memory memory, uint64_t offset)
{
    memory.address = plus_bytes(pass, memory.address, (int64_t)offset);
    memory.align = (uint32_t)alignment_at(memory.align, offset);
    return memory;
}

static Instruction access_instruction(Opcode opcode, Memory memory, Type in_memory)
{
    return (Instruction){.opcode = (uint8_t)opcode,
                         .detail = align_detail(memory.align),
                         .flags = (uint16_t)memory.flags,
                         .a = memory.address,
                         .c = in_memory};
}

Value load_piece(Legalizer *pass, Memory memory, Type in_memory, Type type)
{
    Instruction instruction = access_instruction(OP_LOAD, memory, in_memory);
    instruction.type = type;
    return build_exactly(pass->builder, instruction);
}

void store_piece(Legalizer *pass, Memory memory, Type in_memory, Value value)
{
    Instruction instruction = access_instruction(OP_STORE, memory, in_memory);
    if (memory.access.space == target_space(pass->target, SPACE_CONSTANT))
        FAIL(pass, "constant memory cannot be written");
    instruction.b = value;
    build_exactly(pass->builder, instruction);
}

/* A span is the bytes that one load or store instruction moves. */
typedef struct {
    uint32_t offset, size; /* in bytes */
    uint32_t lanes;
    Type element;       /* in memory */
    Type register_type; /* of each lane */
} Span;

/* The type of the fragments that make up these bytes, if they are all alike and whole; else void.
 */
static Type uniform_element(const Fragments *fragments, uint32_t offset, uint32_t size)
{
    uint32_t index = fragments_find(fragments, offset * 8);
    Fragment first = fragments->items[index];
    if (first.bits % 8 != 0 || size * 8 % first.bits != 0)
        return TYPE_VOID;
    bool is_same_type = first.bits == type_bits(first.type) && !type_is_vector(first.type);
    EACH(lane, size * 8 / first.bits) {
        const Fragment *fragment = &fragments->items[index + lane];
        if (fragment->offset != offset * 8 + lane * first.bits || fragment->bits != first.bits)
            return TYPE_VOID;
        is_same_type &= fragment->type == first.type;
    }
    return is_same_type ? first.type : type_integer(first.bits);
}

static bool try_element(Legalizer *pass, Span *span, uint32_t space, Type element)
{
    uint32_t bytes = type_bits(element) / 8;
    if (bytes == 0 || bytes > span->size || span->size / bytes > MOST_LANES ||
        type_bits(element) > type_bits(pass->target->widest_integer) ||
        !target_has_access(pass->target, space, bytes, span->size / bytes))
        return false;
    span->lanes = span->size / bytes;
    span->element = element;
    span->register_type = type_is_float(element) ? element : promoted_type(pass, bytes * 8);
    return true;
}

/* A misaligned access faults, so each span is the widest that both the target and the alignment at
 * its offset allow. Its lanes are the value's own registers where possible, and else words. */
static Span next_span(Legalizer *pass, Memory memory, const Fragments *fragments, uint32_t offset,
                      uint32_t end)
{
    uint32_t space = memory.access.space;
    Span span = {.offset = offset, .size = (uint32_t)floor_power_of_two(end - offset)};
    span.size = min_u32(span.size, (uint32_t)alignment_at(memory.align, offset));
    span.size = min_u32(span.size, target_widest_access(pass->target, space));
    for (; span.size > 0; span.size /= 2)
        if (try_element(pass, &span, space, uniform_element(fragments, offset, span.size)) ||
            try_element(pass, &span, space, type_integer(min_u32(span.size, WORD_BYTES) * 8)))
            return span;
    FAIL(pass, "the target cannot access a single byte in address space %u", space);
}

typedef ARRAY(Span) Spans;

static Spans plan_spans(Legalizer *pass, Memory memory, const Fragments *fragments)
{
    Spans spans = {0};
    for (uint32_t index = 0; index < fragments->count;) {
        /* A run of fragments with no padding between them. */
        uint32_t offset = fragments->items[index].offset / 8;
        uint32_t end = offset;
        for (; index < fragments->count && fragments->items[index].offset / 8 <= end; index++)
            end = (fragments->items[index].offset + fragments->items[index].bits + 7) / 8;
        for (; offset < end; offset += LAST(spans).size)
            PUSH(pass->scratch, spans, next_span(pass, memory, fragments, offset, end));
    }
    return spans;
}

static Type span_type(Span span)
{
    return span.lanes > 1 ? type_vector(span.element, span.lanes) : span.element;
}

static Fragment span_fragment(Span span, uint32_t lane, Value value)
{
    uint32_t bits = type_bits(span.element);
    return (Fragment){span.offset * 8 + lane * bits, bits, span.register_type, value};
}

/* The common case, which needs no plan. */
static bool is_one_access(const Legalizer *pass, Memory memory, Type type)
{
    if (!is_legal(pass, type) || type_is_vector(type))
        return false;
    uint32_t bytes = type_bits(type) / 8;
    return bytes <= memory.align && target_has_access(pass->target, memory.access.space, bytes, 1);
}

/* The next most common: one span, with a lane for each of the value's registers, which all have the
 * type `own`. */
static bool is_one_span(Legalizer *pass, Memory memory, Type type, Span *span, Type *own)
{
    if (type_is_aggregate(type) || !type_is_sized(type))
        return false;
    Split split = is_legal(pass, type) ? (Split){type, type, 1, 1} : split_of(pass, type);
    uint32_t bits = type_bits(type) / split.count, size = type_bits(type) / 8;
    if (split.count != split.chunk_count || bits % 8 != 0 || !is_power_of_two(size) ||
        size > memory.align || size > target_widest_access(pass->target, memory.access.space) ||
        !is_legal(pass, split.chunk))
        return false;
    *span = (Span){.size = size};
    *own = split.chunk;
    return try_element(pass, span, memory.access.space,
                       type_is_float(*own) && !type_is_vector(*own) ? *own : type_integer(bits)) &&
           type_bits(span->register_type) == type_bits(*own);
}

static void load_span(Legalizer *pass, Memory memory, Span span, Value *lanes)
{
    EACH(lane, span.lanes)
        lanes[lane] = span.register_type;
    Memory place = memory_at(pass, memory, span.offset);
    if (span.size > WIDEST_UNIFORM_LOAD && place.access.manner == MANNER_UNIFORM)
        place.access.manner = MANNER_INVARIANT;
    build_with_results(pass, access_instruction(OP_LOAD, place, span_type(span)), NULL, lanes,
                       span.lanes);
}

static void store_span(Legalizer *pass, Memory memory, Span span, const Value *lanes)
{
    Value stored = span.lanes == 1 ? lanes[0]
                                   : build_list(pass->builder, (Instruction){.opcode = OP_TUPLE},
                                                lanes, span.lanes);
    store_piece(pass, memory_at(pass, memory, span.offset), span_type(span), stored);
}

OUT_OF_LINE static Value load_spans(Legalizer *pass, Memory memory, Type type)
{
    Value lanes[MOST_LANES];
    Span span;
    Type own;
    if (is_one_span(pass, memory, type, &span, &own)) {
        load_span(pass, memory, span, lanes);
        EACH(lane, span.lanes)
            lanes[lane] = bitcast(pass, own, lanes[lane]);
        return own == type ? lanes[0] : from_parts(pass, type, lanes, span.lanes);
    }
    Fragments wanted = fragments_of_type(pass, type);
    Spans spans = plan_spans(pass, memory, &wanted);
    Fragments loaded = {0};
    EACH(index, spans.count) {
        span = spans.items[index];
        load_span(pass, memory, span, lanes);
        EACH(lane, span.lanes)
            PUSH(pass->scratch, loaded, span_fragment(span, lane, lanes[lane]));
    }
    return fragments_assemble(pass, &loaded, type, 0);
}

OUT_OF_LINE static void store_spans(Legalizer *pass, Memory memory, Value value)
{
    Type type = type_here(pass, value);
    Value lanes[MOST_LANES];
    Span span;
    Type own;
    if (is_one_span(pass, memory, type, &span, &own)) {
        const Value *registers = own == type ? &value : parts_of(pass, value).items;
        EACH(lane, span.lanes)
            lanes[lane] = bitcast(pass, span.register_type, registers[lane]);
        store_span(pass, memory, span, lanes);
        return;
    }
    Fragments fragments = fragments_of_value(pass, value);
    Spans spans = plan_spans(pass, memory, &fragments);
    EACH(index, spans.count) {
        span = spans.items[index];
        EACH(lane, span.lanes)
            lanes[lane] = fragments_read(pass, &fragments, span_fragment(span, lane, NO_VALUE));
        store_span(pass, memory, span, lanes);
    }
}

Value load(Legalizer *pass, Memory memory, Type type)
{
    return is_one_access(pass, memory, type) ? load_piece(pass, memory, type, type)
                                             : load_spans(pass, memory, type);
}

void store(Legalizer *pass, Memory memory, Value value)
{
    Type type = type_here(pass, value);
    if (is_one_access(pass, memory, type))
        store_piece(pass, memory, type, value);
    else
        store_spans(pass, memory, value);
}

OUT_OF_LINE __attribute__((flatten)) Value translate_load(Legalizer *pass,
                                                          const Instruction *source)
{
    if (source->access.order != ORDER_NONE)
        return translate_atomic(pass, source);
    Memory memory = source_memory(pass, source->a, instruction_align(source), source->access);
    return load(pass, memory, type_without_pointers(pass->types, source->type));
}

OUT_OF_LINE __attribute__((flatten)) Value translate_store(Legalizer *pass,
                                                           const Instruction *source)
{
    if (source->access.order != ORDER_NONE)
        return translate_atomic(pass, source);
    Memory memory = source_memory(pass, source->a, instruction_align(source), source->access);
    store(pass, memory, source_value(pass, source->b));
    return NO_VALUE;
}
