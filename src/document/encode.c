// Writes a pack. Defaults are left out and documents are sorted, so that content has one encoding.
#include "document/engine.h"
#include "document/formula.h"
#include "document/pack.h"
#include "document/patch.h"
#include "document/unit.h"
#include "document/value.h"
#include "kiln/message.h"

#include <stdlib.h>
#include <string.h>

typedef struct Encoder {
    KilnWriter writer;
    const KilnEngine *engine;
    const KilnDocument **documents;
    uint32_t document_count;
    const KilnKit **kits; // Those in use, in order of first use.
    uint32_t kit_count;
} Encoder;

static void write_record(KilnWriter *writer, const KilnType *type, const void *record);

// As the difference from `previous`, which it then replaces.
static void write_pair(KilnWriter *writer, KilnUnit unit, KilnVec2 pair, KilnVec2 *previous) {
    KilnVec2 steps = {kiln_unit_to_steps(unit, pair.x), kiln_unit_to_steps(unit, pair.y)};
    kiln_write_signed(writer, (int64_t)steps.x - previous->x);
    kiln_write_signed(writer, (int64_t)steps.y - previous->y);
    *previous = steps;
}

// Unit zero is a name.
static void write_quantity(KilnWriter *writer, const KilnQuantity *quantity) {
    kiln_write_unsigned(writer, quantity->label ? 0 : quantity->unit);
    if (quantity->label) {
        kiln_write_text(writer, quantity->label);
    } else {
        kiln_write_signed(writer, kiln_unit_to_steps(quantity->unit, quantity->value));
    }
}

static void write_formula(KilnWriter *writer, const KilnFormula *formula) {
    kiln_write_unsigned(writer, formula->term_count);
    for (const KilnTerm *term = formula->terms; term < formula->terms + formula->term_count;
         term++) {
        kiln_write_unsigned(writer, term->operation);
        if (term->operation == KILN_OP_LITERAL) {
            write_quantity(writer, &term->literal);
        } else if (term->operation <= KILN_OP_DISTANCE) {
            kiln_write_text(writer, term->name);
        }
        if (term->operation == KILN_OP_DISTANCE) {
            kiln_write_text(writer, term->other);
        }
    }
}

static void write_number(KilnWriter *writer, const KilnValue *value) {
    KilnSource source = value->source == KILN_FROM_DRIVER ? KILN_FROM_CONSTANT : value->source;
    kiln_write_unsigned(writer, 2 * source + value->negated);
    if (source == KILN_FROM_CONSTANT || source == KILN_FROM_FORMULA) {
        kiln_write_signed(writer, kiln_unit_to_steps(value->unit, value->constant));
    }
    if (source == KILN_FROM_CURVE) {
        kiln_write_text(writer, value->sampled.name);
    } else if (source != KILN_FROM_CONSTANT) {
        write_formula(writer, value->formula);
    }
}

static void write_action(KilnWriter *writer, const KilnAction *action) {
    kiln_write_text(writer, action->text);
    kiln_write_unsigned(writer, action->has_argument);
    if (action->has_argument) {
        write_quantity(writer, &action->given);
    }
}

static void write_value(KilnWriter *writer, const KilnField *field, const KilnType *type,
                        const void *value, KilnVec2 *previous) {
    switch (type->kind) {
    case KILN_TYPE_BOOL:
        kiln_write_unsigned(writer, *(const bool *)value);
        break;
    case KILN_TYPE_NUMBER:
        kiln_write_signed(writer,
                          kiln_unit_to_steps(kiln_field_unit(field), *(const int32_t *)value));
        break;
    case KILN_TYPE_VEC2:
        write_pair(writer, kiln_field_unit(field), *(const KilnVec2 *)value, previous);
        break;
    case KILN_TYPE_ENUM:
        kiln_write_unsigned(writer, *(const uint32_t *)value);
        break;
    case KILN_TYPE_COLOR:
        kiln_write_bytes(writer, value, sizeof(KilnColor));
        break;
    case KILN_TYPE_INK: {
        const KilnInk *ink = value;
        kiln_write_text(writer, ink->slot ? ink->slot : "");
        kiln_write_bytes(writer, &ink->color, ink->slot ? 0 : sizeof ink->color);
        break;
    }
    case KILN_TYPE_TEXT:
    case KILN_TYPE_NAME:
    case KILN_TYPE_REF:
    case KILN_TYPE_WIRE:
    case KILN_TYPE_TARGET:
        kiln_write_text(writer, *(const char *const *)value);
        break;
    case KILN_TYPE_QUANTITY:
        write_quantity(writer, value);
        break;
    case KILN_TYPE_VALUE:
        write_number(writer, value);
        break;
    case KILN_TYPE_ACTION:
        write_action(writer, value);
        break;
    case KILN_TYPE_RECORD:
        write_record(writer, type, value);
        break;
    case KILN_TYPE_LIST:
    case KILN_TYPE_TABLE: {
        KilnList list = kiln_list_get(value);
        kiln_write_unsigned(writer, list.count);
        for (uint32_t i = 0; i < list.count; i++) {
            const void *item = KILN_OFFSET(list.items, i * type->item->size);
            write_value(writer, field, type->item, item, previous);
        }
        break;
    }
    case KILN_TYPE_OPTIONAL:
        write_value(writer, field, type->item, KILN_OFFSET(value, type->item_offset), previous);
        break;
    case KILN_TYPE_ARRAY:
    case KILN_TYPE_RANDOM:
        break;
    }
}

static void write_record(KilnWriter *writer, const KilnType *type, const void *record) {
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        const void *value = KILN_OFFSET(record, field->offset);
        if (kiln_field_applies(field, type, record) && !kiln_field_is_default(field, value)) {
            kiln_write_unsigned(writer, field->id);
            write_value(writer, field, field->type, value, &(KilnVec2){0});
        }
    }
    kiln_write_unsigned(writer, 0);
}

static void write_identity(Encoder *encoder, const KilnKit *kit, uint16_t id) {
    uint32_t index = 0;
    while (index < encoder->kit_count && encoder->kits[index] != kit) {
        index++;
    }
    if (index == encoder->kit_count) {
        encoder->kits[encoder->kit_count++] = kit;
    }
    kiln_write_unsigned(&encoder->writer, index);
    kiln_write_unsigned(&encoder->writer, id);
}

static void write_patch(KilnWriter *writer, const KilnPatch *patch) {
    const KilnType *type = patch->node->block->params;
    kiln_write_unsigned(writer, patch->axis);
    kiln_write_unsigned(writer, patch->level);
    kiln_write_unsigned(writer, patch->node->index);
    for (uint32_t row = 0; row < type->count; row++) {
        const KilnField *field = &type->fields[row];
        if (patch->rows >> row & 1) {
            kiln_write_unsigned(writer, field->id);
            write_value(writer, field, field->type, KILN_OFFSET(patch->params, field->offset),
                        &(KilnVec2){0});
        }
    }
    kiln_write_unsigned(writer, 0);
}

static void write_document(Encoder *encoder, const KilnDocument *document) {
    KilnWriter *writer = &encoder->writer;
    write_identity(encoder, kiln_engine_kind_kit(encoder->engine, document->kind),
                   document->kind->id);
    write_record(writer, &KilnHeader_type, &document->header);
    kiln_write_unsigned(writer, document->node_count);
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        write_identity(encoder, kiln_engine_block_kit(encoder->engine, node->block),
                       node->block->id);
        kiln_write_text(writer, node->id);
        write_record(writer, node->block->params, node->params);
    }
    kiln_write_unsigned(writer, document->mirrorable);
    kiln_write_unsigned(writer, document->patch_count);
    for (uint32_t i = 0; i < document->patch_count; i++) {
        write_patch(writer, &document->patches[i]);
    }
    if (document->kind->groups) {
        kiln_write_text(writer, document->groups);
    }
}

static void write_body(Encoder *encoder) {
    KilnWriter *writer = &encoder->writer;
    int32_t engine_needed = 1;
    for (uint32_t i = 0; i < encoder->document_count; i++) {
        engine_needed = kiln_max(engine_needed, encoder->documents[i]->header.engine);
    }
    kiln_write_bytes(writer, KILN_PACK_MAGIC, KILN_PACK_MAGIC_SIZE);
    kiln_write_unsigned(writer, KILN_PACK_FORMAT);
    kiln_write_unsigned(writer, (uint64_t)engine_needed);
    kiln_write_unsigned(writer, KILN_ENGINE_SIM);

    kiln_write_unsigned(writer, encoder->kit_count);
    for (uint32_t i = 0; i < encoder->kit_count; i++) {
        kiln_write_text(writer, encoder->kits[i]->name);
        kiln_write_unsigned(writer, encoder->kits[i]->version);
    }
    kiln_write_unsigned(writer, encoder->document_count);
    for (uint32_t i = 0; i < encoder->document_count; i++) {
        write_document(encoder, encoder->documents[i]);
    }
}

static int compare_ids(const void *a, const void *b) {
    return strcmp((*(const KilnDocument *const *)a)->header.id,
                  (*(const KilnDocument *const *)b)->header.id);
}

void kiln_pack_checksum(KilnBytes body, uint8_t checksum[KILN_PACK_CHECKSUM_SIZE]) {
    uint64_t hash = kiln_hash_bytes(KILN_HASH_START, body.data, body.size);
    for (int i = 0; i < KILN_PACK_CHECKSUM_SIZE; i++) {
        checksum[i] = (uint8_t)(hash >> 8 * i);
    }
}

KilnBytes kiln_pack_encode(const KilnPack *pack, KilnArena *arena) {
    Encoder encoder = {.engine = pack->engine, .document_count = pack->count};
    encoder.documents = KILN_NEW(arena, const KilnDocument *, pack->count);
    encoder.kits = KILN_NEW(arena, const KilnKit *, pack->engine->kit_count);
    if (!encoder.documents || !encoder.kits) {
        return (KilnBytes){0};
    }
    for (uint32_t i = 0; i < pack->count; i++) {
        encoder.documents[i] = &pack->documents[i];
    }
    qsort(encoder.documents, pack->count, sizeof *encoder.documents, compare_ids);

    // One pass finds the kits, which are listed first; the next finds the size.
    write_body(&encoder);
    encoder.writer = (KilnWriter){0};
    write_body(&encoder);

    KilnBytes body = {.size = encoder.writer.size};
    uint8_t *data = KILN_NEW(arena, uint8_t, body.size + KILN_PACK_CHECKSUM_SIZE);
    if (!data) {
        return (KilnBytes){0};
    }
    encoder.writer = (KilnWriter){data, body.size};
    write_body(&encoder);
    body.data = data;
    kiln_pack_checksum(body, data + body.size);
    return (KilnBytes){data, body.size + KILN_PACK_CHECKSUM_SIZE};
}
