/* Calls of functions, intrinsics and inline assembly. */
#ifndef PTXC_READ_CALL_H
#define PTXC_READ_CALL_H

#include "read/attributes.h"
#include "read/operations.h"

typedef enum {
    ROUND_UNSPECIFIED,
    ROUND_DYNAMIC,
    ROUND_TO_NEAREST,
    ROUND_TIES_AWAY,
    ROUND_UPWARD,
    ROUND_DOWNWARD,
    ROUND_TOWARD_ZERO,
} Rounding;

/* An argument of type metadata is left out, or for a target's intrinsic is an undefined i32. Of
 * those that are strings, a rounding mode is in `rounding` and the first other one in `text`. */
typedef struct {
    Signature signature; /* its parameters need only last until the call is made */
    const Value *arguments;
    uint16_t flags; /* fast-math */
    uint8_t rounding;
    FunctionAttributes attributes;
    const Global *global; /* the name that it calls, if it calls one; an intrinsic's must be set */
    String text;
} Call;

/* What stands for an argument of type metadata; NO_VALUE if it is left out. */
Value make_metadata_argument(Reader *reader, const Call *call);

/* Takes in the string that such an argument is, or an empty one. */
void call_add_string(const Reader *reader, Call *call, String text);

/* Fails unless the call names one that is not dynamic. */
Rounding call_static_rounding(const Reader *reader, const Call *call);

/* Fails if the call asks for a mode that ordinary arithmetic does not have. */
void check_default_rounding(const Reader *reader, const Call *call);

/* Each returns the result; for a void call, NO_VALUE or a value of type void. */
Value make_call(Reader *reader, const Call *call, Value callee);
Value make_intrinsic_call(Reader *reader, const Call *call);

/* The text must last as long as the function. */
Value make_assembly_call(Reader *reader, const Call *call, String text, String constraints,
                         bool has_side_effects);

#define INDIRECT_TARGETS_MESSAGE "a callbr with indirect targets is not supported"

/* The parts of make_intrinsic_call. These return NO_VALUE if the call's types do not fit. */
Value make_target_intrinsic(Reader *reader, const Call *call);
Value make_generic_intrinsic(Reader *reader, const Call *call, Builtin builtin);
Value make_predicated_intrinsic(Reader *reader, const Call *whole, Builtin builtin);
Value make_vector_intrinsic(Reader *reader, const Call *call);
Value make_matrix_intrinsic(Reader *reader, const Call *call, Opcode opcode);
Value make_fixed_point(Reader *reader, const Call *call, Opcode opcode, bool saturates);
Value make_high_product(Reader *reader, const Call *call, Opcode opcode);
Value make_masked_division(Reader *reader, const Call *call, Opcode opcode);
Value make_bit_intrinsic(Reader *reader, const Call *call, BuiltinKind kind);
Value make_from_small_float(Reader *reader, const Call *call);
Value make_to_small_float(Reader *reader, const Call *call);
Value make_rounded_truncation(Reader *reader, const Call *call);

/* The index of the first lane of an integer vector that is not zero; if all are, the i32 `none`. */
Value make_first_set_lane(Reader *reader, Type type, Value vector, Value none);

/* `text` is an intrinsic's name, or inline assembly. */
static inline void note_grid_wait(const Reader *reader, String text)
{
    const Spec *spec = reader->unit->options->spec;
    String wait = spec_string(spec, spec->grid_wait);
    reader->function->awaits_grid |= wait.length && string_contains(text, wait);
}

static inline uint8_t call_detail(const Call *call, const Symbol *callee)
{
    uint16_t bits = call->attributes.bits | (callee ? callee->attributes : 0);
    return bits & FUNCTION_NO_DUPLICATE ? NO_DUPLICATE : 0;
}

static inline Type call_argument_type(const Call *call, uint32_t index)
{
    return call->signature.parameters[index].type;
}

/* Whether its first two arguments and its result are integers of one type. */
static inline bool call_takes_two_integers(const Call *call)
{
    Type type = call->signature.result.type;
    return call->signature.count >= 2 && type_is_integer(type) &&
           call_argument_type(call, 0) == type && call_argument_type(call, 1) == type;
}

#endif
