/* Fuzzes the reader of bitcode, and the stages that trust what it reads. */
#include <string.h>

#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size >= 4 && memcmp(bytes, "BC\xC0\xDE", 4) == 0)
        compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                          (const char *[]){"arch", "sm_90a", NULL});
    return 0;
}
