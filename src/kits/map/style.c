#include "kits/map/style.h"

#include <string.h>

extern const KilnBlock kiln_map_art;

#define SLOT_ROW(name) {#name, offsetof(Style, name)},

static const struct {
    const char *name;
    size_t offset;
} slots[] = {STYLE_SLOTS(SLOT_ROW)};

static bool find_color(const KilnNode *palette, const char *name, KilnColor *color) {
    KilnSlot slot;
    for (uint32_t i = 0; palette && palette->block->slot(palette, i, &slot); i++) {
        if (strcmp(slot.name, name) == 0) {
            *color = slot.color;
            return true;
        }
    }
    return false;
}

const char *kiln_style_missing_slot(const KilnNode *palette) {
    for (size_t i = 0; i < KILN_COUNT(slots); i++) {
        if (!find_color(palette, slots[i].name, &(KilnColor){0})) {
            return slots[i].name;
        }
    }
    return NULL;
}

static KilnMaterial first_chosen(KilnMaterial art, KilnMaterial theme, KilnMaterial otherwise) {
    return art != KILN_MATERIAL_AUTO ? art : theme != KILN_MATERIAL_AUTO ? theme : otherwise;
}

const ArtParams *kiln_art_of(const KilnDocument *map) {
    return kiln_document_single(map, &kiln_map_art);
}

Style kiln_style_from(const ArtParams *art) {
    const ThemeParams *theme = art->theme.node->params;
    Style style = {
        .theme = theme,
        .seed = art->seed,
        .backdrops = art->backdrops.count > 0 ? art->backdrops : theme->backdrops,
        .ground = first_chosen(art->ground, theme->ground, KILN_MATERIAL_TURF),
        .ledges = first_chosen(art->ledges, theme->ledges, KILN_MATERIAL_WOOD),
    };
    for (size_t i = 0; i < KILN_COUNT(slots); i++) {
        KilnColor *color = (KilnColor *)((uint8_t *)&style + slots[i].offset);
        if (!find_color(art->palette.node, slots[i].name, color)) {
            find_color(theme->palette.node, slots[i].name, color);
        }
    }
    return style;
}
