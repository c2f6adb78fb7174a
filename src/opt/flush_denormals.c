/* Spells out a denormal mode that no instruction has: one that flushes operands but not results, or
 * flushes them to positive zero. Each f32 operand is tested and replaced. Under the mode that
 * instructions do have, that is left to do for the operations that no instruction performs. */
#include "opt/passes.h"
#include "rewrite/rewriter.h"

/* The others only move or test bits, or give the same for a subnormal number as for zero. */
static bool obeys_mode(const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    return opcode_may_flush(opcode) && opcode != OP_IS_FPCLASS && opcode != OP_FNEG &&
           opcode != OP_FABS && opcode != OP_COPYSIGN && !(instruction->flags & KEEP_SUBNORMALS);
}

static const Opcode DONE_ON_BITS[] = {OP_LDEXP, OP_FREXP_FRACTION, OP_FREXP_EXPONENT, OP_FREM};

static bool is_done_on_bits(Opcode opcode)
{
    EACH(index, COUNT_OF(DONE_ON_BITS))
        if (DONE_ON_BITS[index] == opcode)
            return true;
    return false;
}

static Value flushed(Builder *builder, Value number)
{
    enum { SUBNORMAL_CLASSES = 1 << 4 | 1 << 7 };
    Type type = type_of(builder->body, number);
    if (!type_is_float(type) || type_element(type) != TYPE_F32)
        return number;
    Value zero = constant_zero(builder->function, type);
    if (!(builder->function->symbol->attributes & FUNCTION_FLUSHES_TO_POSITIVE))
        zero = build_binary(builder, OP_COPYSIGN, zero, number);
    Value is_subnormal = build(builder, (Instruction){.opcode = OP_IS_FPCLASS,
                                                      .type = type_with_element(type, TYPE_I1),
                                                      .a = number,
                                                      .b = SUBNORMAL_CLASSES});
    return build_select(builder, is_subnormal, zero, number);
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Instruction *source = at(rewriter->old, old);
    if (!obeys_mode(source) ||
        !(rewriter->builder.function->must_flush_operands || is_done_on_bits(source->opcode)))
        return rewriter_copy(rewriter, old);
    Instruction instruction = rewriter_instruction(rewriter, old);
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        instruction.operands[index] = flushed(&rewriter->builder, instruction.operands[index]);
    return build(&rewriter->builder, instruction);
}

COLD bool flush_denormals(Function *function, Analyses *analyses)
{
    bool is_needed = function->must_flush_operands;
    EACH(index, function->flushes_f32 ? COUNT_OF(DONE_ON_BITS) : 0)
        is_needed |= body_has(&function->body, DONE_ON_BITS[index]);
    if (!is_needed)
        return false;
    Rewriter rewriter;
    rewriter_run(&rewriter, function, analyses, visit);
    function->must_flush_operands = false;
    return true;
}
