// Writes LuaLS annotations from what binds the API: the runtime's natives and exposures, and the
// field tables of the world's named components and messages.

#include <xscript/annotations.hpp>

#include <xcore/files/files.hpp>
#include <xcore/text.hpp>

#include "annotations/lua_types.hpp"
#include "runtime.hpp"

#include <algorithm>

namespace xscript {
namespace detail {
namespace {

struct Signature {
    std::vector<std::string> parameters{};  // Each is "name: type" or "name?: type".
    std::vector<std::string> results{};
    std::string summary{};
};

// Functions whose types depend on the name that they are given get an overload for each name.
struct Overload {
    std::string_view function;
    bool is_for_messages;
    std::string_view text;  // `$` stands for the name, and `#` for its class.
};

constexpr std::string_view waits = "fun(message: $, timeout?: number): #, Object";
constexpr auto overloads = std::to_array<Overload>({
    {"on", true, "fun(name: $, handler: fun(message: #, receiver: Object?), options?: table)"},
    {"wait_for", true, waits},
    {"world.wait_for", true, waits},
    {"Object:wait_for", true, "fun(self: Object, message: $, timeout?: number): #, Object"},
    {"Object:add", false, "fun(self: Object, component: $, fields?: any): #"},
    {"world.each", false, "fun(component: $): fun(): Object, #"},
});

constexpr std::string_view opening = R"(---@meta
-- The API of this game, for lua-language-server. The game writes this file, so do not edit it.

---@class Component: MessageHandlers
---@field object Object The object that has it.
---@field start? fun(self: self, restored: boolean)
---@field tick? fun(self: self, seconds: number)
)";

// Splits at the commas outside brackets. The results of a `fun` reach to the end, as in LuaLS.
std::vector<std::string> split_types(std::string_view text, bool are_results) {
    std::vector<std::string> parts;
    if (are_results && text.starts_with("fun(")) {
        return {std::string(text)};
    }
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t place = 0; place <= text.size() && !text.empty(); ++place) {
        const char letter = place < text.size() ? text[place] : ',';
        depth += std::string_view("([{<").find(letter) != std::string_view::npos ? 1 : 0;
        depth -= std::string_view(")]}>").find(letter) != std::string_view::npos ? 1 : 0;
        if (letter == ',' && depth == 0) {
            parts.emplace_back(text.substr(start, place - start));
            start = place + 2;
        }
    }
    return parts;
}

std::string parameter_name(std::string_view name) {
    constexpr std::string_view keywords =
        " and break do else elseif end false for function goto if in local nil not or repeat "
        "return then true until while ";
    const bool is_keyword = keywords.find(xcore::concat(" ", name, " ")) != std::string_view::npos;
    return xcore::concat(name, is_keyword ? "_" : "");
}

class Annotator {
public:
    explicit Annotator(const Runtime& runtime) : runtime_(runtime) {}

    [[nodiscard]] std::string text() {
        std::string whole = xcore::concat(opening, "\n", runtime_.classes(), named_types());
        for (const Native& native : runtime_.natives()) {
            functions_[native.name] = {split_types(native.parameters, false),
                                       split_types(native.results, true), native.summary};
        }
        // Results come first, since a structure that is only ever given has optional fields.
        for (const Exposure& exposure : runtime_.exposures()) {
            add_results(exposure);
        }
        for (const Exposure& exposure : runtime_.exposures()) {
            add_parameters(exposure);
        }
        whole += types_.classes();
        for (const auto& [name, signature] : functions_) {
            whole += function_text(name, signature);
        }
        return whole;
    }

private:
    using Named = std::vector<std::pair<std::string, std::string>>;  // Names and their Lua types.

    std::string named_types() {
        const xgame::Objects& objects = runtime_.world.objects;
        for (const xcore::Type* type : objects.types()) {
            types_.add_class(*type, class_name(type->name), "Component",
                             runtime_.defined_types.contains(type));
        }
        for (const xcore::Type* type : objects.messages()) {
            types_.add_class(*type, class_name(type->name) + "Message", "",
                             runtime_.defined_types.contains(type));
        }
        std::string text = "\n---@class Object\n";
        for (const xcore::Type* type : objects.types()) {
            components_.emplace_back(type->name, types_.spell(*type, LuaRole::component, "Part"));
            text += field_line(type->name, components_.back().second);
        }
        text += "\n---@class MessageHandlers\n";
        for (const xcore::Type* type : objects.messages()) {
            messages_.emplace_back(type->name, types_.spell(*type, LuaRole::result, "Part"));
            text += field_line("on_" + type->name, "fun(self: self, message: " +
                                                       messages_.back().second + ", ...: Object)?");
        }
        return text;
    }

    void add_results(const Exposure& exposure) {
        Signature& signature = functions_[exposure.name] = {.summary = exposure.summary};
        if (!exposure.for_mods) {
            signature.summary += signature.summary.empty() ? "Mods lack it." : " Mods lack it.";
        }
        for (const xcore::Type* type : exposure.binding.results) {
            signature.results.push_back(
                types_.spell(*type, LuaRole::result, class_name(exposure.name) + "Result"));
        }
    }

    void add_parameters(const Exposure& exposure) {
        const bool is_method = exposure.name.find(':') != std::string::npos;
        for (std::size_t index = is_method ? 1 : 0; index < exposure.parameters.size(); ++index) {
            const std::string& name = exposure.parameters[index];
            std::string type = types_.spell(*exposure.binding.parameters[index], LuaRole::argument,
                                            class_name(exposure.name) + class_name(name));
            const bool is_optional = type.ends_with('?') || type == "any";
            type.resize(type.size() - (type.ends_with('?') ? 1 : 0));
            functions_[exposure.name].parameters.push_back(name + (is_optional ? "?: " : ": ") +
                                                           type);
        }
    }

    // Declares what holds a function, unless that has been done, and returns the function's name.
    std::string introduce(const std::string& name, std::string& text) {
        if (const std::size_t colon = name.find(':'); colon != std::string::npos) {
            const std::string owner = name.substr(0, colon);
            const auto component = std::ranges::find(components_, owner, &Named::value_type::first);
            if (introduced_.insert(owner + ":").second) {
                text += "\n---@class " +
                        (component != components_.end() ? class_name(owner) : owner) +
                        "\nlocal methods = {}\n";
            }
            return "methods" + name.substr(colon);
        }
        for (std::size_t dot = 0; (dot = name.find('.', dot + 1)) != std::string::npos;) {
            const std::string table = name.substr(0, dot);
            if (introduced_.insert(table).second) {
                // Lua itself has no other table that is called as a function.
                text += xcore::concat(
                    "\n---@class xengine.", table, "\n",
                    table == "quat"
                        ? "---@overload fun(x?: number, y?: number, z?: number, w?: number): quat\n"
                        : "",
                    table, " = {}\n");
            }
        }
        return name;
    }

    [[nodiscard]] std::string overloads_of(const std::string& name) const {
        std::string text;
        for (const Overload& overload : overloads) {
            const Named& named = overload.is_for_messages ? messages_ : components_;
            for (std::size_t index = 0; overload.function == name && index < named.size();
                 ++index) {
                std::string line(overload.text);
                line.replace(line.find('#'), 1, named[index].second);
                line.replace(line.find('$'), 1, quoted_for_lua(named[index].first));
                text += "---@overload " + line + "\n";
            }
        }
        return text;
    }

    std::string function_text(const std::string& name, const Signature& signature) {
        std::string text;
        const std::string declared = introduce(name, text);
        text += "\n";
        for (std::string_view rest = signature.summary; !rest.empty();) {
            const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
            text += xcore::concat("---", rest.substr(0, end), "\n");
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        std::string names;
        for (const std::string& parameter : signature.parameters) {
            const std::size_t end = parameter.find_first_of("?:");
            const std::string spelt = parameter_name(parameter.substr(0, end));
            names += (names.empty() ? "" : ", ") + spelt;
            text += xcore::concat("---@param ", spelt, parameter[end] == '?' ? "?" : "",
                                  parameter.substr(parameter.find(':') + 1), "\n");
        }
        for (const std::string& result : signature.results) {
            text += "---@return " + result + "\n";
        }
        return xcore::concat(text, overloads_of(name), "function ", declared, "(", names,
                             ") end\n");
    }

    const Runtime& runtime_;
    LuaTypes types_;
    Named components_;
    Named messages_;
    std::map<std::string, Signature> functions_;  // So those of one owner lie together.
    std::set<std::string> introduced_{"coroutine", "math", "string", "table", "utf8"};
};

}  // namespace
}  // namespace detail

std::string Scripts::annotations() const {
    static_cast<void>(world());
    return detail::Annotator(*runtime_).text();
}

void write_annotations(const Scripts& scripts, const std::filesystem::path& file) {
    const std::string text = scripts.annotations();
    const xcore::ByteView bytes = xcore::bytes_of(text);
    std::error_code error;
    // An editor reads the file again whenever it changes.
    if (std::filesystem::file_size(file, error) != bytes.size() ||
        !std::ranges::equal(xcore::read_file(file), bytes)) {
        std::filesystem::create_directories(file.parent_path(), error);
        xcore::write_file(file, bytes);
    }
}

}  // namespace xscript
