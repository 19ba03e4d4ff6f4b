#pragma once

#include "access.hpp"
#include "render/passes/post_effect.hpp"
#include "render/view_renderer.hpp"
#include "scene/scene_state.hpp"
#include "xgfx/render/paints.hpp"

namespace test {

/// An opaque picture of floats, in which `grey_at(place)` gives each pixel.
template <typename Paint>
[[nodiscard]] mingl::Image painted(glm::ivec2 size, const Paint& grey_at) {
    std::vector<glm::vec4> pixels;
    pixels.reserve(static_cast<std::size_t>(size.x) * size.y);
    for (int index = 0; index < size.x * size.y; ++index) {
        pixels.emplace_back(glm::vec3(grey_at(glm::ivec2(index % size.x, index / size.x))), 1.0F);
    }
    const xcore::ByteView bytes = xcore::bytes_of(pixels);
    return {size, mingl::PixelFormat::rgba32f, xcore::Bytes(bytes.begin(), bytes.end())};
}

/// The sum of one channel over all pixels.
[[nodiscard]] inline float total(const mingl::Image& image, int channel = 0) {
    double sum = 0.0;
    paints::for_each_pixel(image, [&](glm::ivec2 place) { sum += image.pixel(place)[channel]; });
    return static_cast<float>(sum);
}

/// A studio that gives a view's linear light as the tone map gets it, and that can put any picture
/// in the place of the scene's before the effects.
class Darkroom : public Studio {
public:
    explicit Darkroom(mingl::Window given = headless({128, 128})) : Studio(std::move(given)) {
        scene.set_environment({.background = paints::black});
    }

    [[nodiscard]] mingl::Image develop(const mingl::Image& negative = {}) {
        negative_ = negative;
        xgfx::ViewOptions options = view_options;
        if (negative) {
            options.viewport = mingl::Rect{.size = negative.size()};
        }
        static_cast<void>(
            views_.draw(xgfx::detail::Access::data(scene).flush(), camera, options, {}));
        return light_;
    }

private:
    using Context = xgfx::detail::PassContext;

    class Step final : public xgfx::detail::RenderPass {
    public:
        explicit Step(std::function<void(Context&)> step)
            : RenderPass({.name = "Step", .reads = {"color"}, .writes = {"color"}}),
              step_(std::move(step)) {}
        void run(Context& context) override { step_(context); }

    private:
        std::function<void(Context&)> step_;
    };

    xgfx::detail::RenderPasses make_passes() {
        xgfx::detail::RenderPasses passes = xgfx::detail::make_frame_passes();
        const auto insert_before = [&passes](std::string_view name, auto step) {
            const auto is_named = [name](const auto& pass) { return pass->info().name == name; };
            passes.insert(std::ranges::find_if(passes, is_named), std::make_unique<Step>(step));
        };
        insert_before("Auto exposure", [this](Context& context) { replace_color(context); });
        insert_before("Tone map", [this](Context& context) {
            light_ = context.read("color").color().read_pixels();
        });
        return passes;
    }

    void replace_color(Context& context) {
        if (negative_) {
            const mingl::Texture texture(context.device, negative_, {.mipmaps = false});
            auto target = context.acquire(xgfx::detail::post::light_target(negative_.size()));
            copy_.draw(context.device, target.pass, {{"u_map", xgfx::detail::unfiltered(texture)}});
            context.write("color", target);
        }
    }

    mingl::Image negative_;
    mingl::Image light_;
    xgfx::detail::FullscreenShader copy_{{R"(
        uniform sampler2D u_map;
        in vec2 v_uv;
        out vec4 o_color;
        void main() { o_color = texture(u_map, v_uv); })"}};
    xgfx::detail::ViewRenderer views_{window.device(), make_passes()};
};

}  // namespace test
