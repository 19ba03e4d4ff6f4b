// Mirrors `Primitive`. Every mesh fills a box of 1 m, and its node's scale gives it its size. So
// shapes of all sizes share one mesh, unless they have pictures, whose UVs must count metres.

#include <xworld/components/models.hpp>

#include <xgfx/shapes.hpp>

#include "mirror.hpp"
#include "owned_material.hpp"
#include "shared_cache.hpp"

#include <numbers>

namespace xworld::detail {
namespace {

struct ShapeKey {
    PrimitiveShape shape = PrimitiveShape::box;
    float length = 1.0F;             // A capsule's height over its width.
    std::array<float, 3> repeats{};  // How often the pictures lie along each axis.

    friend auto operator<=>(const ShapeKey&, const ShapeKey&) = default;
};

using SurfaceKey = std::tuple<std::array<float, 9>, const void*, const void*>;

// It is a cylinder whose top has shrunk to a point, and whose lid has gone.
xgfx::Tile cone_tile() {
    const xgfx::Tile cylinder = xgfx::cylinder_mesh().tiles().front();
    xgfx::Tile cone{
        .positions = cylinder.positions, .normals = cylinder.normals, .uv0 = cylinder.uv0};
    for (std::size_t vertex = 0; vertex < cone.positions.size(); ++vertex) {
        if (cone.positions[vertex].y > 0.0F) {
            cone.positions[vertex] = {0.0F, 0.5F, 0.0F};
        }
        if (glm::vec3& normal = cone.normals[vertex]; std::abs(normal.y) < 0.5F) {
            normal = glm::normalize(normal + glm::vec3(0.0F, 0.5F, 0.0F));
        }
    }
    for (std::size_t first = 0; first < cylinder.indices.size(); first += 3) {
        const std::span corners(&cylinder.indices[first], 3);
        const auto is_tip = [&](std::uint32_t corner) { return cone.positions[corner].y > 0.0F; };
        if (std::ranges::count_if(corners, is_tip) < 2) {
            cone.indices.insert(cone.indices.end(), corners.begin(), corners.end());
        }
    }
    return cone;
}

xgfx::Tile unit_tile(const ShapeKey& key) {
    switch (key.shape) {
    case PrimitiveShape::box:
        return xgfx::box_mesh().tiles().front();
    case PrimitiveShape::sphere:
        return xgfx::sphere_mesh().tiles().front();
    case PrimitiveShape::capsule:
        return xgfx::capsule_mesh({.height = key.length}).tiles()[0];
    case PrimitiveShape::cylinder:
        return xgfx::cylinder_mesh().tiles().front();
    case PrimitiveShape::cone:
        return cone_tile();
    }
    xcore::reject("there is no shape with the number ", static_cast<int>(key.shape));
}

// Returns how often the pictures lie across the face that has this normal. They go round a curved
// one a whole number of times, so that there is no seam.
glm::vec2 repeats_on_face(const ShapeKey& key, const glm::vec3& normal) {
    const auto [x, y, z] = key.repeats;
    const bool is_ball =
        key.shape == PrimitiveShape::sphere || key.shape == PrimitiveShape::capsule;
    if (!is_ball && std::abs(normal.y) > 0.9F) {
        return {x, z};
    }
    if (key.shape == PrimitiveShape::box) {
        return {std::abs(normal.x) > 0.9F ? z : x, y};
    }
    const float girth = std::numbers::pi_v<float> * (x + z) / 2.0F;
    return {std::max(std::round(girth), 1.0F), is_ball ? y + (girth - x - z) / 2.0F : y};
}

xgfx::Mesh primitive_mesh(const ShapeKey& key) {
    xgfx::Tile tile = unit_tile(key);
    if (key.repeats.front() > 0.0F) {
        for (std::size_t vertex = 0; vertex < tile.uv0.size(); ++vertex) {
            tile.uv0[vertex] *= repeats_on_face(key, tile.normals[vertex]);
        }
    }
    // Levels of detail would take a millisecond for each size of a textured sphere.
    return xgfx::Mesh({.tiles = {std::move(tile)}, .generate_lods = key.repeats.front() == 0.0F});
}

struct ShownPrimitive {
    std::shared_ptr<xgfx::Mesh> mesh;
    std::shared_ptr<OwnedMaterial> material;
    xgfx::Node node;
    bool casts_shadow = true;
};

class PrimitiveMirror final : public MirrorOf<Primitive, ShownPrimitive> {
public:
    using MirrorOf::MirrorOf;
    ~PrimitiveMirror() override {
        for (auto& [object, entry] : entries) {
            remove_node(entry.node);
        }
        entries.clear();
    }

private:
    void show(Entry& entry, const Primitive& primitive) override {
        const mingl::Image image = context.need_image(primitive.image);
        const mingl::Image normal_map = context.need_image(primitive.normal_map, "normal_map");
        if (context.is_waiting) {
            return;
        }
        check(primitive);
        // A flat shape still needs a direction for its normals.
        glm::vec3 size = glm::max(primitive.size, 1e-4F);
        ShapeKey key{primitive.shape};
        if (image || normal_map) {
            const glm::vec3 repeats = size / primitive.repeat;
            key.repeats = {repeats.x, repeats.y, repeats.z};
        }
        if (primitive.shape == PrimitiveShape::capsule) {
            key.length = std::max(size.y / std::max(size.x, size.z), 1.0F);
            size.y /= key.length;
        }
        auto mesh = meshes_.get(key, [&] { return primitive_mesh(key); });
        auto material = material_of(primitive, image, normal_map);
        if (mesh != entry.mesh) {
            const xgfx::Node node = scene.add(*mesh, material->get(), {.parent = entry.anchor});
            remove_node(entry.node);
            entry.node = node;
            entry.casts_shadow = true;
        } else if (material != entry.material) {
            scene.set_tile_material(entry.node, 0, material->get());
        }
        entry.mesh = std::move(mesh);
        entry.material = std::move(material);
        scene.set_scale(entry.node, size);
        scene.set_visible(entry.node, primitive.visible);
        if (std::exchange(entry.casts_shadow, primitive.casts_shadow) != primitive.casts_shadow) {
            scene.set_casts_shadow(entry.node, primitive.casts_shadow);
        }
    }

    void hide(Entry& entry) override { remove_node(entry.node); }

    // The keys of the caches must be in order, which NaN is not.
    static void check(const Primitive& primitive) {
        const glm::vec3& size = primitive.size;
        if (!xcore::is_finite(size) || std::min({size.x, size.y, size.z}) < 0.0F) {
            xcore::reject("the size is negative or not finite");
        }
        if (!std::isfinite(primitive.repeat) || primitive.repeat <= 0.0F) {
            xcore::reject("`repeat` is ", primitive.repeat, ", and must be above 0");
        }
        if (!xcore::is_finite(primitive.color) || !xcore::is_finite(primitive.emissive) ||
            !std::isfinite(primitive.roughness + primitive.metallic)) {
            xcore::reject("a colour, `roughness` or `metallic` is not finite");
        }
    }

    std::shared_ptr<OwnedMaterial> material_of(const Primitive& primitive,
                                               const mingl::Image& image,
                                               const mingl::Image& normal_map) {
        const glm::vec4& color = primitive.color;
        const glm::vec3& glow = primitive.emissive;
        const SurfaceKey key{{color.r, color.g, color.b, color.a, glow.r, glow.g, glow.b,
                              primitive.roughness, primitive.metallic},
                             image.identity().lock().get(),
                             normal_map.identity().lock().get()};
        return materials_.get(key, [&] {
            using enum xgfx::AlphaMode;
            return OwnedMaterial(scene, {.color = color,
                                         .color_map = {image},
                                         .emissive = glow,
                                         .alpha_mode = color.a < 1.0F ? blended : opaque,
                                         .metallic = primitive.metallic,
                                         .roughness = primitive.roughness,
                                         .normal_map = {normal_map}});
        });
    }

    SharedCache<ShapeKey, xgfx::Mesh> meshes_;
    SharedCache<SurfaceKey, OwnedMaterial> materials_;
};

}  // namespace

void add_primitive_mirror(MirrorContext& context, Mirrors& mirrors) {
    mirrors.push_back(std::make_unique<PrimitiveMirror>(context));
}

}  // namespace xworld::detail
