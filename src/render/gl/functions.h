// The GL functions that the renderer calls, all of which WebGL 2 has too.
#ifndef KILN_RENDER_GL_FUNCTIONS_H
#define KILN_RENDER_GL_FUNCTIONS_H

#include "kiln/core.h"

#include <GLES3/gl3.h>

#define GL_FUNCTIONS(X) \
    X(ActiveTexture) \
    X(AttachShader) \
    X(BindBuffer) \
    X(BindFramebuffer) \
    X(BindTexture) \
    X(BindVertexArray) \
    X(BlendEquation) \
    X(BlendFunc) \
    X(BufferData) \
    X(Clear) \
    X(ClearColor) \
    X(CompileShader) \
    X(CreateProgram) \
    X(CreateShader) \
    X(DeleteBuffers) \
    X(DeleteFramebuffers) \
    X(DeleteProgram) \
    X(DeleteShader) \
    X(DeleteTextures) \
    X(DeleteVertexArrays) \
    X(Disable) \
    X(DrawArraysInstanced) \
    X(Enable) \
    X(EnableVertexAttribArray) \
    X(FramebufferTexture2D) \
    X(GenBuffers) \
    X(GenFramebuffers) \
    X(GenTextures) \
    X(GenVertexArrays) \
    X(GetError) \
    X(GetIntegerv) \
    X(GetProgramInfoLog) \
    X(GetProgramiv) \
    X(GetShaderInfoLog) \
    X(GetShaderiv) \
    X(GetUniformLocation) \
    X(LinkProgram) \
    X(PixelStorei) \
    X(ReadPixels) \
    X(ShaderSource) \
    X(TexImage2D) \
    X(TexParameteri) \
    X(TexSubImage2D) \
    X(Uniform1i) \
    X(Uniform2f) \
    X(UseProgram) \
    X(VertexAttribDivisor) \
    X(VertexAttribIPointer) \
    X(Viewport)

typedef struct GlFunctions {
#define GL_MEMBER(name) __typeof__(gl##name) *name;
    GL_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
} GlFunctions;

KilnStatus gl_load_functions(GlFunctions *functions, void *(*load)(const char *name),
                             KilnError *error);

#endif
