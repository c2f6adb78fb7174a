// Escape times, in a loop that the threads of a warp leave at different turns.
#include "kernel.h"

KERNEL(mandelbrot, Float4, unsigned char)
{
    float real = 3 * input[item()].x - 2, imaginary = 2 * input[item()].y - 1, x = 0, y = 0;
    int turn = 0;
    for (; turn < 100 && x * x + y * y < 4; turn++) {
        float next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
    }
    output[item()] = turn;
}
