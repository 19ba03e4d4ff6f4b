#pragma once

// What a model file may ask for. docs/limits.md states these.

#include <climits>
#include <cstddef>
#include <string_view>
#include <vector>

namespace xgfx::importing {

inline constexpr std::size_t max_file_size = INT_MAX;
/// Of one array of vertices, indices or keys.
inline constexpr std::size_t max_elements = std::size_t{1} << 28U;
inline constexpr std::size_t max_nodes = 4'000'000;
inline constexpr std::size_t max_node_depth = 1024;
/// Of brackets or elements in text: room for the deepest nodes, and for what is around and in them.
inline constexpr std::size_t max_nesting = max_node_depth + 64;
/// The most that deflate can shrink data.
inline constexpr std::size_t max_deflate_ratio = 1032;

/// Bounds a model's memory by the size of its files. A few bytes can name the same data again and
/// again, or data that is all zeros, so no limit on a single count can do that.
class Budget {
public:
    /// Allows for a file of that many bytes.
    void add_file(std::size_t bytes) { file_bytes_ += bytes; }
    /// Call it before allocating. Throws if too little is left; `what` is a plural, as "vertices".
    void spend(double bytes, std::string_view what);

private:
    std::size_t file_bytes_ = 0;
    double spent_ = 0.0;  // Products of a file's counts can overflow any integer.
};

/// Throws if it is over `max_elements`.
void check_element_count(std::size_t count);
/// Throws if it is over `max_nesting`.
void check_nesting(std::size_t depth);

/// By node, the numbers of its children. A node with several parents is copied for each.
using Hierarchy = std::vector<std::vector<std::size_t>>;

/// Returns how many nodes there are with their copies. Throws if that is too many, or if they are
/// too deep or form a cycle. `spare_levels` are not counted towards the depth.
std::size_t check_hierarchy(const Hierarchy& children, std::size_t spare_levels = 0);

}  // namespace xgfx::importing
