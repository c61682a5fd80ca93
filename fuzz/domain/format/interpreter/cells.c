/* checktestdata's arrays, which have values only at the indices that have been given one. */
#include "domain/format/interpreter/interpreter.h"

/* Itself, if it fits 64 bits. */
static uint64_t digest_of(wide value) {
    return (uint64_t)value + (uint64_t)((value - (int64_t)value) >> 64) * 0x9e3779b97f4a7c15U;
}

static void *key_of(const struct term *index) {
    uint64_t key = 0;
    for (; index; index = index->right)
        key = key * 0x9e3779b97f4a7c15U + digest_of(evaluate(index->left));
    return GSIZE_TO_POINTER(key);
}

void store_cell(int name, const struct term *index) {
    struct variable *variable = &variables[name];
    const struct cell cell = {.value = variable->value, .length = variable->length};
    if (!variable->cells) {
        variable->cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        variable->tallies = g_hash_table_new(NULL, NULL);
    }
    void *key = key_of(index);
    const struct cell *old = g_hash_table_lookup(variable->cells, key);
    for (int is_new = !old; is_new < 2; is_new++) {
        void *value = GSIZE_TO_POINTER(digest_of((is_new ? &cell : old)->value));
        const gsize tally = GPOINTER_TO_SIZE(g_hash_table_lookup(variable->tallies, value));
        g_hash_table_insert(variable->tallies, value,
                            GSIZE_TO_POINTER(is_new ? tally + 1 : tally - 1));
    }
    g_hash_table_insert(variable->cells, key, g_memdup2(&cell, sizeof cell));
}

struct cell cell_at(int name, const struct term *index) {
    const struct cell *cell =
        variables[name].cells ? g_hash_table_lookup(variables[name].cells, key_of(index)) : NULL;
    if (!cell)
        refuse("%.*s has no value at that index", format.names[name].text.length,
               format.names[name].text.start);
    return *cell;
}

void forget_variable(int name) {
    g_clear_pointer(&variables[name].cells, g_hash_table_unref);
    g_clear_pointer(&variables[name].tallies, g_hash_table_unref);
    variables[name].is_set = false;
}

bool has_cell_of(int name, wide value) {
    return variables[name].tallies &&
           g_hash_table_lookup(variables[name].tallies, GSIZE_TO_POINTER(digest_of(value)));
}

bool are_unique(const struct term *arrays) {
    GHashTable *first = variables[arrays->number].cells;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GHashTableIter cells;
    if (!first)
        return true;
    g_hash_table_iter_init(&cells, first);
    for (void *key; g_hash_table_iter_next(&cells, &key, NULL);) {
        uint64_t tuple[2] = {0};
        for (const struct term *array = arrays; array; array = array->right) {
            GHashTable *own = variables[array->number].cells;
            const struct cell *cell = own ? g_hash_table_lookup(own, key) : NULL;
            if (!cell || g_hash_table_size(own) != g_hash_table_size(first))
                return false;
            tuple[1] = digest_of(cell->value);
            tuple[0] = hash_bytes(tuple, sizeof tuple);
        }
        if (!g_hash_table_add(seen, GSIZE_TO_POINTER(tuple[0])))
            return false;
    }
    return true;
}
