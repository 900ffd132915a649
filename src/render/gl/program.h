// Builds the one shader program.
#ifndef KILN_RENDER_GL_PROGRAM_H
#define KILN_RENDER_GL_PROGRAM_H

#include "batch/records.h"
#include "render/gl/functions.h"

// Each store is read from the texture unit of its own number, and the next level from this one.
enum { LEVEL_UNIT = STORE_COUNT };

// 0 on failure.
GLuint gl_program_create(const GlFunctions *call, KilnError *error);

#endif
