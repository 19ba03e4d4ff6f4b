#include <xcore/text.hpp>

#include "assets/tile_arrays.hpp"
#include "particles/sprite_instances.hpp"
#include "render/gpu/geometry_pools.hpp"
#include "render/gpu/node_textures.hpp"
#include "render/gpu/texel_arrays.hpp"
#include "render/plan/light_grid.hpp"
#include "render/shading/terrain_uniforms.hpp"
#include "render/tiers/shader_path.hpp"
#include "scene/billboards.hpp"
#include "terrain/terrain_data.hpp"

namespace xgfx::detail {
namespace {

struct TileCopies {
    GpuTile vertices;
    std::optional<TexelList> morphs;
};

TexelList upload_morphs(mingl::Device& device, const Tile& tile) {
    const bool with_tangents = morphs_tangents(tile);
    std::vector<glm::vec4> texels;
    for (const MorphTarget& target : tile.morph_targets) {
        for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
            const auto add = [&](const std::vector<glm::vec3>& moves) {
                texels.emplace_back(moves.empty() ? glm::vec3(0.0F) : moves[vertex], 0.0F);
            };
            add(target.positions);
            add(target.normals);
            if (with_tangents) {
                add(target.tangents);
            }
        }
    }
    TexelList list(device);
    list.load(texels);
    return list;
}

class Gl3Path final : public ShaderPath {
public:
    Gl3Path(mingl::Device& owner, GpuTextures& textures)
        : ShaderPath(owner, textures,
                     {xcore::concat("XE_TEXELS_PER_LINE ", texels_per_line, "u"),
                      xcore::concat("XE_LIGHT_CELLS vec3(", LightGrid::size.x, ", ",
                                    LightGrid::size.y, ", ", LightGrid::size.z, ")")}),
          pools_(owner),
          terrain_uniforms_(textures),
          rows_(owner, {{mingl::Attribute::custom0, 1, mingl::Scalar::uint32}}),
          instances_(owner, {{mingl::Attribute::custom0, 4, mingl::Scalar::uint32}}),
          sprites_(owner, SpriteInstances::format()),
          poses_(owner) {}

private:
    void prepare(const View& view) override {
        tiles_.drop_expired();
        pools_.drop_expired();
        scenes_.drop_expired();
        terrain_uniforms_.begin_view(view);
        set_view_uniforms(view);
        NodeTextures& nodes =
            scenes_.get(view.scene.identity, [this] { return NodeTextures(*device); });
        nodes.catch_up(view.scene);
        rows_.load(std::as_bytes(view.list.rows()));
        instances_.load(std::as_bytes(view.list.instances()));
        uniforms.insert(uniforms.end(), {{"u_worlds", nodes.worlds()},
                                         {"u_tints", nodes.tints()},
                                         {"u_tint_count", nodes.tint_count()},
                                         {"u_materials", nodes.materials()},
                                         {"u_poses", poses_.load(view.list.poses().texels())}});
    }

    void draw_surface(const View& view, const Surface& surface, mingl::Pass& pass) override {
        const Appearance& appearance = surface.appearance;
        if (appearance.terrain) {
            draw_terrain(view, surface, pass);
            return;
        }
        const Tile& tile = surface.tile;
        GpuWork work{.billboard = appearance.is_billboard()};
        StreamOverrides overrides;
        if (surface.sorts_triangles()) {
            overrides =
                cpu_geometry.load(view, tile, surface.instance(view, 0), CpuWork::all_for(surface));
        } else {
            work.morph = surface.is_morphed();
            work.skin = appearance.skinned;
        }

        const mingl::Program& program = begin_surface(view, surface, work);
        uniforms.push_back({"u_first_material", static_cast<int>(surface.draw.material)});
        if (work.billboard) {
            uniforms.push_back(
                {"u_billboard", billboard_axes(appearance.mesh->billboard, view.axes)});
        }
        const Stream& records = surface.draw.listed ? instances_ : rows_;
        mingl::Instances instances{&records.get(), surface.draw.first, surface.draw.count};
        if (const SpriteInstances* sprites = surface.sprites) {
            sprites_.load(std::as_bytes(sprites->instances()));
            instances = {&sprites_.get(), 0, sprites->instances().size()};
            uniforms.insert(uniforms.end(), sprites->uniforms().begin(), sprites->uniforms().end());
        }
        if (surface.draw.cached->pooled) {
            const mingl::Mesh& pool = pools_.find_ranges(view.scene, surface, ranges_);
            pass.draw(program, pool, {uniforms, surface.state, instances, 0, {}, ranges_});
            return;
        }
        TileCopies& copies = tiles_[surface];
        if (work.morph) {
            const TexelList& morphs = copies.morphs
                                          ? *copies.morphs
                                          : copies.morphs.emplace(upload_morphs(*device, tile));
            uniforms.insert(uniforms.end(),
                            {{"u_morphs", morphs.sampled()},
                             {"u_morph_texels", morphs_tangents(tile) ? 3 : 2},
                             {"u_morph_count", static_cast<int>(tile.morph_targets.size())},
                             {"u_vertex_count", static_cast<int>(tile.positions.size())}});
        }
        const Geometry geometry =
            copies.vertices.geometry(*device, tile, surface.use.mesh->revision, overrides);
        pass.draw(program, *geometry.mesh, geometry.options(uniforms, surface.state, instances));
    }

    // The displaced tiles are the nearest, so they go first and hide some of the others.
    void draw_terrain(const View& view, const Surface& surface, mingl::Pass& pass) {
        const TerrainData& terrain = *surface.appearance.terrain;
        const std::span<const TerrainPiece> pieces = terrains.pieces(*device, view, surface);
        const Stream& records = surface.draw.listed ? instances_ : rows_;
        const mingl::Instances instance{&records.get(), surface.draw.first, surface.draw.count};
        const bool may_displace =
            terrain.highest_lift() > 0.0F && device->caps().has(mingl::Feature::tessellation);
        for (const bool displaced : {true, false}) {
            const bool is_rehearsed = view.rehearsal != nullptr && (may_displace || !displaced);
            if (!is_rehearsed &&
                std::ranges::count(pieces, displaced, &TerrainPiece::displaced) == 0) {
                continue;
            }
            GpuWork work{.source = VertexSource::terrain};
            if (displaced) {
                work.source = VertexSource::displaced_terrain;
                work.terrain_layers = static_cast<std::uint8_t>(terrain.desc.layers.size());
            }
            const mingl::Program& program = begin_surface(view, surface, work);
            terrain_uniforms_.add(view, terrain, displaced, uniforms);
            const std::size_t shared = uniforms.size();
            for (const TerrainPiece& piece : pieces) {
                if (piece.displaced == displaced) {
                    uniforms.resize(shared);
                    uniforms.push_back({"u_coarseness", piece.coarseness.inside});
                    uniforms.push_back({"u_edge_coarseness", piece.coarseness.edges});
                    pass.draw(program, *piece.geometry.mesh,
                              piece.geometry.options(uniforms, surface.state, instance));
                }
            }
        }
    }

    TileCache<TileCopies> tiles_;
    GeometryPools pools_;
    xcore::CArray<mingl::DrawRange> ranges_;
    AssetCache<NodeTextures> scenes_;
    TerrainUniforms terrain_uniforms_;
    Stream rows_;
    Stream instances_;
    Stream sprites_;
    StreamedTexels poses_;
};

}  // namespace

std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<Gl3Path>(device, textures);
}

}  // namespace xgfx::detail
