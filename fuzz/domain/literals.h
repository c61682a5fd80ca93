/* Finds the words, characters and numbers in sources that inputs should have too. */
#ifndef SHARKFUZZ_DOMAIN_LITERALS_H
#define SHARKFUZZ_DOMAIN_LITERALS_H

#include "domain/runtime/exchange.h"
#include "run/language.h"

/* A validator's character literals, with 'a' and then 'z' in a comparison taken as a range; and its
 * short strings, but for the names that it gives to values. */
void collect_literals(const struct program *validator, struct exchange *exchange);

void collect_mentions(const struct lexicon *lexicon, const char *text, struct mentions *mentions);
void collect_words(const char *sample, struct mentions *mentions);

#endif
