#include "import/ldtk/project.h"

#include "import/ldtk/meaning.h"
#include "import/names.h"

#include <string.h>

enum { MEGABYTE = 1024 * 1024 };

const char LDTK_DAMAGED[] = "Correct it, or save the project again from LDtk.";

static const char GIVE_THE_PROJECT[] = "Give the .ldtk file that LDtk saves.";

// A level as the project lists it, perhaps without its layers.
typedef struct Listing {
    Node node;
    const char *name, *path; // The path has the world too, where there are several.
} Listing;

typedef struct Catalogue {
    Listing *items;
    size_t count;
} Catalogue;

Node ldtk_list(Node node, const char *key) {
    Node list = node_list(node, key);
    if (json_array_size(list.json) > LDTK_MAX_LISTED) {
        node_fail(node, key, "too-large", "Split the project.", "%s is over the limit of %d items",
                  key, LDTK_MAX_LISTED);
        list.json = NULL;
    }
    return list;
}

const char *ldtk_name(Node node, const char *key) {
    const char *name = node_text(node, key, "");
    if (strlen(name) > LDTK_LONGEST_NAME) {
        node_fail(node, key, "too-large", "Shorten it.", "the name is over the limit of %d bytes",
                  LDTK_LONGEST_NAME);
        return "";
    }
    return name;
}

Node ldtk_definition(const LdtkProject *project, const char *sort, Node user, const char *key) {
    Node absent = {project->definitions.file};
    if (!node_has(user, key)) {
        return absent;
    }
    double uid = node_number(user, key, 0);
    Node list = ldtk_list(project->definitions, sort);
    for (size_t i = 0; node_within(list, i); i++) {
        Node definition = node_item(list, i);
        if (node_number(definition, "uid", -1) == uid) {
            return definition;
        }
    }
    node_fail(user, key, "bad-value", LDTK_DAMAGED, "none of the project's %s has the uid %.0f",
              sort, uid);
    return absent;
}

static Node open_json(Tree *tree, const char *path) {
    char first = tree_read(tree, path);

    // The parser is the one to say that JSON has no comments.
    if (first == '{' || first == '/') {
        tree_parse_json(tree, LDTK_MAX_NODES, "Have LDtk save levels to separate files.");
    } else {
        node_fail((Node){tree}, NULL, "not-ldtk",
                  first == '<' ? "For a Tiled map, use `kiln import tiled`." : GIVE_THE_PROJECT,
                  "the file %s", first ? "does not start with the { of JSON" : "is empty");
    }
    return (Node){tree, tree->root};
}

static void check_is_project(Node root) {
    if (node_has(root, "defs")) {
        return;
    }
    if (node_has(root, "layerInstances")) {
        const char *hint = kiln_arena_print(root.file->reader->diagnostics->arena,
                                            "Give the project's .ldtk file, with --level %s.",
                                            ldtk_name(root, "identifier"));
        node_fail(root, NULL, "not-ldtk", hint,
                  "the file is one level, and only its project says what its values mean");
        return;
    }
    node_fail(root, NULL, "not-ldtk",
              node_has(root, "tilesets") ? "This looks like a Tiled map: use `kiln import tiled`."
                                         : GIVE_THE_PROJECT,
              "the file is not an LDtk project");
}

static void list_world(Catalogue *catalogue, Node world, const char *world_name) {
    KilnArena *arena = node_arena(world);
    Node levels = node_list(world, "levels");
    if (catalogue->count + json_array_size(levels.json) > LDTK_MAX_LISTED) {
        node_fail(world, "levels", "too-large", "Split the project.",
                  "the project is over the limit of %d levels", LDTK_MAX_LISTED);
    }
    for (size_t i = 0; node_within(levels, i); i++) {
        Node level = node_item(levels, i);
        node_require(level, "identifier");
        const char *name = ldtk_name(level, "identifier");
        catalogue->items =
            kiln_arena_grow(arena, catalogue->items, catalogue->count, sizeof(Listing));
        catalogue->items[catalogue->count++] = (Listing){
            level, name, world_name ? kiln_arena_print(arena, "%s/%s", world_name, name) : name};
    }
}

static Catalogue list_levels(Node root) {
    Catalogue catalogue = {0};
    list_world(&catalogue, root, NULL);
    Node worlds = ldtk_list(root, "worlds");
    for (size_t i = 0; node_within(worlds, i); i++) {
        Node world = node_item(worlds, i);
        list_world(&catalogue, world,
                   json_array_size(worlds.json) > 1 ? ldtk_name(world, "identifier") : NULL);
    }
    if (catalogue.count == 0) {
        node_fail(root, "levels", "no-levels", "Draw one in LDtk.", "the project has no levels");
    }
    return catalogue;
}

static bool is_external(Node listed) {
    return !node_has(listed, "layerInstances") && node_has(listed, "externalRelPath");
}

// The level with its layers. It takes the place of any other that came from a file of its own.
static Node load_level(LdtkProject *project, Node listed) {
    if (!is_external(listed)) {
        return listed;
    }
    const char *path = node_path(listed, "externalRelPath");
    const char *fault = path_fault(path);
    if (fault) {
        node_fail(listed, "externalRelPath", "missing-file",
                  "Put it there: the path is relative to the project. Or have LDtk save the "
                  "levels inside the project.",
                  "cannot read the level %s: %s", path, fault);
    }
    if (!node_ok(listed)) {
        return listed;
    }
    json_decref(project->level_file.root);
    project->level_file = (Tree){&project->reader};

    // Diagnostics name the file after the reader's arena has gone.
    return open_json(&project->level_file,
                     kiln_arena_copy(project->reader.diagnostics->arena, path, strlen(path)));
}

static bool lists_a_player(Node entities) {
    for (size_t i = 0; node_within(entities, i); i++) {
        if (marks_role(ldtk_entity_marks(node_item(entities, i))) == ROLE_START) {
            return true;
        }
    }
    return false;
}

static bool has_player(Node level) {
    Node layers = ldtk_list(level, "layerInstances");
    for (size_t i = 0; node_within(layers, i); i++) {
        if (lists_a_player(node_list(node_item(layers, i), "entityInstances"))) {
            return true;
        }
    }
    return false;
}

// Level files are opened only if a player could be in one, and those that are missing are passed.
static const Listing *find_player(LdtkProject *project, Catalogue catalogue) {
    bool worth_opening = lists_a_player(ldtk_list(project->definitions, "entities"));
    size_t bytes = 0;
    for (size_t i = 0; i < catalogue.count && !project->reader.failed; i++) {
        Node listed = catalogue.items[i].node;
        bool external = is_external(listed);
        if (external && (!worth_opening || bytes > (size_t)MAX_INFLATED_MEGABYTES * MEGABYTE ||
                         path_fault(node_path(listed, "externalRelPath")))) {
            continue;
        }
        Node level = load_level(project, listed);
        if (has_player(level)) {
            project->level = level;
            return &catalogue.items[i];
        }
        bytes += external ? level.file->source.size : 0;
    }
    return NULL;
}

static const Listing *find_named(Node root, Catalogue catalogue, const char *wanted) {
    KilnArena *arena = root.file->reader->diagnostics->arena;
    Names all = {arena, {.word = wanted}};
    Names matches = {arena};
    const Listing *found = NULL;
    for (size_t i = 0; i < catalogue.count; i++) {
        const Listing *level = &catalogue.items[i];
        names_add(&all, level->path);
        kiln_guess_offer(&all.guess, level->name);
        if (strcmp(level->path, wanted) == 0 || strcmp(level->name, wanted) == 0) {
            names_add(&matches, level->path);
            found = level;
        }
    }
    if (matches.count == 0) {
        node_report(root, NULL, names_refusal(&all, "unknown-level", "project", "level"));
    } else if (matches.count > 1) {
        node_fail(root, NULL, "ambiguous-level",
                  kiln_arena_print(arena, "Give its world too: %s.", names_text(&matches)),
                  "%zu levels are called \"%s\"", matches.count, wanted);
    }
    return matches.count == 1 ? found : NULL;
}

static const Listing *choose_level(LdtkProject *project, Catalogue catalogue, const char *wanted,
                                   const char **why) {
    if (wanted) {
        *why = "named with --level";
        return find_named((Node){&project->file, project->file.root}, catalogue, wanted);
    }
    if (catalogue.count == 1) {
        *why = "it is the only one";
        return catalogue.items;
    }
    const Listing *level = find_player(project, catalogue);
    *why = level ? "it is the first with a player in it; --level picks another"
                 : "it is the first; --level picks another";
    return level ? level : catalogue.items;
}

bool ldtk_open(LdtkProject *project, const char *path, const char *wanted, Report *report) {
    project->file = (Tree){&project->reader};
    Node root = open_json(&project->file, path);
    check_is_project(root);
    project->definitions = node_member(root, "defs");
    Catalogue catalogue = list_levels(root);

    const char *why = NULL;
    const Listing *level = node_ok(root) ? choose_level(project, catalogue, wanted, &why) : NULL;
    if (!level) {
        return false;
    }
    project->level_name = level->path;
    if (!project->level.json) {
        project->level = load_level(project, level->node);
    }

    report_choice(report, "level", level->path, why);
    for (size_t i = 0; i < catalogue.count; i++) {
        if (&catalogue.items[i] != level) {
            report_skipped(report, "a map holds one level", catalogue.items[i].path);
        }
    }
    report_end_layer(report, "other levels");
    return node_ok(root);
}

void ldtk_close(LdtkProject *project) {
    json_decref(project->file.root);
    json_decref(project->level_file.root);
}
