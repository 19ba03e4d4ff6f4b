#include <xworld/components/models.hpp>

#include <xcore/fields/field_table.hpp>

#include "replicate_all.hpp"

namespace xworld {

void describe(xcore::FieldTable<Model>& table) {
    table.name("model")
        .cost(4)
        .field("asset", &Model::asset, {.asset = "model"})
        .field("node", &Model::node, {.min = 0})
        .field("variant", &Model::variant)
        .field("tint", &Model::tint, {.min = 0, .hint = xcore::FieldHint::color})
        .field("visible", &Model::visible)
        .field("casts_shadow", &Model::casts_shadow)
        .field("branch", &Model::branch);
    detail::replicate_all(table);
}

void describe(xcore::FieldTable<PrimitiveShape>& table) {
    table.name("primitive_shape").values({"box", "sphere", "capsule", "cylinder", "cone"});
}

void describe(xcore::FieldTable<Primitive>& table) {
    using enum xcore::FieldHint;
    table.name("primitive")
        .cost(4)
        .field("shape", &Primitive::shape)
        .field("size", &Primitive::size, {.min = 0, .max = 1e6, .hint = scale})
        .field("color", &Primitive::color, {.min = 0, .hint = color})
        .field("roughness", &Primitive::roughness, {.min = 0, .max = 1})
        .field("metallic", &Primitive::metallic, {.min = 0, .max = 1})
        .field("emissive", &Primitive::emissive, {.min = 0, .hint = color})
        .field("image", &Primitive::image, {.asset = "image"})
        .field("normal_map", &Primitive::normal_map, {.asset = "normal_map"})
        .field("repeat", &Primitive::repeat, {.min = 0.001})
        .field("visible", &Primitive::visible)
        .field("casts_shadow", &Primitive::casts_shadow);
    detail::replicate_all(table);
}

}  // namespace xworld
