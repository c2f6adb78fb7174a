#include "emit/weak.h"

#include "analysis/uses.h"
#include "ir/constant.h"

typedef struct {
    const Body *body;
    SymbolId *variables; /* by value: the weak one whose address it is computed from */
    Arena *arena;
    EmittedFunction *emitted;
} Tracer;

static void note_escape(const Tracer *tracer, Value value)
{
    SymbolId variable = tracer->variables[value_index(value)];
    if (variable != NO_SYMBOL)
        PUSH(tracer->arena, tracer->emitted->escaped_weak, variable);
}

static void trace(const Tracer *tracer, const Module *module, Value value)
{
    const Instruction *instruction = &tracer->body->instructions.items[value];
    Values operands = operands_of(tracer->body, instruction);
    uint32_t first_escaping = 0;
    switch (instruction->opcode) {
    case OP_MOVE: {
        const Instruction *moved = at(tracer->body, instruction->a);
        if (moved->opcode == OP_ADDRESS && variable_is_extern_weak(module_symbol(module, moved->c)))
            tracer->variables[value] = moved->c;
        return;
    }
    case OP_ICMP:
        EACH(index, operands.count)
            if (tracer->variables[value_index(operands.items[index])] != NO_SYMBOL)
                PUSH(tracer->arena, tracer->emitted->compared_weak,
                     tracer->variables[value_index(operands.items[index])]);
        return;
    case OP_TO_GENERIC:
    case OP_FROM_GENERIC:
    case OP_ZEXT:
    case OP_TRUNC:
    case OP_FREEZE:
    case OP_ADD:
        tracer->variables[value] = tracer->variables[value_index(instruction->a)];
        first_escaping = 1;
        break;
    default: first_escaping = opcode_is(instruction->opcode, ACCESSES);
    }
    for (uint32_t index = first_escaping; index < operands.count; index++)
        note_escape(tracer, operands.items[index]);
}

static void trace_function(const Function *function, Arena *arena, EmittedFunction *emitted)
{
    const Body *body = &function->body;
    Tracer tracer = {body, NEW(function->scratch, SymbolId, body->instructions.count), arena,
                     emitted};
    const uint32_t *uses = count_uses(&function->body, function->scratch);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            if (uses[value])
                trace(&tracer, function->module, value);
        EACH(edge, block_at(body, block)->edge_count) {
            Values arguments = edge_arguments(body, outgoing_edge(body, block, edge));
            EACH(index, arguments.count)
                note_escape(&tracer, arguments.items[index]);
        }
    }
}

/* Pointers are integers by now, so any number of an address's width counts. */
static bool tests_for_null(const Function *function)
{
    const Body *body = &function->body;
    Type address = type_without_pointers(function->types, type_pointer(0));
    EACH(value, body->instructions.count) {
        const Instruction *test = &body->instructions.items[value];
        if (test->opcode == OP_ICMP && type_of(body, test->a) == address &&
            constant_is_zero(body, test->b))
            return true;
    }
    return false;
}

void note_weak_uses(const Function *function, Arena *arena, EmittedFunction *emitted)
{
    const Module *module = function->module;
    emitted->tests_for_null = module->declares_weak_data && tests_for_null(function);
    EACH(index, emitted->symbols.count) {
        if (variable_is_extern_weak(module_symbol(module, emitted->symbols.items[index]))) {
            trace_function(function, arena, emitted);
            return;
        }
    }
}

/* nvlink wants a real definition to have the same size, and shared memory is never defined. */
static bool can_be_defined(const Module *module, const Target *target, const Symbol *variable)
{
    uint32_t plain = VARIABLE_CONSTANT | VARIABLE_EXTERNALLY_INITIALIZED;
    return variable_is_extern_weak(variable) && !(variable->attributes & ~plain) &&
           variable->space != target_space(target, SPACE_SHARED) &&
           type_is_sized(variable->variable.type) &&
           type_size(module->types, variable->variable.type) > 0;
}

static void rule_out_escaped(const Module *module, bool *is_defined_weakly, SymbolId id)
{
    is_defined_weakly[id] =
        is_defined_weakly[id] && variable_is_empty_class(module->types, module_symbol(module, id));
}

bool *find_weak_definitions(Arena *arena, const Module *module, const Target *target,
                            const bool *is_live, const EmittedFunction *functions)
{
    bool *is_defined_weakly = NEW(arena, bool, module->symbols.count);
    bool has_any = false, has_null_test = false;
    EACH(id, module->symbols.count) {
        is_defined_weakly[id] =
            is_live[id] && can_be_defined(module, target, module_symbol(module, id));
        has_any |= is_defined_weakly[id];
        has_null_test |= functions[id].tests_for_null;
    }
    EACH(id, has_any ? module->symbols.count : 0) {
        EACH(index, functions[id].compared_weak.count)
            is_defined_weakly[functions[id].compared_weak.items[index]] = false;
        if (!has_null_test || !is_live[id])
            continue;
        /* An address that is not followed any further may reach that test. */
        EACH(index, functions[id].escaped_weak.count)
            rule_out_escaped(module, is_defined_weakly, functions[id].escaped_weak.items[index]);
        const Symbol *symbol = module_symbol(module, id);
        const Initializer *initializer = &symbol->variable.initializer;
        EACH(index, symbol->kind == SYMBOL_VARIABLE ? initializer->relocation_count : 0)
            rule_out_escaped(module, is_defined_weakly, initializer->relocations[index].symbol);
    }
    return is_defined_weakly;
}
