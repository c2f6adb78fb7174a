// A matrix of 64 columns, transposed through padded tiles.
#include "kernel.h"

enum { WIDTH = 64, TILE = 16 };

KERNEL(transpose, float, float)
{
    SHARED float tile[TILE][TILE + 1];
    int x = thread() % TILE, y = thread() / TILE;
    int row = block() / (WIDTH / TILE) * TILE, column = block() % (WIDTH / TILE) * TILE;
    tile[y][x] = input[(row + y) * WIDTH + column + x];
    __syncthreads();
    output[(column + y) * (count / WIDTH) + row + x] = tile[x][y];
}
