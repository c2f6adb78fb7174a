/* Answers reflection calls such as __nvvm_reflect("NAME"), which ask how the module is being
 * compiled. A branch that an answer rules out may hold what the target lacks, so this runs even at
 * -O0. There both questions and answers pass through allocas, which stay as they are; only the
 * loads of an answer are replaced. Needs escape analysis and memory SSA. */
#include "analysis/escape.h"
#include "analysis/memory_ssa.h"
#include "ir/calls.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { LONGEST_WALK = 4096, MOST_LOADS_FOLLOWED = 8 };

typedef struct {
    Rewriter rewriter;
    Site *last_stores; /* by old alloca */
    Value *stores;     /* by old load: the last store to its alloca, if that dominates it */
    bool *is_answer;   /* by old value: it has become a constant through an answer */
} Reflection;

static bool is_question(const Analyses *analyses, const Instruction *instruction)
{
    const Body *body = analyses->body;
    SymbolId callee = direct_callee(body, instruction);
    return callee != NO_SYMBOL && operands_of(body, instruction).count == 2 &&
           type_is_integer(instruction->type) &&
           spec_is_reflection_function(analyses->target->spec,
                                       module_symbol(analyses->function->module, callee)->name);
}

static bool has_question(const Analyses *analyses)
{
    const Body *body = analyses->body;
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            if (is_question(analyses, &body->instructions.items[value]))
                return true;
    return false;
}

/* False if the pointer is not into an initialised variable. */
static bool read_string(const Function *function, Value pointer, String *string)
{
    const Instruction *address = at(&function->body, pointer);
    while (address->opcode == OP_ADDRSPACECAST)
        address = at(&function->body, address->a);
    if (address->opcode != OP_ADDRESS)
        return false;
    int64_t offset = (int64_t)constant_payload(address);
    const Symbol *symbol =
        module_symbol(function->module, module_resolve(function->module, address->c, &offset));
    if (symbol->kind != SYMBOL_VARIABLE || !symbol->is_defined)
        return false;
    uint64_t size = type_size(function->types, symbol->variable.type);
    const char *bytes = (const char *)symbol->variable.initializer.bytes;
    *string = STRING("");
    if (bytes && (uint64_t)offset < size) {
        string->data = bytes + offset;
        while ((uint64_t)offset + string->length < size && string->data[string->length])
            string->length++;
    }
    return true;
}

static uint32_t answer(const Module *module, const Target *target, String question)
{
    const Spec *spec = target->spec;
    EACH(index, spec->questions.count) {
        const Question *known = &SPEC_TABLE(spec, Question, questions)[index];
        if (!string_equal(question, spec_string(spec, known->text)))
            continue;
        switch (known->answer) {
        case ANSWER_GPU: return 10U * target_gpu(target)->number;
        case ANSWER_FLUSHES: return module->reflects_flush;
        case ANSWER_PRECISE_SQRT: return module->reflects_precise_sqrt;
        case ANSWER_PRECISE_DIVIDE:
            return !(target->modes & (MODE_FULL_RANGE_DIVIDE | MODE_APPROXIMATE_DIVIDE));
        }
    }
    return 0;
}

static void note_access(Reflection *pass, Value old)
{
    const Rewriter *rewriter = &pass->rewriter;
    const Instruction *access = at(rewriter->old, old);
    Value alloca = derivation_of(trace_allocas(rewriter->analyses), access->a).root;
    Site *last = &pass->last_stores[alloca];
    if (alloca && access->opcode == OP_STORE)
        *last = (Site){old, rewriter->block};
    else if (last->value && dominates(rewriter->old, last->block, rewriter->block))
        pass->stores[old] = last->value;
}

/* The old value that a load is sure to find, or NO_VALUE. */
static Value stored_value(Reflection *pass, Value load)
{
    Analyses *analyses = pass->rewriter.analyses;
    const Body *old = pass->rewriter.old;
    Value store = pass->stores[value_index(load)];
    if (!store)
        return NO_VALUE;
    int32_t offset = derivation_of(trace_allocas(analyses), at(old, load)->a).offset;
    bool is_found = offset != UNKNOWN_OFFSET &&
                    offset == derivation_of(trace_allocas(analyses), at(old, store)->a).offset &&
                    type_of(old, load) == type_of(old, at(old, store)->b) &&
                    nearest_clobber(analyses, load, store, LONGEST_WALK) == store;
    return is_found ? at(old, store)->b : NO_VALUE;
}

static Value answer_question(Reflection *pass, const Instruction *call)
{
    const Rewriter *rewriter = &pass->rewriter;
    Function *function = rewriter->builder.function;
    Value argument = operands_of(rewriter->old, call).items[1];
    EACH(step, MOST_LOADS_FOLLOWED) {
        Value stored = stored_value(pass, argument);
        if (!stored && opcode_of(rewriter->old, argument) != OP_ADDRSPACECAST)
            break;
        argument = stored ? stored : at(rewriter->old, argument)->a;
    }
    String question;
    if (!read_string(function, rewriter_value(rewriter, argument), &question)) {
        SymbolId callee = at(rewriter->old, operands_of(rewriter->old, call).items[0])->c;
        function_fail(function, call->location, "the argument of %.*s must be a constant string",
                      SHOW(module_symbol(function->module, callee)->name));
    }
    return constant_bits(function, call->type,
                         answer(function->module, rewriter->analyses->target, question));
}

/* A phi that has become a constant has lost a branch, presumably to an answer. */
static bool is_answer(const Reflection *pass, Value old)
{
    return pass->is_answer[value_index(old)] ||
           (opcode_of(pass->rewriter.old, old) == OP_PHI &&
            value_is_constant(rewriter_value(&pass->rewriter, old)));
}

static Value visit(Rewriter *rewriter, Value old)
{
    Reflection *pass = (Reflection *)rewriter;
    const Instruction *instruction = at(rewriter->old, old);
    if (is_question(rewriter->analyses, instruction)) {
        pass->is_answer[old] = true;
        return answer_question(pass, instruction);
    }
    if (body_has(rewriter->old, OP_ALLOCA) && is_simple_load_or_store(instruction))
        note_access(pass, old);
    Value store = pass->stores[old];
    if (store && is_answer(pass, at(rewriter->old, store)->b) && stored_value(pass, old)) {
        pass->is_answer[old] = true;
        return rewriter_value(rewriter, at(rewriter->old, store)->b);
    }
    Value copy = rewriter_copy(rewriter, old);
    EACH(field, value_is_constant(copy) ? COUNT_OF(instruction->operands) : 0)
        pass->is_answer[old] |= is_answer(pass, operand_in(instruction, field));
    return copy;
}

bool fold_reflection(Function *function, Analyses *analyses)
{
    if (!has_question(analyses))
        return false;
    uint32_t count = function->body.instructions.count;
    Reflection pass = {.last_stores = NEW(function->scratch, Site, count),
                       .stores = NEW(function->scratch, Value, count),
                       .is_answer = NEW(function->scratch, bool, count)};
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
