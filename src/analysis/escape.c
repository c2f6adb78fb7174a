#include "analysis/escape.h"

#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/memory_access.h"

enum { MOST_SWEEPS = 8 };

static void note(PointerTrace *trace, Value pointer, uint8_t usage)
{
    trace->usages[derivation_of(trace, pointer).root] |= usage;
}

static void note_access(PointerTrace *trace, Value pointer, uint8_t usage)
{
    bool is_indexed = derivation_of(trace, pointer).offset == UNKNOWN_OFFSET;
    note(trace, pointer, usage | (is_indexed ? USAGE_INDEXED : 0));
}

static void note_escapes(PointerTrace *trace, Values values)
{
    EACH(index, values.count)
        note(trace, values.items[index], USAGE_ESCAPES);
}

static Derivation advanced(const Body *body, Derivation base, Value bytes)
{
    uint64_t bits;
    if (base.offset == UNKNOWN_OFFSET || !constant_read(body, bytes, &bits))
        return (Derivation){base.root, UNKNOWN_OFFSET};
    int64_t step = sign_extend(bits, type_bits(type_of(body, bytes)));
    bool is_near = step > INT32_MIN && step < INT32_MAX && base.offset + step > INT32_MIN &&
                   base.offset + step < INT32_MAX;
    return (Derivation){base.root, is_near ? (int32_t)(base.offset + step) : UNKNOWN_OFFSET};
}

/* Whether the instruction is one of the trace's accesses. */
static bool trace_access(PointerTrace *trace, const Body *body, const Instruction *access)
{
    uint8_t usage = access_is_simple(access->access) ? 0 : USAGE_ESCAPES;
    uint64_t length;
    if (access->opcode == OP_STORE)
        note(trace, access->b, USAGE_ESCAPES);
    else if (access->opcode != OP_LOAD && !constant_read(body, access->c, &length))
        usage |= USAGE_INDEXED;
    note_access(trace, access->a, usage | (access->opcode == OP_LOAD ? 0 : USAGE_WRITTEN));
    if (opcode_is_copy(access->opcode)) {
        note_access(trace, access->b, usage);
        if (derivation_of(trace, access->b).root)
            return true;
    }
    return derivation_of(trace, access->a).root != NO_VALUE;
}

static bool is_null_test(const Body *body, const Instruction *compare)
{
    return (compare->detail == PREDICATE_EQ || compare->detail == PREDICATE_NE) &&
           constant_is_zero(body, compare->b);
}

/* Some operand of the instruction may be derived from a root. */
static void trace_user(PointerTrace *trace, const Function *function, const Body *body, Site site)
{
    const Instruction *user = &body->instructions.items[site.value];
    Derivation *result = &trace->derivations[site.value];
    switch (user->opcode) {
    case OP_PTRADD: *result = advanced(body, derivation_of(trace, user->a), user->b); return;
    case OP_ADDRSPACECAST: *result = derivation_of(trace, user->a); return;
    case OP_ASSUME: return;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: PUSH(function->scratch, trace->accesses, site); return;
    case OP_LOAD:
    case OP_STORE:
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
        if (trace_access(trace, body, user))
            PUSH(function->scratch, trace->accesses, site);
        return;
    case OP_SELECT:
        note(trace, user->b, USAGE_CHOSEN);
        note(trace, user->c, USAGE_CHOSEN);
        break;
    case OP_ICMP:
        if (!is_null_test(body, user))
            break;
        note(trace, user->a, USAGE_COMPARED);
        return;
    default: break;
    }
    note_escapes(trace, operands_of(body, user));
}

/* While arguments are traced, each select or phi of pointers is a root of its own. */
static void note_choice(PointerTrace *trace, Arena *scratch, Value choice, Value pointer)
{
    trace->derivations[choice].root = choice;
    PUSH(scratch, trace->choices, choice);
    PUSH(scratch, trace->choices, pointer);
}

/* Whether the instruction is dealt with. */
static bool trace_choice(PointerTrace *trace, const Analyses *analyses, Value value, BlockId block)
{
    const Body *body = analyses->body;
    const Instruction *user = &body->instructions.items[value];
    Arena *scratch = analyses->function->scratch;
    if (user->opcode == OP_ICMP) {
        note(trace, user->a, USAGE_CHOSEN);
        note(trace, user->b, USAGE_CHOSEN);
        return true;
    }
    if (!type_is_scalar_pointer(user->type))
        return false;
    const Block *own = block_at(body, block);
    switch (user->opcode) {
    case OP_SELECT:
        note_choice(trace, scratch, value, user->b);
        note_choice(trace, scratch, value, user->c);
        return true;
    case OP_PHI:
        EACH(index, own->predecessor_count)
            note_choice(
                trace, scratch, value,
                edge_arguments(body, incoming_edge(body, block, index)).items[value - own->first]);
        return true;
    case OP_ADDRSPACECAST:
        /* It says where the chosen pointer lies, but not which one that is. */
        if (opcode_of(body, derivation_of(trace, user->a).root) != OP_ARGUMENT)
            note(trace, user->a, USAGE_ESCAPES);
        return false;
    default: return false;
    }
}

/* Hands the usage of each choice back to what it chooses among. */
static void settle_choices(PointerTrace *trace)
{
    const Value *pairs = trace->choices.items;
    bool has_changed = true;
    for (uint32_t sweeps = 1; has_changed; sweeps++) {
        has_changed = false;
        uint8_t least = sweeps < MOST_SWEEPS ? USAGE_CHOSEN : UINT8_MAX;
        for (uint32_t index = trace->choices.count; index > 0; index -= 2) {
            uint8_t *usage = &trace->usages[derivation_of(trace, pairs[index - 1]).root];
            uint8_t given = trace->usages[pairs[index - 2]] | least;
            has_changed |= (given & ~*usage) != 0;
            *usage |= given;
        }
    }
}

static void trace_edges(PointerTrace *trace, const Body *body, BlockId id, const uint32_t *uses)
{
    const Block *block = block_at(body, id);
    EACH(entry, block->predecessor_count) {
        const Value *arguments = edge_arguments(body, incoming_edge(body, id, entry)).items;
        EACH(index, block->phi_count) {
            Value phi = block->first + index;
            note(trace, arguments[index],
                 uses[phi] && !trace->derivations[phi].root ? USAGE_ESCAPES | USAGE_CHOSEN : 0);
        }
    }
}

/* The roots are the allocas or, with a `passing`, the pointers that are passed so. */
static bool is_root(const Function *function, const Instruction *instruction, uint32_t passing)
{
    if (!passing)
        return instruction->opcode == OP_ALLOCA;
    return instruction->opcode == OP_ARGUMENT && type_is_pointer(instruction->type) &&
           (argument_parameter(function, instruction)->passing & passing);
}

/* Few instructions have to do with a root. One test of the first two operands passes over most. */
static ALWAYS_INLINE const PointerTrace *trace_pointers(Analyses *analyses, uint32_t passing)
{
    const Function *function = analyses->function;
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    Derivation *derivations = NEW(function->scratch, Derivation, body->instructions.count);
    PointerTrace trace = {.derivations = derivations,
                          .usages = NEW(function->scratch, uint8_t, body->instructions.count)};
    const Instruction *instructions = body->instructions.items;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &instructions[value];
            if (passing && uses[value] && trace_choice(&trace, analyses, value, block))
                continue;
            bool may_use_root = (derivations[operand_index(instruction, 0)].root |
                                 derivations[operand_index(instruction, 1)].root) != NO_VALUE;
            if (may_use_root || OPCODE_INFO[instruction->opcode].operands > 2) {
                if (uses[value])
                    trace_user(&trace, function, body, (Site){value, block});
            } else if (is_root(function, instruction, passing) && uses[value]) {
                PUSH(function->scratch, trace.roots, value);
                derivations[value].root = value;
            }
        }
    }
    EACH_BLOCK(block, body)
        if (block_at(body, block)->phi_count != 0)
            trace_edges(&trace, body, block, uses);
    settle_choices(&trace);
    return arena_copy(function->scratch, &trace, sizeof trace);
}

const PointerTrace *trace_allocas(Analyses *analyses)
{
    if (!analyses->cached.allocas)
        analyses->cached.allocas = trace_pointers(analyses, 0);
    return analyses->cached.allocas;
}

const PointerTrace *trace_by_value_arguments(Analyses *analyses)
{
    return trace_pointers(analyses, PASS_BY_VALUE);
}
