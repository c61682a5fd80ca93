/* Joins the objects of one revision into one that defines nothing for others. So two revisions
 * share a program with each other, with libc and with the harness, whatever they name their
 * functions. Their targets announce themselves. */
#include <glib.h>

#include "base/files.h"
#include "run/languages/native/host_steps.h"

/* The variables get sections of their own, without the sanitizers' tables: see host/old_side.c. */
static const char SCRIPT[] = "SECTIONS {\n"
                             "  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }\n"
                             "  .data : { *(.data..L* .data.__unnamed_*) }\n"
                             "  sf_data : { *(.data .data.*) }\n"
                             "  sf_zeros : { *(.bss .bss.* COMMON) }\n"
                             "}\n";

static bool run_tool(struct host_build *build, struct strings words, struct error *error) {
    struct build_step step = {.command = {.arguments = words}};
    return build_now(&build->program, &step, error);
}

bool seal_objects(struct host_build *build, const struct flavour *flavour, struct strings *sealed,
                  struct error *error) {
    g_autofree char *script = format_text("%s/sealing.ld", build->program.scratch);
    g_autofree char *object = format_text("%s/sealed%s", build->program.scratch, flavour->suffix);
    AUTO_STRINGS objects = {0};
    struct strings joining = {0};
    struct strings hiding = {0};
    if (!write_file(script, SCRIPT, WRITE_QUICKLY, error))
        return false;
    add_objects(build, flavour, &objects);
    strings_add(sealed, object);
    STRINGS_ADD(&joining, "ld", "-r", "-d", "--force-group-allocation", "-T", script, "-o", object);
    for (char **each = objects.items; each && *each; each++)
        strings_add(has_suffix(*each, ".o") || has_suffix(*each, ".a") ? &joining : sealed, *each);
    if (!run_tool(build, joining, error))
        return false;
    STRINGS_ADD(&hiding, "objcopy", "--wildcard", "--localize-symbol=*", object);
    return run_tool(build, hiding, error);
}
