/* The numbers of operators, predicates and flags, which instructions and constants share. */
#include "read/bitcode/decoder.h"

/* The lowest bit is the old "unsafe algebra", which implies all the others. */
uint16_t decode_fast_math(uint64_t flags)
{
    static_assert(NO_INFINITIES == NO_NANS << 1 && NO_SIGNED_ZEROS == NO_NANS << 2 &&
                      ALLOW_RECIPROCAL == NO_NANS << 3 && ALLOW_CONTRACT == NO_NANS << 4 &&
                      ALLOW_APPROXIMATE == NO_NANS << 5 && ALLOW_REASSOCIATE == NO_NANS << 6,
                  "the fast-math flags are in the order of bitcode");
    return flags & 1 ? FAST_MATH : (uint16_t)((flags >> 1) * NO_NANS & FAST_MATH);
}

uint16_t decode_gep_flags(uint64_t flags)
{
    enum { STAYS_IN_BOUNDS = 1, SIGNED_OFFSET_FITS = 2, UNSIGNED_OFFSET_FITS = 4 };
    return (flags & STAYS_IN_BOUNDS ? IN_BOUNDS | NO_SIGNED_WRAP : 0) |
           (flags & SIGNED_OFFSET_FITS ? NO_SIGNED_WRAP : 0) |
           (flags & UNSIGNED_OFFSET_FITS ? NO_UNSIGNED_WRAP : 0);
}

static uint16_t decode_flags(Opcode opcode, uint64_t flags)
{
    switch (opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_TRUNC: return (flags & 1 ? NO_UNSIGNED_WRAP : 0) | (flags & 2 ? NO_SIGNED_WRAP : 0);
    case OP_UDIV:
    case OP_SDIV:
    case OP_LSHR:
    case OP_ASHR: return flags & 1 ? EXACT : 0;
    case OP_OR: return flags & 1 ? DISJOINT : 0;
    case OP_ZEXT: return flags & 1 ? NON_NEGATIVE : 0;
    case OP_UITOFP: return (flags & 1 ? NON_NEGATIVE : 0) | decode_fast_math(flags >> 1);
    case OP_SITOFP:
    case OP_FPTRUNC:
    case OP_FPEXT: return decode_fast_math(flags);
    default: return opcode_is(opcode, ON_FLOATS) ? decode_fast_math(flags) : 0;
    }
}

Value decode_binary(Decoder *decoder, uint64_t code, uint64_t flags, Value a, Value b)
{
    /* For integers and for floats. */
    static const uint8_t OPCODES[][2] = {
        {OP_ADD, OP_FADD},  {OP_SUB, OP_FSUB}, {OP_MUL, OP_FMUL},  {OP_UDIV},
        {OP_SDIV, OP_FDIV}, {OP_UREM},         {OP_SREM, OP_FREM}, {OP_SHL},
        {OP_LSHR},          {OP_ASHR},         {OP_AND},           {OP_OR},
        {OP_XOR},
    };
    Type type = reader_type(&decoder->reader, a);
    Opcode opcode = code < COUNT_OF(OPCODES) ? OPCODES[code][type_is_float(type)] : OP_NONE;
    if (opcode == OP_NONE)
        fail_decoding(decoder, "an operator is unknown");
    return make_arithmetic(&decoder->reader, opcode, decode_flags(opcode, flags), type, a, b);
}

Value decode_cast(Decoder *decoder, uint64_t code, uint64_t flags, Type type, Value value)
{
    static const uint8_t OPCODES[] = {
        OP_TRUNC,   OP_ZEXT,  OP_SEXT,     OP_FPTOUI,   OP_FPTOSI,  OP_UITOFP,        OP_SITOFP,
        OP_FPTRUNC, OP_FPEXT, OP_PTRTOINT, OP_INTTOPTR, OP_BITCAST, OP_ADDRSPACECAST, OP_PTRTOINT,
    };
    if (code >= COUNT_OF(OPCODES))
        fail_decoding(decoder, "an operator is unknown");
    Opcode opcode = OPCODES[code];
    return make_cast(&decoder->reader, opcode, decode_flags(opcode, flags), type, value);
}

/* Bitcode numbers the predicates of fcmp as Predicate does. */
Value decode_compare(Decoder *decoder, uint64_t predicate, uint64_t flags, Value a, Value b)
{
    static_assert(IF_EQUAL == 1 && IF_GREATER == 2 && IF_LESS == 4 && IF_UNORDERED == 8,
                  "an fcmp predicate is taken as it is");
    enum { FIRST_OF_INTEGERS = 32 };
    static const uint8_t OF_INTEGERS[] = {
        PREDICATE_EQ,  PREDICATE_NE,  PREDICATE_UGT, PREDICATE_UGE, PREDICATE_ULT,
        PREDICATE_ULE, PREDICATE_SGT, PREDICATE_SGE, PREDICATE_SLT, PREDICATE_SLE,
    };
    if (predicate <= (PREDICATE_ORDERED | IF_UNORDERED))
        return make_compare(&decoder->reader, OP_FCMP, decode_fast_math(flags), (uint32_t)predicate,
                            a, b);
    if (predicate - FIRST_OF_INTEGERS >= COUNT_OF(OF_INTEGERS))
        fail_decoding(decoder, "an operator is unknown");
    return make_compare(&decoder->reader, OP_ICMP, 0, OF_INTEGERS[predicate - FIRST_OF_INTEGERS], a,
                        b);
}
