/* Files built into the program, so that it works without a checkout. See embed.cmake. */
#ifndef SHARKFUZZ_BASE_ASSETS_H
#define SHARKFUZZ_BASE_ASSETS_H

struct asset {
    const char *path; /* from the top of the project */
    const char *text;
};

/* Sorted by path, and ended by a NULL one. */
extern const struct asset assets[];

/* The asset must exist. */
const char *asset_text(const char *path);

#endif
