#pragma once

#include "character/character_document.hpp"
#include "core/session.hpp"

namespace xeditor {

/// Adds actions whose functions take one of a character's modes, which `M::of` finds. An `enabled`
/// that is null always says yes.
template <typename M>
class ModeActions {
public:
    using Test = bool (*)(M&);

    /// With `only_in`, the actions are disabled in the other modes.
    explicit ModeActions(Session& session, std::optional<ModeKind> only_in = {})
        : session_(session), only_in_(only_in) {}

    /// The actions that follow go into this menu, after a line.
    void group(const char* menu) {
        menu_ = menu;
        starts_group_ = true;
    }

    Action& plain(const char* name, const char* label, const char* shortcut, const char* summary,
                  Test enabled, std::function<void(M&)> run, std::function<bool(M&)> checked = {}) {
        Action& action = add({name, label, menu_, shortcut, summary}, enabled);
        action.run = [run = std::move(run)](Document* front, xcore::ConstAnyRef /*given*/) {
            run(mode_in(front));
            return xcore::Value();
        };
        if (checked) {
            action.checked = [checked = std::move(checked)](Document* front) {
                return checked(mode_in(front));
            };
        }
        return action;
    }

    /// Adds one with parameters. `run` returns nothing or a `Value`.
    template <typename Arguments, typename Result>
    Action& with(Asks asks, const char* name, const char* label, const char* shortcut,
                 const char* summary, Test enabled, Result (*run)(M&, const Arguments&),
                 std::type_identity_t<void (*)(M&, Arguments&)> suggest = nullptr) {
        Action& action =
            add({name, label, asks == Asks::never ? "" : menu_, shortcut, summary, asks}, enabled);
        action.parameters = &xcore::type_of<Arguments>();
        action.run = [run](Document* front, xcore::ConstAnyRef given) -> xcore::Value {
            const auto& arguments = *static_cast<const Arguments*>(given.data);
            if constexpr (std::is_void_v<Result>) {
                run(mode_in(front), arguments);
                return {};
            } else {
                return run(mode_in(front), arguments);
            }
        };
        if (suggest != nullptr) {
            action.suggest = [suggest](Document* front, xcore::AnyRef given) {
                suggest(mode_in(front), *static_cast<Arguments*>(given.data));
            };
        }
        return action;
    }

    static M& mode_in(Document* document) {
        return M::of(static_cast<CharacterDocument&>(*document));
    }

private:
    Action& add(ActionInfo info, Test enabled) {
        info.starts_group = std::exchange(starts_group_, false);
        Action action = detail::action_for<CharacterDocument>(std::move(info), nullptr);
        action.enabled = [enabled, only_in = only_in_](Document* front) {
            M& mode = mode_in(front);
            return (!only_in || only_in == mode.character.mode_kind()) &&
                   (enabled == nullptr || enabled(mode));
        };
        return session_.add_action(std::move(action));
    }

    Session& session_;
    std::optional<ModeKind> only_in_;
    const char* menu_ = "";
    bool starts_group_ = false;
};

}  // namespace xeditor
