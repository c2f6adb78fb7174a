/* What a target intrinsic can become once the space of its generic pointer is known. */
#ifndef PTXC_OPT_SPECIALIZE_H
#define PTXC_OPT_SPECIALIZE_H

#include "spec/target.h"

typedef struct {
    enum { SPECIALIZED_NOT, SPECIALIZED_TO_CONSTANT, SPECIALIZED_TO_INSTANCE } kind;
    uint32_t number; /* the constant, or the instance that takes a pointer in that space */
} Specialization;

Specialization specialize_intrinsic(const Target *target, uint32_t intrinsic, uint32_t parameter,
                                    uint32_t space);

#endif
