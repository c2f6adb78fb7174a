/* Fuzzes the reader of bitcode, and the stages that trust what it reads. */
#include "harness.h"
#include "mutators.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (has_bitcode_magic(bytes, size))
        compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                          (const char *[]){"arch", "sm_90a", NULL});
    return 0;
}
