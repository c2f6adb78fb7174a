/* Fuzzes the readers of archives and of objects, and the choice of members. */
#include <string.h>

#include "harness.h"

static const char MODULE[] = "declare i32 @f()\n"
                             "define i32 @user() {\n"
                             "  %x = call i32 @f()\n"
                             "  ret i32 %x\n"
                             "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size >= 4 && (memcmp(bytes, "!<", 2) == 0 || memcmp(bytes, "\177ELF", 4) == 0))
        compile_or_refuse((ptxc_source){.bytes = MODULE, .size = sizeof MODULE - 1},
                          &(Companion){PTXC_LIBRARY, {.bytes = bytes, .size = size}},
                          (const char *[]){NULL});
    return 0;
}
