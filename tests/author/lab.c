#include "author/lab.h"

#include "document/engine.h"

#include <string.h>

enum { MOST_DOCUMENTS = 4 };

#define BOX_STATE(F, R) \
    F(R, 1, KilnBool, shut, "It is shut.", .signal = true) \
    F(R, 2, KilnSmall, count, "A number.", .signal = true)
KILN_RECORD(BoxState, BOX_STATE);

static void set_count(const void *params, void *state, int32_t count) {
    (void)params;
    ((BoxState *)state)->count = count;
}

static const KilnVerb verbs[] = {
    {"shut", "Shuts it.", KILN_SETS(BoxState, shut, true)},
    {"set", "Sets its count.", .apply = set_count, .argument = KILN_SIGNAL_COUNT},
};

#define ART_PARAMS(F, R) F(R, 1, KilnColor, fill, "Its colour.", .def = "#000")
KILN_RECORD(ArtParams, ART_PARAMS);

static const KilnBlock box = {"box",
                              1,
                              "A box.",
                              .params = &BoxParams_type,
                              .state = &BoxState_type,
                              KILN_VERBS(verbs),
                              .anchor = "Its foot."};
static const KilnBlock cue = {"cue", 2, "A rule.", .params = &CueParams_type, .section = "cues"};
static const KilnBlock art = {
    "art", 3, "A picture.", .determinism = KILN_LOOK, .params = &ArtParams_type, .noun = "art"};
static const KilnKind room = {"room", 1, "Played.", .playable = true};
static const KilnKind shelf = {"shelf", 2, "Shared.", .groups = true};

int lab_open(void **state) {
    static const KilnBlock *const blocks[] = {&box, &cue, &art};
    static const KilnKind *const kinds[] = {&room, &shelf};
    static const KilnKit kit = {"lab", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
    static const KilnKit *const kits[] = {&kit};
    Lab *lab = *state = calloc(1, sizeof *lab);
    return !lab || kiln_engine_assemble(&(KilnEngineDesc){0}, kits, 1, &lab->engine, NULL);
}

int lab_close(void **state) {
    Lab *lab = *state;
    kiln_pack_destroy(lab->pack);
    while (lab->library_count > 0) {
        kiln_pack_destroy((KilnPack *)lab->libraries[--lab->library_count].pack);
    }
    kiln_engine_destroy(lab->engine);
    kiln_arena_release(&lab->arena);
    free(lab);
    return 0;
}

void lab_compile(Lab *lab, const char *const *documents) {
    Source sources[MOST_DOCUMENTS];
    size_t count = 0;
    for (; documents[count]; count++) {
        char *text = kiln_arena_copy(&lab->arena, documents[count], strlen(documents[count]));
        for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
            *quote = '"';
        }
        sources[count] = (Source){kiln_arena_print(&lab->arena, "%zu", count), text, strlen(text)};
    }
    lab->diagnostics = (Diagnostics){.arena = &lab->arena};
    CompileDesc desc = {lab->engine, sources, count, lab->libraries, lab->library_count};
    lab->bytes = compile_sources(&desc, &lab->diagnostics).pack;
}

const Diagnostic *lab_expect(Lab *lab, const char *expected) {
    const char *found = "";
    for (size_t i = 0; i < lab->diagnostics.count; i++) {
        const Diagnostic *item = &lab->diagnostics.items[i];
        found = kiln_arena_print(&lab->arena, "%s%s%s %s", found, i ? "; " : "", item->code,
                                 item->path);
        assert_non_null(item->hint);
    }
    for (size_t i = 0; i < lab->diagnostics.count && strcmp(found, expected) != 0; i++) {
        print_error("%s\n", lab->diagnostics.items[i].message);
    }
    assert_string_equal(found, expected);
    assert_int_equal(lab->diagnostics.errors, lab->diagnostics.count);
    assert_int_equal(lab->bytes.data != NULL, *expected == 0);
    return lab->diagnostics.items;
}

static void load(Lab *lab, KilnVariant variant) {
    lab_expect(lab, "");
    kiln_pack_destroy(lab->pack);
    KilnPackDesc desc = {lab->bytes, variant, lab->libraries, lab->library_count};
    KilnError error = {0};
    kiln_pack_load_with(lab->engine, &desc, &lab->pack, &error);
    assert_string_equal(error.message, "");
}

const void *lab_load(Lab *lab, KilnVariant variant, const char *id) {
    load(lab, variant);
    const KilnDocument *document = kiln_pack_find(lab->pack, "room");
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (strcmp(document->nodes[i].id, id) == 0) {
            return document->nodes[i].params;
        }
    }
    fail_msg("the room has no %s", id);
    return NULL;
}

const char *lab_shelve(Lab *lab, char digit) {
    char *hash = KILN_NEW(&lab->arena, char, KILN_HASH_DIGITS + 1);
    memset(hash, digit, KILN_HASH_DIGITS);
    load(lab, KILN_USUAL_VARIANT);
    lab->libraries[lab->library_count++] = (KilnLibrary){hash, lab->pack};
    lab->pack = NULL;
    return hash;
}
