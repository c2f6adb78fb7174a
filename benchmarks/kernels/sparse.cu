// A sparse matrix times a vector: rows of uneven length, and scattered reads.
#include "kernel.h"

KERNEL(sparse, float, float)
{
    const unsigned *columns = (const unsigned *)input + count;
    unsigned length = columns[item()] % 24;
    float sum = 0;
    for (unsigned entry = item(); entry < item() + length; entry++)
        sum += input[2 * count + entry] * input[columns[entry] % count];
    output[item()] = sum;
}
