#pragma once

#include <xcore/fields/field_table.hpp>

namespace xworld::detail {

/// Marks all the fields that the table has so far as replicated.
template <typename T>
void replicate_all(xcore::FieldTable<T>& table) {
    for (xcore::Field& field : table.type().fields) {
        field.options.replicated = true;
    }
}

}  // namespace xworld::detail
