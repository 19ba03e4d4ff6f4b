// Levels made of modular kits: one that the test makes, and a real one.

#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include "collision/kit.hpp"

using test::Course;
using test::skin;
using xgame::CharacterController;
using xgame::CollisionWorld;
using xgame::Shape;
using xgame::TriangleMesh;

namespace {

constexpr glm::vec3 upwards{0, 1, 0};
constexpr float half_room = 6.0F;

glm::quat yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), upwards);
}

TriangleMesh load_piece(const char* name) {
    xgfx::Scene scene;
    const xgfx::Node node = scene.add(xgfx::import_model(test::assets() / "models" / name));
    return TriangleMesh(scene.triangles(node));
}

test::Kit load_kit() {
    return {load_piece("floor_tile_large.glb"),
            load_piece("wall.glb"),
            load_piece("wall_doorway.glb"),
            load_piece("wall_corner.glb"),
            load_piece("stairs.glb"),
            {load_piece("pillar.glb"), load_piece("table_long.glb"), load_piece("box_small.glb"),
             load_piece("chest.glb"), load_piece("barrel_large.obj")}};
}

// A room of 3 by 3 tiles. Above its walls are sheets that keep a jumper in.
void build_room(CollisionWorld& world, const test::Kit& kit, test::Random& random) {
    for (int index = 0; index < 9; ++index) {
        world.add(kit.tile, {{glm::ivec3(index % 3 - 1, 0, index / 3 - 1) * 4}});
    }
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
        const glm::quat turn = yaw(degrees);
        for (const float along : {-4.0F, 0.0F, 4.0F}) {
            world.add(kit.wall, {{turn * glm::vec3(along, 0, half_room), turn}});
        }
        world.add(Shape::box({12, 20, 0.5F}), {{turn * glm::vec3(0, 14, half_room), turn}});
    }
    world.add(kit.stairs, {{{-3.6F, 0, -half_room}}});
    world.add(kit.doorway, {{{4, 0, -2}}});
    world.add(kit.corner, {{{-3, 0, 2}, yaw(90 * static_cast<float>(random.below(4)))}});
    for (const TriangleMesh& prop : kit.props) {
        const glm::vec3 place = random.vector(-5, 5) * glm::vec3(1, 0, 1);
        world.add(prop, {{place, yaw(random.between(0, 360))}});
    }
}

// Whether the capsule, with nearly all of its skin, can go `way` from `lift` above where it is.
bool has_room(const CollisionWorld& world, const CharacterController& hero, float lift,
              const glm::vec3& way) {
    const float grown = 0.98F * skin;
    xcore::Transform place = hero.transform();
    place.position.y += lift;
    return !world.shapecast(hero.shape().rounded(grown), place, way, 1.0F);
}

// Judges by the world's own queries whether a character that stood still had a way on: along the
// floor within 60 degrees of its heading, or on to a wide and level step straight ahead.
bool could_go_on(const CollisionWorld& world, const CharacterController& hero,
                 const glm::vec3& heading) {
    const glm::vec3 normal = hero.floor().value_or(xgame::Floor{}).normal;
    for (const float degrees : {0.0F, -20.0F, 20.0F, -40.0F, 40.0F, -60.0F, 60.0F}) {
        const glm::vec3 level = yaw(degrees) * heading;
        const glm::vec3 way = level - upwards * glm::dot(level, normal) / normal.y;
        if (has_room(world, hero, 0.0F, way * 0.2F)) {
            return true;
        }
    }
    const xgame::CharacterOptions& options = hero.options();
    const float lift = options.step_height - 0.05F;
    const auto ground_ahead = [&](float distance) {
        const glm::vec3 above = hero.position() + heading * distance + upwards * lift;
        const auto hit = world.raycast({above, -upwards}, lift);
        return hit && hit->normal.y > 0.99F;
    };
    return ground_ahead(options.radius + 0.1F) && ground_ahead(2 * options.radius) &&
           has_room(world, hero, 0.0F, upwards * lift) &&
           has_room(world, hero, lift, heading * 2.0F * options.radius);
}

// Returns what went wrong in one tick, or nothing.
std::string fault_in_tick(Course& course, const glm::vec3& velocity, float seconds, bool jumps) {
    const CollisionWorld& world = course.world;
    CharacterController& hero = course.hero;
    const CharacterController before = hero;
    const bool walks = hero.grounded() && !(jumps && hero.jump(1.0F));
    hero.move(world, velocity, seconds);

    const xgame::CharacterOptions& options = hero.options();
    const glm::vec3 feet = hero.position();
    const glm::vec3 moved = feet - before.position();
    const float speed = glm::length(velocity);
    const float stride = speed * seconds;
    if (world.overlaps(hero.shape(), hero.transform())) {
        return "it is inside something";
    }
    if (std::max(std::abs(feet.x), std::abs(feet.z)) > half_room || feet.y < 0.0F ||
        (glm::length(moved) < 2 * options.radius &&
         world.raycast({before.transform().position, moved}, 1.0F))) {
        return "it tunnelled";
    }
    if (!walks || !hero.grounded()) {
        return {};
    }
    if (std::abs(moved.y) > options.step_height + 1.2F * stride + skin ||
        glm::length(glm::vec2(moved.x, moved.z)) > 2 * stride + skin) {
        return "it popped by " + test::describe(moved);
    }
    if (glm::length(hero.velocity()) > 1.01F * speed) {
        return "its velocity is " + test::describe(hero.velocity());
    }
    if (glm::length(moved) < 0.02F * stride && could_go_on(world, before, velocity / speed)) {
        return "it stuck";
    }
    return {};
}

void walk_at_random(const test::Kit& kit, test::Random& random, float step_height) {
    Course course;
    build_room(course.world, kit, random);
    const float seconds = 1.0F / std::array{20.0F, 30.0F, 60.0F, 144.0F}[random.below(4)];
    const float radius = std::array{0.3F, 0.3F, 0.25F, 0.45F}[random.below(4)];
    course.hero.set_options({.radius = radius, .step_height = step_height});
    float travelled = 0.0F;
    for (int leg = 0; leg < 24; ++leg) {
        if (leg % 8 == 0) {
            course.drop_at(random.vector(-5, 5) * glm::vec3(1, 0, 1) + upwards * 6.0F);
        }
        const float speed = std::array{0.7F, 1.5F, 4.0F, 7.0F, 14.0F}[random.below(5)];
        const glm::vec3 velocity = yaw(random.between(0, 360)) * glm::vec3(speed, 0, 0);
        const std::size_t jump_tick = random.below(200);
        for (std::size_t index = 0; index < 50; ++index) {
            const glm::vec3 start = course.hero.position();
            const std::string fault = fault_in_tick(course, velocity, seconds, index == jump_tick);
            if (!fault.empty()) {
                CAPTURE(leg, index, seconds, radius);
                FAIL_CHECK(fault << " at " << test::describe(start) << ", pushed by "
                                 << test::describe(velocity));
                return;
            }
            travelled += glm::distance(start, course.hero.position());
        }
        if (leg % 8 == 7) {
            CAPTURE(leg);
            test::check_steady_push(course, velocity, seconds);
        }
    }
    CHECK(travelled > 5.0F);
}

void walk_made_kits(int first_seed, int last_seed) {
    for (int seed = first_seed; seed <= last_seed; ++seed) {
        CAPTURE(seed);
        test::Random random(seed);
        const test::Kit kit = test::make_kit(random);
        walk_at_random(kit, random, 0.35F);
    }
}

void walk_real_kit(int first_seed, int last_seed) {
    const test::Kit kit = load_kit();
    for (int seed = first_seed; seed <= last_seed; ++seed) {
        CAPTURE(seed);
        test::Random random(seed);
        walk_at_random(kit, random, seed % 2 == 0 ? 0.35F : 0.55F);  // Its stairs rise by 0.5 m.
    }
}

// Pushed at `degrees` to a row of walls, it must slide 10 m along the floor in the time that the
// free part of its speed takes, less the `loss` in metres that notches in the wall may cost.
void check_slide_along(const TriangleMesh& wall, float degrees, int ticks, float loss) {
    CAPTURE(degrees, ticks);
    Course course;
    test::add_floor(course.world);
    for (const float along : {0.0F, 4.0F, 8.0F, 12.0F}) {
        course.world.add(wall, {{{along, 0, 0}}});
    }
    course.drop_at({0, 0, 0.85F});
    const glm::vec3 velocity = yaw(degrees) * glm::vec3(4, 0, 0);
    float highest = 0.0F;
    for (int index = 0; index < ticks; ++index) {
        course.run(velocity, 1, 10.0F / static_cast<float>(ticks) / velocity.x);
        highest = std::max(highest, course.hero.position().y);
    }
    CHECK(course.hero.position().x == Approx(10).margin(loss + 0.01));
    CHECK(highest == Approx(skin).margin(1e-4));
}

}  // namespace

TEST_CASE("A character slides along a wall and does not ride up its skirting") {
    // The heights of the skirting's front and back, and its depth.
    const glm::vec3 skirting =
        GENERATE(glm::vec3(0.25F, 0.5F, 0.25F), glm::vec3(0.15F, 0.15F, 0.1F),
                 glm::vec3(0.33F, 0.33F, 0.25F), glm::vec3(0.14F, 0.3F, 0.2F));
    CAPTURE(skirting.x);
    const TriangleMesh wall = test::KitPiece().wall(-2, 2, skirting, skirting.z).mesh();
    for (const float degrees : {10.0F, 30.0F, 60.0F, 80.0F}) {
        check_slide_along(wall, degrees, 30, 0.0F);
        check_slide_along(wall, degrees, 300, 0.0F);
    }
}

TEST_CASE("A character slides along a real kit's wall", "[assets]") {
    const TriangleMesh wall = load_piece("wall.glb");
    // It passes five notches in the skirting, each 0.2 m wide, and may lose half of that in each.
    for (const float degrees : {10.0F, 30.0F, 45.0F, 60.0F}) {
        check_slide_along(wall, degrees, 30, 0.5F);
        check_slide_along(wall, degrees, 300, 0.5F);
    }
}

TEST_CASE("A character climbs a real kit's stairs at its own speed", "[assets]") {
    Course course;
    test::add_floor(course.world);
    course.world.add(load_piece("stairs.glb"));
    course.hero.set_options({.step_height = 0.5F});
    course.drop_at({0, 0, 5});
    for (int index = 0; index < 400 && course.hero.position().z > 0.3F; ++index) {
        course.run({0, 0, -1.5F}, 1);
        REQUIRE(glm::length(course.hero.velocity()) == Approx(1.5).margin(0.15));
    }
    CHECK(course.hero.position().y == Approx(4 + skin).margin(1e-3));
}

TEST_CASE("Random walks through a bevelled kit never stick, tunnel or pop") {
    walk_made_kits(0, 5);
}

TEST_CASE("Random walks through a real kit never stick, tunnel or pop", "[assets]") {
    walk_real_kit(0, 5);
}

TEST_CASE("Many more random walks through kits never stick, tunnel or pop", "[.][long]") {
    walk_made_kits(6, 205);
    walk_real_kit(6, 205);
}
