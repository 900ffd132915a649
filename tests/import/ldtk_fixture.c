#include "ldtk_fixture.h"

#include <string.h>

enum { USUAL_GRID = 10 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *cells_text(const char *rows) {
    const char *cells = "";
    size_t count = 0;
    for (const char *next = rows; *next; next++) {
        if (*next != '/') {
            cells = format("%s%s%c", cells, count++ ? "," : "", *next == '.' ? '0' : *next);
        }
    }
    size_t columns = strcspn(rows, "/");
    return format("'__type': 'IntGrid', '__cWid': %zu, '__cHei': %zu, 'intGridCsv': [%s]", columns,
                  columns ? count / columns : 0, cells);
}

static const char *contents_text(const Layer *layer) {
    if (layer->rows) {
        return cells_text(layer->rows);
    }
    if (layer->entities) {
        return format("'__type': 'Entities', 'entityInstances': [%s]", layer->entities);
    }
    return layer->tiles ? format("'__type': 'Tiles', 'gridTiles': [%s]", layer->tiles)
                        : "'__type': 'AutoLayer'";
}

const char *level_text(const char *name, const Layer *layers) {
    const char *list = "";
    for (size_t i = 0; layers[i].name; i++) {
        const Layer *layer = &layers[i];
        list = format("%s%s\n{'__identifier': '%s', 'layerDefUid': %zu, '__gridSize': %d, "
                      "'__pxTotalOffsetX': %d, '__pxTotalOffsetY': %d, '__tilesetDefUid': 99, "
                      "'visible': false, 'autoLayerTiles': [%s], %s}",
                      list, i ? "," : "", layer->name, i, layer->grid ? layer->grid : USUAL_GRID,
                      layer->offset_x, layer->offset_y, or_empty(layer->auto_tiles),
                      contents_text(layer));
    }
    return format("{'identifier': '%s', 'worldX': 700, 'worldY': -300, 'pxWid': 100, "
                  "'pxHei': 100, 'layerInstances': [%s]}",
                  name, list);
}

const char *definitions_text(const Layer *layers, const char *tileset) {
    const char *list = "";
    for (size_t i = 0; layers[i].name; i++) {
        list = format("%s%s{'uid': %zu, 'intGridValues': [%s]%s}", list, i ? "," : "", i,
                      or_empty(layers[i].values), or_empty(layers[i].definition));
    }
    return format("'defs': {'layers': [%s], 'tilesets': [{'uid': 99%s}], "
                  "'entities': [{'identifier': 'Player'}]}",
                  list, tileset);
}

const char *write_project(const Layer *layers, const char *rest) {
    return write_text("game.ldtk", format("{%s, %s}", definitions_text(layers, ""), rest));
}

const char *write_tagged_level(const Layer *layers, const char *tileset) {
    return write_text("game.ldtk", format("{%s, 'levels': [%s]}", definitions_text(layers, tileset),
                                          level_text("Only", layers)));
}

const char *write_level(const Layer *layers) {
    return write_tagged_level(layers, "");
}

const Level *import_layers(const Layer *layers) {
    return import_file(write_level(layers), (LevelOptions){0});
}
