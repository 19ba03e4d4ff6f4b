#include <mingl/color.hpp>

#include "render/cpu_vertices.hpp"

namespace xgfx::detail {
namespace {

// The sRGB curve is close to a power, so a product of such colours is close to that of the linear
// ones.
glm::vec3 on_screen(const glm::vec3& linear) {
    const glm::vec3 light = glm::max(linear, 0.0F);
    return {mingl::linear_to_srgb(light.r), mingl::linear_to_srgb(light.g),
            mingl::linear_to_srgb(light.b)};
}

glm::vec4 on_screen(const glm::vec4& linear) {
    return {on_screen(glm::vec3(linear)), linear.a};
}

/// Lights whose sum in gamma space is near what the shaders show. Two that shine straight up and
/// down turn the mean ambient light into the sky's and the ground's.
class FittedLights {
public:
    explicit FittedLights(const Environment& environment) {
        // The curve is steepest in the dark. A line that meets it here strays least on the lit
        // side.
        constexpr float matched_cosine = 0.75F;
        const auto& [sun, ambient, background] = environment;
        const glm::vec3 mean = (ambient.sky + ambient.ground) / 2.0F;
        ambient_ = on_screen(mean);
        const glm::vec3 sunlit = on_screen(mean + sun.color * (sun.intensity * matched_cosine));
        lights_ = {{{-glm::normalize(sun.direction), (sunlit - ambient_) / matched_cosine},
                    {{0, 1, 0}, on_screen(ambient.sky) - ambient_},
                    {{0, -1, 0}, on_screen(ambient.ground) - ambient_}}};
    }

    [[nodiscard]] mingl::FixedLighting lighting(bool two_sided) const {
        return {ambient_, lights_, two_sided};
    }

private:
    glm::vec3 ambient_;
    std::array<mingl::FixedLight, 3> lights_;
};

class FixedPath final : public DrawPath {
public:
    explicit FixedPath(mingl::Device& device)
        : device_(&device),
          textures_(device),
          deformed_(device),
          instances_(device, mingl::Attribute::color),
          color_stream_(device, {{mingl::Attribute::color, 4}}) {}

    void drop_expired() override {
        textures_.drop_expired();
        for (auto& cache : tiles_) {
            cache.drop_expired();
        }
    }

    void draw(const View& view, mingl::Pass& pass) override {
        const FittedLights lights(view.scene->environment);
        for (const Draw& draw : view.list.draws()) {
            const Surface surface(view, draw);
            const Job job{view, pass, lights, surface, tiles_of(surface.appearance)[draw.tile]};
            if (!surface.appearance.deforms()) {
                draw_by_tint(job, view.list.rows().subspan(draw.first, draw.count));
                continue;
            }
            for (const PosedRow& posed : view.list.posed_rows().subspan(draw.first, draw.count)) {
                deformed_.load(surface.tile, view.list, posed, surface.is_morphed(),
                               surface.appearance.skinned);
                draw_rows(job, {&posed.row, 1});
            }
        }
    }

private:
    struct GpuTile {
        mingl::Mesh mesh;
        std::vector<glm::vec4> colors;  // As on the screen.
    };
    struct Job {
        const View& view;
        mingl::Pass& pass;
        const FittedLights& lights;
        const Surface& surface;
        const GpuTile& tile;
    };

    // Vertex colours take the place of the instance's, so they are multiplied out for each tint.
    void draw_by_tint(const Job& job, std::span<const Row> rows) {
        while (!rows.empty()) {
            const auto differs = [&](Row row) {
                return !InstanceRecords::same_tint(job.view.scene->nodes, row, rows.front());
            };
            const std::size_t run = job.tile.colors.empty()
                                        ? rows.size()
                                        : std::ranges::find_if(rows, differs) - rows.begin();
            draw_rows(job, rows.first(run));
            rows = rows.subspan(run);
        }
    }

    void draw_rows(const Job& job, std::span<const Row> rows) {
        const MaterialDesc& material = job.surface.material;
        const auto color_of = [&material](const glm::vec4& tint) {
            const glm::vec4 color = on_screen(material.color * tint);
            return material.alpha_mode == AlphaMode::opaque ? glm::vec4(glm::vec3(color), 1.0F)
                                                            : color;
        };
        if (!job.tile.colors.empty()) {
            load_colors(job.tile.colors,
                        color_of(InstanceRecords::tint_of(job.view.scene->nodes, rows.front())));
        }
        mingl::FixedFunction shading =
            textured(job, material.color_map, textures_.color_map(material));
        if (material.shading == Shading::lit) {
            shading.lighting = job.lights.lighting(material.double_sided);
        }
        const bool has_alpha = material.color_map.image || !job.tile.colors.empty();
        shading.opaque = material.alpha_mode == AlphaMode::cutout ||
                         (material.alpha_mode == AlphaMode::opaque && has_alpha);
        if (material.alpha_mode == AlphaMode::cutout) {
            shading.alpha_cutoff = material.alpha_cutoff;
        }
        job.pass.draw(
            shading, job.tile.mesh,
            {.state = job.surface.state, .instances = instances_.load(job.view, rows, color_of)});
        if (material.shading == Shading::lit && material.emissive != glm::vec3(0.0F)) {
            add_emission(job, rows);
        }
    }

    // A second pass, over the very pixels of the first: one texture cannot serve for both.
    void add_emission(const Job& job, std::span<const Row> rows) {
        const MaterialDesc& material = job.surface.material;
        const bool blended = material.alpha_mode == AlphaMode::blended;
        mingl::FixedFunction shading =
            textured(job, material.emissive_map, textures_.emissive_map(material));
        shading.vertex_colors = false;
        mingl::RenderState state = job.surface.state;
        state.blend = mingl::Blend::additive;
        state.depth_test = blended ? mingl::DepthTest::less_equal : mingl::DepthTest::equal;
        const auto color_of = [&](const glm::vec4& tint) {
            return glm::vec4(on_screen(material.emissive),
                             blended ? material.color.a * tint.a : 1.0F);
        };
        job.pass.draw(shading, job.tile.mesh,
                      {.state = state, .instances = instances_.load(job.view, rows, color_of)});
    }

    static mingl::FixedFunction textured(const Job& job, const TextureSlot& slot,
                                         const mingl::Sampled& texture) {
        return {.projection = job.view.projection,
                .view = job.view.turn,
                .texture = texture,
                .uv_set = uv_set_of(slot, job.surface.tile).value_or(0),
                .uv_transform = slot.uv_transform};
    }

    void load_colors(std::span<const glm::vec4> colors, const glm::vec4& factor) {
        colors_.clear();
        std::ranges::transform(colors, colors_.extend(colors.size()),
                               [&factor](const glm::vec4& color) { return color * factor; });
        color_stream_.load(xcore::bytes_of(colors_));
    }

    const std::vector<GpuTile>& tiles_of(const Appearance& appearance) {
        return tiles_[appearance.deforms() ? 1 : 0].get(appearance.mesh.identity(), [&] {
            std::vector<GpuTile> tiles;
            for (const Tile& tile : appearance.mesh.tiles()) {
                tiles.push_back(upload(tile, appearance.deforms()));
            }
            return tiles;
        });
    }

    GpuTile upload(Tile tile, bool deforms) {
        std::vector<mingl::VertexStream> stand_ins =
            deforms ? deformed_.streams() : std::vector<mingl::VertexStream>();
        if (!tile.colors.empty()) {
            stand_ins.push_back(color_stream_.get());
        }
        for (glm::vec4& color : tile.colors) {
            color = on_screen(color);
        }
        tile.uv0.resize(tile.positions.size());  // Any material may come to have a map.
        tile.influences.clear();
        return {upload_tile(*device_, tile, std::move(stand_ins)), std::move(tile.colors)};
    }

    mingl::Device* device_;
    MaterialTextures textures_;
    std::array<AssetCache<std::vector<GpuTile>>, 2> tiles_;  // As they stand, and to be deformed.
    DeformedVertices deformed_;
    InstanceRecords instances_;
    xcore::CArray<glm::vec4> colors_;
    Stream color_stream_;
};

}  // namespace

std::unique_ptr<DrawPath> make_fixed_path(mingl::Device& device) {
    return std::make_unique<FixedPath>(device);
}

}  // namespace xgfx::detail
