/* The part of testlib's interface that validators, generators and checkers use, on sharkfuzz's own
 * runtime. Each call that gives a value is kept out of line, since its caller's address is the site
 * of the choice. */
#ifndef SHARKFUZZ_RUNTIME_TESTLIB_H
#define SHARKFUZZ_RUNTIME_TESTLIB_H

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "runtime.h"

#define SF_DRAWS __attribute__((noinline))
#define SF_SITE __builtin_return_address(0)
#define SF_FORMATTED(text, form)                                                                   \
    char text[4096];                                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, form);                                                                     \
    vsnprintf(text, sizeof text, form, arguments);                                                 \
    va_end(arguments)

enum TResult { _ok = SF_OK, _wa = SF_WRONG, _pe = SF_MALFORMED, _fail = SF_FAIL };
#define _pc(points) _wa

inline std::string format(const char *form, ...) {
    SF_FORMATTED(text, form);
    return text;
}

template <class... Values> std::string format(const std::string &form, Values... values) {
    std::string (*const from_characters)(const char *, ...) = format; // and not this one again
    return from_characters(form.c_str(), values...);
}

#include "testlib_random.h"

struct InStream : sf_stream {
    typedef const std::string &Text;

    [[noreturn]] void quit(TResult result, Text message) {
        sf_quit(this, result, message.c_str());
    }
    [[noreturn]] void quits(TResult result, Text message) {
        quit(result, message);
    }
    [[noreturn]] void quitf(TResult result, const char *form, ...) {
        SF_FORMATTED(text, form);
        quit(result, text);
    }
    void quitif(bool condition, TResult result, const char *form, ...) {
        SF_FORMATTED(text, form);
        if (condition)
            quit(result, text);
    }
    template <class... Values> void ensuref(bool condition, const char *form, Values... values) {
        if (!condition)
            quitf(_wa, form, values...);
    }
    void sf_ensure(bool condition, const char *text) {
        ensuref(condition, "%s does not hold", text);
    }

    template <class Value, class Read> std::vector<Value> list(long long size, Read read) {
        std::vector<Value> values;
        for (long long i = 0; i < size; i++) {
            if (i > 0 && is_strict)
                readSpace();
            values.push_back(read());
        }
        return values;
    }

#define SF_INTEGERS(Type, one, many, lowest, highest)                                              \
    SF_DRAWS Type one(Type low = lowest, Type high = highest, Text name = "") {                    \
        return (Type)sf_read_integer(this, SF_SITE, low, bound(high), name.c_str());               \
    }                                                                                              \
    SF_DRAWS std::vector<Type> many(int size, Type low, Type high, Text name = "", int = 1) {      \
        const void *site = SF_SITE;                                                                \
        return list<Type>(                                                                         \
            size, [&] { return sf_read_integer(this, site, low, bound(high), name.c_str()); });    \
    }                                                                                              \
    __attribute__((always_inline)) std::vector<Type> many(int size, int = 1) {                     \
        return many(size, lowest, highest);                                                        \
    }
    template <class Type> static int64_t bound(Type high) {
        return high > 0 && (unsigned long long)high > LLONG_MAX ? LLONG_MAX : (int64_t)high;
    }
    SF_INTEGERS(int, readInt, readInts, INT_MIN, INT_MAX)
    SF_INTEGERS(int, readInteger, readIntegers, INT_MIN, INT_MAX)
    SF_INTEGERS(long long, readLong, readLongs, LLONG_MIN, LLONG_MAX)
    SF_INTEGERS(unsigned long long, readUnsignedLong, readUnsignedLongs, 0, ULLONG_MAX)

#define SF_REALS(one, many, strict_one, strict_many)                                               \
    SF_DRAWS double one(double low = -HUGE_VAL, double high = HUGE_VAL, Text = "") {               \
        return sf_read_real(this, SF_SITE, low, high, 0, -1);                                      \
    }                                                                                              \
    SF_DRAWS double strict_one(double low, double high, int least, int most, Text = "") {          \
        return sf_read_real(this, SF_SITE, low, high, least, most);                                \
    }                                                                                              \
    SF_DRAWS std::vector<double> strict_many(int size, double low, double high, int least,         \
                                             int most, Text = "", int = 1) {                       \
        const void *site = SF_SITE;                                                                \
        return list<double>(size,                                                                  \
                            [&] { return sf_read_real(this, site, low, high, least, most); });     \
    }                                                                                              \
    __attribute__((always_inline)) std::vector<double> many(                                       \
        int size, double low = -HUGE_VAL, double high = HUGE_VAL, Text = "", int = 1) {            \
        return strict_many(size, low, high, 0, -1);                                                \
    }
    SF_REALS(readReal, readReals, readStrictReal, readStrictReals)
    SF_REALS(readDouble, readDoubles, readStrictDouble, readStrictDoubles)

    std::string text(const void *site, const char *form, bool is_line) {
        size_t length = 0;
        const char *start = sf_read_text(this, site, form, is_line, &length);
        return std::string(start, length);
    }

#define SF_TEXTS(one, many, is_line)                                                               \
    SF_DRAWS std::string one() {                                                                   \
        return text(SF_SITE, nullptr, is_line);                                                    \
    }                                                                                              \
    SF_DRAWS std::string one(Text form, Text = "") {                                               \
        return text(SF_SITE, form.c_str(), is_line);                                               \
    }                                                                                              \
    SF_DRAWS std::string one(const pattern &form, Text = "") {                                     \
        return text(SF_SITE, form.text.c_str(), is_line);                                          \
    }                                                                                              \
    SF_DRAWS void one##To(std::string &result) {                                                   \
        result = text(SF_SITE, nullptr, is_line);                                                  \
    }                                                                                              \
    SF_DRAWS std::vector<std::string> many(int size, Text form = "", Text = "", int = 1) {         \
        std::vector<std::string> texts;                                                            \
        for (int i = 0; i < size; i++) {                                                           \
            if (i > 0 && is_strict && !is_line)                                                    \
                readSpace();                                                                       \
            texts.push_back(text(SF_SITE, form.empty() ? nullptr : form.c_str(), is_line));        \
        }                                                                                          \
        return texts;                                                                              \
    }
    SF_TEXTS(readToken, readTokens, false)
    SF_TEXTS(readWord, readWords, false)
    SF_TEXTS(readLine, readLines, true)
    SF_TEXTS(readString, readStrings, true)

    SF_DRAWS char readChar() {
        return (char)sf_read_character(this, SF_SITE, -1);
    }
    SF_DRAWS char nextChar() {
        return (char)sf_read_character(this, SF_SITE, -1);
    }
    char readChar(char wanted) {
        return (char)sf_read_character(this, nullptr, (unsigned char)wanted);
    }
    char readSpace() {
        return readChar(' ');
    }
    void readEoln() {
        readChar('\n');
    }
    void readEof() {
        sf_read_end(this);
    }
    char curChar() {
        return (char)sf_peek(this);
    }
    void skipChar() {
        at += sf_peek(this) >= 0;
    }
    void unreadChar(char) {
        sf_peek(this), at--;
    }
    void skipBlanks() {
        sf_skip(this, " \t\r\n");
    }
    void nextLine() {
        readLine();
    }
    SF_DRAWS bool eof() {
        return sf_at_end(this, SF_SITE);
    }
    SF_DRAWS bool seekEof() {
        return skipBlanks(), sf_at_end(this, SF_SITE);
    }
    SF_DRAWS bool eoln() {
        return sf_take_line_end(this, SF_SITE);
    }
    SF_DRAWS bool seekEoln() {
        return sf_skip(this, " \t"), sf_take_line_end(this, SF_SITE);
    }
    void setTestCase(int) {}
};

static InStream inf, ouf, ans;

static struct {
    std::string testset() const {
        return "";
    }
    std::string group() const {
        return "";
    }
} validator;

inline void registerValidation(int = 0, char ** = nullptr) {
    sf_open_validator(&inf);
}
inline void registerTestlibCmd(int, char **) {
    sf_open_checker(&inf, &ouf, &ans);
}
inline void setName(const char *, ...) {}
inline void setTestCase(int) {}
inline void unsetTestCase() {}

[[noreturn]] inline void quit(TResult result, const std::string &message) {
    if (result == _ok && ouf.is_subjects && !ouf.seekEof())
        sf_quit(nullptr, _pe, "the output goes on after the answer");
    sf_quit(nullptr, result, message.c_str());
}

[[noreturn]] inline void quits(TResult result, const std::string &message) {
    quit(result, message);
}

[[noreturn]] inline void quitf(TResult result, const char *form, ...) {
    SF_FORMATTED(text, form);
    quit(result, text);
}

template <class... Values>
void quitif(bool condition, TResult result, const char *form, Values... values) {
    if (condition)
        quitf(result, form, values...);
}

inline void ensuref(bool condition, const char *form, ...) {
    if (condition)
        return;
    SF_FORMATTED(text, form);
    quit(_fail, text);
}

inline void sf_ensure(bool condition, const char *text) {
    ensuref(condition, "%s does not hold", text);
}
#define ensure(condition) sf_ensure(!!(condition), #condition)

inline long long stringToLongLong(InStream &in, const std::string &text) {
    return sf_to_integer(&in, text.data(), text.size());
}
inline double stringToDouble(InStream &in, const std::string &text) {
    return sf_to_real(&in, text.data(), text.size());
}

inline double doubleDelta(double expected, double result) {
    const double absolute = std::fabs(result - expected);
    return std::fabs(expected) > 1e-9 ? std::min(absolute, absolute / std::fabs(expected))
                                      : absolute;
}

inline bool doubleCompare(double expected, double result, double error) {
    return expected == result || (std::isnan(expected) && std::isnan(result)) ||
           (std::isfinite(expected) &&
            std::fabs(result - expected) <= (error + 1e-15) * std::max(1.0, std::fabs(expected)));
}

template <class Value> std::string vtos(const Value &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class Value> std::string toString(const Value &value) {
    return vtos(value);
}

inline std::string compress(const std::string &text) {
    return text.size() <= 64 ? text : text.substr(0, 30) + "..." + text.substr(text.size() - 31);
}

inline std::string englishEnding(int number) {
    return number / 10 % 10 == 1 ? "th"
           : number % 10 == 1    ? "st"
           : number % 10 == 2    ? "nd"
           : number % 10 == 3    ? "rd"
                                 : "th";
}

inline std::string upperCase(std::string text) {
    for (char &c : text)
        c = (char)toupper(c);
    return text;
}

inline std::string lowerCase(std::string text) {
    for (char &c : text)
        c = (char)tolower(c);
    return text;
}

inline std::string trim(const std::string &text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos ? ""
                              : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

template <class Separators>
std::vector<std::string> split(const std::string &text, Separators separators) {
    std::vector<std::string> parts;
    for (size_t at = 0, end = 0; end != text.npos; at = end + 1)
        parts.push_back(text.substr(at, (end = text.find_first_of(separators, at)) - at));
    return parts;
}

template <class Separators>
std::vector<std::string> tokenize(const std::string &text, Separators separators) {
    std::vector<std::string> parts = split(text, separators);
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    return parts;
}

template <class Items, class Separator = char>
std::string join(const Items &items, Separator separator = ' ') {
    std::string text;
    for (const auto &item : items)
        text += (&item == &*std::begin(items) ? "" : vtos(separator)) + vtos(item);
    return text;
}

/* println prints its arguments with spaces between; a container, or two iterators, as the elements.
 */
namespace sharkfuzz {
template <class Value> void print(const Value &value, long) {
    std::cout << value;
}
inline void print(const std::string &text, int) {
    std::cout << text;
}
inline void print(const char *text, int) {
    std::cout << text;
}

template <class Iterator> void print_range(Iterator first, Iterator last);
template <class Items> auto print(const Items &items, int) -> decltype(void(items.begin())) {
    print_range(items.begin(), items.end());
}

template <class Iterator> void print_range(Iterator first, Iterator last) {
    for (const char *space = ""; first != last; ++first, space = " ")
        std::cout << space, print(*first, 0);
}

template <class Iterator>
auto print_line(int, Iterator first, Iterator last) ->
    typename std::enable_if<!std::is_convertible<Iterator, const char *>::value,
                            decltype(void(*first))>::type {
    print_range(first, last);
}

template <class... Values> void print_line(long, const Values &...values) {
    const char *space = "";
    (void)std::initializer_list<int>{(std::cout << space, print(values, 0), space = " ", 0)...};
}
} // namespace sharkfuzz

template <class... Values> void println(const Values &...values) {
    sharkfuzz::print_line(0, values...);
    std::cout << '\n';
}

#endif
