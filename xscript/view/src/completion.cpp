// The script itself is asked for the keys of a table. Objects and vectors have no keys to list, so
// each field and method in the annotations is tried on them. No call in the line is ever made.

#include "completion.hpp"

#include <xcore/text.hpp>

#include <algorithm>
#include <set>

namespace xscript::detail {
namespace {

constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// It follows the locals `owner`, `start`, `wants_method` and `guesses`. It keeps the last name of
// very many, since the first and the last give the start that all share.
constexpr std::string_view name_finder = R"lua(
local function look_up(name) return owner[name] end
local found, names = {}, {}
local function try(name)
    if type(name) == "string" and not found[name] and name:sub(1, #start) == start
        and name:find("^[%a_][%w_]*$") then
        local ok, value = pcall(look_up, name)
        if ok and value ~= nil and (type(value) == "function" or not wants_method) then
            found[name], names[#names + 1] = true, name
        end
    end
end
pcall(function() for name in pairs(owner) do try(name) end end)
for name in guesses:gmatch("%S+") do try(name) end
table.sort(names)
while #names > 60 do table.remove(names, 60) end
return table.concat(names, " ")
)lua";

std::string_view name_at_start(std::string_view text) {
    return text.substr(0, text.find_first_not_of(name_letters));
}

std::string annotated_names(const Scripts& scripts, std::string_view start) {
    const std::string annotations = scripts.annotations();
    std::set<std::string_view> names;
    for (const std::string_view mark : {"@field ", ":"}) {
        for (std::size_t at = annotations.find(mark); at != std::string::npos;
             at = annotations.find(mark, at + 1)) {
            names.insert(name_at_start(std::string_view(annotations).substr(at + mark.size())));
        }
    }
    std::string list;
    for (const std::string_view name : names) {
        list += name.starts_with(start) ? xcore::concat(name, ' ') : "";
    }
    return list;
}

}  // namespace

Completion complete(Scripts& scripts, std::string_view line, std::string_view mod) {
    std::string_view path =
        line.substr(line.find_last_not_of(xcore::concat(name_letters, ".:")) + 1);
    if (const std::size_t join = path.rfind(".."); join != std::string_view::npos) {
        path.remove_prefix(join + 2);
    }
    const std::size_t cut = path.find_last_of(".:");
    const bool is_global = cut == std::string_view::npos;
    const std::string_view start = path.substr(cut + 1);
    const Evaluation result = scripts.evaluate(
        xcore::concat("local owner, start, wants_method, guesses = ",
                      is_global ? "_ENV" : path.substr(0, cut), ", '", start, "', ",
                      !is_global && path[cut] == ':' ? "true" : "false", ", '",
                      is_global ? "" : annotated_names(scripts, start), "'", name_finder),
        mod);

    Completion completion;
    for (std::string_view rest = result.text; result.ok && !rest.empty();) {
        const std::string_view name = name_at_start(rest);
        if (!name.empty() && name.starts_with(start)) {
            completion.names.emplace_back(name);
        }
        rest.remove_prefix(std::max<std::size_t>(name.size(), 1));
    }
    if (!completion.names.empty()) {
        const std::string& first = completion.names.front();
        const std::string shared(first.begin(),
                                 std::ranges::mismatch(first, completion.names.back()).in1);
        completion.addition = shared.substr(start.size());
    }
    return completion;
}

}  // namespace xscript::detail
