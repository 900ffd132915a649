// The manual, which is built into the command, and the sections of its pages.
#ifndef KILN_STUDIO_MANUAL_H
#define KILN_STUDIO_MANUAL_H

#include "kiln/core.h"

// A path under docs/, such as "playbook/map.md", and its Markdown for each page, and then NULL.
extern const char *const manual_files[][2];

// The text of a file in such a list, or NULL.
const char *embedded_text(const char *const files[][2], const char *path);

typedef struct PageSection {
    const char *title;
    const char *anchor; // What a link to it has after its "#".
    uint32_t depth;     // 1 for the page's own title.
    const char *start;  // Its heading, within the page.
    size_t own_length;  // Up to the next heading.
    size_t length;      // With the sections within it.
} PageSection;

typedef struct PageSections {
    PageSection *items;
    size_t count;
} PageSections;

// In order. The first is the whole page.
PageSections manual_sections(KilnArena *arena, const char *page);

#endif
