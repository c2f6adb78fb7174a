/* Copying, filling, comparing and searching bytes. A short run is done by its two ends, which may
 * overlap, so that no loop has to guess its length. */
#include <emmintrin.h>
#include <stdint.h>
#include <string.h>

typedef __m128i Vector;

/* Not __builtin_memcpy or __builtin_memcmp, for which a compiler may call the functions below. */
typedef uint16_t Bytes2 __attribute__((may_alias, aligned(1)));
typedef uint32_t Bytes4 __attribute__((may_alias, aligned(1)));
typedef uint64_t Bytes8 __attribute__((may_alias, aligned(1)));

/* Above this, the processor's own string instructions win. */
enum { VECTOR = sizeof(Vector), LONG_RUN = 2048 };

static Vector load(const char *at)
{
    return _mm_loadu_si128((const Vector *)at);
}

static void store(char *at, Vector bytes)
{
    _mm_storeu_si128((Vector *)at, bytes);
}

static unsigned equal_bytes(Vector a, Vector b)
{
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(a, b));
}

#define MOVE_ENDS(Word)                                                             \
    do {                                                                            \
        Word first = *(const Word *)from, last = ((const Word *)(from + size))[-1]; \
        *(Word *)to = first;                                                        \
        ((Word *)(to + size))[-1] = last;                                           \
    } while (0)

__attribute__((always_inline)) static inline void move_short(char *to, const char *from,
                                                             size_t size)
{
    if (size >= 8)
        MOVE_ENDS(Bytes8);
    else if (size >= 4)
        MOVE_ENDS(Bytes4);
    else if (size >= 2)
        MOVE_ENDS(Bytes2);
    else if (size)
        *to = *from;
}

/* Right for any overlap in a short run, and in a long one if `to` is the lower. */
void *memcpy(void *target, const void *source, size_t size)
{
    char *to = target;
    const char *from = source;
    if (size <= VECTOR) {
        move_short(to, from, size);
    } else if (size < LONG_RUN) {
        Vector last = load(from + size - VECTOR);
        for (size_t done = 0; done < size - VECTOR; done += VECTOR)
            store(to + done, load(from + done));
        store(to + size - VECTOR, last);
    } else {
        __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
    }
    return target;
}

void *memmove(void *target, const void *source, size_t size)
{
    char *to = target;
    const char *from = source;
    if (size <= VECTOR || (uintptr_t)to - (uintptr_t)from >= size)
        return memcpy(to, from, size);
    Vector first = load(from);
    for (; size > VECTOR; size -= VECTOR)
        store(to + size - VECTOR, load(from + size - VECTOR));
    store(to, first);
    return target;
}

void *memset(void *target, int byte, size_t size)
{
    char *to = target;
    Vector bytes = _mm_set1_epi8((char)byte);
    if (size <= VECTOR) {
        move_short(to, (const char *)&bytes, size);
    } else if (size < LONG_RUN) {
        for (size_t done = 0; done + 2 * VECTOR < size; done += 2 * VECTOR) {
            store(to + done, bytes);
            store(to + done + VECTOR, bytes);
        }
        store(size > 2 * VECTOR ? to + size - 2 * VECTOR : to, bytes);
        store(to + size - VECTOR, bytes);
    } else {
        __asm__ volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(byte) : "memory");
    }
    return target;
}

#define ENDS_AGREE(Word)                     \
    (*(const Word *)a == *(const Word *)b && \
     ((const Word *)(a + size))[-1] == ((const Word *)(b + size))[-1])

int memcmp(const void *left, const void *right, size_t size)
{
    const char *a = left, *b = right;
    size_t same = 0;
    if (size >= VECTOR) {
        size_t last = size - VECTOR;
        unsigned equal;
        while ((equal = equal_bytes(load(a + same), load(b + same))) == UINT16_MAX && same < last)
            same = same + VECTOR < last ? same + VECTOR : last;
        same += (size_t)__builtin_ctz(~equal);
    } else if (size >= 8 ? ENDS_AGREE(Bytes8) : size >= 4 && ENDS_AGREE(Bytes4)) {
        return 0;
    }
    for (; same < size; same++)
        if (a[same] != b[same])
            return (unsigned char)a[same] - (unsigned char)b[same];
    return 0;
}

/* clang asks for this where only equality counts. */
int bcmp(const void *left, const void *right, size_t size)
{
    return memcmp(left, right, size);
}

/* An aligned load never crosses into another page, so it may read around the bytes given. */
void *memchr(const void *bytes, int byte, size_t size)
{
    if (size == 0)
        return NULL;
    const char *start = bytes;
    size_t skipped = (uintptr_t)start % VECTOR, offset = 0;
    Vector wanted = _mm_set1_epi8((char)byte);
    unsigned found = equal_bytes(load(start - skipped), wanted) >> skipped;
    for (size_t next = VECTOR - skipped; !found && next < size; next += VECTOR) {
        offset = next;
        found = equal_bytes(load(start + offset), wanted);
    }
    return found && (offset += (size_t)__builtin_ctz(found)) < size ? (char *)start + offset : NULL;
}
