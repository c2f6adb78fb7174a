/* What the libFuzzer targets share. */
#ifndef PTXC_FUZZ_HARNESS_H
#define PTXC_FUZZ_HARNESS_H

#include <ptxc.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A spec or a library. */
typedef struct {
    ptxc_role role;
    ptxc_source source;
} Companion;

/* Compiles a module with a companion, which may be NULL, and options, which are names and values in
 * turn up to a NULL. Aborts unless the outcome is an output, or an error that blames the input. */
void compile_or_refuse(ptxc_source module, const Companion *companion, const char *const *options);

#endif
