// The camp and four ruins stand in a ring round a crossroads. The land is shaped to fit them.

#include "adventure/rules/island.hpp"

#include <algorithm>

namespace adventure {
namespace {

constexpr float ring_radius = 28.0F;

void lay_road(Island& island, glm::vec2 bend, glm::vec2 end) {
    constexpr int points = 40;
    for (int index = 0; index <= points; ++index) {
        const float share = static_cast<float>(index) / points;
        island.road.push_back(glm::mix(bend * share, glm::mix(bend, end, share), share));
    }
}

// The camp is on the side of the camera, and every gate faces that way too.
void plan(Island& island, xcore::Random& random) {
    const float first = turn / 8.0F + random.between(-0.25F, 0.25F);
    island.home = glm::round(way_of(first) * (ring_radius - 2.0F));
    lay_road(island, island.home / 2.0F + random.in_disc(6.0F), island.home);

    std::array<float, key_count + 1> fifths{1.0F, 4.0F, 2.0F, 3.0F};
    std::swap(fifths[0], fifths.at(random.below(2)));
    std::swap(fifths[1], fifths.at(1 + random.below(3)));
    std::swap(fifths[2], fifths.at(2 + random.below(2)));
    for (std::size_t index = 0; index < island.ruins.size(); ++index) {
        const float angle = first + turn * fifths.at(index) / 5.0F + random.between(-0.08F, 0.08F);
        Ruin& ruin = island.ruins.at(index);
        ruin.center = glm::round(way_of(angle) * (ring_radius + random.between(-1.0F, 2.0F)));
        ruin.half = index == key_count ? 9.0F : 6.0F + static_cast<float>(random.below(2));
        ruin.outward = ruin.center.x < ruin.center.y ? glm::vec2(1, 0) : glm::vec2(0, 1);
        lay_road(island, ruin.at_gate(8.0F), ruin.at_gate());
    }
}

float height_of(const Island& island, glm::vec2 place, std::uint32_t seed) {
    const float wildness = island.wildness(place);
    const float ragged = 2.2F * noise(place / 5.0F, seed);
    const float coast = 36.0F + 7.0F * noise(place / 17.0F, seed + 1) - glm::length(place);
    const float lagoons = 16.0F * (noise(place / 12.0F, seed + 2) + 0.3F);
    const float cove = glm::distance(place, island.home + glm::vec2(13.0F, -1.0F)) - 9.0F;
    const float inland = std::max(std::min({coast, lagoons, cove}), 3.4F - wildness) + ragged;

    const float shore = std::clamp(inland * 0.22F, -2.5F, floor_height);
    const float crags =
        glm::smoothstep(0.25F, 0.45F, noise(place / 9.0F, seed + 3) + ragged / 25.0F);
    const float hills = 0.3F + 0.3F * noise(place / 6.0F, seed + 4) + 1.9F * crags;
    const float wild =
        shore + hills * glm::smoothstep(2.0F, 6.0F, inland) * glm::smoothstep(1.5F, 4.5F, wildness);
    return glm::mix(floor_height, wild, glm::smoothstep(0.0F, 2.5F, wildness));
}

void raise_land(Island& island, std::uint32_t seed) {
    std::vector<float> heights;
    for_each_place([&](glm::vec2 place) { heights.push_back(height_of(island, place, seed)); });
    island.ground = std::make_shared<xcore::HeightField>(
        glm::ivec2(map_size), std::move(heights),
        xcore::HeightFieldOptions{.origin = raised(map_corner + 0.5F)});

    for_each_place([&](glm::vec2 place) {
        const glm::ivec2 cell = Island::cell_of(place);
        const auto [lowest, highest] = island.ground->height_range({cell - 1, cell + 2});
        if (island.on_ground(place).y < 0.0F || highest - lowest > 1.1F) {
            island.paths.set_cost(cell, xgame::impassable);
        }
    });
}

void put(Island& island, PropKind kind, glm::vec2 place, int courses = 3) {
    const auto variant = static_cast<int>(3.99F * scramble(glm::round(place), island.seed));
    island.props.push_back({kind, glm::round(place), courses, variant});
    island.paths.set_cost(Island::cell_of(island.props.back().place), xgame::impassable);
}

void build_walls(Island& island, const Ruin& ruin, std::uint32_t seed) {
    for_each_place([&](glm::vec2 place) {
        const float from_gate = glm::distance(place, ruin.at_gate());
        if (std::abs(ruin.distance(place)) > 0.5F || from_gate < 1.5F) {
            return;
        }
        const glm::vec2 offset = place - ruin.center;
        if (from_gate < 2.5F || std::abs(offset.x) == std::abs(offset.y)) {
            put(island, PropKind::tower, place, 9);
            return;
        }
        // The near walls have crumbled more, which shows the court.
        const float usual = std::max(offset.x, offset.y) == ruin.half ? 3.9F : 6.3F;
        const float courses = usual + 2.2F * noise(place / 2.5F, seed);
        put(island, PropKind::wall, place, std::clamp(static_cast<int>(courses), 3, 7));
    });
}

void furnish(Island& island, const Ruin& ruin, xcore::Random& random) {
    for (const float side : {-1.0F, 1.0F}) {
        put(island, PropKind::brazier, ruin.at_gate(2.0F, 3.0F * side));
        put(island, PropKind::brazier, ruin.altar() + ruin.sideways() * 3.0F * side - ruin.outward);
        for (int depth = 3; depth < static_cast<int>(2.0F * ruin.half) - 4; depth += 3) {
            const glm::vec2 place =
                ruin.at_gate(-static_cast<float>(depth), (ruin.half - 3.0F) * side);
            const bool is_lit = ruin.half > 8.0F && depth == 6;
            put(island, is_lit ? PropKind::brazier : PropKind::column, place, 3 + random.below(5));
        }
    }
}

void build_camp_and_crossroads(Island& island, xcore::Random& random) {
    put(island, PropKind::campfire, island.home + glm::vec2(2, 0));
    put(island, PropKind::tent, island.home + glm::vec2(-4, 1));
    const glm::ivec2 tent = Island::cell_of(island.props.back().place);
    island.paths.set_costs({tent, tent + 2}, xgame::impassable);
    for (const glm::vec2 offset : {glm::vec2(-3, 4), {-2, 4}, {2, -4}}) {
        put(island, PropKind::barrel, island.home + offset);
    }

    put(island, PropKind::brazier, {0.0F, 0.0F});
    constexpr int columns = 12;
    for (int index = 0; index < columns; ++index) {
        const glm::vec2 place = way_of(turn * static_cast<float>(index) / columns) * 5.0F;
        if (island.road_distance(place) > 1.4F) {
            put(island, PropKind::column, place, 3 + random.below(5));
        }
    }
}

bool is_far_from_fire(const Island& island, glm::vec2 place) {
    return std::ranges::none_of(island.props, [place](const Prop& prop) {
        const bool burns = prop.kind == PropKind::brazier || prop.kind == PropKind::campfire;
        return burns && glm::distance(prop.place, place) < 10.0F;
    });
}

void fill_the_wild(Island& island, xcore::Random& random, std::uint32_t seed) {
    for_each_place([&](glm::vec2 place) {
        const float height = island.on_ground(place).y;
        if (height < -0.5F || island.wildness(place) < 0.3F) {
            return;
        }
        const float wildness = island.wildness(place);
        const bool hides_camp = glm::distance(place, island.home + 3.0F) < 7.0F;
        const float forest = glm::smoothstep(-0.3F, 0.5F, noise(place / 8.0F, seed));
        if (wildness < 1.0F) {
            if (island.road_distance(place) < 3.0F && is_far_from_fire(island, place)) {
                put(island, PropKind::brazier, place);
            }
        } else if (random.chance(island.is_open(place) ? 0.015F : 0.06F)) {
            put(island, PropKind::rock, place, 1 + random.below(3));
        } else if (height > 0.5F && wildness > 1.8F && !hides_camp &&
                   random.chance(0.015F + 0.11F * forest)) {
            const bool is_pine = noise(place / 11.0F, seed + 1) + height > 1.1F;
            put(island, is_pine ? PropKind::pine : PropKind::oak, place, 6 + random.below(4));
        }
    });
}

void close_what_is_out_of_reach(Island& island) {
    xgame::PathGrid reached(island.paths.options());
    reached.set_costs({{0, 0}, glm::ivec2(map_size)}, xgame::impassable);
    std::vector<glm::ivec2> frontier{Island::cell_of(island.home)};
    while (!frontier.empty()) {
        const glm::ivec2 cell = frontier.back();
        frontier.pop_back();
        if (reached.cost(cell) != island.paths.cost(cell)) {
            reached.set_cost(cell, island.paths.cost(cell));
            for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                frontier.push_back(cell + step);
            }
        }
    }
    island.paths = std::move(reached);
}

}  // namespace

float Island::road_distance(glm::vec2 point) const {
    float nearest = FLT_MAX;
    for (const glm::vec2 middle : road) {
        nearest = std::min(nearest, glm::dot(point - middle, point - middle));
    }
    return std::sqrt(nearest);
}

float Island::ruin_distance(glm::vec2 point) const {
    float nearest = FLT_MAX;
    for (const Ruin& ruin : ruins) {
        nearest = std::min(nearest, ruin.distance(point));
    }
    return nearest;
}

float Island::wildness(glm::vec2 point) const {
    return std::min({road_distance(point) - 2.0F, ruin_distance(point) - 1.5F,
                     glm::distance(point, home) - 4.5F, glm::length(point) - 5.5F});
}

void for_each_place(const std::function<void(glm::vec2 place)>& visit) {
    for (int z = -map_size / 2; z < map_size / 2; ++z) {
        for (int x = -map_size / 2; x < map_size / 2; ++x) {
            visit(glm::vec2(x, z));
        }
    }
}

Island make_island(std::uint32_t seed) {
    xcore::Random random(seed);
    while (true) {
        const auto noise_seed = static_cast<std::uint32_t>(random.below(1 << 20));
        Island island{.seed = seed};
        plan(island, random);
        raise_land(island, noise_seed);
        for (const Ruin& ruin : island.ruins) {
            build_walls(island, ruin, noise_seed + 5);
            furnish(island, ruin, random);
        }
        build_camp_and_crossroads(island, random);
        fill_the_wild(island, random, noise_seed + 6);
        close_what_is_out_of_reach(island);
        if (std::ranges::all_of(island.ruins,
                                [&](const Ruin& ruin) { return island.is_open(ruin.altar()); })) {
            return island;
        }
    }
}

}  // namespace adventure
