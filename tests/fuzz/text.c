/* Fuzzes the reader of IR text, and the verifier. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                      (const char *[]){"emit", "none", NULL});
    return 0;
}
