// A game that has its own context, and its own GL calls.

#include "mingl/canvas.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glew.h>

using namespace mingl;
using namespace test;

namespace {

class OwnContext {
public:
    OwnContext()
        : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
        const std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_BIT,
                                           EGL_ALPHA_SIZE,
                                           8,
                                           EGL_DEPTH_SIZE,
                                           24,
                                           EGL_NONE};
        const std::array<EGLint, 5> size{EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_API);
        eglChooseConfig(display_, wanted.data(), &config, 1, &count);
        surface_ = eglCreatePbufferSurface(display_, config, size.data());
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
        REQUIRE(context_ != EGL_NO_CONTEXT);
        make_current();
    }
    OwnContext(const OwnContext&) = delete;
    OwnContext& operator=(const OwnContext&) = delete;
    ~OwnContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglDestroySurface(display_, surface_);
    }

    void make_current() { eglMakeCurrent(display_, surface_, surface_, context_); }

private:
    EGLDisplay display_;
    EGLSurface surface_;
    EGLContext context_;
};

// What a careless library might leave behind.
void disturb_state() {
    glViewport(0, 0, 1, 1);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    glDepthFunc(GL_NEVER);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glBindTexture(GL_TEXTURE_2D, 0);
    glActiveTexture(GL_TEXTURE1);
}

}  // namespace

TEST_CASE("A device adopts the game's own context, beside a window of mingl's") {
    Canvas window;
    OwnContext context;
    Device device(
        {.back_buffer = {{16, 16}}, .make_current = [&context] { context.make_current(); }});
    const Pass first(device, {.clear_color = srgb(0x336699)});
    window.fill(Pass(window.device), window.quad, red);
    CHECK(window.pixel(9, 9) == red);
    CHECK_NEAR(device.read_pixels().pixel({15, 15}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), rounding);

    device.set_back_buffer({{8, 4}});
    CHECK(device.read_pixels().size() == glm::ivec2(8, 4));
    CHECK_ERROR(window.device.set_back_buffer({}), invalid_argument, "adopted");
}

TEST_CASE("A device leaves no vertex array in the context that it adopted") {
    const OwnContext context;
    std::optional<Device> device(std::in_place, AdoptOptions{.back_buffer = {{16, 16}}});
    if (device->caps().tier == Tier::gl3) {
        static_cast<void>(VertexBuffer(*device));  // Its end binds the array, and so makes it.
        CHECK(glIsVertexArray(1) == GL_TRUE);
        device.reset();
        CHECK(glIsVertexArray(1) == GL_FALSE);
    }
}

TEST_CASE("Raw GL can draw between two resets, and use our objects by their native handles") {
    Canvas canvas;
    Texture texture(canvas.device, image_of({2, 1}, {0xFF0000FF, 0x00FF00FF}));
    CHECK(canvas.show(texture).pixel({9, 9}) == red);
    const Pass small(canvas.device, {.viewport = Rect{{0, 0}, {1, 1}}});
    const GLuint name = texture.native_handle();

    canvas.device.reset_state();
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, name);
    GLint width = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    CHECK(width == 2);
    disturb_state();
    canvas.device.reset_state();

    CHECK(canvas.pixel(40, 40) == blue);
    texture.update({{0, 0}, {1, 1}}, image_of({1, 2}, {0xFFFFFFFF, 0}).pixels().first(4));
    const Image picture = canvas.show(texture);
    CHECK(std::array{picture.pixel({9, 50}), picture.pixel({60, 9})} == std::array{white, green});
    CHECK((canvas.vertices.native_handle() != 0) ==
          canvas.device.caps().is_native(Feature::vertex_buffers));
}
