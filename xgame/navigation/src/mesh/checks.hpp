#pragma once

// Each check throws an error that calls the argument `name`.

#include <xgame/navigation/nav_path.hpp>

namespace xgame::detail {

void check_nav_point(const glm::vec3& point, const char* name);
void check_nav_range(float number, float least, float most, const char* name);
void check_nav_area(int area);
void check_nav_filter(const NavFilter& filter);
void check_nav_link(const NavLink& link);

}  // namespace xgame::detail
