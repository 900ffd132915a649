#include "import/svg/xml.h"

#define XML_DTD // Declares the limits on entities.
#include <expat.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define SVG_SPACE "http://www.w3.org/2000/svg"
#define XLINK_HREF "http://www.w3.org/1999/xlink\nhref"

// Illustrator declares a few entities, for its namespaces and styles.
enum { MOST_ENTITIES = 500, MOST_AMPLIFICATION = 4 };

typedef struct Parsing {
    XML_Parser parser;
    SvgTree *tree;
    KilnArena *arena;
    SvgElement *open, *previous; // The latter is the last child that the former has so far.
    GString *text;
    size_t elements, entities;
    int depth;
    const char *excess; // The limit that it has passed.
} Parsing;

static const char *copy(Parsing *parsing, const char *text) {
    return kiln_arena_copy(parsing->arena, text, strlen(text));
}

static void stop(Parsing *parsing, const char *format, int limit) {
    parsing->excess = kiln_arena_print(parsing->arena, format, limit);
    XML_StopParser(parsing->parser, XML_FALSE);
}

static const char **copy_attributes(Parsing *parsing, const char **given) {
    size_t count = 0;
    bool linked = false;
    for (; given[count]; count += 2) {
        linked = linked || strcmp(given[count], "href") == 0;
    }
    const char **kept = KILN_NEW(parsing->arena, const char *, count + 1);
    for (const char **to = kept; *given; given += 2) {
        bool link = !linked && strcmp(given[0], XLINK_HREF) == 0;
        if (link || !strchr(given[0], '\n')) {
            *to++ = link ? "href" : copy(parsing, given[0]);
            *to++ = copy(parsing, given[1]);
        }
    }
    return kept;
}

static void begin_element(void *context, const char *name, const char **attributes) {
    Parsing *parsing = context;
    SvgTree *tree = parsing->tree;
    SvgElement *element = KILN_NEW(parsing->arena, SvgElement, 1);
    const char *split = strrchr(name, '\n');
    if (split) {
        const char *space = kiln_arena_copy(parsing->arena, name, (size_t)(split - name));
        element->space = strcmp(space, SVG_SPACE) == 0 ? NULL : space;
    }
    element->name = copy(parsing, split ? split + 1 : name);
    element->attributes = copy_attributes(parsing, attributes);
    element->parent = parsing->open;
    element->line = (int)XML_GetCurrentLineNumber(parsing->parser);
    *(parsing->previous ? &parsing->previous->next
      : parsing->open   ? &parsing->open->child
                        : &tree->root) = element;
    parsing->open = element;
    parsing->previous = NULL;
    if (svg_attribute(element, "id")) {
        tree->named =
            kiln_arena_grow(parsing->arena, tree->named, tree->named_count, sizeof(SvgElement *));
        element->order = tree->named_count;
        tree->named[tree->named_count++] = element;
    }
    if (++parsing->depth > SVG_MOST_DEPTH) {
        stop(parsing, "its elements are nested over %d deep", SVG_MOST_DEPTH);
    } else if (++parsing->elements > SVG_MOST_ELEMENTS) {
        stop(parsing, "it has over %d elements", SVG_MOST_ELEMENTS);
    }
}

static void end_element(void *context, const char *name) {
    (void)name;
    Parsing *parsing = context;
    if (svg_is(parsing->open, "style")) {
        parsing->open->text = copy(parsing, parsing->text->str);
        g_string_truncate(parsing->text, 0);
    }
    parsing->previous = parsing->open;
    parsing->open = parsing->open->parent;
    parsing->depth--;
}

static void take_text(void *context, const char *text, int size) {
    Parsing *parsing = context;
    if (parsing->open && svg_is(parsing->open, "style")) {
        g_string_append_len(parsing->text, text, size);
    }
}

static void take_instruction(void *context, const char *target, const char *data) {
    (void)data;
    ((Parsing *)context)->tree->outside += strcmp(target, "xml-stylesheet") == 0;
}

// With no handler for those that are in other files, expat passes over them.
static void declare_entity(void *context, const char *name, int parameter, const char *value,
                           int size, const char *base, const char *system, const char *public,
                           const char *notation) {
    (void)name, (void)parameter, (void)size, (void)base, (void)system, (void)public, (void)notation;
    Parsing *parsing = context;
    parsing->tree->outside += !value;
    if (++parsing->entities > MOST_ENTITIES) {
        stop(parsing, "it declares over %d entities", MOST_ENTITIES);
    }
}

// Expat knows Unicode and Latin-1. This adds every other encoding of one byte a character.
static int describe_encoding(void *context, const char *name, XML_Encoding *encoding) {
    (void)context;
    *encoding = (XML_Encoding){0};
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        char letter = (char)byte;
        char *text = g_convert(&letter, 1, "UTF-8", name, NULL, NULL, NULL);
        encoding->map[byte] = text ? (int)g_utf8_get_char(text) : -1;
        g_free(text);
    }
    return XML_STATUS_OK;
}

static int compare_named(const void *first, const void *second) {
    const SvgElement *a = *(SvgElement *const *)first;
    const SvgElement *b = *(SvgElement *const *)second;
    int order = strcmp(svg_attribute(a, "id"), svg_attribute(b, "id"));
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void report(const Parsing *parsing, Notes *notes) {
    Diagnostic fault = {.code = "too-complex",
                        .file = notes->file,
                        .line = (int)XML_GetCurrentLineNumber(parsing->parser),
                        .column = (int)XML_GetCurrentColumnNumber(parsing->parser) + 1,
                        .message = parsing->excess,
                        .hint = "Ungroup and simplify it in your editor, and save a plain SVG."};
    enum XML_Error error = XML_GetErrorCode(parsing->parser);
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        fault.message = "its entities expand to many times its size";
    } else if (!parsing->excess) {
        fault.code = "bad-xml";
        fault.message = kiln_arena_print(notes->arena, "this is not well-formed XML: %s",
                                         XML_ErrorString(error));
        fault.hint = "Save it again from your editor, as a plain SVG in UTF-8.";
    }
    diagnostics_add(notes->diagnostics, fault);
}

bool svg_parse(SvgTree *tree, KilnBytes bytes, Notes *notes) {
    *tree = (SvgTree){0};
    XML_Parser parser = XML_ParserCreateNS(NULL, '\n');
    if (!parser) {
        exit_out_of_memory();
    }
    Parsing parsing = {parser, tree, notes->arena, .text = g_string_new("")};
    XML_SetUserData(parser, &parsing);
    XML_SetElementHandler(parser, begin_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_SetProcessingInstructionHandler(parser, take_instruction);
    XML_SetEntityDeclHandler(parser, declare_entity);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, NULL);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, MOST_AMPLIFICATION);
    bool parsed = XML_Parse(parser, (const char *)bytes.data, (int)bytes.size, 1) == XML_STATUS_OK;
    if (!parsed) {
        report(&parsing, notes);
    } else if (tree->named) {
        qsort(tree->named, tree->named_count, sizeof(SvgElement *), compare_named);
    }
    g_string_free(parsing.text, TRUE);
    XML_ParserFree(parser);
    return parsed;
}

const char *svg_attribute(const SvgElement *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

bool svg_is(const SvgElement *element, const char *name) {
    return !element->space && strcmp(element->name, name) == 0;
}

SvgElement *svg_find(const SvgTree *tree, const char *reference) {
    const char *id = reference ? strchr(reference, '#') : NULL;
    if (!id) {
        return NULL;
    }
    size_t length = id == reference ? strlen(id + 1) : strcspn(id + 1, ")");
    id++;
    size_t low = 0;
    for (size_t high = tree->named_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strncmp(svg_attribute(tree->named[middle], "id"), id, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const char *found = low < tree->named_count ? svg_attribute(tree->named[low], "id") : NULL;
    return found && strncmp(found, id, length) == 0 && !found[length] ? tree->named[low] : NULL;
}
