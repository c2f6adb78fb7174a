// Analytics on columns: parsing numbers, calendar dates, merging sorted runs and unpacking bits.

#include <cuda/std/array>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>

using cuda::std::optional;
using cuda::std::span;

static __device__ optional<int64_t> parse_cents(span<const uint8_t> text)
{
    uint64_t value = 0;
    int decimals = -1;
    bool is_negative = !text.empty() && text.front() == '-';
    for (uint8_t each : text.subspan(is_negative)) {
        if (each == '.' && decimals < 0)
            decimals = 0;
        else if (each >= '0' && each <= '9' && decimals < 2)
            value = value * 10 + (each - '0'), decimals += decimals >= 0;
        else if (each > '9')
            return {};
    }
    for (decimals = max(decimals, 0); decimals < 2; decimals++)
        value *= 10;
    return is_negative ? -value : value;
}

extern "C" __global__ void parse_prices(const uint8_t *characters, int64_t *cents,
                                        uint32_t *validity, int width, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    auto parsed =
        id < n ? parse_cents({characters + id * width, size_t(width)}) : optional<int64_t>();
    uint32_t valid = __ballot_sync(~0u, parsed.has_value());
    if (id >= n)
        return;
    cents[id] = parsed.value_or(0);
    if (id % 32 == 0)
        validity[id / 32] = valid;
}

static __device__ cuda::std::tuple<int, int, int> date_of(int64_t seconds)
{
    int days = (seconds >= 0 ? seconds : seconds - 86399) / 86400 % 146097 + 146097 + 10957;
    int year = 1600 + days / 366;
    auto start_of = [](int y) {
        return y -= 1600, y * 365 + (y + 3) / 4 - (y + 99) / 100 + (y + 399) / 400;
    };
    while (start_of(year + 1) <= days)
        year++;
    days -= start_of(year);
    cuda::std::array lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    lengths[1] += year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    int month = 1;
    for (int length : lengths) {
        if (days < length)
            break;
        days -= length, month++;
    }
    return {year, month, days + 1};
}

extern "C" __global__ void to_dates(const int64_t *timestamps, int *dates, int64_t n)
{
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        auto [year, month, day] = date_of(timestamps[i]);
        dates[i] = year * 10000 + month * 100 + day;
    }
}

extern "C" __global__ void merge_runs(const int *a, const int *b, int *merged, int a_count,
                                      int b_count)
{
    constexpr int ITEMS = 7;
    int diagonal = (blockIdx.x * blockDim.x + threadIdx.x) * ITEMS;
    if (diagonal >= a_count + b_count)
        return;
    int low = max(0, diagonal - b_count), high = min(diagonal, a_count);
    while (low < high) {
        int middle = (low + high) / 2;
        if (a[middle] <= b[diagonal - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    for (int k = 0, i = low, j = diagonal - low; k < ITEMS && i + j < a_count + b_count; k++)
        merged[diagonal + k] = j >= b_count || (i < a_count && a[i] <= b[j]) ? a[i++] : b[j++];
}

template <int BITS>
static __device__ void unpack(const uint32_t *words, uint32_t *values, uint32_t sum)
{
#pragma unroll
    for (int i = 0; i < 32; i++) {
        int word = i * BITS / 32, shift = i * BITS % 32;
        uint32_t delta = words[word] >> shift;
        if (shift + BITS > 32)
            delta |= words[word + 1] << (32 - shift);
        values[i] = sum += delta & ((1u << BITS) - 1);
    }
}

extern "C" __global__ void unpack_deltas(const uint32_t *__restrict__ pages,
                                         uint32_t *__restrict__ values, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    const uint32_t *page = pages + id * 16;
    switch (page[0] & 3) {
    case 0: return unpack<3>(page + 2, values + id * 32, page[1]);
    case 1: return unpack<8>(page + 2, values + id * 32, page[1]);
    default: return unpack<13>(page + 2, values + id * 32, page[1]);
    }
}
