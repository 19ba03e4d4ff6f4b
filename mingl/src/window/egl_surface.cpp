#include <xcore/error.hpp>

#include "device/device_options.hpp"
#include "window/surface.hpp"

#ifdef MINGL_HAS_EGL

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <utility>

namespace mingl::detail {
namespace {

// The surfaceless platform needs neither a display nor a GPU, but only Mesa has it. NVIDIA's
// driver is reached as a device. A display is shared by the whole process, so it is never closed.
EGLDisplay open_display() {
    const auto initialised = [](EGLDisplay display) {
        return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE;
    };
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (initialised(display)) {
        return display;
    }

    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query_devices != nullptr &&
        query_devices(devices.size(), devices.data(), &count) == EGL_TRUE) {
        for (EGLint index = 0; index < count; ++index) {
            display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(index), nullptr);
            if (initialised(display)) {
                return display;
            }
        }
    }
    throw_no_opengl("EGL finds no driver");
}

// Null if there is none with so many samples.
EGLConfig config_with(EGLDisplay display, int samples, bool es) {
    // clang-format off
    const std::array<EGLint, 19> wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
        EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
        EGL_SAMPLES, samples > 1 ? samples : 0,
        EGL_NONE};
    // clang-format on
    EGLConfig config = nullptr;
    EGLint count = 0;
    const bool found = eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_TRUE &&
                       eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_TRUE;
    return found && count > 0 ? config : nullptr;
}

EGLConfig choose_config(EGLDisplay display, int samples, bool es) {
    for (; samples >= 1; samples /= 2) {
        if (EGLConfig config = config_with(display, samples, es)) {
            return config;
        }
    }
    if (es) {
        throw_no_es("the EGL driver cannot draw it off screen");
    }
    throw_no_opengl("the EGL driver cannot draw desktop OpenGL off screen");
}

// A driver gives its newest version of the kind that is asked for: a core profile, or failing
// that the old kind, which may be anything from 1.4 on.
EGLContext create_context(EGLDisplay display, EGLConfig config, EGLContext shared,
                          const DeviceOptions& options) {
    if (options.api == Api::gles) {
        constexpr std::array<EGLint, 3> es{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        if (EGLContext context = eglCreateContext(display, config, shared, es.data())) {
            return context;
        }
        throw_no_es("the EGL driver makes no such context");
    }
    // clang-format off
    constexpr std::array<EGLint, 9> core{
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE,
        EGL_NONE};
    // clang-format on
    EGLContext context = highest_tier(options) == Tier::gl3
                             ? eglCreateContext(display, config, shared, core.data())
                             : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT) {
        context = eglCreateContext(display, config, shared, nullptr);
    }
    if (context == EGL_NO_CONTEXT) {
        throw_no_opengl("the EGL driver makes no context");
    }
    return context;
}

class EglSurface final : public Surface {
public:
    EglSurface(const WindowOptions& options, const EglSurface* shared)
        : display_(open_display()),
          config_(choose_config(display_, options.samples, options.device.api == Api::gles)),
          context_(create_context(display_, config_,
                                  shared != nullptr ? shared->context_ : EGL_NO_CONTEXT,
                                  options.device)),
          color_space_(wants_srgb_surface(options.device) ? EGL_GL_COLORSPACE_SRGB
                                                          : EGL_GL_COLORSPACE_LINEAR),
          wanted_size_(options.size) {}
    EglSurface(const EglSurface&) = delete;
    EglSurface& operator=(const EglSurface&) = delete;

    ~EglSurface() override {
        release();
        eglDestroySurface(display_, pbuffer_);
        eglDestroyContext(display_, context_);
    }

    void present() override { eglSwapBuffers(display_, pbuffer_); }

    bool poll() override {
        if (size_ != wanted_size_) {
            EGLSurface replacement = create_pbuffer(std::exchange(wanted_size_, size_));
            release();
            if (pbuffer_ != EGL_NO_SURFACE) {
                eglDestroySurface(display_, pbuffer_);
            }
            pbuffer_ = replacement;
        }
        return true;
    }

    [[nodiscard]] glm::ivec2 size() const override { return size_; }
    void resize(glm::ivec2 size) override { wanted_size_ = size; }

private:
    EGLSurface create_pbuffer(glm::ivec2 size) {
        for (const EGLint color_space : {color_space_, EGL_GL_COLORSPACE_LINEAR}) {
            const std::array<EGLint, 7> attributes{
                EGL_WIDTH,         std::max(size.x, 1), EGL_HEIGHT, std::max(size.y, 1),
                EGL_GL_COLORSPACE, color_space,         EGL_NONE};
            if (EGLSurface pbuffer =
                    eglCreatePbufferSurface(display_, config_, attributes.data())) {
                size_ = wanted_size_ = size;
                return pbuffer;
            }
        }
        xcore::fail(xcore::ErrorCode::graphics, "the driver cannot make a picture of ", size.x,
                    " x ", size.y);
    }

    void attach() override {
        if (eglMakeCurrent(display_, pbuffer_, pbuffer_, context_) != EGL_TRUE) {
            xcore::fail(xcore::ErrorCode::graphics,
                        "cannot use the headless context; is another thread using it?");
        }
    }

    void detach() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }

    EGLDisplay display_;
    EGLConfig config_;
    EGLContext context_;
    EGLint color_space_;
    EGLSurface pbuffer_ = EGL_NO_SURFACE;
    glm::ivec2 size_{-1};
    glm::ivec2 wanted_size_;
};

}  // namespace

std::unique_ptr<Surface> make_egl_surface(const WindowOptions& options, const Surface* shared) {
    auto surface = std::make_unique<EglSurface>(options, dynamic_cast<const EglSurface*>(shared));
    surface->poll();  // Makes the first back buffer.
    return surface;
}

}  // namespace mingl::detail

#else

std::unique_ptr<mingl::detail::Surface> mingl::detail::make_egl_surface(const WindowOptions&,
                                                                        const Surface*) {
    xcore::fail(xcore::ErrorCode::unsupported, "headless drawing needs a build with EGL");
}

#endif
