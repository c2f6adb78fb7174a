/* Frees a small alloca for SROA from the indices that are not constant. A load at such an index
 * becomes a tree of selects, on the index's low bits, among all the elements that it may name. A
 * store keeps or replaces each of them; no other thread can see that, as the alloca does not
 * escape. Needs escape analysis and loops. */
#include "analysis/escape.h"
#include "analysis/linear_address.h"
#include "analysis/loops.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    LARGEST_ALLOCA = 96, /* in bytes, all of which then take registers */
    MOST_ELEMENTS = 8,
    MOST_INSTRUCTIONS = 16, /* in place of one access; half as many in a loop */
    GREATEST_SCALE = 1 << 16,
};

/* The access is to byte `first + stride * (key - first_key)` of the alloca, where the key is the
 * sum of the address's terms, in strides. */
typedef struct {
    LinearAddress address;
    Value alloca;
    uint32_t first, stride, count;
    uint32_t first_key;
} Elements;

typedef struct {
    Rewriter rewriter;
    const Function *function;
    const PointerTrace *trace;
    Elements **elements; /* by access */
    bool *is_freed;      /* by alloca */
} Selector;

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A sum that wraps keeps only the powers of two among its divisors. 0 if a scale is too great. */
static uint32_t stride_of(const Function *function, const LinearAddress *address, Type pointer)
{
    bool may_wrap = type_bits(type_without_pointers(function->types, pointer)) < 64;
    uint64_t stride = 0;
    EACH(index, address->count) {
        Term term = address->terms[index];
        uint64_t size = min_u64(term.scale, 0 - term.scale);
        if (size > GREATEST_SCALE)
            return 0;
        may_wrap |= type_bits(type_of(&function->body, term.index)) > 32;
        stride = common_divisor(stride, size);
    }
    return (uint32_t)(may_wrap ? alignment_at(stride, 0) : stride);
}

static bool find_elements(const Selector *pass, const Instruction *access, Elements *elements)
{
    const Body *body = &pass->function->body;
    LinearAddress *address = &elements->address;
    linear_start(address, 0);
    linear_add_pointer(address, body, access->a);
    Derivation base = derivation_of(pass->trace, address->base);
    if (!linear_is_known(address) || base.offset == UNKNOWN_OFFSET)
        return false;
    int64_t stride = stride_of(pass->function, address, type_of(body, access->a));
    int64_t offset = (int64_t)(address->offset + (uint64_t)base.offset);
    if (stride == 0 || offset != (int32_t)offset)
        return false;
    int64_t first = (offset % stride + stride) % stride;
    uint64_t room = constant_payload(at(body, at(body, base.root)->a));
    uint64_t end = (uint64_t)first + access_size(pass->function->types, body, access);
    elements->alloca = base.root;
    elements->first = (uint32_t)first;
    elements->stride = (uint32_t)stride;
    elements->first_key = (uint32_t)((first - offset) / stride);
    elements->count = end <= room ? (uint32_t)((room - end) / (uint64_t)stride) + 1 : 0;
    return elements->count > 0 && elements->count <= MOST_ELEMENTS;
}

/* A select for each word, and the tests. */
static uint64_t cost_of(const Instruction *access, uint64_t size, uint32_t count)
{
    uint64_t words = (size + 3) / 4;
    return access->opcode == OP_STORE ? count * (words + 1)
                                      : (count - 1) * words + bit_length(count - 1);
}

/* An element that is loaded and stored again must keep all of its bytes. */
static bool has_plain_type(const Function *function, const Instruction *access)
{
    Type type = accessed_type(&function->body, access);
    return !type_is_aggregate(type) && type_bits(type_without_pointers(function->types, type)) ==
                                           8 * type_store_size(function->types, type);
}

static bool plan_access(Selector *pass, Analyses *analyses, Site site)
{
    const Function *function = pass->function;
    const Instruction *access = at(&function->body, site.value);
    Elements elements;
    if (!is_simple_load_or_store(access) ||
        (access->opcode == OP_STORE && !has_plain_type(function, access)) ||
        !find_elements(pass, access, &elements))
        return false;
    bool is_in_loop = find_loops(analyses)->innermost[site.block] != NO_LOOP;
    pass->elements[site.value] = arena_copy(function->scratch, &elements, sizeof elements);
    return cost_of(access, access_size(function->types, &function->body, access), elements.count) <=
           MOST_INSTRUCTIONS / (1U + is_in_loop);
}

/* Returns how many there are. */
static uint32_t choose_allocas(Selector *pass)
{
    const Body *body = &pass->function->body;
    uint32_t count = 0;
    EACH(index, pass->trace->roots.count) {
        Value alloca = pass->trace->roots.items[index];
        uint64_t size;
        if ((pass->trace->usages[alloca] & (USAGE_INDEXED | USAGE_ESCAPES)) != USAGE_INDEXED ||
            !constant_read(body, at(body, alloca)->a, &size) || size > LARGEST_ALLOCA)
            continue;
        if (count++ == 0)
            pass->is_freed = NEW(pass->function->scratch, bool, body->instructions.count);
        pass->is_freed[alloca] = true;
    }
    return count;
}

static bool plan(Selector *pass, Analyses *analyses)
{
    const Function *function = pass->function;
    const Body *body = &function->body;
    uint32_t count = choose_allocas(pass);
    if (count > 0)
        pass->elements = NEW(function->scratch, Elements *, body->instructions.count);
    for (uint32_t index = 0; count > 0 && index < pass->trace->accesses.count; index++) {
        Site site = pass->trace->accesses.items[index];
        const Instruction *access = at(body, site.value);
        if (opcode_is_lifetime_marker(access->opcode))
            continue;
        EACH(side, opcode_is_copy(access->opcode) ? 2U : 1U) {
            Derivation place = derivation_of(pass->trace, access->operands[side]);
            if (!pass->is_freed[place.root] ||
                (place.offset == UNKNOWN_OFFSET
                     ? plan_access(pass, analyses, site)
                     : access_size(function->types, body, access) <= LARGEST_ALLOCA))
                continue;
            pass->is_freed[place.root] = false;
            count--;
        }
    }
    return count > 0;
}

static Value with_number(Builder *builder, Opcode opcode, Value word, int64_t number)
{
    return build_binary(builder, opcode, word,
                        constant_signed(builder->function, TYPE_I32, number));
}

static Value build_key(Rewriter *rewriter, const Elements *elements)
{
    Builder *builder = &rewriter->builder;
    Value key = constant_zero(builder->function, TYPE_I32);
    EACH(index, elements->address.count) {
        Term term = elements->address.terms[index];
        Value word = build_resize(builder, term.extension == OP_SEXT ? OP_SEXT : OP_ZEXT, TYPE_I32,
                                  rewriter_value(rewriter, term.index));
        word = with_number(builder, OP_MUL, word, (int64_t)term.scale / elements->stride);
        key = build_binary(builder, OP_ADD, word, key);
    }
    return key;
}

static Value build_test(Builder *builder, Value key, uint32_t mask, uint32_t bits)
{
    Value masked = with_number(builder, OP_AND, key, mask);
    Value wanted = constant_bits(builder->function, TYPE_I32, bits & mask);
    return build_compare(builder, PREDICATE_EQ, masked, wanted);
}

/* Halves the choices, which stand by the low bits of their keys, until one is left. */
static Value build_tree(Builder *builder, Value key, Value choices[MOST_ELEMENTS], uint32_t mask)
{
    for (uint32_t bit = (mask + 1) / 2; bit > 0; bit /= 2) {
        EACH(low, bit) {
            Value clear = choices[low], set = choices[low + bit];
            choices[low] = clear && set
                               ? build_select(builder, build_test(builder, key, bit, 0), clear, set)
                               : clear | set;
        }
    }
    return choices[0];
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Selector *pass = (const Selector *)rewriter;
    const Elements *elements = pass->elements[old];
    if (!elements || !pass->is_freed[elements->alloca])
        return rewriter_copy(rewriter, old);
    Builder *builder = &rewriter->builder;
    const Instruction *access = at(rewriter->old, old);
    Value key = build_key(rewriter, elements), choices[MOST_ELEMENTS] = {NO_VALUE};
    uint32_t mask = (uint32_t)low_mask(bit_length(elements->count - 1));
    Value store = NO_VALUE;
    EACH(index, elements->count) {
        Value pointer = build_offset(builder, rewriter_value(rewriter, elements->alloca),
                                     elements->first + index * elements->stride);
        Type type = accessed_type(rewriter->old, access);
        Value held = build_unary(builder, OP_LOAD, type, pointer);
        choices[(elements->first_key + index) & mask] = held;
        if (access->opcode == OP_LOAD)
            continue;
        Value is_named = build_test(builder, key, mask, elements->first_key + index);
        Value kept = build_select(builder, is_named, rewriter_value(rewriter, access->b), held);
        store = build(builder, (Instruction){.opcode = OP_STORE, .a = pointer, .b = kept});
    }
    return access->opcode == OP_LOAD ? build_tree(builder, key, choices, mask) : store;
}

bool select_elements(Function *function, Analyses *analyses)
{
    Selector pass = {.function = function, .trace = trace_allocas(analyses)};
    if (!plan(&pass, analyses))
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
