/* Fuzzes the readers of debug metadata in both syntaxes, the bindings that passes carry, and the
 * writer of DWARF. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Bitcode keeps its size, so the bytes choose the level. */
    unsigned sum = 0;
    for (size_t index = 0; index < size; index++)
        sum += bytes[index];
    compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                      (const char *[]){"arch", "sm_90a", "debug-info", "true", "optimize",
                                       sum % 2 ? "true" : "false", NULL});
    return 0;
}
