// Reads a file into a tree, and reports problems at their place in it.
#include "import/tree.h"

#include "author/disk.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

// The JSON Pointer from `value` down to `target`, or NULL. Only a failure pays for the search.
static const char *find_pointer(json_t *value, const json_t *target, KilnArena *arena) {
    if (value == target) {
        return "";
    }
    const char *key = NULL;
    size_t index = 0;
    json_t *child = NULL;
    json_object_foreach(value, key, child) {
        const char *rest = find_pointer(child, target, arena);
        if (rest) {
            return kiln_arena_print(arena, "%s%s", pointer_to_key(arena, "", key), rest);
        }
    }
    json_array_foreach(value, index, child) {
        const char *rest = find_pointer(child, target, arena);
        if (rest) {
            return kiln_arena_print(arena, "/%zu%s", index, rest);
        }
    }
    return NULL;
}

bool node_report(Node node, const char *key, Diagnostic diagnostic) {
    const Tree *file = node.file;
    Diagnostics *diagnostics = file->reader->diagnostics;
    if (file->reader->failed) {
        return false;
    }
    file->reader->failed = true;
    if (file->is_xml) {
        size_t offset = (size_t)json_integer_value(json_object_get(node.json, "@"));
        return source_report_at(&file->source, offset, diagnostic, diagnostics);
    }

    // Only text that has been parsed can be searched for a path.
    if (!file->root) {
        return source_report_at(&file->source, 0, diagnostic, diagnostics);
    }
    diagnostic.path = find_pointer(file->root, node.json, diagnostics->arena);
    if (diagnostic.path && key) {
        diagnostic.path = pointer_to_key(diagnostics->arena, diagnostic.path, key);
    }
    return source_report(&file->source, diagnostic, diagnostics);
}

bool node_fail(Node node, const char *key, const char *code, const char *hint, const char *format,
               ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message =
        kiln_arena_vprint(node.file->reader->diagnostics->arena, format, arguments);
    va_end(arguments);
    return node_report(node, key, (Diagnostic){.code = code, .message = message, .hint = hint});
}

char tree_read(Tree *tree, const char *path) {
    Source *source = &tree->source;
    if (!source_read(source, path, MAX_IMPORT_MEGABYTES, tree->reader->diagnostics)) {
        tree->reader->failed = true;
        return 0;
    }

    // Sees past the marks and zero bytes of UTF-16, so that the right parser gets to speak of it.
    size_t i = 0;
    while (i < source->size && strchr(" \t\r\n\xfe\xff", source->text[i])) {
        i++;
    }
    return source->text[i];
}

// A node costs some hundred times the bytes that spell it, so they are counted before parsing.
void tree_parse_json(Tree *tree, int most_nodes, const char *advice) {
    const Source *source = &tree->source;
    int nodes = 0;
    for (size_t i = 0; i < source->size; i++) {
        nodes += source->text[i] == '{' || source->text[i] == '[';
    }
    if (nodes > most_nodes) {
        node_fail((Node){tree}, NULL, "too-large", advice,
                  "the file is over the limit of %d objects and arrays", most_nodes);
        return;
    }
    tree->root = source_parse_json(source, tree->reader->diagnostics);
    tree->reader->failed = !tree->root;
}

// The name may have been typed on Windows.
const char *node_path(Node node, const char *key) {
    const char *name = node_text(node, key, "");
    const char *referrer = node.file->source.file;
    const char *slash = strrchr(referrer, '/');
    size_t folder = slash && *name != '/' ? (size_t)(slash - referrer) + 1 : 0;
    size_t length = strlen(name);
    char *path = KILN_NEW(node_arena(node), char, folder + length + 1);
    memcpy(path, referrer, folder);
    for (size_t i = 0; i < length; i++) {
        path[folder + i] = (char)(name[i] == '\\' ? '/' : name[i]);
    }
    return strcmp(path, "-") == 0 ? "./-" : path;
}

const char *path_fault(const char *path) {
    struct stat status;
    if (disk_stat(path, &status) != 0) {
        return strerror(errno);
    }
    return S_ISREG(status.st_mode) ? NULL : "not a plain file";
}
