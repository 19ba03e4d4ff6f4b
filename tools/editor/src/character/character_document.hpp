#pragma once

#include "character/mode.hpp"
#include "character/nodes.hpp"
#include "viewport/spatial_document.hpp"

namespace xeditor {

class CharacterScene;

/// Where a ray meets a mesh as it shows.
struct MeshHit {
    Object mesh{};
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< On the side that the ray came from.
    float distance = 0.0F;
};

/// A model with its bones and clips, which is saved as glTF. components.hpp says what it holds.
/// It starts in the Model mode, and a new one has a cube.
class CharacterDocument final : public SpatialDocument {
public:
    explicit CharacterDocument(Session& its_session);
    ~CharacterDocument() override;

    /// The actions mode.model, mode.rig, mode.weights and mode.animate call this.
    void set_mode(ModeKind mode_kind);
    [[nodiscard]] ModeKind mode_kind() const { return mode_kind_; }
    [[nodiscard]] Mode& mode() { return mode(mode_kind_); }
    /// `make_mode` in character_document.cpp says which class each kind has.
    [[nodiscard]] Mode& mode(ModeKind of) { return *modes_.at(static_cast<std::size_t>(of)); }

    /// Returns the pose that shows. It is worked out at each call, so it is never out of date.
    /// `NodePose(objects)` is the rest pose.
    [[nodiscard]] NodePose pose();
    /// Returns the selected objects that are nodes, the newest choice last.
    [[nodiscard]] std::vector<Object> selected_nodes() const;
    /// Changes the selection as a click or a box on these objects does.
    void choose(std::span<const Object> chosen, SelectMode how);

    /// Returns the nearest of the meshes as they show, from either side.
    [[nodiscard]] std::optional<MeshHit> raycast(const xcore::Ray& ray);
    /// Returns the box round a mesh as it shows, which is empty for another object.
    [[nodiscard]] xcore::Aabb mesh_bounds(Object mesh);

    void start() override;
    void load(xcore::ByteView bytes) override;
    [[nodiscard]] std::vector<OutputFile> encode(const std::filesystem::path& path) override;
    [[nodiscard]] std::vector<std::string> losses() override;
    void before_commit() override;
    void after_change() override;
    [[nodiscard]] bool is_optional(const xcore::Type& type) const override;
    [[nodiscard]] xcore::AnyRef inner_selection() override;
    void update(PanelContext& context) override;
    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] std::vector<PanelKind> panel_kinds() override;
    [[nodiscard]] std::vector<PanelPlace> default_layout() override;
    [[nodiscard]] xgfx::Scene& scene() override;
    [[nodiscard]] ViewportHooks& hooks() override { return mode(); }
    [[nodiscard]] xcore::Aabb bounds() override;

private:
    CharacterScene& shown();

    std::array<std::unique_ptr<Mode>, 4> modes_;
    ModeKind mode_kind_ = ModeKind::model;
    std::unique_ptr<CharacterScene> scene_;
    std::optional<std::uint64_t> shown_revision_;
    NodePose committed_;  // The rest pose as of the last step.
};

/// Adds the kind of document "character", the actions of `Command`, mode.* and
/// "object.parent" {parent}.
void add_characters(Session& session);

}  // namespace xeditor
