#include "render/cpu_vertices.hpp"
#include "render/palette_split.hpp"
#include "render/surface_shading.hpp"

namespace xgfx::detail {
namespace {

constexpr const char* instance_source =
#include "instance_gl2.glsl.inc"
    ;

// The view, the material and the driver's own constants take some of the uniforms. A larger
// palette than the most here would only make each draw send more.
std::size_t palette_bones(const mingl::Caps& caps) {
    constexpr int reserved_vectors = 24;
    return std::clamp((caps.max_vertex_uniforms - reserved_vectors) / 3, 12, 128);
}

class Gl2Path final : public DrawPath {
public:
    explicit Gl2Path(mingl::Device& device)
        : device_(&device),
          shading_(device, {instance_source, "instance.glsl"},
                   xcore::concat("PALETTE_BONES ", palette_bones(device.caps()))),
          morphed_(device),
          instances_(device, mingl::Attribute::custom3) {}

    void drop_expired() override {
        shading_.drop_expired();
        for (auto& cache : pieces_) {
            cache.drop_expired();
        }
    }

    void draw(const View& view, mingl::Pass& pass) override {
        shading_.begin_view(view);
        for (const Draw& draw : view.list.draws()) {
            const Surface surface(view, draw);
            const mingl::Program& program = shading_.begin_surface(surface, false);
            const std::vector<Piece>& pieces = pieces_of(surface.appearance)[draw.tile];
            if (!surface.appearance.deforms()) {
                const auto rows = view.list.rows().subspan(draw.first, draw.count);
                pass.draw(program, pieces.front().mesh,
                          {shading_.uniforms, surface.state,
                           instances_.load(view, rows, std::identity())});
                continue;
            }
            shading_.uniforms.push_back({"u_palette"});
            for (const PosedRow& posed : view.list.posed_rows().subspan(draw.first, draw.count)) {
                const mingl::Instances one =
                    instances_.load(view, {&posed.row, 1}, std::identity());
                for (const Piece& piece : pieces) {
                    load_pose(view, surface, piece, posed);
                    pass.draw(program, piece.mesh, {shading_.uniforms, surface.state, one});
                }
            }
        }
    }

private:
    /// All of a tile, or as much of a skinned one as a palette can move.
    struct Piece {
        mingl::Mesh mesh;
        PalettePiece source;  // Has a tile only if that must be morphed for each draw.
    };
    using Tiles = std::vector<std::vector<Piece>>;

    void load_pose(const View& view, const Surface& surface, const Piece& piece,
                   const PosedRow& posed) {
        if (surface.is_morphed()) {
            morphed_.load(piece.source.tile, view.list, posed, true, false);
        }
        palette_.clear();
        for (const std::uint16_t bone : piece.source.bones) {
            palette_.append(palette_of(view.list, posed)[bone].rows);
        }
        shading_.uniforms.back().value = std::span<const glm::vec4>(palette_);
    }

    const Tiles& pieces_of(const Appearance& appearance) {
        return pieces_[appearance.deformation()].get(appearance.mesh.identity(), [&] {
            Tiles tiles;
            for (const Tile& tile : appearance.mesh.tiles()) {
                tiles.push_back(upload_pieces(tile, appearance));
            }
            return tiles;
        });
    }

    std::vector<Piece> upload_pieces(const Tile& tile, const Appearance& appearance) {
        const bool morphs = appearance.morphed && !tile.morph_targets.empty();
        std::vector<Piece> pieces;
        for (PalettePiece& source : appearance.skinned
                                        ? split_by_palette(tile, palette_bones(device_->caps()))
                                        : std::vector<PalettePiece>{{tile, {}}}) {
            mingl::Mesh mesh = morphs ? upload_tile(*device_, source.tile, morphed_.streams())
                                      : upload_tile(*device_, source.tile);
            pieces.push_back({std::move(mesh),
                              {morphs ? std::move(source.tile) : Tile(), std::move(source.bones)}});
        }
        return pieces;
    }

    mingl::Device* device_;
    SurfaceShading shading_;
    std::array<AssetCache<Tiles>, Appearance::deformations> pieces_;
    DeformedVertices morphed_;
    InstanceRecords instances_;
    xcore::CArray<glm::vec4> palette_;
};

}  // namespace

std::unique_ptr<DrawPath> make_gl2_path(mingl::Device& device) {
    return std::make_unique<Gl2Path>(device);
}

}  // namespace xgfx::detail
