/* The structure-aware mutator of both engines. It reads and writes the corpus's text form. */
#ifndef SHARKFUZZ_MUTATOR_H
#define SHARKFUZZ_MUTATOR_H

#include "problems/cases.h"

/* Turns `data` into a valid case, near the one that it holds if any, and returns its size. That is
 * 0 if none fits in `room`. With no problem, the data decides. */
size_t mutate_text(const struct problem *problem, uint8_t *data, size_t size, size_t room,
                   struct rng *rng);

#endif
