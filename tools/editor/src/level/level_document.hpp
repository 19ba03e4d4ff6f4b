#pragma once

#include "viewport/spatial_document.hpp"

#include <xgame/change_tracker.hpp>

#include <map>

namespace xworld {
struct Parent;
class View;
}  // namespace xworld

namespace xeditor {

class LevelDocument;
class LevelMarkers;
class Play;

/// A part of a level that has files or tools of its own, as terrain has. Its constructor adds its
/// types to the level's objects, and `make_level` lists it.
class LevelExtension {
public:
    using AfterPaste = std::function<void(LevelDocument& level, std::span<const Object> pasted)>;

    virtual ~LevelExtension() = default;

    /// Is called when the level's objects have been made from its file.
    virtual void after_load() = 0;
    virtual void after_change() = 0;
    /// Inserts the other files that saving as `path` writes before the level's own, which is last.
    virtual void encode(const std::filesystem::path& path, std::vector<OutputFile>& files) = 0;
    /// Returns what completes the copies of these objects, in whichever level they are pasted.
    [[nodiscard]] virtual AfterPaste copy(std::span<const Object> objects) = 0;
    /// Readies objects to be written to a prefab's file, and adds the other files that it needs.
    virtual void before_prefab(std::span<const Object> objects, const std::filesystem::path& file,
                               std::vector<OutputFile>& files) = 0;
    /// Gives a world that is about to be played the assets that are not saved yet.
    virtual void before_play(xworld::World& played) = 0;
    /// Is called once a frame, before the scene is brought up to date.
    virtual void update(PanelContext& context) = 0;
    /// These two are left out during play.
    virtual void draw_toolbar(PanelContext& context) = 0;
    /// Returns a sentence that takes the place of the level's hint, or nothing.
    [[nodiscard]] virtual std::string hint() = 0;
};

/// A point on what is drawn.
struct Surface {
    Object object{};
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
};

/// What the viewports show besides the level itself.
struct LevelPreviews {
    bool icons = true;
    bool particles = true;  ///< Whether a selected emitter runs.
    bool colliders = false;
    bool navigation = false;
};

/// A level or a prefab. Its root is an object too, and all others are below that.
class LevelDocument final : public SpatialDocument {
public:
    /// With `are_guessed`, the level looks for other mounts once it has a file.
    LevelDocument(Session& its_session, const xworld::WorldOptions& options, bool are_guessed);
    ~LevelDocument() override;

    [[nodiscard]] Object root() const;
    /// Returns null for the root.
    [[nodiscard]] Object parent_of(Object object) const;
    void set_parent(Object object, Object parent);
    /// Returns whether something other than the root is selected.
    [[nodiscard]] bool has_selected_objects() const;
    /// Returns the selected objects that are not the root and not below another of them.
    [[nodiscard]] std::vector<Object> selected_tops() const;
    /// Returns these objects and all that were below them at the last step, oldest first.
    [[nodiscard]] std::vector<Object> with_descendants(std::span<const Object> tops);
    /// Makes an object below the root, at a place in the world, and selects it. Its name gets a
    /// number if it is taken.
    Object add_object(std::string_view name, const glm::vec3& position);
    /// Puts an object at a place in the world, and leaves its rotation and its scale.
    void move_object(Object object, const glm::vec3& position);
    /// Gives each object its name with a number, as in "crate 2", if another object has that name.
    void number_names(std::span<const Object> named);
    /// Returns the prefab instance that has this object as a part, or null if it is the level's
    /// own.
    [[nodiscard]] Object instance_of(Object object) const;
    /// Returns the outermost instance that the object is in, or else the object.
    [[nodiscard]] Object owner_of(Object object) const;
    /// Throws if the level has got an instance of its own file.
    void refuse_own_file() const;

    /// Returns the folders and archives of its assets, as whole paths. A later one overrides.
    [[nodiscard]] const std::vector<std::filesystem::path>& mounts() const { return mounts_; }
    /// Looks for those if a new level has been saved since. Each frame and each step does so.
    void follow_first_save();
    /// Returns the path by which the level names a file on the disk, which need not be there yet.
    /// It is empty if the file is in none of the mounted folders.
    [[nodiscard]] std::string asset_path(const std::filesystem::path& path) const;

    /// Returns the view of the edited world, brought up to date. It needs no window. With `waits`,
    /// all assets have arrived.
    [[nodiscard]] xworld::View& view(bool waits = false);
    /// Returns where a ray first meets what is drawn.
    [[nodiscard]] std::optional<Surface> surface(const xcore::Ray& ray);
    /// Returns where a new object goes for a pixel of a view: on a surface, else on the grid. With
    /// a height, it is that far above a floor, or half a metre clear of a wall or a ceiling.
    [[nodiscard]] glm::vec3 place_at(const ViewCamera& camera, glm::vec2 pixel,
                                     std::optional<float> height = {});
    /// Returns the same for the middle of the view, or the view's focus if no view has been shown.
    [[nodiscard]] glm::vec3 place_in_view(std::optional<float> height = {});
    /// Returns the box round the shapes of an object and all below it, as of the last `view`. The
    /// box is in the space that `from_world` leads to.
    [[nodiscard]] xcore::Aabb bounds_of(Object object, const xcore::Affine& from_world = {});

    /// Returns the extension of that class. Throws if there is none.
    template <typename Extension>
    [[nodiscard]] Extension& extension() {
        for (const auto& held : extensions) {
            if (auto* found = dynamic_cast<Extension*>(held.get())) {
                return *found;
            }
        }
        xcore::reject("levels lack that extension");
    }

    void start() override;
    void load(xcore::ByteView bytes) override;
    [[nodiscard]] std::vector<OutputFile> encode(const std::filesystem::path& path) override;
    [[nodiscard]] std::vector<std::string> losses() override;
    void before_commit() override;
    void after_change() override;
    [[nodiscard]] bool is_editable() const override { return play == nullptr; }
    [[nodiscard]] bool is_optional(const xcore::Type& type) const override;

    void update(PanelContext& context) override;
    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] std::vector<PanelKind> panel_kinds() override;
    [[nodiscard]] std::vector<PanelPlace> default_layout() override;

    [[nodiscard]] xgfx::Scene& scene() override;
    [[nodiscard]] xcore::Aabb bounds() override;
    [[nodiscard]] std::optional<xgfx::Camera> game_camera() override;

    [[nodiscard]] xcore::Aabb selection_bounds() override;
    [[nodiscard]] bool can_transform(TransformKind transform) override;
    /// Returns whether the edit that is under way only moves, rotates or scales the selection.
    [[nodiscard]] bool is_dragged() const { return is_dragged_ && is_editing(); }
    [[nodiscard]] Pivot pivot() override;
    [[nodiscard]] TransformFunction start_transform(TransformKind transform) override;
    void click(const Pointer& pointer) override;
    void select_box(const SelectionBox& box) override;
    [[nodiscard]] std::vector<std::string> context_menu() override;
    void accept_drop(const Pointer& pointer) override;
    void draw_in_scene(Sketch& sketch) override;
    void draw_overlay(Sketch& sketch, const Pointer* pointer) override;

    LevelPreviews previews{};
    std::vector<std::unique_ptr<LevelExtension>> extensions{};
    std::unique_ptr<Play> play;  ///< It is null unless the level is being played.

private:
    void follow_prefabs();
    [[nodiscard]] LevelMarkers& markers();

    std::vector<std::filesystem::path> mounts_;
    bool has_guessed_mounts_;
    bool is_dragged_ = false;
    std::map<std::string, std::optional<xcore::FileStamp>> prefab_stamps_;
    xgame::ChangeTracker<xworld::Parent> parents_;
    std::vector<std::pair<Object, Object>> links_;  // Parents and children, sorted when needed.
    std::unique_ptr<xworld::View> view_;
    std::uint64_t viewed_revision_ = 0;
    std::uint64_t asset_cursor_ = 0;
    std::unique_ptr<LevelMarkers> markers_;
};

/// Adds the kind of document "level" and its actions.
void add_levels(Session& session);

/// The usual condition of an action that changes a level.
[[nodiscard]] inline bool is_stopped(LevelDocument& level) {
    return level.is_editable();
}

}  // namespace xeditor
