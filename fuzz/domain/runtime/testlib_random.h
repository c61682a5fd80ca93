/* testlib's `rnd`, and its patterns; included by testlib.h. Left to itself it gives testlib's own
 * numbers for a seed, so that stored answers still fit. Every draw goes through sf_choose. */
#ifndef SHARKFUZZ_RUNTIME_TESTLIB_RANDOM_H
#define SHARKFUZZ_RUNTIME_TESTLIB_RANDOM_H

struct random_t;

struct pattern {
    std::string text;
    explicit pattern(const std::string &form) : text(form) {}
    std::string src() const {
        return text;
    }
    bool matches(const std::string &other) const {
        return sf_matches(sf_pattern(text.c_str()), other.data(), other.size());
    }
    std::string next(random_t &random) const;
};

struct random_t {
    enum : unsigned long long {
        MULTIPLIER = 0x5DEECE66D,
        ADDEND = 0xB,
        MASK = (1ULL << 48) - 1,
        START = 3905348978240129619
    };
    unsigned long long state = START;
    int version = 1;

    void setSeed(long long seed) {
        state = (seed ^ MULTIPLIER) & MASK;
    }
    void setSeed(int count, char **arguments) {
        state = START;
        for (int i = 1; i < count; i++, state += MULTIPLIER / ADDEND)
            for (const char *c = arguments[i]; *c; c++)
                state = state * MULTIPLIER + (unsigned)*c + ADDEND;
        state &= MASK;
    }

    long long bits(int count) {
        state = (state * MULTIPLIER + ADDEND) & MASK;
        return (long long)(state >> (48 - count));
    }

    /* The narrow types take 31 bits at a time, and the others 63. */
    long long fresh(long long count, bool is_narrow) {
        if (count <= 0)
            sf_quit(nullptr, SF_FAIL, "rnd: the range is empty");
        if (is_narrow && (count & -count) == count)
            return count * bits(31) >> 31;
        for (const long long limit = (is_narrow ? INT_MAX : LLONG_MAX) / count * count;;) {
            long long value = bits(31);
            if (!is_narrow)
                value = value << 32 ^ bits(version ? 32 : 31);
            if (value < limit)
                return value % count;
        }
    }

    double fresh_real() {
        const long long high = bits(26) << 27;
        return (double)(high + bits(27)) / (1LL << 53);
    }

    /* The largest of weight + 1 draws, or for a negative weight the smallest. */
    template <class Draw> static auto weighted(int weight, Draw draw) -> decltype(draw()) {
        auto value = draw();
        for (int i = 0; i < std::abs(weight); i++)
            value = weight > 0 ? std::max(value, draw()) : std::min(value, draw());
        return value;
    }

    double weighted_real(int weight) {
        if (std::abs(weight) < 25)
            return weighted(weight, [&] { return fresh_real(); });
        const double root = std::pow(fresh_real(), 1.0 / (std::abs(weight) + 1));
        return weight > 0 ? root : 1 - root;
    }

    long long below(const void *site, long long count, bool is_narrow, int weight = 0) {
        return sf_choose(
            site,
            std::abs(weight) < 25
                ? weighted(weight, [&] { return fresh(count, is_narrow); })
                : std::min((long long)((double)count * weighted_real(weight)), count - 1),
            count);
    }

    double real(const void *site, int weight = 0) {
        const double unit = (double)(1LL << 53);
        return (double)sf_choose(site, (long long)(weighted_real(weight) * unit), 1LL << 53) / unit;
    }

#define SF_RANDOM_INTEGERS(Type)                                                                   \
    SF_DRAWS Type next(Type count) {                                                               \
        return (Type)below(SF_SITE, count, sizeof(Type) == 4);                                     \
    }                                                                                              \
    SF_DRAWS Type next(Type low, Type high) {                                                      \
        return (Type)(below(SF_SITE, (long long)high - low + 1, false) + low);                     \
    }                                                                                              \
    SF_DRAWS Type wnext(Type count, int weight) {                                                  \
        return (Type)below(SF_SITE, count, sizeof(Type) == 4, weight);                             \
    }                                                                                              \
    SF_DRAWS Type wnext(Type low, Type high, int weight) {                                         \
        return (Type)(below(SF_SITE, (long long)high - low + 1, sizeof(Type) == 4, weight) + low); \
    }
    SF_RANDOM_INTEGERS(int)
    SF_RANDOM_INTEGERS(unsigned)
    SF_RANDOM_INTEGERS(long)
    SF_RANDOM_INTEGERS(unsigned long)
    SF_RANDOM_INTEGERS(long long)
    SF_RANDOM_INTEGERS(unsigned long long)

    SF_DRAWS double next() {
        return real(SF_SITE);
    }
    SF_DRAWS double next(double high) {
        return high * real(SF_SITE);
    }
    SF_DRAWS double next(double low, double high) {
        return (high - low) * real(SF_SITE) + low;
    }
    SF_DRAWS double wnext(int weight) {
        return real(SF_SITE, weight);
    }
    SF_DRAWS double wnext(double high, int weight) {
        return high * real(SF_SITE, weight);
    }
    SF_DRAWS double wnext(double low, double high, int weight) {
        return (high - low) * real(SF_SITE, weight) + low;
    }

    SF_DRAWS std::string next(const std::string &form) {
        const char *site = (const char *)SF_SITE;
        std::string text;
        for (const struct sf_pattern *part = sf_pattern(form.c_str());;
             part = part->children[below(site + 2, part->child_count, true)]) {
            for (long long left =
                     part->most ? below(site, part->most - part->least + 1LL, true) + part->least
                                : 0;
                 left > 0; left--)
                text += part->characters[below(site + 1, part->character_count, true)];
            if (part->child_count == 0)
                return text;
        }
    }

    std::string next(const char *form, ...) {
        SF_FORMATTED(text, form);
        return next(std::string(text));
    }

    template <class Iterator>
    SF_DRAWS typename std::iterator_traits<Iterator>::value_type wany(Iterator first, Iterator last,
                                                                      int weight) {
        return *std::next(first, below(SF_SITE, std::distance(first, last), true, weight));
    }
    template <class Items> typename Items::value_type wany(const Items &items, int weight) {
        return wany(items.begin(), items.end(), weight);
    }
    template <class Items> typename Items::value_type any(const Items &items) {
        return wany(items, 0);
    }
    template <class Iterator>
    typename std::iterator_traits<Iterator>::value_type any(Iterator first, Iterator last) {
        return wany(first, last, 0);
    }

    template <class Size, class Value = Size> std::vector<Value> perm(Size size, Value first = 0) {
        std::vector<Value> values;
        for (Size i = 0; i < size; i++)
            values.push_back(first++);
        for (Size i = 1; i < size; i++)
            std::swap(values[i], values[next(i + 1)]);
        return values;
    }

    template <class Value> std::vector<Value> distinct(int size, Value low, Value high) {
        const double count = (double)high - (double)low + 1;
        double expected_draws = 0;
        if (size > count)
            sf_quit(nullptr, SF_FAIL, "rnd.distinct: the range is too small");
        for (int i = 0; i < size; i++)
            expected_draws += count / (count - i);
        std::vector<Value> values =
            size == 0 || expected_draws < count ? std::vector<Value>() : perm((int)count, low);
        for (std::set<Value> seen; (int)values.size() < size;) {
            const Value value = next(low, high);
            if (seen.insert(value).second)
                values.push_back(value);
        }
        values.resize(size);
        return values;
    }
    template <class Value> std::vector<Value> distinct(int size, Value count) {
        return distinct(size, Value(0), Value(count - 1));
    }

    template <class Value> std::vector<Value> partition(int size, Value sum, Value least = 1) {
        if (size == 0)
            return {};
        const Value places = sum - least * size + size - 1;
        std::vector<Value> parts = distinct(size - 1, Value(1), places);
        std::sort(parts.begin(), parts.end());
        parts.push_back(places + 1);
        for (int i = size - 1; i >= 0; i--)
            parts[i] += least - 1 - (i ? parts[i - 1] : 0);
        return parts;
    }
};

inline std::string pattern::next(random_t &random) const {
    return random.next(text);
}

static random_t rnd;

inline void registerGen(int count, char **arguments, int version = 0) {
    rnd.version = version;
    rnd.setSeed(count, arguments);
    prepareOpts(count, arguments);
}

inline void startTest(int number) {
    std::cout.flush();
    sf_start_test(number);
}

template <class Iterator> void shuffle(Iterator first, Iterator last) {
    for (Iterator item = first; item != last; ++item)
        if (item != first)
            std::iter_swap(item, first + rnd.next(int(item - first) + 1));
}

#endif
