/* A by-value argument arrives in the parameter space, which can be read but not written, and
 * usually has no generic address. */
#include "ir/rebuild.h"
#include "opt/opt.h"
#include "opt/pointers.h"
#include "opt/spaces.h"

typedef struct {
    Rebuild rebuild;
    const Target *target;
    PointerTrace trace;
} Copying;

static bool has_by_value_parameter(const Signature *signature)
{
    EACH(index, signature->count) {
        if (signature->parameters[index].passing & PASS_BY_VALUE)
            return true;
    }
    return false;
}

/* On a copy of the target, as the version is raised only once the address is taken. */
static bool may_take_parameter_address(Target target)
{
    return target_try_raising(&target, target.spec->features[FEATURE_PARAMETER_ADDRESS]);
}

static bool needs_copy(const Copying *pass, const Function *function, const Body *body, Value value)
{
    const Instruction *argument = &body->instructions.items[value];
    uint8_t usage = pass->trace.usages[value];
    if (usage == 0 || argument->opcode != OP_ARGUMENT ||
        argument->type != type_pointer(target_space(pass->target, SPACE_GENERIC)))
        return false;
    if (!is_only_launched(function) || (usage & USAGE_CAST))
        return true;
    uint32_t passing = argument_parameter(function, argument)->passing;
    return usage != USAGE_INDEXED &&
           !((passing & PASS_GRID_CONSTANT) && may_take_parameter_address(*pass->target));
}

static Value visit(Rebuild *rebuild, Value old)
{
    const Copying *pass = (const Copying *)rebuild;
    Builder *builder = &rebuild->builder;
    Function *function = builder->function;
    if (!needs_copy(pass, function, rebuild->old, old))
        return rebuild_copy(rebuild, old);
    Instruction argument = *at(rebuild->old, old);
    const Parameter *parameter = argument_parameter(function, &argument);
    argument.type = type_pointer(target_space(pass->target, SPACE_PARAMETER));
    Value original = build(builder, argument);
    Value copy = build(builder, by_value_alloca(function, parameter));
    build(builder, by_value_copy(function, parameter, copy, original));
    return copy;
}

/* A cast to the local space asks for the copy that the argument is meant to be. Returns whether
 * there is a cast to the parameter space; that names the argument itself, so legalisation has to
 * see which one. */
static bool note_casts(Copying *pass, const Body *body)
{
    bool names_parameter = false;
    EACH(value, body_has(body, OP_ADDRSPACECAST) ? body->instructions.count : 0) {
        const Instruction *cast = &body->instructions.items[value];
        if (cast->opcode != OP_ADDRSPACECAST)
            continue;
        uint32_t space = type_address_space(cast->type);
        if (space == target_space(pass->target, SPACE_PARAMETER))
            names_parameter = true;
        else if (space != target_space(pass->target, SPACE_GENERIC))
            pass->trace.usages[derivation_of(&pass->trace, cast->a).root] |= USAGE_CAST;
    }
    return names_parameter;
}

void copy_by_value_arguments(Function *function, const Target *target)
{
    if (!has_by_value_parameter(&function->symbol->function.signature) ||
        !has_inferable_spaces(target))
        return;
    Copying pass = {.target = target, .trace = trace_arguments(function, PASS_BY_VALUE)};
    bool names_parameter = note_casts(&pass, &function->body);
    EACH(index, pass.trace.roots.count) {
        if (!needs_copy(&pass, function, &function->body, pass.trace.roots.items[index]))
            continue;
        function->copies_late = names_parameter;
        if (!function->copies_late) {
            rebuild_start(&pass.rebuild, function);
            rebuild_with(&pass.rebuild, visit);
            promote_allocas(function, target);
        }
        return;
    }
}
