// Everything lies on a grid, so that many faces coincide and many hits tie.

#include <xcore/fields/fields.hpp>
#include <xcore/geometry/height_field.hpp>
#include <xgame/collision/character_controller.hpp>

#include "kit.hpp"

#include <ctime>
#include <iostream>

namespace kit {
namespace {

glm::vec3 on_grid(xcore::Random& random, float height) {
    return {static_cast<float>(random.below(13) - 6) / 2, height,
            static_cast<float>(random.below(13) - 6) / 2};
}

void spawn_something(World& world) {
    xcore::Random& random = world.random;
    xgame::Objects& objects = world.objects;
    const int kind = random.below(8);
    const Object object = objects.spawn(Transform{on_grid(random, kind < 2 ? 1.0F : -0.25F)});
    if (kind < 2) {
        objects.add(object, Character{.solid = kind == 0});
        objects.add(object, Model{"model"});
        objects.add(object, Animation{});
    } else if (kind == 2) {
        objects.add(object, Trigger{.size = glm::vec3(2)});
    } else if (kind == 3) {
        objects.add(object, Collider{.offset = {0, -0.5F, 0}, .asset = "model"});
    } else {
        objects.add(object, Collider{.size = glm::vec3(1, kind == 4 ? 3 : 1, 1)});
    }
    if (kind == 5) {
        objects.spawn(Transform{{1, 0, 0}}, Parent{object}, Collider{});
    }
}

// One move of a game that depends only on what is saved.
void stir(World& world) {
    xcore::Random& random = world.random;
    const std::vector<Object> all = world.objects.all();
    const Object object = all[3 + random.below(static_cast<int>(all.size()) - 3)];
    const int action = random.below(12);
    if (action == 0 && all.size() > 30) {
        world.objects.kill(object);
    } else if (action == 1) {
        spawn_something(world);
    } else if (action == 2) {
        world.teleport(object, {on_grid(random, 0.25F)});
    } else if (auto* character = world.objects.find<Character>(object)) {
        character->velocity = action < 7 ? on_grid(random, 0) : glm::vec3(0);
        character->jump = action == 3 ? 0.5F : 0.0F;
        if (action == 4) {
            world.objects.get<Animation>(object).play_once("Attack");
        }
    } else {
        world.objects.get<Transform>(object).position += on_grid(random, 0) / 8.0F;
    }
}

// It stirs during the tick, after the characters have moved, and between ticks.
struct Game : World {
    struct Stirrer : System {
        explicit Stirrer(World& its_world) : System(its_world, Stage::physics) {}
        void tick(const xgame::Tick& /*tick*/) override { stir(world()); }
    };

    Game() {
        put_model(*this);
        assets.put("flat", xcore::HeightField({9, 9}, std::vector(81, 0.0F)));
        record(*this, log);
        objects.on<const Terrain, xgame::Tick>([this](Object, auto&, auto&) { stir(*this); });
    }

    void start(std::uint64_t seed) {
        random = xcore::Random(seed);
        add_floor(*this);
        add_floor(*this);
        objects.spawn(Transform{{-4, 0, -4}}, Terrain{"flat"});
        for (int index = 0; index < 40; ++index) {
            spawn_something(*this);
        }
    }

    void play(int count) {
        for (int index = 0; index < count; ++index) {
            tick({step});
            stir(*this);
        }
    }

    std::string log;
    Stirrer stirrer{*this};
};

// One game is never saved, and the other moves to a new world every few ticks.
void check_continuation(std::uint64_t seed, int loads) {
    Game steady;
    auto moving = std::make_unique<Game>();
    steady.start(seed);
    moving->start(seed);
    for (int load = 0; load < loads; ++load) {
        steady.play(1 + load % 7);
        moving->play(1 + load % 7);
        auto next = std::make_unique<Game>();
        next->log = moving->log;
        load_from_bytes(*next, save_to_bytes(*moving));
        moving = std::move(next);
    }
    steady.play(1);
    moving->play(1);
    INFO("seed " << seed);
    CHECK_THAT(steady.log, CONTAINS_TEXT("entered") && CONTAINS_TEXT("left "));
    CHECK((steady.log == moving->log));
    CHECK((save_to_bytes(steady) == save_to_bytes(*moving)));
}

}  // namespace

TEST_CASE("A world that is saved and loaded goes on bit for bit as one that is not") {
    check_continuation(GENERATE(1, 2, 3), 50);
}

TEST_CASE("So do many more worlds", "[.][long]") {
    for (std::uint64_t seed = 10; seed < 30; ++seed) {
        check_continuation(seed, 80);
    }
}

TEST_CASE("A controller that is copied by its fields goes on alike among colliders in any order") {
    xcore::Random random(GENERATE(1, 2, 3));
    std::vector<xgame::ColliderOptions> boxes;
    boxes.reserve(200);
    for (std::uint64_t user = 0; user < 200; ++user) {
        boxes.push_back({.transform = {on_grid(random, user % 9 == 0 ? 0.25F : 0)}, .user = user});
    }
    std::array<xgame::CollisionWorld, 2> worlds;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        worlds[0].add(xgame::Shape::box({2, 1, 2}), boxes[index]);
        worlds[1].add(xgame::Shape::box({2, 1, 2}), boxes[boxes.size() - 1 - index]);
    }
    xgame::CharacterController steady({0, 1, 0});
    xgame::CharacterController copied = steady;
    for (int index = 0; index < 300; ++index) {
        const glm::vec3 velocity = (on_grid(random, 0) - steady.position()) * 4.0F;
        copied = xcore::from_value<xgame::CharacterController>(xcore::to_value(copied));
        steady.move(worlds[0], velocity, step);
        copied.move(worlds[1], velocity, step);
    }
    CHECK(steady.grounded());
    CHECK(xcore::same_fields(steady, copied));
}

TEST_CASE("The cost of a tick is printed", "[.][cost]") {
    World world;
    const auto time = [&](const char* what) {
        run(world, 30);
        const std::clock_t start = std::clock();
        run(world, 100);
        std::cout << what << ": " << (std::clock() - start) * 10'000 / CLOCKS_PER_SEC << " us\n";
    };
    for (int index = 0; index < 100'000; ++index) {
        const glm::vec3 place(glm::ivec3(index % 316, 0, index / 316) * 4);
        world.objects.spawn(Transform{place}, Primitive{.size = {4, 1, 4}}, Collider{});
    }
    time("100,000 still colliders");
    for (int index = 0; index < 1000; ++index) {
        world.objects.spawn(Transform{glm::vec3(index + 9, 0.5F, 20)}, Character{});
    }
    time("and 1,000 idle characters");
    world.objects.each<Character>([](Object, Character& one) { one.velocity.z = 2; });
    time("walking");
}

}  // namespace kit
