#include <xgfx/lightmap.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "lightmap/lightmap_cells.hpp"

namespace xgfx {
namespace {

using xcore::reject;
using Change = LightmapCells::Change;

constexpr float strongest_color = 100.0F;

void check_color(const char* name, const glm::vec3& color) {
    if (!glm::all(glm::lessThanEqual(glm::abs(color), glm::vec3(strongest_color)))) {
        reject(name, " must be between -100 and 100, not ", color.x, ", ", color.y, ", ", color.z);
    }
}

template <typename Value>
void check_reach(const char* kind, const Value& value) {
    if (!xcore::is_finite(value.position)) {
        reject("a ", kind, "'s position is not finite");
    }
    if (!std::isfinite(value.radius) || value.radius < 0.0F) {
        reject("a ", kind, "'s radius must be finite and not negative, not ", value.radius);
    }
}

void check(const MapLight& light) {
    check_reach("map light", light);
    check_color("a map light's color", light.color);
}

void check(const MapViewer& viewer) {
    check_reach("map viewer", viewer);
}

const LightmapOptions& checked(const LightmapOptions& options) {
    const glm::ivec2 size = options.size;
    const bool too_large = size.x > max_lightmap_size || size.y > max_lightmap_size;
    if (too_large || size.x < 1 || size.y < 1) {
        xcore::fail(too_large ? xcore::ErrorCode::too_large : xcore::ErrorCode::invalid_argument,
                    "a lightmap's size must be from 1 to ", max_lightmap_size, " a side, not ",
                    size.x, " x ", size.y);
    }
    if (options.cell_size <= 0.0F ||
        !xcore::is_finite(options.origin + glm::vec2(size) * options.cell_size)) {
        reject("a lightmap needs a finite origin and a positive, finite cell_size");
    }
    if (options.remembered_brightness < 0.0F || !(options.remembered_brightness <= 1.0F)) {
        reject("a lightmap's remembered_brightness must be from 0 to 1, not ",
               options.remembered_brightness);
    }
    if (options.unseen_brightness < 0.0F ||
        !(options.unseen_brightness <= options.remembered_brightness)) {
        reject("a lightmap's unseen_brightness must be from 0 to its remembered_brightness, not ",
               options.unseen_brightness);
    }
    check_color("a lightmap's ambient", options.ambient);
    return options;
}

// Lights or viewers. A slot outlives its handle: `update` takes the old patch away, and the next
// user of the slot has its memory.
template <typename Value>
struct Sources {
    struct Slot {
        Value wanted{.radius = 0.0F};
        Value applied{.radius = 0.0F};
        Patch patch;
        bool changed = false;
        bool needs_cast = false;
    };

    xcore::Handle<Value> add(const Value& value) {
        check(value);
        slots.resize(std::max(slots.size(), handles.size() + 1));
        const xcore::Handle<Value> handle = handles.acquire();
        set(handle, value);
        return handle;
    }

    [[nodiscard]] Value get(xcore::Handle<Value> handle) const {
        return slots[handles.check(handle, kind)].wanted;
    }

    void set(xcore::Handle<Value> handle, const Value& value) {
        Slot& slot = slots[handles.check(handle, kind)];
        check(value);
        slot.wanted = value;
        slot.changed = true;
    }

    void move(xcore::Handle<Value> handle, glm::vec2 position) {
        Value value = get(handle);
        value.position = position;
        set(handle, value);
    }

    void remove(xcore::Handle<Value> handle) {
        set(handle, {.radius = 0.0F});
        handles.release(handle);
    }

    void blockers_changed(const xcore::GridRect& cells) {
        for (Slot& slot : slots) {
            slot.needs_cast |= !intersection(slot.patch.area(), cells).empty();
        }
    }

    const char* kind;
    xcore::HandlePool<Value> handles{};
    std::vector<Slot> slots{};
};

}  // namespace

struct Lightmap::Data {
    explicit Data(const LightmapOptions& given)
        : options(checked(given)), blockers({glm::ivec2(0), given.size}), cells(given) {}

    [[nodiscard]] glm::dvec2 to_grid(glm::vec2 point) const {
        return (glm::dvec2(point) - glm::dvec2(options.origin)) / double{options.cell_size};
    }

    template <typename Value>
    [[nodiscard]] Reach reach_of(const Value& value) const {
        return {to_grid(value.position), double{value.radius} / options.cell_size};
    }

    void refresh(Sources<MapLight>::Slot& slot) {
        const Reach reach = reach_of(slot.wanted);
        const bool recast = slot.needs_cast || reach != reach_of(slot.applied);
        if (recast || slot.wanted.color != slot.applied.color) {
            cells.apply_light(slot.patch, slot.applied.color, Change::take_away);
            if (recast) {
                maker.make_light(blockers, reach, slot.patch);
            }
            cells.apply_light(slot.patch, slot.wanted.color, Change::add);
        }
    }

    void refresh(Sources<MapViewer>::Slot& slot) {
        const Reach reach = reach_of(slot.wanted);
        if (slot.needs_cast || reach != reach_of(slot.applied)) {
            cells.apply_view(slot.patch, Change::take_away);
            maker.make_view(blockers, reach, slot.patch);
            cells.apply_view(slot.patch, Change::add);
        }
    }

    template <typename Value>
    void refresh_all(Sources<Value>& sources) {
        for (auto& slot : sources.slots) {
            if (slot.changed || slot.needs_cast) {
                refresh(slot);
                slot.applied = slot.wanted;
                slot.changed = false;
                slot.needs_cast = false;
            }
        }
    }

    LightmapOptions options;
    Blockers blockers;
    LightmapCells cells;
    PatchMaker maker;
    Sources<MapLight> lights{"map light"};
    Sources<MapViewer> viewers{"map viewer"};
};

Lightmap::Lightmap(const LightmapOptions& options) : data_(std::make_unique<Data>(options)) {}
Lightmap::Lightmap(Lightmap&& other) noexcept = default;
Lightmap& Lightmap::operator=(Lightmap&& other) noexcept {
    if (data_ && other.data_ && this != &other) {
        other.data_->cells.succeed(data_->cells);
    }
    data_.swap(other.data_);
    return *this;
}
Lightmap::~Lightmap() = default;

const LightmapOptions& Lightmap::options() const {
    return data_->options;
}

void Lightmap::set_ambient(const glm::vec3& ambient) {
    check_color("a lightmap's ambient", ambient);
    data_->options.ambient = ambient;
}

std::optional<glm::ivec2> Lightmap::cell_at(glm::vec2 point) const {
    const glm::dvec2 place = data_->to_grid(point);
    const bool inside = glm::all(glm::greaterThanEqual(place, glm::dvec2(0.0))) &&
                        glm::all(glm::lessThan(place, glm::dvec2(options().size)));
    return inside ? std::optional(glm::ivec2(place)) : std::nullopt;
}

xcore::GridRect Lightmap::cells_in(glm::vec2 lower, glm::vec2 upper) const {
    if (!glm::all(glm::lessThanEqual(lower, upper))) {
        return {};
    }
    const auto on_map = [&](glm::dvec2 cell) {
        return glm::ivec2(glm::clamp(cell, glm::dvec2(0.0), glm::dvec2(options().size)));
    };
    return {on_map(glm::ceil(data_->to_grid(lower) - 0.5)), on_map(data_->to_grid(upper) + 0.5)};
}

void Lightmap::set_blocker(glm::ivec2 cell, bool blocks) {
    if (data_->blockers.area().contains(cell)) {
        set_blockers({cell, cell + 1}, blocks);
    }
}

void Lightmap::set_blockers(const xcore::GridRect& cells, bool block) {
    xcore::GridRect changed;
    for_each_cell(intersection(cells, data_->blockers.area()), [&](glm::ivec2 cell) {
        if (is_blocker(cell) != block) {
            data_->blockers[cell] = block ? 1 : 0;
            changed.add({cell, cell + 1});
        }
    });
    if (!changed.empty()) {
        data_->lights.blockers_changed(changed);
        data_->viewers.blockers_changed(changed);
    }
}

bool Lightmap::is_blocker(glm::ivec2 cell) const {
    return data_->blockers.area().contains(cell) && data_->blockers[cell] != 0;
}

MapLightHandle Lightmap::add_light(const MapLight& light) {
    return data_->lights.add(light);
}

MapViewerHandle Lightmap::add_viewer(const MapViewer& viewer) {
    return data_->viewers.add(viewer);
}

MapLight Lightmap::light(MapLightHandle light) const {
    return data_->lights.get(light);
}

MapViewer Lightmap::viewer(MapViewerHandle viewer) const {
    return data_->viewers.get(viewer);
}

void Lightmap::set_light(MapLightHandle light, const MapLight& value) {
    data_->lights.set(light, value);
}

void Lightmap::set_viewer(MapViewerHandle viewer, const MapViewer& value) {
    data_->viewers.set(viewer, value);
}

void Lightmap::set_position(MapLightHandle light, glm::vec2 position) {
    data_->lights.move(light, position);
}

void Lightmap::set_position(MapViewerHandle viewer, glm::vec2 position) {
    data_->viewers.move(viewer, position);
}

void Lightmap::remove(MapLightHandle light) {
    data_->lights.remove(light);
}

void Lightmap::remove(MapViewerHandle viewer) {
    data_->viewers.remove(viewer);
}

void Lightmap::set_remembered(const xcore::GridRect& cells, bool remembered) {
    data_->cells.set_remembered(cells, remembered);
}

void Lightmap::update() {
    const xcore::ProfileScope scope("Lightmap");
    data_->cells.set_ambient(options().ambient);
    data_->refresh_all(data_->lights);
    data_->refresh_all(data_->viewers);
    data_->cells.finish();
}

std::optional<glm::vec3> Lightmap::light_at(glm::vec2 point) const {
    if (!cell_at(point)) {
        return std::nullopt;
    }
    const glm::dvec2 place = glm::max(data_->to_grid(point) - 0.5, 0.0);
    const glm::ivec2 first(place);
    const glm::ivec2 last = glm::min(first + 1, options().size - 1);
    const glm::vec2 share = glm::fract(place);
    const auto along_row = [&](int row) {
        return glm::mix(data_->cells.light({first.x, row}), data_->cells.light({last.x, row}),
                        share.x);
    };
    return glm::mix(along_row(first.y), along_row(last.y), share.y);
}

std::optional<Sight> Lightmap::sight_at(glm::vec2 point) const {
    const std::optional<glm::ivec2> cell = cell_at(point);
    return cell ? std::optional(data_->cells.sight(*cell)) : std::nullopt;
}

bool Lightmap::line_of_sight(glm::vec2 from, glm::vec2 to) const {
    const std::optional<glm::ivec2> first = cell_at(from);
    const std::optional<glm::ivec2> last = cell_at(to);
    return first && last && is_line_clear(data_->blockers, *first, *last);
}

xcore::ByteView Lightmap::texels() const {
    return data_->cells.texels();
}

glm::vec2 Lightmap::world_lower() const {
    return options().origin;
}

glm::vec2 Lightmap::world_upper() const {
    return options().origin + glm::vec2(options().size) * options().cell_size;
}

std::uint64_t Lightmap::revision() const {
    return data_->cells.changes().revision();
}

std::span<const xcore::GridRect> Lightmap::changes_since(std::uint64_t revision) const {
    return data_->cells.changes().since(revision);
}

}  // namespace xgfx
