/* Copies to an alloca each by-value argument that cannot be read where it lies. It arrives in the
 * parameter space, which can be read but not written, and has no generic address on older targets.
 * Needs escape analysis. */
#include "rewrite/by_value.h"
#include "analysis/escape.h"
#include "analysis/spaces.h"
#include "ir/abi.h"
#include "ir/calls.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

typedef struct {
    Rewriter rewriter;
    const Target *target;
    const PointerTrace *trace;
    bool *must_move; /* by argument's value, whatever its usage */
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
    uint8_t usage = pass->trace->usages[value];
    if ((usage == 0 && !pass->must_move[value]) || argument->opcode != OP_ARGUMENT ||
        argument->type != type_pointer(target_space(pass->target, SPACE_GENERIC)))
        return false;
    if (!is_only_launched(function) || pass->must_move[value])
        return true;
    if (usage == USAGE_INDEXED)
        return false;
    /* A pointer that is chosen or compared may need a generic address, and an access through that
     * relies on all the alignment that the pointer promises. */
    const Parameter *parameter = argument_parameter(function, argument);
    bool may_stay = (parameter->passing & PASS_GRID_CONSTANT) ||
                    !(usage & (USAGE_WRITTEN | USAGE_ESCAPES) ||
                      abi_is_underaligned(function->types, parameter));
    return !may_stay || !may_take_parameter_address(*pass->target);
}

/* Such a marker only spoils some bytes. On the copy it would bound the life of an alloca. */
static bool marks_argument(const Copying *pass, const Body *body, const Instruction *instruction)
{
    return opcode_is_lifetime_marker(instruction->opcode) &&
           opcode_of(body, derivation_of(pass->trace, instruction->a).root) == OP_ARGUMENT;
}

static Value visit(Rewriter *rewriter, Value old)
{
    const Copying *pass = (const Copying *)rewriter;
    Builder *builder = &rewriter->builder;
    Function *function = builder->function;
    if (marks_argument(pass, rewriter->old, at(rewriter->old, old)))
        return NO_VALUE;
    if (!needs_copy(pass, function, rewriter->old, old))
        return rewriter_copy(rewriter, old);
    Instruction argument = *at(rewriter->old, old);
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
            pass->must_move[derivation_of(pass->trace, cast->a).root] = true;
    }
    return names_parameter;
}

/* ptxas crashes on a read outside a device function's parameter, even one that never runs. */
static void note_stray_reads(Copying *pass, const Function *function)
{
    EACH(index, is_only_launched(function) ? 0 : pass->trace->accesses.count) {
        const Instruction *access = at(&function->body, pass->trace->accesses.items[index].value);
        Derivation place =
            derivation_of(pass->trace, opcode_is_copy(access->opcode) ? access->b : access->a);
        const Instruction *root = at(&function->body, place.root);
        if (root->opcode != OP_ARGUMENT)
            continue;
        uint64_t size = type_size(function->types, argument_parameter(function, root)->pointee);
        uint64_t start = (uint64_t)place.offset, length;
        if (start >= size ||
            (opcode_is_copy(access->opcode) && constant_read(&function->body, access->c, &length) &&
             length > size - start))
            pass->must_move[place.root] = true;
    }
}

bool copy_by_value_arguments(Function *function, Analyses *analyses)
{
    if (!has_by_value_parameter(&function->symbol->function.signature) ||
        !has_inferable_spaces(analyses->target))
        return false;
    Copying pass = {.target = analyses->target,
                    .trace = trace_by_value_arguments(analyses),
                    .must_move = NEW(function->scratch, bool, function->body.instructions.count)};
    bool names_parameter = note_casts(&pass, &function->body), has_copy = false;
    note_stray_reads(&pass, function);
    EACH(index, pass.trace->roots.count)
        has_copy |= needs_copy(&pass, function, &function->body, pass.trace->roots.items[index]);
    function->copies_late = has_copy && names_parameter;
    if (!has_copy || names_parameter)
        return false;
    rewriter_run(&pass.rewriter, function, analyses, visit);
    return true;
}
