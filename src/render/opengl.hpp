// OpenGL 3.3, or in a browser WebGL 2, with everything that differs between the two.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace feelforce::render {

#ifdef __EMSCRIPTEN__
inline constexpr const char* shader_heading = "#version 300 es\nprecision highp float;\n";
inline bool load_functions(void (*(* /*find*/)(const char*))()) { return true; }
inline void let_shaders_size_points() {}
#else
inline constexpr const char* shader_heading = "#version 330 core\n";
inline bool load_functions(void (*(*find)(const char*))()) { return gladLoadGL(find) >= GLAD_MAKE_VERSION(3, 3); }
inline void let_shaders_size_points() { glEnable(GL_PROGRAM_POINT_SIZE); }
#endif

}  // namespace feelforce::render
