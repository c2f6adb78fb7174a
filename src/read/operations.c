#include "read/operations.h"

#include "base/number_map.h"

/* Bytes are read as integers but, unlike those, may be bitcast to and from pointers. */
static Value cast_bytes(Reader *reader, Type type, Value value)
{
    Type source = reader_type(reader, value);
    if (type_is_pointer(source))
        value =
            make_unary(reader, OP_PTRTOINT, 0, type_without_pointers(reader->types, source), value);
    value = make_cast(reader, OP_BITCAST, 0, type_without_pointers(reader->types, type), value);
    return type_is_pointer(type) ? make_unary(reader, OP_INTTOPTR, 0, type, value) : value;
}

Value make_cast(Reader *reader, Opcode opcode, uint16_t flags, Type type, Value value)
{
    Type source = reader_type(reader, value);
    if (opcode == OP_BITCAST && type == source)
        return reader_make_copy(reader, value);
    if (opcode == OP_BITCAST && reader->has_byte_types &&
        type_is_pointer(type) != type_is_pointer(source))
        return cast_bytes(reader, type, value);
    bool resizes = type_is_scalar_integer(type) && type_is_scalar_integer(source) &&
                   (type < source ? opcode == OP_TRUNC
                                  : type > source && (opcode == OP_ZEXT || opcode == OP_SEXT));
    return reader_make_checked(
        reader, (Instruction){.opcode = (uint8_t)opcode, .flags = flags, .type = type, .a = value},
        resizes);
}

Value make_compare(Reader *reader, Opcode opcode, uint16_t flags, uint32_t predicate, Value a,
                   Value b)
{
    Type type = reader_type(reader, a);
    bool fits = type_kind(type) == (opcode == OP_FCMP ? KIND_FLOAT : KIND_INTEGER) &&
                type == reader_type(reader, b);
    return reader_make_checked(
        reader,
        (Instruction){.opcode = (uint8_t)opcode,
                      .detail = (uint8_t)predicate,
                      .flags = flags & (FAST_MATH | KEEP_SUBNORMALS),
                      .type = type_is_vector(type) ? type_with_element(type, TYPE_I1) : TYPE_I1,
                      .a = a,
                      .b = b},
        fits);
}

Value make_select(Reader *reader, uint16_t flags, Value condition, Value if_true, Value if_false)
{
    Type type = reader_type(reader, if_true);
    Instruction select = {.opcode = OP_SELECT,
                          .flags = flags,
                          .type = type,
                          .operands = {condition, if_true, if_false}};
    return reader_make_checked(reader, select,
                               reader_type(reader, condition) == TYPE_I1 &&
                                   reader_type(reader, if_false) == type && type_is_sized(type));
}

Value make_pair(Reader *reader, Value first, Value second)
{
    Type members[] = {reader_type(reader, first), reader_type(reader, second)};
    Type type =
        type_struct(reader->types, members, 2, false, reader->function->failure, reader->location);
    return reader_make_list(reader, (Instruction){.opcode = OP_BUILD, .type = type},
                            (Value[]){first, second}, 2);
}

Value make_splat(Reader *reader, Type shape, Value value)
{
    Type own = reader_type(reader, value);
    if (!type_is_vector(shape) || type_is_vector(own))
        return value;
    Type type = type_with_element(shape, own);
    if (value_is_constant(value))
        return constant_splat(reader->function, type, value);
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = value;
    return reader_make_list(reader, (Instruction){.opcode = OP_BUILD, .type = type}, lanes,
                            type_lanes(type));
}

Value make_resize(Reader *reader, Opcode extension, uint32_t bits, Value value)
{
    Type type = reader_type(reader, value);
    if (type_element_bits(type) == bits)
        return value;
    return make_unary(reader, type_element_bits(type) < bits ? extension : OP_TRUNC, 0,
                      type_with_element(type, type_integer(bits)), value);
}

static Type vector_type(const Reader *reader, Value vector)
{
    Type type = reader_type(reader, vector);
    if (!type_is_vector(type))
        READER_FAIL(reader, "expected a vector, found %s", reader_type_name(reader, type));
    return type;
}

Value make_extract_element(Reader *reader, Value vector, Value index)
{
    Type element = type_element(vector_type(reader, vector));
    return make_binary(reader, OP_EXTRACT_ELEMENT, 0, element, vector, index);
}

Value make_insert_element(Reader *reader, Value vector, Value element, Value index)
{
    return reader_make(reader, (Instruction){.opcode = OP_INSERT_ELEMENT,
                                             .type = vector_type(reader, vector),
                                             .operands = {vector, element, index}});
}

Value make_shuffle(Reader *reader, Value first, Value second, Value mask)
{
    Type element = type_element(vector_type(reader, first));
    return reader_make(reader,
                       (Instruction){.opcode = OP_SHUFFLE,
                                     .type = type_with_element(vector_type(reader, mask), element),
                                     .operands = {first, second, mask}});
}

static Type member_type(const Reader *reader, Type type, uint32_t index)
{
    if (!type_is_aggregate(type) || index >= type_member_count(reader->types, type))
        READER_FAIL(reader, "%s has no member %u", reader_type_name(reader, type), index);
    return type_member(reader->types, type, index);
}

Value make_extract_value(Reader *reader, Value aggregate, const uint32_t *path, uint32_t length)
{
    EACH(step, length) {
        Type type = member_type(reader, reader_type(reader, aggregate), path[step]);
        aggregate = reader_make_checked(
            reader,
            (Instruction){
                .opcode = OP_EXTRACT_VALUE, .type = type, .a = aggregate, .b = path[step]},
            true);
    }
    return reader_make_copy(reader, aggregate);
}

/* The recursion is no deeper than the aggregate's type. */
Value make_insert_value(Reader *reader, Value aggregate, Value member, const uint32_t *path,
                        uint32_t length)
{
    Type type = reader_type(reader, aggregate);
    member_type(reader, type, path[0]);
    if (length > 1)
        member = make_insert_value(reader, make_extract_value(reader, aggregate, path, 1), member,
                                   path + 1, length - 1);
    return reader_make(reader, (Instruction){.opcode = OP_INSERT_VALUE,
                                             .type = type,
                                             .operands = {aggregate, member, path[0]}});
}

static void require_size(const Reader *reader, Type type)
{
    if (!type_is_sized(type))
        READER_FAIL(reader, "%s has no size, so it cannot be in memory",
                    reader_type_name(reader, type));
}

Value make_alloca(Reader *reader, Type type, Value count, uint64_t align, uint32_t space)
{
    require_size(reader, type);
    if (count && (!type_is_scalar_integer(reader_type(reader, count))))
        READER_FAIL(reader, "the count of an alloca must be an integer");
    Type width = type_without_pointers(reader->types, type_pointer(space));
    uint64_t size = type_size(reader->types, type), known_count = 1;
    bool is_fixed = !count || constant_read(reader->body, count, &known_count);
    if (known_count && size > LIMIT_FRAME_BYTES / known_count)
        READER_FAIL(reader, "the alloca passes the limit of %d bytes", LIMIT_FRAME_BYTES);
    Value bytes = constant_bits(reader->function, width, size * known_count);
    if (!is_fixed)
        bytes = make_binary(reader, OP_MUL, 0, width,
                            make_resize(reader, OP_ZEXT, type_bits(width), count), bytes);
    Instruction alloca = {
        .opcode = OP_ALLOCA,
        .detail = align_detail(align ? align : type_preferred_align(reader->types, type)),
        .type = type_pointer(space),
        .a = bytes};
    return reader_make_checked(reader, alloca, true);
}

static void check_order(const Reader *reader, Opcode opcode, Order order)
{
    bool is_wrong = false;
    if (opcode == OP_LOAD || opcode == OP_STORE)
        is_wrong = order == ORDER_ACQUIRE_RELEASE ||
                   order == (opcode == OP_LOAD ? ORDER_RELEASE : ORDER_ACQUIRE);
    else if (opcode == OP_FENCE)
        is_wrong = order == ORDER_RELAXED;
    if (is_wrong)
        READER_FAIL(reader, "a %s cannot have this ordering", opcode_name(opcode));
}

Value make_access(Reader *reader, Instruction access, uint64_t align)
{
    if (access.access.order != ORDER_NONE) {
        check_order(reader, access.opcode, access.access.order);
        if (access.access.scope == SCOPE_NONE)
            access.access.scope = SCOPE_SYSTEM;
    }
    if (access.opcode == OP_FENCE)
        return reader_make(reader, access);
    Type type = access.opcode == OP_LOAD ? access.type : reader_type(reader, access.b);
    require_size(reader, type);
    if (align == 0)
        align = access.access.order == ORDER_NONE
                    ? type_align(reader->types, type)
                    : ceil_power_of_two(type_store_size(reader->types, type));
    access.type = access.opcode == OP_STORE ? TYPE_VOID : type;
    access.detail = align_detail(align);
    bool is_plain = (access.opcode == OP_LOAD || access.opcode == OP_STORE) &&
                    access.access.order == ORDER_NONE;
    return reader_make_checked(reader, access,
                               is_plain && type_is_scalar_pointer(reader_type(reader, access.a)));
}

Value make_cmpxchg(Reader *reader, Instruction exchange, Order failure, uint64_t align)
{
    check_order(reader, OP_LOAD, failure);
    Order success = exchange.access.order;
    if (success == ORDER_RELEASE && failure == ORDER_ACQUIRE)
        exchange.access.order = ORDER_ACQUIRE_RELEASE;
    else if (failure > success)
        exchange.access.order = failure & 7;
    Value old = make_access(reader, exchange, align);
    return make_pair(reader, old, make_compare(reader, OP_ICMP, 0, PREDICATE_EQ, old, exchange.b));
}

/* Zero is the null pointer. */
Value make_block_address(Reader *reader, Type type, uint32_t place)
{
    if (!type_is_scalar_pointer(type))
        READER_FAIL(reader, "a blockaddress is a pointer, not %s", reader_type_name(reader, type));
    return constant_bits(reader->function, type, (uint64_t)place + 1);
}

/* Any address but those listed is undefined, so the first destination serves as the default. */
void make_indirectbr(Reader *reader, Value address, const Destination *destinations, uint32_t count)
{
    Value selector = make_unary(reader, OP_PTRTOINT, 0, TYPE_I32, address);
    NumberMap seen = {0};
    EACH(index, count) {
        Destination destination = destinations[index];
        if ((*number_map_slot(reader->scratch, &seen, destination.block))++)
            continue;
        reader_add_edge(reader, destination.block,
                        index ? constant_bits(reader->function, TYPE_I32, destination.place + 1)
                              : NO_VALUE);
    }
    reader_end_block(reader, count ? OP_SWITCH : OP_UNREACHABLE, count ? selector : NO_VALUE);
}

Value make_landing_pad(Reader *reader, Type type)
{
    reader->has_landing_pads = true;
    return constant_undef(reader->function, type);
}

Scope scope_named(const Reader *reader, String name)
{
    static const struct {
        char name[14];
        uint8_t scope;
    } SCOPES[] = {
        {"", SCOPE_SYSTEM},         {"singlethread", SCOPE_THREAD}, {"block", SCOPE_BLOCK},
        {"cluster", SCOPE_CLUSTER}, {"device", SCOPE_DEVICE},       {"system", SCOPE_SYSTEM},
        {"workgroup", SCOPE_BLOCK}, {"agent", SCOPE_DEVICE},
    };
    EACH(index, COUNT_OF(SCOPES))
        if (string_equal(name, string_from(SCOPES[index].name)))
            return SCOPES[index].scope;
    READER_FAIL(reader, "unknown syncscope \"%.*s\"; use singlethread, block, cluster or device",
                SHOW(name));
}

/* NULL unless the value has this opcode, and was made at the reader's location. */
static Instruction *made_here(const Reader *reader, Value value, Opcode opcode)
{
    Instruction *made = at(reader->body, value);
    bool is_here = !value_is_constant(value) && made->opcode == opcode &&
                   function_position(reader->function, made->location) == reader->location;
    return is_here ? made : NULL;
}

void mark_invariant(Reader *reader, Value value)
{
    Instruction *load = made_here(reader, value, OP_LOAD);
    if (load && access_is_simple(load->access))
        load->access.manner = MANNER_INVARIANT;
}

void mark_subnormals(Reader *reader, Value first, Value end)
{
    for (Value value = first; value < end; value++)
        if (opcode_may_flush(at(reader->body, value)->opcode))
            at(reader->body, value)->flags |= KEEP_SUBNORMALS;
}

void mark_range(Reader *reader, Value value, uint64_t low, uint64_t high)
{
    Instruction *call = made_here(reader, value, OP_TARGET);
    if (!call || !type_is_narrow_integer(call->type))
        return;
    uint64_t mask = low_mask(type_bits(call->type));
    uint32_t bits = max_u32(bit_length((high - 1) & mask), 1);
    if ((low & mask) < (high & mask) && (call->detail == 0 || bits < call->detail))
        call->detail = (uint8_t)bits;
}
