/* Which bits of a value are the same on every run. */
#ifndef PTXC_IR_KNOWN_BITS_H
#define PTXC_IR_KNOWN_BITS_H

#include "ir/function.h"

/* The bits known to be zero in a scalar integer of at most 64 bits; all above its width count as
 * zero. Nothing is known of any other type. It looks only a few instructions deep.
 *
 * The `detail` of an OP_TARGET or OP_PHI, if not zero, says that only so many low bits can be set.
 */
uint64_t known_zeros(const Body *body, Value value);

/* How many low bits hold the value: read as unsigned, and read as signed. */
uint32_t unsigned_width(const Body *body, Value value);
uint32_t signed_width(const Body *body, Value value);

#endif
