#include "terrain/terrain_brush.hpp"

#include <xworld/components/terrain.hpp>

#include <xcore/geometry/height_field.hpp>

#include "viewport/view_math.hpp"

namespace xeditor {
namespace {

// The texels of a map that a dab reaches. The map's corner texels lie on the ground's corners.
struct Footprint {
    Footprint(const Dab& its_dab, const xcore::Aabb& ground, glm::ivec2 size)
        : dab(its_dab),
          corner(ground.lower.x, ground.lower.z),
          step((glm::vec2(ground.upper.x, ground.upper.z) - corner) /
               glm::vec2(glm::max(size - 1, 1))),
          area{glm::clamp(glm::ceil((dab.at - dab.radius - corner) / step), glm::vec2(0),
                          glm::vec2(size)),
               glm::clamp((dab.at + dab.radius - corner) / step + 1.0F, glm::vec2(0),
                          glm::vec2(size))} {}

    [[nodiscard]] glm::ivec2 texel(std::size_t index) const {
        const auto number = static_cast<int>(index);
        return area.lower + glm::ivec2(number % area.size().x, number / area.size().x);
    }
    [[nodiscard]] float amount_at(glm::ivec2 place) const {
        const float distance = glm::distance(corner + glm::vec2(place) * step, dab.at);
        return dab.amount * (1.0F - glm::smoothstep(0.0F, dab.radius, distance));
    }

    const Dab& dab;
    glm::vec2 corner;
    glm::vec2 step;
    xcore::GridRect area;
};

// The square shrinks towards the map's edge, so that a slope stays as it is there too.
float mean_height(const TerrainMap& map, glm::ivec2 sample) {
    const glm::ivec2 reach = glm::min(glm::min(sample, map.size - 1 - sample), 2);
    float sum = 0.0F;
    for (int y = -reach.y; y <= reach.y; ++y) {
        for (int x = -reach.x; x <= reach.x; ++x) {
            sum += map.height({sample.x + x, sample.y + y});
        }
    }
    return sum / static_cast<float>((2 * reach.x + 1) * (2 * reach.y + 1));
}

// Black is at the height `lowest`, and white `range` above that.
void sculpt_map(TerrainMap& map, xcore::HeightField& ground, const Dab& dab, float lowest,
                float range) {
    const Footprint footprint(dab, ground.bounds(), map.size);
    std::vector<float> heights(footprint.area.area());
    for (std::size_t index = 0; index < heights.size(); ++index) {
        const glm::ivec2 sample = footprint.texel(index);
        const float amount = footprint.amount_at(sample);
        const float old = map.height(sample);
        if (dab.tool == TerrainTool::raise || dab.tool == TerrainTool::lower) {
            heights[index] = old + (dab.tool == TerrainTool::raise ? amount : -amount) / range;
        } else {
            const bool smooths = dab.tool == TerrainTool::smooth;
            const float goal = smooths ? mean_height(map, sample) : (dab.height - lowest) / range;
            heights[index] = glm::mix(old, goal, std::min(amount, 1.0F));
        }
    }
    for (std::size_t index = 0; index < heights.size(); ++index) {
        map.set_height(footprint.texel(index), heights[index]);
        heights[index] = lowest + range * map.height(footprint.texel(index));
    }
    ground.set_heights(footprint.area, heights);
}

// Each layer covers those before it, so bringing one out also wears away those after it.
void paint_map(TerrainMap& map, const xcore::Aabb& ground, const Dab& dab) {
    const Footprint footprint(dab, ground, map.size);
    const int last = dab.amount < 0.0F ? dab.layer : 4;
    for (std::size_t index = 0; index < footprint.area.area(); ++index) {
        const glm::ivec2 texel = footprint.texel(index);
        const long steps = std::lround(255.0F * footprint.amount_at(texel));
        for (int layer = std::max(dab.layer, 1); layer <= last; ++layer) {
            char& weight = map.pixels[map.index_of(texel) + static_cast<std::size_t>(layer - 1)];
            const long now =
                static_cast<unsigned char>(weight) + (layer == dab.layer ? steps : -steps);
            weight = static_cast<char>(std::clamp(now, 0L, 255L));
        }
    }
}

}  // namespace

void apply_dab(LevelDocument& level, TerrainStore& store, Object terrain, const Dab& dab) {
    const auto& described = level.objects.get<const xworld::Terrain>(terrain);
    const bool paints = dab.tool == TerrainTool::paint;
    if (paints && static_cast<std::size_t>(dab.layer) >= described.layers.size()) {
        xcore::reject("the terrain has no layer ", dab.layer, ". Add layers in the Inspector");
    }
    const xcore::Transform place = level.world.world_transform(terrain);
    const float range = place.scale.y * described.scale.y;
    const auto ground = level.world.height_field(terrain);
    if (!ground || !std::isnormal(range)) {
        xcore::reject("the terrain has no ground. It needs a heightmap, and a scale above zero");
    }
    if (Footprint(dab, ground->bounds(), ground->size()).area.empty()) {
        return;
    }
    TerrainMap& map = store.edit(terrain, paints);
    if (paints) {
        paint_map(map, ground->bounds(), dab);
    } else if (const auto edited = level.world.height_field(terrain)) {  // A copy has a new one.
        sculpt_map(map, *edited, dab, place.position.y, range);
    }
}

Object chosen_terrain(LevelDocument& level) {
    const auto rank = [&level](Object object) {
        return std::pair(!level.is_selected(object), level.objects.id_of(object));
    };
    Object best;
    level.objects.each<const xworld::Terrain>([&](Object object, const xworld::Terrain& terrain) {
        best = !terrain.heightmap.empty() && (!best || rank(object) < rank(best)) ? object : best;
    });
    return best;
}

std::optional<TerrainBrush::Spot> TerrainBrush::spot_under(const xcore::Ray& ray) const {
    std::optional<Spot> nearest;
    float reach = FLT_MAX;
    level_.objects.each<const xworld::Terrain>([&](Object object, const auto& /*terrain*/) {
        const auto ground = std::as_const(level_.world).height_field(object);
        if (const auto hit = ground ? ground->raycast(ray, reach) : std::nullopt) {
            nearest = {object, hit->position};
            reach = hit->distance;
        }
    });
    return nearest;
}

TerrainTool TerrainBrush::tool_for(const Pointer& pointer) const {
    using enum TerrainTool;
    if (pointer.shift && tool != paint) {
        return smooth;
    }
    if (pointer.control && (tool == raise || tool == lower)) {
        return tool == raise ? lower : raise;
    }
    return tool;
}

Stroke TerrainBrush::start_stroke(const Pointer& /*pointer*/) {
    level_.world.update_solids();
    return {tool == TerrainTool::paint ? "Paint terrain" : "Sculpt terrain",
            [this, last = std::optional<Spot>(), height = std::optional<float>()](
                const Pointer& pointer) mutable { drag(pointer, last, height); }};
}

// A brush that is held works by the second. One that moves leaves dabs along its way, so that a
// stroke is the same unbroken line however few frames it takes.
void TerrainBrush::drag(const Pointer& pointer, std::optional<Spot>& last,
                        std::optional<float>& height) {
    const std::optional<Spot> spot = spot_under(pointer.ray);
    const std::optional<Spot> before = std::exchange(last, spot);
    if (!spot) {
        return;
    }
    height = height.value_or(spot->position.y);
    const glm::vec2 to(spot->position.x, spot->position.z);
    const glm::vec2 from = before ? glm::vec2(before->position.x, before->position.z) : to;
    const float radii = glm::distance(from, to) / radius;
    const int count = std::clamp(static_cast<int>(std::ceil(4.0F * radii)), 1, 256);
    const float seconds = std::max(pointer.seconds, 0.2F * radii) / static_cast<float>(count);

    Dab dab{tool_for(pointer), to, radius, 12.0F * strength * seconds, *height, layer};
    if (dab.tool == TerrainTool::raise || dab.tool == TerrainTool::lower) {
        dab.amount = 1.5F * radius * strength * seconds;
    } else if (dab.tool == TerrainTool::paint && pointer.control) {
        dab.amount = -dab.amount;
    }
    for (int index = 1; index <= count; ++index) {
        dab.at = glm::mix(from, to, static_cast<float>(index) / static_cast<float>(count));
        apply_dab(level_, store_, spot->terrain, dab);
    }
    if (dab.tool == TerrainTool::paint) {
        store_.publish();
    }
}

// The rings lie on the ground, at the brush's rim and where it has half its strength.
void TerrainBrush::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    constexpr int sides = 64;
    const std::optional<Spot> spot = pointer != nullptr ? spot_under(pointer->ray) : std::nullopt;
    if (!spot) {
        return;
    }
    const auto ground = std::as_const(level_.world).height_field(spot->terrain);
    const auto on_ring = [&](int side, float reach) {
        const float angle = 2.0F * half_circle * static_cast<float>(side) / sides;
        glm::vec3 point = spot->position + reach * glm::vec3(std::cos(angle), 0, std::sin(angle));
        point.y = ground->height_at({point.x, point.z}).value_or(point.y);
        return point;
    };
    for (int side = 0; side < sides; ++side) {
        sketch.line(on_ring(side, radius), on_ring(side + 1, radius),
                    {view_color::active, 1, 2.2F});
        sketch.line(on_ring(side, radius / 2), on_ring(side + 1, radius / 2),
                    {view_color::active, 0.55F, 1.2F});
    }
    sketch.point(spot->position, {view_color::active, 1.0F, 5.0F});
}

}  // namespace xeditor
