__device__ float length(float x, float y)
{
    return sqrtf(x * x + y * y);
}
