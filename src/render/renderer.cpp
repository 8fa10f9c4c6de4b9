#include "render/renderer.hpp"

#include <array>
#include <cstddef>
#include <map>
#include <stdexcept>
#include <string_view>

#include "render/opengl.hpp"

namespace feelforce {
std::map<std::string_view, std::string_view> shader_files();
}

namespace feelforce::render {
namespace {

void attach_shader(GLuint program, GLenum stage, const std::string& file, const std::string& variant) {
  const auto files = shader_files();
  const std::string text = shader_heading + ("#define " + variant + "\n") + std::string(files.at("light.glsl")) +
                           "#line 1\n" + std::string(files.at(file));
  const char* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error("the graphics driver refused " + file + ": " + log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/// A shader program with the vertex buffer that feeds it.
class Pipeline {
 public:
  Pipeline(const std::string& name, const std::string& variant)
      : program_(glCreateProgram()), is_instanced_(name == "mark" && variant != "POINT_SPRITE") {
    attach_shader(program_, GL_VERTEX_SHADER, name + ".vert", variant);
    attach_shader(program_, GL_FRAGMENT_SHADER, name + ".frag", variant);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == 0) throw std::runtime_error("the graphics driver could not link the shader " + name);
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    name == "mark" ? describe_marks() : describe_vertices();
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &array_);
    glDeleteProgram(program_);
  }

  /// `view` is the picture's width and height, and the framebuffer's pixels to each of its own.
  template <class Item>
  void draw(const std::vector<Item>& items, const glm::vec3& view, float opacity) const {
    if (items.empty()) return;
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "view"), view.x, view.y);
    glUniform1f(glGetUniformLocation(program_, "opacity"), opacity);
    glUniform1f(glGetUniformLocation(program_, "sharpness"), view.z);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STREAM_DRAW);
    if (is_instanced_) {
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(items.size()));
    } else {
      glDrawArrays(std::is_same_v<Item, draw::Mark> ? GL_POINTS : GL_TRIANGLES, 0, static_cast<GLsizei>(items.size()));
    }
  }

 private:
  template <class Item>
  void attribute(GLuint location, GLint count, GLenum type, std::size_t offset) const {
    const auto* at = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's way.
    glEnableVertexAttribArray(location);
    if (type == GL_UNSIGNED_INT) {
      glVertexAttribIPointer(location, count, type, sizeof(Item), at);
    } else {
      glVertexAttribPointer(location, count, type, GL_TRUE, sizeof(Item), at);
    }
    glVertexAttribDivisor(location, is_instanced_ ? 1 : 0);
  }
  void describe_marks() const {
    using draw::Mark;
    attribute<Mark>(0, 3, GL_FLOAT, offsetof(Mark, from));
    attribute<Mark>(1, 3, GL_FLOAT, offsetof(Mark, to));
    attribute<Mark>(2, 1, GL_FLOAT, offsetof(Mark, size));
    attribute<Mark>(3, 1, GL_UNSIGNED_INT, offsetof(Mark, style));
    attribute<Mark>(4, 4, GL_UNSIGNED_BYTE, offsetof(Mark, colour));
  }
  void describe_vertices() const {
    using draw::Vertex;
    attribute<Vertex>(0, 3, GL_FLOAT, offsetof(Vertex, at));
    attribute<Vertex>(1, 3, GL_FLOAT, offsetof(Vertex, normal));
    attribute<Vertex>(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
  }

  GLuint program_;
  bool is_instanced_;
  GLuint array_ = 0;
  GLuint buffer_ = 0;
};

void set_clear_colour(draw::Rgba colour) {
  const glm::vec3 shade = glm::vec3{colour.r, colour.g, colour.b} / 255.0F;
  glClearColor(shade.r, shade.g, shade.b, 1);
}

}  // namespace

void load_opengl(void (*(*find)(const char*))()) {
  if (!load_functions(find)) throw std::runtime_error("the window needs OpenGL 3.3");
}

unsigned take_error() { return glGetError(); }

void clear(draw::Rgba colour) {
  glDisable(GL_SCISSOR_TEST);
  set_clear_colour(colour);
  glClear(GL_COLOR_BUFFER_BIT);
}

void fill(const Area& area, draw::Rgba colour) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.x, area.y, area.width, area.height);
  set_clear_colour(colour);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

struct Renderer::Objects {
  // A program for each kind of mark: a software renderer pays for every branch of a shared one.
  Pipeline surfaces{"surface", "SURFACE"};
  Pipeline strokes{"mark", "STROKE"};
  Pipeline discs{"mark", "DISC"};
  Pipeline point_sprites{"mark", "POINT_SPRITE"};
  Pipeline arrows{"mark", "ARROW"};

  void draw(const draw::Layer& layer, const glm::vec3& view, float opacity = 1) const {
    surfaces.draw(layer.triangles, view, opacity);
    strokes.draw(layer.strokes, view, opacity);
    discs.draw(layer.discs, view, opacity);
    point_sprites.draw(layer.point_sprites, view, opacity);
    arrows.draw(layer.arrows, view, opacity);
  }
};

Renderer::Renderer() : gl_(std::make_unique<Objects>()) {}
Renderer::~Renderer() = default;

void Renderer::draw(const draw::Picture& picture, const draw::Pixel& size, const Area& area, const Area& clip) {
  if (area.width <= 0 || area.height <= 0 || clip.width <= 0 || clip.height <= 0) return;
  const glm::vec3 view{size, area.width / size.x};
  let_shaders_size_points();
  glViewport(area.x, area.y, area.width, area.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(clip.x, clip.y, clip.width, clip.height);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  set_clear_colour(picture.backdrop);
  glClear(picture.has_depth ? GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
  if (!picture.has_depth) {
    for (const draw::Layer* layer : {&picture.under, &picture.bodies, &picture.over}) gl_->draw(*layer, view);
    return;
  }
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  gl_->draw(picture.bodies, view);
  glDepthMask(GL_FALSE);
  gl_->draw(picture.under, view);
  gl_->draw(picture.over, view);
  glDepthFunc(GL_GREATER);
  constexpr float hidden_opacity = 0.42F;  // Of the arrows and handles that lie behind a body.
  gl_->draw(picture.over, view, hidden_opacity);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace feelforce::render
