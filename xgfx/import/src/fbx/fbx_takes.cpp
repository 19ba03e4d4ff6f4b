// Combines the layers of a take, as the FBX SDK's reference describes for `FbxAnimLayer`.

#include "fbx/fbx_takes.hpp"

#include <xcore/error.hpp>

#include <glm/gtc/quaternion.hpp>

namespace xgfx::importing::fbx {
namespace {

constexpr std::array<std::string_view, 3> axis_channels{"d|X", "d|Y", "d|Z"};

// Reads the angles off the matrix, as in Shoemake's "Euler Angle Conversion", Graphics Gems IV.
glm::dvec3 to_euler(const glm::dquat& rotation, const RotationOrder& order) {
    const glm::dmat3 rows = glm::transpose(glm::mat3_cast(rotation));
    const auto [i, j, k] = order;
    const double parity = (i + 1) % 3 == j ? 1.0 : -1.0;
    const double cosine = std::hypot(rows[i][i], rows[j][i]);
    glm::dvec3 angles(0.0);
    angles[j] = std::atan2(-parity * rows[k][i], cosine);
    if (cosine > 1e-8) {
        angles[i] = std::atan2(parity * rows[k][j], rows[k][k]);
        angles[k] = std::atan2(parity * rows[j][i], rows[i][i]);
    } else {
        angles[i] = std::atan2(-parity * rows[j][k], rows[j][j]);
    }
    return glm::degrees(angles);
}

// A share of a scale, which keeps its signs.
glm::dvec3 scale_to_power(const glm::dvec3& scale, double power) {
    return power > 0.0 ? glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(power))
                       : glm::dvec3(1.0);
}

glm::dvec3 combine(const Track& track, const Layer& layer, double time, const glm::dvec3& below,
                   const glm::dvec3& value) {
    if (layer.mode == Layer::Mode::replace) {
        return value;
    }
    const bool adds = layer.mode == Layer::Mode::additive;
    const double percent =
        layer.percent_curve != nullptr ? layer.percent_curve->at(time) : layer.percent;
    const double weight = std::clamp(percent / 100.0, 0.0, 1.0);
    const double kept = adds ? 1.0 : 1.0 - weight;
    if (track.quantity == Track::Quantity::scale && layer.multiplies_scales) {
        const glm::dvec3 size = scale_to_power(below, kept) * scale_to_power(value, weight);
        return adds ? size : glm::abs(size) * glm::sign(glm::mix(below, value, weight));
    }
    if (track.quantity == Track::Quantity::rotation && layer.composes_rotations) {
        const glm::dquat lower = from_euler(below, track.order);
        const glm::dquat upper = from_euler(value, track.order);
        return to_euler(glm::normalize(glm::slerp(lower, adds ? lower * upper : upper, weight)),
                        track.order);
    }
    return kept * below + weight * value;
}

Layer::Mode mode_of(const Object& layer) {
    const int stated = to_int(layer.number("BlendMode", 0.0));
    if (stated == 0) {
        return Layer::Mode::additive;
    }
    return stated == 2 ? Layer::Mode::blend : Layer::Mode::replace;
}

}  // namespace

glm::dquat from_euler(const glm::dvec3& degrees, const RotationOrder& order) {
    glm::dquat rotation(1.0, 0.0, 0.0, 0.0);
    for (const int axis : order) {
        if (degrees[axis] != 0.0) {
            glm::dvec3 direction(0.0);
            direction[axis] = 1.0;
            rotation = glm::angleAxis(glm::radians(degrees[axis]), direction) * rotation;
        }
    }
    return rotation;
}

glm::dvec3 Track::at(double time) const {
    glm::dvec3 result = rest;
    for (const Part& part : parts) {
        glm::dvec3 value = part.constant;
        for (int axis = 0; axis < 3; ++axis) {
            if (const Curve* curve = part.curves.at(axis)) {
                value[axis] = curve->at(time);
            }
        }
        result = combine(*this, part.layer, time, result, value);
    }
    return result;
}

void Track::list_curves(std::vector<const Curve*>& curves) const {
    for (const Part& part : parts) {
        for (const Curve* curve :
             {part.curves[0], part.curves[1], part.curves[2], part.layer.percent_curve}) {
            if (curve != nullptr) {
                curves.push_back(curve);
            }
        }
    }
}

Take::Take(const Document& document, const Object& stack) : name_(stack.name) {
    const std::vector<const Object*> layers = stack.parts("AnimationLayer");
    const auto is_solo = [](const Object* layer) { return layer->number("Solo", 0.0) != 0.0; };
    const bool has_solo = std::ranges::any_of(layers, is_solo);
    for (const Object* const& layer : layers) {
        const bool is_lowest = &layer == layers.data();
        if (layer->number("Mute", 0.0) == 0.0 && (is_lowest || !has_solo || is_solo(layer))) {
            add_layer(document, *layer, is_lowest);
        }
    }
    span_ = find_span(document, stack);
}

void Take::add_layer(const Document& document, const Object& source, bool is_lowest) {
    const std::vector<const Object*> curve_nodes = source.parts("AnimationCurveNode");
    for (const Object* curve_node : curve_nodes) {
        // Takes can share a layer, so that a small file asks for many of these.
        document.job().budget().spend(256.0 * static_cast<double>(1 + curve_node->sources.size() +
                                                                  curve_node->targets.size()),
                                      "curves");
        for (const Link& link : curve_node->sources) {
            if (link.object->kind() != "AnimationCurve" || curves_.contains(link.object)) {
                continue;
            }
            if (Curve curve(document, *link.object); !curve.empty()) {
                curves_.emplace(link.object, std::move(curve));
            }
        }
    }

    Layer layer{.mode = is_lowest ? Layer::Mode::replace : mode_of(source),
                .composes_rotations = source.number("RotationAccumulationMode", 0.0) == 0.0,
                .multiplies_scales = source.number("ScaleAccumulationMode", 0.0) == 0.0,
                .percent = source.number("Weight", 100.0)};
    for (const Link& link : source.sources) {
        if (link.property == "Weight") {
            layer.percent_curve = curves_of(*link.object)[0];
        }
    }
    for (const Object* curve_node : curve_nodes) {
        for (const Link& target : curve_node->targets) {
            if (!target.property.empty()) {
                feeds_[{target.object, target.property}].push_back({layer, curve_node});
            }
        }
    }
}

std::array<const Curve*, 3> Take::curves_of(const Object& curve_node) const {
    std::array<const Curve*, 3> curves{};
    for (const Link& link : curve_node.sources) {
        if (const auto found = curves_.find(link.object); found != curves_.end()) {
            // The one channel of a single number is named after its property.
            const auto axis =
                std::ranges::find(axis_channels, link.property) - axis_channels.begin();
            curves.at(axis % 3) = &found->second;
        }
    }
    return curves;
}

// A take that states no span lasts from its first key to its last.
TimeSpan Take::find_span(const Document& document, const Object& stack) const {
    std::vector<TimeSpan> stated{
        {stack.number("LocalStart", 0.0), stack.number("LocalStop", 0.0)},
        {stack.number("ReferenceStart", 0.0), stack.number("ReferenceStop", 0.0)}};
    for (const Record& take : document.records().child("Takes").children) {
        if (take.name == "Take" && take.text() == name_) {
            const Record& time = take.child("LocalTime");
            stated.push_back({time.number(0.0, 0), time.number(0.0, 1)});
        }
    }
    for (const auto& [start, stop] : stated) {
        if (stop > start && std::isfinite(stop - start)) {
            return {start / document.ticks_per_second(), stop / document.ticks_per_second()};
        }
    }
    TimeSpan keyed = curves_.empty() ? TimeSpan() : curves_.begin()->second.keyed_span();
    for (const auto& entry : curves_) {
        const TimeSpan span = entry.second.keyed_span();
        keyed = {std::min(keyed.start, span.start), std::max(keyed.stop, span.stop)};
    }
    return keyed;
}

Track Take::track(const Object& object, std::string_view property, const glm::dvec3& fallback,
                  Track::Quantity quantity) const {
    Track track{.rest = object.vector(property, fallback), .quantity = quantity};
    const auto found = feeds_.find({&object, property});
    if (found == feeds_.end()) {
        return track;
    }
    for (const auto& [layer, curve_node] : found->second) {
        // Where a curve node states nothing, it changes nothing.
        glm::dvec3 constant = track.rest;
        if (layer.mode == Layer::Mode::additive) {
            const bool multiplies = quantity == Track::Quantity::scale && layer.multiplies_scales;
            constant = glm::dvec3(multiplies ? 1.0 : 0.0);
        }
        constant.x = curve_node->number(xcore::concat("d|", property), constant.x);
        for (int axis = 0; axis < 3; ++axis) {
            constant[axis] = curve_node->number(axis_channels.at(axis), constant[axis]);
        }
        track.parts.push_back({layer, curves_of(*curve_node), constant});
    }
    return track;
}

bool Take::varies(const Object& object, std::string_view property) const {
    std::vector<const Curve*> curves;
    track(object, property, glm::dvec3(0.0)).list_curves(curves);
    return std::ranges::any_of(curves, &Curve::varies);
}

std::vector<Take> read_takes(const Document& document) {
    std::vector<Take> takes;
    for (const Object& object : document.objects()) {
        if (object.kind() != "AnimationStack") {
            continue;
        }
        Take take = xcore::with_context(xcore::concat("the take '", object.name, "'"),
                                        [&] { return Take(document, object); });
        if (take.has_keys()) {
            takes.push_back(std::move(take));
        }
    }
    return takes;
}

}  // namespace xgfx::importing::fbx
