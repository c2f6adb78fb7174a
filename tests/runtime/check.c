/* Compares the embedded runtime, compiled for this machine, with its C library. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Bits;
typedef __float128 Quad;

float __ptxc_frem_f32(float, float), fmodf(float, float);
double __ptxc_frem_f64(double, double), fmod(double, double);
Quad __ptxc_frem_f128(Quad, Quad), fmodf128(Quad, Quad);
Quad __ptxc_fma_f128(Quad, Quad, Quad), fmaf128(Quad, Quad, Quad);
Quad __ptxc_sqrt_f128(Quad), sqrtf128(Quad);
Quad __ptxc_fadd_f128(Quad, Quad), __ptxc_fsub_f128(Quad, Quad);
Quad __ptxc_fmul_f128(Quad, Quad), __ptxc_fdiv_f128(Quad, Quad);

enum { ROUNDS = 200000, MOST_REPORTS = 10 };

static uint64_t state = 1;
static int failures;

static uint64_t random_word(void)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state ^ state >> 29) * 0x9E3779B97F4A7C15U ^ state >> 32;
}

static uint32_t random_below(uint32_t bound)
{
    return (uint32_t)(random_word() >> 32) % bound;
}

/* Favours zeros, subnormals, infinities, NaNs, close exponents, and runs of equal bits. */
static Bits random_float(int exponent_width, int fraction_width)
{
    uint32_t top = (1U << exponent_width) - 1;
    uint32_t near = random_below(fraction_width + 8);
    uint32_t exponents[] = {
        0,       top,     near,           top - near,     top / 2,
        top / 2, top / 4, top / 2 - near, top / 2 + near, random_below(top),
    };
    Bits noise = (Bits)random_word() << 64 | random_word();
    Bits one = (Bits)1 << random_below(fraction_width);
    Bits fractions[] = {0, ~(Bits)0, one, one - 1, -one, one | 1, noise & -one, noise % one, noise};
    Bits fraction = fractions[random_below(9)] & (((Bits)1 << fraction_width) - 1);
    Bits head = random_below(2) << exponent_width | exponents[random_below(10)];
    return head << fraction_width | fraction;
}

static Quad random_quad(void)
{
    Bits bits = random_float(15, 112);
    Quad number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static double random_double(void)
{
    uint64_t bits = (uint64_t)random_float(11, 52);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static float random_single(void)
{
    uint32_t bits = (uint32_t)random_float(8, 23);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void expect(const char *routine, int round, Quad got, Quad wanted)
{
    int agree = wanted != wanted ? got != got : memcmp(&got, &wanted, sizeof got) == 0;
    if (!agree && failures++ < MOST_REPORTS)
        printf("%s differs in round %d\n", routine, round);
}

int main(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        Quad a = random_quad(), b = random_quad(), c = random_quad();
        expect("fadd", round, __ptxc_fadd_f128(a, b), a + b);
        expect("fsub", round, __ptxc_fsub_f128(a, b), a - b);
        expect("fmul", round, __ptxc_fmul_f128(a, b), a * b);
        expect("fdiv", round, __ptxc_fdiv_f128(a, b), a / b);
        expect("sqrt", round, __ptxc_sqrt_f128(a), sqrtf128(a));
        expect("sqrt of a square", round, __ptxc_sqrt_f128(a * a), sqrtf128(a * a));
        expect("fma", round, __ptxc_fma_f128(a, b, c), fmaf128(a, b, c));
        expect("fma that cancels", round, __ptxc_fma_f128(a, b, -a * b), fmaf128(a, b, -a * b));
        if (round % 16 == 0) /* this one takes a step for each bit */
            expect("frem f128", round, __ptxc_frem_f128(a, b), fmodf128(a, b));
        double x = random_double(), y = random_double();
        expect("frem f64", round, __ptxc_frem_f64(x, y), fmod(x, y));
        float u = random_single(), v = random_single();
        expect("frem f32", round, __ptxc_frem_f32(u, v), fmodf(u, v));
    }
    return failures != 0;
}
