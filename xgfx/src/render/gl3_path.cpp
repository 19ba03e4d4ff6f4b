#include "render/light_grid.hpp"
#include "render/node_textures.hpp"
#include "render/shader_path.hpp"
#include "render/texel_arrays.hpp"
#include "render/weighted_blending.hpp"
#include "scene/billboards.hpp"

namespace xgfx::detail {
namespace {

struct TileCopies {
    GpuTile vertices;
    std::optional<TexelList> morphs;
};

TexelList upload_morphs(mingl::Device& device, const Tile& tile) {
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

// The nearest depth of what is blended in any order, and one over the way to the farthest.
glm::vec2 depth_range_of_unordered(const View& view) {
    float nearest = FLT_MAX;
    float farthest = -FLT_MAX;
    for (const Draw& draw : view.list.steps().unordered) {
        const Surface surface(view, draw, Purpose::coverage);
        const xcore::Sphere own = xcore::bounding_sphere(surface.use.mesh->bounds);
        for (std::size_t index = 0; index < draw.count; ++index) {
            const xcore::Affine matrix = view.matrix_of(surface.instance(view, index).row);
            const float depth = -glm::dot(xcore::transform_point(matrix, own.center), view.axes[2]);
            const float radius = own.radius * glm::length(matrix.column(0));
            nearest = std::min(nearest, depth - radius);
            farthest = std::max(farthest, depth + radius);
        }
    }
    nearest = std::max(nearest, view.camera.near_plane);
    return {nearest, 1.0F / std::max(farthest - nearest, 1e-6F)};
}

class Gl3Path final : public ShaderPath {
public:
    Gl3Path(mingl::Device& owner, GpuTextures& textures)
        : ShaderPath(owner, textures, "gl3",
                     {xcore::concat("XE_TEXELS_PER_LINE ", texels_per_line, "u"),
                      xcore::concat("XE_LIGHT_CELLS vec3(", LightGrid::size.x, ", ",
                                    LightGrid::size.y, ", ", LightGrid::size.z, ")")}),
          rows_(owner, {{mingl::Attribute::custom0, 1, mingl::Scalar::uint32}}),
          posed_rows_(owner, {{mingl::Attribute::custom0, 3, mingl::Scalar::uint32}}),
          poses_(owner),
          lights_(owner) {}

    [[nodiscard]] Abilities abilities() const override {
        const bool has_targets = device->caps().is_native(mingl::Feature::render_targets);
        return {has_targets, has_targets};
    }

    void drop_expired() override {
        tiles_.drop_expired();
        scenes_.drop_expired();
        if (weighted_) {
            weighted_->drop_expired();
        }
    }

    void begin_picture(const View& view) override {
        set_picture_uniforms(view);
        NodeTextures& nodes = scenes_.get(view.scene, [this] { return NodeTextures(*device); });
        nodes.catch_up(view.scene->nodes);
        rows_.load(std::as_bytes(view.list.rows()));
        posed_rows_.load(std::as_bytes(view.list.posed_rows()));
        uniforms.insert(uniforms.end(), {{"u_worlds", nodes.worlds()},
                                         {"u_tints", nodes.tints()},
                                         {"u_tint_count", nodes.tint_count()},
                                         {"u_poses", poses_.load(view.list.poses().texels())}});
        if (!view.scene->lights.empty()) {
            light_grid_.build(view);
            uniforms.insert(uniforms.end(), {{"u_lights", lights_.load(light_grid_.texels())},
                                             {"u_light_depths", light_grid_.depth_range()}});
        }
    }

    void draw(const View& view, const Surface& surface, mingl::Pass& pass) override {
        draw_with(view, surface, pass, {});
    }

    void blend_in_any_order(const View& view, mingl::Device& window, const mingl::Rect& area,
                            mingl::Pass& pass) override {
        WeightedBlending& weighted = weighted_ ? *weighted_ : weighted_.emplace(*device);
        const WeightedBlending::Targets& targets = weighted.targets(window, area.size);
        const std::array<mingl::Uniform, 2> extras{
            {{"u_blended_depths", depth_range_of_unordered(view)},
             {"u_solid_depth", unfiltered(targets.colors.depth())}}};
        const auto draw_all = [&](const Draws& draws, Purpose purpose, mingl::Pass& into) {
            for (const Draw& each : draws) {
                draw_with(view, Surface(view, each, purpose), into, extras);
            }
        };
        const auto cleared = [&](const mingl::RenderTarget& target) {
            return mingl::Pass(window,
                               {glm::vec4(0.0F), true, mingl::Rect{.size = area.size}, &target});
        };

        const Steps& steps = view.list.steps();
        mingl::Pass colors = cleared(targets.colors);
        draw_all(steps.solids, Purpose::depth, colors);
        draw_all(steps.ghost_solids, Purpose::depth, colors);
        draw_all(steps.unordered, Purpose::weighted_color, colors);
        mingl::Pass coverage = cleared(targets.coverage);
        draw_all(steps.unordered, Purpose::coverage, coverage);
        weighted.compose(targets, area.position, pass);
    }

private:
    void draw_with(const View& view, const Surface& surface, mingl::Pass& pass,
                   std::span<const mingl::Uniform> extras) {
        const Appearance& appearance = surface.appearance;
        const Tile& tile = surface.tile;
        GpuWork work{.billboard = appearance.mesh->billboard != Billboard::off};
        StandIns stand_ins;
        if (surface.sorts_triangles()) {
            stand_ins =
                cpu_geometry.load(view, tile, surface.instance(view, 0), CpuWork::all_for(surface));
        } else {
            work.morph = surface.is_morphed();
            work.skin = appearance.skinned;
        }

        const mingl::Program& program = begin_surface(view, surface, work);
        uniforms.insert(uniforms.end(), extras.begin(), extras.end());
        TileCopies& copies = tiles_[surface];
        if (work.billboard) {
            uniforms.push_back(
                {"u_billboard", billboard_axes(appearance.mesh->billboard, view.axes)});
        }
        if (work.morph) {
            const TexelList& morphs = copies.morphs
                                          ? *copies.morphs
                                          : copies.morphs.emplace(upload_morphs(*device, tile));
            uniforms.insert(uniforms.end(),
                            {{"u_morphs", morphs.sampled()},
                             {"u_morph_count", static_cast<int>(tile.morph_targets.size())},
                             {"u_vertex_count", static_cast<int>(tile.positions.size())}});
        }
        const Stream& records = appearance.deforms() ? posed_rows_ : rows_;
        const mingl::Instances instances{&records.get(), surface.draw.first, surface.draw.count};
        const auto submit = [&](const Geometry& geometry) {
            pass.draw(program, *geometry.mesh,
                      geometry.options(uniforms, surface.state, instances));
        };
        if (!appearance.terrain) {
            submit(copies.vertices.geometry(*device, tile, surface.use.mesh->revision, stand_ins));
            return;
        }
        for (const TerrainPiece& piece : terrains.pieces(*device, view, surface)) {
            submit(piece.geometry);
        }
    }

    TileCache<TileCopies> tiles_;
    AssetCache<NodeTextures> scenes_;
    Stream rows_;
    Stream posed_rows_;
    StreamedTexels poses_;
    LightGrid light_grid_;
    StreamedTexels lights_;
    std::optional<WeightedBlending> weighted_;
};

}  // namespace

std::unique_ptr<DrawPath> make_gl3_path(mingl::Device& device, GpuTextures& textures) {
    return std::make_unique<Gl3Path>(device, textures);
}

}  // namespace xgfx::detail
