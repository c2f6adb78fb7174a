/* Straight-line strength reduction. An address that is a word's multiple away from one that has
 * been accessed already is computed from that one, in one multiply-add, if its own index is then
 * needed no more. An access to poison is undefined, so the flags of both addresses hold. */
#include "analysis/linear_address.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/turns.h"

enum { NEAREST_BASES = 8, LONGEST_CHAIN = 8 };

typedef struct {
    Value address, object; /* without its constant offset; and without any */
    Value access;
    BlockId block;
} Basis;

typedef struct {
    Value address, basis;
    Distance distance;
} Candidate;

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    const Body *body;
    ARRAY(Basis) bases; /* a stack, in the order of the dominator tree */
    ARRAY(Candidate) candidates;
    uint32_t *dropped; /* by value: the uses that go if every candidate is taken */
    uint32_t *chosen;  /* by value: its candidate, from 1 */
} Reducer;

static Value object_of(const Body *body, Value pointer)
{
    for (uint32_t steps = 0; steps < LONGEST_CHAIN && opcode_of(body, pointer) == OP_PTRADD;
         steps++)
        pointer = at(body, pointer)->a;
    return pointer;
}

/* The nearest, unless another is a constant away. */
static Candidate find_basis(const Reducer *pass, Basis own)
{
    Candidate best = {0};
    EACH(back, min_u32(pass->bases.count, NEAREST_BASES)) {
        const Basis *basis = &pass->bases.items[pass->bases.count - 1 - back];
        Distance distance;
        if (basis->object != own.object ||
            (basis->block == own.block && basis->access > own.address) ||
            !linear_distance(pass->body, basis->address, own.address, &distance))
            continue;
        if (!best.basis || !distance.term.index)
            best =
                (Candidate){.address = own.address, .basis = basis->address, .distance = distance};
        if (!distance.term.index)
            break;
    }
    return best;
}

static bool is_recent(const Reducer *pass, Value address)
{
    EACH(back, min_u32(pass->bases.count, NEAREST_BASES))
        if (pass->bases.items[pass->bases.count - 1 - back].address == address)
            return true;
    return false;
}

static void consider_access(Reducer *pass, Value access, BlockId block)
{
    const Body *body = pass->body;
    Value address = without_constant_offset(body, at(body, access)->a);
    if (value_is_constant(address) || opcode_of(body, address) != OP_PTRADD ||
        is_recent(pass, address) || !is_wide_pointer(pass->analyses, type_of(body, address)))
        return;
    Arena *scratch = pass->analyses->function->scratch;
    Basis own = {address, object_of(body, address), access, block};
    const Block *home = block_at(body, block);
    Candidate found =
        address >= home->first && address < home->end ? find_basis(pass, own) : (Candidate){0};
    if (found.basis)
        PUSH(scratch, pass->candidates, found);
    PUSH(scratch, pass->bases, own);
}

static bool is_dropped(const Reducer *pass, Value value)
{
    return !value_is_constant(value) && pass->dropped[value] == use_counts(pass->analyses)[value];
}

static void drop_operands(Reducer *pass, Value value, uint32_t depth)
{
    const Instruction *instruction = at(pass->body, value);
    EACH(field, depth > 0 && instruction_is_pure(instruction) ? 2U : 0U) {
        Value operand = operand_index(instruction, field);
        if (operand && ++pass->dropped[operand] == use_counts(pass->analyses)[operand])
            drop_operands(pass, operand, depth - 1);
    }
}

static bool is_scaling(const Body *body, Value value)
{
    const Instruction *scaling = at(body, value);
    return scaling->opcode == OP_SEXT || scaling->opcode == OP_ZEXT ||
           ((scaling->opcode == OP_SHL || scaling->opcode == OP_MUL) && scaling->type == TYPE_I64 &&
            value_is_constant(scaling->b));
}

/* Whether more goes with the address than the one multiply-add that replaces it. */
static bool pays(const Reducer *pass, const Candidate *candidate)
{
    const Instruction *sum = at(pass->body, candidate->address);
    Value index = sum->b;
    while (is_dropped(pass, index) && is_scaling(pass->body, index))
        index = at(pass->body, index)->a;
    const Instruction *source = at(pass->body, index);
    return !candidate->distance.term.index ||
           (is_dropped(pass, index) && index != candidate->distance.term.index &&
            opcode_is_on_numbers(source->opcode)) ||
           (is_dropped(pass, sum->a) && opcode_of(pass->body, sum->a) == OP_PTRADD);
}

static Value reduce(Rewriter *rewriter, Value old)
{
    const Reducer *pass = (const Reducer *)rewriter;
    if (!pass->chosen[old])
        return rewriter_copy(rewriter, old);
    const Candidate *candidate = &pass->candidates.items[pass->chosen[old] - 1];
    return build_at_distance(rewriter, rewriter_value(rewriter, candidate->basis),
                             candidate->distance);
}

bool reduce_straight_lines(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const uint32_t *uses = use_counts(analyses);
    Reducer pass = {.analyses = analyses, .body = body};
    EACH_BLOCK(block, body) {
        while (pass.bases.count && !dominates(body, LAST(pass.bases).block, block))
            pass.bases.count--;
        EACH_INSTRUCTION(value, body, block) {
            Opcode opcode = opcode_of(body, value);
            if ((opcode == OP_LOAD || opcode == OP_STORE) && uses[value])
                consider_access(&pass, value, block);
        }
    }
    if (pass.candidates.count == 0)
        return false;
    pass.dropped = NEW(function->scratch, uint32_t, body->instructions.count);
    EACH(index, pass.candidates.count)
        drop_operands(&pass, pass.candidates.items[index].address, LONGEST_CHAIN);
    pass.chosen = NEW(function->scratch, uint32_t, body->instructions.count);
    bool has_any = false;
    EACH(index, pass.candidates.count) {
        if (!pays(&pass, &pass.candidates.items[index]))
            continue;
        pass.chosen[pass.candidates.items[index].address] = index + 1;
        has_any = true;
    }
    if (has_any)
        rewriter_run(&pass.rewriter, function, analyses, reduce);
    return has_any;
}
