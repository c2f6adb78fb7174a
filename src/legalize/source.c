/* Takes source instructions and constants to the code that lowers each kind, and turns pointers
 * into integers on the way. */
#include "legalize/legalizer.h"

static const Space *space_with_window(Legalizer *pass, uint32_t number)
{
    const Spec *spec = pass->target->spec;
    const Space *space = spec_space(spec, number);
    if (!space || !space->has_window)
        FAIL(pass, "an address in space %u cannot be converted to or from a generic one", number);
    require(pass, space->needs, "this address space");
    if (number == target_space(pass->target, SPACE_PARAMETER))
        require(pass, spec->features[FEATURE_PARAMETER_ADDRESS], "the address of a parameter");
    return space;
}

static Value move_window(Legalizer *pass, Opcode opcode, Value address, uint32_t space)
{
    const Instruction *earlier = at(pass->body, address);
    if (earlier->opcode == OP_TO_GENERIC && opcode == OP_FROM_GENERIC &&
        earlier->access.space == space)
        return earlier->a;
    Instruction move = {.opcode = (uint8_t)opcode, .type = earlier->type, .a = address};
    move.access.space = space_with_window(pass, space)->number & LIMIT_ADDRESS_SPACE;
    return build(pass->builder, move);
}

Value cast_address(Legalizer *pass, Value address, uint32_t from, uint32_t to)
{
    Type type = type_here(pass, address);
    if (from == to)
        return address;
    if (type_is_vector(type)) {
        Value *lanes = new_values(pass, type_lanes(type));
        EACH(lane, type_lanes(type))
            lanes[lane] = cast_address(pass, lane_of(pass, address, lane), from, to);
        return from_lanes(pass, type_with_element(type, address_type(pass, to)), lanes);
    }
    if (pass->options.keeps_interfaces) {
        Value pointer = to_interface(pass, address, type_pointer(from));
        return from_interface(pass,
                              build_exactly(pass->builder, (Instruction){.opcode = OP_ADDRSPACECAST,
                                                                         .type = type_pointer(to),
                                                                         .a = pointer}));
    }
    uint32_t generic = target_space(pass->target, SPACE_GENERIC);
    address = resize(pass, OP_ZEXT, address_type(pass, generic), address);
    if (from != generic)
        address = move_window(pass, OP_TO_GENERIC, address, from);
    if (to != generic)
        address = move_window(pass, OP_FROM_GENERIC, address, to);
    return resize(pass, OP_ZEXT, address_type(pass, to), address);
}

static Value translate_address(Legalizer *pass, const Instruction *source)
{
    const Module *module = pass->function->module;
    int64_t offset = (int64_t)constant_payload(source);
    SymbolId id = module_resolve(module, source->c, &offset);
    const Symbol *symbol = module_symbol(module, id);
    uint32_t seen_in = type_address_space(source->type);
    uint32_t home = target_home_space(pass->target, symbol->space);
    if (symbol->kind == SYMBOL_FUNCTION) {
        id = source->c;
        home = seen_in;
    }
    Type type = address_type(pass, home);
    Value address =
        build_unary(pass->builder, OP_MOVE, type, constant_address(pass->function, type, id, 0));
    return binary_with(pass, OP_ADD, cast_address(pass, address, home, seen_in), offset);
}

static Value translate_members(Legalizer *pass, const Instruction *source)
{
    Values old = operands_of(pass->rebuild.old, source);
    Value *members = new_values(pass, old.count);
    EACH(index, old.count)
        members[index] = source_value(pass, old.items[index]);
    if (type_is_aggregate(source->type))
        return from_parts(pass, source->type, members, old.count);
    return from_lanes(pass, type_without_pointers(pass->types, source->type), members);
}

static bool has_plain_lanes(const Body *body, const Instruction *composite)
{
    if (!type_is_vector(composite->type) || type_is_pointer(composite->type))
        return false;
    Values lanes = operands_of(body, composite);
    EACH(lane, lanes.count)
        if (opcode_of(body, lanes.items[lane]) != OP_CONSTANT &&
            opcode_of(body, lanes.items[lane]) != OP_UNDEF)
            return false;
    return true;
}

Value translate_constant(Legalizer *pass, Value old)
{
    Instruction constant = *at(pass->body, old);
    switch (constant.opcode) {
    case OP_CONSTANT:
    case OP_UNDEF:
    case OP_ZERO:
        if (!type_is_pointer(constant.type))
            return old;
        constant.type = type_without_pointers(pass->types, constant.type);
        return constant_intern(pass->function, constant);
    case OP_COMPOSITE:
        return has_plain_lanes(pass->body, &constant) ? old : translate_members(pass, &constant);
    case OP_ADDRESS:
        return pass->options.keeps_interfaces ? from_interface(pass, old)
                                              : translate_address(pass, &constant);
    default: return translate(pass, &constant);
    }
}

static uint16_t flags_from_options(const Legalizer *pass)
{
    return pass->target->contraction == CONTRACT_ALWAYS ? ALLOW_CONTRACT : 0;
}

static Value translate_operation(Legalizer *pass, const Instruction *source)
{
    Instruction new = *source;
    new.type = type_without_pointers(pass->types, source->type);
    EACH(index, OPCODE_INFO[source->opcode].operands)
        new.operands[index] = source_value(pass, source->operands[index]);
    switch (source->opcode) {
    case OP_PTRADD:
        new.opcode = OP_ADD;
        new.flags = 0;
        break;
    case OP_PTRMASK: {
        Value address = new.a;
        return binary(pass, OP_AND, address, resize(pass, OP_ZEXT, new.type, new.b));
    }
    case OP_PTRTOINT:
    case OP_INTTOPTR: return resize(pass, OP_ZEXT, new.type, new.a);
    case OP_ADDRSPACECAST:
        if (source->type == type_pointer(target_space(pass->target, SPACE_PARAMETER)) &&
            !pass->options.keeps_interfaces)
            return cast_to_parameter(pass, source->a);
        return cast_address(pass, new.a, type_address_space(type_of(pass->rebuild.old, source->a)),
                            type_address_space(source->type));
    case OP_EXTRACT_VALUE: return part_at(pass, new.a, new.b);
    case OP_INSERT_VALUE: return with_part(pass, new.a, new.c, new.b);
    case OP_FADD:
    case OP_FSUB:
    case OP_FMUL:
    case OP_FDIV:
    case OP_SQRT: new.flags |= flags_from_options(pass); break;
    default: break;
    }
    return lower(pass, new);
}

static Value translate_access(Legalizer *pass, const Instruction *source)
{
    if (source->access.order != ORDER_NONE)
        return translate_atomic(pass, source);
    Memory memory = source_memory(pass, source->a, instruction_align(source), source->access);
    if (source->opcode == OP_LOAD)
        return load(pass, memory, type_without_pointers(pass->types, source->type));
    store(pass, memory, source_value(pass, source->b));
    return NO_VALUE;
}

OUT_OF_LINE static Value translate_other(Legalizer *pass, const Instruction *source)
{
    bool keeps = pass->options.keeps_interfaces;
    switch (source->opcode) {
    case OP_BUILD: return translate_members(pass, source);
    case OP_LOAD:
    case OP_STORE: return translate_access(pass, source);
    case OP_MASKED_LOAD:
    case OP_MASKED_STORE:
    case OP_EXPAND_LOAD:
    case OP_COMPRESS_STORE: return translate_masked(pass, source);
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: translate_copy(pass, source); return NO_VALUE;
    case OP_FENCE: translate_fence(pass, source->access); return NO_VALUE;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return NO_VALUE;
    case OP_ALLOCA:
    case OP_STACK_SAVE:
    case OP_STACK_RESTORE: return keeps ? keep_whole(pass, source) : translate_stack(pass, source);
    case OP_VA_START:
    case OP_VA_ARG: return keeps ? keep_whole(pass, source) : translate_variadic(pass, source);
    case OP_ARGUMENT: return keeps ? keep_whole(pass, source) : translate_argument(pass, source);
    case OP_CALL: return keeps ? keep_whole(pass, source) : translate_call(pass, source);
    case OP_ASM: return keeps ? keep_whole(pass, source) : translate_assembly(pass, source);
    case OP_TARGET: return keeps ? keep_whole(pass, source) : translate_intrinsic(pass, source);
    default:
        return opcode_is(source->opcode, ACCESSES) ? translate_atomic(pass, source)
                                                   : translate_operation(pass, source);
    }
}

Value translate(Legalizer *pass, const Instruction *source)
{
    return opcode_is(source->opcode, LANEWISE) ? translate_operation(pass, source)
                                               : translate_other(pass, source);
}
