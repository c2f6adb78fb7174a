/* Dead argument elimination, at the call: an argument that the callee never uses becomes undef, so
 * that what computed it can go. Needs the call graph. */
#include "analysis/call_graph.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

/* The call itself reads the memory behind a by-value argument. */
static bool is_dead(const Analyses *analyses, const Summary *callee, const Instruction *call,
                    uint32_t index)
{
    const Signature *signature = &callee->function->symbol->function.signature;
    const Body *body = analyses->body;
    return index < signature->count && !callee->uses_parameter[index] &&
           !(signature->parameters[index].passing & PASS_BY_VALUE) &&
           opcode_of(body, operands_of(body, call).items[1 + index]) != OP_UNDEF;
}

static bool has_dead_argument(const Analyses *analyses, const Instruction *call)
{
    const Summary *callee = call->opcode == OP_CALL ? exact_callee(analyses, call) : NULL;
    EACH(index, callee ? operands_of(analyses->body, call).count - 1 : 0)
        if (is_dead(analyses, callee, call, index))
            return true;
    return false;
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Analyses *analyses = rewriter->analyses;
    const Instruction *call = at(rewriter->old, old);
    if (!has_dead_argument(analyses, call))
        return rewriter_copy(rewriter, old);
    const Summary *callee = exact_callee(analyses, call);
    Values operands = rewriter_list(rewriter, call);
    EACH(index, operands.count - 1) {
        Value *argument = &operands.items[1 + index];
        if (is_dead(analyses, callee, call, index))
            *argument = constant_undef(rewriter->builder.function,
                                       type_of(rewriter->builder.body, *argument));
    }
    return build_list(&rewriter->builder, *call, operands.items, operands.count);
}

bool drop_dead_arguments(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!has_dead_argument(analyses, &body->instructions.items[value]))
                continue;
            Rewriter rewriter;
            rewriter_run(&rewriter, function, analyses, visit);
            return true;
        }
    }
    return false;
}
