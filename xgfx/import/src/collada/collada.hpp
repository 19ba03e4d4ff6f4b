#pragma once

// The pieces of the reader of Collada 1.4 and 1.5, which follows Khronos's specification.

#include "collada/collada_document.hpp"
#include "material_maps.hpp"

namespace xgfx::importing::collada {

/// One of the elements whose product is a node's transform.
struct TransformStep {
    std::string_view kind;  ///< "translate", "rotate", "scale", "matrix" or "lookat".
    std::string_view sid;
    std::array<float, 16> values{};
};

[[nodiscard]] std::vector<TransformStep> read_steps(xml_node node, ImportJob& job);
[[nodiscard]] xcore::Affine product_of(std::span<const TransformStep> steps);
/// From sixteen numbers, row by row.
[[nodiscard]] xcore::Affine matrix_of(const std::array<float, 16>& values);

/// The nodes of the file's scene, with a copy for each instance. They are the first of the model's,
/// and each is followed by all that are below it.
class NodeTree {
public:
    /// Gives an empty `model` those nodes, under a root that turns them to Y up.
    NodeTree(const Document& document, ModelDesc& model);

    [[nodiscard]] std::span<const xml_node> elements() const { return elements_; }
    /// The copies of the node with that id.
    [[nodiscard]] std::span<const std::size_t> with_id(std::string_view id) const;
    /// The node that a skin means. Exporters give its sid, which several skeletons may share, its
    /// id or its name.
    [[nodiscard]] std::optional<std::size_t> find_joint(
        std::string_view name, std::span<const std::size_t> skeletons) const;

private:
    using Index = std::map<std::string_view, std::vector<std::size_t>>;

    std::vector<xml_node> elements_;
    std::vector<std::size_t> ends_;  // By node, the number after that of the last below it.
    Index by_id_;
    Index by_sid_;
    Index by_name_;
};

/// A list of faces, such as `<triangles>`, with a vertex for each corner.
struct Primitive {
    Tile tile{};
    std::vector<std::uint32_t> points{};  ///< By vertex, its row among the mesh's positions.
    std::optional<int> second_uv_set{};   ///< The file's number for `tile.uv1`.
};

/// The children of a `<geometry>` that hold faces. It warns of lines and curves.
[[nodiscard]] std::vector<xml_node> primitives_of(xml_node geometry, ImportJob& job);
[[nodiscard]] Primitive read_primitive(Document& document, xml_node element);

/// Adds each material to the model when it is first used.
class MaterialReader {
public:
    MaterialReader(const Document& document, ModelDesc& model)
        : document_(&document), model_(&model), maps_(document.job()) {}

    /// The number of the material that an `<instance_material>`, which may be null, gives to faces.
    int number_of(xml_node binding, const Primitive& faces);

private:
    const Document* document_;
    ModelDesc* model_;
    MaterialMaps maps_;
    std::map<std::pair<xml_node, bool>, int> numbers_;
    std::map<std::pair<xml_node, ImageUse>, mingl::Image> images_;
};

/// By the id of a source or an array of morph weights, the nodes whose weights those are.
using MorphOwners = std::map<std::string_view, std::vector<std::size_t>>;

/// Gives the nodes their meshes, skins and materials. What one node cannot hold goes to children.
[[nodiscard]] MorphOwners read_meshes(Document& document, const NodeTree& tree, ModelDesc& model);
/// Gives the nodes their lights, and children for any further ones.
void read_lights(const Document& document, const NodeTree& tree, Reading& reading);
void read_clips(Document& document, const NodeTree& tree, const MorphOwners& morphs,
                ModelDesc& model);

}  // namespace xgfx::importing::collada
