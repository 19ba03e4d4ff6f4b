#pragma once

#include "character/mode.hpp"
#include "mesh/elements.hpp"

namespace xeditor {

class Session;

enum class ElementKind { vertex, edge, face, object };

/// What is selected in the mesh that is being modelled.
struct MeshSelection {
    xgame::ObjectId mesh = 0;
    ElementKind kind = ElementKind::face;
    Elements elements{};
    bool is_whole = false;  ///< The mesh was chosen as an object, as in the Outliner.
};

void describe(xcore::FieldTable<ElementKind>& table);
void describe(xcore::FieldTable<Edge>& table);
void describe(xcore::FieldTable<Elements>& table);
void describe(xcore::FieldTable<MeshSelection>& table);

/// The mesh that is being modelled, where it shows.
struct PlacedMesh {
    xcore::Affine matrix{};  ///< From the mesh's space to the model's.
    bool is_hidden = false;
    /// The vertices in the model's space, and then their mirror images if there is a mirror.
    std::vector<std::vector<glm::vec3>> sides{};
    std::vector<HalfEdge>
        edges{};  ///< One for each edge, or more where it has three faces or more.
    std::vector<Triangle> triangles{};
    Indices first_triangles{};  ///< Those of each face, and then the count of all.

    [[nodiscard]] std::span<const Triangle> triangles_in(std::uint32_t face) const {
        return std::span(triangles).subspan(first_triangles[face],
                                            first_triangles[face + 1] - first_triangles[face]);
    }
};

/// Selects and shapes the vertices, edges and faces of one mesh at a time. With
/// `ElementKind::object`, or after an object was chosen in another way, it works on whole nodes.
class ModelMode final : public Mode {
public:
    using Mode::Mode;
    [[nodiscard]] static ModelMode& of(CharacterDocument& character);

    /// Returns the mesh that is being modelled: the active object, or else the one that was
    /// modelled last, or else the oldest. It is null only if there is no mesh.
    [[nodiscard]] xgame::Object target();
    /// These two need a target.
    [[nodiscard]] const PolygonMesh& mesh();
    [[nodiscard]] const PlacedMesh& placed();

    [[nodiscard]] ElementKind kind() const { return selection_.kind; }
    /// Keeps those of the selected elements that the new kind can hold.
    void set_kind(ElementKind new_kind);
    [[nodiscard]] const Elements& selected();
    /// Changes the selection by the list in `elements` that is of the present kind.
    void choose(const Elements& elements, SelectMode how = SelectMode::replace);
    /// Runs an operation on the mesh, and selects what it returns, as a smaller kind if need be. A
    /// mesh that is left without faces is deleted.
    void change(const std::function<Elements(PolygonMesh& mesh)>& operation);
    /// Does the same with an operation on the selected faces that leaves them selected.
    void change_faces(
        const std::function<void(PolygonMesh& mesh, const Indices& faces)>& operation);

    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] bool can(Command command) override;
    void perform(Command command) override;
    [[nodiscard]] bool deforms_meshes() const override { return false; }
    [[nodiscard]] bool shows_bones() const override { return false; }
    void after_change() override;
    [[nodiscard]] xcore::AnyRef inner_selection() override;
    [[nodiscard]] xcore::Aabb selection_bounds() override;
    [[nodiscard]] bool can_transform(TransformKind transform) override;
    [[nodiscard]] Pivot pivot() override;
    [[nodiscard]] TransformFunction start_transform(TransformKind transform) override;
    void click(const Pointer& pointer) override;
    void select_box(const SelectionBox& box) override;
    [[nodiscard]] std::vector<std::string> context_menu() override;
    void draw_in_scene(Sketch& sketch) override;
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    bool sees_through = false;                  ///< Whether hidden elements show and can be picked.
    glm::vec4 color{0.75F, 0.22F, 0.1F, 1.0F};  ///< The last that faces were given. It is linear.

private:
    [[nodiscard]] bool shows_elements();
    [[nodiscard]] bool acts_on_elements();

    MeshSelection selection_;
    std::uint64_t seen_selection_ = 0;  // The revision of the document's, to tell who changed it.
    PlacedMesh placed_;
    std::pair<std::uint64_t, xgame::Object> placed_for_{};
};

/// Adds the actions mesh.* and add.*, which are enabled in the Model mode.
void add_modelling(Session& session);

}  // namespace xeditor
