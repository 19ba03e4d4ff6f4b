#include "collision/courses.hpp"

using test::add_box;
using test::add_floor;
using test::Course;
using test::tick;
using xgame::CharacterContact;
using xgame::Collider;

namespace {

std::vector<Collider> touched_by(const xgame::CharacterController& hero) {
    std::vector<Collider> colliders;
    for (const CharacterContact& contact : hero.contacts()) {
        colliders.push_back(contact.collider);
    }
    return colliders;
}

}  // namespace

TEST_CASE("A character reports its floor and the wall that it runs into, once each") {
    Course course;
    const Collider floor = add_floor(course.world);
    const Collider wall =
        course.world.add(xgame::triangulate(xgame::Shape::box({2, 9, 90})), {{{2, 0, 0}}});
    course.drop_at({0, 0, 0});
    CHECK(touched_by(course.hero) == std::vector{floor});
    course.run({GENERATE(3.0F, 50.0F), 0, 20}, 30);
    REQUIRE(touched_by(course.hero) == std::vector{floor, wall});
    const std::span<const CharacterContact> contacts = course.hero.contacts();
    CHECK_NEAR(contacts[0].normal, glm::vec3(0, 1, 0), 1e-5F);
    CHECK(contacts[0].position.y == Approx(0).margin(1e-5));
    CHECK_NEAR(contacts[1].normal, glm::vec3(-1, 0, 0), 1e-5F);
    CHECK(contacts[1].position.x == Approx(1));
    CHECK(contacts[1].position.z == Approx(10 - 20 * tick).margin(1e-3));

    course.run({-1, 0, 0}, 1);
    CHECK(touched_by(course.hero) == std::vector{floor});
    course.hero.teleport({0, 5, 0});
    CHECK(course.hero.contacts().empty());
}

TEST_CASE("A character reports the ceiling that it jumps into, and nothing in the air") {
    Course course;
    add_floor(course.world);
    const Collider ceiling = add_box(course.world, {-9, 2, -9}, {9, 3, 9});
    course.drop_at({0, 0, 0});
    course.hero.jump(1);
    course.run({}, 2);
    CHECK(course.hero.contacts().empty());
    course.run({}, 1);
    REQUIRE(touched_by(course.hero) == std::vector{ceiling});
    CHECK_NEAR(course.hero.contacts()[0].position, glm::vec3(0, 2, 0), 1e-5F);
    CHECK_NEAR(course.hero.contacts()[0].normal, glm::vec3(0, -1, 0), 1e-5F);
}

TEST_CASE("A character does not report what it only looked at for a step or for ground") {
    Course course;
    const Collider floor = add_box(course.world, {-9, -1, -9}, {0, 0, 9});
    const Collider below = add_box(course.world, {0, -1, -9}, {9, -0.45F, 9});
    const Collider step = add_box(course.world, {-9, 0, -9}, {-2, 0.2F, 9});
    add_box(course.world, {-9, 2.1F, -9}, {0, 3, 9});
    course.drop_at({-3, 0.2F, 0});
    CHECK(touched_by(course.hero) == std::vector{step});
    course.run({2, 0, 0}, 60);
    for (const float speed : {-2.0F, 2.0F}) {
        for (int index = 0; index < (speed < 0 ? 60 : 150); ++index) {
            course.run({speed, 0, 0}, 1);
            for (const Collider collider : touched_by(course.hero)) {
                const bool is_down = course.hero.position().y < -0.44F;
                REQUIRE((collider == floor || collider == step || (collider == below && is_down)));
            }
        }
    }
    CHECK(touched_by(course.hero) == std::vector{below});
}

TEST_CASE("A character reports what pushes it, and allocates nothing") {
    const float speed = GENERATE(1.0F, 40.0F);
    Course course;
    const Collider floor = add_floor(course.world);
    const Collider wall = add_box(course.world, {-0.51F, 0, -9}, {-0.31F, 9, 9});
    course.drop_at({0, 0, 0});
    const auto push = [&] {
        course.world.set_transform(wall, {{speed * tick - 0.41F, 4.5F, 0}});
        course.hero.move(course.world, {}, tick);
    };
    CHECK(test::count_allocations(push) == 0);
    REQUIRE(touched_by(course.hero) == std::vector{wall, floor});
    CHECK_NEAR(course.hero.contacts()[0].normal, glm::vec3(1, 0, 0), 1e-5F);
    CHECK(course.hero.contacts()[0].position.x == Approx(speed * tick - 0.31F).margin(1e-5));
}

TEST_CASE("A character that crosses 30 colliders in a tick reports the first 16") {
    Course course;
    std::vector<Collider> tiles(30);
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        const auto x = static_cast<float>(index);
        tiles[index] = add_box(course.world, {x, -1, -1}, {x + 1, 0, 1});
    }
    course.drop_at({0.5F, 0, 0});
    course.run({29, 0, 0}, 1, 1.0F);
    tiles.resize(16);
    CHECK(touched_by(course.hero) == tiles);
}
