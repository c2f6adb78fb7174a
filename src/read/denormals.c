#include "read/denormals.h"

#include "ir/rebuild.h"

Denormals denormals_named(String name)
{
    if (STRING_IS(name, "preserve-sign") || STRING_IS(name, "preservesign"))
        return DENORMALS_PRESERVE_SIGN;
    if (STRING_IS(name, "positive-zero") || STRING_IS(name, "positivezero"))
        return DENORMALS_POSITIVE_ZERO;
    if (STRING_IS(name, "dynamic"))
        return DENORMALS_DYNAMIC;
    return STRING_IS(name, "ieee") ? DENORMALS_IEEE : DENORMALS_UNSAID;
}

/* A mode that flushes operands demands it, but one that flushes results only allows it. An
 * instruction that flushes does both, and keeps the sign, so it serves just one mode. A GPU has no
 * state for `dynamic` to stand for, so that flushes nothing. */
void set_denormal_mode(Symbol *function, DenormalMode mode)
{
    if (mode.operands == DENORMALS_POSITIVE_ZERO)
        function->attributes |= FUNCTION_FLUSHES_OPERANDS | FUNCTION_FLUSHES_TO_POSITIVE;
    else if (mode.operands == DENORMALS_PRESERVE_SIGN)
        function->attributes |= mode.results == DENORMALS_PRESERVE_SIGN ? FUNCTION_FLUSH_F32
                                                                        : FUNCTION_FLUSHES_OPERANDS;
}

/* The others only move or test bits, or give the same for a subnormal number as for zero. */
static bool obeys_mode(const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    bool computes = opcode >= OP_FADD && opcode <= OP_FREXP_EXPONENT && opcode != OP_FNEG &&
                    opcode != OP_FABS && opcode != OP_COPYSIGN;
    return (computes || opcode == OP_FCMP || opcode == OP_FPEXT || opcode == OP_FPTRUNC ||
            opcode == OP_REDUCE) &&
           !(instruction->flags & KEEP_SUBNORMALS);
}

static Value flushed(Builder *builder, Value number)
{
    enum { SUBNORMAL_CLASSES = 1 << 4 | 1 << 7 };
    Type type = type_of(builder->body, number);
    if (!type_is_float(type) || type_element(type) != TYPE_F32)
        return number;
    Value zero = constant_zero(builder->function, type);
    if (!(builder->function->symbol->attributes & FUNCTION_FLUSHES_TO_POSITIVE))
        zero = build_binary(builder, OP_COPYSIGN, zero, number);
    Value is_subnormal = build(builder, (Instruction){.opcode = OP_IS_FPCLASS,
                                                      .type = type_with_element(type, TYPE_I1),
                                                      .a = number,
                                                      .b = SUBNORMAL_CLASSES});
    return build_select(builder, is_subnormal, zero, number);
}

static Value visit(Rebuild *rebuild, Value old)
{
    if (!obeys_mode(at(rebuild->old, old)))
        return rebuild_copy(rebuild, old);
    Instruction instruction = rebuild_instruction(rebuild, old);
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        instruction.operands[index] = flushed(&rebuild->builder, instruction.operands[index]);
    return build(&rebuild->builder, instruction);
}

COLD void flush_operands(Function *function)
{
    Rebuild rebuild;
    rebuild_start(&rebuild, function);
    rebuild_with(&rebuild, visit);
}
