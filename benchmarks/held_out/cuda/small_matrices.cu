// A small dense problem for each thread: Cholesky, Jacobi rotations and an element's stiffness.

template <typename T, int ROWS, int COLUMNS> struct Matrix {
    T cells[ROWS * COLUMNS];

    __device__ T &operator()(int row, int column)
    {
        return cells[row * COLUMNS + column];
    }
    __device__ T operator()(int row, int column) const
    {
        return cells[row * COLUMNS + column];
    }

    __device__ Matrix<T, COLUMNS, ROWS> transposed() const
    {
        Matrix<T, COLUMNS, ROWS> result;
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < COLUMNS; j++)
                result(j, i) = (*this)(i, j);
        return result;
    }

    template <int N> __device__ Matrix<T, ROWS, N> operator*(const Matrix<T, COLUMNS, N> &b) const
    {
        Matrix<T, ROWS, N> result{};
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < N; j++)
                for (int k = 0; k < COLUMNS; k++)
                    result(i, j) += (*this)(i, k) * b(k, j);
        return result;
    }
};

extern "C" __global__ void least_squares(const Matrix<float, 6, 5> *systems, float *sides, int n)
{
    constexpr int N = 5;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    auto a = systems[id].transposed() * systems[id];
    for (int j = 0; j < N; j++) {
        for (int k = 0; k < j; k++)
            for (int i = j; i < N; i++)
                a(i, j) -= a(i, k) * a(j, k);
        float scale = rsqrtf(fabsf(a(j, j)) + 1);
        for (int i = j + 1; i < N; i++)
            a(i, j) *= scale;
        a(j, j) = scale;
    }
    float x[N];
    for (int i = 0; i < N; i++) {
        x[i] = sides[i * n + id];
        for (int k = 0; k < i; k++)
            x[i] -= a(i, k) * x[k];
        x[i] *= a(i, i);
    }
    for (int i = N - 1; i >= 0; i--) {
        for (int k = i + 1; k < N; k++)
            x[i] -= a(k, i) * x[k];
        sides[i * n + id] = x[i] *= a(i, i);
    }
}

extern "C" __global__ void principal_stresses(const Matrix<float, 3, 3> *tensors, float3 *values,
                                              int sweeps, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    auto a = tensors[id];
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int p = 0; p < 2; p++)
            for (int q = p + 1; q < 3; q++) {
                if (fabsf(a(p, q)) < 1e-9f)
                    continue;
                float theta = (a(q, q) - a(p, p)) / (2 * a(p, q));
                float t = copysignf(1, theta) / (fabsf(theta) + sqrtf(theta * theta + 1));
                Matrix<float, 3, 3> rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1};
                rotation(p, p) = rotation(q, q) = rsqrtf(t * t + 1);
                rotation(p, q) = t * rotation(p, p);
                rotation(q, p) = -rotation(p, q);
                a = rotation.transposed() * a * rotation;
            }
    values[id] = {a(0, 0), a(1, 1), a(2, 2)};
}

extern "C" __global__ void quad_stiffness(const double2 *nodes, const int *elements,
                                          Matrix<double, 4, 4> *stiffness, int n)
{
    const double corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const double gauss = 0.5773502691896257;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    Matrix<double, 4, 2> points;
    for (int i = 0; i < 4; i++) {
        double2 node = nodes[elements[4 * id + i]];
        points(i, 0) = node.x;
        points(i, 1) = node.y;
    }
    Matrix<double, 4, 4> sum{};
    for (auto &at : corners) {
        Matrix<double, 2, 4> slopes;
        for (int i = 0; i < 4; i++) {
            slopes(0, i) = corners[i][0] * (1 + corners[i][1] * at[1] * gauss) / 4;
            slopes(1, i) = corners[i][1] * (1 + corners[i][0] * at[0] * gauss) / 4;
        }
        auto j = slopes * points;
        double weight = 1 / (fabs(j(0, 0) * j(1, 1) - j(0, 1) * j(1, 0)) + 1e-30);
        auto gradients = Matrix<double, 2, 2>{j(1, 1), -j(0, 1), -j(1, 0), j(0, 0)} * slopes;
        auto term = gradients.transposed() * gradients;
        for (int i = 0; i < 16; i++)
            sum.cells[i] += weight * term.cells[i];
    }
    stiffness[id] = sum;
}
