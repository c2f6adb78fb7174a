/* The output of --emit ir. */
#include "driver/compilation.h"
#include "print/print.h"

static String intrinsic_name(const void *spec, Arena *arena, uint32_t intrinsic)
{
    IntrinsicName name = spec_intrinsic_name(spec, intrinsic);
    return arena_copy_string(arena, string_from(name.text));
}

static String routine_name(const void *spec, uint32_t routine)
{
    return string_from(spec_text(spec, routine));
}

static void note_names(Arena *arena, EmittedFunction *printed, const Body *body, Values values,
                       bool *is_noted)
{
    EACH(index, values.count) {
        if (!value_is_constant(values.items[index]) ||
            is_noted[values.items[index] & ~CONSTANT_BIT])
            continue;
        is_noted[values.items[index] & ~CONSTANT_BIT] = true;
        const Instruction *constant = at(body, values.items[index]);
        if (constant->opcode == OP_ADDRESS)
            PUSH(arena, printed->symbols, constant->c);
        else if (constant->opcode == OP_ROUTINE)
            PUSH(arena, printed->routines, constant->c);
        else
            note_names(arena, printed, body, operands_of(body, constant), is_noted);
    }
}

EmittedFunction print_as_ir(Worker *worker, const Function *function)
{
    const Body *body = &function->body;
    Text text = {.arena = &worker->kept};
    PrintNames names = {worker->target.spec, intrinsic_name, routine_name};
    print_function(&text, &worker->declarations, function, &names);
    EmittedFunction printed = {.text = text_string(&text)};
    bool *is_noted = NEW(function->scratch, bool, body->constants->values.count);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            note_names(&worker->kept, &printed, body, operands_of(body, at(body, value)), is_noted);
        EACH(index, block_at(body, block)->edge_count)
            note_names(&worker->kept, &printed, body,
                       edge_arguments(body, outgoing_edge(body, block, index)), is_noted);
    }
    return printed;
}

static ModuleFlags reflection_flags(const Module *module, const Spec *spec)
{
    ModuleFlags flags = {0};
    EACH(index, spec->reflection_flags.count) {
        const Question *flag = &SPEC_TABLE(spec, Question, reflection_flags)[index];
        if (flag->answer == ANSWER_FLUSHES ? module->reflects_flush : module->reflects_precise_sqrt)
            PUSH(module->arena, flags, spec_string(spec, flag->text));
    }
    return flags;
}

void print_whole_module(const Compilation *compilation, Text *output)
{
    String *definitions = NEW(compilation->arena, String, compilation->functions.count);
    EACH(id, compilation->functions.count)
        definitions[id] = compilation->functions.items[id].text;
    /* Printing uses one thread, so that the declarations come in one order. */
    String declarations = compilation->worker_count
                              ? text_string(&compilation->workers[0]->declarations)
                              : STRING("");
    print_module(output, &compilation->module, compilation->is_live.items, definitions,
                 declarations, reflection_flags(&compilation->module, compilation->target.spec));
}
