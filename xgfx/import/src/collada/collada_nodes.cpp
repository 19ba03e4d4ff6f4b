#include "collada/collada.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

namespace xgfx::importing::collada {
namespace {

// About what a model takes for a node, while it is made.
constexpr double node_bytes = 1024.0;

xcore::Affine step_matrix(const TransformStep& step) {
    const auto vector_at = [&step](std::size_t first) {
        return glm::vec3(step.values.at(first), step.values.at(first + 1),
                         step.values.at(first + 2));
    };
    if (step.kind == "matrix") {
        return matrix_of(step.values);
    }
    xcore::Transform transform;
    if (step.kind == "translate") {
        transform.position = vector_at(0);
    } else if (step.kind == "scale") {
        transform.scale = vector_at(0);
    } else if (step.kind == "lookat") {
        transform = {vector_at(0),
                     glm::quatLookAtRH(glm::normalize(vector_at(3) - vector_at(0)), vector_at(6))};
    } else if (vector_at(0) != glm::vec3(0.0F)) {
        transform.rotation =
            glm::angleAxis(glm::radians(step.values[3]), glm::normalize(vector_at(0)));
    }
    if (!xcore::is_valid(transform)) {
        xcore::reject("a <", step.kind, "> is not finite");
    }
    return xcore::to_affine(transform);
}

xml_node scene_of(const Document& document) {
    const xml_node instance = document.root().child("scene").child("instance_visual_scene");
    return instance.empty() ? descendant(document.root(), "visual_scene")
                            : document.require("visual_scene", attribute_of(instance, "url"));
}

glm::quat turn_to_y_up(const Document& document) {
    constexpr float quarter = std::numbers::pi_v<float> / 2.0F;
    const std::string_view up = text_in(document.root().child("asset").child("up_axis"));
    if (up == "X_UP") {
        return glm::angleAxis(quarter, glm::vec3(0, 0, 1));
    }
    return up == "Z_UP" ? glm::angleAxis(-quarter, glm::vec3(1, 0, 0)) : xcore::no_rotation;
}

// The node that a child of a node is or instances, or null.
xml_node node_meant_by(xml_node child, const Document& document) {
    const std::string_view kind = child.name();
    if (kind != "instance_node") {
        return kind == "node" ? child : xml_node();
    }
    const std::string_view url = attribute_of(child, "url");
    xml_node node = document.find("node", url);
    node = node.empty() ? document.find("visual_scene", url) : node;
    if (node.empty()) {
        document.job().warn(
            xcore::concat("the node ", in_quotes(url), ", which is not in the file, is left out"));
    }
    return node;
}

// Each of the scene's nodes once, with the scene first.
struct NodeGraph {
    std::vector<xml_node> elements;
    Hierarchy children;

    explicit NodeGraph(const Document& document) : elements{scene_of(document)} {
        std::map<xml_node, std::size_t> numbers{{elements.front(), 0}};
        for (std::size_t parent = 0; parent < elements.size(); ++parent) {
            children.emplace_back();
            for (const xml_node child : elements[parent].children()) {
                if (const xml_node node = node_meant_by(child, document); !node.empty()) {
                    const auto [entry, is_new] = numbers.try_emplace(node, elements.size());
                    children.back().push_back(entry->second);
                    elements.resize(numbers.size(), node);
                }
            }
        }
    }
};

std::string_view node_name(xml_node element) {
    for (const char* attribute : {"name", "id"}) {
        if (const std::string_view name = attribute_of(element, attribute); !name.empty()) {
            return name;
        }
    }
    return attribute_of(element, "sid");
}

std::span<const std::size_t> nodes_under(
    std::string_view key, const std::map<std::string_view, std::vector<std::size_t>>& index) {
    const auto found = index.find(key);
    return found != index.end() ? found->second : std::span<const std::size_t>();
}

}  // namespace

std::vector<TransformStep> read_steps(xml_node node, ImportJob& job) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"lookat", 9}, {"matrix", 16}, {"rotate", 4}, {"scale", 3}, {"translate", 3}};
    std::vector<TransformStep> steps;
    for (const xml_node element : node.children()) {
        const std::string_view kind = element.name();
        if (const auto size = sizes.find(kind); size != sizes.end()) {
            const std::vector<float> values = floats_in(element);
            if (values.size() < size->second) {
                xcore::reject("a <", kind, "> has ", values.size(), " numbers, not ", size->second);
            }
            steps.push_back({kind, attribute_of(element, "sid")});
            std::copy_n(values.begin(), size->second, steps.back().values.begin());
        } else if (kind == "skew") {
            job.warn(xcore::concat("the shear of node ", in_quotes(node_name(node)),
                                   " is left out; apply its transform before export"));
        }
    }
    return steps;
}

xcore::Affine product_of(std::span<const TransformStep> steps) {
    xcore::Affine product;
    for (const TransformStep& step : steps) {
        product = product * step_matrix(step);
    }
    return product;
}

xcore::Affine matrix_of(const std::array<float, 16>& values) {
    return {{glm::vec4(values[0], values[1], values[2], values[3]),
             glm::vec4(values[4], values[5], values[6], values[7]),
             glm::vec4(values[8], values[9], values[10], values[11])}};
}

NodeTree::NodeTree(const Document& document, ModelDesc& model) {
    ImportJob& job = document.job();
    const NodeGraph graph(document);
    const std::size_t count = check_hierarchy(graph.children, 1);
    if (count == 1) {
        xcore::reject("it has no scene with a node in it");
    }
    job.budget().spend(static_cast<double>(count) * node_bytes, "nodes");

    std::vector<ModelNode> originals;
    for (const xml_node element : graph.elements) {
        ModelNode& node = originals.emplace_back(ModelNode{.name = as_utf8(node_name(element))});
        node.transform = job.transform_from(product_of(read_steps(element, job)), node.name);
    }
    originals.front().transform = {.rotation = turn_to_y_up(document)};

    for (std::vector<std::pair<std::size_t, int>> waiting{{0, -1}}; !waiting.empty();) {
        const auto [original, parent] = waiting.back();
        waiting.pop_back();
        const std::size_t number = elements_.size();
        const xml_node element = elements_.emplace_back(graph.elements[original]);
        job.budget().spend(static_cast<double>(originals[original].name.size()), "names");
        model.nodes.emplace_back(originals[original]).parent = parent;
        by_id_[attribute_of(element, "id")].push_back(number);
        by_sid_[attribute_of(element, "sid")].push_back(number);
        by_name_[attribute_of(element, "name")].push_back(number);
        for (std::size_t child = graph.children[original].size(); child > 0; --child) {
            waiting.emplace_back(graph.children[original][child - 1], static_cast<int>(number));
        }
    }
    by_id_.erase("");
    ends_.resize(count);
    for (std::size_t node = count - 1; node > 0; --node) {
        ends_[node] = std::max(ends_[node], node + 1);
        ends_[model.nodes[node].parent] = std::max(ends_[model.nodes[node].parent], ends_[node]);
    }
}

std::span<const std::size_t> NodeTree::with_id(std::string_view id) const {
    return nodes_under(id, by_id_);
}

std::optional<std::size_t> NodeTree::find_joint(std::string_view name,
                                                std::span<const std::size_t> skeletons) const {
    const std::array candidates{nodes_under(name, by_sid_), nodes_under(name, by_id_),
                                nodes_under(name, by_name_)};
    for (const std::span<const std::size_t> nodes : candidates) {
        for (const std::size_t root : skeletons) {
            const auto below = std::ranges::lower_bound(nodes, root);
            if (below != nodes.end() && *below < ends_[root]) {
                return *below;
            }
        }
    }
    for (const std::span<const std::size_t> nodes : {candidates[1], candidates[0], candidates[2]}) {
        if (!nodes.empty()) {
            return nodes.front();
        }
    }
    return std::nullopt;
}

}  // namespace xgfx::importing::collada
