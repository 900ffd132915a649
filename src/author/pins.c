// Pins the libraries that a document's surroundings give it, as its author would have by hand.
#include "author/draft.h"

#include <string.h>

// A table is in order of name.
static const KilnUse *insert_pin(Draft *draft, KilnUse pin) {
    KilnUses *uses = &draft->document->header.uses;
    KilnUse *items = KILN_NEW(draft->reader.arena, KilnUse, uses->count + 1);
    uint32_t place = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        bool before = strcmp(uses->items[i].name, pin.name) < 0;
        items[before ? i : i + 1] = uses->items[i];
        place += before;
    }
    items[place] = pin;
    *uses = (KilnUses){items, uses->count + 1};
    return &items[place];
}

static void refuse_hand_pin(Draft *draft, const KilnUse *pin) {
    Reader *reader = &draft->reader;
    Diagnostic diagnostic = {
        .code = "stale-pin",
        .message = kiln_arena_print(
            reader->arena, "the manifest names %s too, and it now has another hash", pin->name),
        .hint = "Remove this pin. The manifest's libraries are pinned for you."};
    reader_report(reader, &(Path){&(Path){NULL, "uses"}, pin->name}, NULL, diagnostic);
}

void draft_take_pins(Compiler *compiler, Draft *draft) {
    const Setting *setting = draft->home.source->setting;
    KilnUses pins = setting ? setting->pins : (KilnUses){0};
    for (uint32_t i = 0; i < pins.count; i++) {
        const KilnUse *pin = &pins.items[i];
        KilnUse *own = (KilnUse *)kiln_document_pin(draft->document, pin->name, strlen(pin->name));
        if (!own) {
            insert_pin(draft, *pin);
        } else if (*pin->hash && strcmp(own->hash, pin->hash) != 0) {
            refuse_hand_pin(draft, pin);
            own->hash = pin->hash;
        }
    }

    // A library with no hash has had its faults reported, so references into it pass in silence.
    for (uint32_t i = 0; i < pins.count; i++) {
        const KilnUse *pin = &pins.items[i];
        if (!*pin->hash) {
            const KilnUse *use = kiln_document_pin(draft->document, pin->name, strlen(pin->name));
            reader_mark_unread(&draft->reader, KILN_PLACE(*use));
            compiler->stranded = true;
        }
    }
}

const char *draft_pin_further(Draft *draft, const char *hash) {
    const Setting *setting = draft->home.source->setting;
    const KilnUses *known = setting ? setting->known : NULL;
    for (uint32_t i = 0; known && i < known->count; i++) {
        const KilnUse *pin = &known->items[i];
        if (strcmp(pin->hash, hash) == 0 &&
            !kiln_document_pin(draft->document, pin->name, strlen(pin->name))) {
            return insert_pin(draft, *pin)->name;
        }
    }
    return NULL;
}
