// All that calls assimp. It runs in a process of its own, which ends straight afterwards.
#include "import/motion/formats.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <string.h>

// assimp's files are those of the bundle, in memory, and it has no way to any other.

typedef struct Library {
    Bundle bundle;
    KilnArena *arena;
} Library;

typedef struct Handle {
    struct aiFile file;
    const Source *source;
    size_t at;
} Handle;

static size_t handle_read(struct aiFile *file, char *into, size_t size, size_t count) {
    Handle *handle = (Handle *)file;
    size_t left = size > 0 ? (handle->source->size - handle->at) / size : 0;
    count = count < left ? count : left;
    memcpy(into, handle->source->text + handle->at, size * count);
    handle->at += size * count;
    return count;
}

static size_t handle_tell(struct aiFile *file) {
    return ((Handle *)file)->at;
}

static size_t handle_size(struct aiFile *file) {
    return ((Handle *)file)->source->size;
}

static enum aiReturn handle_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Handle *handle = (Handle *)file;
    size_t size = handle->source->size;
    size_t at = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? handle->at : size);
    handle->at = at <= size ? at : handle->at;
    return at <= size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *library_open(struct aiFileIO *io, const char *name, const char *mode) {
    const Library *library = (const Library *)io->UserData;
    for (size_t i = 0; i < library->bundle.count && *mode == 'r'; i++) {
        if (strcmp(library->bundle.files[i].file, name) == 0) {
            Handle *handle = KILN_NEW(library->arena, Handle, 1);
            *handle = (Handle){{handle_read, NULL, handle_tell, handle_size, handle_seek},
                               &library->bundle.files[i]};
            return &handle->file;
        }
    }
    return NULL;
}

static void library_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

static void put(FILE *out, const void *data, size_t size) {
    fwrite(&size, sizeof size, 1, out);
    fwrite(data, 1, size, out);
}

static void put_number(FILE *out, int number) {
    put(out, &number, sizeof number);
}

static void put_text(FILE *out, const char *text) {
    put(out, text, strlen(text));
}

typedef struct Tree {
    const struct aiNode *nodes[CAPTURE_MOST_JOINTS];
    int parents[CAPTURE_MOST_JOINTS];
    int count;
} Tree;

static bool list_nodes(Tree *tree, const struct aiNode *node, int parent, int depth) {
    if (tree->count == CAPTURE_MOST_JOINTS || depth > CAPTURE_DEEPEST) {
        return false;
    }
    int own = tree->count++;
    tree->nodes[own] = node;
    tree->parents[own] = parent;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!list_nodes(tree, node->mChildren[i], own, depth + 1)) {
            return false;
        }
    }
    return true;
}

static CaptureKey vector_key(double time, struct aiVector3D value) {
    return (CaptureKey){time, {value.x, value.y, value.z}};
}

static CaptureKey turn_key(double time, struct aiQuaternion value) {
    return (CaptureKey){time, {value.x, value.y, value.z, value.w}};
}

static void put_joints(FILE *out, const Tree *tree) {
    put_number(out, tree->count);
    for (int i = 0; i < tree->count; i++) {
        struct aiVector3D size;
        struct aiVector3D place;
        struct aiQuaternion turn;
        aiDecomposeMatrix(&tree->nodes[i]->mTransformation, &size, &turn, &place);
        const CaptureKey rest[] = {[PLACE] = vector_key(0, place),
                                   [TURN] = turn_key(0, turn),
                                   [SIZE] = vector_key(0, size)};
        put_text(out, tree->nodes[i]->mName.data);
        put_number(out, tree->parents[i]);
        put(out, rest, sizeof rest);
    }
}

static void put_vectors(FILE *out, const struct aiVectorKey *keys, size_t count, double rate) {
    size_t size = count * sizeof(CaptureKey);
    fwrite(&size, sizeof size, 1, out);
    for (size_t i = 0; i < count; i++) {
        CaptureKey key = vector_key(keys[i].mTime / rate, keys[i].mValue);
        fwrite(&key, sizeof key, 1, out);
    }
}

static void put_turns(FILE *out, const struct aiQuatKey *keys, size_t count, double rate) {
    size_t size = count * sizeof(CaptureKey);
    fwrite(&size, sizeof size, 1, out);
    for (size_t i = 0; i < count; i++) {
        CaptureKey key = turn_key(keys[i].mTime / rate, keys[i].mValue);
        fwrite(&key, sizeof key, 1, out);
    }
}

// Channels name their joints. Joints that share a name get theirs in order.
static void put_animation(FILE *out, const Tree *tree, const struct aiAnimation *animation) {
    enum { ASSIMPS_USUAL_RATE = 25 };
    bool taken[CAPTURE_MOST_JOINTS] = {0};
    double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : ASSIMPS_USUAL_RATE;
    put_text(out, animation->mName.data);
    put_number(out, (int)animation->mNumChannels);
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        int joint = NO_JOINT;
        for (int j = 0; j < tree->count && joint == NO_JOINT; j++) {
            if (!taken[j] && strcmp(tree->nodes[j]->mName.data, channel->mNodeName.data) == 0) {
                taken[j] = true;
                joint = j;
            }
        }
        put_number(out, joint);
        put_vectors(out, channel->mPositionKeys, channel->mNumPositionKeys, rate);
        put_turns(out, channel->mRotationKeys, channel->mNumRotationKeys, rate);
        put_vectors(out, channel->mScalingKeys, channel->mNumScalingKeys, rate);
    }
}

void scene_write(FILE *out, Bundle bundle) {
    KilnArena arena = tool_arena();
    Library library = {bundle, &arena};
    struct aiFileIO io = {library_open, library_close, (aiUserData)&library};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);

    // Pivots would be joints of their own, and a joint's keys would then apply them a second time.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);

    const struct aiScene *scene =
        aiImportFileExWithProperties(bundle.files[0].file, 0, &io, settings);
    Tree *tree = KILN_NEW(&arena, Tree, 1);
    if (!scene || !scene->mRootNode) {
        put_text(out, *aiGetErrorString() ? aiGetErrorString() : "it has no scene");
    } else if (!list_nodes(tree, scene->mRootNode, NO_JOINT, 0)) {
        put_text(out, kiln_arena_print(&arena, "it has over %d joints, or they are over %d deep",
                                       CAPTURE_MOST_JOINTS, CAPTURE_DEEPEST));
    } else {
        put_text(out, "");
        put_joints(out, tree);
        put_number(out, (int)scene->mNumAnimations);
        for (unsigned i = 0; i < scene->mNumAnimations; i++) {
            put_animation(out, tree, scene->mAnimations[i]);
        }
    }
}
