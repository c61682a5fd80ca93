/* A design is the styles of all of a validator's sites. It makes inputs of one kind at any size, so
 * what is found to be costly while it is small can be tried at full size. */
#ifndef SHARKFUZZ_DOMAIN_DESIGNS_H
#define SHARKFUZZ_DOMAIN_DESIGNS_H

#include "domain/backwards.h"

enum { FULL_SCALE = 100000000 };

enum design_step {
    DESIGN_ANEW,
    DESIGN_VARIED,    /* one or two sites get other styles */
    DESIGN_RESIZED,   /* to the scale, or as near to it as the validator allows */
    DESIGN_STRETCHED, /* one of its first single values goes to its high bound */
    DESIGN_COLLIDING, /* one site gets keys that collide */
    DESIGN_HALVED     /* in its counts; its scale is then the largest of those */
};

/* Changes the design, and makes its input. If it fails, the design is of no use. */
bool run_design(const struct validator *validator, const struct study *study, struct rng *rng,
                enum design_step step, int64_t scale, struct design *design,
                struct text_case *input);

#endif
