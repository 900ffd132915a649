#include "studio/workspace/forms.h"

#include <string.h>
#include <strings.h>

static void refuse_repeat(KilnCheck *check, KilnPlace place, const char *name) {
    kiln_check_report(check,
                      (KilnProblem){place, "duplicate-id",
                                    kiln_arena_print(check->arena, "%s is named twice", name),
                                    "Remove one of the two."});
}

static bool is_among(const char *name, const KilnName *names, uint32_t count,
                     int (*compare)(const char *, const char *)) {
    for (uint32_t i = 0; i < count; i++) {
        if (compare(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void check_repository(KilnCheck *check, const void *record) {
    const KilnNames *tags = &((const Repository *)record)->languages;
    for (uint32_t i = 0; i < tags->count; i++) {
        if (is_among(tags->items[i], tags->items, i, strcasecmp)) {
            refuse_repeat(check, KILN_PLACE(tags->items[i]), tags->items[i]);
        }
    }
}

static void check_library(KilnCheck *check, KilnPlace place, const char *name, KilnNames earlier) {
    if (strcmp(name, "builtin") == 0) {
        kiln_check_report(check, (KilnProblem){place, "bad-name",
                                               "\"builtin\" is the name of the game's own content",
                                               "Every pack may refer to that, so remove it here."});
    } else if (is_among(name, earlier.items, earlier.count, strcmp)) {
        refuse_repeat(check, place, name);
    }
}

static void check_manifest(KilnCheck *check, const void *record) {
    const Manifest *manifest = record;
    const KilnNames *uses = &manifest->uses;
    for (uint32_t i = 0; i < uses->count; i++) {
        check_library(check, KILN_PLACE(uses->items[i]), uses->items[i],
                      (KilnNames){uses->items, i});
    }
    for (uint32_t i = 0; i < manifest->pins.count; i++) {
        const PinnedFile *pin = &manifest->pins.items[i];
        check_library(check, KILN_PLACE(pin->file), pin->name, *uses);
    }
}

const Form form_repository = {"repository", "a repository's kiln.json",
                              "Marks the root of a content repository.", &Repository_type,
                              check_repository};

const Form form_manifest = {"pack", "a manifest", "Makes its folder a pack, and says what it uses.",
                            &Manifest_type, check_manifest};

const Form form_brief = {"brief", "a brief", "What the content is for. Never packed.", &Brief_type};
