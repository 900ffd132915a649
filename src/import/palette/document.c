// Names a palette's slots, and writes its document.
#include "import/palette/lines.h"

#include "base/text.h"
#include "document/value.h"
#include "import/draft.h"
#include "import/report.h"
#include "import/slug.h"

#include <string.h>

// Leaves room for the number that tells two of one name apart.
enum { LONGEST_STEM = KILN_MAX_NAME_LENGTH - sizeof "-256" };

typedef enum Change { CHANGE_NUMBERED, CHANGE_RESPELT, CHANGE_REPEATED, CHANGE_COUNT } Change;

typedef struct Namer {
    KilnArena *arena;
    json_t *taken; // The names, as keys.
    struct {
        size_t count;
        const char *first; // The first slot to be changed in this way.
    } changes[CHANGE_COUNT];
} Namer;

static const char *color_text(const Swatch *swatch, KilnArena *arena) {
    const uint8_t *channels = swatch->channels;
    const char *text =
        kiln_arena_print(arena, "#%02x%02x%02x", channels[0], channels[1], channels[2]);
    return channels[ALPHA] == OPAQUE ? text
                                     : kiln_arena_print(arena, "%s%02x", text, channels[ALPHA]);
}

// Editors fill the place of a missing name with a stock word, or with the colour itself.
static const char *stem_of(const Swatch *swatch, KilnArena *arena) {
    const char *stem = slug_from(arena, swatch->name, LONGEST_STEM);
    const char *digits = color_text(swatch, arena) + 1;
    bool is_filler =
        kiln_words_contain("untitled unnamed", stem) ||
        (strlen(stem) >= strlen("rrggbb") && strncmp(stem, digits, strlen("rrggbb")) == 0 &&
         stem[strspn(stem, HEX_DIGITS)] == 0);
    return is_filler ? "" : stem;
}

static bool claim(Namer *namer, const char *name) {
    return !json_object_get(namer->taken, name) &&
           json_object_set_new(namer->taken, name, json_true()) == 0;
}

static void note(Namer *namer, Change change, const char *slot) {
    if (namer->changes[change].count++ == 0) {
        namer->changes[change].first = slot;
    }
}

static const char *claim_another(Namer *namer, const char *stem) {
    for (int number = 2;; number++) {
        const char *name = kiln_arena_print(namer->arena, "%s-%d", stem, number);
        if (claim(namer, name)) {
            return name;
        }
    }
}

// The file's own names are claimed first, so that one that is made up never displaces them.
static const char **name_slots(Namer *namer, const Palette *palette) {
    const char **slots = KILN_NEW(namer->arena, const char *, palette->count);
    for (size_t i = 0; i < palette->count; i++) {
        const char *stem = stem_of(&palette->swatches[i], namer->arena);
        slots[i] = *stem && claim(namer, stem) ? stem : NULL;
        if (slots[i] && strcmp(stem, palette->swatches[i].name) != 0) {
            note(namer, CHANGE_RESPELT, stem);
        }
    }
    for (size_t i = 0; i < palette->count; i++) {
        if (slots[i]) {
            continue;
        }
        const char *stem = stem_of(&palette->swatches[i], namer->arena);
        const char *name = *stem ? stem : kiln_arena_print(namer->arena, "color-%zu", i + 1);
        slots[i] = claim(namer, name) ? name : claim_another(namer, name);
        note(namer, *stem ? CHANGE_REPEATED : CHANGE_NUMBERED, slots[i]);
    }
    return slots;
}

static void report_names(const Namer *namer, json_t *choices) {
    static const char *const texts[CHANGE_COUNT][2] = {
        [CHANGE_NUMBERED] = {"named by place in the file", "it gives no name that a slot can have"},
        [CHANGE_RESPELT] = {"respelt", "slots are written in lower-case ASCII, with dashes"},
        [CHANGE_REPEATED] = {"given a number", "an earlier colour has the same name"},
    };
    for (size_t i = 0; i < CHANGE_COUNT; i++) {
        if (namer->changes[i].count > 0) {
            const char *choice =
                kiln_arena_print(namer->arena, "%zu %s, such as %s", namer->changes[i].count,
                                 texts[i][0], namer->changes[i].first);
            json_array_append_new(choices, report_choice_row("names", choice, texts[i][1]));
        }
    }
}

json_t *palette_document(const Palette *palette, const char *id, const char *name, json_t *choices,
                         KilnArena *arena) {
    Namer namer = {arena, json_object()};
    const char **names = name_slots(&namer, palette);
    json_decref(namer.taken);
    json_array_append_new(choices, report_choice_row("format", palette->format, palette->why));
    report_names(&namer, choices);

    json_t *slots = json_object();
    for (size_t i = 0; i < palette->count; i++) {
        json_object_set_new(slots, names[i], json_string(color_text(&palette->swatches[i], arena)));
    }
    return draft_document(
        "palette", id, name,
        json_pack("[{ss ss s{so}}]", "b", "palette", "id", "main", "p", "slots", slots));
}
