// A game that has its own context, and its own GL calls.

#include "device/device_state.hpp"
#include "device/srgb_support.hpp"
#include "mingl/canvas.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glew.h>

using namespace mingl;
using namespace test;

namespace {

class OwnContext {
public:
    /// Without alpha the pixels have 16 bits, and no sRGB curve.
    explicit OwnContext(Api api = Api::gl, bool alpha = true)
        : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
        const std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           api == Api::gl ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT,
                                           EGL_ALPHA_SIZE,
                                           alpha ? 8 : 0,
                                           EGL_DEPTH_SIZE,
                                           24,
                                           EGL_NONE};
        const std::array<EGLint, 5> size{EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE};
        const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, api == Api::gl ? 1 : 3,
                                            EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(api == Api::gl ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
        eglChooseConfig(display_, wanted.data(), &config, 1, &count);
        surface_ = eglCreatePbufferSurface(display_, config, size.data());
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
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
void disturb_state(Api api) {
    glViewport(0, 0, 1, 1);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    glDepthFunc(GL_NEVER);
    if (api == Api::gl) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    }
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glBindTexture(GL_TEXTURE_2D, 0);
    glActiveTexture(GL_TEXTURE1);
}

}  // namespace

TEST_CASE("A device adopts the game's own context, beside a window of mingl's") {
    Canvas window;
    OwnContext context(window.device.caps().api);
    Device device(
        {.back_buffer = {{16, 16}}, .make_current = [&context] { context.make_current(); }});
    CHECK(device.caps().api == window.device.caps().api);
    CHECK(device.samples() == 1);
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
    GLint last_level = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &last_level);
    CHECK(last_level == 1);
    disturb_state(canvas.device.caps().api);
    canvas.device.reset_state();

    CHECK(canvas.pixel(40, 40) == blue);
    texture.update({{0, 0}, {1, 1}}, image_of({1, 2}, {0xFFFFFFFF, 0}).pixels().first(4));
    const Image picture = canvas.show(texture);
    CHECK(std::array{picture.pixel({9, 50}), picture.pixel({60, 9})} == std::array{white, green});
    CHECK((canvas.vertices.native_handle() != 0) ==
          canvas.device.caps().is_native(Feature::vertex_buffers));
}

TEST_CASE("Writing a pixel tells whether a window encodes sRGB, and leaves the game's picture") {
    const bool srgb = GENERATE(false, true);
    const OwnContext context(Api::gl, srgb);
    glClearColor(srgb ? 0.2F : 1.0F, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    Device device({.back_buffer = {{16, 16}}});
    CHECK(detail::window_encodes_srgb(detail::Access::state(device).activate(), {16, 16}) ==
          (srgb && detail::has_srgb_switch(device.caps())));
    CHECK(std::ranges::equal(
        device.read_pixels().pixels(),
        image_of({16, 16}, std::vector<std::uint32_t>(256, srgb ? 0x3300FFFF : 0xFF00FFFF))
            .pixels()));
}

TEST_CASE("Targets blend in linear light even if the back buffer cannot", "[shaders]") {
    const Caps usual = headless().device().caps();
    const OwnContext context(usual.api, false);
    Device device({.back_buffer = {{16, 16}}});
    CHECK_FALSE(device.caps().is_native(Feature::srgb_framebuffer));
    VertexBuffer corners(device);
    corners.load(xcore::bytes_of(std::array<glm::vec2, 3>{{{-1, -1}, {3, -1}, {-1, 3}}}));
    const Mesh triangle(device, {.streams = {{&corners, {{Attribute::position, 2}}}}});
    const Program veil(device,
                       {{"in vec4 a_position; void main() { gl_Position = a_position; }"},
                        {"out vec4 o_color; void main() { o_color = vec4(1, 1, 1, 0.4); }"}});
    const RenderTarget target(device, {.size = {4, 4}});
    Pass(device, {.target = &target}).draw(veil, triangle, {.state = {.blend = Blend::alpha}});
    const bool linear =
        !usual.is_native(Feature::srgb_textures) ||
        (usual.is_native(Feature::srgb_targets) && usual.is_native(Feature::render_targets));
    CHECK(target.color().read_pixels().pixel({1, 1}).g ==
          Approx(linear ? linear_to_srgb(0.4F) : 0.4F).margin(rounding));
}
