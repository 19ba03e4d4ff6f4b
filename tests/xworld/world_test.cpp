#include "kit.hpp"

namespace kit {
namespace {

class Marker : public System {
public:
    Marker(World& its_world, Stage stage, std::string& log, char mark)
        : System(its_world, stage), log_(log), mark_(mark) {}

    void tick(const xgame::Tick& /*tick*/) override { log_ += mark_; }
    using System::world;

private:
    std::string& log_;
    char mark_;
};

}  // namespace

TEST_CASE("Systems run by stage, and may outlive their world") {
    std::string log;
    auto world = std::make_unique<World>();
    const Marker last(*world, Stage::last, log, 'c');
    const Marker first(*world, Stage::steering, log, 'a');
    {
        const Marker middle(*world, Stage::physics, log, 'b');
        run(*world, 1);
    }
    run(*world, 1);
    CHECK(log == "abcac");
    CHECK(world->seconds() == 2.0 / 64);
    CHECK_ERROR(world->tick({-1.0F}), invalid_argument, "cannot last");
    world.reset();
    CHECK_ERROR(first.world(), invalid_handle, "destroyed");
}

TEST_CASE("A name finds the oldest object that has it now") {
    World world;
    const Object first = world.objects.spawn(Name{"door"});
    const Object second = world.objects.spawn(Name{"door"});
    CHECK(world.find("door") == first);
    world.objects.get<Name>(first).text = "gate";
    CHECK(world.find("door") == second);
    world.objects.get<Name>(first).text = "door";
    run(world, 1);
    CHECK(world.find("door") == first);
    world.objects.get<Name>(first).text = "gate";
    world.kill(second);
    CHECK_FALSE(world.find("door"));
    CHECK_ERROR(world.get("gat"), not_found, "gate");
}

TEST_CASE("A child follows its parents, and dies with them") {
    World world;
    const glm::quat quarter = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0));
    const Object root = world.objects.spawn();
    const Object parent =
        world.objects.spawn(Transform{{5, 0, 0}, quarter, {2, 2, 2}}, Parent{root});
    const Object child = world.objects.spawn(Transform{{0, 0, 1}}, Parent{parent}, Collider{});
    CHECK_NEAR(world.world_transform(child).position, glm::vec3(7, 0, 0), 1e-5F);
    CHECK(height_under(world, 7, 0) == Approx(1));
    world.objects.get<Transform>(parent).position.y = 3;
    CHECK(height_under(world, 7, 0) == Approx(4));
    world.set_world_transform(child, {{5, 3, 4}});
    CHECK_NEAR(world.objects.get<Transform>(child).position, glm::vec3(-2, 0, 0), 1e-5F);
    CHECK(world.children(parent) == std::vector{child});

    world.objects.kill(GENERATE(true, false) ? root : parent);
    world.objects.spawn(Transform{});
    run(world, 1);
    CHECK_FALSE(world.objects.alive(child));
    CHECK(world.solids.size() == 0);
}

TEST_CASE("A circle of parents is broken with an error, but swapping two is no circle") {
    World world;
    const test::LogCapture log;
    const Object hen = world.objects.spawn(Name{"hen"});
    const Object egg = world.objects.spawn(Name{"egg"}, Parent{hen});
    run(world, 1);
    world.objects.add(hen, Parent{egg});
    world.objects.get<Parent>(egg).object = {};
    run(world, 1);
    CHECK(log.text().empty());
    world.objects.get<Parent>(egg).object = hen;
    CHECK_ERROR(world.world_transform(egg), invalid_argument, "circle");
    run(world, 1);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'egg' cannot have the object 'hen' as its parent"));
    CHECK(world.children(egg) == std::vector{hen});
}

TEST_CASE("A steady tick allocates nothing") {
    World world;
    world.assets.set_watching(false);
    put_model(world);
    add_floor(world);
    world.objects.spawn(Transform{}, Trigger{.size = glm::vec3(30)});
    world.objects.spawn(Transform{}, Character{.solid = true, .velocity = {1, 0, 0}},
                        Model{"model"}, Animation{});
    run(world, 100);
    CHECK(test::count_allocations([&] { run(world, 100); }) == 0);
}

}  // namespace kit
