// The computer player. It gives the same orders as a person, once in each tick, so that neither
// the camera nor the frame rate changes its game.

#include "adventure/rules/world.hpp"

namespace adventure {

Orders autoplay(World& world) {
    const Object hero = world.hero();
    const glm::vec3 here = world.place(hero);
    const auto& fighter = world.objects.get<const Fighter>(hero);

    // His foe is the nearest of those that are after him, and that he can get at.
    std::optional<glm::vec3> foe;
    float nearest = 9.0F;
    world.objects.each<const Monster>([&](Object object, const Monster& monster) {
        const glm::vec3 place = world.place(object);
        const float distance = glm::distance(here, place);
        if (monster.hunt_seconds > 0.0F && distance < nearest && world.is_in_sight(here, place) &&
            (distance < fighter.reach || world.navigation.mesh().can_walk_straight(here, place))) {
            foe = place;
            nearest = distance;
        }
    });

    auto* memory = world.objects.find<Autoplayer>(hero);
    bool& is_wounded =
        (memory != nullptr ? *memory : world.objects.add(hero, Autoplayer{})).is_wounded;
    const float least_health = foe ? 0.45F : 0.7F;
    is_wounded = fighter.health_share() < (is_wounded ? 0.95F : least_health);

    // Wounded, he rests, and runs for home if he is not left in peace.
    const glm::vec3 home = world.island.on_ground(world.island.home);
    if (is_wounded && (foe || fighter.since_hurt < 1.0F) && glm::distance(here, home) > 2.0F) {
        return {.destination = world.way_to(home)};
    }
    const bool stays = is_wounded || nearest < fighter.reach;
    return {.destination = stays ? here : foe.value_or(world.goal()),
            .attack = nearest < fighter.reach + 1.0F};
}

}  // namespace adventure
