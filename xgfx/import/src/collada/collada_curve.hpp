#pragma once

#include "collada/collada_document.hpp"

namespace xgfx::importing::collada {

/// A `<sampler>`: one or more numbers over time. It stands still before and after its keys.
class Curve {
public:
    /// Throws if the times are out of order or not finite, or lack values.
    Curve(Document& document, xml_node sampler);

    [[nodiscard]] std::span<const float> times() const { return times_; }
    /// How many numbers it has at each moment.
    [[nodiscard]] std::size_t width() const { return values_.columns.size(); }
    /// Whether it has Bézier or Hermite keys.
    [[nodiscard]] bool is_curved() const { return is_curved_; }

    /// One of its numbers, at `time` or just before. It must have a key.
    [[nodiscard]] float at(float time, std::size_t column, bool just_before) const;

private:
    enum class Kind { linear, step, bezier, hermite };

    [[nodiscard]] glm::dvec2 control_point(std::size_t key, std::size_t other,
                                           std::size_t column) const;

    std::vector<float> times_;
    Table values_;
    Table in_tangents_;
    Table out_tangents_;
    std::vector<Kind> kinds_;  // Of the way from each key to the next.
    bool is_curved_ = false;
};

}  // namespace xgfx::importing::collada
