#include <xcore/geometry/height_field.hpp>

#include "kit.hpp"

namespace kit {

TEST_CASE("A collider takes the shape of the primitive or the model, and follows a reload") {
    World world;
    put_model(world);
    const Object ball = world.objects.spawn(
        Transform{{10, 0, 0}}, Primitive{PrimitiveShape::sphere, {2, 4, 2}}, Collider{});
    const Object whole = world.objects.spawn(Transform{}, Model{"model"}, Collider{});
    const Object node = world.objects.spawn(Transform{{20, 0, 0}}, Model{"model", 1}, Collider{});
    CHECK(height_under(world, 10.6F, 0) == Approx(2 * 0.8).margin(1e-3));
    CHECK(height_under(world, 0.9F, 0.9F) == Approx(1));
    CHECK(height_under(world, 20, 0) == Approx(0).margin(1e-5));
    CHECK(world.object_of(world.collider_of(node)) == node);
    const auto positions = [&] {
        const auto mesh = collider_geometry(world, whole).value_or(ColliderGeometry()).mesh;
        return mesh ? mesh->positions().data() : nullptr;
    };
    const glm::vec3* shared = positions();
    CHECK((shared != nullptr && shared == positions()));

    world.objects.get<Primitive>(ball).shape = PrimitiveShape::box;
    CHECK(height_under(world, 10.6F, 0) == Approx(2));
    put_model(world, 3);
    run(world, 1);
    CHECK(height_under(world, 0, 0) == Approx(3));
}

TEST_CASE("A collider that cannot be made gives a warning, and comes back when it can") {
    World world;
    const test::LogCapture log;
    world.objects.spawn(Transform{{5, 0, 0}}, Model{"absent.xmodel"}, Collider{});
    const Object crate = world.objects.spawn(Name{"crate"}, Transform{{NAN, 0, 0}}, Collider{});
    run(world, 1);
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("absent.xmodel") && CONTAINS_TEXT("'crate' has no collider"));
    CHECK(height_under(world, 5, 0) == Approx(0.5));  // The placeholder is a box of 1 m.
    world.objects.get<Transform>(crate).position.x = 0;
    CHECK(height_under(world, 0, 0) == Approx(0.5));
}

TEST_CASE("A character walks, turns, jumps, and is teleported by its transform") {
    World world;
    const Object floor = add_floor(world);
    const Object hero = world.objects.spawn(Transform{}, Character{});
    world.objects.spawn(Transform{{0, 1, 0}}, Parent{hero}, Collider{});
    auto& character = world.objects.get<Character>(hero);
    auto& place = world.objects.get<Transform>(hero);
    run(world, 8);
    character.velocity = {2, 0, 0};
    run(world, 64);
    CHECK_NEAR(place.position, glm::vec3(2, 0.002F, 0), 1e-3F);
    CHECK_NEAR(place.rotation * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0), 1e-4F);
    CHECK(character.floor == floor);
    character.jump = 1.0F;
    run(world, 29);  // The top is reached after the root of 2 / 9.81 seconds.
    CHECK(place.position.y == Approx(1.002).margin(1e-3));
    place.position = {0, 10, 0};
    run(world, 32);
    CHECK(place.position.y == Approx(10 - 9.81 / 8).margin(1e-3));
    character.velocity.x = NAN;
    CHECK_ERROR(run(world, 1), invalid_argument, "cannot move the object with the id 2");
}

TEST_CASE("A resting character is carried by its floor, and falls when that goes") {
    World world;
    const Object floor = add_floor(world);
    const Object hero = world.objects.spawn(Transform{}, Character{});
    run(world, 20);
    world.objects.get<Transform>(floor).position.x += 0.1F;
    run(world, 20);
    CHECK(world.world_transform(hero).position.x == Approx(0.1));
    world.teleport(floor, {{0.3F, -0.5F, 0}});
    run(world, 20);
    CHECK(world.world_transform(hero).position.x == Approx(0.1));
    world.kill(floor);
    run(world, 1);
    CHECK_FALSE(world.objects.get<Character>(hero).grounded());
}

TEST_CASE("A trigger tells both sides of characters and moving colliders, by layer") {
    World world;
    std::string log;
    record(world, log);
    add_floor(world);
    const Object trigger = world.objects.spawn(Transform{}, Trigger{.layers = 1});
    const Object hero = world.objects.spawn(Transform{}, Character{});
    world.objects.spawn(Transform{}, Character{.layers = 2});
    const Object crate = world.objects.spawn(Transform{{5, 0, 0}}, Collider{});
    run(world, 3);
    CHECK(std::exchange(log, "") == "2: 3 entered 2\n3: 3 entered 2\n");
    world.kill(hero);
    world.objects.get<Transform>(crate).position.x = 0.9F;
    run(world, 3);
    CHECK(std::exchange(log, "") == "2: 0 left 2\n2: 5 entered 2\n5: 5 entered 2\n");
    world.kill(trigger);
    run(world, 3);
    CHECK(log == "5: 5 left 0\n");
}

TEST_CASE("A visit never begins if an earlier handler has killed either side") {
    World world;
    std::string log;
    record(world, log);
    add_floor(world);
    const bool is_trap = GENERATE(false, true);
    const bool looks = GENERATE(false, true);
    world.objects.on<const Trigger, Entered>([&](Object self, auto&, const Entered& message) {
        world.kill(is_trap ? message.visitor : self);
        if (looks) {
            world.update_solids();
        }
    });
    world.objects.spawn(Transform{}, Trigger{});
    world.objects.spawn(Transform{}, Character{});
    is_trap ? world.objects.spawn(Transform{}, Trigger{})
            : world.objects.spawn(Transform{}, Character{});
    run(world, 3);
    CHECK(log == (is_trap ? "2: 3 entered 2\n2: 0 left 2\n"
                          : "2: 3 entered 2\n3: 3 entered 0\n3: 3 left 0\n"));
}

TEST_CASE("Colliders follow a chain of 5,000 parents, also through an uneven scale") {
    World world;
    const Object top = world.objects.spawn(Transform{.scale = {2, 1, 1}});
    const auto turn = [](float degrees) {
        return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0));
    };
    Object last = world.objects.spawn(Transform{.rotation = turn(45)}, Parent{top});
    last = world.objects.spawn(Transform{.rotation = turn(-45)}, Parent{last});
    for (int link = 0; link < 5000; ++link) {
        last = world.objects.spawn(Transform{{1, 0, 0}}, Parent{last}, Collider{});
    }
    run(world, 1);
    world.objects.get<Transform>(top).position.y = 3;
    CHECK(world.world_transform(last).position.x == Approx(10'000).margin(0.5));
    CHECK(height_under(world, 9'999, 0) == Approx(3.5));
}

TEST_CASE("A terrain is solid where its object and its scale put it") {
    test::TempFolder folder;
    folder.write("hill.r16", std::string_view("\0\0\xff\xff\0\0\xff\xff", 8));
    // Two rows of the greys 0 and 255, in a stored block. stb does not look at the checksums.
    using namespace std::string_view_literals;
    folder.write("hill.png",
                 "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2\x08\0\0\0\0...."
                 "\0\0\0\x11IDAT\x78\x01\x01\x06\0\xf9\xff\0\0\xff\0\0\xff........"
                 "\0\0\0\0IEND...."sv);
    folder.write("odd.raw", "abcdef"sv);
    World world({.mounts = {folder.path()}});
    world.assets.put("made", xcore::HeightField({2, 2}, {0, 1, 0, 1}));
    const Object ground = world.objects.spawn(
        Transform{{10, 1, 0}}, Terrain{GENERATE("hill.r16", "hill.png", "made"), {4, 8, 4}});
    CHECK(height_under(world, 11, 2) == Approx(1 + 8.0 / 4));
    world.objects.get<Transform>(ground).position.y = 2;
    CHECK(world.height_field(ground)->height_at({11, 2}).value_or(0) == Approx(4));

    // The same rows with 16 bits, where the brighter grey is 0x4001.
    folder.write("fine.png",
                 "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2\x10\0\0\0\0...."
                 "\0\0\0\x15IDAT\x78\x01\x01\x0a\0\xf5\xff\0\0\0\x40\x01\0\0\0\x40\x01........"
                 "\0\0\0\0IEND...."sv);
    world.objects.get<Terrain>(ground) = {"fine.png", {4, 65535, 4}};
    CHECK(world.height_field(ground)->height_at({12, 2}).value_or(0) ==
          Approx(2 + 0x4001 / 2.0).margin(0.01).epsilon(0));

    const test::LogCapture log;
    world.objects.get<Terrain>(ground).heightmap = "odd.raw";
    run(world, 1);
    CHECK_THAT(log.text(), CONTAINS_TEXT("no square"));
}

}  // namespace kit
