#include "core/reference.hpp"

#include <xcore/fields/fields.hpp>

#include "core/session.hpp"

namespace xeditor {
namespace {

std::string parameter_list(const xcore::Type& type) {
    const xcore::Any defaults(type);
    std::string text;
    for (const xcore::Field& field : type.fields) {
        if (!field.options.edited) {
            continue;
        }
        const xcore::Value usual = xcore::get_field(defaults.ref(), field.name);
        std::string value = xcore::to_json(usual);
        std::erase(value, '\n');
        for (const xcore::Enumerator& choice : field.type->enumerators) {
            value += usual == choice.name ? "" : " / \"" + choice.name + "\"";
        }
        const bool says_nothing = value == "null" || value == "\"\"" || value == "[]";
        text += xcore::concat(text.empty() ? "`" : ", `", field.name,
                              says_nothing ? "" : " = " + value, "`");
    }
    return text;
}

}  // namespace

std::string action_reference(Session& session) {
    std::vector<std::unique_ptr<Document>> samples;
    for (const DocumentKind& kind : session.kinds()) {
        samples.push_back(kind.make(session, {}));
    }
    // The first table is for those that several kinds have.
    std::vector<std::string> tables(samples.size() + 1);
    for (const Action& action : session.actions()) {
        const auto applies = [&](const std::unique_ptr<Document>& sample) {
            return action.applies == nullptr || action.applies(sample.get());
        };
        const auto table = std::ranges::count_if(samples, applies) == 1
                               ? std::ranges::find_if(samples, applies) - samples.begin() + 1
                               : 0;
        tables[static_cast<std::size_t>(table)] +=
            xcore::concat("| `", action.name, "` | ", action.shortcut, " | ", action.summary, " | ",
                          parameter_list(*action.parameters), " |\n");
    }
    std::string text;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        text += xcore::concat(
            index == 0 ? "## General" : "\n## In a " + session.kinds()[index - 1].name,
            "\n\n| Action | Shortcut | What it does | Parameters |\n| --- | --- | --- | --- |\n",
            tables[index]);
    }
    return text;
}

}  // namespace xeditor
