#pragma once

// A take, which FBX calls an animation stack, is a list of layers. In each layer a curve node feeds
// one property of an object, from up to three curves.

#include "fbx/fbx_curves.hpp"

namespace xgfx::importing::fbx {

/// The axes about which Euler angles turn, the first applied first.
using RotationOrder = std::array<int, 3>;
inline constexpr RotationOrder xyz_order{0, 1, 2};

[[nodiscard]] glm::dquat from_euler(const glm::dvec3& degrees, const RotationOrder& order);

/// How a layer's values combine with those of the layers below it.
struct Layer {
    enum class Mode { additive, replace, blend };

    Mode mode = Mode::replace;
    bool composes_rotations = true;  ///< As whole rotations, and not angle by angle.
    bool multiplies_scales = true;
    double percent = 100.0;  ///< Its weight, unless there is a curve for that.
    const Curve* percent_curve = nullptr;
};

/// One property of one object during a take. A single number is in X.
struct Track {
    enum class Quantity { plain, rotation, scale };

    /// What one layer says. An axis without a curve has the constant's value.
    struct Part {
        Layer layer{};
        std::array<const Curve*, 3> curves{};
        glm::dvec3 constant{0.0};
    };

    glm::dvec3 rest{0.0};
    Quantity quantity = Quantity::plain;
    RotationOrder order = xyz_order;
    std::vector<Part> parts{};  ///< From the lowest layer up. Without any it stays at rest.

    [[nodiscard]] glm::dvec3 at(double time) const;
    /// Appends the curves on which it depends.
    void list_curves(std::vector<const Curve*>& curves) const;
};

class Take {
public:
    /// A take in which everything is at rest.
    Take() = default;
    Take(const Document& document, const Object& stack);
    // Its layers point to its curves.
    Take(Take&&) = default;
    Take& operator=(Take&&) = default;
    ~Take() = default;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const TimeSpan& span() const { return span_; }
    [[nodiscard]] bool has_keys() const { return !curves_.empty(); }

    /// `fallback` is the property's value if neither the object nor its template states it. The
    /// track points into the take.
    [[nodiscard]] Track track(const Object& object, std::string_view property,
                              const glm::dvec3& fallback,
                              Track::Quantity quantity = Track::Quantity::plain) const;

    /// Whether a curve changes the property.
    [[nodiscard]] bool varies(const Object& object, std::string_view property) const;

private:
    struct Feed {
        Layer layer;
        const Object* curve_node;
    };

    void add_layer(const Document& document, const Object& source, bool is_lowest);
    [[nodiscard]] std::array<const Curve*, 3> curves_of(const Object& curve_node) const;
    [[nodiscard]] TimeSpan find_span(const Document& document, const Object& stack) const;

    std::string name_;
    TimeSpan span_;
    std::map<const Object*, Curve> curves_;
    std::map<std::pair<const Object*, std::string_view>, std::vector<Feed>> feeds_;
};

/// The takes that have keys. Exporters add an empty one to nearly every file.
[[nodiscard]] std::vector<Take> read_takes(const Document& document);

}  // namespace xgfx::importing::fbx
