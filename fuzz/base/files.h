/* Reading, writing and finding files. An error names the path and the cause. */
#ifndef SHARKFUZZ_BASE_FILES_H
#define SHARKFUZZ_BASE_FILES_H

#include "base/buffer.h"

enum { SMALL_FILE_BYTES = 1 << 20, LARGE_FILE_BYTES = 64 << 20 };

/* "-" is standard input. Anything over `max_bytes` is refused. */
bool read_file(const char *path, size_t max_bytes, struct buffer *contents, struct error *error);

/* For a file that was found and not named: reading a FIFO or a device could take for ever. */
bool require_regular_file(const char *path, struct error *error);

/* How messages name a path. */
const char *display_path(const char *path);

enum durability { WRITE_QUICKLY, WRITE_DURABLY /* survives a power cut too */ };

/* The file appears whole or not at all. Missing folders are made. */
bool write_file(const char *path, const char *text, enum durability durability,
                struct error *error);

bool write_bytes(const char *path, const struct buffer *bytes, enum durability durability,
                 struct error *error);

/* Marks a file as one that this command reads. read_file does so for its own. */
void note_as_input(const char *path);

/* Fails if the path is such a file, or a folder. */
bool may_hold_report(const char *path, struct error *error);

/* Writes a file that the user named, unless that would replace an input. */
bool write_report(const char *path, const struct buffer *bytes, struct error *error);

/* Absolute, and through no link. The file need not exist. The caller frees it. */
char *full_path(const char *path);

/* How to get from a folder, which need not exist yet, to a path. The caller frees it. */
char *relative_path(const char *folder, const char *path);

bool write_all(int fd, const void *bytes, size_t size);
bool is_same_file(const char *a, const char *b); /* false for NULL */
bool is_folder(const char *path);
const char *file_name(const char *path);

/* A name that leads to no other folder. */
bool is_plain_name(const char *name);

/* Adds the files of a folder tree whose names end in `suffix`, sorted, skipping hidden ones. */
bool find_files(const char *folder, const char *suffix, struct strings *paths, struct error *error);

/* With its parents. If it fails, errno has the cause. */
bool make_folder(const char *path);

/* Copies a file or a folder tree, by hard links where it can. */
bool copy_tree(const char *from, const char *to);
void remove_tree(const char *folder);

/* Looks along PATH if the name has no slash. The caller frees the absolute path. */
char *find_executable(const char *name);

/* The path of a helper program that was built or installed with this one, or NULL. */
char *find_helper(const char *name);

#endif
