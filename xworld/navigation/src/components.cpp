#include <xworld/components/navigation.hpp>

#include <xcore/fields/field_table.hpp>

namespace xworld {

void describe(xcore::FieldTable<NavObstacle>& table) {
    table.name("nav_obstacle")
        .cost(256)
        .field("size", &NavObstacle::size, {.min = 0, .hint = xcore::FieldHint::scale})
        .field("offset", &NavObstacle::offset);
}

void describe(xcore::FieldTable<NavArea>& table) {
    table.name("nav_area")
        .cost(256)
        .field("size", &NavArea::size, {.min = 0, .hint = xcore::FieldHint::scale})
        .field("offset", &NavArea::offset)
        .field("area", &NavArea::area, {.min = 0, .max = xgame::nav_area_count - 1});
}

void describe(xcore::FieldTable<NavIgnore>& table) {
    table.name("nav_ignore");
}

}  // namespace xworld
