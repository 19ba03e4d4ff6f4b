#include "assimp/assimp.hpp"
#include "light_tools.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::importing::assimp {
namespace {

// A lamp that does not fall with the distance squared is as bright as in its file this far away.
constexpr float matched_metres = 3.0F;

// What the file's program divides a lamp by, at a distance in the file's units.
float attenuation(const aiLight& light, float distance) {
    const float sum =
        light.mAttenuationConstant +
        (light.mAttenuationLinear + light.mAttenuationQuadratic * distance) * distance;
    return sum > 0.0F ? sum : 1.0F;
}

// Our intensity for a light of 1 in the file. Blender counts in watts.
float unit_intensity(const aiLight& light, bool from_blender, float metres_per_unit) {
    const bool is_directional = light.mType == aiLightSource_DIRECTIONAL;
    if (from_blender) {
        return intensity_of_a_watt(is_directional ? LightKind::directional : LightKind::point);
    }
    if (is_directional) {
        return 1.0F;
    }
    return matched_metres * matched_metres / attenuation(light, matched_metres / metres_per_unit);
}

LightDesc read_light(const aiLight& stated, bool from_blender, float metres_per_unit) {
    const glm::vec3 color(stated.mColorDiffuse.r, stated.mColorDiffuse.g, stated.mColorDiffuse.b);
    const float peak = std::max({std::abs(color.r), std::abs(color.g), std::abs(color.b)});
    LightDesc light{.color = peak > 0.0F ? color / peak : glm::vec3(1.0F),
                    .intensity = peak * unit_intensity(stated, from_blender, metres_per_unit)};
    light.range = natural_range(light);
    if (stated.mType == aiLightSource_DIRECTIONAL) {
        light.kind = LightKind::directional;
    } else if (stated.mType == aiLightSource_SPOT) {
        light.kind = LightKind::spot;
        // The angles span the whole cone.
        const float inner = stated.mAngleInnerCone / 2.0F;
        set_cone(light, inner, std::max(inner, stated.mAngleOuterCone / 2.0F));
    }
    return light;
}

// From the light's node to where ours must be, to shine the same way down its -Z.
xcore::Transform placement(const aiLight& light) {
    xcore::Transform transform{.position = to_vec3(light.mPosition)};
    const glm::vec3 direction = to_vec3(light.mDirection);
    if (light.mType != aiLightSource_POINT && glm::length(direction) > 0.0F) {
        transform.rotation = glm::quat(glm::vec3(0, 0, -1), glm::normalize(direction));
    }
    return transform;
}

// Assimp ties a light to its node by name, and lists them as it leaves each node depth first.
class Owners {
public:
    explicit Owners(const std::vector<const aiNode*>& nodes) {
        std::map<const aiNode*, std::size_t> numbers;
        for (const aiNode* node : nodes) {
            numbers.emplace(node, numbers.size());
        }
        // Each list is filled in the reverse of that order, to be used up from its back.
        for (std::vector waiting{nodes.front()}; !waiting.empty();) {
            const aiNode* node = waiting.back();
            waiting.pop_back();
            std::vector<std::size_t>& named = by_name_[node->mName.C_Str()];
            named.insert(node->mNumMeshes > 0 ? named.begin() : named.end(), numbers[node]);
            const auto children = array_of(node->mChildren, node->mNumChildren);
            waiting.insert(waiting.end(), children.begin(), children.end());
        }
    }

    /// The root, if no node has the name.
    std::size_t next(const aiString& name) {
        std::vector<std::size_t>& named = by_name_[name.C_Str()];
        const std::size_t owner = named.empty() ? 0 : named.back();
        if (named.size() > 1) {
            named.pop_back();
        }
        return owner;
    }

private:
    std::map<std::string, std::vector<std::size_t>> by_name_;
};

}  // namespace

void read_lights(const Parsed& parsed, bool from_blender, ImportJob& job, Reading& reading) {
    std::vector<ModelNode>& nodes = reading.desc.nodes;
    Owners owners(parsed.nodes());
    for (const aiLight& stated : parsed.lights()) {
        const std::size_t owner = owners.next(stated.mName);
        if (stated.mType != aiLightSource_POINT && stated.mType != aiLightSource_SPOT &&
            stated.mType != aiLightSource_DIRECTIONAL) {
            job.warn("its ambient and area lights are left out");
            continue;
        }
        const LightDesc light = read_light(stated, from_blender, reading.metres_per_unit);
        const xcore::Transform place = placement(stated);
        if (!nodes[owner].light && place.position == glm::vec3(0.0F) && place.rotation.w == 1.0F) {
            nodes[owner].light = light;
        } else {
            nodes.push_back(
                {.parent = static_cast<int>(owner), .transform = place, .light = light});
        }
    }
}

}  // namespace xgfx::importing::assimp
