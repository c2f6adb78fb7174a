/* Treats scalars and vectors as the bytes that a store of them would write. */
#ifndef PTXC_REWRITE_REINTERPRET_H
#define PTXC_REWRITE_REINTERPRET_H

#include "ir/builder.h"

/* What a load of `type` would find `offset` bytes into the value. */
Value build_bytes_of(Builder *builder, Value whole, uint32_t offset, Type type);

/* The value after a store of `part` at `offset` bytes into it. */
Value build_bytes_replaced(Builder *builder, Value whole, uint32_t offset, Value part);

/* The integer of `size` bytes, at most 8, that a memset of the byte leaves. */
Value build_byte_splat(Builder *builder, Value byte, uint32_t size);

/* A member of an aggregate, or a lane of a vector. */
Value build_member(Builder *builder, Value whole, uint32_t index);

#endif
