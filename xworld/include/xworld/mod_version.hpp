#pragma once

#include <string>

namespace xworld {

/// Names a mod, as its manifest does.
struct ModVersion {
    std::string name{};
    std::string version{};

    friend bool operator==(const ModVersion&, const ModVersion&) = default;
};

}  // namespace xworld
