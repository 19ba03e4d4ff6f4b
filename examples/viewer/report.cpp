#include "viewer/report.hpp"

#include <nlohmann/json.hpp>

namespace viewer {
namespace {

using Json = nlohmann::json;

Json to_json(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

// A skinned mesh is drawn from the model's origin wherever its node is, so ask the node's parent.
glm::vec3 position_of(xgfx::Scene& scene, xgfx::Node instance, const xgfx::Model& model,
                      std::size_t index) {
    const xgfx::ModelNode& node = model.nodes()[index];
    if (const auto joint = model.joint_of(index)) {
        return (scene.world_matrix(instance) * scene.animux(instance).model_matrices()[*joint])
            .position();
    }
    const xgfx::Node parent = node.parent < 0 ? instance : scene.part(instance, node.parent);
    return xcore::transform_point(scene.world_matrix(parent), node.transform.position);
}

}  // namespace

xcore::Aabb bounds_of(std::span<const xgfx::Triangle> triangles) {
    xcore::Aabb bounds;
    for (const xgfx::Triangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle) {
            bounds.add(corner);
        }
    }
    return bounds;
}

std::string report(xgfx::Scene& scene, xgfx::Node instance, const xgfx::Model& model) {
    const std::vector<xgfx::Triangle> triangles = scene.triangles(instance);
    const xcore::Aabb bounds =
        triangles.empty() ? xcore::Aabb{glm::vec3(0.0F), glm::vec3(0.0F)} : bounds_of(triangles);
    double area = 0.0;
    glm::dvec3 moment(0.0);
    for (const auto& [first, second, third] : triangles) {
        const double share =
            glm::length(glm::cross(glm::dvec3(second - first), glm::dvec3(third - first))) / 2.0;
        area += share;
        moment += (glm::dvec3(first) + glm::dvec3(second) + glm::dvec3(third)) * (share / 3.0);
    }

    Json joints = Json::object();
    for (std::size_t index = 0; index < model.nodes().size(); ++index) {
        if (const std::string& name = model.nodes()[index].name; model.find(name) == index) {
            joints[name] = to_json(position_of(scene, instance, model, index));
        }
    }

    const xanim::Clip* clip = scene.animux(instance).clip();
    const Json answer{
        {"triangles", triangles.size()},
        {"clips", model.clips().size()},
        {"duration", clip != nullptr ? clip->duration() : 0.0F},
        {"min", to_json(bounds.lower)},
        {"max", to_json(bounds.upper)},
        {"centroid", to_json(area > 0.0 ? moment / area : glm::dvec3(bounds.center()))},
        {"area", area},
        {"joints", joints}};
    return answer.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace viewer
