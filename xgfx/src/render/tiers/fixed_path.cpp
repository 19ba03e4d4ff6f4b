#include "render/tiers/draw_path.hpp"
#include "render/tiers/fixed_passes.hpp"

namespace xgfx::detail {
namespace {

class FixedPath final : public DrawPath {
public:
    FixedPath(mingl::Device& device, GpuTextures& textures)
        : device_(&device), geometry_(device), passes_(device, textures) {}

    [[nodiscard]] RenderStats shadowing_draws() const override { return passes_.shadowing_draws(); }

private:
    void prepare(const View& view) override {
        tiles_.drop_expired();
        terrains.make_room_for_lamps(view);
        passes_.begin_view(view);
    }

    void draw_surface(const View& view, const Surface& surface, mingl::Pass& pass) override {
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
        const std::size_t bones = bones_for_gpu(surface, work);
        work.skin = work.skin && bones == 0;
        for (std::size_t index = 0; index < surface.draw.count; ++index) {
            const Instance posed = surface.instance(view, index);
            draw_by_tint(view, surface, pass, geometry_.load(view, surface.tile, posed, work),
                         {&posed.row, 1}, surface.lights_near(view, posed.row),
                         view.list.poses().texels().subspan(posed.palette, 3 * bones));
        }
    }

    struct TileCopies {
        GpuTile vertices;
        std::vector<glm::vec4> colors;  // As on the screen.
        std::optional<std::uint64_t> colors_revision;
        std::size_t bones = 0;  // One more than the highest that it uses, once that is known.
    };

    // How many of its palette's bones a vertex program needs, or 0 if the CPU is to skin it.
    std::size_t bones_for_gpu(const Surface& surface, const CpuWork& work) {
        if (!work.skin || work.sort || work.outline > 0.0F || passes_.max_bones() == 0) {
            return 0;
        }
        std::size_t& bones = tiles_[surface].bones;
        if (bones == 0) {
            for (const xanim::Influence& influence : surface.tile.influences) {
                bones = std::max(bones, std::size_t{std::ranges::max(influence.bones)} + 1);
            }
        }
        return bones <= passes_.max_bones() ? bones : 0;
    }

    // In runs that can go through the passes together.
    void draw_by_tint(const View& view, const Surface& surface, mingl::Pass& pass,
                      StreamOverrides overrides, std::span<const Row> rows,
                      const NearLights& lights, std::span<const glm::vec4> palette = {}) {
        TileCopies& copies = tiles_[surface];
        const PagedArray<Tint>& tints = view.scene.renderables.tints();
        const std::span<const glm::vec4> colors = vertex_colors(surface, copies);
        overrides.colors = colors.empty() ? nullptr : &passes_.color_stream();
        const Geometry geometry =
            copies.vertices.geometry(*device_, surface.tile, surface.use.mesh->revision, overrides);
        // What glows must have its second pass before the next is blended over it.
        const bool alone = surface.purpose == Purpose::color &&
                           surface.state.blend == mingl::Blend::alpha &&
                           surface.material.emissive != glm::vec3(0.0F);
        while (!rows.empty()) {
            std::size_t run = alone ? 1 : rows.size();
            if (!alone && !colors.empty()) {
                const auto differs = [&](Row row) { return !same_tint(tints, row, rows.front()); };
                run = std::ranges::find_if(rows, differs) - rows.begin();
            }
            passes_.draw({view, surface, pass, geometry, rows.first(run), lights, colors, palette});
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
            copies.colors.clear();
            for (const glm::vec4& color : surface.tile.colors) {
                copies.colors.push_back(on_screen(color));
            }
        }
        return copies.colors;
    }

    mingl::Device* device_;
    TileCache<TileCopies> tiles_;
    CpuGeometry geometry_;
    FixedPasses passes_;
};

}  // namespace

std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<FixedPath>(device, textures);
}

}  // namespace xgfx::detail
