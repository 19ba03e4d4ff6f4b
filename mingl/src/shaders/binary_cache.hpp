#pragma once

#include <mingl/caps.hpp>

#include <GL/glew.h>

#include <filesystem>

namespace mingl::detail {

/// The place of one linked program in the user's cache folder. The cache only saves time, so
/// whatever goes wrong with it ends in a program that is compiled as usual.
class CachedBinary {
public:
    /// `sources` are all that the driver would compile. The context must be current.
    CachedBinary(std::string_view sources, const Caps& caps);

    /// Returns whether the program, which must be new, is now linked.
    [[nodiscard]] bool load_into(GLuint program) const;
    void save_from(GLuint program) const;

private:
    std::filesystem::path file_;  // Empty if there is no cache.
};

}  // namespace mingl::detail
