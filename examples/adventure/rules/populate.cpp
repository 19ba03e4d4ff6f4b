// Turns the plan of an island into objects.

#include "adventure/rules/world.hpp"

namespace adventure {
namespace {

void add_ground(World& world) {
    const Island& island = world.island;
    world.objects.spawn(Voyage{.seed = island.seed}, xworld::Relevance{.priority = 100.0F});
    world.make("island.json", {});

    // The surf is wherever a walk in from the map's edge first meets land.
    constexpr int beaches = 14;
    for (int beach = 0; beach < beaches; ++beach) {
        const glm::vec2 way = way_of(turn * static_cast<float>(beach) / beaches);
        glm::vec2 place = way * (map_size / 2.0F - 2.0F);
        while (island.on_ground(place).y <= 0.0F) {
            place -= way;
        }
        world.make("props/surf.json", {raised(place)});
    }
}

void add_prop(World& world, const Prop& prop) {
    const glm::vec3 foot = world.island.on_ground(prop.place);
    if (prop.kind == PropKind::brazier || prop.kind == PropKind::campfire) {
        world.make(prop.kind == PropKind::brazier ? "props/brazier.json" : "props/campfire.json",
                   {foot});
        return;
    }
    const float heading = prop.kind >= PropKind::pine ? world.random.between(0.0F, turn) : 0.0F;
    const xworld::Collider wall{.size = glm::vec3(1.0F, prop.height(), 1.0F),
                                .offset = up(prop.height() / 2.0F),
                                .layers = masonry_layer};
    const xworld::Collider post{.shape = xworld::ColliderShape::cylinder,
                                .size = glm::vec3(0.9F, 4.0F, 0.9F),
                                .layers = obstacle_layer};
    world.objects.spawn(Transform{foot, facing(heading)}, xworld::Model{prop.model(), 0},
                        prop.is_masonry() ? wall : post);
}

void add_ruins(World& world) {
    const Island& island = world.island;
    const std::array<std::string, key_count + 1> colors{"purple", "red", "green", "blue"};
    for (int index = 0; index <= key_count; ++index) {
        const Ruin& ruin = island.ruins.at(index);
        const glm::quat outward = facing(heading_of(ruin.outward));
        const Transform gate{island.on_ground(ruin.at_gate()), outward};
        const glm::vec3 altar = island.on_ground(ruin.altar());
        world.objects.spawn(gate, xworld::Model{"art/" + colors.at(index) + "_arch"});
        world.objects.spawn(
            Transform{raised(ruin.center, 4.5F)},
            xworld::Reverb{glm::vec3(2 * ruin.half, 9, 2 * ruin.half), 1.4F, 0.25F});
        if (index > 0) {
            world.make("props/" + colors.at(index) + "_gate.json", gate);
        }
        if (index < key_count) {
            world.objects.spawn(Transform{altar}, xworld::Model{"art/dais"});
            world.make("items/" + colors.at(index + 1) + "_key.json", {altar});
        } else {
            world.make("props/entrance.json", {altar, outward});
            xworld::load_level(world, "dungeon.json",
                               {.transform = {raised(ruin.center, dungeon_height)}});
        }
    }
    world.make("items/shield.json", {island.on_ground(island.ruins[0].at_gate(-2.0F))});
    world.make("items/axe.json", {island.on_ground(island.ruins[2].at_gate(-2.0F))});
}

void add_monsters(World& world) {
    const Island& island = world.island;
    const auto add = [&](const std::string& species, glm::vec2 lair, float spread) {
        const glm::vec2 place = lair + world.random.in_disc(spread);
        const glm::vec2 beside = lair + world.random.in_disc(0.2F);
        world.make("monsters/" + species + ".json",
                   {island.on_ground(island.paths.is_clear(lair, place, 0.4F) ? place : beside)});
    };

    // Each ruin has more of this list than the one before.
    const std::array guards{"skeleton", "goblin",   "skeleton", "warlock",  "goblin",
                            "skeleton", "ogre",     "warlock",  "skeleton", "skeleton",
                            "goblin",   "skeleton", "warlock",  "ogre"};
    std::size_t strength = 5;
    for (const Ruin& ruin : island.ruins) {
        for (std::size_t index = 0; index < strength; ++index) {
            const float share = static_cast<float>(index) / static_cast<float>(strength);
            add(guards.at(index),
                ruin.at_gate(-4.0F - share * (2.0F * ruin.half - 11.0F),
                             index % 2 == 0 ? 2.0F : -2.0F),
                2.5F);
        }
        strength += 3;
    }

    // The packs keep apart, but less and less so, in case the island is small.
    const std::array packs{"goblin", "goblin", "goblin",  "skeleton", "skeleton", "warlock",
                           "goblin", "goblin", "warlock", "goblin",   "goblin",   "ogre"};
    std::vector<glm::vec2> lairs;
    for (float gap = 12.0F; lairs.size() < 14; gap -= 0.01F) {
        const glm::vec2 lair = glm::round(world.random.in_disc(42.0F));
        const auto is_near = [&](glm::vec2 other) { return glm::distance(lair, other) < gap; };
        if (island.is_open(lair) && island.ruin_distance(lair) > 2.0F &&
            glm::distance(lair, island.home) > 18.0F && std::ranges::none_of(lairs, is_near)) {
            for (std::size_t member = 0; member < 3; ++member) {
                add(packs.at((3 * lairs.size() + member) % packs.size()), lair, 2.5F);
            }
            lairs.push_back(lair);
        }
    }
}

}  // namespace

void populate(World& world) {
    const Island& island = world.island;
    add_ground(world);
    world.make("camp.json", {island.on_ground(island.home)});
    world.objects.spawn(xworld::Name{"crossroads"}, Transform{island.on_ground({2.0F, 2.0F})});
    add_hero(world, 0);
    for (const Prop& prop : island.props) {
        add_prop(world, prop);
    }
    add_ruins(world);
    add_monsters(world);
    world.objects.broadcast(SetOut{});
}

}  // namespace adventure
