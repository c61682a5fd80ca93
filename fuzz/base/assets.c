#include "base/assets.h"

#include <stdlib.h>
#include <string.h>

const char *asset_text(const char *path) {
    for (const struct asset *asset = assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset->text;
    abort();
}
