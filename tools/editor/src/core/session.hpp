#pragma once

#include <xeditor/editor.hpp>

#include "core/action.hpp"
#include "core/document.hpp"

#include <deque>

namespace xeditor {

class Files;
class Scripting;

/// An action that a panel has asked for.
struct Request {
    std::string action;
    xcore::Value arguments{};  ///< If this is null, the window asks as the action's `asks` says.
};

/// The open documents, and the actions on them.
class Session {
public:
    explicit Session(EditorOptions its_options);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    void add_kind(DocumentKind kind);
    [[nodiscard]] const std::deque<DocumentKind>& kinds() const { return kinds_; }

    /// Returns the open documents, in the order of their tabs.
    [[nodiscard]] std::span<const std::shared_ptr<Document>> documents() const {
        return documents_;
    }
    /// Returns the one in front, or null.
    [[nodiscard]] Document* document() const { return front_; }
    void bring_to_front(Document& document);
    void add_document(std::shared_ptr<Document> document);
    void remove_document(Document& document);

    /// The result stays at its address, so more can be set in it.
    Action& add_action(Action action);
    /// Puts it in place of the action of its name, or else adds it.
    void replace_action(Action action);
    /// Returns all actions, in the order of adding.
    [[nodiscard]] const std::deque<Action>& actions() const { return actions_; }
    [[nodiscard]] std::deque<Action>& actions() { return actions_; }
    [[nodiscard]] bool applies(const Action& action) const;
    [[nodiscard]] bool is_enabled(const Action& action) const;
    /// Returns the action of that name that applies, or else any of that name, or else null.
    [[nodiscard]] const Action* find_action(std::string_view name) const;
    /// As `find_action`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] const Action& action(std::string_view name) const;

    /// Runs an action as one step. In `arguments`, an object is its id or its name. Throws if the
    /// action is disabled or fails, and has then changed nothing.
    xcore::Value perform(std::string_view name, const xcore::Value& arguments = {});
    /// Makes one step, in each document, of all that `work` does. If it throws, that is undone.
    void perform_as_one(std::string_view label, const std::function<void()>& work);
    /// Returns how far back an undo may go now, which is not past the start of a running script.
    [[nodiscard]] std::size_t earliest_step(const Document& document) const;

    /// A panel calls this rather than `perform`. The window performs the action once the panels
    /// have been drawn, and shows its error or its question.
    void request(std::string action, xcore::Value arguments = {});
    [[nodiscard]] std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

    [[nodiscard]] Files& files() { return *files_; }
    [[nodiscard]] Scripting& scripting();

    const EditorOptions options;
    /// That of the window. If it is null there is none, and nothing takes the requests.
    const xcore::Input* input = nullptr;
    bool is_quitting = false;

private:
    struct Mark {
        std::shared_ptr<Document> document;
        std::size_t position = 0;
        std::uint64_t newest_state = 0;
    };

    [[nodiscard]] std::vector<Mark> marks() const;
    [[nodiscard]] static std::size_t position_in(const std::vector<Mark>& marks,
                                                 const Document& document);
    void as_one_step(std::string_view label, const std::function<void()>& work);

    std::deque<DocumentKind> kinds_;
    std::deque<Action> actions_;
    std::vector<std::shared_ptr<Document>> documents_;
    Document* front_ = nullptr;
    std::vector<Mark> script_start_;  // Where the innermost `perform_as_one` began.
    int script_depth_ = 0;
    std::vector<Request> requests_;
    std::unique_ptr<Files> files_;
    std::unique_ptr<Scripting> scripting_;
};

/// Converts the references in an action's arguments and results. It writes an object as its id, and
/// reads an id or a name. Reading throws if there is no such object.
[[nodiscard]] xcore::References references_in(Document& document);

/// Returns an object as an action's result.
[[nodiscard]] inline xcore::Value result_of(const Document& document, Object object) {
    return document.objects.id_of(object);
}

namespace detail {

template <typename Doc>
Action action_for(ActionInfo info, bool (*enabled)(Doc&)) {
    Action action{std::move(info)};
    action.applies = [](Document* document) { return dynamic_cast<Doc*>(document) != nullptr; };
    if (enabled != nullptr) {
        action.enabled = [enabled](Document* front) { return enabled(static_cast<Doc&>(*front)); };
    }
    return action;
}

}  // namespace detail

/// Adds an action that needs no document.
template <typename Arguments>
Action& add_session_action(Session& session, ActionInfo info,
                           void (*run)(Session& session, const std::type_identity_t<Arguments>&)) {
    Action action{std::move(info)};
    action.parameters = &xcore::type_of<Arguments>();
    action.run = [&session, run](Document* /*front*/, xcore::ConstAnyRef given) {
        run(session, *static_cast<const Arguments*>(given.data));
        return xcore::Value();
    };
    return session.add_action(std::move(action));
}

/// Adds an action for one class of document:
///
///     add_action<Level, GridArguments>(session, {.name = "level.grid", .label = "Grid", ...},
///         has_selection, [](Level& level, const GridArguments& arguments) { ... });
///
/// `run` takes no second parameter if there are no `Arguments`, and may return a `Value`. `enabled`
/// may be null. Each `Run` costs compile time, so plain functions are better than lambdas.
template <typename Doc, typename Arguments = NoArguments, typename Run>
Action& add_action(Session& session, ActionInfo info, std::type_identity_t<bool (*)(Doc&)> enabled,
                   Run run) {
    Action action = detail::action_for<Doc>(std::move(info), enabled);
    action.parameters = &xcore::type_of<Arguments>();
    action.run = [run](Document* front, [[maybe_unused]] xcore::ConstAnyRef given) -> xcore::Value {
        const auto call = [&] {
            if constexpr (std::is_same_v<Arguments, NoArguments>) {
                return run(static_cast<Doc&>(*front));
            } else {
                return run(static_cast<Doc&>(*front), *static_cast<const Arguments*>(given.data));
            }
        };
        if constexpr (std::is_void_v<decltype(call())>) {
            call();
            return {};
        } else {
            return call();
        }
    };
    return session.add_action(std::move(action));
}

}  // namespace xeditor
