#include "character/nodes.hpp"

#include <xworld/components/identity.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace xeditor {

using xgame::Object;

namespace {

bool is_name_separator(char letter) {
    return std::string_view("._- :").find(letter) != std::string_view::npos;
}

/// Returns the place of the last lone L or R, as in "Arm.L" and "leg_r_2", or `npos`.
std::size_t find_side_letter(std::string_view name) {
    for (std::size_t at = name.size(); name.size() > 1 && at-- > 0;) {
        if (std::string_view("LRlr").find(name[at]) != std::string_view::npos &&
            (at == 0 || is_name_separator(name[at - 1])) &&
            (at + 1 == name.size() || is_name_separator(name[at + 1]))) {
            return at;
        }
    }
    return std::string_view::npos;
}

bool is_lower_case(char letter) {
    return std::islower(static_cast<unsigned char>(letter)) != 0;
}

}  // namespace

std::string node_name(const xgame::Objects& objects, Object object) {
    const auto* name = objects.find<xworld::Name>(object);
    return name != nullptr ? name->text : std::string();
}

std::string unused_node_name(const xgame::Objects& objects, std::string_view name) {
    std::set<std::string> used;
    for (const Object object : objects.all()) {
        used.insert(node_name(objects, object));
    }
    std::string result(name);
    const bool ends_in_side = name.size() > 2 && find_side_letter(name) == name.size() - 1;
    const std::string_view side = name.substr(name.size() - (ends_in_side ? 2 : 0));
    std::string_view stem = name.substr(0, name.size() - side.size());
    stem = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    for (int number = 2; used.contains(result); ++number) {
        result = xcore::concat(stem, number, side);
    }
    return result;
}

Object add_node(xgame::Objects& objects, std::string_view name, const xcore::Transform& transform,
                Object parent) {
    const Object node = objects.spawn(xworld::Name{unused_node_name(objects, name)}, transform);
    if (parent) {
        objects.add(node, xworld::Parent{parent});
    }
    return node;
}

void set_node_parent(xgame::Objects& objects, Object node, Object parent) {
    const NodePose rest(objects);
    if (rest.find(node) == nullptr || (parent && rest.find(parent) == nullptr)) {
        xcore::reject("only meshes, bones and empties can have a parent or be one");
    }
    if (parent == node || rest.is_below(parent, node)) {
        xcore::reject("'", node_name(objects, node), "' cannot be put below itself");
    }
    if (rest.parent(node) == parent) {
        return;
    }
    const xcore::Transform local =
        xcore::to_transform(inverse_or_identity(rest.matrix(parent)) * rest.matrix(node));
    if (xcore::is_valid(local)) {
        objects.get<xcore::Transform>(node) = local;
    }
    if (parent) {
        objects.add(node, xworld::Parent{parent});
    } else {
        objects.remove<xworld::Parent>(node);
    }
}

void delete_nodes(xgame::Objects& objects, std::span<const Object> doomed) {
    const std::set<Object> dying(doomed.begin(), doomed.end());
    const NodePose rest(objects);
    for (const PosedNode& node : rest.nodes()) {
        Object heir = rest.parent(node.object);
        if (dying.contains(node.object) || !dying.contains(heir)) {
            continue;
        }
        while (heir && dying.contains(heir)) {
            heir = rest.parent(heir);
        }
        set_node_parent(objects, node.object, heir);
    }
    for (const Object object : dying) {
        objects.kill(object);
    }
}

std::string opposite_name(std::string_view name) {
    std::string result(name);
    if (const std::size_t at = find_side_letter(name); at != std::string_view::npos) {
        result[at] = static_cast<char>(name[at] ^ 'L' ^ 'R');
        return result;
    }
    constexpr std::array<std::string_view, 6> words{"Left",  "Right", "left",
                                                    "right", "LEFT",  "RIGHT"};
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string_view word = words[index];
        const std::size_t at = name.find(word);
        const std::size_t end = at + word.size();
        // "Upright" and "Leftover" have no side.
        if (at != std::string_view::npos &&
            (at == 0 || !is_lower_case(word[0]) || is_name_separator(name[at - 1])) &&
            (end == name.size() || !is_lower_case(name[end]))) {
            return result.replace(at, word.size(), words[index ^ 1U]);
        }
    }
    return {};
}

Object opposite_node(const xgame::Objects& objects, const NodePose& rest, Object node) {
    const std::string wanted = opposite_name(node_name(objects, node));
    if (wanted.empty()) {
        return node;
    }
    const auto is_bone = [&](Object object) { return objects.find<Bone>(object) != nullptr; };
    const glm::vec3 image = rest.matrix(node).position() * glm::vec3(-1, 1, 1);
    Object nearest = node;
    float least = 0.1F * std::abs(image.x);
    for (const PosedNode& other : rest.nodes()) {
        const auto* name = objects.find<xworld::Name>(other.object);
        if (name == nullptr || is_bone(other.object) != is_bone(node)) {
            continue;
        }
        if (name->text == wanted) {
            return other.object;
        }
        const float distance = glm::distance(other.matrix.position(), image);
        if (distance < least && !opposite_name(name->text).empty()) {
            least = distance;
            nearest = other.object;
        }
    }
    return nearest;
}

std::vector<std::uint16_t> opposite_joints(const xgame::Objects& objects, const Skin& skin) {
    const NodePose rest(objects);
    std::vector<std::uint16_t> places;
    for (const SkinJoint& joint : skin.joints) {
        const auto found = std::ranges::find(skin.joints, opposite_node(objects, rest, joint.node),
                                             &SkinJoint::node);
        const bool has_image = found != skin.joints.end() && found->node != joint.node;
        places.push_back(static_cast<std::uint16_t>(
            has_image ? static_cast<std::size_t>(found - skin.joints.begin()) : places.size()));
    }
    return places;
}

xcore::Affine mesh_matrix(const xgame::Objects& objects, const NodePose& rest, Object mesh) {
    const auto* skin = objects.find<Skin>(mesh);
    if (skin == nullptr) {
        return rest.matrix(mesh);
    }
    // Where the rest is not the bind pose, the joint nearest to the root has moved least.
    const SkinJoint* highest = nullptr;
    std::size_t least = SIZE_MAX;
    for (const SkinJoint& joint : skin->joints) {
        if (const std::size_t place = rest.index_of(joint.node).value_or(SIZE_MAX); place < least) {
            least = place;
            highest = &joint;
        }
    }
    return highest != nullptr ? rest.matrix(highest->node) * highest->inverse_bind
                              : rest.matrix(mesh);
}

}  // namespace xeditor
