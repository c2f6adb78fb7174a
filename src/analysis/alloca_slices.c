#include "analysis/alloca_slices.h"

#include "ir/memory_access.h"

enum {
    LARGEST_SLICED = 16384,
    LARGEST_VALUE = LIMIT_INTEGER_BITS / 8, /* of a load or store, so that it can be an integer */
    MOST_UNTYPED_BYTES = 256, /* beyond this, copying through memory is the shorter code */
    /* The bytes of all sliced allocas together, and of all accesses to them, keep in step with the
     * size of the function. */
    BYTES_PER_INSTRUCTION = 32,
    FREE_BYTES = 1 << 18,
    WORD_BYTES = 4, /* a value splits into words for nothing */
    WIDEST_UNTYPED_SLICE = 8,
};

enum {
    BYTE_TOUCHED = 1 << 0,
    BYTE_TYPED = 1 << 1,  /* by a load or store, here or at the other end of a copy */
    BYTE_WHOLE = 1 << 2,  /* by something other than an i1 */
    BYTE_BOUND = 1 << 3,  /* an access starts here, or ends just before */
    BYTE_JOINED = 1 << 4, /* an access would suffer from a cut just before it */
};

typedef struct {
    Slicing *slicing;
    const Function *function;
    uint8_t *marks; /* by byte */
    Type *types;    /* by byte: of the narrowest access that starts there */
    uint32_t accessed_bytes;
} Slicer;

static uint32_t byte_budget(const Body *body)
{
    return FREE_BYTES + BYTES_PER_INSTRUCTION * body->instructions.count;
}

/* Returns how many bytes the chosen allocas have together. */
static uint32_t choose_allocas(Slicing *slicing, const Function *function)
{
    const Body *body = &function->body;
    uint32_t total = 0;
    EACH(index, slicing->trace->roots.count) {
        Value value = slicing->trace->roots.items[index];
        uint64_t size;
        if ((slicing->trace->usages[value] & (USAGE_INDEXED | USAGE_ESCAPES)) ||
            !constant_read(body, at(body, value)->a, &size) || size > LARGEST_SLICED ||
            total > byte_budget(body))
            continue;
        if (!slicing->allocas)
            slicing->allocas = NEW(function->scratch, SlicedAlloca *, body->instructions.count);
        slicing->allocas[value] = NEW_UNSET(function->scratch, SlicedAlloca, 1);
        *slicing->allocas[value] = (SlicedAlloca){.start = total, .size = (uint32_t)size};
        total += (uint32_t)size;
    }
    return total;
}

/* Whether the bytes are in a sliced alloca. One that they overrun is left in memory, and so is one
 * that is met once the budget is spent. */
static bool admit_access(Slicer *slicer, Value pointer, uint64_t size, uint64_t largest)
{
    const SlicedAlloca *alloca = sliced_alloca(slicer->slicing, pointer);
    if (!alloca)
        return false;
    Derivation derivation = derivation_of(slicer->slicing->trace, pointer);
    if (derivation.offset < 0 || size > min_u64(alloca->size, largest) ||
        (uint32_t)derivation.offset > alloca->size - size ||
        slicer->accessed_bytes > byte_budget(&slicer->function->body)) {
        slicer->slicing->allocas[derivation.root] = NULL;
        return false;
    }
    slicer->accessed_bytes += (uint32_t)size;
    return true;
}

static void mark_range(Slicer *slicer, uint32_t start, uint32_t size, uint8_t marks)
{
    EACH(offset, size)
        slicer->marks[start + offset] |= marks;
    slicer->marks[start] |= BYTE_BOUND;
    slicer->marks[start + size] |= BYTE_BOUND;
}

/* A pointer wins a tie, since its address space can be inferred only while it stays one. */
static void offer_type(Slicer *slicer, uint32_t byte, Type type)
{
    Type *held = &slicer->types[byte];
    if (*held != type && *held != TYPE_VOID) {
        uint64_t held_size = type_store_size(slicer->function->types, *held);
        uint64_t size = type_store_size(slicer->function->types, type);
        if (size > held_size || (size == held_size && !type_is_pointer(type)))
            return;
    }
    *held = type;
}

static void mark_value(Slicer *slicer, uint32_t start, Type type)
{
    const Types *types = slicer->function->types;
    uint32_t size = (uint32_t)type_store_size(types, type);
    /* Most accesses repeat an earlier one. */
    if (size == 0 || slicer->types[start] == type)
        return;
    if (is_accessed_by_member(type)) {
        EACH(index, type_member_count(types, type))
            mark_value(slicer, start + (uint32_t)type_member_offset(types, type, index),
                       type_member(types, type, index));
        return;
    }
    mark_range(slicer, start, size, BYTE_TOUCHED | BYTE_TYPED | (type == TYPE_I1 ? 0 : BYTE_WHOLE));
    for (uint32_t offset = 1; offset < size; offset++) {
        if (offset % WORD_BYTES != 0 || type_is_pointer(type))
            slicer->marks[start + offset] |= BYTE_JOINED;
    }
    if (type_is_pointer(type) || type_bits(type) == 8 * size)
        offer_type(slicer, start, type);
}

static void mark_access(Slicer *slicer, const Instruction *access)
{
    Slicing *slicing = slicer->slicing;
    const Body *body = &slicer->function->body;
    uint64_t size = access_size(slicer->function->types, body, access);
    bool is_typed = access->opcode == OP_LOAD || access->opcode == OP_STORE;
    EACH(side, opcode_is_copy(access->opcode) ? 2U : 1U) {
        Value pointer = access->operands[side];
        if (!admit_access(slicer, pointer, size, is_typed ? LARGEST_VALUE : LARGEST_SLICED))
            continue;
        uint32_t start = sliced_byte(slicing, pointer);
        if (is_typed)
            mark_value(slicer, start, accessed_type(body, access));
        else
            mark_range(slicer, start, (uint32_t)size, BYTE_TOUCHED | BYTE_WHOLE);
    }
}

/* Has both ends of a copy cut alike, so that it moves whole slices. */
static void share_marks(Slicer *slicer, const Instruction *copy)
{
    const Slicing *slicing = slicer->slicing;
    if (!sliced_alloca(slicing, copy->a) || !sliced_alloca(slicing, copy->b))
        return;
    uint32_t to = sliced_byte(slicing, copy->a), from = sliced_byte(slicing, copy->b);
    EACH(offset, access_size(slicer->function->types, &slicer->function->body, copy)) {
        uint8_t marks = slicer->marks[to + offset] | slicer->marks[from + offset];
        if (offset == 0)
            marks &= (uint8_t)~BYTE_JOINED;
        slicer->marks[to + offset] |= marks;
        slicer->marks[from + offset] |= marks;
        if (slicer->types[to + offset])
            offer_type(slicer, from + offset, slicer->types[to + offset]);
        if (slicer->types[from + offset])
            offer_type(slicer, to + offset, slicer->types[from + offset]);
    }
}

static void mark_accesses(Slicer *slicer)
{
    const PointerTrace *trace = slicer->slicing->trace;
    const Body *body = &slicer->function->body;
    Indices copies = {0};
    EACH(index, trace->accesses.count) {
        Value value = trace->accesses.items[index].value;
        if (!opcode_is_lifetime_marker(opcode_of(body, value)))
            mark_access(slicer, at(body, value));
        if (opcode_is_copy(opcode_of(body, value)))
            PUSH(slicer->function->scratch, copies, value);
    }
    EACH(index, copies.count)
        share_marks(slicer, at(body, copies.items[index]));
    while (copies.count)
        share_marks(slicer, at(body, POP(copies)));
}

static bool is_mostly_copied(const Slicer *slicer, const SlicedAlloca *alloca)
{
    if (alloca->size <= MOST_UNTYPED_BYTES)
        return false;
    uint32_t untyped = 0;
    EACH(offset, alloca->size)
        untyped +=
            (slicer->marks[alloca->start + offset] & (BYTE_TOUCHED | BYTE_TYPED)) == BYTE_TOUCHED;
    return untyped > MOST_UNTYPED_BYTES;
}

static bool continues_run(uint8_t marks)
{
    return (marks & BYTE_TOUCHED) && (marks & (BYTE_BOUND | BYTE_JOINED)) != BYTE_BOUND;
}

/* The first slice of the bytes from `start` up to `end`, which no access wants parted. */
static Slice next_slice(const Slicer *slicer, const SlicedAlloca *alloca, uint32_t start,
                        uint32_t end)
{
    Type type = slicer->types[start];
    if (type && type_store_size(slicer->function->types, type) == end - start)
        return (Slice){start, end - start, type};
    if (!(slicer->marks[start] & BYTE_WHOLE))
        return (Slice){start, 1, TYPE_I1};
    uint32_t size = (uint32_t)min_u64(floor_power_of_two(end - start),
                                      alignment_at(WIDEST_UNTYPED_SLICE, start - alloca->start));
    return (Slice){start, size, type_integer(8 * size)};
}

static void cut_alloca(Slicer *slicer, SlicedAlloca *alloca)
{
    Slicing *slicing = slicer->slicing;
    uint32_t byte = alloca->start, limit = alloca->start + alloca->size;
    alloca->first_slice = slicing->slices.count;
    while (byte < limit) {
        uint32_t end = byte + 1;
        if (!(slicer->marks[byte] & BYTE_TOUCHED)) {
            byte = end;
            continue;
        }
        while (end < limit && continues_run(slicer->marks[end]))
            end++;
        while (byte < end) {
            Slice slice = next_slice(slicer, alloca, byte, end);
            EACH(offset, slice.size)
                slicing->slice_of_byte[byte++] = slicing->slices.count;
            PUSH(slicer->function->scratch, slicing->slices, slice);
        }
    }
    alloca->slice_end = slicing->slices.count;
}

bool slice_allocas(Slicing *slicing, Analyses *analyses)
{
    const Function *function = analyses->function;
    *slicing = (Slicing){.trace = trace_allocas(analyses)};
    uint32_t bytes = choose_allocas(slicing, function);
    if (!slicing->allocas)
        return false;
    Slicer slicer = {.slicing = slicing,
                     .function = function,
                     .marks = NEW(function->scratch, uint8_t, bytes + 1),
                     .types = NEW(function->scratch, Type, bytes)};
    slicing->slice_of_byte = NEW_UNSET(function->scratch, uint32_t, bytes);
    mark_accesses(&slicer);

    bool has_any = false;
    EACH(index, slicing->trace->roots.count) {
        SlicedAlloca **alloca = &slicing->allocas[slicing->trace->roots.items[index]];
        if (*alloca && is_mostly_copied(&slicer, *alloca))
            *alloca = NULL;
        if (*alloca)
            cut_alloca(&slicer, *alloca);
        has_any |= *alloca != NULL;
    }
    return has_any;
}
