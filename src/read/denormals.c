#include "read/denormals.h"

Denormals denormals_named(String name)
{
    if (STRING_IS(name, "preserve-sign") || STRING_IS(name, "preservesign"))
        return DENORMALS_PRESERVE_SIGN;
    if (STRING_IS(name, "positive-zero") || STRING_IS(name, "positivezero"))
        return DENORMALS_POSITIVE_ZERO;
    if (STRING_IS(name, "dynamic"))
        return DENORMALS_DYNAMIC;
    return STRING_IS(name, "ieee") ? DENORMALS_IEEE : DENORMALS_UNSPECIFIED;
}

/* Flushing operands is mandatory where the mode asks for it, but flushing results is optional. An
 * .ftz instruction does both and keeps the sign, so it implements only preserve-sign. A GPU has no
 * mode register for `dynamic` to refer to, so that flushes nothing. */
void set_denormal_mode(Symbol *function, DenormalMode mode)
{
    if (mode.operands == DENORMALS_POSITIVE_ZERO)
        function->attributes |= FUNCTION_FLUSHES_OPERANDS | FUNCTION_FLUSHES_TO_POSITIVE;
    else if (mode.operands == DENORMALS_PRESERVE_SIGN)
        function->attributes |= mode.results == DENORMALS_PRESERVE_SIGN ? FUNCTION_FLUSH_F32
                                                                        : FUNCTION_FLUSHES_OPERANDS;
}
