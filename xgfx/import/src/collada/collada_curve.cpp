// Evaluates keys as "Curve Interpolation" in the Collada specification says. A curved piece is a
// cubic Bézier in time and value, so the parameter for a time is found by bisection.

#include "collada/collada_curve.hpp"

#include <algorithm>

namespace xgfx::importing::collada {

Curve::Curve(Document& document, xml_node sampler)
    : values_(document.table_of(input_of(sampler, "OUTPUT"))),
      in_tangents_(document.table_of(input_of(sampler, "IN_TANGENT"))),
      out_tangents_(document.table_of(input_of(sampler, "OUT_TANGENT"))) {
    const Table times = document.table_of(input_of(sampler, "INPUT"));
    document.job().budget().spend(static_cast<double>(times.rows) * 2 * sizeof(float), "keys");
    for (std::size_t key = 0; key < times.rows; ++key) {
        times_.push_back(times.at(key));
        if (!std::isfinite(times_[key]) || (key > 0 && times_[key] < times_[key - 1])) {
            xcore::reject("its times are out of order or not finite");
        }
    }
    if (values_.rows != times.rows) {
        xcore::reject("it has ", values_.rows, " values for ", times.rows, " times");
    }

    // Blender calls baked keys Bézier, and gives them no tangents.
    const bool has_tangents = std::min(in_tangents_.rows, out_tangents_.rows) >= times.rows;
    for (const std::string_view name : document.names_of(input_of(sampler, "INTERPOLATION"))) {
        Kind kind = name == "STEP" ? Kind::step : Kind::linear;
        if (has_tangents && (name == "BEZIER" || name == "HERMITE")) {
            kind = name == "BEZIER" ? Kind::bezier : Kind::hermite;
            is_curved_ = true;
        } else if (name == "CARDINAL" || name == "BSPLINE") {
            document.job().warn(
                xcore::concat("its ", name, " keys are taken as linear; bake them before export"));
        }
        kinds_.push_back(kind);
    }
    kinds_.resize(times.rows, kinds_.empty() ? Kind::linear : Kind{kinds_.back()});
}

// The point beside `key` on the way to or from `other`. Collada 1.4.0 gives no time for it.
glm::dvec2 Curve::control_point(std::size_t key, std::size_t other, std::size_t column) const {
    const Table& tangents = other > key ? out_tangents_ : in_tangents_;
    const bool has_times = tangents.columns.size() >= 2 * width();
    const glm::dvec2 own(times_[key], values_.at(key, column));
    const double third = glm::mix(own.x, double{times_[other]}, 1.0 / 3.0);
    glm::dvec2 point(has_times ? tangents.at(key, 2 * column) : 0.0F,
                     tangents.at(key, has_times ? 2 * column + 1 : column));
    if (kinds_[std::min(key, other)] == Kind::hermite) {
        point = own + point / (other > key ? 3.0 : -3.0);
    }
    // Within the piece, time cannot run backwards.
    const auto [first, last] = std::minmax(times_[key], times_[other]);
    return {has_times ? std::clamp<double>(point.x, first, last) : third, point.y};
}

float Curve::at(float time, std::size_t column, bool just_before) const {
    const auto after = just_before ? std::ranges::lower_bound(times_, time)
                                   : std::ranges::upper_bound(times_, time);
    const auto next = static_cast<std::size_t>(after - times_.begin());
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times_.size() || kinds_[key] == Kind::step || time == times_[key]) {
        return values_.at(key, column);
    }
    if (time == times_[next]) {
        return values_.at(next, column);
    }
    const glm::dvec2 start(times_[key], values_.at(key, column));
    const glm::dvec2 end(times_[next], values_.at(next, column));
    if (kinds_[key] == Kind::linear) {
        return static_cast<float>(glm::mix(start.y, end.y, (time - start.x) / (end.x - start.x)));
    }
    const glm::dvec2 first = control_point(key, next, column);
    const glm::dvec2 second = control_point(next, key, column);
    constexpr int halvings = 24;
    glm::dvec2 point = start;
    double share = 0.5;
    double step = 0.25;
    for (int halving = 0; halving < halvings; ++halving, step /= 2.0) {
        const double rest = 1.0 - share;
        point = rest * rest * (rest * start + 3.0 * share * first) +
                share * share * (3.0 * rest * second + share * end);
        share += point.x < time ? step : -step;
    }
    return static_cast<float>(point.y);
}

}  // namespace xgfx::importing::collada
