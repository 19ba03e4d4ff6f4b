#pragma once

#include <xcore/fields/fields.hpp>

#include "character/bone_shapes.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"
#include "mesh/polygon_mesh.hpp"
#include "support/support.hpp"

#include <algorithm>

namespace test {

/// Makes a closed square pipe, with a ring of four vertices round each point of a path in X and Y.
inline xeditor::PolygonMesh pipe_along(const std::vector<glm::vec2>& path, float radius) {
    xeditor::PolygonMesh mesh{.parts = {{}}};
    const auto add_face = [&](std::initializer_list<std::uint32_t> vertices) {
        xeditor::Face& face = mesh.faces.emplace_back();
        for (const std::uint32_t vertex : vertices) {
            face.corners.push_back({vertex, vertex, false});
        }
    };
    for (std::size_t ring = 0; ring < path.size(); ++ring) {
        const glm::vec2 way = glm::normalize(path[std::min(ring + 1, path.size() - 1)] -
                                             path[std::max<std::size_t>(ring, 1) - 1]);
        const glm::vec3 side(way.y, -way.x, 0.0F);
        for (const glm::vec3& out : {side, glm::vec3(0, 0, -1), -side, glm::vec3(0, 0, 1)}) {
            mesh.vertices.push_back({glm::vec3(path[ring], 0.0F) + radius * out});
        }
    }
    const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 4);
    for (std::uint32_t vertex = 0; vertex < last; ++vertex) {
        const std::uint32_t next = vertex / 4 * 4 + (vertex + 1) % 4;
        add_face({vertex, next, next + 4, vertex + 4});
    }
    add_face({3, 2, 1, 0});
    add_face({last, last + 1, last + 2, last + 3});
    mesh.wedges.resize(mesh.vertices.size());
    return mesh;
}

/// Works on the character in front of a session.
struct Creature {
    xeditor::Session& session;
    xeditor::CharacterDocument& character =
        dynamic_cast<xeditor::CharacterDocument&>(*session.document());
    xgame::Objects& objects = character.objects;

    void run(const char* action, const std::string& json = "null") const {
        session.perform(action, xcore::parse_json(json));
    }
    [[nodiscard]] xgame::Object node(const std::string& name) const {
        return character.world.get(name);
    }
    void select(const char* name) const { character.select(node(name)); }
    void set_mesh(xeditor::PolygonMesh mesh) const {
        objects.add(node("Body"), std::move(mesh));
        objects.add(node("Body"), xcore::Transform{});
        character.commit();
    }
    /// Makes an arm from Y = 0 to 2, with 11 rings, and the bones "Upper" and "Lower".
    void make_arm() const {
        std::vector<glm::vec2> path;
        path.reserve(11);
        for (int ring = 0; ring <= 10; ++ring) {
            path.emplace_back(0.0F, 0.2F * float(ring));
        }
        set_mesh(pipe_along(path, 0.15F));
        run("rig.add_bone", R"({"name": "Upper", "head": [0, 0, 0], "tip": [0, 1, 0]})");
        run("rig.add_bone", R"({"name": "Lower", "parent": "Upper", "tip": [0, 2, 0]})");
        run("rig.bind");
    }
    [[nodiscard]] const std::vector<xeditor::MeshVertex>& vertices() const {
        return objects.get<const xeditor::PolygonMesh>(node("Body")).vertices;
    }
    [[nodiscard]] float weight(std::size_t vertex, const std::string& bone) const {
        const xeditor::BoneWeights& weights = vertices()[vertex].weights;
        const auto& joints = objects.get<const xeditor::Skin>(node("Body")).joints;
        float sum = 0.0F;
        for (std::size_t slot = 0; slot < 4; ++slot) {
            sum += joints.at(weights.bones[slot]).node == node(bone) ? weights.amounts[int(slot)]
                                                                     : 0.0F;
        }
        return sum;
    }
    [[nodiscard]] xeditor::BoneShape bone(const std::string& name) const {
        const auto bones = xeditor::bone_shapes(objects, xeditor::NodePose(objects));
        return bones.at(std::size_t(
            std::ranges::find(bones, node(name), &xeditor::BoneShape::object) - bones.begin()));
    }
    /// Returns two corners of the box round each mesh as it shows.
    [[nodiscard]] std::vector<glm::vec3> shown() const {
        std::vector<glm::vec3> corners;
        for (const xgame::Object object : objects.all()) {
            if (const xcore::Aabb box = character.mesh_bounds(object); !box.empty()) {
                corners.insert(corners.end(), {box.lower, box.upper});
            }
        }
        return corners;
    }
};

inline bool is_near(const glm::vec3& a, const glm::vec3& b, float tolerance = 1e-4F) {
    return glm::distance(a, b) <= tolerance;
}

inline bool are_near(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b,
                     float tolerance = 1e-4F) {
    return !a.empty() && std::ranges::equal(a, b, [&](const glm::vec3& x, const glm::vec3& y) {
        return is_near(x, y, tolerance);
    });
}

/// An editor without a window, with a new character.
struct CreatureEditor {
    static xeditor::Session& started(xeditor::Editor& editor) {
        editor.perform("file.new_character");
        return editor.session();
    }

    TempFolder folder{};
    xeditor::Editor editor{{.user_folder = folder.path()}};
    Creature it{started(editor)};
};

}  // namespace test
