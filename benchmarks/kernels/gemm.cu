// A matrix of 64 columns times one of 64 by 64, in tiles of shared memory.
#include "kernel.h"

enum { WIDTH = 64, TILE = 16 };

KERNEL(gemm, float, float)
{
    SHARED float left[TILE][TILE], right[TILE][TILE];
    int x = thread() % TILE, y = thread() / TILE;
    int row = block() / (WIDTH / TILE) * TILE + y, column = block() % (WIDTH / TILE) * TILE + x;
    float sum = 0;
    for (int start = 0; start < WIDTH; start += TILE) {
        left[y][x] = input[row * WIDTH + start + x];
        right[y][x] = input[count + (start + y) * WIDTH + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    output[row * WIDTH + column] = sum;
}
