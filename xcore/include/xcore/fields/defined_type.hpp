#pragma once

#include <xcore/fields/fields.hpp>

namespace xcore {

/// One field of a structure that is defined while the program runs.
struct FieldDefinition {
    std::string name{};
    const Type* type = nullptr;
    Value initial{};  ///< Null leaves the default of the field's type.
    FieldOptions options{};
};

/// Makes a structure that has no C++ type, such as a script's component. It serves wherever a
/// `Type` does. Like those of `type_of` it lasts until the program ends, and an equal definition
/// gives the same one. Throws if a field's name or its initial value is not valid.
[[nodiscard]] const Type& define_type(std::string_view name,
                                      std::span<const FieldDefinition> fields);

}  // namespace xcore
