#include <xcore/text.hpp>

#include "render/tiers/palette_split.hpp"
#include "render/tiers/shader_path.hpp"

namespace xgfx::detail {
namespace {

// The view, the material and the driver's own constants take some of the uniforms. A larger
// palette than the most here would only make each draw send more.
std::size_t palette_bones(const mingl::Caps& caps) {
    constexpr int reserved_vectors = 24;
    return std::clamp((caps.max_vertex_uniforms - reserved_vectors) / 3, 12, 128);
}

class Gl2Path final : public ShaderPath {
public:
    Gl2Path(mingl::Device& owner, GpuTextures& textures)
        : ShaderPath(owner, textures,
                     {xcore::concat("XE_PALETTE_BONES ", palette_bones(owner.caps())),
                      xcore::concat("XE_NEAR_LIGHTS ", max_near_lights)}),
          instances_(owner, mingl::Attribute::custom3) {}

private:
    void prepare(const View& view) override {
        tiles_.drop_expired();
        terrains.make_room_for_lamps(view);
        set_view_uniforms(view);
        uniforms.push_back({"u_lights", lights_});
    }

    void draw_surface(const View& view, const Surface& surface, mingl::Pass& pass) override {
        const bool skins = surface.appearance.skinned && !surface.sorts_triangles();
        const Job job{view, surface, pass, begin_surface(view, surface, {.skin = skins})};
        if (surface.appearance.terrain) {
            const Row row = surface.instance(view, 0).row;
            for (const TerrainPiece& piece : terrains.pieces(*device, view, surface)) {
                draw_rows(job, piece.geometry, {&row, 1}, surface.lights_near(view, piece.bounds));
            }
            return;
        }
        TileCopies& copies = tiles_[surface];
        const std::uint64_t revision = surface.use.mesh->revision;
        if (!surface.appearance.deforms() && !surface.sorts_triangles()) {
            const Geometry geometry = copies.whole.geometry(*device, surface.tile, revision);
            for_each_light_run(view, surface,
                               [&](std::span<const Row> rows, const NearLights& lights) {
                                   draw_rows(job, geometry, rows, lights);
                               });
            return;
        }
        uniforms.push_back({"u_palette"});
        for (std::size_t index = 0; index < surface.draw.count; ++index) {
            const Instance posed = surface.instance(view, index);
            if (skins) {
                draw_pieces(job, copies, posed);
                continue;
            }
            const StreamOverrides overrides =
                cpu_geometry.load(view, surface.tile, posed, CpuWork::all_for(surface));
            draw_rows(job, copies.whole.geometry(*device, surface.tile, revision, overrides),
                      {&posed.row, 1}, surface.lights_near(view, posed.row));
        }
    }

    /// As much of a skinned tile as a palette can move.
    struct Piece {
        PalettePiece source;
        GpuTile copy{};
    };
    struct TileCopies {
        GpuTile whole;
        std::vector<Piece> pieces;
    };
    struct Job {
        const View& view;
        const Surface& surface;
        mingl::Pass& pass;
        const mingl::Program& program;
    };

    void draw_pieces(const Job& job, TileCopies& copies, const Instance& posed) {
        if (copies.pieces.empty()) {
            for (PalettePiece& source :
                 split_by_palette(job.surface.tile, palette_bones(device->caps()))) {
                copies.pieces.push_back({std::move(source)});
            }
        }
        const NearLights lights = job.surface.lights_near(job.view, posed.row);
        const std::span<const xcore::Affine> whole_palette = job.view.list.poses().palette(posed);
        for (auto& [source, copy] : copies.pieces) {
            palette_.clear();
            for (const std::uint16_t bone : source.bones) {
                palette_.append(whole_palette[bone].rows);
            }
            uniforms.back().value = std::span<const glm::vec4>(palette_);
            const StreamOverrides overrides = cpu_geometry.load(
                job.view, source.tile, posed, {.morph = job.surface.is_morphed()});
            draw_rows(job, copy.geometry(*device, source.tile, 0, overrides), {&posed.row, 1},
                      lights);
        }
    }

    void draw_rows(const Job& job, const Geometry& geometry, std::span<const Row> rows,
                   const NearLights& lights) {
        // One that is not there is black, and shines from above.
        constexpr std::array unused{glm::vec4(0, 1, 0, -1), glm::vec4(0.0F), glm::vec4(0.0F)};
        for (std::size_t index = 0; index < lights.size(); ++index) {
            const PlacedLight* light = lights.at(index);
            std::ranges::copy(light != nullptr ? light->texels() : unused, &lights_.at(3 * index));
        }
        job.pass.draw(job.program, *geometry.mesh,
                      geometry.options(uniforms, job.surface.state,
                                       instances_.load(job.view, rows, std::identity())));
    }

    TileCache<TileCopies> tiles_;
    InstanceRecords instances_;
    xcore::CArray<glm::vec4> palette_;
    std::array<glm::vec4, 3 * max_near_lights> lights_{};
};

}  // namespace

std::unique_ptr<DrawPath> make_gl2_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<Gl2Path>(device, textures);
}

}  // namespace xgfx::detail
