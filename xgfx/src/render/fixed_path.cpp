#include "render/draw_path.hpp"
#include "render/fixed_passes.hpp"

namespace xgfx::detail {
namespace {

// As xe_sky in environment.glsl.
glm::vec3 sky_color(const Sky& sky, float height) {
    const float level = 1.0F - std::abs(height);
    const float haze = level * level * level * level;
    return height > 0.0F ? glm::mix(sky.zenith, sky.horizon, haze)
                         : glm::mix(sky.ground, sky.horizon, haze * haze * haze * haze);
}

class FixedPath final : public DrawPath {
public:
    FixedPath(mingl::Device& device, GpuTextures& textures)
        : device_(&device),
          textures_(&textures),
          geometry_(device),
          passes_(device, textures),
          dome_stream_(device, {{mingl::Attribute::color, 4}}) {}

    [[nodiscard]] Abilities abilities() const override { return {}; }
    void drop_expired() override { tiles_.drop_expired(); }
    void begin_picture(const View& view) override {
        terrains.make_room_for_lamps(view);
        passes_.begin_picture(view);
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
        dome_colors_.clear();
        for (const glm::vec3& way : dome.positions) {
            const glm::vec3 color = sky.cube_map ? glm::vec3(1.0F) : sky_color(sky, way.y);
            dome_colors_.push_back({on_screen(exposed(view.scene->environment, color)), 1.0F});
        }
        dome_stream_.load(xcore::bytes_of(dome_colors_));
        mingl::FixedFunction shading{
            .projection = view.sky_projection(), .view = view.turn, .opaque = true};
        shading.model[2].z = -1.0F;
        if (sky.cube_map) {
            shading.texture = {&textures_->texture(sky.cube_map),
                               {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}};
        }
        pass.draw(shading,
                  *gpu_dome_.geometry(*device_, dome, 0, {.colors = &dome_stream_.get()}).mesh,
                  {.state = {.depth_test = mingl::DepthTest::off,
                             .depth_write = false,
                             .cull = mingl::Cull::none}});
    }

    void draw(const View& view, const Surface& surface, mingl::Pass& pass) override {
        if (surface.appearance.terrain) {
            const Row row = surface.instance(view, 0).row;
            for (const TerrainPiece& piece : terrains.pieces(*device_, view, surface)) {
                passes_.draw({view,
                              surface,
                              pass,
                              piece.geometry,
                              {&row, 1},
                              surface.lights_near(view, piece.bounds)});
            }
            return;
        }
        CpuWork work = CpuWork::all_for(surface);
        work.outline = surface.purpose == Purpose::outline ? surface.material.outline.width : 0.0F;
        if (!work.moves_vertices() && !work.sort && !surface.appearance.deforms()) {
            for_each_light_run(view, surface,
                               [&](std::span<const Row> rows, const NearLights& lights) {
                                   draw_by_tint(view, surface, pass, {}, rows, lights);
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

    // In runs that can go through the passes together.
    void draw_by_tint(const View& view, const Surface& surface, mingl::Pass& pass,
                      StandIns stand_ins, std::span<const Row> rows, const NearLights& lights) {
        TileCopies& copies = tiles_[surface];
        const NodeRows& nodes = view.scene->nodes;
        const std::span<const glm::vec4> colors = vertex_colors(surface, copies);
        stand_ins.colors = colors.empty() ? nullptr : &passes_.color_stream();
        const Geometry geometry =
            copies.vertices.geometry(*device_, surface.tile, surface.use.mesh->revision, stand_ins);
        // What glows must have its second pass before the next is blended over it.
        const bool alone = surface.purpose == Purpose::color &&
                           surface.state.blend == mingl::Blend::alpha &&
                           surface.material.emissive != glm::vec3(0.0F);
        while (!rows.empty()) {
            std::size_t run = alone ? 1 : rows.size();
            if (!alone && !colors.empty()) {
                const auto differs = [&](Row row) { return !same_tint(nodes, row, rows.front()); };
                run = std::ranges::find_if(rows, differs) - rows.begin();
            }
            passes_.draw({view, surface, pass, geometry, rows.first(run), lights, colors});
            rows = rows.subspan(run);
        }
    }

    // As on the screen, and none if the draw has no use for them.
    static std::span<const glm::vec4> vertex_colors(const Surface& surface, TileCopies& copies) {
        if (surface.purpose != Purpose::color && !surface.alpha_cutoff()) {
            return {};
        }
        if (std::exchange(copies.colors_revision, surface.use.mesh->revision) !=
            surface.use.mesh->revision) {
            copies.colors = surface.tile.colors;
            for (glm::vec4& color : copies.colors) {
                color = on_screen(color);
            }
        }
        return copies.colors;
    }

    mingl::Device* device_;
    GpuTextures* textures_;
    TileCache<TileCopies> tiles_;
    CpuGeometry geometry_;
    FixedPasses passes_;
    xcore::CArray<glm::vec4> dome_colors_;
    Stream dome_stream_;
    Mesh dome_;
    GpuTile gpu_dome_;
};

}  // namespace

std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<FixedPath>(device, textures);
}

}  // namespace xgfx::detail
