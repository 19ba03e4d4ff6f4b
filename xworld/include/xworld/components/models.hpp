#pragma once

// The components that give an object a body to be seen.

#include <xcore/geometry/math.hpp>

#include <optional>
#include <string>

namespace xcore {
template <typename T>
class FieldTable;
}

namespace xworld {

/// Shows a model.
struct Model {
    std::string asset{};  ///< Its path.
    /// With this, only the mesh of the model's node with that number is shown, at the object's
    /// origin. The objects of a glTF level are made so.
    std::optional<int> node{};
    std::string variant{};  ///< Names one of the model's sets of materials.
    glm::vec4 tint{1.0F};   ///< Multiplies its colours. An alpha below 1 fades it.
    bool visible = true;
    bool casts_shadow = true;
    /// Shows a top-level `node` with all below it, so that its skins and clips work.
    bool branch = false;
};

enum class PrimitiveShape { box, sphere, capsule, cylinder, cone };

/// Shows a simple shape that needs no file. It is centred on the object, and stands along Y.
struct Primitive {
    PrimitiveShape shape = PrimitiveShape::box;
    glm::vec3 size{1.0F};  ///< The box round it, in metres.
    glm::vec4 color{0.8F, 0.8F, 0.8F, 1.0F};
    float roughness = 0.8F;
    float metallic = 0.0F;
    glm::vec3 emissive{0.0F};
    std::string image{};  ///< The path of a picture that multiplies the colour.
    std::string normal_map{};
    float repeat = 1.0F;  ///< The pictures lie once over this many metres.
    bool visible = true;
    bool casts_shadow = true;
};

void describe(xcore::FieldTable<Model>& table);
void describe(xcore::FieldTable<PrimitiveShape>& table);
void describe(xcore::FieldTable<Primitive>& table);

}  // namespace xworld
