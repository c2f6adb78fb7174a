/* An intrinsic's type: "{f32 d[4], i1 ok} (p3 address, imm i32 mode = 0..2)". */
#ifndef PTXC_SPEC_SIGNATURE_H
#define PTXC_SPEC_SIGNATURE_H

#include "spec/loader.h"
#include "spec/names.h"

typedef struct {
    ARRAY(IntrinsicValue) values; /* the results and then the parameters */
    uint32_t result_count;
    bool returns_struct;
    Groups names; /* `r` is all the results */
} Signature;

Signature signature_parse(Loader *loader, const Tree *tree);

#endif
