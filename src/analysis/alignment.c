/* A loop's phi is found by induction: what its first value has is supposed of it, and weakened
 * until the back edges keep it. */
#include "analysis/alignment.h"

#include "analysis/alias.h"
#include "analysis/call_sites.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/cfg.h"
#include "ir/known_bits.h"

enum { GREATEST_MODULUS = 1 << 15, MOST_STEPS = 96, MOST_PHIS = 4, LONGEST_CHAIN = 16 };

static const Congruence ANYTHING = {1, 0};

typedef struct {
    Analyses *analyses;
    const Body *body;
    const Assumptions *assumptions; /* NULL if there are none */
    uint32_t steps;                 /* that are left; they also bound the recursion */
    uint32_t phi_count;
    Value phis[MOST_PHIS]; /* those that are being proved */
    Congruence supposed[MOST_PHIS];
} Walk;

/* A modulus of zero stands for the greatest. */
static Congruence congruent(uint64_t modulus, uint64_t rest)
{
    modulus = alignment_at(GREATEST_MODULUS, modulus);
    return (Congruence){(uint32_t)modulus, (uint32_t)(rest & (modulus - 1))};
}

static Congruence either(Congruence a, Congruence b)
{
    return congruent(a.modulus | b.modulus | (a.rest ^ b.rest), a.rest);
}

static Congruence stronger(Congruence a, Congruence b)
{
    return a.modulus >= b.modulus ? a : b;
}

static Congruence product(Congruence a, Congruence b)
{
    uint64_t modulus = min_u64(a.modulus * alignment_at(b.modulus, b.rest),
                               b.modulus * alignment_at(a.modulus, a.rest));
    return congruent(modulus, (uint64_t)a.rest * b.rest);
}

static Congruence inverse(Congruence a)
{
    return congruent(a.modulus, ~a.rest);
}

static Congruence conjunction(Congruence a, Congruence b)
{
    uint32_t zeros = max_u32((uint32_t)alignment_at(a.modulus, a.rest),
                             (uint32_t)alignment_at(b.modulus, b.rest));
    return stronger(congruent(a.modulus | b.modulus, a.rest & b.rest), congruent(zeros, 0));
}

static uint32_t chain_of(const Assumptions *assumptions, uint32_t base)
{
    return base % COUNT_OF(assumptions->newest);
}

static Congruence assumed_of(const Walk *walk, uint32_t base, BlockId block)
{
    const Assumptions *assumptions = walk->assumptions;
    Congruence best = ANYTHING;
    uint32_t number = assumptions ? assumptions->newest[chain_of(assumptions, base)] : 0;
    for (uint32_t links = 0; number && links < LONGEST_CHAIN; links++) {
        const Assumption *assumption = &assumptions->all.items[number - 1];
        if (assumption->base == base && dominates(walk->body, assumption->block, block))
            best = stronger(best, assumption->congruence);
        number = assumption->earlier;
    }
    return best;
}

static Congruence of_constant(const Walk *walk, const Instruction *constant, BlockId block)
{
    if (constant->opcode == OP_CONSTANT)
        return congruent(0, constant_payload(constant));
    if (constant->opcode != OP_ADDRESS)
        return ANYTHING;
    const Symbol *symbol = module_symbol(walk->analyses->function->module, constant->c);
    uint32_t align = symbol->kind == SYMBOL_VARIABLE ? max_u32(symbol->variable.align, 1) : 1;
    Congruence start =
        stronger(congruent(align, 0), assumed_of(walk, SYMBOL_BASE | constant->c, block));
    return congruent(start.modulus, start.rest + constant_payload(constant));
}

static Congruence of_argument(const Walk *walk, const Instruction *argument)
{
    if (!type_is_pointer(argument->type))
        return ANYTHING;
    const ArgumentFact *given = argument_from_callers(walk->analyses, argument);
    uint32_t align = argument_parameter(walk->analyses->function, argument)->align;
    return congruent(max_u32(align, given ? given->align : 1), 0);
}

static Congruence of_value(Walk *walk, Value value, BlockId block);

/* What the forward edges bring; or, given that, what the backward edges leave of it. */
static Congruence of_edges(Walk *walk, Value phi, BlockId block, const Congruence *first)
{
    const Block *own = block_at(walk->body, block);
    Congruence all = first ? *first : (Congruence){0};
    for (uint32_t index = 0; index < own->predecessor_count && all.modulus != 1; index++) {
        const Edge *edge = incoming_edge(walk->body, block, index);
        if ((edge->source >= block) != (first != NULL))
            continue;
        Congruence one =
            of_value(walk, edge_arguments(walk->body, edge).items[phi - own->first], edge->source);
        all = all.modulus ? either(all, one) : one;
    }
    return all;
}

static Congruence of_phi(Walk *walk, Value phi)
{
    EACH(index, walk->phi_count)
        if (walk->phis[index] == phi)
            return walk->supposed[index];
    BlockId block = defining_blocks(walk->analyses)[phi];
    if (walk->phi_count == MOST_PHIS || block == NO_BLOCK ||
        block_at(walk->body, block)->is_irreducible ||
        block_at(walk->body, block)->predecessor_count > walk->steps)
        return ANYTHING;
    Congruence kept = of_edges(walk, phi, block, NULL);
    Congruence *supposed = &walk->supposed[walk->phi_count];
    walk->phis[walk->phi_count++] = phi;
    do {
        *supposed = kept;
        kept = of_edges(walk, phi, block, supposed);
    } while (kept.modulus != supposed->modulus);
    walk->phi_count--;
    return kept;
}

static Congruence of_binary(Walk *walk, const Instruction *operation, BlockId block)
{
    Opcode opcode = operation->opcode;
    const Value *operands = operation->operands + (opcode == OP_SELECT);
    Congruence a = of_value(walk, operands[0], block);
    if (a.modulus == 1 && opcode != OP_MUL && opcode != OP_AND && opcode != OP_OR &&
        opcode != OP_PTRMASK)
        return ANYTHING;
    Congruence b = of_value(walk, operands[1], block);
    uint32_t common = min_u32(a.modulus, b.modulus);
    switch (opcode) {
    case OP_PTRADD:
    case OP_ADD: return congruent(common, a.rest + b.rest);
    case OP_SUB: return congruent(common, a.rest - b.rest);
    case OP_MUL: return product(a, b);
    case OP_XOR: return congruent(common, a.rest ^ b.rest);
    case OP_OR: return inverse(conjunction(inverse(a), inverse(b)));
    case OP_PTRMASK:
    case OP_AND: return conjunction(a, b);
    default: return either(a, b);
    }
}

static Congruence of_instruction(Walk *walk, Value value, BlockId block)
{
    const Instruction *instruction = &walk->body->instructions.items[value];
    uint64_t amount;
    switch (instruction->opcode) {
    case OP_ALLOCA: return congruent(instruction_align(instruction), 0);
    case OP_ARGUMENT: return of_argument(walk, instruction);
    case OP_CALL: {
        uint32_t align = walk->analyses->function->calls.items[instruction->c].result.align;
        return congruent(max_u32(align, 1), 0);
    }
    case OP_PHI: return of_phi(walk, value);
    case OP_ADDRSPACECAST:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT: return of_value(walk, instruction->a, block);
    case OP_SHL:
        return product(of_value(walk, instruction->a, block),
                       constant_read(walk->body, instruction->b, &amount) && amount < 64
                           ? congruent(0, UINT64_C(1) << amount)
                           : ANYTHING);
    case OP_PTRADD:
    case OP_PTRMASK:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX:
    case OP_SELECT: return of_binary(walk, instruction, block);
    default: return congruent(~known_zeros(walk->body, value), 0);
    }
}

static Congruence of_value(Walk *walk, Value value, BlockId block)
{
    const Instruction *instruction = at(walk->body, value);
    Type type = instruction->type;
    if (walk->steps == 0 || !(type_is_scalar_pointer(type) || type_is_narrow_integer(type)))
        return ANYTHING;
    walk->steps--;
    Congruence found = value_is_constant(value) ? of_constant(walk, instruction, block)
                                                : stronger(of_instruction(walk, value, block),
                                                           assumed_of(walk, value, block));
    /* A short integer wraps before the greatest modulus. */
    return type_is_pointer(type)
               ? found
               : congruent(found.modulus | (low_mask(type_bits(type)) + 1), found.rest);
}

/* It is kept for the pointer without its casts and constant offsets, which its neighbours share. */
void assume_congruence(Analyses *analyses, Assumptions *assumptions, Value value,
                       Congruence congruence, BlockId block)
{
    const Body *body = analyses->body;
    Address address = {value, 0};
    for (uint32_t step = 0; step < MOST_STEPS && !object_is_variable(address.base); step++) {
        const Instruction *pointer = at(body, address.base);
        Address inner = pointer->opcode == OP_ADDRSPACECAST ? (Address){pointer->a, 0}
                                                            : split_address(body, address.base);
        if (inner.base == address.base)
            break;
        congruence.rest -= (uint32_t)inner.offset;
        address = inner;
    }
    Walk walk = {.body = body, .assumptions = assumptions};
    if (assumed_of(&walk, address.base, block).modulus >= congruence.modulus)
        return;
    uint32_t *newest = &assumptions->newest[chain_of(assumptions, address.base)];
    PUSH(
        analyses->function->scratch, assumptions->all,
        (Assumption){address.base, congruent(congruence.modulus, congruence.rest), block, *newest});
    *newest = assumptions->all.count;
}

static Congruence find_congruence(Analyses *analyses, const Assumptions *assumptions, Value value,
                                  BlockId block)
{
    Walk walk = {.analyses = analyses,
                 .body = analyses->body,
                 .assumptions = assumptions,
                 .steps = MOST_STEPS};
    return of_value(&walk, value, block);
}

uint64_t assumed_alignment(Analyses *analyses, const Assumptions *assumptions, Value pointer,
                           BlockId block, uint64_t least)
{
    Congruence found = find_congruence(analyses, assumptions, pointer, block);
    uint64_t align = alignment_at(found.modulus, found.rest);
    return align > least ? align : least;
}

Congruence known_congruence(Analyses *analyses, Value value)
{
    return find_congruence(analyses, NULL, value, ENTRY_BLOCK);
}

uint64_t known_alignment(Analyses *analyses, Value pointer, uint64_t least)
{
    return assumed_alignment(analyses, NULL, pointer, ENTRY_BLOCK, least);
}
