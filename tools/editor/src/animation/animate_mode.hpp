#pragma once

#include "animation/keys.hpp"
#include "animation/preview.hpp"
#include "character/mode.hpp"

#include <variant>

namespace xeditor {

class Session;

/// Shows one clip at one time. Posing always sets keys there, so what shows is what is saved.
class AnimateMode final : public Mode {
public:
    using Mode::Mode;

    /// Returns a character's, which has caught up with the selection.
    [[nodiscard]] static AnimateMode& of(CharacterDocument& character);

    /// Returns the object of the clip that shows, or null if the character has none.
    [[nodiscard]] xgame::Object clip_object() const;
    [[nodiscard]] const Clip* clip() const;
    /// Returns that clip to be changed. It makes one if there is none.
    [[nodiscard]] Clip& edit_clip();
    /// Makes a clip whose name is not yet in use, and shows it.
    xgame::Object add_clip(std::string_view name, Clip clip);
    void show_clip(xgame::Object object);

    /// Returns the playhead, in seconds. It may be past the clip's end.
    [[nodiscard]] float time() const { return time_; }
    /// Moves the playhead, and stops playing.
    void seek(float seconds);
    /// Returns the time of the nearest frame.
    [[nodiscard]] float snapped(float seconds) const;
    [[nodiscard]] int frame_at(float seconds) const;
    [[nodiscard]] float time_of(int frame) const;
    [[nodiscard]] bool is_playing() const { return is_playing_; }
    void set_playing(bool plays);

    /// Returns all keys and events of the clip.
    [[nodiscard]] const KeySet& keys();
    [[nodiscard]] const KeySet& selected_keys() const { return selected_keys_; }
    /// Makes Delete, Copy and Select all mean keys too, until the selection of nodes changes.
    void select_keys(KeySet chosen);
    /// Returns a number that grows whenever the keys, the nodes or the selection of either change.
    [[nodiscard]] std::uint64_t sheet_revision() const;

    /// Keys properties as they are at the playhead, of these nodes or with none of all that move.
    void set_keys(std::vector<xgame::Object> nodes, std::span<const xanim::Property> properties);
    /// Keys a pose at the playhead, as `key_pose` does.
    void set_pose(const NodePose& wanted, bool keys_every_track = false);
    /// Moves the selected keys, or copies of them, as `retime` does.
    void retime_keys(float scale, float offset, bool copies = false);
    void mirror_keys();
    void paste(bool is_mirrored);

    [[nodiscard]] bool is_previewing() const { return is_previewing_; }
    void set_previewing(bool previews);
    /// Returns the names of the events that the preview reaches.
    std::vector<std::string> advance_preview(float seconds);

    void leave() override;
    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] bool can(Command command) override;
    void perform(Command command) override;
    void pose(NodePose& shown) override;
    [[nodiscard]] bool shows_bones() const override { return !is_previewing_; }
    void update(PanelContext& context) override;
    void after_change() override;
    [[nodiscard]] std::vector<PanelKind> panel_kinds() override;
    [[nodiscard]] bool can_transform(TransformKind kind) override;
    [[nodiscard]] Pivot pivot() override;
    [[nodiscard]] TransformFunction start_transform(TransformKind kind) override;
    void draw_in_scene(Sketch& sketch) override;
    void click(const Pointer& pointer) override;
    [[nodiscard]] std::vector<std::string> context_menu() override;

    int frame_rate = 30;  ///< It only says where the playhead and the keys snap.
    bool loops = true;
    bool uses_ik = true;
    /// Is set in the first frame of another mode, in which the Timeline gives up its room.
    bool collapses_timeline = false;
    Preview preview{};
    /// The newest events of the preview, each with the seconds since it came.
    std::vector<std::pair<std::string, float>> fired{};

private:
    void follow_selection();
    [[nodiscard]] std::vector<xgame::Object> posable_nodes() const;
    [[nodiscard]] KeySet keys_to_delete();
    void copy();

    xgame::ObjectId clip_ = 0;
    float time_ = 0.0F;
    bool is_playing_ = false;
    bool is_previewing_ = false;

    KeySet keys_;
    std::uint64_t keys_revision_ = 0;
    KeySet selected_keys_;
    bool keys_have_focus_ = false;
    std::uint64_t choices_ = 1;  // Counts the changes of clip and of selected keys.
    std::variant<std::monostate, Clip, NodePose> clipboard_;

    // What was last seen of the document, to tell what has changed.
    std::vector<xgame::Object> seen_selection_;
    std::size_t seen_step_ = 0;
    bool saw_move_tool_ = true;
    std::optional<bool> was_present_;
};

/// Adds the actions clip.*, keys.*, pose.*, event.*, timeline.* and preview.*.
void add_animation(Session& session);

}  // namespace xeditor
