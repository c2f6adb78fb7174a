/* Turns constants into the bytes and relocations of a variable, piece by piece. */
#ifndef PTXC_IR_INITIALIZER_H
#define PTXC_IR_INITIALIZER_H

#include "ir/constant.h"

/* Ready for use once the first four members are set and the rest is zero. Pieces are written in
 * order of offset; what is not written is zero. */
typedef struct {
    const Function *constants; /* holds the values that are written */
    Arena *arena;              /* for the result */
    uint64_t size;
    Position position; /* for errors */

    uint8_t *bytes;
    ARRAY(Relocation) relocations;
    bool is_defined; /* something other than undef was written */
} InitializerWriter;

void initializer_write_bytes(InitializerWriter *writer, uint64_t offset, String bytes);

/* The low `size` bytes, at most 8. */
void initializer_write_bits(InitializerWriter *writer, uint64_t offset, uint64_t bits,
                            uint32_t size);

/* Fails on an expression that no linker can compute. */
void initializer_write(InitializerWriter *writer, uint64_t offset, Value constant);

Initializer initializer_finish(const InitializerWriter *writer);

/* Whether a scalar constant is the low bytes of a symbol's address plus a number or, with
 * NO_SYMBOL, just a number. Sets all but the offset. */
bool constant_as_address(const Function *function, Value constant, Relocation *address);

#endif
