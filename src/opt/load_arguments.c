/* Passes a small by-value argument as a value that is loaded before the call, so that SROA can put
 * its memory in registers. The value has the slot that the memory had, so the callee is unchanged.
 */
#include "ir/abi.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { LARGEST_LOADED = 128, WIDEST_UNIT = 8 }; /* in bytes */

static bool is_loaded(const Function *function, const Signature *call, uint32_t index)
{
    const Parameter *parameter = &call->parameters[index];
    return (parameter->passing & PASS_BY_VALUE) && index < call->fixed_count &&
           type_size(function->types, parameter->pointee) - 1 < LARGEST_LOADED;
}

static bool has_loaded_argument(const Function *function, const Signature *call)
{
    EACH(index, call->count)
        if (is_loaded(function, call, index))
            return true;
    return false;
}

/* Whether a value of the type holds every byte of its memory. It recurses as deep as the type. */
static bool has_no_padding(const Types *types, Type type)
{
    if (!type_is_aggregate(type))
        return type_bits(type_without_pointers(types, type)) == 8 * type_size(types, type);
    uint64_t size = 0, count = type_size(types, type) ? type_member_count(types, type) : 0;
    EACH(index, count) {
        Type member = type_member(types, type, index);
        if (!has_no_padding(types, member))
            return false;
        size += type_size(types, member);
    }
    return size == type_size(types, type);
}

/* A union's bytes may lie in what its type calls padding. */
static Type loaded_type(Function *function, Type pointee)
{
    Types *types = function->types;
    if (type_is_aggregate(pointee) && has_no_padding(types, pointee))
        return pointee;
    uint64_t size = type_size(types, pointee);
    uint32_t unit = (uint32_t)alignment_at(min_u32(type_align(types, pointee), WIDEST_UNIT), size);
    return type_array(types, type_integer(8 * unit), size / unit, function->failure,
                      function->symbol->position);
}

static Value visit(Rewriter *rewriter, Value old)
{
    Function *function = rewriter->builder.function;
    Instruction call = *at(rewriter->old, old);
    if (call.opcode != OP_CALL || !has_loaded_argument(function, &function->calls.items[call.c]))
        return rewriter_copy(rewriter, old);
    Signature signature = function->calls.items[call.c];
    signature.parameters =
        arena_copy(function->arena, signature.parameters, signature.count * sizeof(Parameter));
    Values operands = rewriter_list(rewriter, &call);
    EACH(index, signature.count) {
        if (!is_loaded(function, &signature, index))
            continue;
        Parameter *parameter = &signature.parameters[index];
        uint32_t align =
            parameter->align ? parameter->align : type_align(function->types, parameter->pointee);
        *parameter =
            (Parameter){.type = loaded_type(function, parameter->pointee),
                        .slot_align = (uint16_t)abi_slot(function->types, parameter, false).align};
        Instruction load = {.opcode = OP_LOAD,
                            .detail = align_detail(align),
                            .type = parameter->type,
                            .a = operands.items[1 + index]};
        operands.items[1 + index] = build(&rewriter->builder, load);
    }
    call.c = function->calls.count;
    PUSH(function->arena, function->calls, signature);
    return build_list(&rewriter->builder, call, operands.items, operands.count);
}

bool load_by_value_arguments(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    EACH(value, body->instructions.count) {
        const Instruction *call = &body->instructions.items[value];
        if (call->opcode != OP_CALL ||
            !has_loaded_argument(function, &function->calls.items[call->c]))
            continue;
        Rewriter rewriter;
        rewriter_run(&rewriter, function, analyses, visit);
        return true;
    }
    return false;
}
