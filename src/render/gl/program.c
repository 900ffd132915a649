#include "render/gl/program.h"

// The build makes these from the files in shaders/.
extern const char gl_records_source[], gl_vertex_source[], gl_glaze_source[], gl_fragment_source[];

static const char *const switches[] = {
    [KILN_SHADER_PLAIN] = "#define PLAIN true\n#define GLAZED 0\n",
    [KILN_SHADER_WHOLE] = "#define PLAIN false\n#define GLAZED 0\n",
    [KILN_SHADER_GLAZED] = "#define PLAIN false\n#define GLAZED 1\n",
};

static const char *const samplers[] = {
    [STORE_FRAME] = "frame_store",
    [STORE_SCENERY] = "scenery_store",
    [STORE_WORDS] = "words_store",
    [LEVEL_UNIT] = "next_level",
};

static bool attach(const GlFunctions *call, GLuint program, GLenum stage, KilnShader build,
                   KilnError *error) {
    bool vertex = stage == GL_VERTEX_SHADER;
    const char *sources[] = {"#version 300 es\n", switches[build], gl_records_source,
                             !vertex && build == KILN_SHADER_GLAZED ? gl_glaze_source : "",
                             vertex ? gl_vertex_source : gl_fragment_source};
    GLuint shader = call->CreateShader(stage);
    GLint compiled = GL_FALSE;
    call->ShaderSource(shader, KILN_COUNT(sources), sources, NULL);
    call->CompileShader(shader);
    call->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        call->AttachShader(program, shader);
    } else {
        char log[sizeof error->message] = "";
        call->GetShaderInfoLog(shader, sizeof log, NULL, log);
        kiln_fail(error, KILN_INVALID, "the graphics driver cannot compile GLSL ES 3.00: %s", log);
    }
    call->DeleteShader(shader);
    return compiled;
}

static bool link_program(const GlFunctions *call, GLuint program, KilnError *error) {
    GLint linked = GL_FALSE;
    call->LinkProgram(program);
    call->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[sizeof error->message] = "";
        call->GetProgramInfoLog(program, sizeof log, NULL, log);
        kiln_fail(error, KILN_INVALID, "the graphics driver cannot link the shaders: %s", log);
    }
    return linked;
}

Program gl_program_create(const GlFunctions *call, KilnShader build, KilnError *error) {
    GLuint program = call->CreateProgram();
    if (program == 0) {
        kiln_fail(error, KILN_MISUSE, "no GL context is current");
        return (Program){0};
    }
    if (!attach(call, program, GL_VERTEX_SHADER, build, error) ||
        !attach(call, program, GL_FRAGMENT_SHADER, build, error) ||
        !link_program(call, program, error)) {
        call->DeleteProgram(program);
        return (Program){0};
    }
    call->UseProgram(program);
    for (int unit = 0; unit < (int)KILN_COUNT(samplers); unit++) {
        call->Uniform1i(call->GetUniformLocation(program, samplers[unit]), unit);
    }
    return (Program){program, call->GetUniformLocation(program, "target_size")};
}
