/* Most of libFuzzer's changes to a module end in the reader. These tend to leave it valid. */
#ifndef PTXC_FUZZ_MUTATORS_H
#define PTXC_FUZZ_MUTATORS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

bool has_bitcode_magic(const uint8_t *bytes, size_t size);

#endif
