// Parses Tiled's XML into the tree that its JSON would give.
#include "import/tiled/file.h"

#include "base/text.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum Form {
    FORM_ITEM,   // An object in the parent's array `key`.
    FORM_MEMBER, // An object that is the parent's `key`.
    FORM_FLAG,   // The parent's `key` is true.
    FORM_POINTS, // The parent's `key` is the text of the points.
    FORM_INLINE, // Its attributes, prefixed with `key`, and its children are the parent's own.
    FORM_CELL,   // One more value of the comma-separated data.
} Form;

typedef struct Rule {
    const char *parents, *element;
    Form form;
    const char *key;
    const char *type; // What JSON calls this kind of layer.
} Rule;

// An element with no rule says nothing about geometry, and is passed over with its children.
static const Rule rules[] = {
    {"data chunk", "tile", FORM_CELL},
    {"objectgroup", "object", FORM_ITEM, "objects"},
    {"map", "tileset", FORM_ITEM, "tilesets"},
    {"map group", "layer", FORM_ITEM, "layers", "tilelayer"},
    {"map group", "objectgroup", FORM_ITEM, "layers", "objectgroup"},
    {"map group", "imagelayer", FORM_ITEM, "layers", "imagelayer"},
    {"map group", "group", FORM_ITEM, "layers", "group"},
    {"layer", "data", FORM_INLINE, ""},
    {"data", "chunk", FORM_ITEM, "chunks"},
    {"object", "ellipse", FORM_FLAG, "ellipse"},
    {"object", "capsule", FORM_FLAG, "capsule"},
    {"object", "point", FORM_FLAG, "point"},
    {"object", "text", FORM_FLAG, "text"},
    {"object", "polygon", FORM_POINTS, "polygon"},
    {"object", "polyline", FORM_POINTS, "polyline"},
    {"tileset", "tileoffset", FORM_MEMBER, "tileoffset"},
    {"tileset", "tile", FORM_ITEM, "tiles"},
    {"tileset tile", "image", FORM_INLINE, "image"},
    {"tile", "objectgroup", FORM_MEMBER, "objectgroup"},
    {"template", "tileset", FORM_MEMBER, "tileset"},
    {"template", "object", FORM_MEMBER, "object"},
    {"group layer objectgroup object tileset tile", "properties", FORM_INLINE, ""},
    {"properties", "property", FORM_ITEM, "properties"},
};

typedef struct OpenElement {
    const char *name; // NULL when its children are passed over.
    json_t *object;
} OpenElement;

typedef struct Parser {
    Tree *file;
    const char *kind; // What its root element should be.
    XML_Parser expat;
    OpenElement open[MAX_JSON_DEPTH];
    int depth;
    size_t node_count;
    FILE *stream; // Gathers the text of the innermost element that has any use for it.
    char *text;
    size_t text_size;
} Parser;

static size_t current_offset(const Parser *parser) {
    XML_Index offset = XML_GetCurrentByteIndex(parser->expat);
    return offset < 0 ? 0 : (size_t)offset;
}

static void refuse(Parser *parser, const char *code, const char *message, const char *hint) {
    TreeReader *reader = parser->file->reader;
    if (!reader->failed) {
        Diagnostic diagnostic = {.code = code, .message = message, .hint = hint};
        source_report_at(&parser->file->source, current_offset(parser), diagnostic,
                         reader->diagnostics);
        reader->failed = true;
        XML_StopParser(parser->expat, XML_FALSE);
    }
}

static void refuse_past_limit(Parser *parser, const char *code, int limit, const char *things) {
    KilnArena *arena = parser->file->reader->diagnostics->arena;
    refuse(parser, code,
           kiln_arena_print(arena, "the file is over the limit of %d %s", limit, things),
           "Flatten or split the map.");
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static void copy_attributes(Parser *parser, json_t *object, const char *prefix,
                            const char **attributes) {
    for (; *attributes; attributes += 2) {
        const char *key = attributes[0];
        if (*prefix) {
            key = strcmp(key, "source") == 0
                      ? prefix
                      : kiln_arena_print(parser->file->reader->arena, "%s%s", prefix, key);
        }
        json_object_set_new(object, key, json_string(attributes[1]));
    }
}

static json_t *new_node(Parser *parser, const char **attributes, const char *type) {
    if (++parser->node_count > TILED_MAX_NODES) {
        refuse_past_limit(parser, "too-large", TILED_MAX_NODES, "elements");
    }
    json_t *node = json_object();
    json_object_set_new(node, "@", json_integer((json_int_t)current_offset(parser)));
    copy_attributes(parser, node, "", attributes);
    if (type) {
        json_object_set_new(node, "type", json_string(type));
    }
    return node;
}

// Returns the object that the element's children belong to, or NULL if it has no use for any.
static json_t *apply(Parser *parser, const Rule *rule, json_t *parent, const char **attributes) {
    json_t *node = NULL;
    switch (rule->form) {
    case FORM_ITEM:
        if (!json_is_array(json_object_get(parent, rule->key))) {
            json_object_set_new(parent, rule->key, json_array());
        }
        node = new_node(parser, attributes, rule->type);
        json_array_append_new(json_object_get(parent, rule->key), node);
        break;
    case FORM_MEMBER:
        node = new_node(parser, attributes, NULL);
        json_object_set_new(parent, rule->key, node);
        break;
    case FORM_FLAG:
        json_object_set_new(parent, rule->key, json_true());
        break;
    case FORM_POINTS:
        json_object_set_new(parent, rule->key, json_string(attribute(attributes, "points", "")));
        break;
    case FORM_INLINE:
        copy_attributes(parser, parent, rule->key, attributes);
        node = parent;
        break;
    case FORM_CELL:
        fprintf(parser->stream, "%s,", attribute(attributes, "gid", "0"));
        break;
    }
    return node;
}

static OpenElement open_child(Parser *parser, OpenElement parent, const char *name,
                              const char **attributes) {
    for (size_t i = 0; parent.name && i < KILN_COUNT(rules); i++) {
        const Rule *rule = &rules[i];
        if (strcmp(rule->element, name) == 0 && kiln_words_contain(rule->parents, parent.name)) {
            json_t *object = apply(parser, rule, parent.object, attributes);
            return (OpenElement){object ? rule->element : NULL, object};
        }
    }
    return (OpenElement){0};
}

// The field that an element's text goes to, or NULL.
static const char *text_key(OpenElement element) {
    if (!element.name) {
        return NULL;
    }
    if (strcmp(element.name, "property") == 0) {
        return "value";
    }
    return kiln_words_contain("data chunk", element.name) ? "data" : NULL;
}

static void start_element(void *context, const char *name, const char **attributes) {
    Parser *parser = context;
    Tree *file = parser->file;
    if (parser->depth == MAX_JSON_DEPTH) {
        refuse_past_limit(parser, "too-deep", MAX_JSON_DEPTH, "levels of nesting");
        return;
    }
    OpenElement element;
    if (parser->depth == 0) {
        file->root = new_node(parser, attributes, name);
        element = (OpenElement){strcmp(name, parser->kind) == 0 ? parser->kind : NULL, file->root};
    } else {
        element = open_child(parser, parser->open[parser->depth - 1], name, attributes);
    }
    if (text_key(element)) {
        fseek(parser->stream, 0, SEEK_SET);
    }
    parser->open[parser->depth++] = element;
}

static void add_text(void *context, const char *text, int length) {
    Parser *parser = context;
    if (text_key(parser->open[parser->depth - 1])) {
        fwrite(text, 1, (size_t)length, parser->stream);
    }
}

static void end_element(void *context, const char *name) {
    (void)name;
    Parser *parser = context;
    if (parser->file->reader->failed) {
        return; // A stopped parser still ends an empty element, which may not have been opened.
    }
    OpenElement element = parser->open[--parser->depth];
    const char *key = text_key(element);
    if (key && !json_object_get(element.object, key) && fflush(parser->stream) == 0) {
        json_object_set_new(element.object, key, json_stringn(parser->text, parser->text_size));
        fseek(parser->stream, 0, SEEK_SET);
    }
}

// Old maps name an outside DTD, which is never fetched. Declarations inside the file could make a
// few bytes expand without bound.
static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        refuse(context, "xml-entity", "entity and other declarations are not allowed",
               "Remove the DOCTYPE. Tiled does not need it.");
    }
}

static void explain_failure(Parser *parser) {
    KilnArena *arena = parser->file->reader->diagnostics->arena;
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
        error == XML_ERROR_PARTIAL_CHAR) {
        refuse(parser, "syntax", "the file ends before its XML does",
               "It may be cut short, or lack a closing quote or tag.");
    } else {
        refuse(parser, "syntax", kiln_arena_print(arena, "bad XML: %s", XML_ErrorString(error)),
               "Correct it, and check that the file is in the encoding that it declares.");
    }
}

void tiled_parse_xml(Tree *file, const char *kind) {
    Parser parser = {.file = file, .kind = kind, .expat = XML_ParserCreate(NULL)};
    parser.stream = open_memstream(&parser.text, &parser.text_size);
    if (parser.expat && parser.stream) {
        XML_SetUserData(parser.expat, &parser);
        XML_SetElementHandler(parser.expat, start_element, end_element);
        XML_SetCharacterDataHandler(parser.expat, add_text);
        XML_SetStartDoctypeDeclHandler(parser.expat, start_doctype);
        if (!XML_Parse(parser.expat, file->source.text, (int)file->source.size, XML_TRUE)) {
            explain_failure(&parser);
        }
    } else {
        node_fail((Node){file}, NULL, "unreadable", NULL, "no memory to parse the file");
    }
    if (parser.stream) {
        fclose(parser.stream);
    }
    free(parser.text);
    XML_ParserFree(parser.expat);
}
