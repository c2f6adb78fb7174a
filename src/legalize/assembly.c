/* Inline assembly and target intrinsics, whose operands and results are whole registers. */
#include "legalize/legalizer.h"

/* The same bits in a type of another kind or width. Widening fills with zeros. */
static Value reinterpret(Legalizer *pass, Type type, Value value)
{
    if (type_bits(type) == bits_here(pass, value))
        return bitcast(pass, type, value);
    return bitcast(
        pass, type,
        resize(pass, OP_ZEXT, integer_of(pass, type_bits(type)), as_integer(pass, value)));
}

static const RegisterClass *class_of(const Legalizer *pass, const Assembly *assembly,
                                     uint32_t index)
{
    const Constraint *constraint = &assembly->constraints[index];
    if (constraint->tied_to >= 0)
        constraint = &assembly->constraints[constraint->tied_to];
    return spec_constraint_class(pass->target->spec, constraint->letter);
}

static Value assembly_immediate(Legalizer *pass, Value old)
{
    const Instruction *source = at(pass->rewriter.old, old);
    if (source->opcode == OP_ADDRESS && constant_payload(source) == 0)
        return constant_address(pass->function, type_without_pointers(pass->types, source->type),
                                source->c, 0);
    Value value = source_value(pass, old);
    uint64_t bits = 0;
    if (!constant_read(pass->body, value, &bits))
        FAIL(pass,
             "the constraint of this inline-assembly operand needs a constant of at most 64 bits");
    Type type = type_here(pass, value);
    return is_legal(pass, type)
               ? value
               : number(pass, pass->target->widest_integer, sign_extend(bits, type_bits(type)));
}

static Value assembly_operand(Legalizer *pass, const Assembly *assembly, uint32_t index, Value old)
{
    if (assembly->constraints[index].letter == 'i')
        return assembly_immediate(pass, old);
    const RegisterClass *class = class_of(pass, assembly, index);
    Value value = source_value(pass, old);
    if (class && !value_is_constant(value) && type_here(pass, value) == class->type &&
        is_register(pass, value))
        return value;
    if (type_is_aggregate(type_here(pass, value)))
        FAIL(pass, "no register constraint can hold an aggregate");
    if (class)
        value = to_whole_register(pass, reinterpret(pass, class->type, value));
    else if (!is_legal(pass, type_here(pass, value)))
        FAIL(pass, "a memory constraint needs an address");
    return value_is_constant(value) ? move_to_register(pass, value) : value;
}

OUT_OF_LINE Value translate_assembly(Legalizer *pass, const Instruction *source)
{
    const Assembly *assembly = &pass->function->assemblies.items[source->c];
    const Value *old = operands_of(pass->rewriter.old, source).items;
    Value *operands = new_values(pass, assembly->constraint_count * 2);
    Values results = {operands + assembly->constraint_count, 0};
    uint32_t count = 0;
    EACH(index, assembly->constraint_count) {
        const Constraint *constraint = &assembly->constraints[index];
        if (constraint->is_output && !constraint->is_indirect) {
            results.items[results.count++] = class_of(pass, assembly, index)->type;
        } else {
            operands[count] = assembly_operand(pass, assembly, index, old[count]);
            count++;
        }
    }
    build_with_results(pass, *source, &(Values){operands, count}, results.items, results.count);

    bool is_struct = type_is_aggregate(source->type);
    EACH(index, results.count) {
        Type type = is_struct ? part_type(pass, source->type, index)
                              : type_without_pointers(pass->types, source->type);
        if (type_here(pass, results.items[index]) == type && is_legal(pass, type))
            continue;
        if (type_is_aggregate(type))
            FAIL(pass, "no register constraint can hold an aggregate");
        results.items[index] =
            reinterpret(pass, type, from_whole_register(pass, results.items[index]));
    }
    if (is_struct)
        return from_parts(pass, source->type, results.items, results.count);
    return results.count ? results.items[0] : NO_VALUE;
}

/* An integer too wide for the usual registers goes whole in a restricted one. */
static bool is_restricted(const Legalizer *pass, Type type)
{
    return type_is_scalar_integer(type) &&
           type_bits(type) > type_bits(pass->target->widest_integer);
}

static Value intrinsic_operand(Legalizer *pass, Value old)
{
    /* A metadata argument only repeats what another operand says. */
    if (!type_is_sized(type_of(pass->rewriter.old, old)))
        return number(pass, TYPE_I32, 0);
    Value value = source_value(pass, old);
    if (is_register(pass, value))
        return value;
    Type type = type_here(pass, value);
    if (is_restricted(pass, type))
        return to_whole_register(pass, value);
    if (type_is_scalar_integer(type))
        return convert(pass, OP_ZEXT, promoted_type(pass, type_bits(type)), value);
    Indices registers = {0};
    add_registers(pass, &registers, value);
    return build_list(pass->builder, (Instruction){.opcode = OP_TUPLE}, registers.items,
                      registers.count);
}

/* Unless the version is pinned, another function may still raise it to one in which this
 * instruction has been removed. Its replacement is then the only safe choice. */
static uint32_t available_instance(Legalizer *pass, uint32_t index)
{
    const Spec *spec = pass->target->spec;
    const Intrinsic *instance = spec_intrinsic(spec, index);
    while (instance->has_successor && target_try_raising(pass->target, instance->until))
        instance = spec_intrinsic(spec, ++index);
    if (!target_try_raising(pass->target, instance->needs)) {
        IntrinsicName name = spec_intrinsic_name(spec, index);
        require(pass, instance->needs, name.text);
    }
    if (instance->until != NEEDS_NOTHING && target_has(pass->target, instance->until))
        FAIL(pass, "%s is withdrawn from targets with %s", spec_intrinsic_name(spec, index).text,
             spec_describe_needs(spec, instance->until).text);
    return index;
}

OUT_OF_LINE Value translate_intrinsic(Legalizer *pass, const Instruction *source)
{
    Instruction call = *source;
    call.c = available_instance(pass, source->c);
    Values old = operands_of(pass->rewriter.old, source);
    Values operands = {new_values(pass, old.count), old.count};
    EACH(index, old.count)
        operands.items[index] = intrinsic_operand(pass, old.items[index]);
    Type type = type_without_pointers(pass->types, source->type);
    if (type == TYPE_VOID || is_legal(pass, type) || is_restricted(pass, type)) {
        call.type = type;
        Value result = build_list(pass->builder, call, operands.items, operands.count);
        if (type == TYPE_VOID)
            return NO_VALUE;
        return is_restricted(pass, type) ? from_whole_register(pass, result) : result;
    }
    Indices results = {0};
    add_register_types(pass, &results, type);
    build_with_results(pass, call, &operands, results.items, results.count);
    uint32_t taken = 0;
    return take_registers(pass, type, &results, &taken);
}
