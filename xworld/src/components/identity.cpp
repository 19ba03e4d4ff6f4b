#include <xworld/components/identity.hpp>

#include <xcore/fields/field_table.hpp>

namespace xworld {

// A file gives a name as a plain text.
void describe(xcore::FieldTable<Name>& table) {
    table.name("name").stored_as<std::string>(
        [](const Name& name) { return name.text; },
        [](Name& name, const std::string& text) { name.text = text; });
}

void describe(xcore::FieldTable<Parent>& table) {
    table.name("parent")
        .field("object", &Parent::object, {.replicated = true})
        .field("joint", &Parent::joint, {.replicated = true});
}

void describe(xcore::FieldTable<UnknownData>& table) {
    table.name("unknown_data")
        .internal()
        .field("components", &UnknownData::components, {.edited = false})
        .field("fields", &UnknownData::fields, {.edited = false});
}

}  // namespace xworld
