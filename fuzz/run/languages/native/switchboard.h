/* What a schema shares with its supervisor, at SHARED_FD. The schema is compiled with this, and
 * Switchboard.java and switchboard.py know the same layout. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_SWITCHBOARD_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_SWITCHBOARD_H

enum { SHARKFUZZ_SITES = 1 << 14 };

struct sharkfuzz_switchboard {
    int fuel;                                 /* steps that are left; in Python, microseconds */
    int has_edited;                           /* in Python: the edited text follows */
    unsigned char hits[SHARKFUZZ_SITES];      /* C and C++ count them, up to 255 */
    unsigned short variants[SHARKFUZZ_SITES]; /* the edit that is on at each site, or 0 */
};

#ifdef __cplusplus
extern "C" {
#endif

/* Ends the run if no fuel is left. */
void sharkfuzz_step(void);

/* Counts a step at the site, and returns whether an edit is on there. */
int sharkfuzz_at(int site);

/* Asks after the number of that edit. */
int sharkfuzz_is_below(int variant);

/* Swaps two objects, even constant ones. */
void sharkfuzz_swap(const void *a, const void *b, unsigned long size);

#ifdef __cplusplus
}
#endif

#endif
