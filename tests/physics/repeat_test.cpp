#include "yard.hpp"

#include <xcore/fields/fields.hpp>

namespace physics_test {
namespace {

// Bodies of all kinds that tumble on to a stack, a chain and a moving floor. It can be built in
// either order, which gives the colliders other handles and another tree.
struct Heap : Yard {
    Heap(std::uint64_t seed, bool is_reversed) {
        test::Random random(seed);
        const std::array shapes{Shape::box({0.5F, 0.3F, 0.7F}), Shape::sphere(0.3F),
                                Shape::cylinder(0.3F, 0.5F), Shape::capsule(0.15F, 0.9F)};
        std::vector<std::function<void()>> makers{
            [&] { solids.add(tiled_floor(8, 1.5F)); },
            [&] { solids.add(Shape::box({2, 0.4F, 2}), {{{1, 0, 0}}}); },
            [&] { sled = solids.add(Shape::box({2, 0.4F, 2}), {sled_at(0)}); }};
        for (std::uint64_t index = 0; index < bodies.size(); ++index) {
            const bool is_stacked = index < 4;
            const xcore::Transform place =
                is_stacked
                    ? xcore::Transform{{4, 0.15F + 0.3F * static_cast<float>(index), 4}}
                    : xcore::Transform{random.vector(-2, 2) + vec3(0, 4, 0), random.rotation()};
            makers.emplace_back([=, this, &shapes] {
                bodies[index] = physics.add(shapes[is_stacked ? 0 : index % 4],
                                            {.transform = place, .bounce = 0.2F, .id = index + 1});
            });
        }
        for (std::size_t index = 0; index < makers.size(); ++index) {
            makers[is_reversed ? makers.size() - 1 - index : index]();
        }
        for (std::uint64_t index = 0; index < 2; ++index) {
            const std::uint64_t link = is_reversed ? 1 - index : index;
            physics.add_joint(bodies[4 + link], bodies[5 + link], {.id = link + 1});
        }
    }

    static xcore::Transform sled_at(int step) {
        return {{-1.5F, 0, std::sin(static_cast<float>(step) / 30)}};
    }
    void play(int from, int to, float seconds = tick) {
        for (int step = from; step < to; ++step) {
            solids.set_transform(sled, sled_at(step + 1));
            physics.step(seconds);
        }
    }
    [[nodiscard]] xcore::Bytes saved() const {
        xcore::ByteWriter writer;
        for (const Body body : bodies) {
            write_fields(writer, physics.state(body));
        }
        return writer.bytes();
    }

    xgame::Collider sled;
    std::array<Body, 20> bodies;
};

}  // namespace

TEST_CASE("A run repeats exactly, also when it is rebuilt from its states on the way") {
    const int cut = GENERATE(0, 50, 130);
    Heap straight(cut, false);
    straight.play(0, cut);
    Heap loaded(cut, true);
    loaded.solids.set_transform(loaded.sled, Heap::sled_at(cut));
    loaded.physics.step(tick);  // It forgets that the colliders are new.
    const xcore::Bytes bytes = straight.saved();
    xcore::ByteReader reader(bytes);
    for (const Body body : loaded.bodies) {
        xgame::BodyState state;
        read_fields(reader, state);
        loaded.physics.set_state(body, state);
    }
    straight.play(cut, cut + 90);
    loaded.play(cut, cut + 90);
    CHECK((straight.saved() != bytes));
    CHECK((straight.saved() == loaded.saved()));
}

TEST_CASE("Thirty ticks a second give the same bits as sixty") {
    Heap slow(9, false);
    Heap quick(9, true);
    slow.run(2.0F, 1.0F / 30);
    quick.run(2.0F, 1.0F / 60);
    CHECK((slow.saved() == quick.saved()));
}

TEST_CASE_METHOD(Yard, "A steady step allocates nothing") {
    solids.add(tiled_floor(8, 1.0F));
    for (const float height : {0.5F, 1.5F}) {
        physics.add(Shape::box(vec3(1)), {.transform = {{0, height, 0}}, .can_sleep = false});
    }
    physics.add_joint(add_crate({5, 5, 0}), {}, {.motor = {1, 9}});
    physics.add_sensor(Shape::sphere(1), {});
    run(0.5F);
    CHECK(test::count_allocations([&] { run(0.5F); }) == 0);
}

}  // namespace physics_test
