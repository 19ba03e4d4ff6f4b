#include "draw/draw_contender.hpp"

#include <GL/glew.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace bench {

void DrawContender::run_frame() {
    const int stride = wanted_.timed_frames > 0 ? walk_frames / wanted_.timed_frames : 1;
    draw(next_frame_, static_cast<float>(stride) * frame_seconds);
    next_frame_ += stride;
    swap();
    glFinish();
}

// mingl has loaded GLEW's functions, and they serve whichever context is current.
Shot DrawContender::shoot(std::size_t frame) {
    const bool counts = GLEW_VERSION_3_0 == GL_TRUE;
    GLuint query = 0;
    if (counts) {
        glGenQueries(1, &query);
        glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    }
    draw(frame, static_cast<float>(frame + 1 - next_frame_) * frame_seconds);
    next_frame_ = frame + 1;

    Shot shot;
    if (counts) {
        GLuint triangles = 0;
        glEndQuery(GL_PRIMITIVES_GENERATED);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
        glDeleteQueries(1, &query);
        shot.triangles = triangles;
    }
    shot.picture = read_pixels();
    swap();
    return shot;
}

mingl::Image DrawContender::read_pixels() {
    constexpr auto format = mingl::PixelFormat::srgba8;
    xcore::Bytes pixels(mingl::byte_size(format, picture_size));
    const std::size_t row_bytes = pixels.size() / picture_size.y;
    glReadBuffer(GL_BACK);
    for (int row = 0; row < picture_size.y; ++row) {
        glReadPixels(0, picture_size.y - 1 - row, picture_size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &pixels[row * row_bytes]);
    }
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = std::byte{255};
    }
    return {picture_size, format, std::move(pixels)};
}

MinglContender::MinglContender(const SceneDesc& desc)
    : DrawContender(desc),
      window_(
          {.size = picture_size, .resizable = false, .vsync = false, .headless = !has_display()}) {
    static_cast<void>(window_.next_frame());
}

bool has_display() {
    const char* display = std::getenv("DISPLAY");
    return display != nullptr && *display != '\0';
}

std::shared_ptr<DrawContender> warmed_up(MakeContender make, const SceneDesc& desc) {
    using Clock = std::chrono::steady_clock;
    std::shared_ptr<DrawContender> drawer = make(desc);
    drawer->run_frame();
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(200);
    for (int frame = 0; frame < 120 && Clock::now() < end; ++frame) {
        drawer->run_frame();
    }
    return drawer;
}

Contender timed(const Entrant& entrant, const SceneDesc& desc) {
    return {entrant.name,
            [make = entrant.make, desc]() -> Step {
                return [drawer = warmed_up(make, desc)] { drawer->run_frame(); };
            },
            std::max(desc.timed_frames, 1)};
}

}  // namespace bench
