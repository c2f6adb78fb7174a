/* Atomic accesses and fences, with their orders and scopes. */
#include "ir/calls.h"
#include "legalize/legalizer.h"

enum { LONGEST_TRACE = 16 };

static Scope scope_here(const Legalizer *pass, Scope scope)
{
    if (scope == SCOPE_CLUSTER && !target_has_feature(pass->target, FEATURE_CLUSTERS))
        return SCOPE_DEVICE;
    return scope == SCOPE_THREAD ? SCOPE_BLOCK : scope;
}

void translate_fence(Legalizer *pass, Access access)
{
    /* A single-thread scope needs no ordering: neither ptxc nor ptxas reorders accesses as their
     * own thread sees them. */
    if (access.scope == SCOPE_THREAD)
        return;
    Instruction fence = {.opcode = OP_FENCE, .access.scope = scope_here(pass, access.scope) & 7};
    if (target_has_feature(pass->target, FEATURE_ONE_WAY_FENCES))
        fence.access.order = access.order;
    else if (target_has_feature(pass->target, FEATURE_ORDERED_MEMORY))
        fence.access.order =
            access.order == ORDER_SEQUENTIAL ? ORDER_SEQUENTIAL : ORDER_ACQUIRE_RELEASE;
    build_exactly(pass->builder, fence);
}

/* What a read-modify-write stores, given what it read. */
static Value updated(Legalizer *pass, Opcode opcode, Value old, Value operand)
{
    static const uint8_t PLAIN[OPCODE_COUNT] = {
        [OP_ATOMIC_ADD] = OP_ADD,
        [OP_ATOMIC_SUB] = OP_SUB,
        [OP_ATOMIC_AND] = OP_AND,
        [OP_ATOMIC_OR] = OP_OR,
        [OP_ATOMIC_XOR] = OP_XOR,
        [OP_ATOMIC_MAX] = OP_SMAX,
        [OP_ATOMIC_MIN] = OP_SMIN,
        [OP_ATOMIC_UMAX] = OP_UMAX,
        [OP_ATOMIC_UMIN] = OP_UMIN,
        [OP_ATOMIC_USUB_SAT] = OP_USUB_SAT,
        [OP_ATOMIC_FADD] = OP_FADD,
        [OP_ATOMIC_FSUB] = OP_FSUB,
        [OP_ATOMIC_FMAX] = OP_MAXNUM,
        [OP_ATOMIC_FMIN] = OP_MINNUM,
        [OP_ATOMIC_FMAXIMUM] = OP_MAXIMUM,
        [OP_ATOMIC_FMINIMUM] = OP_MINIMUM,
        [OP_ATOMIC_FMAXIMUMNUM] = OP_MAXIMUMNUM,
        [OP_ATOMIC_FMINIMUMNUM] = OP_MINIMUMNUM,
    };
    Value next;
    switch (opcode) {
    case OP_ATOMIC_XCHG: return operand;
    case OP_ATOMIC_NAND: return invert(pass, binary(pass, OP_AND, old, operand));
    case OP_ATOMIC_UINC_WRAP:
        next = binary_with(pass, OP_ADD, old, 1);
        return choose(pass, compare(pass, PREDICATE_ULT, old, operand), next,
                      number(pass, type_here(pass, old), 0));
    case OP_ATOMIC_UDEC_WRAP:
        return binary(pass, OP_UMIN, binary_with(pass, OP_ADD, old, -1), operand);
    case OP_ATOMIC_USUB_COND:
        next = binary(pass, OP_SUB, old, operand);
        return choose(pass, compare(pass, PREDICATE_UGE, old, operand), next, old);
    default: break;
    }
    /* An access has no flag to say that it was inlined from a function that keeps subnormals. */
    if (type_is_float(type_here(pass, old)))
        return exactly(pass, (Opcode)PLAIN[opcode], type_here(pass, old), old, operand);
    return binary(pass, (Opcode)PLAIN[opcode], old, operand);
}

/* One instruction, if the target has it; else NO_VALUE. */
static Value try_directly(Legalizer *pass, Opcode opcode, Memory memory, Value b, Value c)
{
    Instruction atomic = {.opcode = (uint8_t)opcode,
                          .detail = align_detail(memory.align),
                          .access = memory.access,
                          .type = type_here(pass, b),
                          .a = memory.address};
    const LegalityRow *row = find_action(pass, &atomic, atomic.type);
    if (!row || row->action != ACTION_LEGAL)
        return NO_VALUE;
    atomic.b = to_whole_register(pass, b);
    atomic.c = c == NO_VALUE ? NO_VALUE : to_whole_register(pass, c);
    return from_whole_register(pass, build_exactly(pass->builder, atomic));
}

/* The initial value for a compare-and-swap loop, which corrects it if it is stale. */
static Value peek(Legalizer *pass, Memory memory, Type type)
{
    memory.access = (Access){.manner = MANNER_VOLATILE, .space = memory.access.space};
    return load(pass, memory, type);
}

static Value compare_and_swap(Legalizer *pass, Memory memory, Value expected, Value desired);
static Value read_modify_write(Legalizer *pass, Opcode opcode, Memory memory, Value operand);

/* The place of a byte, or of two, in the aligned word around them. */
typedef struct {
    Memory word;
    Value shift, mask;
    Type type;
} Partword;

static Partword find_partword(Legalizer *pass, Memory memory, Type type)
{
    Partword part = {memory, number(pass, TYPE_I32, 0), .type = type};
    if (memory.align < WORD_BYTES) {
        Value low = resize(pass, OP_ZEXT, TYPE_I32, memory.address);
        part.shift = binary_with(pass, OP_SHL, binary_with(pass, OP_AND, low, WORD_BYTES - 1), 3);
        part.word.address = binary_with(pass, OP_AND, memory.address, -WORD_BYTES);
        part.word.align = WORD_BYTES;
    }
    part.mask = binary(pass, OP_SHL, mask(pass, TYPE_I32, 0, type_bits(type)), part.shift);
    return part;
}

/* The other bytes are zero. */
static Value into_word(Legalizer *pass, const Partword *part, Value value)
{
    return binary(pass, OP_SHL, convert(pass, OP_ZEXT, TYPE_I32, as_integer(pass, value)),
                  part->shift);
}

static Value out_of_word(Legalizer *pass, const Partword *part, Value word)
{
    Value bits = binary(pass, OP_LSHR, word, part->shift);
    return bitcast(pass, part->type,
                   convert(pass, OP_TRUNC, type_integer(type_bits(part->type)), bits));
}

/* A partword compare-and-swap. Swaps the enclosing word, and retries while only the other bytes
 * differ from those expected. */
static Value swap_within_word(Legalizer *pass, Memory memory, Value expected, Value desired)
{
    Partword part = find_partword(pass, memory, type_here(pass, expected));
    Value others_mask = invert(pass, part.mask);
    expected = into_word(pass, &part, expected);
    desired = into_word(pass, &part, desired);
    Value guess = binary(pass, OP_AND, peek(pass, part.word, TYPE_I32), others_mask);

    ControlRegion loop = start_loop(pass, &guess, 1);
    expected = binary(pass, OP_OR, expected, guess);
    Value found = compare_and_swap(pass, part.word, expected, binary(pass, OP_OR, desired, guess));
    Value others = binary(pass, OP_AND, found, others_mask);
    end_loop(pass, loop, compare(pass, PREDICATE_NE, others, guess), &others);
    return out_of_word(pass, &part, found);
}

static Value compare_and_swap(Legalizer *pass, Memory memory, Value expected, Value desired)
{
    Value found = try_directly(pass, OP_CMPXCHG, memory, expected, desired);
    if (found != NO_VALUE)
        return found;
    if (bits_here(pass, expected) >= WORD_BYTES * 8)
        refuse(pass, &(Instruction){.opcode = OP_CMPXCHG, .type = type_here(pass, expected)});
    return swap_within_word(pass, memory, expected, desired);
}

/* What a partword update stores, given the word that it read. Carries only travel upwards, so a sum
 * needs no shift to the bottom and back. */
static Value updated_word(Legalizer *pass, Opcode opcode, const Partword *part, Value word,
                          Value operand, Value placed)
{
    bool is_in_place =
        opcode == OP_ATOMIC_XCHG ||
        (type_is_scalar_integer(part->type) &&
         (opcode == OP_ATOMIC_ADD || opcode == OP_ATOMIC_SUB || opcode == OP_ATOMIC_NAND));
    Value changed =
        is_in_place
            ? updated(pass, opcode, word, placed)
            : into_word(pass, part, updated(pass, opcode, out_of_word(pass, part, word), operand));
    return merge_bits(pass, word, changed, part->mask);
}

/* Logic is one update of the enclosing word, and anything else one loop that swaps it. A narrower
 * compare-and-swap, even where PTX has one, would be a second loop within that. */
static Value update_within_word(Legalizer *pass, Opcode opcode, Memory memory, Value operand)
{
    Partword part = find_partword(pass, memory, type_here(pass, operand));
    Value placed = into_word(pass, &part, operand);
    if (opcode == OP_ATOMIC_AND || opcode == OP_ATOMIC_OR || opcode == OP_ATOMIC_XOR) {
        if (opcode == OP_ATOMIC_AND)
            placed = binary(pass, OP_OR, placed, invert(pass, part.mask));
        return out_of_word(pass, &part, read_modify_write(pass, opcode, part.word, placed));
    }
    Value guess = peek(pass, part.word, TYPE_I32);
    ControlRegion loop = start_loop(pass, &guess, 1);
    Value found = compare_and_swap(pass, part.word, guess,
                                   updated_word(pass, opcode, &part, guess, operand, placed));
    end_loop(pass, loop, compare(pass, PREDICATE_NE, found, guess), &found);
    return out_of_word(pass, &part, found);
}

static Value update_by_swapping(Legalizer *pass, Opcode opcode, Memory memory, Value operand)
{
    Type type = type_here(pass, operand);
    Value guess = peek(pass, memory, type_integer(type_bits(type)));
    ControlRegion loop = start_loop(pass, &guess, 1);
    Value desired = as_integer(pass, updated(pass, opcode, bitcast(pass, type, guess), operand));
    Value old = compare_and_swap(pass, memory, guess, desired);
    end_loop(pass, loop, compare(pass, PREDICATE_NE, old, guess), &old);
    return bitcast(pass, type, old);
}

/* Outside shared memory, the atomic addition of floats flushes subnormals. That changes nothing if
 * the operand is at least 2^-100: a subnormal term is then rounded away, and no sum is one. */
static Value subtract_float(Legalizer *pass, Memory memory, Value operand)
{
    Value size = unary(pass, OP_FABS, operand);
    Value is_tiny = memory.access.space == target_space(pass->target, SPACE_SHARED)
                        ? number(pass, TYPE_I1, 0)
                        : compare(pass, IF_LESS, size, real(pass, TYPE_F32, 0x1p-100));
    Value negated = unary(pass, OP_FNEG, operand);
    if (constant_is_zero(pass->body, is_tiny))
        return read_modify_write(pass, OP_ATOMIC_FADD, memory, negated);
    ControlRegion branch = start_if_else(pass, is_tiny, 1);
    Value old = update_by_swapping(pass, OP_ATOMIC_FSUB, memory, operand);
    branch = start_else(pass, branch, &old);
    old = read_modify_write(pass, OP_ATOMIC_FADD, memory, negated);
    end_if(pass, branch, &old);
    return old;
}

static Value read_modify_write(Legalizer *pass, Opcode opcode, Memory memory, Value operand)
{
    Type type = type_here(pass, operand);
    if (opcode == OP_ATOMIC_FSUB && type == TYPE_F32)
        return subtract_float(pass, memory, operand);
    Value old;
    if (opcode == OP_ATOMIC_SUB)
        old = try_directly(pass, OP_ATOMIC_ADD, memory, negate(pass, operand), NO_VALUE);
    else if (opcode == OP_ATOMIC_FSUB)
        old = try_directly(pass, OP_ATOMIC_FADD, memory, unary(pass, OP_FNEG, operand), NO_VALUE);
    else if (opcode == OP_ATOMIC_XCHG)
        old = try_directly(pass, opcode, memory, as_integer(pass, operand), NO_VALUE);
    else
        old = try_directly(pass, opcode, memory, operand, NO_VALUE);
    if (old != NO_VALUE)
        return bitcast(pass, type, old);
    return type_bits(type) < WORD_BYTES * 8 ? update_within_word(pass, opcode, memory, operand)
                                            : update_by_swapping(pass, opcode, memory, operand);
}

/* Loads, if `value` is NO_VALUE; else stores. Either is a single access. */
static Value access_whole(Legalizer *pass, Memory memory, Type type, Value value)
{
    Type integer = type_integer(type_bits(type));
    if (type_bits(type) <= type_bits(pass->target->widest_integer)) {
        if (value == NO_VALUE)
            return bitcast(pass, type, load(pass, memory, integer));
        store(pass, memory, as_integer(pass, value));
    } else if (value == NO_VALUE) {
        return bitcast(pass, type,
                       from_whole_register(pass, load_piece(pass, memory, integer, integer)));
    } else {
        store_piece(pass, memory, integer, to_whole_register(pass, as_integer(pass, value)));
    }
    return NO_VALUE;
}

/* Memory that no other thread can see needs no atomic instruction, and has none. */
static Value access_privately(Legalizer *pass, Opcode opcode, Memory memory, Type type, Value b,
                              Value c)
{
    memory.access = (Access){.manner = memory.access.manner, .space = memory.access.space};
    Value old = opcode == OP_STORE ? NO_VALUE : load(pass, memory, type);
    if (opcode == OP_CMPXCHG)
        store(pass, memory, choose(pass, compare(pass, PREDICATE_EQ, old, b), c, old));
    else if (opcode != OP_LOAD)
        store(pass, memory, opcode == OP_STORE ? b : updated(pass, opcode, old, b));
    return old;
}

/* The space of the object that a source pointer is derived from, as far as a short trace shows.
 * Integers are not followed: what is added to an address may take it to any other object. */
static uint32_t space_of_object(const Legalizer *pass, Value pointer)
{
    const Body *old = pass->rewriter.old;
    const Instruction *step = at(old, pointer);
    for (uint32_t count = 0; count < LONGEST_TRACE && step->opcode == OP_PTRADD; count++)
        step = at(old, step->a);
    switch (step->opcode) {
    case OP_ALLOCA: return target_space(pass->target, SPACE_LOCAL);
    case OP_ADDRSPACECAST: return type_address_space(type_of(old, step->a));
    case OP_ADDRESS:
        return target_home_space(pass->target,
                                 module_symbol(pass->function->module, step->c)->space);
    default: return target_space(pass->target, SPACE_GENERIC);
    }
}

/* Whether a generic pointer may point into the stack. A kernel has no caller's frame, so only if
 * it makes one itself, or lets a callee or inline assembly do so. Only the optimiser finds out
 * whether device code calls a kernel. */
static bool exposes_stack(const Legalizer *pass)
{
    const Body *old = pass->rewriter.old;
    Type local = type_pointer(target_space(pass->target, SPACE_LOCAL));
    if (!pass->options.optimizes || !is_only_launched(pass->function) || pass->has_copied_argument)
        return true;
    EACH(index, pass->function->assemblies.count)
        if (strstr(
                arena_copy_string(pass->scratch, pass->function->assemblies.items[index].text).data,
                "local"))
            return true;
    bool has_frame = false, may_leak = false;
    EACH_BLOCK(block, old)
        EACH_INSTRUCTION(value, old, block) {
            const Instruction *instruction = &old->instructions.items[value];
            if (!pass->rewriter.uses[value])
                continue;
            has_frame |= instruction->opcode == OP_ALLOCA;
            may_leak |= instruction->opcode == OP_CALL ||
                        (instruction->opcode == OP_ALLOCA && instruction->type != local) ||
                        (instruction->opcode == OP_ADDRSPACECAST &&
                         type_element(type_of(old, instruction->a)) == local);
        }
    return has_frame && may_leak;
}

/* Whether the address is on the stack, where atomic instructions fault: a constant if known. */
static Value is_on_stack(Legalizer *pass, Value pointer, Memory memory)
{
    uint32_t local = target_space(pass->target, SPACE_LOCAL);
    uint32_t generic = target_space(pass->target, SPACE_GENERIC);
    if (memory.access.space != generic || pass->options.keeps_interfaces ||
        !has_operation(pass, OP_IS_IN_SPACE, TYPE_I1))
        return number(pass, TYPE_I1, 0);
    uint32_t space = space_of_object(pass, pointer);
    if (space != generic)
        return number(pass, TYPE_I1, space == local);
    if (pass->stack_exposure == STACK_NOT_EXAMINED)
        pass->stack_exposure = exposes_stack(pass) ? STACK_EXPOSED : STACK_HIDDEN;
    if (pass->stack_exposure == STACK_HIDDEN)
        return number(pass, TYPE_I1, 0);
    return build(pass->builder, (Instruction){.opcode = OP_IS_IN_SPACE,
                                              .access.space = local & LIMIT_ADDRESS_SPACE,
                                              .type = TYPE_I1,
                                              .a = memory.address});
}

/* The ordering that goes on the instruction itself; fences supply the rest. ptxas drops and merges
 * ordered loads and stores. It keeps every read-modify-write, and every volatile access, which is
 * relaxed. */
static Access access_here(const Legalizer *pass, Opcode opcode, Access access)
{
    bool is_update = opcode != OP_LOAD && opcode != OP_STORE;
    Access own = {.space = access.space};
    if (target_has_feature(pass->target, FEATURE_ORDERED_MEMORY) &&
        (is_update || access.manner != MANNER_VOLATILE)) {
        own.order = access.order;
        /* The leading fence provides the release. NVIDIA's ABI for atomics asks no more of a
         * read-modify-write. */
        if (access.order == ORDER_SEQUENTIAL)
            own.order = opcode == OP_STORE ? ORDER_RELEASE : ORDER_ACQUIRE;
    } else if (!is_update) {
        own.manner = MANNER_VOLATILE;
        return own;
    }
    if (target_has_feature(pass->target, FEATURE_SCOPED_ATOMICS))
        own.scope = scope_here(pass, access.scope) & 7;
    return own;
}

static Value access_atomically(Legalizer *pass, Opcode opcode, Memory memory, Type type, Value b,
                               Value c)
{
    if (type_bits(type) < 8 || !is_power_of_two(type_bits(type)) ||
        memory.align < type_bits(type) / 8)
        FAIL(pass, "an atomic access must be a power of two in size, and aligned to that size");
    Access asked = memory.access;
    if (pass->options.relaxes_updates && opcode_is_atomic_update(opcode)) {
        asked.order = ORDER_RELAXED;
        asked.scope = min_u32(asked.scope, SCOPE_DEVICE) & 7;
    }
    memory.access = access_here(pass, opcode, asked);
    bool needs_fences = memory.access.order == ORDER_NONE && asked.order != ORDER_RELAXED;
    if (asked.order == ORDER_SEQUENTIAL || (needs_fences && asked.order != ORDER_ACQUIRE))
        translate_fence(pass, asked);
    Value old = opcode == OP_CMPXCHG              ? compare_and_swap(pass, memory, b, c)
                : opcode_is_atomic_update(opcode) ? read_modify_write(pass, opcode, memory, b)
                                                  : access_whole(pass, memory, type, b);
    if (needs_fences && asked.order != ORDER_RELEASE && opcode != OP_STORE)
        translate_fence(pass, (Access){.order = ORDER_ACQUIRE, .scope = asked.scope});
    return old;
}

OUT_OF_LINE Value translate_atomic(Legalizer *pass, const Instruction *source)
{
    Opcode opcode = source->opcode;
    Memory memory = source_memory(pass, source->a, instruction_align(source), source->access);
    Value b = opcode == OP_LOAD ? NO_VALUE : source_value(pass, source->b);
    Value c = opcode == OP_CMPXCHG ? source_value(pass, source->c) : NO_VALUE;
    Type type =
        b == NO_VALUE ? type_without_pointers(pass->types, source->type) : type_here(pass, b);
    Value is_private = memory.access.order == ORDER_NONE ? number(pass, TYPE_I1, 1)
                                                         : is_on_stack(pass, source->a, memory);
    if (value_is_constant(is_private))
        return constant_is_zero(pass->body, is_private)
                   ? access_atomically(pass, opcode, memory, type, b, c)
                   : access_privately(pass, opcode, memory, type, b, c);

    uint32_t results = opcode != OP_STORE;
    Value old = constant_undef(pass->function, type);
    ControlRegion branch = start_if(pass, is_private, &old, results);
    old = access_privately(pass, opcode, memory, type, b, c);
    end_if(pass, branch, &old);
    branch = start_if(pass, invert(pass, is_private), &old, results);
    old = access_atomically(pass, opcode, memory, type, b, c);
    end_if(pass, branch, &old);
    return old;
}
