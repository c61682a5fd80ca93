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
#define I64 "%lld"
#define U64 "%llu"
#define NORETURN [[noreturn]]

enum TResult {
    _ok = SF_OK,
    _wa = SF_WRONG,
    _pe = SF_MALFORMED,
    _fail = SF_FAIL,
    _dirt = SF_MALFORMED,
    _unexpected_eof = SF_MALFORMED,
    _points = SF_POINTS
};
#define _pc(points) _points

#include "testlib_text.h"

#include "testlib_options.h"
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
        return (Type)number(SF_SITE, low, high, name);                                             \
    }                                                                                              \
    SF_DRAWS std::vector<Type> many(int size, Type low, Type high, Text name = "", int = 1) {      \
        const void *site = SF_SITE;                                                                \
        return list<Type>(size, [&] { return number(site, low, high, name); });                    \
    }                                                                                              \
    __attribute__((always_inline)) std::vector<Type> many(int size, int = 1) {                     \
        return many(size, lowest, highest);                                                        \
    }
    template <class Type> Type number(const void *site, Type low, Type high, Text name) {
        return std::is_unsigned<Type>::value
                   ? (Type)sf_read_unsigned(this, site, low, high)
                   : (Type)sf_read_integer(this, site, low, high, name.c_str());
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
        const char *start = sf_read_text(this, site, form, is_line ? SF_LINE : SF_TOKEN, &length);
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
        return opt("testset", "");
    }
    std::string group() const {
        return opt("group", "");
    }
} validator;

inline void registerValidation(int count = 0, char **arguments = nullptr) {
    prepareOpts(count, arguments);
    sf_open_validator(&inf);
}
inline void registerTestlibCmd(int count, char **arguments) {
    sf_stream *const streams[] = {&inf, &ouf, &ans};
    sf_open_checker(count, arguments, streams);
}
inline void disableFinalizeGuard() {
    sf_waive_ending();
}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}
inline void setName(const char *, ...) {}
inline void setTestCase(int) {}
inline void unsetTestCase() {}

[[noreturn]] inline void quit(TResult result, const std::string &message) {
    if ((result == _ok || result == _points) && ouf.is_subjects && !ouf.seekEof())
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

[[noreturn]] inline void quitp(double points, const std::string &message = "") {
    quit(points >= -1e-8 && points <= 1e6 + 1e-8 ? _points : _fail,
         format("%.10g %s", points, message.c_str()));
}

template <class First, class... Values>
[[noreturn]] void quitp(double points, const char *form, First first, Values... values) {
    quitp(points, format(form, first, values...));
}

[[noreturn]] inline void quitpi(const std::string &points_info, const std::string &message = "") {
    quit(_points, "points_info=" + points_info + " " + message);
}

template <class Value, class... Values>
[[noreturn]] void expectedButFound(TResult result, Value expected, Value found,
                                   const char *form = "", Values... values) {
    quit(result, format(form, values...) + (*form ? ": " : "") + "expected '" +
                     compress(vtos(expected)) + "', but found '" + compress(vtos(found)) + "'");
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

#endif
