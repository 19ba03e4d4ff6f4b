#include "render/gpu/texel_arrays.hpp"
#include "render/passes/render_pass.hpp"
#include "render/shading/decal_atlas.hpp"

namespace xgfx::detail {
namespace {

/// Tells the surfaces of the `gl3` tier which lamps, decals and probes reach them.
class LightGridPass final : public RenderPass {
public:
    LightGridPass() : RenderPass({.name = "Light grid"}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.tier == mingl::Tier::gl3 && count_items(view.scene.lights) > 0;
    }

    void run(PassContext& context) override {
        const View& view = context.view;
        grid_.clear(count_items(view.scene.lights));
        for (const PlacedLight& light : view.lights) {
            if (light.hidden) {
                continue;
            }
            record_.clear();
            record_.append(light.texels());
            if (view.lamp_shadows != nullptr) {
                view.lamp_shadows->describe(light, record_);
            }
            const bool endless = light.desc.kind == LightKind::directional;
            grid_.add(LightGrid::Kind::lamp,
                      {light.position, endless ? INFINITY : light.desc.range}, record_);
        }
        if (!view.scene.lights.decals.all().empty()) {
            decals_.add_decals(context.device, context.textures, view, grid_, context.inputs);
        }
        for (const PlacedProbe& probe : view.probes) {
            grid_.add(LightGrid::Kind::probe, probe.reach, probe.texels);
        }
        grid_.build(view);

        StreamedTexels& texels = texels_ ? *texels_ : texels_.emplace(context.device);
        context.inputs.uniforms.insert(
            context.inputs.uniforms.end(),
            {{"u_grid", texels.load(grid_.texels())}, {"u_grid_depths", grid_.depth_range()}});
        context.inputs.grid = true;
    }

private:
    static std::size_t count_items(const Lights& lights) {
        return lights.lamps.all().size() + lights.decals.all().size() + lights.probes.all().size();
    }

    LightGrid grid_;
    DecalAtlas decals_;
    xcore::CArray<glm::vec4> record_;
    std::optional<StreamedTexels> texels_;
};

}  // namespace

std::unique_ptr<RenderPass> make_light_grid_pass() {
    return std::make_unique<LightGridPass>();
}

}  // namespace xgfx::detail
