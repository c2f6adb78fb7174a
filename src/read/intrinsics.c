/* Calls of LLVM's generic intrinsics, as plain instructions. The verifier checks the types of what
 * is made, so only what the making itself relies on is checked here. */
#include "read/assumptions.h"
#include "read/call.h"
#include "read/gep.h"

static bool is_number(Type type)
{
    return type_is_integer(type) || type_is_float(type);
}

static Value make_plain(Reader *reader, const Call *call, Opcode opcode)
{
    uint32_t count = OPCODE_INFO[opcode].operands;
    /* The extra argument only allows a result to be poison, or says why a trap was reached. */
    bool may_have_extra =
        opcode == OP_ABS || opcode == OP_CTLZ || opcode == OP_CTTZ || opcode == OP_TRAP;
    if (call->signature.count < count || call->signature.count > count + may_have_extra)
        return NO_VALUE;
    Instruction instruction = {
        .opcode = (uint8_t)opcode, .flags = call->flags, .type = call->signature.result.type};
    EACH(index, count)
        instruction.operands[index] = call->arguments[index];
    uint64_t is_poison = 0;
    if (opcode == OP_ABS && call->signature.count > count &&
        constant_read(reader->body, call->arguments[count], &is_poison) && is_poison)
        instruction.flags |= NO_SIGNED_WRAP;
    return reader_make(reader, instruction);
}

static Value make_overflow(Reader *reader, const Call *call, Opcode flag)
{
    Type type = call_argument_type(call, 0);
    if (call->signature.count != 2 || !type_is_integer(type))
        return NO_VALUE;
    Opcode opcode = flag == OP_UADD_OVERFLOW || flag == OP_SADD_OVERFLOW   ? OP_ADD
                    : flag == OP_USUB_OVERFLOW || flag == OP_SSUB_OVERFLOW ? OP_SUB
                                                                           : OP_MUL;
    Value a = call->arguments[0], b = call->arguments[1];
    Value result = make_binary(reader, opcode, 0, type, a, b);
    return make_pair(reader, result,
                     make_binary(reader, flag, 0, type_with_element(type, TYPE_I1), a, b));
}

/* The fraction has the sign of the number, and is zero for an infinity. */
static Value make_modf(Reader *reader, Type type, Value number)
{
    Function *function = reader->function;
    Value whole = make_unary(reader, OP_FTRUNC, 0, type, number);
    Value fraction = make_binary(reader, OP_FSUB, 0, type, number, whole);
    Value is_whole = make_compare(reader, OP_FCMP, 0, IF_EQUAL, number, whole);
    fraction = make_select(reader, 0, is_whole, constant_zero(function, type), fraction);
    return make_pair(reader, make_binary(reader, OP_COPYSIGN, 0, type, fraction, number), whole);
}

static Value make_both(Reader *reader, const Call *call, Opcode first, Opcode second)
{
    Type result = call->signature.result.type;
    if (type_kind(result) != KIND_STRUCT || type_member_count(reader->types, result) != 2)
        return NO_VALUE;
    Value number = call->arguments[0];
    Value a = make_unary(reader, first, call->flags, type_member(reader->types, result, 0), number);
    Value b =
        make_unary(reader, second, call->flags, type_member(reader->types, result, 1), number);
    return make_pair(reader, a, b);
}

static Value make_named_compare(Reader *reader, const Call *call, Opcode compare)
{
    if (call->signature.count != 2 || call->text.length == 0)
        return NO_VALUE;
    EACH(predicate, PREDICATE_COUNT)
        if (string_equal(call->text, string_from(predicate_name(compare, predicate))))
            return make_compare(reader, compare, call->flags, predicate, call->arguments[0],
                                call->arguments[1]);
    return NO_VALUE;
}

/* Those whose first argument is a float. */
static Value make_float_intrinsic(Reader *reader, const Call *call, Builtin builtin)
{
    Type type = call_argument_type(call, 0), result = call->signature.result.type;
    Value number = call->arguments[0];
    bool takes_two = builtin.kind == BUILTIN_CLASSIFY;
    if (!type_is_float(type) || call->signature.count != 1U + takes_two)
        return NO_VALUE;
    uint64_t classes;
    switch (builtin.kind) {
    case BUILTIN_CLASSIFY:
        if (!constant_read(reader->body, call->arguments[1], &classes))
            return NO_VALUE;
        return make_binary(reader, OP_IS_FPCLASS, 0, result, number, (Value)classes & 0x3FF);
    case BUILTIN_TO_INTEGER:
        number = make_unary(reader, builtin.opcode, 0, type, number);
        return make_unary(reader, OP_FPTOSI, 0, result, number);
    case BUILTIN_TO_HALF:
        number = make_unary(reader, OP_FPTRUNC, 0, TYPE_F16, number);
        return make_unary(reader, OP_BITCAST, 0, result, number);
    case BUILTIN_FREXP: return make_both(reader, call, OP_FREXP_FRACTION, OP_FREXP_EXPONENT);
    case BUILTIN_SINCOS: return make_both(reader, call, OP_SIN, OP_COS);
    default: return make_modf(reader, type, number);
    }
}

/* Before LLVM 7 the alignment of both pointers was the fourth argument. */
static Value make_transfer(Reader *reader, const Call *call, Opcode opcode)
{
    const Signature *signature = &call->signature;
    uint64_t is_volatile, shared_align = 1;
    if ((signature->count != 4 && signature->count != 5) ||
        !constant_read(reader->body, call->arguments[signature->count - 1], &is_volatile) ||
        (signature->count == 5 && !constant_read(reader->body, call->arguments[3], &shared_align)))
        return NO_VALUE;
    uint32_t least = max_u32((uint32_t)shared_align, 1);
    Instruction transfer = {
        .opcode = (uint8_t)opcode,
        .detail = copy_alignments(max_u32(signature->parameters[0].align, least),
                                  max_u32(signature->parameters[1].align, least)),
        .operands = {call->arguments[0], call->arguments[1], call->arguments[2]}};
    transfer.access.manner = is_volatile ? MANNER_VOLATILE : MANNER_PLAIN;
    return reader_make(reader, transfer);
}

/* A copy moves words, or pieces as wide as its alignment, so it tears no element of that size. */
static Value transfer_elements(Reader *reader, const Call *call, Opcode opcode)
{
    uint64_t size;
    if (call->signature.count != 4 || !constant_read(reader->body, call->arguments[3], &size) ||
        !is_power_of_two(size))
        return NO_VALUE;
    if (size > sizeof(uint32_t))
        READER_FAIL(reader, "an element of an atomic copy can have at most 4 bytes");
    return reader_make(reader, (Instruction){.opcode = (uint8_t)opcode,
                                             .detail = copy_alignments(size, size),
                                             .operands = {call->arguments[0], call->arguments[1],
                                                          call->arguments[2]}});
}

/* Stores the pattern once, then doubles what is filled by copying it. */
static Value fill_with_pattern(Reader *reader, const Call *call)
{
    uint64_t count, is_volatile;
    if (call->signature.count != 4 || !type_is_sized(call_argument_type(call, 1)) ||
        !constant_read(reader->body, call->arguments[3], &is_volatile))
        return NO_VALUE;
    if (!constant_read(reader->body, call->arguments[2], &count) || is_volatile)
        READER_FAIL(reader, "@%.*s is supported only with a constant count, and not volatile",
                    SHOW(call->global->name));
    Function *function = reader->function;
    Value start = call->arguments[0];
    uint64_t size = type_size(reader->types, call_argument_type(call, 1));
    uint64_t align = max_u32(call->signature.parameters[0].align, 1), total = count * size;
    Instruction copy = {.opcode = OP_MEMCPY,
                        .operands = {start, start, constant_zero(function, TYPE_I64)}};
    if (total == 0)
        return reader_make(reader, copy);
    Value last = make_access(
        reader, (Instruction){.opcode = OP_STORE, .a = start, .b = call->arguments[1]}, align);
    for (uint64_t done = size, more; done < total; done += more) {
        Value offset = constant_bits(function, TYPE_I64, done);
        more = min_u64(done, total - done);
        copy.a = make_gep(reader, 0, TYPE_I8, start, &offset, 1);
        copy.c = constant_bits(function, TYPE_I64, more);
        copy.detail = copy_alignments(alignment_at(align, done), align);
        last = reader_make(reader, copy);
    }
    return last;
}

/* The base plus the i32 that lies at an offset from it. */
static Value load_relative(Reader *reader, const Call *call)
{
    if (call->signature.count != 2)
        return NO_VALUE;
    Value base = call->arguments[0];
    Value entry = make_gep(reader, 0, TYPE_I8, base, &call->arguments[1], 1);
    Value distance =
        make_access(reader, (Instruction){.opcode = OP_LOAD, .type = TYPE_I32, .a = entry}, 0);
    return make_gep(reader, 0, TYPE_I8, base, &distance, 1);
}

static Value copy_argument_list(Reader *reader, const Call *call)
{
    if (call->signature.count != 2)
        return NO_VALUE;
    Value cursor = make_access(
        reader, (Instruction){.opcode = OP_LOAD, .type = type_pointer(0), .a = call->arguments[1]},
        0);
    return make_access(reader,
                       (Instruction){.opcode = OP_STORE, .a = call->arguments[0], .b = cursor}, 0);
}

/* The size is never known: that is 0 as a lower bound, and all ones as an upper. */
static Value make_object_size(Reader *reader, const Call *call)
{
    uint64_t wants_least;
    Type result = call->signature.result.type;
    if (call->signature.count < 2 || !type_is_integer(result) ||
        !constant_read(reader->body, call->arguments[1], &wants_least))
        return NO_VALUE;
    return constant_signed(reader->function, result, wants_least ? 0 : -1);
}

/* Before LLVM 22 a size came before the pointer. */
static Value make_lifetime_marker(Reader *reader, const Call *call, Opcode opcode)
{
    uint32_t last = call->signature.count - 1;
    return reader_make_checked(reader,
                               (Instruction){.opcode = (uint8_t)opcode, .a = call->arguments[last]},
                               type_is_scalar_pointer(call_argument_type(call, last)));
}

static Value make_answer(Reader *reader, Type type, bool answer)
{
    return type_is_integer(type) ? constant_bits(reader->function, type, answer) : NO_VALUE;
}

/* Those that have at least one argument. */
static Value make_operation(Reader *reader, const Call *call, Builtin builtin)
{
    Type result = call->signature.result.type;
    Value first = call->arguments[0];
    switch (builtin.kind) {
    case BUILTIN_IDENTITY: return reader_make_copy(reader, first);
    case BUILTIN_IS_CONSTANT:
        return make_answer(reader, result,
                           value_is_constant(first) && is_number(call_argument_type(call, 0)));
    case BUILTIN_OBJECT_SIZE: return make_object_size(reader, call);
    case BUILTIN_OVERFLOW: return make_overflow(reader, call, builtin.opcode);
    case BUILTIN_TRANSFER: return make_transfer(reader, call, builtin.opcode);
    case BUILTIN_COPY_ARGUMENTS: return copy_argument_list(reader, call);
    case BUILTIN_LIFETIME: return make_lifetime_marker(reader, call, builtin.opcode);
    case BUILTIN_FROM_HALF:
        return make_unary(reader, OP_FPEXT, 0, result,
                          make_unary(reader, OP_BITCAST, 0, TYPE_F16, first));
    case BUILTIN_ELEMENT_TRANSFER: return transfer_elements(reader, call, builtin.opcode);
    case BUILTIN_PATTERN_FILL: return fill_with_pattern(reader, call);
    case BUILTIN_RELATIVE_LOAD: return load_relative(reader, call);
    case BUILTIN_COMPARE: return make_named_compare(reader, call, builtin.opcode);
    case BUILTIN_FIXED_POINT: return make_fixed_point(reader, call, builtin.opcode, false);
    case BUILTIN_SATURATING_FIXED_POINT:
        return make_fixed_point(reader, call, builtin.opcode, true);
    case BUILTIN_HIGH_PRODUCT: return make_high_product(reader, call, builtin.opcode);
    case BUILTIN_MASKED_DIVISION: return make_masked_division(reader, call, builtin.opcode);
    case BUILTIN_CARRYLESS_PRODUCT:
    case BUILTIN_EXTRACT_BITS:
    case BUILTIN_DEPOSIT_BITS: return make_bit_intrinsic(reader, call, builtin.kind);
    case BUILTIN_FROM_SMALL_FLOAT: return make_from_small_float(reader, call);
    case BUILTIN_TO_SMALL_FLOAT: return make_to_small_float(reader, call);
    case BUILTIN_ROUNDED_TRUNCATION: return make_rounded_truncation(reader, call);
    case BUILTIN_MATRIX: return make_matrix_intrinsic(reader, call, builtin.opcode);
    case BUILTIN_CLASSIFY:
    case BUILTIN_TO_INTEGER:
    case BUILTIN_TO_HALF:
    case BUILTIN_FREXP:
    case BUILTIN_MODF:
    case BUILTIN_SINCOS: return make_float_intrinsic(reader, call, builtin);
    default: return make_vector_intrinsic(reader, call);
    }
}

Value make_generic_intrinsic(Reader *reader, const Call *call, Builtin builtin)
{
    Type result = call->signature.result.type;
    if (builtin.kind != BUILTIN_ROUNDED_TRUNCATION && builtin.kind != BUILTIN_TO_SMALL_FLOAT)
        check_default_rounding(reader, call);
    switch (builtin.kind) {
    case BUILTIN_UNKNOWN: READER_FAIL(reader, "unknown intrinsic @%.*s", SHOW(call->global->name));
    case BUILTIN_TARGET: return make_target_intrinsic(reader, call);
    case BUILTIN_PLAIN: return make_plain(reader, call, builtin.opcode);
    case BUILTIN_TRUE: return make_answer(reader, result, true);
    case BUILTIN_ZERO:
        return type_is_sized(result) ? constant_zero(reader->function, result)
                                     : constant_undef(reader->function, result);
    case BUILTIN_STEPS: return make_vector_intrinsic(reader, call);
    case BUILTIN_ASSUME:
        if (call->signature.count > 0)
            assume_condition(reader, call->arguments[0]);
        return NO_VALUE;
    case BUILTIN_IGNORED:
        if (builtin.opcode == OP_LIFETIME_START)
            PUSH(reader->scratch, reader->scope_declarations, reader->body->instructions.count);
        return NO_VALUE;
    default: return call->signature.count ? make_operation(reader, call, builtin) : NO_VALUE;
    }
}

Value make_intrinsic_call(Reader *reader, const Call *call)
{
    const Signature *signature = &call->signature;
    Builtin builtin = call->global->builtin;
    Value result = builtin.is_predicated ? make_predicated_intrinsic(reader, call, builtin)
                                         : make_generic_intrinsic(reader, call, builtin);
    if ((result != NO_VALUE || builtin.kind == BUILTIN_IGNORED || builtin.kind == BUILTIN_ASSUME) &&
        reader_type(reader, result) == signature->result.type)
        return result;

    Text types = {.arena = reader->scratch};
    EACH(index, signature->count)
        text_format(&types, "%s%s", index ? ", " : "",
                    reader_type_name(reader, call_argument_type(call, index)));
    READER_FAIL(reader, "@%.*s cannot be called as %s (%.*s)", SHOW(call->global->name),
                reader_type_name(reader, signature->result.type), SHOW(text_string(&types)));
}
