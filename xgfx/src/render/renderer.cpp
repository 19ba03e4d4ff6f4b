#include <xgfx/renderer.hpp>

#include <mingl/pass.hpp>

#include "render/asset_cache.hpp"
#include "render/draw_list.hpp"
#include "render/gpu_mesh.hpp"
#include "render/surface_programs.hpp"

namespace xgfx {

using namespace detail;

namespace {

/// The copy of a scene's nodes that stays on the GPU.
struct NodeTextures {
    PagedTexture<xcore::Affine> worlds;
    PagedTexture<Tint> tints;
};

/// Per-instance records that are sent anew each frame.
class InstanceStream {
public:
    InstanceStream(mingl::Device& device, int numbers)
        : buffer_(device, mingl::Usage::streamed),
          stream_{&buffer_, {{mingl::Attribute::custom0, numbers, mingl::Scalar::uint32}}} {}
    InstanceStream(const InstanceStream&) = delete;
    InstanceStream& operator=(const InstanceStream&) = delete;
    ~InstanceStream() = default;

    void load(xcore::ByteView records) {
        if (!records.empty()) {
            buffer_.load(records);
        }
    }
    [[nodiscard]] mingl::Instances instances(const Draw& draw) const {
        return {&stream_, draw.first, draw.count};
    }

private:
    mingl::VertexBuffer buffer_;
    mingl::VertexStream stream_;
};

mingl::RenderState state_for(const MaterialDesc& material, bool mirrored) {
    const bool blended = material.alpha_mode == AlphaMode::blended;
    return {.depth_write = !blended,
            .blend = blended ? mingl::Blend::alpha : mingl::Blend::off,
            .cull = material.double_sided ? mingl::Cull::none : mingl::Cull::back,
            .clockwise = mirrored};
}

}  // namespace

class Renderer::State {
public:
    explicit State(mingl::Device& device)
        : device_(&device),
          programs_(device),
          rows_(device, 1),
          posed_rows_(device, 3),
          poses_(device) {}

    void draw(const std::shared_ptr<SceneData>& scene, const Camera& camera,
              const ViewOptions& options) {
        mingl::Device& device = checked_device();
        stats = {};
        meshes_.drop_expired();
        textures_.drop_expired();
        scenes_.drop_expired();
        const glm::ivec2 size = options.viewport ? options.viewport->size : device.size();
        if (size.x == 0 || size.y == 0 || device.size().x == 0) {
            return;
        }

        const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        list_.build(*scene, camera, aspect);
        uniforms_.clear();
        add_view_uniforms(camera, aspect, scene->environment);
        upload_frame(scene);

        mingl::Pass pass(
            device, {.clear_color = scene->environment.background, .viewport = options.viewport});
        const std::size_t frame_uniforms = uniforms_.size();
        for (const Draw& draw : list_.draws()) {
            uniforms_.resize(frame_uniforms);
            submit(pass, scene->appearances, draw);
        }
        stats.objects_drawn = list_.object_count();
    }

    RenderStats stats;

private:
    mingl::Device& checked_device() {
        if (device_identity_.expired()) {
            xcore::fail(xcore::ErrorCode::invalid_handle,
                        "a renderer was used after its window was destroyed");
        }
        return *device_;
    }

    void add_view_uniforms(const Camera& camera, float aspect, const Environment& environment) {
        const glm::mat4 turn_only(glm::mat3(camera.view_matrix()));
        uniforms_.push_back({"u_view_projection", camera.projection_matrix(aspect) * turn_only});
        uniforms_.push_back({"u_eye", camera.position});
        uniforms_.push_back({"u_to_sun", -glm::normalize(environment.sun.direction)});
        uniforms_.push_back({"u_sun", environment.sun.color * environment.sun.intensity});
        uniforms_.push_back({"u_sky", environment.ambient.sky});
        uniforms_.push_back({"u_ground", environment.ambient.ground});
    }

    void upload_frame(const std::shared_ptr<SceneData>& scene) {
        NodeTextures& nodes = scenes_.get(scene, [this] {
            return NodeTextures{{*device_, mingl::PixelFormat::rgba32f},
                                {*device_, mingl::PixelFormat::rgba16f}};
        });
        nodes.worlds.catch_up(scene->nodes.worlds);
        nodes.tints.catch_up(scene->nodes.tints);
        rows_.load(std::as_bytes(list_.rows()));
        posed_rows_.load(std::as_bytes(list_.posed_rows()));
        poses_.load(list_.pose_texels());
        uniforms_.push_back({"u_worlds", nodes.worlds.sampled()});
        uniforms_.push_back({"u_tints", nodes.tints.sampled()});
        uniforms_.push_back({"u_poses", poses_.sampled()});
    }

    void add_map(const TextureSlot& slot, std::string_view map_name,
                 std::string_view transform_name) {
        if (slot.image) {
            const mingl::Texture& texture = textures_.get(
                slot.image.identity(), [&] { return mingl::Texture(*device_, slot.image); });
            uniforms_.push_back({map_name, mingl::Sampled{&texture, slot.sampler}});
            uniforms_.push_back({transform_name, slot.uv_transform});
        }
    }

    void submit(mingl::Pass& pass, const Appearances& appearances, const Draw& draw) {
        const Appearance& appearance = appearances[draw.batch / 2];
        const Tile& tile = appearance.mesh.tiles()[draw.tile];
        const MaterialDesc& material = appearances.material(appearance.materials[draw.tile]);
        const GpuTile& gpu_tile = meshes_.get(appearance.mesh.identity(), [&] {
            return upload_mesh(*device_, appearance.mesh);
        })[draw.tile];

        uniforms_.push_back({"u_color", material.color});
        uniforms_.push_back({"u_emissive", material.emissive});
        uniforms_.push_back({"u_alpha_cutoff", material.alpha_cutoff});
        add_map(material.color_map, "u_color_map", "u_color_uv");
        add_map(material.emissive_map, "u_emissive_map", "u_emissive_uv");
        if (gpu_tile.morphs) {
            uniforms_.push_back({"u_morphs", gpu_tile.morphs->sampled()});
            uniforms_.push_back({"u_morph_count", static_cast<int>(tile.morph_targets.size())});
            uniforms_.push_back({"u_vertex_count", static_cast<int>(tile.positions.size())});
        }

        pass.draw(programs_.get(appearance, tile, material), gpu_tile.mesh,
                  {.uniforms = uniforms_,
                   .state = state_for(material, draw.batch % 2 == 1),
                   .instances = (appearance.deforms() ? posed_rows_ : rows_).instances(draw)});
        ++stats.draw_calls;
        stats.triangles += tile.indices.size() / 3 * draw.count;
    }

    mingl::Device* device_;
    std::weak_ptr<const void> device_identity_ = device_->identity();
    DrawList list_;
    SurfacePrograms programs_;
    AssetCache<std::vector<GpuTile>> meshes_;
    AssetCache<mingl::Texture> textures_;
    AssetCache<NodeTextures> scenes_;
    InstanceStream rows_;
    InstanceStream posed_rows_;
    TexelList poses_;
    std::vector<mingl::Uniform> uniforms_;
};

Renderer::Renderer(mingl::Device& device) : state_(std::make_unique<State>(device)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Scene& scene, const Camera& camera, const ViewOptions& options) {
    state_->draw(Access::shared(scene), camera, options);
}

RenderStats Renderer::stats() const {
    return state_->stats;
}

}  // namespace xgfx
