#include "read/relaxed_atomics.h"

#include "read/unit.h"

static bool is_read_modify_write(Opcode opcode)
{
    return opcode == OP_CMPXCHG || opcode_is_atomic_update(opcode);
}

/* Nearly every function has none, and the properties are constants here, so this is a few tests. */
static bool has_read_modify_write(const Body *body)
{
#define X(id, name, operands, properties) \
    (((properties)&READ_MODIFY_WRITE) && body_has(body, OP_##id)) ||
    return OPCODES(X) body_has(body, OP_CMPXCHG);
#undef X
}

static bool has_named_metadata(const Unit *unit, String name)
{
    EACH(index, unit->metadata_names.count)
        if (string_equal(unit->metadata_names.items[index], name))
            return true;
    return false;
}

/* The scope that the function's language gives its atomics, or SCOPE_NONE. A later entry replaces
 * an earlier one. */
static Scope scope_by_name(const Symbol *symbol)
{
    const Unit *unit = symbol->function.unit;
    const Spec *spec = unit->options->spec;
    for (uint32_t index = spec->relaxed_functions.count; index-- > 0;) {
        const RelaxedFunction *known = &SPEC_TABLE(spec, RelaxedFunction, relaxed_functions)[index];
        if (string_equal(symbol->name, spec_string(spec, known->name)) &&
            (!known->metadata || has_named_metadata(unit, spec_string(spec, known->metadata))))
            return known->scope;
    }
    return SCOPE_NONE;
}

void relax_library_atomics(Function *function)
{
    const Body *body = &function->body;
    Scope scope = has_read_modify_write(body) ? scope_by_name(function->symbol) : SCOPE_NONE;
    EACH(value, scope != SCOPE_NONE ? body->instructions.count : 0) {
        Instruction *instruction = &body->instructions.items[value];
        if (!is_read_modify_write(instruction->opcode))
            continue;
        instruction->access.order = ORDER_RELAXED;
        instruction->access.scope = scope & 7;
    }
}
