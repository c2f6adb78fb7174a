#include <stdio.h>

__device__ float length(float x, float y); // in norms.cu

__global__ void measure(float *values)
{
    values[0] = length(values[0], values[1]);
}

int main()
{
    float *values;
    cudaError_t error = cudaMallocManaged(&values, 2 * sizeof *values);
    if (error == cudaSuccess) {
        values[0] = 3;
        values[1] = 4;
        measure<<<1, 1>>>(values);
        error = cudaGetLastError();
    }
    if (error == cudaSuccess)
        error = cudaDeviceSynchronize();
    if (error != cudaSuccess) {
        fprintf(stderr, "the kernel did not run: %s\n", cudaGetErrorName(error));
        return 1;
    }
    printf("%g\n", values[0]);
}
