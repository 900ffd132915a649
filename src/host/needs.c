#include "host/needs.h"

Needs needs_begin(void) {
    return (Needs){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

void needs_release(Needs *needs) {
    if (needs->items) {
        g_ptr_array_unref(needs->items);
        g_ptr_array_unref(needs->packs);
    }
    *needs = (Needs){0};
}

bool needs_has(GPtrArray *list, const char *name) {
    return list && g_ptr_array_find_with_equal_func(list, name, g_str_equal, NULL);
}

void needs_add(GPtrArray *list, const char *name) {
    if (!needs_has(list, name)) {
        g_ptr_array_add(list, g_strdup(name));
    }
}

bool needs_cover(const Needs *needs, const Needs *others) {
    bool covered = true;
    for (guint i = 0; i < others->items->len; i++) {
        covered &= needs_has(needs->items, others->items->pdata[i]);
    }
    for (guint i = 0; i < others->packs->len; i++) {
        covered &= needs_has(needs->packs, others->packs->pdata[i]);
    }
    return covered;
}

bool needs_are_met(const Needs *needs, const KilnClient *client) {
    bool met = true;
    for (guint i = 0; i < needs->items->len; i++) {
        met &= kiln_client_item(client, needs->items->pdata[i]) != NULL;
    }
    for (guint i = 0; i < needs->packs->len; i++) {
        met &= kiln_client_has(client, needs->packs->pdata[i]);
    }
    return met;
}
