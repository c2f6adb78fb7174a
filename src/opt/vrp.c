/* Value range propagation. Decides the comparisons, selects and branches that the ranges of integers
 * and the branches taken so far settle, and makes a division of natural numbers unsigned. Needs
 * ranges. */
#include "analysis/ranges.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

/* What is known of a truth value, of the condition of a select or a branch, or of the operands of a
 * signed division. */
typedef enum { FOUND_NOTHING, FOUND_FALSE, FOUND_TRUE, FOUND_NATURAL } Finding;

static Finding finding_of(Truth truth)
{
    return truth == NOT_KNOWN ? FOUND_NOTHING : truth == KNOWN_TRUE ? FOUND_TRUE : FOUND_FALSE;
}

/* A comparison in the same block has just been examined itself. */
static Finding examine_condition(const Ranges *ranges, Value condition, BlockId block)
{
    bool is_examined = value_is_constant(condition) || (ranges->blocks[condition] == block &&
                                                        opcode_of(ranges->body, condition) == OP_ICMP);
    return is_examined ? FOUND_NOTHING : finding_of(truth_of(ranges, condition));
}

static Finding examine(const Ranges *ranges, Value value, BlockId block)
{
    const Instruction *instruction = &ranges->body->instructions.items[value];
    switch (instruction->opcode) {
    case OP_SELECT:
    case OP_BRANCH: return examine_condition(ranges, instruction->a, block);
    case OP_SDIV:
    case OP_SREM:
        return range_of(ranges, instruction->a).low >= 0 && range_of(ranges, instruction->b).low >= 0
                   ? FOUND_NATURAL
                   : FOUND_NOTHING;
    default:
        return instruction->type == TYPE_I1 && instruction_is_pure(instruction)
                   ? finding_of(truth_of(ranges, value))
                   : FOUND_NOTHING;
    }
}

/* By value; NULL if there are none. */
static const uint8_t *find_all(Analyses *analyses)
{
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    Ranges ranges = ranges_start(analyses);
    uint8_t *findings = NULL;
    EACH_BLOCK(block, body) {
        ranges_enter(&ranges, block);
        EACH_INSTRUCTION(value, body, block) {
            Finding finding = uses[value] ? examine(&ranges, value, block) : FOUND_NOTHING;
            if (finding == FOUND_NOTHING)
                continue;
            if (!findings)
                findings = NEW(analyses->function->scratch, uint8_t, body->instructions.count);
            findings[value] = (uint8_t)finding;
        }
    }
    return findings;
}

static Value truth_constant(Rewriter *rewriter, Finding finding)
{
    return constant_bits(rewriter->builder.function, TYPE_I1, finding == FOUND_TRUE);
}

static Value apply(Rewriter *rewriter, Value old, Finding finding)
{
    if (finding == FOUND_NOTHING)
        return rewriter_copy(rewriter, old);
    if (finding != FOUND_NATURAL && opcode_of(rewriter->old, old) != OP_SELECT)
        return truth_constant(rewriter, finding);
    Instruction instruction = rewriter_instruction(rewriter, old);
    if (finding != FOUND_NATURAL)
        return finding == FOUND_TRUE ? instruction.b : instruction.c;
    instruction.opcode = instruction.opcode == OP_SDIV ? OP_UDIV : OP_UREM;
    return build(&rewriter->builder, instruction);
}

bool propagate_ranges(Function *function, Analyses *analyses)
{
    const uint8_t *findings = find_all(analyses);
    if (!findings)
        return false;
    Rewriter rewriter;
    rewriter_start(&rewriter, function, analyses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_phis(&rewriter);
        for (Value value; (value = rewriter_next(&rewriter));)
            rewriter_map(&rewriter, value, apply(&rewriter, value, findings[value]));
        if (findings[rewriter.terminator])
            rewriter_terminator_on(&rewriter, truth_constant(&rewriter, findings[rewriter.terminator]));
        else
            rewriter_terminator(&rewriter);
    }
    rewriter_finish(&rewriter);
    return true;
}
