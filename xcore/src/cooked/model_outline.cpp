#include <xcore/model_outline.hpp>

#include <xcore/detail/cooked_file.hpp>

namespace xcore {
namespace {

using detail::RecordReader;

void read_outline_node(RecordReader& record, ModelOutline::Node& node) {
    detail::node_members(record, node);
    record.optional("light", node.light, detail::light_members);
    int skin = -1;
    record.field("skin", skin);
    node.is_skinned = skin >= 0;
    node.extras = Value::Map();
    record.field("extras", node.extras);
    if (!node.extras.is_map()) {
        reject("its extras are not a map");
    }
    if (!is_valid(node.transform)) {
        reject("its transform is not finite, or its rotation has no length");
    }
    if (const auto& light = node.light; light && !is_finite(light->color * light->intensity)) {
        reject("its light is not finite");
    }
}

void append_outline_tile(RecordReader& record, ModelOutline::Mesh& mesh) {
    ModelOutline::Mesh tile;
    record.array("positions", tile.positions);
    record.array("indices", tile.indices);
    if (!std::ranges::all_of(tile.positions, is_finite<3>)) {
        reject("one of its positions is not finite");
    }
    if (tile.indices.size() % 3 != 0) {
        reject("its ", tile.indices.size(), " corners do not make whole triangles");
    }
    for (const std::uint32_t index : tile.indices) {
        if (index >= tile.positions.size()) {
            reject("it has the index ", index, " but only ", tile.positions.size(), " vertices");
        }
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + index);
    }
    mesh.positions.insert(mesh.positions.end(), tile.positions.begin(), tile.positions.end());
}

void read_outline_mesh(RecordReader& record, ModelOutline::Mesh& mesh) {
    record.each("tiles", 0, [&mesh](RecordReader& tile) { append_outline_tile(tile, mesh); });
}

void read_outline_clip(RecordReader& record, ModelOutline::Clip& clip) {
    record.field("name", clip.name);
    record.field("duration", clip.duration);
    record.list("events", clip.events, detail::event_members);
    if (!std::isfinite(clip.duration) || clip.duration < 0.0F) {
        reject("the duration is ", clip.duration);
    }
    float earliest = 0.0F;
    for (const ModelOutline::Event& event : clip.events) {
        if (std::isnan(event.time) || event.time < earliest || event.time > clip.duration) {
            reject("the event '", event.name, "' is out of order or outside the clip");
        }
        earliest = event.time;
    }
}

void check_outline_links(const ModelOutline& outline) {
    const auto& nodes = outline.nodes;
    for (const ModelOutline::Node& node : nodes) {
        if (node.parent < -1 || node.parent >= std::ssize(nodes) || node.mesh < -1 ||
            node.mesh >= std::ssize(outline.meshes)) {
            reject("node '", node.name, "' refers to a parent or a mesh that is not there");
        }
    }
    // Each walk towards the root marks the nodes with its number, and ends at the first marked one.
    std::vector<int> walks(nodes.size(), -1);
    for (int start = 0; start < std::ssize(nodes); ++start) {
        int node = start;
        for (; node >= 0 && walks[node] < 0; node = nodes[node].parent) {
            walks[node] = start;
        }
        if (node >= 0 && walks[node] == start) {
            reject("the parents of node ", node, " ('", nodes[node].name, "') form a cycle");
        }
    }
}

ModelOutline read_outline(RecordReader& root) {
    ModelOutline outline;
    root.list("nodes", outline.nodes, read_outline_node);
    root.list("meshes", outline.meshes, read_outline_mesh);
    root.list("clips", outline.clips, read_outline_clip);
    check_outline_links(outline);

    std::vector<std::uint32_t> joints;
    root.array("joints", joints);
    for (const std::uint32_t node : joints) {
        if (node >= outline.nodes.size()) {
            reject("a joint is node ", node, ", but there are ", outline.nodes.size());
        }
        outline.nodes[node].is_animated = true;
    }
    return outline;
}

}  // namespace

ModelOutline read_model_outline(ByteView file) {
    return detail::read_cooked_file(file, read_outline);
}

}  // namespace xcore
