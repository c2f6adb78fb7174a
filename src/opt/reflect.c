/* __nvvm_reflect("NAME") asks how the module is being compiled. A branch that its answer rules out
 * may hold what the target lacks, so this runs even when nothing else is optimised. */
#include "ir/rebuild.h"
#include "opt/opt.h"

typedef struct {
    Rebuild rebuild;
    const Target *target;
} Reflection;

static bool is_question(const Function *function, const Spec *spec, const Body *body,
                        const Instruction *instruction)
{
    if (instruction->opcode != OP_CALL)
        return false;
    Values operands = operands_of(body, instruction);
    const Instruction *callee = at(body, operands.items[0]);
    if (operands.count != 2 || callee->opcode != OP_ADDRESS || !type_is_integer(instruction->type))
        return false;
    String name = module_symbol(function->module, callee->c)->name;
    EACH(index, spec->reflection_functions.count)
        if (string_equal(
                name, spec_string(spec, SPEC_TABLE(spec, SpecString, reflection_functions)[index])))
            return true;
    return false;
}

typedef enum { ASKS_NOTHING, ASKS_BY_CONSTANTS, ASKS_INDIRECTLY } Questions;

static Questions find_questions(const Function *function, const Spec *spec)
{
    const Body *body = &function->body;
    Questions questions = ASKS_NOTHING;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!is_question(function, spec, body, at(body, value)))
                continue;
            if (!value_is_constant(operands_of(body, at(body, value)).items[1]))
                return ASKS_INDIRECTLY;
            questions = ASKS_BY_CONSTANTS;
        }
    }
    return questions;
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

static Value visit(Rebuild *rebuild, Value old)
{
    Function *function = rebuild->builder.function;
    const Instruction *call = at(rebuild->old, old);
    if (!is_question(function, ((Reflection *)rebuild)->target->spec, rebuild->old, call))
        return rebuild_copy(rebuild, old);
    String question;
    Value argument = rebuild_value(rebuild, operands_of(rebuild->old, call).items[1]);
    if (!read_string(function, argument, &question))
        function_fail(function, call->location,
                      "the argument of __nvvm_reflect must be a constant string");
    const Target *target = ((Reflection *)rebuild)->target;
    return constant_bits(function, call->type, answer(function->module, target, question));
}

void fold_reflection(Function *function, const Target *target)
{
    if (!body_has(&function->body, OP_CALL))
        return;
    Questions questions = find_questions(function, target->spec);
    if (questions == ASKS_NOTHING)
        return;
    /* Unoptimised code keeps both questions and answers in allocas. */
    if (questions == ASKS_INDIRECTLY)
        promote_allocas(function, target);
    Reflection reflection = {.target = target};
    rebuild_start(&reflection.rebuild, function);
    rebuild_with(&reflection.rebuild, visit);
    promote_allocas(function, target);
}
