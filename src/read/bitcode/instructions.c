/* Instructions, from their operands and the rest of their fields. */
#include "read/bitcode/decoder.h"
#include "read/gep.h"

static inline Value operand_like(Decoder *decoder, const Statement *statement, uint32_t index,
                                 Type implied)
{
    Value value = decode_use(decoder, statement->uses[index], implied);
    decoder->reader.has_early_use |= value_is_forward(value);
    return value;
}

static inline Value operand(Decoder *decoder, const Statement *statement, uint32_t index)
{
    return operand_like(decoder, statement, index, TYPE_VOID);
}

static inline uint64_t detail(const Statement *statement, uint32_t index)
{
    return record_field(&statement->rest, index);
}

/* Those of two operands of one type. */
static Value decode_pair(Decoder *decoder, const Statement *statement)
{
    Value a = operand(decoder, statement, 0);
    Value b = operand_like(decoder, statement, 1, reader_type(&decoder->reader, a));
    return (statement->record->code == CODE_BINARY ? decode_binary : decode_compare)(
        decoder, detail(statement, 0), detail(statement, 1), a, b);
}

static Value decode_unary(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    Value value = operand(decoder, statement, 0);
    Type type = reader_type(reader, value);
    switch (statement->record->code) {
    case CODE_FREEZE: return make_unary(reader, OP_FREEZE, 0, type, value);
    case CODE_UNARY:
        return make_unary(reader, OP_FNEG, decode_fast_math(detail(statement, 1)), type, value);
    default:
        return decode_cast(decoder, detail(statement, 1), detail(statement, 2),
                           decode_value_type(decoder, detail(statement, 0)), value);
    }
}

static Value decode_select(Decoder *decoder, const Statement *statement)
{
    Value condition = operand(decoder, statement, 2);
    Value if_true = operand(decoder, statement, 0);
    Value if_false = operand_like(decoder, statement, 1, reader_type(&decoder->reader, if_true));
    return make_select(&decoder->reader, decode_fast_math(detail(statement, 0)), condition, if_true,
                       if_false);
}

static Value decode_lanes(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    uint32_t code = statement->record->code;
    Value vector = operand(decoder, statement, 0);
    if (code == CODE_EXTRACT_ELEMENT)
        return make_extract_element(reader, vector, operand(decoder, statement, 1));
    Type type = reader_type(reader, vector);
    if (code == CODE_INSERT_ELEMENT && type_is_vector(type))
        type = type_element(type);
    Value second = operand_like(decoder, statement, 1, type);
    Value third = operand(decoder, statement, 2);
    return (code == CODE_SHUFFLE ? make_shuffle : make_insert_element)(reader, vector, second,
                                                                       third);
}

/* Returns the operands and then the other fields. They last until the next list is made. */
static const uint32_t *list_all(Decoder *decoder, const Statement *statement)
{
    Arena *scratch = decoder->reader.scratch;
    uint32_t base = decoder->stack.count;
    EACH(index, statement->use_count) {
        Value value = operand(decoder, statement, index);
        PUSH(scratch, decoder->stack, value);
    }
    EACH(index, statement->rest.count)
        PUSH(scratch, decoder->stack, (uint32_t)min_u64(detail(statement, index), UINT32_MAX));
    decoder->stack.count = base;
    return decoder->stack.items + base;
}

static Value decode_with_list(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    const uint64_t *fields = statement->record->fields;
    const uint32_t *items = list_all(decoder, statement);
    switch (statement->record->code) {
    case CODE_EXTRACT_VALUE:
        return make_extract_value(reader, items[0], items + 1, statement->rest.count);
    case CODE_INSERT_VALUE:
        return make_insert_value(reader, items[0], items[1], items + 2, statement->rest.count);
    default:
        return make_gep(reader, decode_gep_flags(fields[0]), decode_type(decoder, fields[1]),
                        items[0], items + 1, statement->use_count - 1);
    }
}

static BlockId decode_block(const Decoder *decoder, uint64_t number)
{
    if (number >= decoder->reader.body->blocks.count)
        fail_decoding(decoder, "a basic block is not defined");
    return (BlockId)number;
}

static Value decode_phi(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    Type type = decode_value_type(decoder, statement->record->fields[0]);
    Value phi = reader_make_phi(reader, type);
    EACH(index, statement->use_count) {
        Value value = decode_use(decoder, statement->uses[index], type);
        reader_add_phi_input(reader, phi, value,
                             decode_block(decoder, detail(statement, index * 2 + 1)));
    }
    return phi;
}

static bool is_one(Decoder *decoder, uint64_t id)
{
    uint64_t number;
    if (decoder->id_of_one != id + 1 && decode_integer(decoder, id, &number) && number == 1)
        decoder->id_of_one = id + 1;
    return decoder->id_of_one == id + 1;
}

/* The alignment's five low bits and three high ones lie on either side of three flags. */
static Value decode_alloca(Decoder *decoder, const Statement *statement)
{
    uint64_t packed = detail(statement, 0), space = decoder->unit->stack_space;
    uint64_t align = decode_alignment(decoder, (packed & 0x1F) | (packed >> 8 & 7) << 5);
    if (statement->rest.count > 1)
        space = detail(statement, 1);
    Value number =
        is_one(decoder, statement->uses[0].id) ? NO_VALUE : operand(decoder, statement, 0);
    return make_alloca(&decoder->reader, decode_type(decoder, statement->record->fields[0]), number,
                       align, decode_address_space(decoder, space));
}

static Order decode_order(const Decoder *decoder, uint64_t number)
{
    static const uint8_t ORDERS[] = {ORDER_RELAXED, ORDER_RELAXED,         ORDER_ACQUIRE,
                                     ORDER_RELEASE, ORDER_ACQUIRE_RELEASE, ORDER_SEQUENTIAL};
    if (number - 1 >= COUNT_OF(ORDERS))
        fail_decoding(decoder, "an ordering is unknown");
    return ORDERS[number - 1];
}

/* Before scopes had names there were only the first two. */
static Scope decode_scope(const Decoder *decoder, uint64_t number)
{
    if (number < decoder->unit->outline.scope_names.count)
        return scope_named(&decoder->reader, decoder->unit->outline.scope_names.items[number]);
    if (number > 1)
        fail_decoding(decoder, "a scope is not defined");
    return number ? SCOPE_SYSTEM : SCOPE_THREAD;
}

/* From `first` on: whether it is volatile and, if it is atomic, its ordering and scope. */
static Access decode_access(const Decoder *decoder, const Statement *statement, uint32_t first)
{
    Access access = {.manner = detail(statement, first) ? MANNER_VOLATILE : MANNER_PLAIN};
    if (statement->record->code != CODE_LOAD && statement->record->code != CODE_STORE) {
        access.order = decode_order(decoder, detail(statement, first + 1)) & 7;
        access.scope = decode_scope(decoder, detail(statement, first + 2)) & 7;
    }
    return access;
}

static Value finish_access(Decoder *decoder, Instruction access, uint64_t alignment_field,
                           bool is_elementwise)
{
    uint64_t align = decode_alignment(decoder, alignment_field);
    return is_elementwise && access.access.order != ORDER_NONE
               ? make_elementwise_access(&decoder->reader, access, align)
               : make_access(&decoder->reader, access, align);
}

static Value decode_load(Decoder *decoder, const Statement *statement)
{
    Instruction load = {.opcode = OP_LOAD,
                        .type = decode_value_type(decoder, detail(statement, 0))};
    load.a = operand(decoder, statement, 0);
    load.access = decode_access(decoder, statement, 2);
    return finish_access(decoder, load, detail(statement, 1), detail(statement, 5));
}

static Value decode_store(Decoder *decoder, const Statement *statement)
{
    Instruction store = {.opcode = OP_STORE, .b = operand(decoder, statement, 1)};
    store.a = operand(decoder, statement, 0);
    store.access = decode_access(decoder, statement, 1);
    return finish_access(decoder, store, detail(statement, 0), detail(statement, 4));
}

static Value decode_compare_exchange(Decoder *decoder, const Statement *statement)
{
    Instruction exchange = {.opcode = OP_CMPXCHG, .a = operand(decoder, statement, 0)};
    exchange.b = operand(decoder, statement, 1);
    exchange.c = operand_like(decoder, statement, 2, reader_type(&decoder->reader, exchange.b));
    exchange.access = decode_access(decoder, statement, 0);
    Order failure = decode_order(decoder, detail(statement, 3));
    return make_cmpxchg(&decoder->reader, exchange, failure,
                        decode_alignment(decoder, detail(statement, 5)));
}

static Value decode_update(Decoder *decoder, const Statement *statement)
{
    static const uint8_t OPCODES[] = {
        OP_ATOMIC_XCHG,      OP_ATOMIC_ADD,         OP_ATOMIC_SUB,         OP_ATOMIC_AND,
        OP_ATOMIC_NAND,      OP_ATOMIC_OR,          OP_ATOMIC_XOR,         OP_ATOMIC_MAX,
        OP_ATOMIC_MIN,       OP_ATOMIC_UMAX,        OP_ATOMIC_UMIN,        OP_ATOMIC_FADD,
        OP_ATOMIC_FSUB,      OP_ATOMIC_FMAX,        OP_ATOMIC_FMIN,        OP_ATOMIC_UINC_WRAP,
        OP_ATOMIC_UDEC_WRAP, OP_ATOMIC_USUB_COND,   OP_ATOMIC_USUB_SAT,    OP_ATOMIC_FMAXIMUM,
        OP_ATOMIC_FMINIMUM,  OP_ATOMIC_FMAXIMUMNUM, OP_ATOMIC_FMINIMUMNUM,
    };
    enum { ELEMENTWISE = 32 };
    uint64_t operation = detail(statement, 0) & ~(uint64_t)ELEMENTWISE;
    if (operation >= COUNT_OF(OPCODES))
        fail_decoding(decoder, "an operator is unknown");
    Instruction update = {.opcode = OPCODES[operation]};
    update.a = operand(decoder, statement, 0);
    update.b = operand(decoder, statement, 1);
    update.access = decode_access(decoder, statement, 1);
    return finish_access(decoder, update, detail(statement, 4), detail(statement, 0) & ELEMENTWISE);
}

static Value decode_fence(Decoder *decoder, const Statement *statement)
{
    Instruction fence = {.opcode = OP_FENCE};
    fence.access.order = decode_order(decoder, detail(statement, 0)) & 7;
    fence.access.scope = decode_scope(decoder, detail(statement, 1)) & 7;
    return make_access(&decoder->reader, fence, 0);
}

static Value decode_va_arg(Decoder *decoder, const Statement *statement)
{
    Value list = operand_like(decoder, statement, 0,
                              decode_value_type(decoder, statement->record->fields[0]));
    return make_unary(&decoder->reader, OP_VA_ARG, 0,
                      decode_value_type(decoder, detail(statement, 0)), list);
}

/* An argument of type metadata has a node's number in the place of a value's. */
static Value decode_argument(Decoder *decoder, const Statement *statement, uint32_t index,
                             Call *call)
{
    Use use = statement->uses[index];
    if (!use.type || type_entry(decoder, use.type - 1)->type != TYPE_METADATA)
        return operand(decoder, statement, index);
    Value placeholder = make_metadata_argument(&decoder->reader, call);
    call_add_string(&decoder->reader, call, metadata_string(decoder, (uint64_t)use.id + 1));
    return placeholder;
}

static void decode_arguments(Decoder *decoder, const Statement *statement, Call *call)
{
    Reader *reader = &decoder->reader;
    uint32_t base = decoder->stack.count;
    decoder->parameters.count = 0;
    for (uint32_t index = 1; index < statement->use_count; index++) {
        Value value = decode_argument(decoder, statement, index, call);
        if (value == NO_VALUE)
            continue;
        PUSH(reader->scratch, decoder->stack, value);
        PUSH(reader->scratch, decoder->parameters, (Parameter){.type = reader_type(reader, value)});
    }
    decoder->stack.count = base;
    call->arguments = decoder->stack.items + base;
    call->signature.parameters = decoder->parameters.items;
    call->signature.count = decoder->parameters.count;
}

static Value decode_call(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    const TypeEntry *type = statement->callee_type;
    uint32_t id = statement->uses[0].id;
    Call call = {
        .flags = decode_fast_math(statement->call_flags),
        .signature = {.fixed_count = type->parameter_count, .is_variadic = type->is_variadic}};
    if (statement->has_result)
        call.signature.result.type = decode_value_type(decoder, type->inner - 1);
    if (id < decoder->unit->globals.count)
        call.global = &decoder->unit->globals.items[id];
    bool is_intrinsic = call.global && call.global->symbol == NO_SYMBOL;
    if (is_intrinsic && call.global->builtin.kind == BUILTIN_IGNORED) {
        if (decoder->unit->unit.debug.units.count)
            note_bitcode_call(decoder, statement, record_called(call.global->name));
        return make_intrinsic_call(reader, &call);
    }

    const InlineAssembly *assembly = call.global ? NULL : decode_assembly(decoder, id);
    Value callee = is_intrinsic || assembly ? NO_VALUE : operand(decoder, statement, 0);
    decode_arguments(decoder, statement, &call);
    Range range = apply_attributes(decoder, statement->record->fields[0], type, &call.signature,
                                   &call.attributes);
    if (assembly)
        return make_assembly_call(reader, &call, assembly->text, assembly->constraints,
                                  assembly->has_side_effects);
    if (!is_intrinsic)
        return make_call(reader, &call, callee);
    Value result = make_intrinsic_call(reader, &call);
    if (range.low != range.high)
        mark_range(reader, result, range.low, range.high);
    return result;
}

static void add_edge(Decoder *decoder, uint64_t block, Value match)
{
    reader_add_edge(&decoder->reader, decode_block(decoder, block), match);
}

static Value decode_invoke(Decoder *decoder, const Statement *statement)
{
    Value result = decode_call(decoder, statement);
    add_edge(decoder, statement->record->fields[2], NO_VALUE);
    reader_end_block(&decoder->reader, OP_JUMP, NO_VALUE);
    return result;
}

static void decode_branch(Decoder *decoder, const Statement *statement)
{
    Value condition =
        statement->use_count ? operand_like(decoder, statement, 0, TYPE_I1) : NO_VALUE;
    EACH(index, 1 + statement->use_count)
        add_edge(decoder, statement->record->fields[index], NO_VALUE);
    reader_end_block(&decoder->reader, condition ? OP_BRANCH : OP_JUMP, condition);
}

static void decode_switch(Decoder *decoder, const Statement *statement)
{
    const uint64_t *fields = statement->record->fields;
    Value selector = operand_like(decoder, statement, 0, decode_value_type(decoder, fields[0]));
    add_edge(decoder, fields[2], NO_VALUE);
    for (uint32_t index = 0; index + 1 < statement->rest.count; index += 2)
        add_edge(decoder, detail(statement, index + 1),
                 decode_constant(decoder, detail(statement, index)));
    reader_end_block(&decoder->reader, OP_SWITCH, selector);
}

static void decode_indirect_branch(Decoder *decoder, const Statement *statement)
{
    Type type = decode_value_type(decoder, statement->record->fields[0]);
    Value address = operand_like(decoder, statement, 0, type);
    uint32_t count = statement->rest.count;
    Destination *destinations = NEW_UNSET(decoder->reader.scratch, Destination, count);
    EACH(index, count) {
        BlockId block = decode_block(decoder, detail(statement, index));
        destinations[index] = (Destination){block, block};
    }
    make_indirectbr(&decoder->reader, address, destinations, count);
}

Value decode_instruction(Decoder *decoder, const Statement *statement)
{
    Reader *reader = &decoder->reader;
    switch (statement->record->code) {
    case CODE_BINARY:
    case CODE_COMPARE: return decode_pair(decoder, statement);
    case CODE_CAST:
    case CODE_UNARY:
    case CODE_FREEZE: return decode_unary(decoder, statement);
    case CODE_SELECT: return decode_select(decoder, statement);
    case CODE_EXTRACT_ELEMENT:
    case CODE_INSERT_ELEMENT:
    case CODE_SHUFFLE: return decode_lanes(decoder, statement);
    case CODE_GEP:
    case CODE_EXTRACT_VALUE:
    case CODE_INSERT_VALUE: return decode_with_list(decoder, statement);
    case CODE_PHI: return decode_phi(decoder, statement);
    case CODE_ALLOCA: return decode_alloca(decoder, statement);
    case CODE_LOAD:
    case CODE_ATOMIC_LOAD: return decode_load(decoder, statement);
    case CODE_STORE:
    case CODE_ATOMIC_STORE: return decode_store(decoder, statement);
    case CODE_CMPXCHG: return decode_compare_exchange(decoder, statement);
    case CODE_OLD_ATOMICRMW:
    case CODE_ATOMICRMW: return decode_update(decoder, statement);
    case CODE_FENCE: return decode_fence(decoder, statement);
    case CODE_VA_ARG: return decode_va_arg(decoder, statement);
    case CODE_CALL: return decode_call(decoder, statement);
    case CODE_CALLBR:
    case CODE_INVOKE: return decode_invoke(decoder, statement);
    case CODE_LANDING_PAD:
        return make_landing_pad(reader, decode_value_type(decoder, statement->record->fields[0]));
    case CODE_BRANCH: decode_branch(decoder, statement); break;
    case CODE_SWITCH: decode_switch(decoder, statement); break;
    case CODE_INDIRECTBR: decode_indirect_branch(decoder, statement); break;
    case CODE_RETURN:
        reader_end_block(reader, OP_RETURN,
                         statement->use_count ? operand(decoder, statement, 0) : NO_VALUE);
        break;
    default: reader_end_block(reader, OP_UNREACHABLE, NO_VALUE);
    }
    return NO_VALUE;
}
