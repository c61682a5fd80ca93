/* Reading, writing and finding files. An error names the path and the cause. */
#ifndef SHARKFUZZ_FILES_H
#define SHARKFUZZ_FILES_H

#include "base/buffer.h"

enum { MAX_FILE_BYTES = 1 << 20 };

/* "-" is standard input. Anything over MAX_FILE_BYTES is refused. */
bool read_file(const char *path, struct buffer *contents, struct error *error);

/* How messages name a path. */
const char *display_path(const char *path);

enum durability { WRITE_QUICKLY, WRITE_DURABLY /* survives a power cut too */ };

/* The file appears whole or not at all. Missing folders are made. */
bool write_file(const char *path, const char *text, enum durability durability,
                struct error *error);

bool write_all(int fd, const void *bytes, size_t size);
bool is_folder(const char *path);
bool has_suffix(const char *text, const char *suffix);
const char *file_name(const char *path);

/* Adds the files of a folder tree whose names end in `suffix`, sorted, skipping hidden ones. */
bool find_files(const char *folder, const char *suffix, struct strings *paths, struct error *error);

void remove_tree(const char *folder);

#endif
