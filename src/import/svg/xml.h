// XML as a tree of elements. Nothing but the bytes given is ever read.
#ifndef KILN_IMPORT_SVG_XML_H
#define KILN_IMPORT_SVG_XML_H

#include "import/notes.h"

enum { SVG_MOST_DEPTH = 100, SVG_MOST_ELEMENTS = 200000 };

typedef struct SvgElement {
    const char *space; // The namespace, or NULL for SVG's or none.
    const char *name;

    // Names and values in turn, and then NULL. Only those with no namespace, and XLink's "href".
    const char **attributes;
    const char *text; // Only of a style sheet.
    struct SvgElement *parent, *child, *next;
    int line;
    size_t order; // Among those with ids.

    // For those who walk the tree.
    size_t drawn;
    int height;
    bool entered;
} SvgElement;

typedef struct SvgTree {
    SvgElement *root;
    SvgElement **named; // Those with ids, sorted by id and then by place.
    size_t named_count;
    size_t outside; // How many entities and style sheets it wants from other files.
} SvgTree;

// Reports what is not well formed, or over the limits above. The tree is in the notes' arena.
bool svg_parse(SvgTree *tree, KilnBytes bytes, Notes *notes);

const char *svg_attribute(const SvgElement *element, const char *name); // Or NULL.
bool svg_is(const SvgElement *element, const char *name);

// The first element with the id that "#id" or "url(#id)" names, or NULL. Accepts NULL.
SvgElement *svg_find(const SvgTree *tree, const char *reference);

#endif
