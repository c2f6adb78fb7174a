/* Replaces Csmith's own header, so that its programs need no C library. */

#include <float.h>
#include <limits.h>
#include <stdint.h>

#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)

/* Named by the safe floating-point operations, which no program here uses. */
float fabsf(float), ldexpf(float, int);
double fabs(double), ldexp(double, int);

#include <csmith/safe_math.h>

static uint64_t checksum;

static void add_to_checksum(uint64_t value)
{
    checksum = (checksum ^ value ^ checksum >> 32) * 0x9E3779B97F4A7C15ULL + 1;
}

#define transparent_crc(value, name, print) add_to_checksum(value)
#define platform_main_begin()
#define platform_main_end(crc, print)
#define crc32_gentab()
#define printf(...)
#define main run_program

int run_program(void);

__attribute__((nvptx_kernel)) void program(const void *inputs, uint64_t *outputs)
{
    run_program();
    *outputs = checksum;
}
