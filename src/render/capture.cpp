#include "render/capture.hpp"

#include <algorithm>
#include <stdexcept>

#include "render/opengl.hpp"

namespace feelforce::render {

Capture::Capture(int width, int height) : width_(width), height_(height) {
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  const auto attach = [&](GLuint& buffer, GLenum format, GLenum place) {
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
  };
  attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the graphics driver cannot draw an image of that size");
  }
}

Capture::~Capture() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(1, &colour_);
  glDeleteRenderbuffers(1, &depth_);
}

Image Capture::image(const Area& area) const {
  const std::size_t row = 4 * static_cast<std::size_t>(area.width);
  // WebGL gives pixels only with their alpha.
  std::vector<unsigned char> rgba(row * static_cast<std::size_t>(area.height));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
  Image result{area.width, area.height, std::vector<unsigned char>(rgba.size() / 4 * 3)};
  unsigned char* next = result.rgb.data();
  // OpenGL's rows start at the bottom.
  for (std::size_t end = rgba.size(); end > 0; end -= row) {
    for (std::size_t pixel = end - row; pixel < end; pixel += 4) next = std::copy_n(&rgba[pixel], 3, next);
  }
  return result;
}

void Capture::show() const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace feelforce::render
