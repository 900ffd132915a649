#include "studio/manual/manual.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

const char *embedded_text(const char *const files[][2], const char *path) {
    for (size_t i = 0; files[i][0]; i++) {
        if (strcmp(files[i][0], path) == 0) {
            return files[i][1];
        }
    }
    return NULL;
}

static const char *anchor_of(KilnArena *arena, const char *title) {
    char *anchor = KILN_NEW(arena, char, strlen(title) + 1);
    char *next = anchor;
    for (const unsigned char *letter = (const unsigned char *)title; *letter; letter++) {
        if (*letter == ' ' || *letter == '-') {
            *next++ = '-';
        } else if (isalnum(*letter) || *letter == '_') {
            *next++ = (char)tolower(*letter);
        }
    }
    return anchor;
}

static PageSections find_headings(KilnArena *arena, const char *page) {
    PageSections sections = {0};
    bool in_code = false;
    for (const char *line = page; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        size_t depth = strspn(line, "#");
        in_code ^= kiln_text_after(line, "```") != NULL;
        if (!in_code && depth > 0 && line[depth] == ' ') {
            const char *title = kiln_arena_copy(arena, line + depth + 1, length - depth - 1);
            sections.items =
                kiln_arena_grow(arena, sections.items, sections.count, sizeof(PageSection));
            sections.items[sections.count++] =
                (PageSection){title, anchor_of(arena, title), (uint32_t)depth, line};
        }
        line += length;
    }
    return sections;
}

PageSections manual_sections(KilnArena *arena, const char *page) {
    PageSections sections = find_headings(arena, page);
    const char *page_end = page + strlen(page);
    const PageSection *end = sections.items + sections.count;
    for (PageSection *section = sections.items; section < end; section++) {
        const PageSection *after = section + 1;
        section->own_length = (size_t)((after < end ? after->start : page_end) - section->start);
        while (after < end && after->depth > section->depth) {
            after++;
        }
        section->length = (size_t)((after < end ? after->start : page_end) - section->start);
    }
    return sections;
}
