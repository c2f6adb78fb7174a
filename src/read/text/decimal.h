/* From decimal digits to binary numbers of any length. */
#ifndef PTXC_READ_TEXT_DECIMAL_H
#define PTXC_READ_TEXT_DECIMAL_H

#include "base/string.h"

/* `words`, the lowest first, become `words * factor + carry`. */
void multiply_add(uint64_t *words, uint32_t count, uint32_t factor, uint64_t carry);

/* The double nearest to `digits` times that power of ten. A point among them is passed over. */
double nearest_double(String digits, int64_t exponent);

#endif
