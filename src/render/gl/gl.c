// Uploads what the batch makes of each frame, and draws its passes.
#include "render/gl/gl.h"

#include "batch/batch.h"
#include "render/gl/program.h"

#include <stdlib.h>

// A GPU may still be reading the last frames' records, and writing over those would wait for it.
enum { FRAME_TEXTURES = 3 };

typedef struct Texture {
    GLuint name;
    int width, height;
} Texture;

typedef struct Level {
    Texture texture;
    GLuint framebuffer;
} Level;

struct Gl {
    GlFunctions call;
    KilnBatch *batch;
    KilnError error;
    GlCounts counts;
    GLint longest_side;
    Program programs[KILN_SHADER_COUNT];
    GLuint vertex_array, instance_buffer;
    Texture frames[FRAME_TEXTURES], scenery, words;
    uint32_t frame_number;
    Level
        levels[KILN_MAX_DRAW_DEPTH + 2]; // The first stands for the target, and the last for none.
};

static KilnStatus shape_text(void *fonts, KilnFont font, const char *text, TextLine *line,
                             KilnError *error) {
    return fonts_shape(fonts, font, text, line, error);
}

Gl *gl_create(void *(*load)(const char *name), Fonts *fonts, KilnError *error) {
    GlFunctions call;
    if (gl_load_functions(&call, load, error) != KILN_OK) {
        return NULL;
    }
    Gl *gl = calloc(1, sizeof *gl);
    KilnBatch *batch = kiln_batch_create(
        &(KilnBatchDesc){.shape_text = fonts ? shape_text : NULL, .context = fonts});
    if (!gl || !batch) {
        kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for the renderer");
        kiln_batch_destroy(batch);
        free(gl);
        return NULL;
    }
    gl->call = call;
    gl->batch = batch;
    for (KilnShader build = 0; build < KILN_SHADER_COUNT; build++) {
        gl->programs[build] = gl_program_create(&call, build, error);
        if (gl->programs[build].name == 0) {
            gl_destroy(gl);
            return NULL;
        }
    }
    call.GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->longest_side);
    call.GenBuffers(1, &gl->instance_buffer);
    call.GenVertexArrays(1, &gl->vertex_array);
    call.BindVertexArray(gl->vertex_array);
    call.EnableVertexAttribArray(0);
    call.VertexAttribDivisor(0, 1);
    return gl;
}

void gl_destroy(Gl *gl) {
    if (!gl) {
        return;
    }
    const GlFunctions *call = &gl->call;
    for (size_t i = 0; i < KILN_COUNT(gl->levels); i++) {
        call->DeleteFramebuffers(1, &gl->levels[i].framebuffer);
        call->DeleteTextures(1, &gl->levels[i].texture.name);
    }
    for (size_t i = 0; i < FRAME_TEXTURES; i++) {
        call->DeleteTextures(1, &gl->frames[i].name);
    }
    call->DeleteTextures(1, &gl->scenery.name);
    call->DeleteTextures(1, &gl->words.name);
    call->DeleteVertexArrays(1, &gl->vertex_array);
    call->DeleteBuffers(1, &gl->instance_buffer);
    call->UseProgram(0);
    for (size_t i = 0; i < KILN_SHADER_COUNT; i++) {
        call->DeleteProgram(gl->programs[i].name);
    }
    kiln_batch_destroy(gl->batch);
    free(gl);
}

void gl_clear(Gl *gl, KilnColor color) {
    float alpha = (float)color.a / UINT8_MAX;
    float unit = alpha / UINT8_MAX;
    gl->call.Disable(GL_SCISSOR_TEST);
    gl->call.ClearColor(color.r * unit, color.g * unit, color.b * unit, alpha);
    gl->call.Clear(GL_COLOR_BUFFER_BIT);
}

// Asking for errors can stall the driver, so it is done only around what may well fail. There is a
// flag for each kind.
static void drop_errors(const Gl *gl) {
    enum { MOST_FLAGS = 8 };
    for (int i = 0; i < MOST_FLAGS && gl->call.GetError() != GL_NO_ERROR; i++) {
    }
}

static void bind_texture(const Gl *gl, int unit, const Texture *texture) {
    gl->call.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->call.BindTexture(GL_TEXTURE_2D, texture->name);
}

// Gives a texture new memory, of texels for a store's unit and of pixels for a level's.
static bool resize_texture(Gl *gl, int unit, Texture *texture, int width, int height) {
    const GlFunctions *call = &gl->call;
    if (texture->name == 0) {
        call->GenTextures(1, &texture->name);
    }
    bind_texture(gl, unit, texture);
    call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    call->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    drop_errors(gl);
    if (unit == LEVEL_UNIT) {
        call->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         NULL);
    } else {
        call->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, height, 0, GL_RGBA_INTEGER,
                         GL_UNSIGNED_INT, NULL);
    }
    if (call->GetError() != GL_NO_ERROR) {
        *texture = (Texture){texture->name};
        kiln_fail(&gl->error, KILN_OUT_OF_MEMORY, "the GPU has no memory for a texture of %d by %d",
                  width, height);
        return false;
    }
    *texture = (Texture){texture->name, width, height};
    return true;
}

// Sends the end of one row, some whole rows and the start of another, as far as each is new.
static bool upload_store(Gl *gl, Store which, Texture *texture, KilnBatchStore store) {
    int rows = (int)((store.capacity + STORE_WIDTH - 1) / STORE_WIDTH);
    if (rows > texture->height) {
        if (!resize_texture(gl, which, texture, STORE_WIDTH, rows)) {
            return false;
        }
        store.first_new = 0;
    }
    bind_texture(gl, which, texture);
    for (int next = (int)store.first_new; next < (int)store.count;) {
        int left = (int)store.count - next;
        int width = kiln_min(left, STORE_WIDTH - next % STORE_WIDTH);
        int height = width == STORE_WIDTH ? left / STORE_WIDTH : 1;
        gl->call.TexSubImage2D(GL_TEXTURE_2D, 0, next % STORE_WIDTH, next / STORE_WIDTH, width,
                               height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, store.texels + next);
        next += width * height;
    }
    size_t bytes = (store.count - store.first_new) * sizeof(Texel);
    gl->counts.uploaded_bytes += bytes;
    gl->counts.scenery_bytes += which == STORE_SCENERY ? bytes : 0;
    return true;
}

static bool upload(Gl *gl, const KilnBatchFrame *frame) {
    size_t bytes = frame->instance_count * sizeof(Instance);
    gl->call.BindBuffer(GL_ARRAY_BUFFER, gl->instance_buffer);
    gl->call.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, frame->instances, GL_STREAM_DRAW);
    gl->counts.uploaded_bytes += bytes;

    Texture *own = &gl->frames[gl->frame_number++ % FRAME_TEXTURES];
    return upload_store(gl, STORE_FRAME, own, frame->stores[STORE_FRAME]) &&
           upload_store(gl, STORE_SCENERY, &gl->scenery, frame->stores[STORE_SCENERY]) &&
           upload_store(gl, STORE_WORDS, &gl->words, frame->stores[STORE_WORDS]);
}

static bool bind_level(Gl *gl, Level *level, int width, int height) {
    const GlFunctions *call = &gl->call;
    if (level->framebuffer == 0) {
        call->GenFramebuffers(1, &level->framebuffer);
    }
    call->BindFramebuffer(GL_DRAW_FRAMEBUFFER, level->framebuffer);
    if (level->texture.width == width && level->texture.height == height) {
        return true;
    }
    if (!resize_texture(gl, LEVEL_UNIT, &level->texture, width, height)) {
        return false;
    }
    call->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               level->texture.name, 0);
    return true;
}

static void set_state(const Gl *gl, int width, int height) {
    static const GLenum unwanted[] = {GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST};
    const GlFunctions *call = &gl->call;
    for (size_t i = 0; i < KILN_COUNT(unwanted); i++) {
        call->Disable(unwanted[i]);
    }
    call->Enable(GL_BLEND);
    call->BlendEquation(GL_FUNC_ADD);
    call->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    call->Viewport(0, 0, width, height);
    for (size_t i = 0; i < KILN_SHADER_COUNT; i++) {
        call->UseProgram(gl->programs[i].name);
        call->Uniform2f(gl->programs[i].target_size, (float)width, (float)height);
    }
    call->BindVertexArray(gl->vertex_array);
}

static void draw_pass(Gl *gl, const KilnBatchPass *pass) {
    enum { QUAD_CORNERS = 4, INSTANCE_WORDS = sizeof(Instance) / sizeof(Address) };
    if (pass->clears) {
        gl_clear(gl, (KilnColor){0});
    }
    gl->call.UseProgram(gl->programs[pass->shader].name);
    bind_texture(gl, LEVEL_UNIT, &gl->levels[pass->level + 1].texture);

    // GLES 3.0 cannot start a draw call at a later instance, and takes an offset as a pointer.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *offset = (const void *)(pass->first * sizeof(Instance));
    gl->call.VertexAttribIPointer(0, INSTANCE_WORDS, GL_UNSIGNED_INT, sizeof(Instance), offset);
    gl->call.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, QUAD_CORNERS, (GLsizei)pass->count);
    gl->counts.draw_calls++;
    gl->counts.instances += pass->count;
}

static bool draw_passes(Gl *gl, const KilnBatchFrame *frame, int width, int height) {
    GLint target = 0;
    gl->call.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    set_state(gl, width, height);
    for (uint32_t i = 0; i < frame->pass_count; i++) {
        const KilnBatchPass *pass = &frame->passes[i];
        bool bound = pass->level > 0 && bind_level(gl, &gl->levels[pass->level], width, height);
        if (!bound) {
            gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
        }
        if (gl->error.status != KILN_OK) {
            return false;
        }
        draw_pass(gl, pass);
    }
    gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    return true;
}

bool gl_draw(Gl *gl, const KilnDrawList *list, int width, int height) {
    gl->error = (KilnError){0};
    gl->counts = (GlCounts){0};
    if (width <= 0 || height <= 0) {
        return true;
    }
    if (width > gl->longest_side || height > gl->longest_side) {
        kiln_fail(&gl->error, KILN_TOO_LARGE,
                  "the GPU draws at most %d pixels a side, not %d by %d", gl->longest_side, width,
                  height);
        return false;
    }
    KilnBatchFrame frame;
    if (kiln_batch_frame(gl->batch, list, width, height, &frame, &gl->error) != KILN_OK) {
        return false;
    }
    if (!upload(gl, &frame)) {
        gl_forget(gl);
        return false;
    }
    return draw_passes(gl, &frame, width, height);
}

void gl_forget(Gl *gl) {
    kiln_batch_forget(gl->batch);
}

static void turn_over(const Image *image) {
    for (int y = 0; y < image->height / 2; y++) {
        uint8_t *upper = image_at(image, 0, y);
        uint8_t *lower = image_at(image, 0, image->height - 1 - y);
        for (int i = 0; i < image->width * IMAGE_PIXEL_SIZE; i++) {
            uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
}

bool gl_read(Gl *gl, Image *image) {
    const GlFunctions *call = &gl->call;
    gl->error = (KilnError){0};
    drop_errors(gl);
    call->PixelStorei(GL_PACK_ROW_LENGTH, (GLint)(image->stride / IMAGE_PIXEL_SIZE));
    call->ReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    call->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    GLenum code = call->GetError();
    if (code != GL_NO_ERROR) {
        kiln_fail(&gl->error, KILN_MISUSE, "the framebuffer cannot be read: GL error 0x%x", code);
        return false;
    }
    turn_over(image);
    return true;
}

const KilnError *gl_error(const Gl *gl) {
    return &gl->error;
}

GlCounts gl_counts(const Gl *gl) {
    return gl->counts;
}
