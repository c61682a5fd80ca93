/* A pasted test gets those of these paragraphs that it names. Each is valid as C and as C++. */

/* within: a draw. */
static inline long double within(long double value, long double low, long double high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

/* NEXT_OF: the values in turn, and then the last for ever. */
static inline size_t next_index(size_t *used, size_t count) {
    return *used + 1 < count ? (*used)++ : *used;
}
#define NEXT_OF(table) (table)[next_index(&table##_used, sizeof(table) / sizeof *(table))]

/* ASSUMING: the rest has no meaning otherwise. */
#define ASSUMING(condition)                                                                        \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return;                                                                                \
    } while (0)

/* align_to: the later buffers. */
static size_t least_alignment = 1;
static inline void align_to(size_t bytes) {
    least_alignment = bytes;
}

/* restart_offsets: as a case begins, and before any align_to. */
static unsigned offsets_used;
static inline void restart_offsets(void) {
    offsets_used = 0;
    align_to(1);
}

/* next_offset: from a multiple of 64, with six bits for each of four buffers. */
static inline size_t next_offset(uint32_t offsets, size_t element) {
    return (offsets >> 6 * (offsets_used++ % 4)) % 64 & -(element & -element) & -least_alignment;
}

/* placed_buffers: which stay allocated. */
static struct {
    const char *start;
    size_t size;
} placed_buffers[1 << 15];
static int placed_count;

/* placed: a buffer of exactly that size, which is for output if it gets no bytes. */
#ifndef __cplusplus
int posix_memalign(void **block, size_t alignment, size_t size);
#endif
static inline void *placed(const void *bytes, size_t size, size_t offset) {
    static void *volatile kept[1 << 15];
    void *block = NULL;
    if (posix_memalign(&block, 64, offset + size) != 0)
        abort();
    kept[placed_count] = block;
    char *start = (char *)kept[placed_count] + offset;
    placed_buffers[placed_count].start = start;
    placed_buffers[placed_count].size = size;
    memset(start, (0xA5 + 0x3B * placed_count++) % 256, size);
    return bytes ? memcpy(start, bytes, size) : start;
}

/* watch_bytes: those that no code may change, until assert_unchanged. */
static struct watched_bytes {
    const void *start;
    void *copy;
    size_t size;
} watched[1 << 17];
static size_t watched_count;
static inline void watch_bytes(const void *start, size_t size) {
    const struct watched_bytes bytes = {start, memcpy(malloc(size + 1), start, size), size};
    watched[watched_count++] = bytes;
}
__attribute__((unused)) static inline void assert_unchanged(void) {
    for (size_t i = 0; i < watched_count; i++)
        assert(memcmp(watched[i].start, watched[i].copy, watched[i].size) == 0);
}

/* guarded: a buffer whose surroundings get watch_bytes. Some end at a closed page. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
static inline void *guarded(const void *bytes, size_t size, size_t offset) {
    static int count;
    const size_t page = 1 << 16;
    const size_t room = (size + 256) / page * page + page;
    const int zeros = open("/dev/zero", O_RDWR);
    char *block = (char *)mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE, zeros, 0);
    char *start = bytes && offset >= 56 ? block + room - size : block + 64 + offset;
    close(zeros);
    mprotect(block + room, page, PROT_NONE);
    memset(block, 0xCB, room);
    memset(start, (0xA5 + 0x3B * count++) % 256, size);
    watch_bytes(start - 64, 64);
    watch_bytes(start + size, start + size < block + room ? 64 : 0);
    if (bytes)
        watch_bytes(memcpy(start, bytes, size), size);
    return start;
}

/* BYTES_OUT: for a pointer of any type. */
#ifdef __cplusplus
struct any_pointer {
    void *address;
    template <class Value> operator Value *() const {
        return static_cast<Value *>(address);
    }
};
#define ANY_POINTER(address) (any_pointer{address})
#else
#define ANY_POINTER(address) (address)
#endif
#define BYTES_OUT(buffer, offset, size)                                                            \
    __extension__({                                                                                \
        const size_t size_ = (size);                                                               \
        ANY_POINTER(buffer(NULL, size_, offset));                                                  \
    })

/* COPY_IN: of some bytes, and then zeros. Its pointer is of any type, as that of BYTES_OUT. */
#define COPY_IN(buffer, offset, data, size, room)                                                  \
    __extension__({                                                                                \
        const void *data_ = (data);                                                                \
        const size_t used_ = (size), size_ = (room);                                               \
        void *copy_ = memset(buffer(NULL, size_, offset), 0, size_);                               \
        ANY_POINTER(data_ ? memcpy(copy_, data_, used_) : copy_);                                  \
    })

/* STRING_IN: with no text, the shortest that will do. */
#define STRING_IN(buffer, offset, text, least, most)                                               \
    __extension__({                                                                                \
        const char *text_ = (text);                                                                \
        const size_t least_ = (least);                                                             \
        char *spare_ = (char *)memset(calloc(least_ + 1, 1), 'a', least_);                         \
        (void)(most);                                                                              \
        text_ = text_ ? text_ : spare_;                                                            \
        text_ = (const char *)buffer(text_, strlen(text_) + 1, offset);                            \
        free(spare_);                                                                              \
        text_;                                                                                     \
    })

/* PLANE_IN: of elements that are drawn one by one. */
#define PLANE_IN(buffer, offset, type, width, height, stride, element)                             \
    __extension__({                                                                                \
        const size_t width_ = (width), height_ = (height), stride_ = (stride);                     \
        const size_t size_ =                                                                       \
            width_ && height_ ? ((height_ - 1) * stride_ + width_) * sizeof(type) : 0;             \
        void *draft_ = memset(malloc(size_ + 1), 0xA5, size_);                                     \
        for (size_t i_ = 0; i_ < width_ * height_; i_++)                                           \
            ((type *)draft_)[i_ / width_ * stride_ + i_ % width_] = (type)(element);               \
        const void *plane_ = buffer(draft_, size_, offset);                                        \
        free(draft_);                                                                              \
        (const type *)plane_;                                                                      \
    })

/* PLANE_OUT: with something to look after its gaps. */
#define IGNORING(start, size) (void)0
#define PLANE_OUT(buffer, watch, offset, type, width, height, stride)                              \
    __extension__({                                                                                \
        const size_t row_ = (width) * sizeof(type), height_ = (height),                            \
                     step_ = (stride) * sizeof(type);                                              \
        char *plane_ =                                                                             \
            (char *)buffer(NULL, row_ && height_ ? (height_ - 1) * step_ + row_ : 0, offset);      \
        for (size_t i_ = 1; row_ && i_ < height_; i_++)                                            \
            watch(plane_ + (i_ - 1) * step_ + row_, step_ - row_);                                 \
        (type *)(void *)plane_;                                                                    \
    })

/* are_same: -0.0 is not 0.0, and NaN is NaN. */
static inline int are_same(long double a, long double b) {
    return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b));
}

/* are_near: by an absolute or a relative error. */
static inline int are_near(long double a, long double b, long double error) {
    return a == b || (isnan(a) && isnan(b)) ||
           (isfinite(b) && fabsl(a - b) <= error * fmaxl(1, fabsl(b)));
}

/* ARE_NEAR_COMPLEX: by an absolute or a relative error. */
#ifdef __cplusplus
#define SIZE_OF_COMPLEX(z) std::abs(z)
#else
#define SIZE_OF_COMPLEX(z) __builtin_cabsl((long double _Complex)(z))
#endif
#define ARE_NEAR_COMPLEX(a, b, error)                                                              \
    (SIZE_OF_COMPLEX((a) - (b)) <= (error)*fmaxl(1, SIZE_OF_COMPLEX(b)))

/* are_within_ulps: of the real type that has that size. */
#include <float.h>
static inline int are_within_ulps(long double a, long double b, long double ulps, size_t size) {
    const int digits[] = {FLT_MANT_DIG, DBL_MANT_DIG, LDBL_MANT_DIG};
    const long double least[] = {FLT_MIN, DBL_MIN, LDBL_MIN};
    const long double rounded[] = {(float)b, (double)b, b};
    const int type = (size > sizeof(float)) + (size > sizeof(double));
    if (!isfinite(a) || !isfinite(b))
        return a == rounded[type] || (isnan(a) && isnan(b));
    return ldexpl(fabsl(a - b), digits[type] - 1 - ilogbl(fmaxl(fabsl(b), least[type]))) <= ulps;
}

/* have_same_text: either may be NULL. */
static inline int have_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* has_text: where NULL is as good as an empty one. */
static inline int has_text(const char *text, const char *old) {
    return strcmp(text ? text : "", old ? old : "") == 0;
}

/* has_bytes: whose last is repeated up to the size. */
static inline int has_bytes(const void *data, size_t size, const char *hex) {
    const size_t count = hex ? strlen(hex) / 2 : 0;
    for (size_t i = 0; i < size || i < count; i++) {
        const size_t at = 2 * (i < count ? i : count - 1);
        const char digits[] = {count ? hex[at] : '-', count ? hex[at + 1] : '1', '\0'};
        if (((const uint8_t *)data)[i] != strtol(digits, NULL, 16))
            return 0;
    }
    return 1;
}

/* lies_at: a place such as "NULL", or "text + 3 bytes". */
static inline int lies_at(const void *pointer, const char *place) {
    const char *plus = place ? strrchr(place, '+') : NULL;
    for (int i = 0; i < placed_count; i++) {
        const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)placed_buffers[i].start;
        if (offset <= placed_buffers[i].size)
            return plus && offset == strtoul(plus + 1, NULL, 10);
    }
    return place && strcmp(place, pointer ? "not NULL" : "NULL") == 0;
}

/* ASSERT_EACH: the condition has the two elements as fast_ and plain_. */
#define ASSERT_EACH(fast, plain, width, height, stride, condition)                                 \
    do {                                                                                           \
        const __typeof__(*(fast)) *fasts_ = (fast);                                                \
        const __typeof__(*(plain)) *plains_ = (plain);                                             \
        const size_t width_ = (width), height_ = (height), stride_ = (stride);                     \
        for (size_t i_ = 0; i_ < width_ * height_; i_++) {                                         \
            __typeof__(*(fast)) fast_ = fasts_[i_ / width_ * stride_ + i_ % width_];               \
            __typeof__(*(plain)) plain_ = plains_[i_ / width_ * stride_ + i_ % width_];            \
            assert(condition);                                                                     \
        }                                                                                          \
    } while (0)

/* alarm: for a limit of time. */
#include <unistd.h>

/* peak_megabytes: of this process. */
#include <sys/resource.h>
static inline long peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

/* WITH_C_LINKAGE: for what a sanitizer or libFuzzer calls. */
#ifdef __cplusplus
#define WITH_C_LINKAGE extern "C"
#else
#define WITH_C_LINKAGE
#endif
