/* testlib's helpers for making and printing text; included by testlib.h. */
#ifndef SHARKFUZZ_RUNTIME_TESTLIB_TEXT_H
#define SHARKFUZZ_RUNTIME_TESTLIB_TEXT_H

inline std::string sf_format(const char *form, va_list arguments) {
    char *made = nullptr;
    if (vasprintf(&made, form, arguments) < 0)
        abort();
    const std::string text = made;
    free(made);
    return text;
}

#define SF_FORMATTED(text, form)                                                                   \
    va_list arguments;                                                                             \
    va_start(arguments, form);                                                                     \
    const std::string text = sf_format(form, arguments);                                           \
    va_end(arguments)

inline std::string format(const char *form, ...) {
    SF_FORMATTED(text, form);
    return text;
}

template <class... Values> std::string format(const std::string &form, Values... values) {
    std::string (*const from_characters)(const char *, ...) = format; // and not this one again
    return from_characters(form.c_str(), values...);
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
