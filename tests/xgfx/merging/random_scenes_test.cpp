#include "xgfx/render/studio.hpp"

#include <glm/gtc/quaternion.hpp>

using namespace xgfx;

namespace {

/// Things of every kind, each in a cell of its own, so that no two surfaces fight for a pixel.
class RandomWorld {
public:
    explicit RandomWorld(std::uint64_t seed) : random_(seed) {
        scene.set_environment({.background = glm::vec4(0.0F)});
        for (int index = 0; index < 4; ++index) {
            images_.push_back(
                test::image_of({2, 2}, {random_.next() | 255U, random_.next() & ~255U,
                                        random_.next() | 255U, random_.next() | 255U}));
        }
        for (int index = 0; index < 40; ++index) {
            materials_.push_back(scene.add_material(any_material()));
        }
        for (int index = 0; index < 12; ++index) {
            meshes_.push_back(any_mesh());
        }
        for (int cell = 0; cell < 500; ++cell) {
            nodes_.push_back(add_thing(cell));
        }
        const Material stone = scene.add_material({.color = {0.5F, 0.5F, 0.5F, 1.0F}});
        scene.add(box_mesh({60.0F, 0.2F, 60.0F}), stone, {.position = {0, -1.5F, 0}});
        scene.add(box_mesh({0.2F, 12.0F, 30.0F}), stone, {.position = {-1.5F, 4.7F, 0}});
        scene.add_light({.intensity = 40.0F, .range = 9.0F, .shadows = true},
                        {.position = {4.5F, 4.5F, 1.5F}});
    }

    void change() {
        for (int count = 0; count < 10; ++count) {
            const std::size_t cell = random_.below(nodes_.size());
            scene.remove(nodes_[cell]);
            nodes_[cell] = add_thing(static_cast<int>(cell));
            scene.set_rotation(any_of(nodes_), random_.rotation());
        }
        scene.set_material_desc(any_of(materials_), any_material());
        scene.set_material(any_of(nodes_), any_of(materials_));
        scene.set_opacity(any_of(nodes_), 0.5F);
        scene.set_tint(any_of(nodes_), {random_.vector(0, 1), 1.0F});
        scene.set_casts_shadow(any_of(nodes_), false);
        any_of(meshes_) = any_mesh();
        scene.update(0.01F);
    }

    Scene scene;

private:
    template <typename T>
    T& any_of(std::vector<T>& values) {
        return values[random_.below(values.size())];
    }

    MaterialDesc any_material() {
        MaterialDesc desc{.color = {random_.vector(0, 1), 1.0F},
                          .emissive = random_.vector(0, 0.2F),
                          .double_sided = random_.below(5) == 0,
                          .metallic = random_.below(2) == 0 ? 0.0F : random_.between(0, 1),
                          .roughness = std::min(random_.between(0.2F, 1.5F), 1.0F)};
        const std::size_t kind = random_.below(8);
        if (kind < 4) {
            desc.color_map.image = any_of(images_);
            desc.alpha_mode = kind == 0 ? AlphaMode::cutout : AlphaMode::opaque;
        } else if (kind == 4) {
            desc.alpha_mode = AlphaMode::blended;
            desc.color.a = random_.between(0.2F, 0.8F);
        } else if (kind == 5) {
            desc.outline = {random_.between(0.02F, 0.1F), random_.vector(0, 1)};
        }
        return desc;
    }

    Mesh any_mesh() {
        if (random_.below(3) == 0) {
            return sphere_mesh({.radius = random_.between(0.3F, 0.6F)});
        }
        Tile lid = test::box_tile({0.6F, 0.1F, 0.6F});
        for (glm::vec3& position : lid.positions) {
            position.y += 0.7F;
        }
        return Mesh({{test::box_tile(random_.vector(0.4F, 1.1F)), lid}});
    }

    Node add_thing(int cell) {
        const glm::vec3 place(glm::ivec3(cell % 10 - 5, cell / 100, cell / 10 % 10 - 5) * 3);
        const glm::vec3 scale(random_.below(4) == 0 ? -1 : 1, 1, 1);
        if (random_.below(12) == 0) {
            const Node puppet = scene.add(puppet_, {.position = place, .scale = 0.2F * scale});
            scene.animux(puppet).play("Reach", {.time = random_.between(0.0F, 0.2F)});
            scene.set_material(puppet, materials_[random_.below(4)]);
            return puppet;
        }
        const Mesh& mesh = any_of(meshes_);
        const Node node =
            scene.add(mesh, any_of(materials_),
                      {.position = place, .rotation = random_.rotation(), .scale = scale});
        scene.set_tile_material(node, mesh.tiles().size() - 1, any_of(materials_));
        return node;
    }

    test::Random random_;
    Model puppet_{test::puppet()};
    std::vector<mingl::Image> images_;
    std::vector<Material> materials_;
    std::vector<Mesh> meshes_;
    std::vector<Node> nodes_;
};

int differing_pixels(const mingl::Image& first, const mingl::Image& second) {
    test::require_comparable(first, second);
    int count = 0;
    for (std::size_t byte = 0; byte < first.pixels().size(); byte += 4) {
        count +=
            std::ranges::equal(first.pixels().subspan(byte, 4), second.pixels().subspan(byte, 4))
                ? 0
                : 1;
    }
    return count;
}

}  // namespace

TEST_CASE_METHOD(test::Studio, "Merging and occlusion culling change no pixel of a random scene",
                 "[gl3]") {
    if (!caps().is_native(mingl::Feature::instancing)) {
        return;
    }
    // Without instancing, each copy of each tile is a draw call from buffers of its own.
    test::Studio plain(mingl::Window({.size = {128, 128},
                                      .headless = true,
                                      .device = {.hidden = {mingl::Feature::instancing}}}));
    // A blended copy may be drawn at the finer level of its neighbour, which is no matter of
    // merging.
    renderer.set_options({.lod_error = 0.0F, .shadow_map_size = 256, .lamp_atlas_size = 256});
    RendererOptions unculled = renderer.options();
    unculled.occlusion_culling = false;
    plain.renderer.set_options(unculled);

    std::size_t occluded = 0;
    for (const std::uint64_t seed : {1, 2, 3}) {
        RandomWorld world(seed);
        for (int frame = 0; frame < 5; ++frame) {
            CAPTURE(seed, frame);
            const float angle = 0.4F * static_cast<float>(frame) + static_cast<float>(2 * seed);
            const glm::quat turn = glm::angleAxis(angle, glm::vec3(0, 1, 0));
            camera = plain.camera = {.position = turn * glm::vec3(0, 4.5F, 21), .rotation = turn};
            const mingl::Image merged = picture_of(world.scene);
            const mingl::Image one_by_one = plain.picture_of(world.scene);
            CHECK(test::compare(merged, one_by_one).covered > 128 * 128 / 2);
            CHECK(differing_pixels(merged, one_by_one) == 0);
            CHECK(renderer.stats().draw_calls < plain.renderer.stats().draw_calls);
            occluded += renderer.stats().objects_occluded;
            world.change();
        }
    }
    CHECK(occluded > 0);
}
