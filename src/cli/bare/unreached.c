/* What libyaml names but never calls, unless it has gone wrong or is given a FILE. */

static void stop(void)
{
    __builtin_trap();
}

#define UNREACHED(name) void name##_unreached(void) __asm__(#name) __attribute__((alias("stop")))

UNREACHED(__assert_fail);
UNREACHED(__stack_chk_fail);
UNREACHED(ferror);
UNREACHED(fread);
UNREACHED(fwrite);
