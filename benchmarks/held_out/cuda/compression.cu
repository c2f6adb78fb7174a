// Compression: texture blocks, prefix codes and the search for repeats.

#include <stdint.h>

__device__ uint32_t to_565(int3 colour)
{
    return (colour.x >> 3) << 11 | (colour.y >> 2) << 5 | colour.z >> 3;
}

// BC1, with the corners of the colours' bounding box as the two ends.
extern "C" __global__ void compress_texture(const uchar4 *__restrict__ texels, uint2 *blocks,
                                            unsigned width, unsigned height)
{
    const unsigned bx = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned by = blockIdx.y * blockDim.y + threadIdx.y;
    if (bx >= width / 4 || by >= height / 4)
        return;
    uchar4 block[16];
    int3 low = {255, 255, 255}, high = {0, 0, 0};
    for (int i = 0; i < 16; i++) {
        const uchar4 c = block[i] = texels[(by * 4 + i / 4) * width + bx * 4 + i % 4];
        low = make_int3(min(low.x, c.x), min(low.y, c.y), min(low.z, c.z));
        high = make_int3(max(high.x, c.x), max(high.y, c.y), max(high.z, c.z));
    }
    const int3 axis = {high.x - low.x, high.y - low.y, high.z - low.z};
    const int length = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z;
    uint32_t indices = 0;
    if (to_565(high) != to_565(low)) {
        const uint8_t codes[4] = {1, 3, 2, 0};
        for (int i = 0; i < 16; i++) {
            int along = (block[i].x - low.x) * axis.x + (block[i].y - low.y) * axis.y +
                        (block[i].z - low.z) * axis.z;
            indices |= uint32_t(codes[(3 * along + length / 2) / length]) << 2 * i;
        }
    }
    blocks[by * (width / 4) + bx] = make_uint2(to_565(high) | to_565(low) << 16, indices);
}

class BitReader
{
  public:
    __device__ explicit BitReader(const uint32_t *words) : next(words)
    {
    }

    __device__ uint32_t peek(int count)
    {
        if (available < count) {
            buffer |= uint64_t(*next++) << available;
            available += 32;
        }
        return buffer & ((1u << count) - 1);
    }

    __device__ void skip(int count)
    {
        buffer >>= count;
        available -= count;
    }

  private:
    const uint32_t *next;
    uint64_t buffer = 0;
    int available = 0;
};

// An entry of the table is a symbol above the length of its code. Length zero escapes a literal.
extern "C" __global__ void decode_huffman(const uint32_t *words, const uint32_t *starts,
                                          const uint16_t *codes, uint8_t *output, int chunk_size,
                                          int chunks)
{
    constexpr int BITS = 9;
    __shared__ uint16_t table[1 << BITS];
    for (int i = threadIdx.x; i < 1 << BITS; i += blockDim.x)
        table[i] = codes[i];
    __syncthreads();
    const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
    if (chunk >= chunks)
        return;
    BitReader reader(words + starts[chunk]);
    uint8_t *out = output + size_t(chunk) * chunk_size;
    for (uint8_t *end = out + chunk_size; out != end; ++out) {
        const uint16_t entry = table[reader.peek(BITS)];
        if (const int length = entry & 7) {
            *out = entry >> 8;
            reader.skip(length);
        } else {
            reader.skip(BITS);
            *out = reader.peek(8);
            reader.skip(8);
        }
    }
}

struct Match {
    uint16_t distance;
    uint8_t length, literal;
};

extern "C" __global__ void find_matches(const uint8_t *__restrict__ input, Match *matches, int size,
                                        int window, int good_enough)
{
    const int position = blockIdx.x * blockDim.x + threadIdx.x;
    if (position >= size)
        return;
    const int limit = min(size - position, 255);
    Match best = {0, 0, input[position]};
    for (int start = position - 1; start >= max(position - window, 0); start--) {
        int length = 0;
        while (length < limit && input[start + length] == input[position + length])
            length++;
        if (length >= 3 && length > best.length) {
            best.distance = position - start;
            best.length = length;
            if (length >= good_enough)
                break;
        }
    }
    matches[position] = best;
}
