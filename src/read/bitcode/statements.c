/* Which fields of an instruction's record are its operands. An operand is counted back from the
 * instruction's own number; one that is defined later may be followed by its type. */
#include "read/bitcode/decoder.h"

typedef struct {
    /* A letter for each of the leading fields: n for a number, V for an operand that may have its
     * type, v for one that never has, a for one by its own number, and * for any more of V. */
    char letters[5];
    uint8_t least_rest;
    bool is_instruction, has_result;
} Shape;

#define WITH_RESULT(letters, least_rest) \
    {                                    \
        letters, least_rest, true, true  \
    }
#define NO_RESULT(letters, least_rest)   \
    {                                    \
        letters, least_rest, true, false \
    }

static const Shape SHAPES[CODE_LAST_DEBUG_RECORD + 1] = {
    [CODE_BINARY] = WITH_RESULT("Vv", 1),
    [CODE_CAST] = WITH_RESULT("V", 2),
    [CODE_UNARY] = WITH_RESULT("V", 1),
    [CODE_FREEZE] = WITH_RESULT("V", 0),
    [CODE_COMPARE] = WITH_RESULT("Vv", 1),
    [CODE_SELECT] = WITH_RESULT("VvV", 0),
    [CODE_GEP] = WITH_RESULT("nnV*", 0),
    [CODE_EXTRACT_ELEMENT] = WITH_RESULT("VV", 0),
    [CODE_INSERT_ELEMENT] = WITH_RESULT("VvV", 0),
    [CODE_SHUFFLE] = WITH_RESULT("VvV", 0),
    [CODE_EXTRACT_VALUE] = WITH_RESULT("V", 1),
    [CODE_INSERT_VALUE] = WITH_RESULT("VV", 1),
    [CODE_ALLOCA] = WITH_RESULT("nna", 1),
    [CODE_LOAD] = WITH_RESULT("V", 3),
    [CODE_ATOMIC_LOAD] = WITH_RESULT("V", 5),
    [CODE_STORE] = NO_RESULT("VV", 2),
    [CODE_ATOMIC_STORE] = NO_RESULT("VV", 4),
    [CODE_CMPXCHG] = WITH_RESULT("VVv", 5),
    [CODE_OLD_ATOMICRMW] = WITH_RESULT("Vv", 4),
    [CODE_ATOMICRMW] = WITH_RESULT("VV", 4),
    [CODE_FENCE] = NO_RESULT("", 2),
    [CODE_VA_ARG] = WITH_RESULT("nv", 1),
    [CODE_PHI] = WITH_RESULT("n", 0),
    [CODE_CALL] = NO_RESULT("nn", 2),
    [CODE_INVOKE] = NO_RESULT("nnnn", 2),
    [CODE_CALLBR] = NO_RESULT("nnnn", 2),
    [CODE_LANDING_PAD] = WITH_RESULT("n", 0),
    [CODE_RETURN] = NO_RESULT("*", 0),
    [CODE_BRANCH] = NO_RESULT("n", 0),
    [CODE_SWITCH] = NO_RESULT("nvn", 0),
    [CODE_INDIRECTBR] = NO_RESULT("nv", 0),
    [CODE_UNREACHABLE] = NO_RESULT("", 0),
    [CODE_RESUME] = NO_RESULT("V", 0),
};

static inline uint32_t own_number(const Decoder *decoder)
{
    return first_local(decoder->unit) + decoder->locals.count;
}

static inline void add_use(Decoder *decoder, uint32_t id, uint32_t type)
{
    decoder->uses.items[decoder->uses.count++] = (Use){id, type};
}

static inline void take_use(Decoder *decoder, Record *rest, uint32_t type)
{
    add_use(decoder, own_number(decoder) - (uint32_t)take_field(decoder, rest), type);
}

static inline void take_typed_use(Decoder *decoder, Record *rest)
{
    take_use(decoder, rest, 0);
    if (LAST(decoder->uses).id >= own_number(decoder))
        LAST(decoder->uses).type = (uint32_t)take_field(decoder, rest) + 1;
}

static void split_call(Decoder *decoder, Statement *statement)
{
    enum { HAS_FAST_MATH = 1 << 17 };
    Record *rest = &statement->rest;
    if (statement->record->code == CODE_CALL && (statement->record->fields[1] & HAS_FAST_MATH))
        statement->call_flags = take_field(decoder, rest);
    const TypeEntry *type = function_type(decoder, take_field(decoder, rest));
    statement->callee_type = type;
    statement->has_result = type_entry(decoder, type->inner - 1)->type != TYPE_VOID;
    take_typed_use(decoder, rest);
    EACH(index, type->parameter_count)
        take_use(decoder, rest, type->parameters[index] + 1);
    while (type->is_variadic && rest->count > 0)
        take_typed_use(decoder, rest);
}

/* Each value is followed by its block, and is signed since it is often a forward reference. */
static void split_phi(Decoder *decoder, const Record *rest)
{
    for (uint32_t index = 0; index + 1 < rest->count; index += 2)
        add_use(decoder, own_number(decoder) - (uint32_t)field_as_signed(rest->fields[index]), 0);
}

static void check_is_remark(const Decoder *decoder, uint32_t code)
{
    const char *name = NULL;
    switch (code) {
    case CODE_DECLARE_BLOCKS:
    case CODE_DEBUG_LOC:
    case CODE_DEBUG_LOC_AGAIN:
    case CODE_OPERAND_BUNDLE: return;
    case CODE_CLEANUP_RETURN: name = "cleanupret"; break;
    case CODE_CATCH_RETURN: name = "catchret"; break;
    case CODE_CATCH_PAD: name = "catchpad"; break;
    case CODE_CLEANUP_PAD: name = "cleanuppad"; break;
    case CODE_CATCH_SWITCH: name = "catchswitch"; break;
    default:
        if (code < CODE_BLOCK_ADDRESS_USERS || code > CODE_LAST_DEBUG_RECORD)
            fail_decoding(decoder, "an instruction is unknown");
        return;
    }
    READER_FAIL(&decoder->reader, "PTX has no form for '%s'", name);
}

void split_bundle(Decoder *decoder, const Record *record)
{
    Record rest = *record;
    take_field(decoder, &rest);
    decoder->uses.count = 0;
    RESERVE(decoder->reader.scratch, decoder->uses, record->count);
    while (rest.count > 0)
        take_typed_use(decoder, &rest);
}

bool split_statement(Decoder *decoder, const Record *record, Statement *statement)
{
    const Shape *shape = &SHAPES[record->code < COUNT_OF(SHAPES) ? record->code : 0];
    if (!shape->is_instruction) {
        check_is_remark(decoder, record->code);
        return false;
    }
    *statement = (Statement){.record = record, .rest = *record, .has_result = shape->has_result};
    Record *rest = &statement->rest;
    decoder->uses.count = 0;
    RESERVE(decoder->reader.scratch, decoder->uses, record->count);
    for (const char *letter = shape->letters; *letter; letter++) {
        if (*letter == 'V')
            take_typed_use(decoder, rest);
        else if (*letter == 'v')
            take_use(decoder, rest, 0);
        else if (*letter == 'n')
            take_field(decoder, rest);
        else if (*letter == 'a')
            add_use(decoder, (uint32_t)take_field(decoder, rest), (uint32_t)record->fields[1] + 1);
        else
            while (rest->count > 0)
                take_typed_use(decoder, rest);
    }
    require_fields(decoder, rest, shape->least_rest);
    if (record->code == CODE_CALLBR && record->fields[3] != 0)
        READER_FAIL(&decoder->reader, INDIRECT_TARGETS_MESSAGE);
    if (record->code == CODE_CALL || record->code == CODE_INVOKE || record->code == CODE_CALLBR) {
        split_call(decoder, statement);
    } else if (record->code == CODE_PHI) {
        split_phi(decoder, rest);
    } else if (record->code == CODE_BRANCH && rest->count > 0) {
        take_field(decoder, rest);
        take_use(decoder, rest, 0);
    }
    statement->uses = decoder->uses.items;
    statement->use_count = decoder->uses.count;
    return true;
}
