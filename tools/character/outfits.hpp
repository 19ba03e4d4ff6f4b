#pragma once

#include "shape.hpp"

#include <string>

namespace character {

struct Part {
    std::string slot;  ///< "Head", "Torso", "Legs" or "Weapon". One part of each is worn.
    std::string style;
    Shape shape;  ///< A weapon is rigid: its grip is at the origin and it points up.
};

/// The first part of each slot is the one worn by default.
[[nodiscard]] std::vector<Part> make_parts();

}  // namespace character
