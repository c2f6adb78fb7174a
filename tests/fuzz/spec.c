/* Fuzzes the loader of specs, and then the compiler under whatever spec it lets through. */
#include "harness.h"

static const char MODULE[] = "define void @f(ptr %p, i8 %a, <3 x float> %v) {\n"
                             "  %wide = load i128, ptr %p\n"
                             "  %a.wide = zext i8 %a to i128\n"
                             "  %sum = add i128 %wide, %a.wide\n"
                             "  store volatile i128 %sum, ptr %p\n"
                             "  %square = fmul <3 x float> %v, %v\n"
                             "  store <3 x float> %square, ptr %p\n"
                             "  ret void\n"
                             "}\n";

/* Each run loads a built-in spec again, so the small one gets most of the runs. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const SMALL[] = {"target", "amdgcn", "emit", "ir", NULL};
    static const char *const LARGE[] = {"target", "nvptx", NULL};
    compile_or_refuse((ptxc_source){.bytes = MODULE, .size = sizeof MODULE - 1},
                      &(Companion){PTXC_SPEC, {.bytes = bytes, .size = size}},
                      size % 64 ? SMALL : LARGE);
    return 0;
}
