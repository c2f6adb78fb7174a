// Variables of many types and in every address space. A comment names each line that tests stop at.
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

namespace geometry {
enum class Side : signed char { left = -1, right = 1 };
struct Named {
    int id;
    __device__ virtual int kind() const { return 1; }
};
struct Flags {
    unsigned visible : 1;
    int depth : 5;
    unsigned long long wide : 40;
};
struct __attribute__((packed)) Tight {
    char first;
    unsigned straddles : 30;
    unsigned last : 9;
};
template <typename T, int N> struct Box : Named, Flags {
    static const int corners = 4;
    T sides[N];
    Side side;
    __device__ int kind() const override { return 2; }
};
} // namespace geometry
using namespace geometry;

struct Shared {
    int once;
};
struct Diamond : virtual Shared {};
struct Triple {
    int x, y, z;
};
union Bits {
    float real;
    unsigned word;
};

__device__ int counter = 41;
__constant__ short weights[3] = {5, -6, 7};
static __attribute__((used)) __device__ double spare = 0.25;

template <typename... Rest> __device__ int count(Rest...) { return sizeof...(Rest); }

__device__ Triple scaled(Triple by_value, int factor)
{
    Triple result = by_value;
    result.y *= factor;
    return result; // scaled
}

extern "C" __global__ void start(int *__restrict__ out, int n)
{
    __shared__ int tile[2];
    tile[0] = n, tile[1] = -n;
    Box<float, 2> box;
    box.id = 7, box.visible = 1, box.depth = -3, box.wide = 1ull << 39;
    box.sides[0] = 1.5f, box.sides[1] = -2.0f, box.side = Side::left;
    Tight tight = {'a', 0x2aaaaaaa, 257};
    Bits bits = {1.0f};
    Diamond diamond;
    int Triple::*which = &Triple::y;
    __int128 huge = (__int128)n << 100;
    Triple triple = scaled({1, 2, 3}, n);
    int total = 0;
    for (int i = 0; i < n; i++) {
        if (i == 1)
            continue; // continue
        if (i == 3)
            break; // break
        int total = i * 10;
        counter += total; // shadowed
    }
    auto add = [&](int more) { total += more + weights[more]; };
    add(2);
    *out = total + triple.*which + box.kind() + count(1, 'c'); // end
}
