#include "examples/shell.hpp"

using test::Shell;

namespace {

// How a picture differs from the one without effects. Counts are of pixels that changed clearly.
struct Change {
    int brighter = 0;
    int darker = 0;
    int in_top_third = 0;
    int in_bottom_third = 0;
    float sharpness = 0.0F;  // The squared steps between neighbours, as a share of those before.
};

Change change_between(const mingl::Image& before, const mingl::Image& after) {
    const auto grey = [](const mingl::Image& image, int x, int y) {
        return glm::dot(glm::vec3(image.pixel({x, y})), glm::vec3(255.0F / 3.0F));
    };
    const glm::ivec2 size = before.size();
    Change change;
    glm::vec2 steps(0.0F);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 1; x < size.x; ++x) {
            const glm::vec2 here(grey(before, x, y), grey(after, x, y));
            const glm::vec2 step = here - glm::vec2(grey(before, x - 1, y), grey(after, x - 1, y));
            steps += step * step;
            if (std::abs(here.y - here.x) > 6.0F) {
                ++(here.y > here.x ? change.brighter : change.darker);
                change.in_top_third += 3 * y < size.y ? 1 : 0;
                change.in_bottom_third += 3 * y >= 2 * size.y ? 1 : 0;
            }
        }
    }
    change.sharpness = steps.y / steps.x;
    return change;
}

}  // namespace

TEST_CASE_METHOD(Shell, "In the first frame of effects, each one alone does what its name says") {
    const mingl::Image none = picture_from("effects --only none");
    const auto only = [&](const std::string& name) {
        return change_between(none, picture_from("effects --only " + name));
    };
    const Change bloom = only("bloom");
    CHECK(bloom.brighter > std::max(300, 5 * bloom.darker));
    const Change occlusion = only("occlusion");
    CHECK(occlusion.darker > std::max(300, 5 * occlusion.brighter));
    CHECK(only("antialiasing").sharpness < 0.9F);
    CHECK(only("depth-of-field").sharpness < 0.95F);  // Its circles are about a pixel here.
    const Change particles = only("particles");
    CHECK(particles.brighter > 100);

    // The orrery is in the middle third, and the floor is in the bottom one.
    const Change motion = only("motion-blur");
    CHECK(motion.brighter + motion.darker > 30);
    CHECK(motion.in_bottom_third == 0);
    for (const char* name : {"reflections", "decals"}) {
        const Change change = only(name);
        CAPTURE(name);
        CHECK(change.in_bottom_third > std::max(200, 5 * change.in_top_third));
    }
}

TEST_CASE_METHOD(Shell, "With everything on, runs of effects repeat exactly") {
    const mingl::Image first = picture_from("effects --frames 2");
    CHECK(std::ranges::equal(first.pixels(), picture_from("effects --frames 2").pixels()));
}

TEST_CASE_METHOD(Shell, "On the old tiers the fires of effects still burn") {
    const std::string command = std::string("effects --tier ") + GENERATE("gl2", "fixed");
    CHECK(change_between(picture_from(command + " --only none"), picture_from(command)).brighter >
          100);
}

TEST_CASE_METHOD(Shell, "effects lists the names that it knows when it is given another") {
    check_failure("effects --only blur", 2,
                  "none, bloom, occlusion, antialiasing, depth-of-field, motion-blur, reflections, "
                  "particles or decals");
}
