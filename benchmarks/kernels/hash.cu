// Rounds of 64-bit multiplies and rotates, and a remainder by a constant.
#include "kernel.h"

typedef unsigned long long Word;

KERNEL(hash, Word, Word)
{
    Word a = input[2 * item()], b = input[2 * item() + 1];
    for (int round = 0; round < 16; round++) {
        a = __builtin_rotateleft64(a ^ b, 27) * 0x9E3779B97F4A7C15 + round;
        b = (b ^ b >> 33) * 0xFF51AFD7ED558CCD + a;
    }
    output[item()] = (a ^ b) % 1000000007;
}
