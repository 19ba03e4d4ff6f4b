#pragma once

#include <xcore/error.hpp>
#include <xcore/fields/any.hpp>
#include <xcore/fields/value.hpp>

#include <functional>
#include <string>
#include <vector>

namespace xeditor {

class Document;

/// What a window asks for when an action is chosen without arguments.
enum class Asks {
    nothing,       ///< The parameters keep their defaults.
    parameters,    ///< A dialog shows their fields.
    file_to_open,  ///< A file dialog fills the parameter `path`.
    file_to_save,
    never,  ///< It is only for scripts and panels, and is in no menu.
};

struct ActionInfo {
    std::string name{};   ///< As in "mesh.extrude". Kinds of document may share one.
    std::string label{};  ///< As in "Extrude". It names the step to undo, too.
    std::string menu{};   ///< As in "Mesh" or "Add/Light". Entries keep the order of adding.
    std::string
        shortcut{};  ///< As in "Ctrl+Shift+S". Of those that share one, the first enabled runs.
    std::string summary{};  ///< One sentence, for the tooltip, the palette and the reference.
    Asks asks = Asks::nothing;
    std::vector<std::string> extensions{};  ///< What a file dialog lists.
    bool starts_group = false;              ///< A line comes before it in the menu.
    /// It reads or writes files, or starts something that lasts, so random tests leave it out.
    bool has_side_effects = false;
    bool is_query = false;  ///< It only returns something, so Lua may call it in `enabled`.
};

/// The parameters of an action that has none.
struct NoArguments {};
void describe(xcore::FieldTable<NoArguments>& table);

/// One thing that the editor can do. Its functions get the document in front, which may be null
/// unless `applies` says otherwise.
struct Action : ActionInfo {
    const xcore::Type* parameters = &xcore::type_of<NoArguments>();
    /// Says whether the action belongs to this kind of document, and so shows at all. Null is yes.
    bool (*applies)(Document* document) = nullptr;
    /// Says whether it makes sense now. It is asked often, so it must be quick. Empty is yes.
    std::function<bool(Document* document)> enabled{};
    /// If this is set, the menu shows a tick while it is true.
    std::function<bool(Document* document)> checked{};
    /// Fills in the parameters before a dialog shows them. It may be empty.
    std::function<void(Document* document, xcore::AnyRef arguments)> suggest{};
    /// May throw at any point, since the history puts the components back.
    std::function<xcore::Value(Document* document, xcore::ConstAnyRef arguments)> run{};
};

/// What an action throws if it needs the user's consent. A window shows the answers as buttons,
/// with Cancel. To a script it is an error, whose message ends in what to pass instead.
struct Question : xcore::Error {
    struct Answer {
        std::string label;
        std::string action;
        xcore::Value arguments{};
        bool loses_work = false;
    };

    Question(std::string its_text, std::string_view advice, std::vector<Answer> its_answers)
        : Error(xcore::ErrorCode::invalid_argument, xcore::concat(its_text, " ", advice)),
          text(std::move(its_text)),
          answers(std::move(its_answers)) {}

    std::string text;
    std::vector<Answer> answers;
};

}  // namespace xeditor
