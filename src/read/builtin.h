/* The names of intrinsics: the spec's, and LLVM's generic ones. */
#ifndef PTXC_READ_BUILTIN_H
#define PTXC_READ_BUILTIN_H

#include "spec/spec.h"

/* How a call is read. */
typedef enum {
    BUILTIN_UNKNOWN,
    BUILTIN_TARGET,
    BUILTIN_IGNORED,  /* has no result, and its arguments need not be read */
    BUILTIN_PLAIN,    /* the opcode, on as many of the arguments as it takes */
    BUILTIN_IDENTITY, /* the first argument */
    BUILTIN_ZERO,
    BUILTIN_TRUE,
    BUILTIN_IS_CONSTANT,
    BUILTIN_OBJECT_SIZE,
    BUILTIN_CLASSIFY,
    BUILTIN_OVERFLOW,
    BUILTIN_TO_INTEGER,
    BUILTIN_FREXP,
    BUILTIN_MODF,
    BUILTIN_SINCOS,
    BUILTIN_FROM_HALF,
    BUILTIN_TO_HALF,
    BUILTIN_COMPARE,
    BUILTIN_FIXED_POINT,
    BUILTIN_SATURATING_FIXED_POINT,
    BUILTIN_HIGH_PRODUCT,
    BUILTIN_MASKED_DIVISION,
    BUILTIN_CARRYLESS_PRODUCT,
    BUILTIN_EXTRACT_BITS,
    BUILTIN_DEPOSIT_BITS,
    BUILTIN_FROM_SMALL_FLOAT,
    BUILTIN_TO_SMALL_FLOAT,
    BUILTIN_ROUNDED_TRUNCATION,
    BUILTIN_MATRIX,
    BUILTIN_REDUCE,
    BUILTIN_PARTIAL_REDUCE,
    BUILTIN_SUBVECTOR,
    BUILTIN_INSERT_SUBVECTOR,
    BUILTIN_REVERSE,
    BUILTIN_SPLICE,
    BUILTIN_SPLICE_RIGHT,
    BUILTIN_INTERLEAVE,
    BUILTIN_DEINTERLEAVE,
    BUILTIN_STEPS,
    BUILTIN_ACTIVE_LANES,
    BUILTIN_VECTOR_LENGTH,
    BUILTIN_FIRST_SET,
    BUILTIN_LAST_ACTIVE,
    BUILTIN_COMPRESS,
    BUILTIN_MATCH,
    BUILTIN_HISTOGRAM,
    BUILTIN_MERGE,
    BUILTIN_MASKED,
    BUILTIN_STRIDED,
    BUILTIN_TRANSFER,
    BUILTIN_ELEMENT_TRANSFER,
    BUILTIN_PATTERN_FILL,
    BUILTIN_RELATIVE_LOAD,
    BUILTIN_LIFETIME,
    BUILTIN_ASSUME,
    BUILTIN_COPY_ARGUMENTS,
} BuiltinKind;

typedef struct {
    uint8_t kind;
    uint8_t opcode;
    bool is_predicated;   /* one of llvm.vp */
    uint16_t stem_length; /* of the name without the suffixes that were dropped to find it */
    uint32_t instance;    /* the first of that name in the spec */
} Builtin;

/* Drops suffixes that spell types, one at a time, until the name is known. */
Builtin builtin_find(const Spec *spec, String name);

/* The same, going on from where an earlier search stopped. */
Builtin builtin_find_next(const Spec *spec, String name, Builtin earlier);

#endif
