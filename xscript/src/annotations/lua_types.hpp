#pragma once

#include <xcore/fields/type.hpp>

#include <map>
#include <set>

namespace xscript::detail {

/// Says what a described value is to a script.
enum class LuaRole {
    component,  ///< It is read and written, and its objects may be nil.
    result,     ///< It is only read.
    argument,   ///< It is only given, so a table may leave fields out.
};

/// Spells described types for LuaLS, and collects a class for each structure that it meets. A
/// structure keeps the role in which it was first met.
class LuaTypes {
public:
    /// Gives a structure its class, before `spell` would choose a name for it. One that
    /// `is_open` inherits its fields, so that a script may declare them again with its own
    /// comments.
    void add_class(const xcore::Type& type, const std::string& name, const std::string& base = {},
                   bool is_open = false);
    /// `fallback` names the class of a structure that has no name.
    [[nodiscard]] std::string spell(const xcore::Type& type, LuaRole role,
                                    const std::string& fallback,
                                    const xcore::FieldOptions& options = {});
    [[nodiscard]] const std::string& classes() const { return classes_; }

private:
    struct Class {
        std::string name{};
        std::string base{};
        bool is_open = false;
        bool is_written = false;
    };

    [[nodiscard]] std::string spell_class(const xcore::Type& type, LuaRole role,
                                          const std::string& fallback);

    std::map<const xcore::Type*, Class> known_;
    std::set<std::string> names_;
    std::string classes_;
};

/// Turns "fire_trap" into "FireTrap".
[[nodiscard]] std::string class_name(std::string_view name);
/// Returns the line that declares a field of a class.
[[nodiscard]] std::string field_line(std::string_view name, std::string_view type);
/// Returns a Lua string that holds the text.
[[nodiscard]] std::string quoted_for_lua(std::string_view text);

}  // namespace xscript::detail
