/* A by-value argument arrives in the parameter space, which can be read but not written, and
 * usually has no generic address. */
#include "ir/rebuild.h"
#include "opt/opt.h"
#include "opt/pointers.h"

typedef struct {
    Rebuild rebuild;
    const Target *target;
    PointerTrace trace;
    bool has_copies;
} Placement;

static bool has_by_value_parameter(const Signature *signature)
{
    EACH(index, signature->count) {
        if (signature->parameters[index].passing & PASS_BY_VALUE)
            return true;
    }
    return false;
}

static bool stays_in_place(const Placement *placement, const Parameter *parameter, uint8_t usage)
{
    if (!symbol_is_kernel(placement->rebuild.builder.function->symbol))
        return usage == 0;
    return (usage & ~USAGE_INDEXED) == 0 ||
           ((parameter->passing & PASS_GRID_CONSTANT) &&
            target_has_feature(placement->target, FEATURE_PARAMETER_ADDRESS));
}

/* Such a cast names the original, even if other uses need a copy. */
static bool is_cast_to_parameter_space(const Placement *placement, const Instruction *cast)
{
    if (cast->opcode != OP_ADDRSPACECAST ||
        cast->type != type_pointer(target_space(placement->target, SPACE_PARAMETER)))
        return false;
    const Instruction *operand = at(placement->rebuild.old, cast->a);
    return operand->opcode == OP_ARGUMENT &&
           (argument_parameter(placement->rebuild.builder.function, operand)->passing &
            PASS_BY_VALUE);
}

static Value visit(Rebuild *rebuild, Value old)
{
    Placement *placement = (Placement *)rebuild;
    Builder *builder = &rebuild->builder;
    Function *function = builder->function;
    Instruction argument = *at(rebuild->old, old);
    Type generic = type_pointer(target_space(placement->target, SPACE_GENERIC));
    if (is_cast_to_parameter_space(placement, &argument))
        return build(builder, (Instruction){.opcode = OP_ARGUMENT,
                                            .type = argument.type,
                                            .a = at(rebuild->old, argument.a)->a});
    if (argument.opcode != OP_ARGUMENT || argument.type != generic)
        return rebuild_copy(rebuild, old);
    const Parameter *parameter = argument_parameter(function, &argument);
    if (!(parameter->passing & PASS_BY_VALUE))
        return rebuild_copy(rebuild, old);

    bool is_in_place = stays_in_place(placement, parameter, placement->trace.usages[old]);
    if (!is_in_place && (parameter->passing & PASS_GRID_CONSTANT))
        return rebuild_copy(rebuild, old);
    argument.type = type_pointer(target_space(placement->target, SPACE_PARAMETER));
    Value original = build(builder, argument);
    if (is_in_place)
        return build_unary(builder, OP_ADDRSPACECAST, generic, original);

    placement->has_copies = true;
    Value copy = build(builder, by_value_alloca(function, parameter));
    build(builder, by_value_copy(function, parameter, copy, original));
    return copy;
}

void place_by_value_arguments(Function *function, const Target *target)
{
    if (!has_by_value_parameter(&function->symbol->function.signature) ||
        target_space(target, SPACE_PARAMETER) == NO_SPACE)
        return;
    Placement placement = {.target = target, .trace = trace_pointers(function)};
    rebuild_start(&placement.rebuild, function);
    rebuild_with(&placement.rebuild, visit);
    if (placement.has_copies)
        promote_allocas(function, target);
}
