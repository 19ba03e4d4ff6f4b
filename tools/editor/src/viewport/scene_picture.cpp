#include "viewport/scene_picture.hpp"

#include <xgfx/imgui.hpp>
#include <xgfx/renderer.hpp>

#include <mingl/render_target.hpp>
#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "viewport/scene_sketch.hpp"
#include "widgets/theme.hpp"

#include <map>

namespace xeditor {
namespace {

// All that the pixels depend on.
struct PictureKey {
    xgfx::ViewTarget target;
    std::uint64_t revision = 0;
    glm::mat4 view{0.0F};
    glm::mat4 projection{0.0F};
    float font_size = 0.0F;
    bool has_grid = false;

    friend bool operator==(const PictureKey&, const PictureKey&) = default;
};

// Several samples make a software rasteriser a few times slower.
int picture_samples(const mingl::Device& device) {
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Microsoft Basic", "GDI"}) {
        if (device.caps().renderer.find(name) != std::string::npos) {
            return 1;
        }
    }
    return 4;
}

}  // namespace

struct ScenePicture::State {
    explicit State(mingl::Device& device) : painter(device), samples(picture_samples(device)) {}

    // A target belongs to one scene, and another scene may since have taken that one's address.
    xgfx::ViewTarget target_in(xgfx::Scene& scene, xgfx::Renderer& renderer, glm::ivec2 size) {
        xgfx::ViewTarget& target = targets[&scene];
        try {
            if (target && renderer.render_target(scene, target).size() != size) {
                scene.remove_view_target(std::exchange(target, {}));
            }
        } catch (const xcore::Error&) {
            target = {};
        }
        if (!target) {
            target = scene.add_view_target({size, samples});
            key = {};
        }
        return target;
    }

    SketchPainter painter;
    SceneSketch::Triangles triangles;
    int samples;
    std::map<const xgfx::Scene*, xgfx::ViewTarget> targets;
    PictureKey key;
};

ScenePicture::ScenePicture() = default;
ScenePicture::~ScenePicture() = default;

void ScenePicture::draw(PanelContext& context, xgfx::Scene& scene, const ViewCamera& view,
                        const PictureOptions& options) {
    if (!context.is_shown) {
        return;
    }
    if (!state_) {
        state_ = std::make_unique<State>(context.window.device());
    }
    const glm::vec2 size = view.size();
    const PictureKey key{state_->target_in(scene, context.renderer, view.size()),
                         options.revision,
                         view.camera().view_matrix(),
                         view.camera().projection_matrix(size.x / size.y),
                         view.font_size(),
                         options.grid_focus.has_value()};
    if (key != std::exchange(state_->key, key)) {
        const xcore::ProfileScope scope("Viewport");
        context.renderer.draw(scene, view.camera(), {.target = key.target});
        SceneSketch sketch(view, state_->painter.has_shaders(), state_->triangles);
        if (options.grid_focus) {
            const xgfx::Environment& around = scene.environment();
            const bool is_light = (around.sky && around.sky->visible) || around.background.g > 0.1F;
            draw_grid(sketch, *options.grid_focus, is_light);
        }
        if (options.sketch) {
            options.sketch(sketch);
        }
        state_->painter.draw(state_->triangles, context.renderer.render_target(scene, key.target));
    }
    const mingl::Texture& pixels = context.renderer.render_target(scene, key.target).color();
    ImGui::GetWindowDrawList()->AddImage(xgfx::ImGuiLayer::texture_id(pixels),
                                         to_imgui(view.corner()), to_imgui(view.corner() + size));
}

void ScenePicture::release(xgfx::Scene& scene) {
    if (const xgfx::ViewTarget target = state_ ? state_->targets[&scene] : xgfx::ViewTarget{}) {
        state_->targets.erase(&scene);
        scene.remove_view_target(target);
    }
}

}  // namespace xeditor
