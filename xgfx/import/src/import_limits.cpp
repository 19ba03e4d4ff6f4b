#include "import_limits.hpp"

#include <xcore/error.hpp>

#include <algorithm>

namespace xgfx::importing {

using xcore::ErrorCode;

void Budget::spend(double bytes, std::string_view what) {
    constexpr double mebibyte = 1024.0 * 1024.0;
    constexpr double for_any_model = 64.0 * mebibyte;
    constexpr double for_each_file_byte = 1024.0;
    const double allowed = for_any_model + for_each_file_byte * static_cast<double>(file_bytes_);
    spent_ += bytes;
    if (spent_ > allowed) {
        xcore::fail(ErrorCode::too_large, "with its ", what, " it would take ", spent_ / mebibyte,
                    " MiB; the limit for ", file_bytes_, " bytes of files is ", allowed / mebibyte,
                    " MiB");
    }
}

void check_element_count(std::size_t count) {
    if (count > max_elements) {
        xcore::fail(ErrorCode::too_large, "it claims an array of ", count,
                    " elements; the limit is ", max_elements);
    }
}

void check_nesting(std::size_t depth) {
    if (depth > max_nesting) {
        xcore::fail(ErrorCode::too_large, "it is nested more than ", max_nesting, " deep");
    }
}

std::size_t check_hierarchy(const Hierarchy& children, std::size_t spare_levels) {
    struct Visit {
        std::size_t waiting_parents = 0;
        std::size_t copies = 0;
        std::size_t depth = 1;
    };
    std::vector<Visit> visits(children.size());
    for (const std::vector<std::size_t>& list : children) {
        for (const std::size_t child : list) {
            ++visits[child].waiting_parents;
        }
    }
    std::vector<std::size_t> ready;
    for (std::size_t node = 0; node < visits.size(); ++node) {
        if (visits[node].waiting_parents == 0) {
            visits[node].copies = 1;
            ready.push_back(node);
        }
    }

    std::size_t total = 0;
    for (std::size_t next = 0; next < ready.size(); ++next) {
        const Visit visit = visits[ready[next]];
        total += visit.copies;
        if (total > max_nodes) {
            xcore::fail(ErrorCode::too_large, "it has more than ", max_nodes, " nodes");
        }
        if (visit.depth > max_node_depth + spare_levels) {
            xcore::fail(ErrorCode::too_large, "its nodes are nested more than ", max_node_depth,
                        " deep");
        }
        for (const std::size_t child : children[ready[next]]) {
            visits[child].copies += visit.copies;
            visits[child].depth = std::max(visits[child].depth, visit.depth + 1);
            if (--visits[child].waiting_parents == 0) {
                ready.push_back(child);
            }
        }
    }
    if (ready.size() != children.size()) {
        xcore::reject("its nodes form a cycle");
    }
    return total;
}

}  // namespace xgfx::importing
