#include <xcore/geometry/height_field.hpp>

#include <xcore/error.hpp>

#include <algorithm>

namespace xcore {
namespace {

// Ranges for blocks of 8 x 8 cells and larger add a sixth of a byte to each sample.
constexpr int smallest_block = 8;

void check_size(glm::ivec2 size) {
    if (size.x < 2 || size.y < 2) {
        reject("a height field needs at least 2 x 2 samples, not ", size.x, " x ", size.y);
    }
    if (size.x > max_height_field_size || size.y > max_height_field_size) {
        fail(ErrorCode::too_large, "a height field of ", size.x, " x ", size.y,
             " samples is over the limit of ", max_height_field_size, " a side");
    }
}

void check_options(glm::ivec2 size, const HeightFieldOptions& options) {
    const glm::vec2 cell = options.cell_size;
    if (!is_finite(cell * glm::vec2(size)) || cell.x <= 0.0F || cell.y <= 0.0F) {
        reject("a height field's cell_size must be positive and finite, not ", cell.x, " x ",
               cell.y);
    }
    if (!is_finite(glm::vec4(options.origin, options.height_scale))) {
        reject("a height field's origin and height_scale must be finite");
    }
}

void check_heights(const GridRect& samples, std::span<const float> heights) {
    const glm::ivec2 size = samples.size();
    if (heights.size() != samples.area()) {
        reject(size.x, " x ", size.y, " samples need ", samples.area(), " heights, not ",
               heights.size());
    }
    const auto bad = std::find_if(heights.begin(), heights.end(),
                                  [](float height) { return !std::isfinite(height); });
    if (bad != heights.end()) {
        const auto index = bad - heights.begin();
        reject("the height of sample (", samples.lower.x + index % size.x, ", ",
               samples.lower.y + index / size.x, ") is not finite");
    }
}

void check_inside(const char* kind, glm::ivec2 place, glm::ivec2 count) {
    if (!GridRect{glm::ivec2(0), count}.contains(place)) {
        reject(kind, " (", place.x, ", ", place.y, ") is outside the height field's ", count.x,
               " x ", count.y);
    }
}

void widen(HeightField::Range& range, const HeightField::Range& other) {
    range.lowest = std::min(range.lowest, other.lowest);
    range.highest = std::max(range.highest, other.highest);
}

template <typename Visit>
void for_each_child(glm::ivec2 block, glm::ivec2 finer_size, const Visit& visit) {
    const glm::ivec2 end = glm::min(block * 2 + 2, finer_size);
    for (int row = block.y * 2; row < end.y; ++row) {
        for (int column = block.x * 2; column < end.x; ++column) {
            visit(glm::ivec2(column, row));
        }
    }
}

}  // namespace

HeightField::HeightField(glm::ivec2 size, std::vector<float> values,
                         const HeightFieldOptions& options)
    : size_(size),
      cell_size_(options.cell_size),
      corner_(options.origin.x, options.origin.z),
      heights_(std::move(values)),
      changes_(size) {
    check_size(size);
    check_options(size, options);
    for (float& value : heights_) {
        value = options.origin.y + value * options.height_scale;
    }
    const GridRect all{glm::ivec2(0), size};
    check_heights(all, heights_);

    for (int block_size = smallest_block; levels_.empty() || levels_.back().ranges.size() > 1;
         block_size *= 2) {
        const glm::ivec2 blocks = (size - 2) / block_size + 1;
        levels_.push_back({blocks, block_size, {}});
        levels_.back().ranges.resize(static_cast<std::size_t>(blocks.x) * blocks.y);
    }
    refresh_ranges(all);
}

Aabb HeightField::bounds() const {
    const Range range = levels_.back().ranges.front();
    const glm::vec2 last = ground_position(size_ - 1);
    return {{corner_.x, range.lowest, corner_.y}, {last.x, range.highest, last.y}};
}

glm::vec3 HeightField::position(glm::ivec2 sample) const {
    check_inside("sample", sample, size_);
    const glm::vec2 ground = ground_position(sample);
    return {ground.x, height(sample), ground.y};
}

glm::vec3 HeightField::smooth_normal(glm::ivec2 sample) const {
    check_inside("sample", sample, size_);
    const glm::ivec2 before = glm::max(sample - 1, 0);
    const glm::ivec2 after = glm::min(sample + 1, size_ - 1);
    const glm::dvec2 from(height({before.x, sample.y}), height({sample.x, before.y}));
    const glm::dvec2 to(height({after.x, sample.y}), height({sample.x, after.y}));
    return normal_of((to - from) / glm::dvec2(after - before));
}

std::array<HeightField::Triangle, 2> HeightField::triangles(glm::ivec2 cell) const {
    check_inside("cell", cell, size_ - 1);
    const glm::vec3 first = position(cell);
    const glm::vec3 last = position(cell + 1);
    return {Triangle{first, position({cell.x, cell.y + 1}), last},
            Triangle{first, last, position({cell.x + 1, cell.y})}};
}

std::optional<float> HeightField::height_at(glm::vec2 point) const {
    const std::optional<Facet> found = facet_at(point);
    return found ? std::optional(static_cast<float>(found->height)) : std::nullopt;
}

std::optional<glm::vec3> HeightField::normal_at(glm::vec2 point) const {
    const std::optional<Facet> found = facet_at(point);
    return found ? std::optional(normal_of(found->rise)) : std::nullopt;
}

GridRect HeightField::cells_under(const Aabb& box) const {
    const glm::vec2 lower(box.lower.x, box.lower.z);
    const glm::vec2 upper(box.upper.x, box.upper.z);
    const bool touches = glm::all(glm::lessThanEqual(lower, ground_position(size_ - 1))) &&
                         glm::all(glm::lessThanEqual(corner_, upper));
    if (box.empty() || !touches) {
        return {};
    }
    return {cell_at(glm::ceil(to_grid(lower)) - 1.0), cell_at(to_grid(upper)) + 1};
}

HeightField::Range HeightField::height_range(const GridRect& samples) const {
    Range range;
    gather_range(samples, levels_.size() - 1, glm::ivec2(0), range);
    return range;
}

void HeightField::set_heights(const GridRect& samples, std::span<const float> heights) {
    if (!samples.empty()) {
        check_inside("sample", samples.lower, size_);
        check_inside("sample", samples.upper - 1, size_);
    }
    check_heights(samples, heights);
    if (samples.empty()) {
        return;
    }
    const std::size_t width = samples.size().x;
    for (int row = samples.lower.y; row < samples.upper.y; ++row) {
        std::copy_n(&heights[(row - samples.lower.y) * width], width,
                    &heights_[static_cast<std::size_t>(row) * size_.x + samples.lower.x]);
    }
    refresh_ranges(samples);
    changes_.add(samples);
}

void HeightField::edit(const GridRect& samples,
                       const std::function<float(glm::vec3 position)>& new_height) {
    const GridRect inside = intersection(samples, {glm::ivec2(0), size_});
    std::vector<float> heights;
    heights.reserve(inside.area());
    for (int row = inside.lower.y; row < inside.upper.y; ++row) {
        for (int column = inside.lower.x; column < inside.upper.x; ++column) {
            heights.push_back(new_height(position({column, row})));
        }
    }
    set_heights(inside, heights);
}

glm::vec2 HeightField::ground_position(glm::ivec2 sample) const {
    return glm::dvec2(corner_) + glm::dvec2(sample) * glm::dvec2(cell_size_);
}

glm::dvec2 HeightField::to_grid(glm::vec2 point) const {
    return (glm::dvec2(point) - glm::dvec2(corner_)) / glm::dvec2(cell_size_);
}

glm::ivec2 HeightField::cell_at(glm::dvec2 grid_point) const {
    return glm::clamp(grid_point, glm::dvec2(0.0), glm::dvec2(size_ - 2));
}

HeightField::Facet HeightField::facet(glm::ivec2 cell, glm::dvec2 grid_point) const {
    const glm::dvec2 within = glm::clamp(grid_point - glm::dvec2(cell), 0.0, 1.0);
    const bool along_x = within.x >= within.y;
    const double first = height(cell);
    const double side = height(cell + (along_x ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
    const double last = height(cell + 1);
    const glm::dvec2 rise =
        along_x ? glm::dvec2(side - first, last - side) : glm::dvec2(last - side, side - first);
    return {first + glm::dot(rise, within), rise};
}

std::optional<HeightField::Facet> HeightField::facet_at(glm::vec2 point) const {
    const bool inside = glm::all(glm::lessThanEqual(corner_, point)) &&
                        glm::all(glm::lessThanEqual(point, ground_position(size_ - 1)));
    if (!inside) {
        return std::nullopt;
    }
    const glm::dvec2 grid_point = to_grid(point);
    return facet(cell_at(grid_point), grid_point);
}

glm::vec3 HeightField::normal_of(glm::dvec2 rise) const {
    const glm::dvec2 slope = rise / glm::dvec2(cell_size_);
    return glm::normalize(glm::dvec3(-slope.x, 1.0, -slope.y));
}

GridRect HeightField::samples_of(const Level& level, glm::ivec2 block) const {
    return {block * level.block_size, glm::min((block + 1) * level.block_size + 1, size_)};
}

HeightField::Range HeightField::scan(const GridRect& samples) const {
    Range range;
    for (int row = samples.lower.y; row < samples.upper.y; ++row) {
        for (int column = samples.lower.x; column < samples.upper.x; ++column) {
            const float value = height({column, row});
            widen(range, {value, value});
        }
    }
    return range;
}

void HeightField::gather_range(const GridRect& samples, std::size_t level, glm::ivec2 block,
                               Range& range) const {
    const GridRect whole = samples_of(levels_[level], block);
    const GridRect wanted = intersection(whole, samples);
    const Range known = levels_[level].ranges[block.y * levels_[level].size.x + block.x];
    if (wanted.empty() || (known.lowest >= range.lowest && known.highest <= range.highest)) {
        return;
    }
    if (wanted == whole) {
        widen(range, known);
    } else if (level == 0) {
        widen(range, scan(wanted));
    } else {
        for_each_child(block, levels_[level - 1].size,
                       [&](glm::ivec2 child) { gather_range(samples, level - 1, child, range); });
    }
}

void HeightField::refresh_ranges(const GridRect& samples) {
    const Level* finer = nullptr;
    for (Level& level : levels_) {
        // A sample on the border of two blocks belongs to both.
        const glm::ivec2 first = glm::max(samples.lower - 1, 0) / level.block_size;
        const glm::ivec2 last = glm::min((samples.upper - 1) / level.block_size, level.size - 1);
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                Range range;
                if (finer == nullptr) {
                    range = scan(samples_of(level, {column, row}));
                } else {
                    for_each_child({column, row}, finer->size, [&](glm::ivec2 child) {
                        widen(range, finer->ranges[child.y * finer->size.x + child.x]);
                    });
                }
                level.ranges[row * level.size.x + column] = range;
            }
        }
        finer = &level;
    }
}

}  // namespace xcore
