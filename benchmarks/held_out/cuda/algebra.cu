// Linear algebra: batched Cholesky, a block-sparse product and a Hermitian update.

#include <cuComplex.h>

// A block factors one matrix of `diagonal_shift * I + A`, with a thread for each row.
template <typename T, int N>
__global__ void cholesky(T *matrices, int *failures, T diagonal_shift, int lda)
{
    __shared__ T a[N][N + 1];
    T *matrix = matrices + size_t(blockIdx.x) * lda * N;
    const int row = threadIdx.x;
    if (row < N)
        for (int column = 0; column <= row; column++)
            a[row][column] = matrix[row + column * lda] + (row == column ? diagonal_shift : 0);
    __syncthreads();
    for (int k = 0; k < N; k++) {
        const T pivot = a[k][k];
        if (pivot <= 0) {
            if (row == 0)
                failures[blockIdx.x] = k + 1;
            return;
        }
        __syncthreads();
        if (row >= k && row < N)
            a[row][k] /= sqrt(pivot);
        __syncthreads();
        if (row < N)
            for (int column = k + 1; column <= row; column++)
                a[row][column] -= a[row][k] * a[column][k];
        __syncthreads();
    }
    if (row < N)
        for (int column = 0; column <= row; column++)
            matrix[row + column * lda] = a[row][column];
}

template __global__ void cholesky<float, 16>(float *, int *, float, int);

extern "C" __global__ void block_sparse_product(const int *row_starts, const int *columns,
                                                const double *blocks, const double *x, double *y,
                                                double alpha, double beta, int block_rows,
                                                bool row_major)
{
    constexpr int B = 3;
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= block_rows)
        return;
    double sums[B] = {};
    for (int k = row_starts[row]; k < row_starts[row + 1]; k++) {
        const double *block = &blocks[k * B * B];
        for (int i = 0; i < B; i++)
            for (int j = 0; j < B; j++)
                sums[i] += block[row_major ? i * B + j : j * B + i] * x[columns[k] * B + j];
    }
    for (int i = 0; i < B; i++)
        y[row * B + i] = beta == 0.0 ? alpha * sums[i] : alpha * sums[i] + beta * y[row * B + i];
}

// The lower triangle of C = alpha A A^H + beta C, in column-major order.
extern "C" __global__ void __launch_bounds__(64)
    hermitian_update(const cuComplex *__restrict__ a, cuComplex *__restrict__ c, float alpha,
                     float beta, int n, int depth, int lda, int ldc)
{
    constexpr int TILE = 16, SLAB = 8;
    if (blockIdx.y > blockIdx.x)
        return;
    __shared__ cuComplex left[SLAB][TILE], right[SLAB][TILE];
    const int tx = threadIdx.x % 8, ty = threadIdx.x / 8;
    const int first_row = blockIdx.x * TILE, first_column = blockIdx.y * TILE;
    auto element = [&](int i, int k) {
        return i < n && k < depth ? a[i + k * lda] : make_cuComplex(0, 0);
    };
    cuComplex sums[2][2] = {};
    for (int base = 0; base < depth; base += SLAB) {
        for (int i = tx; i < TILE; i += 8) {
            left[ty][i] = element(first_row + i, base + ty);
            right[ty][i] = cuConjf(element(first_column + i, base + ty));
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < SLAB; k++)
            for (int i = 0; i < 2; i++)
                for (int j = 0; j < 2; j++)
                    sums[i][j] = cuCfmaf(left[k][tx + 8 * i], right[k][ty + 8 * j], sums[i][j]);
        __syncthreads();
    }
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            const int row = first_row + tx + 8 * i, column = first_column + ty + 8 * j;
            if (row < n && column <= row) {
                cuComplex &out = c[row + column * ldc];
                out.x = alpha * sums[i][j].x + beta * out.x;
                out.y = row == column ? 0.0f : alpha * sums[i][j].y + beta * out.y;
            }
        }
}
