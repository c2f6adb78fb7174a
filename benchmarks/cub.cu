// Device-wide algorithms from CUB: large modules, of the kind that takes llc longest.
#include <cub/cub.cuh>

void use(void *scratch, size_t &size, BENCHMARK_KEY *input, BENCHMARK_KEY *output, int count)
{
    cub::DeviceRadixSort::SortKeys(scratch, size, input, output, count);
    cub::DeviceReduce::Sum(scratch, size, input, output, count);
    cub::DeviceScan::InclusiveSum(scratch, size, input, output, count);
}
