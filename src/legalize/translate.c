/* Dispatches each source instruction and constant to the code that lowers its kind, and turns
 * pointers into integers on the way. */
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
    return build_folded(pass->builder, move);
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
    if (target_space_contains(pass->target, to, from)) {
        space_with_window(pass, to);
        return resize(pass, OP_ZEXT, address_type(pass, to), address);
    }
    uint32_t generic = target_space(pass->target, SPACE_GENERIC);
    int64_t offset = to == generic ? split_frame_address(pass, &address) : 0;
    address = resize(pass, OP_ZEXT, address_type(pass, generic), address);
    if (from != generic)
        address = plus_bytes(pass, move_window(pass, OP_TO_GENERIC, address, from), offset);
    if (to != generic)
        address = move_window(pass, OP_FROM_GENERIC, address, to);
    return resize(pass, OP_ZEXT, address_type(pass, to), address);
}

Value translate_address(Legalizer *pass, const Instruction *source)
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
    Value address = move_to_register(pass, constant_address(pass->function, type, id, 0));
    return plus_bytes(pass, cast_address(pass, address, home, seen_in), offset);
}

OUT_OF_LINE static Value translate_members(Legalizer *pass, const Instruction *source)
{
    Values old = operands_of(pass->rewriter.old, source);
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

static Value translate_new_constant(Legalizer *pass, Value old)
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

/* Cached, since the same addresses recur. A translation may be instructions, so it is reused only
 * where those dominate. */
OUT_OF_LINE Value translate_constant(Legalizer *pass, Value old)
{
    Value *latest = &pass->translations[old & ~CONSTANT_BIT];
    if (*latest == NO_VALUE || !builder_has_in_scope(pass->builder, *latest))
        *latest = translate_new_constant(pass, old);
    return *latest;
}

/* The source instruction with new values and no pointers. */
static ALWAYS_INLINE Instruction with_new_values(Legalizer *pass, const Instruction *source)
{
    Instruction new = *source;
    new.type = type_without_pointers(pass->types, source->type);
    new.a = source_value(pass, source->a);
    if (OPCODE_INFO[source->opcode].operands > 1)
        new.b = source_value(pass, source->b);
    if (OPCODE_INFO[source->opcode].operands > 2)
        new.c = source_value(pass, source->c);
    return new;
}

OUT_OF_LINE static Value lower_any_operands(Legalizer *pass, const Instruction *source,
                                            InstructionHead head)
{
    Instruction new = with_new_values(pass, source);
    return lower_fields(pass, head, new.a, new.b, new.c);
}

/* Lowers `head` on the source instruction's operands. The usual ones need no call, and so no
 * registers are saved. */
static ALWAYS_INLINE Value lower_operands(Legalizer *pass, const Instruction *source,
                                          InstructionHead head)
{
    const Value *values = pass->rewriter.values;
    Value a = source->a, b = source->b;
    if (value_is_constant(a) || source->c != NO_VALUE)
        return lower_any_operands(pass, source, head);
    if (!value_is_constant(b))
        b = values[b];
    else if (!is_plain_number(at(pass->body, b)))
        return lower_any_operands(pass, source, head);
    return lower_fields(pass, head, values[a], b, NO_VALUE);
}

OUT_OF_LINE Value translate_operation(Legalizer *pass, const Instruction *source)
{
    return lower_operands(pass, source, head_of(source));
}

/* For an operation whose result may be a pointer. */
OUT_OF_LINE static Value translate_any_type(Legalizer *pass, const Instruction *source)
{
    Type type = type_without_pointers(pass->types, source->type);
    return lower_operands(pass, source, head_with_type(head_of(source), type));
}

OUT_OF_LINE static Value translate_contracted(Legalizer *pass, const Instruction *source)
{
    return lower_operands(pass, source,
                          head_with_flags(head_of(source), source->flags | ALLOW_CONTRACT));
}

static inline Value translate_float(Legalizer *pass, const Instruction *source)
{
    return pass->target->contraction == CONTRACT_ALWAYS ? translate_contracted(pass, source)
                                                        : translate_operation(pass, source);
}

/* Only a target with a class for pairs that it otherwise keeps apart asks whether it is EXACT. */
OUT_OF_LINE static Value translate_vector_product(Legalizer *pass, const Instruction *source)
{
    Instruction product = *source;
    Type pair = type_vector(type_element(source->type), 2);
    if (target_type_is_restricted(pass->target, pair) && is_never_fused(pass, source))
        product.flags |= EXACT;
    return translate_float(pass, &product);
}

OUT_OF_LINE static Value translate_sum(Legalizer *pass, const Instruction *source)
{
    Value fused = contract_sum(pass, source);
    return fused != NO_VALUE ? fused : translate_float(pass, source);
}

OUT_OF_LINE static Value translate_pointer(Legalizer *pass, const Instruction *source)
{
    Instruction new = with_new_values(pass, source);
    if (source->opcode == OP_PTRMASK)
        return binary(pass, OP_AND, new.a, resize(pass, OP_ZEXT, new.type, new.b));
    if (source->opcode == OP_PTRTOINT && new.type == TYPE_I32)
        return truncate_address(pass, new.a);
    if (source->opcode != OP_ADDRSPACECAST)
        return resize(pass, OP_ZEXT, new.type, new.a);
    if (source->type == type_pointer(target_space(pass->target, SPACE_PARAMETER)) &&
        !pass->options.keeps_interfaces)
        return cast_to_parameter(pass, source->a);
    return cast_address(pass, new.a, type_address_space(type_of(pass->rewriter.old, source->a)),
                        type_address_space(source->type));
}

OUT_OF_LINE static Value translate_member(Legalizer *pass, const Instruction *source)
{
    Value whole = source_value(pass, source->a);
    if (source->opcode == OP_EXTRACT_VALUE)
        return part_at(pass, whole, source->b);
    return with_part(pass, whole, source->c, source_value(pass, source->b));
}

OUT_OF_LINE static Value translate_lanes(Legalizer *pass, const Instruction *source)
{
    Instruction new = with_new_values(pass, source);
    switch (source->opcode) {
    case OP_EXTRACT_ELEMENT: return lower_extraction(pass, new.a, new.b);
    case OP_INSERT_ELEMENT: return lower_insertion(pass, new.a, new.b, new.c);
    case OP_SHUFFLE: return lower_shuffle(pass, new);
    default: return lower_reduction(pass, new);
    }
}

static ALWAYS_INLINE Value translate_interface(Legalizer *pass, const Instruction *source,
                                               Value (*lower_it)(Legalizer *, const Instruction *))
{
    return pass->options.keeps_interfaces ? keep_whole(pass, source) : lower_it(pass, source);
}

OUT_OF_LINE static Value translate_rare(Legalizer *pass, const Instruction *source)
{
    switch (source->opcode) {
    case OP_MASKED_LOAD:
    case OP_MASKED_STORE:
    case OP_EXPAND_LOAD:
    case OP_COMPRESS_STORE: return translate_masked(pass, source);
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET: translate_copy(pass, source); return NO_VALUE;
    case OP_FENCE: translate_fence(pass, source->access); return NO_VALUE;
    case OP_ASSUME:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return NO_VALUE;
    case OP_ALLOCA:
    case OP_STACK_SAVE:
    case OP_STACK_RESTORE: return translate_interface(pass, source, translate_stack);
    case OP_VA_START:
    case OP_VA_ARG: return translate_interface(pass, source, translate_variadic);
    case OP_CALL: return translate_interface(pass, source, translate_call);
    default:
        return opcode_is(source->opcode, ACCESSES) ? translate_atomic(pass, source)
                                                   : translate_operation(pass, source);
    }
}

static inline bool is_long(Type integer)
{
    return !type_is_narrow_integer(integer) && !type_is_vector(integer);
}

/* Each case is a tail call, so that dispatch is one indirect jump. */
OUT_OF_LINE Value translate(Legalizer *pass, const Instruction *source)
{
    switch (source->opcode) {
    case OP_PTRADD:
        return lower_operands(pass, source,
                              plain_head(OP_ADD, type_without_pointers(pass->types, source->type)));
    case OP_ZEXT:
    case OP_SEXT: return translate_extension(pass, source);
    case OP_TRUNC: return translate_truncation(pass, source);
    case OP_ADD:
        return is_long(source->type) ? translate_long_sum(pass, source)
                                     : translate_operation(pass, source);
    case OP_ABS: return translate_abs(pass, source);
    case OP_MUL:
        return is_long(source->type) ? translate_long_product(pass, source)
                                     : translate_product(pass, source);
    case OP_SHL: return translate_product(pass, source);
    case OP_AND:
    case OP_LSHR:
    case OP_ASHR: return translate_field(pass, source);
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return translate_division(pass, source);
    case OP_FADD:
    case OP_FSUB: return translate_sum(pass, source);
    case OP_FMUL:
        return type_is_vector(source->type) ? translate_vector_product(pass, source)
                                            : translate_float(pass, source);
    case OP_FDIV:
    case OP_SQRT: return translate_float(pass, source);
    case OP_FNEG:
    case OP_FABS: return translate_sign_change(pass, source);
    case OP_ARITHMETIC_FENCE: return translate_arithmetic_fence(pass, source);
    case OP_SELECT:
    case OP_FREEZE: return translate_any_type(pass, source);
    case OP_BITCAST:
        return type_is_pointer(source->type) ? translate_any_type(pass, source)
                                             : translate_bitcast(pass, source);
    case OP_IS_FPCLASS: return lower_any_operands(pass, source, head_of(source));
    case OP_PTRMASK:
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_ADDRSPACECAST: return translate_pointer(pass, source);
    case OP_BUILD: return translate_members(pass, source);
    case OP_EXTRACT_VALUE:
    case OP_INSERT_VALUE: return translate_member(pass, source);
    case OP_EXTRACT_ELEMENT:
    case OP_INSERT_ELEMENT:
    case OP_SHUFFLE:
    case OP_REDUCE: return translate_lanes(pass, source);
    case OP_LOAD: return translate_load(pass, source);
    case OP_STORE: return translate_store(pass, source);
    case OP_ARGUMENT: return translate_interface(pass, source, translate_argument);
    case OP_ASM: return translate_interface(pass, source, translate_assembly);
    case OP_TARGET: return translate_interface(pass, source, translate_intrinsic);
    default:
        return opcode_is(source->opcode, LANEWISE) ? translate_operation(pass, source)
                                                   : translate_rare(pass, source);
    }
}
