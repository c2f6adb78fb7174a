/* For printed IR, in which arguments, calls and the like keep their types: takes such a value apart
 * into legal ones, or puts it together again, with instructions that are left as they are. */
#include "legalize/legalizer.h"

static Value verbatim(Legalizer *pass, Opcode opcode, Type type, Value a, uint32_t b)
{
    return build_exactly(pass->builder,
                         (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a, .b = b});
}

static Type limbs_as_vector(Split split)
{
    return type_vector(split.chunk, split.count);
}

static Value join(Legalizer *pass, Type type, const Value *members, uint32_t count)
{
    return verbatim(pass, OP_BUILD, type, function_add_list(pass->function, members, count), count);
}

Value to_interface(Legalizer *pass, Value value, Type type)
{
    if (!type_is_sized(type) || is_legal(pass, type) ||
        (value_is_constant(value) && type == type_here(pass, value)))
        return value;
    if (type_is_aggregate(type) || type_is_vector(type)) {
        uint32_t count = (uint32_t)type_member_count(pass->types, type);
        Value *members = new_values(pass, count);
        EACH(index, count) {
            Value member =
                type_is_vector(type) ? lane_of(pass, value, index) : part_at(pass, value, index);
            members[index] = to_interface(pass, member, type_member(pass->types, type, index));
        }
        return join(pass, type, members, count);
    }
    if (type_is_pointer(type))
        return verbatim(pass, OP_INTTOPTR, type, value, 0);
    Split split = split_of(pass, type);
    Values parts = parts_of(pass, value);
    if (split.count > 1)
        return verbatim(pass, OP_BITCAST, type,
                        join(pass, limbs_as_vector(split), parts.items, parts.count), 0);
    return verbatim(pass, type_is_float(type) ? OP_BITCAST : OP_TRUNC, type,
                    to_interface(pass, parts.items[0], split.chunk), 0);
}

static Value *take_apart(Legalizer *pass, Value whole, uint32_t count)
{
    Type type = type_here(pass, whole);
    Value *members = new_values(pass, count);
    EACH(index, count) {
        Type member = type_member(pass->types, type, index);
        members[index] = from_interface(
            pass, type_is_vector(type) ? verbatim(pass, OP_EXTRACT_ELEMENT, member, whole,
                                                  number(pass, TYPE_I32, index))
                                       : verbatim(pass, OP_EXTRACT_VALUE, member, whole, index));
    }
    return members;
}

Value from_interface(Legalizer *pass, Value whole)
{
    Type type = type_here(pass, whole);
    Type plain = type_without_pointers(pass->types, type);
    if (!type_is_sized(type) || is_legal(pass, type))
        return whole;
    if (type_is_vector(type))
        return from_lanes(pass, plain, take_apart(pass, whole, type_lanes(type)));
    if (type_is_pointer(type))
        return verbatim(pass, OP_PTRTOINT, plain, whole, 0);
    uint32_t count = part_count(pass, type);
    if (type_is_aggregate(type))
        return from_parts(pass, type, take_apart(pass, whole, count), count);
    Split split = split_of(pass, type);
    if (count > 1)
        return from_parts(
            pass, type,
            take_apart(pass, verbatim(pass, OP_BITCAST, limbs_as_vector(split), whole, 0), count),
            count);
    Value part = from_interface(
        pass, verbatim(pass, type_is_float(type) ? OP_BITCAST : OP_ZEXT, split.chunk, whole, 0));
    /* Else a later cast would fold with this one, and take the whole value for its parts. */
    if (is_legal(pass, split.chunk))
        part = verbatim(pass, OP_FREEZE, split.chunk, part, 0);
    return from_parts(pass, type, &part, 1);
}

Value keep_whole(Legalizer *pass, const Instruction *source)
{
    const Body *old = pass->rewriter.old;
    Instruction kept = *source;
    bool has_list = OPCODE_INFO[source->opcode].operands == LIST;
    Values given = operands_of(old, source);
    Value *operands = has_list ? new_values(pass, given.count) : kept.operands;
    EACH(index, given.count) {
        Value operand = given.items[index];
        operands[index] =
            value_is_constant(operand)
                ? operand
                : to_interface(pass, source_value(pass, operand), type_of(old, operand));
    }
    if (has_list)
        kept.a = function_add_list(pass->function, operands, given.count);
    return from_interface(pass, build_exactly(pass->builder, kept));
}
