#pragma once

// Controls that are made from field tables.

#include <xcore/fields/any.hpp>

#include "widgets/icons.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xeditor {

class Document;

struct FieldsOptions {
    /// Supplies the objects and the assets that can be picked. It may be null.
    Document* document = nullptr;
    /// Comes before the path in each field's mark, as "transform." does.
    std::string mark_prefix{};
    /// Says whether to show the field at a path such as "stages.0.name". By default all are shown.
    std::function<bool(std::string_view path)> shows{};
    /// Returns texts to offer in a list beside a text field. With none it is a plain field.
    std::function<std::vector<std::string>(std::string_view path)> choices{};
    /// Lists the paths at which other values that are edited along with this one differ from it.
    /// An angle is as in "rotation.x", and whether an optional is there is as in "size/set".
    std::span<const std::string> mixed{};
    /// Is told which angle of a rotation the user has set, and to how many degrees.
    std::function<void(int axis, double degrees)> on_angle{};
};

/// Shows a row for each field of a described value. If the user has changed one, this returns its
/// path for `xcore::get_field`, such as "position.x". The value stays within its ranges, and a
/// change that its `check` refuses is put back and explained. To edit a component, pass a copy, and
/// call `Document::edit` before you store it.
std::optional<std::string> edit_fields(xcore::AnyRef value, const FieldsOptions& options = {});

/// Shows one row, or the rows of one structure, in the same way. Returns whether it was changed.
bool edit_field(std::string_view name, xcore::AnyRef value, const xcore::FieldOptions& field = {},
                const FieldsOptions& options = {});

/// Returns the kind that a field would give to a file, such as "model", "image" or "sound". For a
/// file that is no asset it returns nothing.
[[nodiscard]] std::string_view asset_kind_of(std::string_view path);
[[nodiscard]] Icon icon_of_asset(std::string_view kind);

}  // namespace xeditor
