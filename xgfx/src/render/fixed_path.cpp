#include "render/cpu_vertices.hpp"
#include "render/draw_path.hpp"
#include "render/fixed_lights.hpp"

namespace xgfx::detail {
namespace {

// As xe_sky in environment.glsl.
glm::vec3 sky_color(const Sky& sky, float height) {
    const float level = 1.0F - std::abs(height);
    const float haze = level * level * level * level;
    return height > 0.0F ? glm::mix(sky.zenith, sky.horizon, haze)
                         : glm::mix(sky.ground, sky.horizon, haze * haze * haze * haze);
}

std::optional<mingl::FixedFog> fog_to(const View& view, const std::optional<glm::vec3>& color) {
    const Environment& environment = view.scene->environment;
    if (!environment.fog) {
        return std::nullopt;
    }
    const Fog& fog = *environment.fog;
    return mingl::FixedFog{color.value_or(on_screen(fog.color * environment.exposure)), fog.start,
                           fog.end};
}

/// A surface takes one pass for its colour, and one more each for baked light, the sun's shadow
/// and emission, since there are only two textures to a pass.
class FixedPath final : public DrawPath {
public:
    FixedPath(mingl::Device& device, GpuTextures& textures)
        : device_(&device),
          textures_(&textures),
          geometry_(device),
          instances_(device, mingl::Attribute::color),
          color_stream_(device, {{mingl::Attribute::color, 4}}) {}

    [[nodiscard]] Abilities abilities() const override { return {}; }
    void drop_expired() override { tiles_.drop_expired(); }
    void begin_picture(const View& view) override {
        lights_ = FittedLights(view.scene->environment);
    }

    [[nodiscard]] glm::vec3 exposed(const Environment& environment,
                                    glm::vec3 color) const override {
        return color * environment.exposure;
    }

    void draw_sky(const View& view, const Sky& sky, mingl::Pass& pass) override {
        if (dome_.tiles().empty()) {
            dome_ = sky_dome();
        }
        const Tile& dome = dome_.tiles().front();
        colors_.clear();
        for (const glm::vec3& way : dome.positions) {
            const glm::vec3 color = sky.cube_map ? glm::vec3(1.0F) : sky_color(sky, way.y);
            colors_.push_back({on_screen(exposed(view.scene->environment, color)), 1.0F});
        }
        color_stream_.load(xcore::bytes_of(colors_));
        mingl::FixedFunction shading{
            .projection = view.sky_projection(), .view = view.turn, .opaque = true};
        shading.model[2].z = -1.0F;
        if (sky.cube_map) {
            shading.texture = {&textures_->texture(sky.cube_map),
                               {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}};
        }
        pass.draw(shading, gpu_dome_.mesh(*device_, dome, 0, {.colors = &color_stream_.get()}),
                  {.state = {.depth_test = mingl::DepthTest::off,
                             .depth_write = false,
                             .cull = mingl::Cull::none}});
    }

    void draw(const View& view, const Surface& surface, mingl::Pass& pass) override {
        CpuWork work = CpuWork::all_for(surface);
        work.outline = surface.purpose == Purpose::outline ? surface.material.outline.width : 0.0F;
        if (!work.moves_vertices() && !work.sort && !surface.appearance.deforms()) {
            for_each_light_run(view, surface,
                               [&](std::span<const Row> rows, const NearLights& near) {
                                   draw_by_tint(view, surface, pass, {}, rows, near);
                               });
            return;
        }
        for (std::size_t index = 0; index < surface.draw.count; ++index) {
            const PosedRow posed = surface.instance(view, index);
            draw_by_tint(view, surface, pass, geometry_.load(view, surface.tile, posed, work),
                         {&posed.row, 1}, surface.lights_near(view, posed.row));
        }
    }

private:
    struct TileCopies {
        GpuTile vertices;
        std::vector<glm::vec4> colors;  // As on the screen.
        std::optional<std::uint64_t> colors_revision;
    };
    struct Job {
        const View& view;
        const Surface& surface;
        mingl::Pass& pass;
        const mingl::Mesh& mesh;
        std::span<const Row> rows;
        const NearLights& near;
    };

    // Vertex colours take the place of the instance's, so they are multiplied out for each tint.
    void draw_by_tint(const View& view, const Surface& surface, mingl::Pass& pass,
                      StandIns stand_ins, std::span<const Row> rows, const NearLights& near) {
        TileCopies& copies = tiles_[surface];
        const NodeRows& nodes = view.scene->nodes;
        const bool colored = !surface.tile.colors.empty() && surface.purpose == Purpose::color;
        stand_ins.colors = colored ? &color_stream_.get() : nullptr;
        const mingl::Mesh& mesh =
            copies.vertices.mesh(*device_, surface.tile, surface.use.mesh->revision, stand_ins);
        while (!rows.empty()) {
            std::size_t run = rows.size();
            if (colored) {
                const auto differs = [&](Row row) { return !same_tint(nodes, row, rows.front()); };
                run = std::ranges::find_if(rows, differs) - rows.begin();
                load_colors(surface, copies,
                            color_of(view, surface, to_color(nodes.tints[rows.front()])));
            }
            const Job job{view, surface, pass, mesh, rows.first(run), near};
            if (surface.purpose == Purpose::color) {
                draw_colors(job);
            } else {
                draw_flat(job);
            }
            rows = rows.subspan(run);
        }
    }

    static glm::vec4 color_of(const View& view, const Surface& surface, const glm::vec4& tint) {
        const MaterialDesc& material = surface.material;
        glm::vec4 color = material.color * tint;
        if (!is_lit(material)) {
            color *= glm::vec4(glm::vec3(view.scene->environment.exposure), 1.0F);
        }
        if (material.alpha_mode == AlphaMode::opaque) {
            color.a = surface.appearance.faded ? tint.a : 1.0F;
        }
        return on_screen(color);
    }

    static bool is_lit(const MaterialDesc& material) {
        return material.shading != Shading::unlit && !is_filled(material.baked_light_map);
    }

    // Depth, an outline or a ghost.
    void draw_flat(const Job& job) {
        const Surface& surface = job.surface;
        mingl::FixedFunction shading = untextured(job);
        const glm::vec4 color = on_screen(surface.flat_color());
        if (const std::optional<float> cutoff = surface.alpha_cutoff()) {
            shading = textured(job, surface.material.color_map,
                               textures_->color_map(job.view, surface.material));
            shading.alpha_cutoff = *cutoff * color.a / std::max(surface.material.color.a, 1e-6F);
        }
        shading.vertex_colors = false;
        if (surface.purpose == Purpose::outline) {
            shading.fog = fog_to(job.view, {});
            shading.projector = lightmap(job.view, LightmapForm::fog);
        }
        submit(job, shading, surface.state, [&color](const glm::vec4& /*tint*/) { return color; });
    }

    void draw_colors(const Job& job) {
        const Surface& surface = job.surface;
        const MaterialDesc& material = surface.material;
        const bool unlit = material.shading == Shading::unlit;
        const bool solid = surface.state.blend == mingl::Blend::off;
        mingl::FixedFunction shading =
            textured(job, material.color_map, textures_->color_map(job.view, material));
        if (is_lit(material)) {
            shading.lighting = lights_.lighting(material, job.near);
        }
        shading.alpha_cutoff = surface.alpha_cutoff();
        if (shading.alpha_cutoff && surface.appearance.faded) {
            *shading.alpha_cutoff *= to_color(job.view.scene->nodes.tints[job.rows.front()]).a;
        }
        shading.opaque = solid && (shading.alpha_cutoff || is_filled(material.color_map) ||
                                   !surface.tile.colors.empty());
        const bool adds = material.alpha_mode == AlphaMode::additive;
        shading.fog = fog_to(job.view, adds ? std::optional(glm::vec3(0.0F)) : std::nullopt);
        shading.projector =
            lightmap(job.view, unlit ? LightmapForm::fog : LightmapForm::light_and_fog);
        submit(job, shading, surface.state,
               [&](const glm::vec4& tint) { return color_of(job.view, surface, tint); });
        if (unlit || !surface.state.color_write) {
            return;
        }
        if (solid && !is_lit(material)) {
            multiply(job, textured(job, material.baked_light_map,
                                   textures_->map(job.view, material.baked_light_map)));
        } else if (solid && job.view.shadows.count > 0) {
            multiply(job, shadowed(job));
            job.view.shadow_passes.draw_calls += job.rows.size();
            job.view.shadow_passes.triangles += job.rows.size() * surface.tile.indices.size() / 3;
        }
        if (material.emissive != glm::vec3(0.0F)) {
            add_emission(job);
        }
    }

    // The map adds white where the sun shines, which leaves the colour as it is.
    [[nodiscard]] mingl::FixedFunction shadowed(const Job& job) const {
        const ShadowPlan& shadows = job.view.shadows;
        const Cascade& cascade = shadows.cascades.front();
        const glm::vec4 place = shadows.place_in_map(cascade);
        const glm::mat4 to_map({place.z, 0, 0, 0}, {0, place.w, 0, 0}, {0, 0, 0.5F, 0},
                               {place.x, place.y, 0.5F, 1});
        mingl::FixedFunction shading = untextured(job);
        shading.lighting = lights_.shade(job.surface.material);
        shading.projector = {job.view.shadow_map,
                             to_map * cascade.projection() * glm::mat4(shadows.turn),
                             mingl::Combine::add};
        return shading;
    }

    void multiply(const Job& job, mingl::FixedFunction shading) {
        shading.vertex_colors = false;
        shading.fog = fog_to(job.view, glm::vec3(1.0F));
        submit(job, shading, over_first_pass(job, mingl::Blend::multiply),
               [](const glm::vec4& /*tint*/) { return glm::vec4(1.0F); });
    }

    void add_emission(const Job& job) {
        const MaterialDesc& material = job.surface.material;
        mingl::FixedFunction shading =
            textured(job, material.emissive_map, textures_->map(job.view, material.emissive_map));
        shading.vertex_colors = false;
        shading.fog = fog_to(job.view, glm::vec3(0.0F));
        shading.projector = lightmap(job.view, LightmapForm::fog);
        const glm::vec3 color = on_screen(exposed(job.view.scene->environment, material.emissive));
        const bool solid = job.surface.state.blend == mingl::Blend::off;
        submit(job, shading, over_first_pass(job, mingl::Blend::additive),
               [&](const glm::vec4& tint) {
                   return glm::vec4(color, solid ? 1.0F : color_of(job.view, job.surface, tint).a);
               });
    }

    static mingl::RenderState over_first_pass(const Job& job, mingl::Blend blend) {
        mingl::RenderState state = job.surface.state;
        state.depth_test =
            state.depth_write ? mingl::DepthTest::equal : mingl::DepthTest::less_equal;
        state.depth_write = false;
        state.blend = blend;
        return state;
    }

    template <typename ColorOf>
    void submit(const Job& job, const mingl::FixedFunction& shading,
                const mingl::RenderState& state, const ColorOf& color_for) {
        job.pass.draw(
            shading, job.mesh,
            {.state = state, .instances = instances_.load(job.view, job.rows, color_for)});
    }

    static mingl::FixedFunction untextured(const Job& job) {
        return {.projection = job.view.projection, .view = job.view.turn};
    }

    static mingl::FixedFunction textured(const Job& job, const TextureSlot& slot,
                                         const mingl::Sampled& texture) {
        const std::optional<int> uv_set = uv_set_of(slot, job.surface.tile);
        mingl::FixedFunction shading = untextured(job);
        shading.texture = texture;
        shading.uv_set = uv_set.value_or(0);
        shading.uv_transform = uv_set ? slot.uv_transform : glm::mat3({}, {}, slot.uv_transform[2]);
        return shading;
    }

    mingl::FixedProjector lightmap(const View& view, LightmapForm form) {
        if (!view.scene->lightmap) {
            return {};
        }
        const glm::vec4 place = place_in_lightmap(*view.scene->lightmap, view.camera.position);
        return {textures_->lightmap(view.scene->lightmap, form),
                {{place.x, 0, 0, 0}, {0, 0, 0, 0}, {0, place.y, 0, 0}, {place.z, place.w, 0, 1}},
                form == LightmapForm::fog ? mingl::Combine::multiply
                                          : mingl::Combine::multiply_doubled};
    }

    void load_colors(const Surface& surface, TileCopies& copies, const glm::vec4& factor) {
        if (std::exchange(copies.colors_revision, surface.use.mesh->revision) !=
            surface.use.mesh->revision) {
            copies.colors = surface.tile.colors;
            for (glm::vec4& color : copies.colors) {
                color = on_screen(color);
            }
        }
        colors_.clear();
        std::ranges::transform(copies.colors, colors_.extend(copies.colors.size()),
                               [&factor](const glm::vec4& color) { return color * factor; });
        color_stream_.load(xcore::bytes_of(colors_));
    }

    mingl::Device* device_;
    GpuTextures* textures_;
    TileCache<TileCopies> tiles_;
    CpuGeometry geometry_;
    InstanceRecords instances_;
    FittedLights lights_;
    xcore::CArray<glm::vec4> colors_;
    Stream color_stream_;
    Mesh dome_;
    GpuTile gpu_dome_;
};

}  // namespace

std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<FixedPath>(device, textures);
}

}  // namespace xgfx::detail
