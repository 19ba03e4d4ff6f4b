#pragma once

// What the two files of the Animate mode's actions share.

#include "animation/animate_mode.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"

namespace xeditor {

struct AnimationName {
    std::string name{};
};

inline void describe(xcore::FieldTable<AnimationName>& table) {
    table.field("name", &AnimationName::name);
}

inline bool is_animating(AnimateMode& mode) {
    return mode.character.mode_kind() == ModeKind::animate;
}
inline bool can_pose(AnimateMode& mode) {
    return is_animating(mode) && !mode.is_previewing();
}
inline bool can_edit_clip(AnimateMode& mode) {
    return can_pose(mode) && mode.clip() != nullptr;
}
inline bool has_tracks(AnimateMode& mode) {
    return can_edit_clip(mode) && !mode.clip()->tracks.empty();
}

/// Adds actions whose functions take the Animate mode.
class AnimateActions {
public:
    using ModeTest = bool (*)(AnimateMode&);

    explicit AnimateActions(Session& session) : session_(session) {}

    /// The actions that follow go into this menu, after a line.
    void group(const char* menu) {
        menu_ = menu;
        starts_group_ = true;
    }

    Action& plain(const char* name, const char* label, const char* shortcut, const char* summary,
                  ModeTest enabled, void (*run)(AnimateMode&), ModeTest checked = nullptr) {
        Action& action = add({name, label, menu_, shortcut, summary}, enabled);
        action.run = [run](Document* front, xcore::ConstAnyRef /*given*/) {
            run(mode_in(front));
            return xcore::Value();
        };
        if (checked != nullptr) {
            action.checked = [checked](Document* front) { return checked(mode_in(front)); };
        }
        return action;
    }

    template <typename Arguments>
    Action& with(Asks asks, const char* name, const char* label, const char* shortcut,
                 const char* summary, ModeTest enabled,
                 xcore::Value (*run)(AnimateMode&, const Arguments&),
                 std::type_identity_t<void (*)(AnimateMode&, Arguments&)> suggest = nullptr) {
        Action& action =
            add({name, label, asks == Asks::never ? "" : menu_, shortcut, summary, asks}, enabled);
        action.parameters = &xcore::type_of<Arguments>();
        action.run = [run](Document* front, xcore::ConstAnyRef given) {
            return run(mode_in(front), *static_cast<const Arguments*>(given.data));
        };
        if (suggest != nullptr) {
            action.suggest = [suggest](Document* front, xcore::AnyRef given) {
                suggest(mode_in(front), *static_cast<Arguments*>(given.data));
            };
        }
        return action;
    }

private:
    static AnimateMode& mode_in(Document* document) {
        return AnimateMode::of(static_cast<CharacterDocument&>(*document));
    }

    Action& add(ActionInfo info, ModeTest enabled) {
        info.starts_group = std::exchange(starts_group_, false);
        Action action = detail::action_for<CharacterDocument>(std::move(info), nullptr);
        action.enabled = [enabled](Document* front) { return enabled(mode_in(front)); };
        return session_.add_action(std::move(action));
    }

    Session& session_;
    const char* menu_ = "";
    bool starts_group_ = false;
};

/// Adds the actions that pose, and those on keys and events.
void add_keying_actions(AnimateActions& add);

}  // namespace xeditor
