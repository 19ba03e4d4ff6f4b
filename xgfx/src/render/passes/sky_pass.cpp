#include <xgfx/shapes.hpp>

#include "render/passes/render_pass.hpp"
#include "render/shading/environment_shading.hpp"
#include "render/shading/shader_sources.hpp"
#include "render/tiers/fixed_lights.hpp"

namespace xgfx::detail {
namespace {

/// Draws the sky on a sphere of radius 1 round the eye.
class SkyPass final : public RenderPass {
public:
    SkyPass() : RenderPass({.name = "Sky", .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        const std::optional<Sky>& sky = view.scene.environment().sky;
        return view.options.clear && sky && (sky->visible || view.is_probe);
    }

    void run(PassContext& context) override {
        if (dome_.positions.empty()) {
            // Its rings are close enough for colours at the vertices to make a sky.
            dome_ = sphere_mesh({.radius = 1.0F, .segments = 16, .rings = 96}).tiles().front();
            dome_.uv0.clear();
        }
        const std::optional<Sky>& sky = context.view.scene.environment().sky;
        if (sky && context.device.caps().has(mingl::Feature::shaders)) {
            draw_with_shaders(context, *sky);
        } else if (sky) {
            draw_with_vertex_colors(context, *sky);
        }
    }

private:
    static constexpr mingl::RenderState behind_all{
        .depth_test = mingl::DepthTest::off, .depth_write = false, .cull = mingl::Cull::none};

    static glm::mat4 projection(const View& view) {
        Camera lens{.near_plane = 0.001F, .far_plane = 2.0F};
        if (view.camera.projection == Projection::perspective) {
            lens.field_of_view = view.camera.field_of_view;
        }
        return lens.projection_matrix(view.projection[1].y / view.projection[0].x);
    }

    void draw_with_shaders(PassContext& context, const Sky& sky) {
        const View& view = context.view;
        std::optional<mingl::Program>& program =
            programs_.at((sky.cube_map ? 1 : 0) + (view.tone_maps_surfaces() ? 2 : 0));
        if (!program) {
            program.emplace(
                context.device,
                mingl::ProgramDesc{shader_source("sky.vert.glsl"),
                                   shader_source("sky.frag.glsl"),
                                   {sky.cube_map ? "XE_SKY_CUBE" : "XE_SKY_GRADIENT",
                                    view.tone_maps_surfaces() ? "XE_TONE_CURVE" : "XE_LINEAR"},
                                   shader_includes()});
        }
        uniforms_ = {{"u_to_clip", projection(view) * view.rotation}};
        add_environment_uniforms(view.scene.environment(), context.textures, uniforms_);
        context.draw_into("color").draw(
            *program, *gpu_dome_.geometry(context.device, dome_, 0).mesh, {uniforms_, behind_all});
    }

    void draw_with_vertex_colors(PassContext& context, const Sky& sky) {
        const View& view = context.view;
        colors_.clear();
        for (const glm::vec3& way : dome_.positions) {
            const glm::vec3 color = sky.cube_map ? glm::vec3(1.0F) : sky_color(sky, way.y);
            colors_.push_back(
                {on_screen(color * (sky.intensity * view.scene.environment().exposure)), 1.0F});
        }
        Stream& stream =
            color_stream_ ? *color_stream_
                          : color_stream_.emplace(
                                context.device, mingl::VertexFormat{{mingl::Attribute::color, 4}});
        stream.load(xcore::bytes_of(colors_));

        mingl::FixedFunction shading{
            .projection = projection(view), .view = view.rotation, .opaque = true};
        shading.model = glm::mat4(glm::transpose(to_sky_cube(sky)));
        if (sky.cube_map) {
            shading.texture = {&context.textures.texture(sky.cube_map)};
        }
        const Geometry dome =
            gpu_dome_.geometry(context.device, dome_, 0, {.colors = &stream.get()});
        context.draw_into("color").draw(shading, *dome.mesh, {.state = behind_all});
    }

    Tile dome_;
    GpuTile gpu_dome_;
    std::array<std::optional<mingl::Program>, 4> programs_;  // By cube map and tone curve.
    std::vector<mingl::Uniform> uniforms_;
    xcore::CArray<glm::vec4> colors_;
    std::optional<Stream> color_stream_;
};

}  // namespace

std::unique_ptr<RenderPass> make_sky_pass() {
    return std::make_unique<SkyPass>();
}

}  // namespace xgfx::detail
