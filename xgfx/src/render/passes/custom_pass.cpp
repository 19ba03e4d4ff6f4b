#include "render/passes/post_effect.hpp"

namespace xgfx::detail {
namespace {

/// Runs the game's own full-screen passes, each on the result of the one before.
class CustomPass final : public RenderPass {
public:
    CustomPass()
        : RenderPass(
              {.name = "Full-screen passes", .reads = {"color", "depth"}, .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return !view.effects.passes.empty();
    }

    void run(PassContext& context) override {
        for (const FullscreenPass& pass : context.view.effects.passes) {
            const std::string_view name = pass.name;
            xcore::with_context(name.empty() ? "a full-screen pass" : name,
                                [&] { draw(context, pass); });
        }
    }

private:
    void draw(PassContext& context, const FullscreenPass& pass) {
        const View& view = context.view;
        std::array<glm::vec4, FullscreenPass::max_parameters> parameters{};
        std::ranges::copy(pass.parameters, parameters.begin());
        const mingl::Texture* image = pass.image ? &context.textures.texture(pass.image) : nullptr;
        const glm::vec2 half_size = 1.0F / glm::vec2(view.projection[0][0], view.projection[1][1]);

        PassTarget result = context.acquire(post::light_target(view.size));
        shader_for(pass.source)
            .draw(context.device, result.pass,
                  {{"u_color", post::bilinear(context.read("color").color())},
                   {"u_depth", unfiltered(context.read("depth").depth())},
                   {"u_planes", post::planes(view.camera)},
                   {"u_eye", view.camera.position},
                   {"u_axes", view.axes},
                   {"u_half_size", half_size},
                   {"u_time", static_cast<float>(view.scene.seconds)},
                   {"u_parameters", std::span<const glm::vec4>(parameters)},
                   {"u_image", mingl::Sampled{image}}});
        context.write("color", result);
    }

    FullscreenShader& shader_for(const std::string& source) {
        auto found = shaders_.find(source);
        if (found == shaders_.end()) {
            FullscreenShader shader(shader_source("custom.frag.glsl"), {}, {{source, "source"}});
            found = shaders_.emplace(source, std::move(shader)).first;
        }
        return found->second;
    }

    std::map<std::string, FullscreenShader> shaders_;  // By source.
};

}  // namespace

std::unique_ptr<RenderPass> make_custom_pass() {
    return std::make_unique<CustomPass>();
}

}  // namespace xgfx::detail
