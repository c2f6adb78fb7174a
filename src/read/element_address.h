/* getelementptr, as a pointer plus bytes. */
#ifndef PTXC_READ_ELEMENT_ADDRESS_H
#define PTXC_READ_ELEMENT_ADDRESS_H

#include "read/reader.h"

/* `flags` are IN_BOUNDS for inbounds, NO_SIGNED_WRAP for that or nusw, and NO_UNSIGNED_WRAP for
 * nuw. */
Value make_element_address(Reader *reader, uint16_t flags, Type type, Value base,
                           const Value *indices, uint32_t count);

/* The same, for a syntax that takes the indices one at a time. */
typedef struct {
    Reader *reader;
    Value pointer;
    Type pointer_type;
    Type type; /* what the last step led to */
    uint16_t flags;
    bool is_inside; /* the first step, which goes over whole elements, has been taken */
    uint64_t bytes; /* the sum of the constant steps */
} Descent;

void descent_start(Descent *descent, Reader *reader, uint16_t flags, Type type, Value base,
                   Type base_type);
void descend_by_value(Descent *descent, Value index, Type type);

/* By an index that is a known scalar, sign-extended. */
void descend_by_number(Descent *descent, uint64_t index);
Value descent_finish(Descent *descent);

#endif
