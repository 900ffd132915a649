// Builds a program from the one shader source.
#ifndef KILN_RENDER_GL_PROGRAM_H
#define KILN_RENDER_GL_PROGRAM_H

#include "batch/batch.h"
#include "render/gl/functions.h"

// Each store is read from the texture unit of its own number, and the next level from this one.
enum { LEVEL_UNIT = STORE_COUNT };

typedef struct Program {
    GLuint name;
    GLint target_size; // Where that uniform is.
} Program;

// The name is 0 on failure.
Program gl_program_create(const GlFunctions *call, KilnShader build, KilnError *error);

#endif
