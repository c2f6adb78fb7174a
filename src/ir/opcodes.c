#include "ir/instruction.h"

#define MASK(operands, field) ((operands) % LIST > (field) ? UINT32_MAX : 0)

#define EFFECT_FLAGS(opcode, properties)                             \
    ((properties)&WRITES || (opcode) == OP_ASSUME ? ALWAYS_AN_EFFECT \
     : (properties)&HAS_EFFECTS                   ? MAY_WRITE        \
     : (opcode) == OP_LOAD                        ? MANNER_AND_ORDER \
                                                  : 0)

const OpcodeInfo OPCODE_INFO[OPCODE_COUNT] = {
#define X(id, name, operands, properties)                       \
    {{MASK(operands, 0), MASK(operands, 1), MASK(operands, 2)}, \
     EFFECT_FLAGS(OP_##id, properties),                         \
     properties,                                                \
     operands},
    OPCODES(X)
#undef X
};

static const char NAMES[OPCODE_COUNT][24] = {
#define X(id, name, operands, properties) name,
    OPCODES(X)
#undef X
};

const char *opcode_name(Opcode opcode)
{
    return NAMES[opcode];
}

Opcode opcode_named(String name)
{
    for (Opcode opcode = OP_NONE + 1; opcode < OPCODE_COUNT; opcode++)
        if (name.length && name.data[0] == NAMES[opcode][0] &&
            string_equal(name, string_from(NAMES[opcode])))
            return opcode;
    return OP_NONE;
}

const char *predicate_name(Opcode compare, uint32_t predicate)
{
    static const char INTEGER[PREDICATE_COUNT][4] = {
        [PREDICATE_EQ] = "eq",   [PREDICATE_NE] = "ne",   [PREDICATE_UGT] = "ugt",
        [PREDICATE_UGE] = "uge", [PREDICATE_ULT] = "ult", [PREDICATE_ULE] = "ule",
        [PREDICATE_SGT] = "sgt", [PREDICATE_SGE] = "sge", [PREDICATE_SLT] = "slt",
        [PREDICATE_SLE] = "sle",
    };
    static const char FLOAT[PREDICATE_COUNT][6] = {
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
        "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true",
    };
    if (predicate >= PREDICATE_COUNT)
        return "";
    return compare == OP_ICMP ? INTEGER[predicate] : FLOAT[predicate];
}
