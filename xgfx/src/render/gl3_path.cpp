#include "render/surface_shading.hpp"
#include "render/texel_arrays.hpp"

namespace xgfx::detail {
namespace {

constexpr const char* instance_source =
#include "instance_gl3.glsl.inc"
    ;

struct GpuTile {
    mingl::Mesh mesh;
    std::optional<TexelList> morphs;
};

/// The copy of a scene's nodes that stays on the GPU.
struct NodeTextures {
    PagedTexture<xcore::Affine> worlds;
    PagedTexture<Tint> tints;
};

std::optional<TexelList> upload_morphs(mingl::Device& device, const Tile& tile) {
    if (tile.morph_targets.empty()) {
        return std::nullopt;
    }
    std::vector<glm::vec4> texels;
    for (const MorphTarget& target : tile.morph_targets) {
        for (std::size_t vertex = 0; vertex < tile.positions.size(); ++vertex) {
            texels.emplace_back(
                target.positions.empty() ? glm::vec3(0.0F) : target.positions[vertex], 0.0F);
            texels.emplace_back(target.normals.empty() ? glm::vec3(0.0F) : target.normals[vertex],
                                0.0F);
        }
    }
    TexelList list(device);
    list.load(texels);
    return list;
}

class Gl3Path final : public DrawPath {
public:
    explicit Gl3Path(mingl::Device& device)
        : device_(&device),
          shading_(device, {instance_source, "instance.glsl"},
                   xcore::concat("TEXELS_PER_LINE ", texels_per_line, "u")),
          rows_(device, {{mingl::Attribute::custom0, 1, mingl::Scalar::uint32}}),
          posed_rows_(device, {{mingl::Attribute::custom0, 3, mingl::Scalar::uint32}}),
          poses_(device) {}

    void drop_expired() override {
        shading_.drop_expired();
        meshes_.drop_expired();
        scenes_.drop_expired();
    }

    void draw(const View& view, mingl::Pass& pass) override {
        shading_.begin_view(view);
        upload_instances(view);
        for (const Draw& draw : view.list.draws()) {
            const Surface surface(view, draw);
            const GpuTile& tile = tiles_of(surface.appearance.mesh)[draw.tile];
            const mingl::Program& program = shading_.begin_surface(surface, true);
            if (tile.morphs) {
                shading_.uniforms.insert(
                    shading_.uniforms.end(),
                    {{"u_morphs", tile.morphs->sampled()},
                     {"u_morph_count", static_cast<int>(surface.tile.morph_targets.size())},
                     {"u_vertex_count", static_cast<int>(surface.tile.positions.size())}});
            }
            const Stream& records = surface.appearance.deforms() ? posed_rows_ : rows_;
            pass.draw(program, tile.mesh,
                      {shading_.uniforms, surface.state, {&records.get(), draw.first, draw.count}});
        }
    }

private:
    void upload_instances(const View& view) {
        NodeTextures& nodes = scenes_.get(view.scene, [this] {
            return NodeTextures{{*device_, mingl::PixelFormat::rgba32f},
                                {*device_, mingl::PixelFormat::rgba16f}};
        });
        nodes.worlds.catch_up(view.scene->nodes.worlds);
        nodes.tints.catch_up(view.scene->nodes.tints);
        rows_.load(std::as_bytes(view.list.rows()));
        posed_rows_.load(std::as_bytes(view.list.posed_rows()));
        poses_.load(view.list.pose_texels());
        shading_.uniforms.insert(shading_.uniforms.end(), {{"u_eye", view.eye},
                                                           {"u_worlds", nodes.worlds.sampled()},
                                                           {"u_tints", nodes.tints.sampled()},
                                                           {"u_poses", poses_.sampled()}});
    }

    const std::vector<GpuTile>& tiles_of(const Mesh& mesh) {
        return meshes_.get(mesh.identity(), [&] {
            std::vector<GpuTile> tiles;
            for (const Tile& tile : mesh.tiles()) {
                tiles.push_back({upload_tile(*device_, tile), upload_morphs(*device_, tile)});
            }
            return tiles;
        });
    }

    mingl::Device* device_;
    SurfaceShading shading_;
    AssetCache<std::vector<GpuTile>> meshes_;
    AssetCache<NodeTextures> scenes_;
    Stream rows_;
    Stream posed_rows_;
    TexelList poses_;
};

}  // namespace

std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device) {
    return std::make_unique<Gl3Path>(device);
}

}  // namespace xgfx::detail
