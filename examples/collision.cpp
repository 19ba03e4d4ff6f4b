// Convex shapes with their Minkowski difference, and a course for the character controller.

#include "collision/course.hpp"
#include "collision/shape_pair.hpp"

#include <cstdio>
#include <utility>

namespace {

using examples::Course;
using mingl::Key;

constexpr const char* usage = R"(usage: collision [--course] [--report] [FLAGS]

Shows two shapes beside their Minkowski difference. Tab changes to a course with slopes, stairs and
a lift, which the character tours until you take over.

  --course               Start on the course.
  --report               Draw nothing. Tour the course once, and print each stop.)";

// Up the screen is forwards.
glm::vec3 heading_from(const mingl::Input& input, const xgfx::Camera& camera) {
    const auto held = [&input](Key letter, Key arrow) {
        return input.held(letter) || input.held(arrow) ? 1.0F : 0.0F;
    };
    const glm::vec3 right = camera.rotation * glm::vec3(1, 0, 0);
    const glm::vec3 forwards(right.z, 0.0F, -right.x);
    const glm::vec3 sum = right * (held(Key::d, Key::right) - held(Key::a, Key::left)) +
                          forwards * (held(Key::w, Key::up) - held(Key::s, Key::down));
    return sum / std::max(glm::length(sum), 1.0F);
}

/// The course, with a player's hands on it.
class CourseView {
public:
    void run_frame(examples::Stage& stage, const mingl::Frame& frame) {
        const xgfx::Camera camera = orbit_.follow(stage.input(), frame.size);
        const glm::vec3 heading = heading_from(stage.input(), camera);
        jump_waits_ |= stage.input().pressed(Key::space);
        touring_ &= heading == glm::vec3(0.0F) && !jump_waits_;

        clock_.advance(frame.seconds);
        while (clock_.next_tick()) {
            if (touring_) {
                course_.tick_on_tour(clock_.tick_seconds());
            } else {
                course_.tick(heading, std::exchange(jump_waits_, false), clock_.tick_seconds());
            }
        }
        stage.draw(course_.scene(clock_.fraction()), camera);
        if (stage.shows_help()) {
            add_caption(stage);
        }
    }

private:
    void add_caption(examples::Stage& stage) const {
        const float speed = glm::length(course_.hero().velocity());
        std::array<char, 64> caption{};
        if (const auto& floor = course_.hero().floor()) {
            std::snprintf(caption.data(), caption.size(), "%.1f m/s on a slope of %.0f degrees",
                          speed, glm::degrees(std::acos(std::min(floor->normal.y, 1.0F))));
        } else {
            std::snprintf(caption.data(), caption.size(), "%.1f m/s in the air", speed);
        }
        stage.overlay().text(caption.data(), {12, 12}, stage.text_style());
    }

    Course course_;
    xgame::FixedStep clock_;
    examples::Orbit orbit_{{{-9.0F, 0.0F, -6.0F}, {9.0F, 4.5F, 6.0F}},
                           {.direction = {-0.25F, -0.7F, -1.0F}, .margin = 1.0F}};
    bool touring_ = true;
    bool jump_waits_ = false;
};

void report() {
    constexpr float tick = 1.0F / 60;
    Course course;
    std::size_t reached = 0;
    for (int ticks = 1; reached < Course::tour().size(); ++ticks) {
        if (ticks > 120 * 60) {
            throw std::runtime_error("the character did not finish the tour in two minutes");
        }
        if (const auto stop = course.tick_on_tour(tick)) {
            const glm::vec3 feet = course.hero().position();
            std::printf("%-10s %6.2f s at %5.2f %5.2f %5.2f\n", stop->name,
                        static_cast<float>(ticks) * tick, feet.x, feet.y, feet.z);
            ++reached;
        }
    }
}

void collision(examples::Arguments& arguments) {
    bool on_course = arguments.flag("--course");
    const bool reports = arguments.flag("--report");
    examples::StageOptions options(arguments, "xengine: collision");
    options.keys = {{"Tab", "Shapes or course"}, {"1, 2, R", "Change or turn the shapes"},
                    {"W A S D", "Walk"},         {"Space", "Pause, or jump"},
                    {"Left drag", "Orbit"},      {"Wheel", "Zoom"}};
    arguments.finish();
    if (reports) {
        report();
        return;
    }

    examples::ShapePair shapes;
    CourseView course;
    examples::Stage stage(options);
    while (const auto frame = stage.next_frame()) {
        on_course = on_course != stage.input().pressed(Key::tab);
        if (on_course) {
            course.run_frame(stage, *frame);
        } else {
            shapes.update(stage.input(), frame->seconds);
            shapes.draw(stage, frame->size);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, collision);
}
