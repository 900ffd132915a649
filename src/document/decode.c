// Reads a pack's bytes into documents. It trusts nothing, and leaves the rules to the validator.
#include "document/engine.h"
#include "document/formula.h"
#include "document/pack.h"
#include "document/patch.h"
#include "document/unit.h"
#include "document/value.h"
#include "kiln/message.h"

#include <string.h>

// Left-out defaults let a few bytes stand for a large struct, so memory has its own limit.
enum { MOST_DECODED_MEGABYTES = 48, MOST_KITS = 64 };

// A row's default, as it was last worked out.
typedef struct Usual {
    const KilnField *field;
    uint8_t value[sizeof(KilnValue)];
} Usual;

typedef struct Decoder {
    KilnReader reader;
    KilnArena *arena;
    size_t budget;
    bool over_budget;
    const KilnKit *kits[MOST_KITS];
    uint32_t kit_count;
    Usual usual[KILN_ROWS_KEPT];
} Decoder;

static void read_record(Decoder *decoder, const KilnType *type, void *record);

static void *allocate(Decoder *decoder, uint32_t count, size_t size) {
    decoder->over_budget |= count * size > decoder->budget;
    void *memory = decoder->over_budget ? NULL : kiln_arena_alloc(decoder->arena, count, size);
    decoder->budget -= memory ? count * size : 0;
    decoder->reader.failed |= !memory;
    return memory;
}

static void read_color(KilnReader *reader, KilnColor *color) {
    const uint8_t *bytes = kiln_read_bytes(reader, sizeof *color);
    if (bytes) {
        memcpy(color, bytes, sizeof *color);
    }
}

static KilnVec2 read_pair(KilnReader *reader, KilnUnit unit, KilnVec2 *previous) {
    previous->x = kiln_saturate((int64_t)previous->x + kiln_read_signed(reader));
    previous->y = kiln_saturate((int64_t)previous->y + kiln_read_signed(reader));
    return (KilnVec2){kiln_unit_from_steps(unit, previous->x),
                      kiln_unit_from_steps(unit, previous->y)};
}

static KilnQuantity read_quantity(Decoder *decoder) {
    KilnUnit unit = (KilnUnit)kiln_read_unsigned(&decoder->reader, KILN_UNIT_RATIO);
    if (unit != KILN_UNIT_NONE) {
        return (KilnQuantity){unit, kiln_unit_from_steps(unit, kiln_read_signed(&decoder->reader))};
    }
    const char *label = kiln_read_text(&decoder->reader, decoder->arena);
    decoder->reader.failed |= !kiln_is_name(label, false);
    return (KilnQuantity){KILN_UNIT_RATIO, .label = label};
}

static const char *read_path(Decoder *decoder) {
    const char *path = kiln_read_text(&decoder->reader, decoder->arena);
    decoder->reader.failed |= !kiln_is_path(path);
    return path;
}

static KilnFormula *read_formula(Decoder *decoder) {
    uint32_t count = kiln_read_unsigned(&decoder->reader, KILN_MAX_TERMS);
    KilnFormula *formula = allocate(decoder, 1, sizeof *formula);
    KilnTerm *terms = allocate(decoder, count, sizeof *terms);
    if (!formula || !terms) {
        return NULL;
    }
    for (KilnTerm *term = terms; term < terms + count; term++) {
        term->operation = (KilnOperation)kiln_read_unsigned(&decoder->reader, KILN_OP_COUNT - 1);
        if (term->operation == KILN_OP_LITERAL) {
            term->literal = read_quantity(decoder);
        } else if (term->operation <= KILN_OP_DISTANCE) {
            term->name = read_path(decoder);
        }
        if (term->operation == KILN_OP_DISTANCE) {
            term->other = read_path(decoder);
        }
    }
    *formula = (KilnFormula){terms, count};
    return formula;
}

static KilnValue read_number(Decoder *decoder, const KilnField *field) {
    KilnValue value = kiln_value_constant(field, 0);
    uint32_t form = kiln_read_unsigned(&decoder->reader, 2 * KILN_FROM_CURVE + 1);
    value.source = (KilnSource)(form / 2);
    value.negated = form % 2;
    value.constant = kiln_clamp(0, value.low, value.high);
    if (value.source == KILN_FROM_CONSTANT || value.source == KILN_FROM_FORMULA) {
        value.constant = kiln_unit_from_steps(value.unit, kiln_read_signed(&decoder->reader));
    }
    if (value.source == KILN_FROM_CURVE) {
        value.sampled.name = read_path(decoder);
    } else if (value.source != KILN_FROM_CONSTANT) {
        value.formula = read_formula(decoder);
    }
    return value;
}

static KilnAction read_action(Decoder *decoder) {
    KilnAction action = {read_path(decoder)};
    action.has_argument = kiln_read_unsigned(&decoder->reader, 1);
    if (action.has_argument) {
        action.given = read_quantity(decoder);
    }
    return action;
}

static void read_value(Decoder *decoder, const KilnField *field, const KilnType *type, void *value,
                       KilnVec2 *previous) {
    KilnReader *reader = &decoder->reader;
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        *(bool *)value = kiln_read_unsigned(reader, 1);
        break;
    case KILN_TYPE_NUMBER:
        *(int32_t *)value = kiln_unit_from_steps(kiln_field_unit(field), kiln_read_signed(reader));
        break;
    case KILN_TYPE_VEC2:
        *(KilnVec2 *)value = read_pair(reader, kiln_field_unit(field), previous);
        break;
    case KILN_TYPE_ENUM:
        *(uint32_t *)value = kiln_read_unsigned(reader, type->count - 1);
        break;
    case KILN_TYPE_COLOR:
        read_color(reader, value);
        break;
    case KILN_TYPE_INK: {
        KilnInk *ink = value;
        const char *slot = kiln_read_text(reader, decoder->arena);
        *ink = (KilnInk){.slot = *slot ? slot : NULL};
        if (!ink->slot) {
            read_color(reader, &ink->color);
        }
        break;
    }
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
    case KILN_TYPE_REF:
    case KILN_TYPE_WIRE:
    case KILN_TYPE_TARGET:
        *(const char **)value = kiln_read_text(reader, decoder->arena);
        break;
    case KILN_TYPE_QUANTITY:
        *(KilnQuantity *)value = read_quantity(decoder);
        break;
    case KILN_TYPE_VALUE:
        *(KilnValue *)value = read_number(decoder, field);
        break;
    case KILN_TYPE_ACTION:
        *(KilnAction *)value = read_action(decoder);
        break;
    case KILN_TYPE_RECORD:
        read_record(decoder, type, value);
        break;
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE: {
        uint32_t count = kiln_read_unsigned(reader, field->most);
        void *items = allocate(decoder, count, type->item->size);
        for (uint32_t i = 0; i < count && !reader->failed; i++) {
            read_value(decoder, field, type->item, KILN_OFFSET(items, i * type->item->size),
                       previous);
        }
        kiln_list_set(value, (KilnList){items, count});
        break;
    }
    case KILN_TYPE_OPTIONAL:
        *(bool *)value = true;
        read_value(decoder, field, type->item, KILN_OFFSET(value, type->item_offset), previous);
        break;
    case KILN_TYPE_ARRAY:
    case KILN_TYPE_RANDOM:
        break;
    }
}

static void reset_field(Decoder *decoder, const KilnField *field, void *value) {
    Usual *usual = &decoder->usual[kiln_row_place(field)];
    if (usual->field == field) {
        memcpy(value, usual->value, field->type->size);
        return;
    }
    kiln_field_reset(field, value);
    if (field->def && field->type->size <= sizeof usual->value) {
        usual->field = field;
        memcpy(usual->value, value, field->type->size);
    }
}

// Ids rise in the pack as they do in the table, so one pass matches them up.
static void read_record(Decoder *decoder, const KilnType *type, void *record) {
    KilnReader *reader = &decoder->reader;
    uint32_t id = kiln_read_unsigned(reader, UINT16_MAX);
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        void *value = KILN_OFFSET(record, field->offset);
        bool applies = kiln_field_applies(field, type, record);
        if (applies && field->id == id) {
            read_value(decoder, field, field->type, value, &(KilnVec2){0});
            id = kiln_read_unsigned(reader, UINT16_MAX);
        } else {
            reset_field(decoder, field, value);
            reader->failed |= applies && kiln_field_required(field);
        }
    }
    reader->failed |= id != 0;
}

static const KilnKit *read_kit(Decoder *decoder) {
    uint32_t index = kiln_read_unsigned(&decoder->reader, MOST_KITS);
    static const KilnKit none = {0};
    return index < decoder->kit_count ? decoder->kits[index] : &none;
}

static void read_node(Decoder *decoder, KilnNode *node) {
    const KilnKit *kit = read_kit(decoder);
    uint32_t id = kiln_read_unsigned(&decoder->reader, UINT16_MAX);
    for (uint32_t i = 0; i < kit->block_count; i++) {
        node->block = kit->blocks[i]->id == id ? kit->blocks[i] : node->block;
    }
    node->id = kiln_read_text(&decoder->reader, decoder->arena);
    void *params = node->block ? allocate(decoder, 1, node->block->params->size) : NULL;
    if (params) {
        read_record(decoder, node->block->params, params);
    }
    node->params = params;
    decoder->reader.failed |= !params;
}

static void read_patch(Decoder *decoder, const KilnDocument *document, KilnPatch *patch) {
    KilnReader *reader = &decoder->reader;
    patch->axis =
        (KilnAxis)kiln_read_unsigned(reader, document->mirrorable ? KILN_BY_MIRROR : KILN_BY_TIER);
    patch->level = kiln_read_unsigned(reader, patch->axis == KILN_BY_GORE   ? KILN_GORE_EXTREME
                                              : patch->axis == KILN_BY_TIER ? KILN_TIER_HIGH
                                                                            : 0);
    patch->node = &document->nodes[kiln_read_unsigned(reader, document->node_count - 1)];
    const KilnType *type = patch->node->block->params;
    patch->params = allocate(decoder, 1, type->size);

    uint32_t id = kiln_read_unsigned(reader, UINT16_MAX);
    for (uint32_t row = 0; row < type->count && patch->params; row++) {
        const KilnField *field = &type->fields[row];
        if (field->id == id && kiln_field_applies(field, type, patch->node->params)) {
            read_value(decoder, field, field->type, KILN_OFFSET(patch->params, field->offset),
                       &(KilnVec2){0});
            patch->rows |= (uint64_t)1 << row;
            id = kiln_read_unsigned(reader, UINT16_MAX);
        }
    }
    reader->failed |= id != 0;
}

static void read_variants(Decoder *decoder, KilnDocument *document) {
    enum { PATCHES_EACH = 7 }; // Three levels of gore, three tiers and the mirror.
    KilnReader *reader = &decoder->reader;
    document->mirrorable = kiln_read_unsigned(reader, document->kind->playable);
    document->patch_count = kiln_read_unsigned(reader, PATCHES_EACH * document->node_count);
    KilnPatch *patches = allocate(decoder, document->patch_count, sizeof *patches);
    for (uint32_t i = 0; i < document->patch_count && !reader->failed; i++) {
        read_patch(decoder, document, &patches[i]);
    }
    document->patches = patches;
}

static void read_document(Decoder *decoder, KilnDocument *document) {
    const KilnKit *kit = read_kit(decoder);
    uint32_t id = kiln_read_unsigned(&decoder->reader, UINT16_MAX);
    for (uint32_t i = 0; i < kit->kind_count; i++) {
        document->kind = kit->kinds[i]->id == id ? kit->kinds[i] : document->kind;
    }
    decoder->reader.failed |= !document->kind;
    read_record(decoder, &KilnHeader_type, &document->header);

    document->node_count = kiln_read_unsigned(&decoder->reader, 2 * KILN_MAX_BLOCKS);
    KilnNode *nodes = allocate(decoder, document->node_count, sizeof *nodes);
    for (uint32_t i = 0; i < document->node_count && !decoder->reader.failed; i++) {
        nodes[i] = (KilnNode){.document = document, .index = i};
        read_node(decoder, &nodes[i]);
    }
    document->nodes = nodes;
    if (!decoder->reader.failed) {
        read_variants(decoder, document);
        document->groups =
            document->kind->groups ? kiln_read_text(&decoder->reader, decoder->arena) : NULL;
    }
}

static KilnStatus read_needs(Decoder *decoder, KilnPack *pack, KilnError *error) {
    const KilnEngine *engine = pack->engine;
    KilnReader *reader = &decoder->reader;
    unsigned format = kiln_read_unsigned(reader, UINT32_MAX);
    if (format > KILN_PACK_FORMAT) {
        return kiln_fail(error, KILN_TOO_NEW, "the pack is in format %u, and this engine reads %d",
                         format, KILN_PACK_FORMAT);
    }
    unsigned api = pack->needs_api = kiln_read_unsigned(reader, UINT32_MAX);
    unsigned sim = pack->needs_sim = kiln_read_unsigned(reader, UINT32_MAX);
    if (api > KILN_ENGINE_API || sim > KILN_ENGINE_SIM) {
        return kiln_fail(error, KILN_TOO_NEW,
                         "the pack needs engine %u and simulation %u, and these are %d and %d", api,
                         sim, KILN_ENGINE_API, KILN_ENGINE_SIM);
    }
    reader->failed |= format == 0;

    uint32_t count = kiln_read_unsigned(reader, MOST_KITS);
    while (decoder->kit_count < count) {
        const char *name = kiln_read_text(reader, decoder->arena);
        unsigned version = kiln_read_unsigned(reader, UINT32_MAX);
        reader->failed |= !kiln_is_name(name, true);
        if (reader->failed) {
            break;
        }
        const KilnKit *kit = NULL;
        for (uint32_t i = 0; i < engine->kit_count; i++) {
            kit = strcmp(engine->kits[i]->name, name) == 0 ? engine->kits[i] : kit;
        }
        if (!kit || kit->version < version) {
            return kiln_fail(error, KILN_TOO_NEW, "the pack needs version %u of the %s kit",
                             version, name);
        }
        decoder->kits[decoder->kit_count++] = kit;
    }
    return KILN_OK;
}

bool kiln_looks_like_pack(KilnBytes bytes) {
    size_t size = bytes.size < KILN_PACK_MAGIC_SIZE ? bytes.size : KILN_PACK_MAGIC_SIZE;
    return size > 0 && memcmp(bytes.data, KILN_PACK_MAGIC, size) == 0;
}

static bool is_whole(KilnBytes bytes) {
    if (bytes.size < KILN_PACK_MAGIC_SIZE + KILN_PACK_CHECKSUM_SIZE) {
        return false;
    }
    uint8_t checksum[KILN_PACK_CHECKSUM_SIZE];
    KilnBytes body = {bytes.data, bytes.size - sizeof checksum};
    kiln_pack_checksum(body, checksum);
    return memcmp(checksum, body.data + body.size, sizeof checksum) == 0;
}

KilnStatus kiln_pack_decode(KilnPack *pack, KilnBytes bytes, KilnError *error) {
    if (bytes.size > KILN_MAX_PACK_BYTES) {
        return kiln_fail(error, KILN_TOO_LARGE, "the pack is over the limit of 5 MB");
    }
    if (!kiln_looks_like_pack(bytes)) {
        return kiln_fail(error, KILN_CORRUPT, "this is not a pack, or its start has been altered");
    }
    if (!is_whole(bytes)) {
        return kiln_fail(error, KILN_CORRUPT,
                         "the pack is cut short or altered: its checksum differs");
    }
    Decoder decoder = {
        .reader.rest = {bytes.data + KILN_PACK_MAGIC_SIZE,
                        bytes.size - KILN_PACK_MAGIC_SIZE - KILN_PACK_CHECKSUM_SIZE},
        .arena = &pack->arena,
        .budget = (size_t)MOST_DECODED_MEGABYTES << 20,
    };
    KilnStatus status = read_needs(&decoder, pack, error);
    if (status != KILN_OK) {
        return status;
    }

    KilnReader *reader = &decoder.reader;
    pack->count = kiln_read_unsigned(reader, KILN_MAX_DOCUMENTS);
    pack->documents = allocate(&decoder, pack->count, sizeof *pack->documents);
    for (uint32_t i = 0; i < pack->count && !reader->failed; i++) {
        KilnDocument *document = &pack->documents[i];
        read_document(&decoder, document);
        reader->failed |= i > 0 && strcmp(document[-1].header.id, document->header.id) >= 0;
    }
    if (decoder.over_budget) {
        return kiln_fail(error, KILN_TOO_LARGE,
                         "the pack needs more than the limit of %d MB to load",
                         MOST_DECODED_MEGABYTES);
    }
    if (reader->failed || reader->rest.size > 0) {
        return kiln_fail(error, KILN_CORRUPT, "the pack is malformed near byte %zu",
                         (size_t)(reader->rest.data - bytes.data));
    }
    return KILN_OK;
}
