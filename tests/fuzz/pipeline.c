/* Fuzzes every stage, on modules that mutators.c keeps mostly valid. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const CONFIGURATIONS[][7] = {
        {"arch", "sm_90a", NULL},
        {"arch", "sm_50", "optimize", "false", NULL},
        {"arch", "sm_100a", "ptx", "8.8", "short-pointers", "true", NULL},
        {"arch", "sm_75", "explain", "true", "fmad", "true", NULL},
        {"arch", "sm_80", "emit", "ir", NULL},
    };
    compile_or_refuse((ptxc_source){.bytes = bytes, .size = size}, NULL,
                      CONFIGURATIONS[size % (sizeof CONFIGURATIONS / sizeof *CONFIGURATIONS)]);
    return 0;
}
