#include "trust/paths.h"

#include <stdio.h>
#include <string.h>

Path kiln_path_of(Shelf shelf, const Digest *hash) {
    static const char *const forms[SHELF_COUNT] = {"p/%s.sbp", "e/%s.sbe", "a/%s", "k/%s"};
    Path path;
    snprintf(path.text, sizeof path.text, forms[shelf], hash->hex);
    return path;
}

Path kiln_path_of_list(const char *channel) {
    Path path;
    snprintf(path.text, sizeof path.text, "lists/%.*s.sbl", NAME_MOST_LETTERS, channel);
    return path;
}

bool kiln_is_plain_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return length > 0 && length <= NAME_MOST_LETTERS && name[length] == '\0';
}
