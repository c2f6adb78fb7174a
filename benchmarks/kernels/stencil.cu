// One step of heat diffusion on a grid, in double precision.
#include "kernel.h"

enum { WIDTH = 256 };

KERNEL(stencil, float, double)
{
    int at = item(), x = at % WIDTH;
    double centre = input[at];
    if (x > 0 && x < WIDTH - 1 && at >= WIDTH && at < count - WIDTH) {
        double around =
            (double)input[at - 1] + input[at + 1] + input[at - WIDTH] + input[at + WIDTH];
        centre += 0.1 * (around - 4 * centre);
    }
    output[at] = centre;
}
