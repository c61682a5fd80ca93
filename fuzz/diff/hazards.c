/* A generated target calls the user's code with any arguments, in the user's folder. So whatever is
 * not known to stay within the process, such as unlink or another library, rules a function out. */
#include "diff/symbols.h"

#define MEMORY                                                                                     \
    "(c|m|re)alloc|reallocarray|free|aligned_alloc|(posix_)?memalign|alloca|malloc_usable_size"
#define TEXT                                                                                       \
    "w?mem(r?chr|cmp|c?cpy|pcpy|move|set|mem)|rawmemchr|b(zero|copy|cmp)|explicit_bzero|r?index|"  \
    "(str|wcs)(n?(len|cpy|cat|cmp|casecmp|dup)|l(cpy|cat)|r?chr|chrnul|(case)?str|c?spn|pbrk|"     \
    "tok(_r)?|sep|coll|xfrm|verscmp|error(_r)?|ftime|to(u?l?l|[iu]max|f|l?d))|stpn?cpy|"           \
    "ato(i|l|ll|f)|(is|to)w?(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|"   \
    "upper|xdigit)|__ctype_(b_loc|to(low|upp)er_loc|get_mb_cur_max)|mbr?(len|towc)|mbsr?towcs|"    \
    "wcr?tomb|wcsr?tombs|wcs?width|localeconv|v?sscanf|fnmatch|reg(comp|exec|free|error)"
#define PRINTING                                                                                   \
    "v?(f|s|sn|as)?printf|f?puts|f?putc|putchar|fwrite|fflush|ferror|perror|stdout|stderr"
#define NUMBERS                                                                                    \
    "(c?(a?(sin|cos|tan)h?|exp|log|pow|sqrt|abs)|atan2|exp(2|10|m1)|log(2|10|1p|b)|ilogb|cbrt|"    \
    "hypot|erfc?|[lt]gamma|ceil|floor|trunc|l?l?round|l?l?rint|nearbyint|fmod|remainder|remquo|"   \
    "frexp|ldexp|modf|scalbl?n|copysign|nan|next(after|toward)|f(abs|dim|max|min|ma)|sincos|"      \
    "[jy][01n]|creal|cimag|carg|conj|_*(isnan|isinf|finite|signbit|fpclassify))[fl]?|"             \
    "l?l?abs|l?l?div|imaxabs|ffsl?l?|(hton|ntoh)[ls]|inet_(pton|ntop|aton)|s?rand|rand_r|"         \
    "fegetround|gmtime(_r)?|timegm|difftime"
#define CONTROL                                                                                    \
    "qsort(_r)?|bsearch|abort|exit|__assert\\w*|__errno_location|_?(sig)?(set|long)jmp|"           \
    "__sigsetjmp|getenv|getauxval|sysconf|getpagesize|pthread_(mutex|mutexattr|rwlock)_\\w+|"      \
    "pthread_once|__(sync|atomic|c11_atomic)_\\w+|_mm_\\w+"

bool is_harmless(const char *name) {
    static GRegex *harmless;
    if (!harmless)
        harmless = g_regex_new("^(" MEMORY "|" TEXT "|" PRINTING "|" NUMBERS "|" CONTROL ")$",
                               G_REGEX_RAW, 0, NULL);
    return g_regex_match(harmless, name, 0, NULL);
}
