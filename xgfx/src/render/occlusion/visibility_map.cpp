// Hidden surface removal by clipping, after Weiler and Atherton, "Hidden surface removal using
// polygon area sorting" (1977), with convex polygons only. It samples nothing, so neighbouring
// pieces seal their seams, and a real gap stays open however much thinner than a pixel it is.
//
// Edges are taken to the screen as lines in homogeneous coordinates, as in Olano and Greer,
// "Triangle scan conversion using 2D homogeneous coordinates" (1997), so a facet may reach behind
// the eye.

#include "render/occlusion/visibility_map.hpp"

#include <xcore/assert.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr std::size_t most_polygons = 1024;
// More than covering one polygon can add.
constexpr std::size_t spare_polygons = 64;
constexpr std::size_t most_steps = 2048;
constexpr std::size_t most_detail_facets = 4;
// Those of the edges, the four lips and the near plane.
constexpr std::size_t most_lines = most_corners + 5;

float value_at(const glm::vec3& line, const glm::vec2& point) {
    return line.x * point.x + line.y * point.y + line.z;
}

// So that it gives about the distance in pixels, and never less. The line may be at infinity.
glm::vec3 in_pixels(const glm::vec3& line) {
    const float slope = std::max(std::abs(line.x), std::abs(line.y));
    return line * (1.0F / std::max(slope, 1e-6F * std::abs(line.z) + FLT_MIN));
}

// A detail is worth adding to a polygon only if it may cover a good part of that.
bool is_gap_for(const ScreenBox& detail, const ScreenBox& polygon) {
    const glm::vec2 size = polygon.upper - polygon.lower;
    const glm::vec2 shared =
        glm::min(detail.upper, polygon.upper) - glm::max(detail.lower, polygon.lower);
    return 4.0F * shared.x * shared.y >= size.x * size.y;
}

}  // namespace

VisibilityMap::VisibilityMap() {
    polygons_.reserve(most_polygons);
    settled_.reserve(most_polygons);
    bounds_.resize(most_polygons / ScreenBoxGroup::size);
    found_.resize(most_polygons);
}

void VisibilityMap::restart(const ScreenLens& lens) {
    lens_ = lens;
    polygons_.clear();
    settled_.clear();
    steps_ = 0;
    const glm::vec2 half = lens.half_size;
    append({{-half, glm::vec2(half.x, -half.y), half, glm::vec2(-half.x, half.y)}, 4},
           glm::vec3(0.0F));
}

bool VisibilityMap::may_show(const ScreenBox& box) {
    return find_polygons_behind(polygons_, bounds_.data(), box, {}, found_.data()) > 0;
}

bool VisibilityMap::has_gap_behind(const ScreenBox& box) {
    const std::size_t count =
        find_polygons_behind(polygons_, bounds_.data(), box, {}, found_.data());
    return std::ranges::any_of(std::span(found_).first(count), [&](std::uint32_t index) {
        return is_gap_for(box, polygons_[index].bounds);
    });
}

bool VisibilityMap::is_complete() const {
    return polygons_.empty() || steps_ >= most_steps ||
           polygons_.size() + settled_.size() + spare_polygons > most_polygons;
}

bool VisibilityMap::Placing::is_in_front_of(const glm::vec4& plane) const {
    return glm::dot(plane, eye) > 0.0F;
}

float VisibilityMap::Placing::square_metres(const glm::vec4& plane, float area) const {
    return area * std::abs(volume_scale) * glm::length(glm::vec3(plane) * glm::mat3(to_mesh));
}

void VisibilityMap::add(const PlacedOccluder& occluder) {
    add_facets(occluder, std::nullopt);
}

void VisibilityMap::add_details(const PlacedOccluder& occluder, float nearness) {
    add_facets(occluder, nearness);
}

void VisibilityMap::add_facets(const PlacedOccluder& occluder, std::optional<float> gap_nearness) {
    const auto& [shape, world, box, least_main_area] = occluder;
    const glm::mat3 to_camera =
        glm::transpose(lens_.axes) * glm::mat3(world.column(0), world.column(1), world.column(2));
    const glm::vec3 origin = (world.position() - lens_.eye) * lens_.axes;
    const glm::mat3 to_mesh = glm::inverse(to_camera);
    const glm::vec3 eye = -(to_mesh * origin);
    if (!xcore::is_finite(eye)) {
        return;  // It is scaled flat.
    }
    const Placing placing{{to_camera[0], to_camera[1], to_camera[2], origin},
                          {to_mesh[0], to_mesh[1], to_mesh[2], eye},
                          lens_.perspective ? glm::vec4(eye, 1.0F) : glm::vec4(to_mesh[2], 0.0F),
                          xcore::determinant(world),
                          box,
                          gap_nearness};
    const auto is_due = [&](const glm::vec4& plane, float area) {
        return (placing.square_metres(plane, area) < occluder.least_main_area) ==
               gap_nearness.has_value();
    };

    // Beside a good section, only the largest of the other faces are worth their time.
    unsigned sealed = 0;
    float least_area = 0.0F;
    const std::size_t sections = is_clear_of_near_plane(shape, placing) ? shape.sections.size() : 0;
    for (std::size_t index = 0; index < sections; ++index) {
        const Section& section = shape.sections[index];
        if (!placing.is_in_front_of(section.facets.front().plane)) {
            continue;
        }
        if (is_due(section.facets.front().plane, section.area)) {
            add_section(section, placing);
        }
        const bool leaks = std::ranges::any_of(
            section.lips, [&](const Lip& lip) { return placing.is_in_front_of(lip.side); });
        sealed |= leaks ? 0U : 1U << index;
        least_area = std::max(least_area, section.area / (leaks ? 128.0F : 8.0F));
    }
    // Without a section, none of the faces is a detail.
    const bool has_section = least_area > 0.0F;
    for (const Facet& face : shape.faces) {
        if (face.area < least_area) {
            break;
        }
        if ((face.sections & sealed) == 0 &&
            (face.double_sided || placing.is_in_front_of(face.plane)) &&
            (has_section ? is_due(face.plane, face.area)
                         : std::isinf(least_main_area) == gap_nearness.has_value())) {
            add_facet(face, {}, placing);
        }
    }
}

void VisibilityMap::add_section(const Section& section, const Placing& placing) {
    const std::size_t count =
        std::min(section.facets.size(), placing.gap_nearness ? most_detail_facets : SIZE_MAX);
    for (const Facet& facet : std::span(section.facets).first(count)) {
        add_facet(facet, section.lips, placing);
    }
}

// Where the near plane cuts a mesh open, one can see past its sections.
bool VisibilityMap::is_clear_of_near_plane(const Occluder& occluder, const Placing& placing) const {
    if (placing.box.nearness < 1.0F || !lens_.perspective) {
        return placing.box.nearness < 1.0F;
    }
    const float to_corner =
        1.01F * lens_.near_plane * glm::length(glm::vec3(lens_.half_size / lens_.focal, 1.0F));
    const glm::vec3 eye(placing.eye);
    const glm::vec3 outside = glm::max(occluder.bounds.lower - eye, eye - occluder.bounds.upper);
    const glm::mat3 rows = glm::transpose(glm::mat3(placing.to_mesh));
    const glm::vec3 per_metre(glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]));
    return glm::any(glm::greaterThan(outside, to_corner * per_metre));
}

void VisibilityMap::add_facet(const Facet& facet, std::span<const Lip> lips,
                              const Placing& placing) {
    // Seen all but edge on, it covers next to nothing, and its depth is unsure.
    const glm::vec4 plane =
        glm::vec3(facet.backing) * placing.to_mesh + glm::vec4(0, 0, 0, facet.backing.w);
    const float facing = glm::dot(facet.plane, placing.eye);
    const float distance = lens_.perspective ? glm::length(placing.to_camera[3]) : 1.0F;
    if (!(std::abs(facing) > 5e-4F * distance * glm::length(glm::vec3(plane)))) {
        return;
    }
    const glm::vec3 surface = lens_.nearness_of(plane);
    const auto on_screen = [&](const glm::vec3& point) {
        return lens_.homogeneous(placing.to_camera * glm::vec4(point, 1.0F));
    };
    const float turn = (facing < 0.0F) == (placing.volume_scale < 0.0F) ? 1.0F : -1.0F;
    std::array<glm::vec3, most_lines> lines;
    std::size_t line_count = 0;
    // From its direction in the mesh, which is exact even if the edge is short and far away.
    const auto add_line = [&](const glm::vec3& start, const glm::vec3& way) {
        glm::vec3 step = lens_.homogeneous(glm::mat3(placing.to_camera) * way);
        step.z = lens_.perspective ? step.z : 0.0F;
        lines[line_count++] = in_pixels(turn * glm::cross(start, step));
    };

    ScreenBox box{glm::vec2(FLT_MAX), glm::vec2(-FLT_MAX), 0.0F};
    bool is_in_front = true;
    for (std::size_t index = 0; index < facet.corner_count; ++index) {
        const glm::vec3 corner = on_screen(facet.corners[index]);
        const std::size_t next = index + 1 < facet.corner_count ? index + 1 : 0;
        add_line(corner, facet.corners[next] - facet.corners[index]);
        const glm::vec2 pixel = glm::vec2(corner) / corner.z;
        box = {glm::min(box.lower, pixel), glm::max(box.upper, pixel),
               std::max(box.nearness, value_at(surface, pixel))};
        is_in_front = is_in_front && corner.z > 0.0F;
    }
    for (const Lip& lip : lips) {
        if (placing.is_in_front_of(lip.side)) {
            add_line(on_screen(lip.from), lip.to - lip.from);
        }
    }
    if (!is_in_front || box.nearness > 0.999F) {
        lines[line_count++] = in_pixels(glm::vec3(0.0F, 0.0F, 0.999F) - surface);
        box = placing.box;
    }
    glm::vec3 sum = surface;
    for (std::size_t index = 0; index < line_count; ++index) {
        sum += lines[index];
    }
    if (!xcore::is_finite(sum)) {
        return;
    }

    ++steps_;
    box.nearness = std::min(box.nearness, placing.gap_nearness.value_or(1.0F));
    const std::span edges(lines.data(), line_count);
    const std::size_t count =
        find_polygons_behind(polygons_, bounds_.data(), box, edges, found_.data());
    // From the last, since covering one moves a later one into its place.
    for (std::size_t index = count; index > 0 && !is_complete(); --index) {
        if (!placing.gap_nearness || is_gap_for(box, polygons_[found_[index - 1]].bounds)) {
            cover(found_[index - 1], edges, lens_.pushed_back(surface));
        }
    }
}

// Gives the part of a polygon that is within the lines to the new surface, where that is nearer.
void VisibilityMap::cover(std::size_t index, std::span<const glm::vec3> lines,
                          const glm::vec3& nearness) {
    const ScreenPolygon& polygon = polygons_[index];
    const glm::vec3 old = polygon.nearness;
    Outline inside;
    inside.count = polygon.corner_count;
    for (std::size_t corner = 0; corner < most_corners; ++corner) {
        inside.corners[corner] = {polygon.x[corner], polygon.y[corner]};
    }
    const auto is_ever_nearer = [&](const glm::vec3& one, const glm::vec3& other) {
        // A surface that is barely nearer would only cut up the map.
        const glm::vec3 lead = lens_.pushed_back(one) * (lens_.perspective ? 0.98F : 1.0F) - other;
        return std::ranges::any_of(
            std::span(inside.corners).first(inside.count),
            [&lead](const glm::vec2& corner) { return value_at(lead, corner) > 0.0F; });
    };
    if (!is_ever_nearer(nearness, old)) {
        return;
    }

    ++steps_;
    const std::size_t size_before = polygons_.size();
    const bool gains =
        std::ranges::all_of(lines, [&](const glm::vec3& line) { return cut(inside, line, old); }) &&
        is_ever_nearer(nearness, old) &&
        (!is_ever_nearer(old, nearness) || cut(inside, in_pixels(nearness - old), old));
    if (gains) {
        append(inside, nearness);
        remove(index);
    } else {
        polygons_.resize(size_before);
    }
}

// Moves what is outside the line into a polygon of its own. Gives false if nothing is inside.
bool VisibilityMap::cut(Outline& outline, const glm::vec3& line, const glm::vec3& nearness) {
    std::array<float, std::tuple_size_v<decltype(outline.corners)>> distances;
    float least = FLT_MAX;
    float most = -FLT_MAX;
    for (std::size_t corner = 0; corner < outline.count; ++corner) {
        distances[corner] = value_at(line, outline.corners[corner]);
        least = std::min(least, distances[corner]);
        most = std::max(most, distances[corner]);
    }
    if (least >= -seam_pixels || most <= seam_pixels) {
        return least >= -seam_pixels;
    }

    // The corners that are outside follow each other, from `first` up to `end`.
    const auto after = [&](std::size_t at) { return at + 1 < outline.count ? at + 1 : 0; };
    const auto before = [&](std::size_t at) { return (at > 0 ? at : outline.count) - 1; };
    auto first = static_cast<std::size_t>(std::ranges::find(distances, least) - distances.begin());
    while (distances[before(first)] < -seam_pixels) {
        first = before(first);
    }
    const auto crossing = [&](std::size_t in, std::size_t out) {
        const float share = std::max(distances[in], 0.0F) / (distances[in] - distances[out]);
        return outline.corners[in] + share * (outline.corners[out] - outline.corners[in]);
    };
    const auto is_on_line = [&](std::size_t at) { return distances[at] <= seam_pixels; };
    const auto meeting = [&](std::size_t in, std::size_t out) {
        return is_on_line(in) ? outline.corners[in] : crossing(in, out);
    };
    Outline outside;
    outside.count = 0;
    outside.corners[outside.count++] = meeting(before(first), first);
    std::size_t end = first;
    for (; distances[end] < -seam_pixels; end = after(end)) {
        outside.corners[outside.count++] = outline.corners[end];
    }
    outside.corners[outside.count++] = meeting(end, before(end));

    Outline inside;
    inside.count = 0;
    if (!is_on_line(end)) {
        inside.corners[inside.count++] = outside.corners[outside.count - 1];
    }
    for (std::size_t corner = end; corner != first; corner = after(corner)) {
        inside.corners[inside.count++] = outline.corners[corner];
    }
    if (!is_on_line(before(first))) {
        inside.corners[inside.count++] = outside.corners[0];
    }
    append(outside, nearness);
    outline = inside;
    return true;
}

// One with too many corners becomes a fan of several.
void VisibilityMap::append(const Outline& outline, const glm::vec3& nearness) {
    const glm::vec2 hub = outline.corners[0];
    for (std::size_t next = 1; next + 1 < outline.count; next += most_corners - 2) {
        XCORE_ASSERT(polygons_.size() < most_polygons);
        ScreenPolygon& polygon = *polygons_.extend(1);
        const std::size_t count = std::min(most_corners, outline.count - next + 1);
        polygon.x.fill(hub.x);
        polygon.y.fill(hub.y);
        ScreenBox bounds{hub, hub, value_at(nearness, hub)};
        for (std::size_t corner = 1; corner < count; ++corner) {
            const glm::vec2 point = outline.corners[next + corner - 1];
            polygon.x[corner] = point.x;
            polygon.y[corner] = point.y;
            bounds = {glm::min(bounds.lower, point), glm::max(bounds.upper, point),
                      std::min(bounds.nearness, value_at(nearness, point))};
        }
        polygon.nearness = nearness;
        polygon.corner_count = static_cast<std::uint32_t>(count);
        polygon.bounds = bounds;
        store_bounds(polygons_.size() - 1);
    }
}

void VisibilityMap::store_bounds(std::size_t index) {
    const ScreenBox& box = polygons_[index].bounds;
    ScreenBoxGroup& group = bounds_[index / ScreenBoxGroup::size];
    const std::size_t lane = index % ScreenBoxGroup::size;
    group.left[lane] = box.lower.x;
    group.bottom[lane] = box.lower.y;
    group.right[lane] = box.upper.x;
    group.top[lane] = box.upper.y;
    group.nearness[lane] = box.nearness;
}

void VisibilityMap::remove(std::size_t index) {
    polygons_.swap_remove(index);
    if (index < polygons_.size()) {
        store_bounds(index);
    }
}

void VisibilityMap::settle(float nearness) {
    for (std::size_t index = polygons_.size(); index-- > 0;) {
        if (polygons_[index].bounds.nearness >= nearness) {
            settled_.push_back(polygons_[index]);
            remove(index);
        }
    }
}

void VisibilityMap::unsettle() {
    for (const ScreenPolygon& polygon : settled_) {
        polygons_.push_back(polygon);
        store_bounds(polygons_.size() - 1);
    }
    settled_.clear();
}

// A ray is in the box if it passes all faces that face the eye before it passes any of the others.
// Each pair of those is a line of the box's outline.
bool VisibilityMap::hides(const xcore::Aabb& box, const xcore::Affine& world,
                          const ScreenBox& shown) const {
    const glm::mat3 to_camera =
        glm::transpose(lens_.axes) * glm::mat3(world.column(0), world.column(1), world.column(2));
    const glm::mat3 normals = glm::transpose(glm::inverse(to_camera));
    const glm::vec3 eye = -((world.position() - lens_.eye) * lens_.axes) * normals;
    if (!lens_.perspective || !xcore::is_finite(eye)) {
        return false;
    }
    std::array<glm::vec3, 6> faces;  // The nearness of the lower and the upper one of each axis.
    std::array<bool, 6> is_front{};
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float sign = face % 2 == 0 ? -1.0F : 1.0F;
        const float per_metre = glm::length(normals[axis]);
        const float height = sign * (eye[axis] - (face % 2 == 0 ? box.lower : box.upper)[axis]) -
                             lens_.padding * per_metre;
        // A face that is seen edge on moves out past the eye.
        const float least = 1e-3F * lens_.near_plane * per_metre;
        is_front[face] = height > least;
        faces[face] = lens_.nearness_of(
            {sign * normals[axis], is_front[face] ? height : std::min(height, -least)});
    }

    std::array<glm::vec3, 3> fronts;
    std::array<glm::vec3, 6> outline;
    std::size_t front_count = 0;
    std::size_t line_count = 0;
    for (int front = 0; front < 6; ++front) {
        for (int back = 0; is_front[front] && back < 6; ++back) {
            if (back == front) {
                fronts.at(front_count++) = faces[front];
            } else if (!is_front[back] && back / 2 != front / 2) {
                outline.at(line_count++) = moved_out(faces[front] - faces[back]);
            }
        }
    }
    const ScreenBox around{shown.lower - 1.0F, shown.upper + 1.0F, shown.nearness};
    return front_count > 0 &&
           !is_any_polygon_behind(polygons_, bounds_.data(), around, {outline.data(), line_count},
                                  {fronts.data(), front_count});
}

}  // namespace xgfx::detail
