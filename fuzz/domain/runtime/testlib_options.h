/* testlib's command-line options, by place or by name; included by testlib.h. */
#ifndef SHARKFUZZ_RUNTIME_TESTLIB_OPTIONS_H
#define SHARKFUZZ_RUNTIME_TESTLIB_OPTIONS_H

namespace sharkfuzz {
static std::vector<std::string> words;
static std::map<std::string, std::string> options;

/* The dashes before the name of an option, or 0 for any other word. */
inline size_t dashes(const std::string &word) {
    const size_t count = std::min<size_t>(word.find_first_not_of('-'), 3);
    return count < 3 && count < word.size() && isalpha(word[count]) ? count : 0;
}

[[noreturn]] inline void refuse(const std::string &message) {
    sf_quit(nullptr, SF_FAIL, message.c_str());
}

/* A number may have an exponent, as in 1e9. */
template <class Value> Value parsed(const std::string &text) {
    char *end = nullptr;
    const long double value = strtold(text.c_str(), &end);
    if (text.empty() || *end || (std::is_integral<Value>::value && value != std::floor(value)) ||
        value < std::numeric_limits<Value>::lowest() || value > std::numeric_limits<Value>::max())
        refuse("opt: \"" + text + "\" is not a number of that type");
    return (Value)value;
}
template <> inline bool parsed<bool>(const std::string &text) {
    return text == "true" || (text != "false" && parsed<unsigned char>(text) == 1);
}
template <> inline std::string parsed<std::string>(const std::string &text) {
    return text;
}

/* Takes the type that it is assigned to. */
struct option {
    std::string text;
    template <class Value,
              class = typename std::enable_if<std::is_arithmetic<Value>::value ||
                                              std::is_same<Value, std::string>::value>::type>
    operator Value() const {
        return parsed<Value>(text);
    }
};
template <> inline option parsed<option>(const std::string &text) {
    return {text};
}
} // namespace sharkfuzz

/* -n=5, -n 5, -n5 and --n=5 are alike, and a bare -n is true. */
inline void prepareOpts(int count, char **arguments) {
    using namespace sharkfuzz;
    words.assign(arguments, arguments + count);
    for (size_t i = 1; i < words.size(); i++) {
        const std::string key = words[i].substr(dashes(words[i]));
        const size_t equals = key.find('=');
        if (!dashes(words[i]))
            continue;
        if (equals != key.npos)
            options[key.substr(0, equals)] = key.substr(equals + 1);
        else if (i + 1 < words.size() && !dashes(words[i + 1]))
            options[key] = words[++i];
        else if (key.size() > 1 && isdigit(key[1]))
            options[key.substr(0, 1)] = key.substr(1);
        else
            options[key] = "true";
    }
}

inline bool has_opt(const std::string &name) {
    return sharkfuzz::options.count(name);
}

template <class Value = sharkfuzz::option> Value opt(const std::string &name) {
    if (!has_opt(name) && !std::is_same<Value, bool>::value)
        sharkfuzz::refuse("opt: it needs the option -" + name);
    return sharkfuzz::parsed<Value>(has_opt(name) ? sharkfuzz::options[name] : "false");
}

template <class Value = sharkfuzz::option> Value opt(int index) {
    if (index < 0 || index >= (int)sharkfuzz::words.size())
        sharkfuzz::refuse("opt: it needs an argument number " + std::to_string(index));
    return sharkfuzz::parsed<Value>(sharkfuzz::words[index]);
}

template <class Value> Value opt(const std::string &name, const Value &fallback) {
    return has_opt(name) ? opt<Value>(name) : fallback;
}
template <class Value> Value opt(int index, const Value &fallback) {
    return index < (int)sharkfuzz::words.size() ? opt<Value>(index) : fallback;
}
template <class Key> std::string opt(const Key &key, const char *fallback) {
    return opt<std::string>(key, std::string(fallback));
}

inline void ensureNoUnusedOpts() {}
inline void suppressEnsureNoUnusedOpts() {}

#endif
