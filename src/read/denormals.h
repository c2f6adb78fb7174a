/* Denormal modes: what a function's arithmetic takes a subnormal f32 for, and what it may give. */
#ifndef PTXC_READ_DENORMALS_H
#define PTXC_READ_DENORMALS_H

#include "ir/function.h"

/* One more than LLVM's numbers. */
typedef enum {
    DENORMALS_UNSPECIFIED,
    DENORMALS_IEEE,
    DENORMALS_PRESERVE_SIGN,
    DENORMALS_POSITIVE_ZERO,
    DENORMALS_DYNAMIC,
} Denormals;

typedef struct {
    uint8_t results, operands;
} DenormalMode;

/* As either the string attributes or denormal_fpenv spell it; DENORMALS_UNSPECIFIED if neither
 * does. */
Denormals denormals_named(String name);

/* Gives the function its mode for f32. */
void set_denormal_mode(Symbol *function, DenormalMode mode);

#endif
