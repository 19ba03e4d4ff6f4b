#include "core/session.hpp"

#include <xcore/detail/name_index.hpp>
#include <xcore/fields/fields.hpp>

#include "core/built_in.hpp"
#include "core/files.hpp"
#include "core/scripting.hpp"

namespace xeditor {

void describe(xcore::FieldTable<NoArguments>& /*table*/) {}

xcore::References references_in(Document& document) {
    const xcore::References& by_id = document.objects.references();
    const auto handle_of = [&document, &by_id](const xcore::Value& name) {
        if (name.is_text()) {
            return by_id.handle_of(document.objects.id_of(document.world.get(name.as_text())));
        }
        if (!document.objects.with_id(name.as_unsigned())) {
            xcore::fail(xcore::ErrorCode::not_found, "no object has the id ", name.as_unsigned());
        }
        return by_id.handle_of(name);
    };
    return {by_id.name_of, handle_of};
}

Session::Session(EditorOptions its_options)
    : options(std::move(its_options)),
      files_(std::make_unique<Files>(*this)),
      scripting_(std::make_unique<Scripting>(*this)) {
    add_built_in(*this);
}

// A document may use the rest of the session as it goes.
Session::~Session() {
    front_ = nullptr;
    documents_.clear();
}

Scripting& Session::scripting() {
    return *scripting_;
}

void Session::add_kind(DocumentKind kind) {
    const DocumentKind& added = kinds_.emplace_back(std::move(kind));
    Action create{{.name = "file.new_" + added.name,
                   .label = "New " + added.name,
                   .menu = "File",
                   .shortcut = kinds_.size() == 1 ? "Ctrl+N" : "",
                   .summary = "Starts a " + added.name + " in a new tab.",
                   .has_side_effects = true}};
    create.run = [this, &added](Document* /*front*/, xcore::ConstAnyRef /*arguments*/) {
        files_->create(added);
        return xcore::Value();
    };
    add_action(std::move(create));
}

void Session::bring_to_front(Document& document) {
    if (front_ != nullptr && front_ != &document && front_->is_editing()) {
        front_->commit();
    }
    front_ = &document;
}

void Session::add_document(std::shared_ptr<Document> document) {
    bring_to_front(*documents_.emplace_back(std::move(document)));
}

void Session::remove_document(Document& document) {
    const auto place = std::ranges::find(documents_, &document, &std::shared_ptr<Document>::get);
    const std::shared_ptr<Document> removed = std::move(*place);
    const auto next = documents_.erase(place);
    if (front_ == removed.get()) {
        front_ = documents_.empty() ? nullptr : (next == documents_.end() ? next - 1 : next)->get();
    }
}

Action& Session::add_action(Action action) {
    return actions_.emplace_back(std::move(action));
}

void Session::replace_action(Action action) {
    const auto old = std::ranges::find(actions_, action.name, &Action::name);
    (old != actions_.end() ? *old : actions_.emplace_back()) = std::move(action);
}

bool Session::applies(const Action& action) const {
    return action.applies == nullptr || action.applies(front_);
}

bool Session::is_enabled(const Action& action) const {
    return applies(action) && (!action.enabled || action.enabled(front_));
}

const Action* Session::find_action(std::string_view name) const {
    const Action* found = nullptr;
    for (const Action& action : actions_) {
        if (action.name == name) {
            found = &action;
            if (applies(action)) {
                break;
            }
        }
    }
    return found;
}

const Action& Session::action(std::string_view name) const {
    if (const Action* found = find_action(name)) {
        return *found;
    }
    xcore::detail::NameIndex names;
    for (const Action& known : actions_) {
        names.push_back(known.name);
    }
    return actions_[names.at(name, "action")];
}

xcore::Value Session::perform(std::string_view name, const xcore::Value& arguments) {
    const Action& chosen = action(name);
    if (!applies(chosen)) {
        xcore::reject(
            "the action '", name, "' is disabled: ",
            front_ == nullptr ? "no file is open" : "it is not for a " + front_->kind->name);
    }
    if (!is_enabled(chosen)) {
        xcore::reject("the action '", name,
                      "' is disabled: it does not suit the selection or the mode");
    }
    xcore::Any given(*chosen.parameters);
    if (!arguments.is_null()) {
        const auto references = front_ != nullptr ? references_in(*front_) : xcore::References{};
        xcore::with_context(name, [&] {
            xcore::assign_fields(given.ref(), arguments,
                                 {.references = front_ != nullptr ? &references : nullptr});
        });
    }
    xcore::Value result;
    const auto run = chosen.run;  // A script's action may replace itself.
    const auto work = [&] { result = run(front_, std::as_const(given).ref()); };
    if (chosen.is_query) {
        work();
    } else {
        as_one_step(std::string(chosen.label), work);
    }
    return result;
}

void Session::perform_as_one(std::string_view label, const std::function<void()>& work) {
    constexpr int deepest = 16;
    if (script_depth_ == deepest) {
        xcore::reject("scripts and their actions run each other more than ", deepest, " deep");
    }
    as_one_step(label, [&] {
        const std::vector<Mark> outer = std::exchange(script_start_, marks());
        const auto leave = [&] {
            script_start_ = outer;
            --script_depth_;
        };
        ++script_depth_;
        try {
            work();
        } catch (...) {
            leave();
            throw;
        }
        leave();
    });
}

std::vector<Session::Mark> Session::marks() const {
    std::vector<Mark> all;
    all.reserve(documents_.size());
    for (const std::shared_ptr<Document>& open : documents_) {
        all.push_back({open, open->history().position(), open->history().newest_state()});
    }
    return all;
}

std::size_t Session::position_in(const std::vector<Mark>& marks, const Document& document) {
    const auto found = std::ranges::find_if(
        marks, [&](const Mark& mark) { return mark.document.get() == &document; });
    return found != marks.end() ? found->position : 0;
}

std::size_t Session::earliest_step(const Document& document) const {
    return position_in(script_start_, document);
}

void Session::as_one_step(std::string_view label, const std::function<void()>& work) {
    if (front_ != nullptr && front_->is_editing()) {
        front_->commit();
    }
    const std::vector<Mark> start = marks();  // It keeps a document that `work` closes.
    try {
        if (front_ != nullptr) {
            front_->edit(label);
        }
        work();
        if (front_ != nullptr) {
            front_->commit();
        }
    } catch (...) {
        for (const std::shared_ptr<Document>& open : documents_) {
            if (open->is_editing() || open.get() == front_) {
                open->cancel();
            }
            while (open->history().position() > position_in(start, *open)) {
                open->undo();
                open->history().forget_undone();
            }
        }
        throw;
    }
    for (const std::shared_ptr<Document>& open : documents_) {
        // Steps that were only redone stay apart.
        const History& history = open->history();
        const auto mark = std::ranges::find(start, open, &Mark::document);
        if (mark == start.end() || history.state() > mark->newest_state) {
            open->history().merge_from(position_in(start, *open), label);
        }
        // A script may go on editing after it has asked to quit.
        is_quitting = is_quitting && !files_->is_modified(*open);
    }
}

void Session::request(std::string action, xcore::Value arguments) {
    requests_.push_back({std::move(action), std::move(arguments)});
}

}  // namespace xeditor
