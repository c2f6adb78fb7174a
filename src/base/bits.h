/* Small integer helpers. */
#ifndef PTXC_BASE_BITS_H
#define PTXC_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline bool is_power_of_two(uint64_t number)
{
    return number != 0 && (number & (number - 1)) == 0;
}

/* 64 for zero. */
static inline uint32_t trailing_zeros(uint64_t number)
{
    return number ? (uint32_t)__builtin_ctzll(number) : 64;
}

/* The bits needed to write the number: none for zero. */
static inline uint32_t bit_length(uint64_t number)
{
    return number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
}

static inline uint32_t count_ones(uint64_t number)
{
    return (uint32_t)__builtin_popcountll(number);
}

static inline uint64_t floor_power_of_two(uint64_t number)
{
    return number ? UINT64_C(1) << (bit_length(number) - 1) : 0;
}

static inline uint64_t ceil_power_of_two(uint64_t number)
{
    return number <= 1 ? 1 : floor_power_of_two(number - 1) << 1;
}

static inline uint64_t align_up(uint64_t number, uint64_t power_of_two)
{
    return (number + power_of_two - 1) & ~(power_of_two - 1);
}

/* The alignment of an address that lies `offset` bytes past one aligned to `align`. */
static inline uint64_t alignment_at(uint64_t align, uint64_t offset)
{
    uint64_t both = align | offset;
    return both & (0 - both);
}

/* Fibonacci hashing: an index below `count`, which spreads nearby numbers far apart. */
static inline uint32_t hash_to_range(uint64_t number, uint32_t count)
{
    return (uint32_t)((number * UINT64_C(0x9E3779B97F4A7C15) >> 32) * count >> 32);
}

static inline uint64_t low_mask(uint32_t bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

/* Reads the low `bits` (1 or more) as a two's complement number. */
static inline int64_t sign_extend(uint64_t number, uint32_t bits)
{
    uint32_t unused = bits >= 64 ? 0 : (64 - bits) & 63;
    return (int64_t)(number << unused) >> unused;
}

#endif
