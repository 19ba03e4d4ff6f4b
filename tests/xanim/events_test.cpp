#include "xanim/reference_pose.hpp"

using namespace xanim;
using namespace test;

namespace {

// Eight seconds long, with each event named after its time.
ClipSet marked() {
    const Skeleton skeleton = body();
    const std::vector<Event> events{{"5", 5.0F}, {"0", 0.0F}, {"8", 8.0F}, {"2", 2.0F}};
    return ClipSet(skeleton, {Clip(skeleton, {"Marked", {}, 8.0F, events})});
}

std::string heard(Animux& animux, float seconds) {
    animux.advance(seconds);
    std::string names;
    for (const FiredEvent& event : animux.events()) {
        names += event.name;
    }
    return names;
}

// What a clock hears as it goes one second at a time from one whole second to another.
std::string ticked(PlayMode mode, int from, int to) {
    std::string names;
    for (const int direction = to > from ? 1 : -1; from != to;) {
        from += direction;
        const int outward = (from % 16 + 16) % 16;
        const int time = mode == PlayMode::loop ? outward % 8 : std::min(outward, 16 - outward);
        if (mode == PlayMode::loop && time == 0) {
            names += direction > 0 ? "80" : "08";
        } else if (time == 0 || time == 2 || time == 5 || time == 8) {
            names += std::to_string(time);
        }
    }
    return names;
}

}  // namespace

TEST_CASE("Each event comes exactly once and in order, across loops, large steps and reversals") {
    const PlayMode mode = GENERATE(PlayMode::loop, PlayMode::ping_pong);
    Random random(1);
    Animux animux(marked());
    animux.play("Marked", {.mode = mode, .time = 1.0F});
    int clock = 1;
    for (int step = 0; step < 500; ++step) {
        const int length = static_cast<int>(random.below(step % 5 == 0 ? 60 : 4));
        const int direction = random.below(3) == 0 ? -1 : 1;
        animux.set_speed(2.0F * static_cast<float>(direction));
        CHECK(heard(animux, static_cast<float>(length) / 2.0F) ==
              ticked(mode, clock, clock + direction * length));
        clock += direction * length;
    }
}

TEST_CASE("Small uneven steps hear the same as one large step") {
    const float speed = GENERATE(1.7F, -1.7F);
    const PlayMode mode =
        GENERATE(PlayMode::loop, PlayMode::ping_pong, PlayMode::hold, PlayMode::once);
    Animux animux(marked());
    animux.play("Marked", {.mode = mode, .speed = speed});
    Random random(2);
    std::string names;
    float seconds = 0.0F;
    while (seconds < 30.0F) {
        const float step = random.between(0.0F, 0.05F);
        names += heard(animux, step);
        seconds += step;
    }
    animux.play("Marked", {.mode = mode, .speed = speed});
    CHECK(heard(animux, seconds) == names);
    CHECK(names.starts_with(speed > 0.0F ? "0258" : "8520"));
    CHECK((names.size() == 4) == (mode == PlayMode::hold || mode == PlayMode::once));
}

TEST_CASE("A seek passes no events, and a paused, weightless or replaced clip has none") {
    Animux animux(marked());
    animux.play("Marked");
    animux.seek(4.0F);
    CHECK(heard(animux, 2.0F) == "5");
    animux.set_paused(true);
    CHECK(heard(animux, 8.0F).empty());
    animux.set_paused(false);
    animux.set_weight(0.0F);
    CHECK(heard(animux, 8.0F).empty());
    animux.set_weight(1.0F);
    animux.play("Marked", {.time = 1.0F, .fade = 5.0F});
    CHECK(heard(animux, 3.0F) == "2");
}

TEST_CASE("An event tells its clip, time and layer, and survives a play that answers it") {
    Animux animux(marked());
    Layer& upper = animux.add_layer();
    upper.play(animux.clips()[0].with_events({{"Shot", 3.5F}}), {.time = 3.0F});
    animux.advance(1.0F);
    const std::span events = animux.events();
    upper.play("Marked");
    REQUIRE(events.size() == 1);
    CHECK(events[0].name == "Shot");
    CHECK(events[0].time == 3.5F);
    CHECK(events[0].layer == 1);
    CHECK(events[0].clip.name() == "Marked");
}

TEST_CASE("A blend space has one footstep a cycle, whichever of its clips is the heaviest") {
    const Skeleton skeleton = body();
    const BlendSpace gaits({{Clip(skeleton, {"Walk", {}, 2.0F, {{"w", 0.5F}}}), 0.0F},
                            {Clip(skeleton, {"Run", {}, 1.0F, {{"r", 0.25F}}}), 1.0F}});
    Animux animux{ClipSet(skeleton)};
    animux.play(gaits);
    Random random(3);
    std::string names;
    for (double cycles = 0.0; cycles < 20.0;) {
        const float share = random.between(0.0F, 1.0F);
        animux.set_parameter(share);
        names += heard(animux, 0.1F);
        cycles += 0.1 * ((1.0 - share) / 2.0 + share);
    }
    CHECK(names.size() == 20);
}

TEST_CASE("A blend space takes its events from another clip only when it starts a new cycle") {
    const Skeleton skeleton = body();
    const BlendSpace gaits({{Clip(skeleton, {"Walk", {}, 1.0F, {{"w", 0.25F}}}), 0.0F},
                            {Clip(skeleton, {"Run", {}, 1.0F, {{"r", 0.3F}}}), 1.0F}});
    const bool walks_first = GENERATE(true, false);
    const bool forwards = GENERATE(true, false);
    Animux animux{ClipSet(skeleton)};
    animux.play(gaits, {.speed = forwards ? 1.0F : -1.0F, .time = 0.5F});
    animux.set_parameter(walks_first ? 0.0F : 1.0F);
    std::string names = heard(animux, forwards ? 0.775F : 0.225F);  // To between the two events.
    animux.set_parameter(walks_first ? 1.0F : 0.0F);
    names += heard(animux, 0.1F);
    names += heard(animux, 2.0F);
    CHECK(names == (walks_first ? "wrr" : "rww"));
}

TEST_CASE("A blend space that leaves a clip without events has the next one's at once") {
    const Skeleton skeleton = body();
    Animux animux{ClipSet(skeleton)};
    animux.play(BlendSpace({{Clip(skeleton, {"Idle", {}, 1.0F}), 0.0F},
                            {Clip(skeleton, {"Walk", {}, 1.0F, {{"w", 0.5F}}}), 1.0F}}));
    animux.advance(0.25F);
    animux.set_parameter(1.0F);
    CHECK(heard(animux, 0.5F) == "w");
}

TEST_CASE("A seek onto an event does not fire it, however often it is asked for") {
    Animux animux(marked());
    animux.play("Marked", {.mode = PlayMode::hold});
    for (const float time : {8.0F, 8.0F, 2.0F, 2.0F, 0.0F}) {
        animux.seek(time);
        CHECK(heard(animux, 0.1F).empty());
    }
    animux.play("Marked", {.time = 2.0F});
    CHECK(heard(animux, 0.1F) == "2");
}

TEST_CASE("An event outside its clip is refused") {
    CHECK_ERROR(marked()[0].with_events({{"Late", 9.0F}}), invalid_argument, "'Late' is at 9");
    CHECK_ERROR(Clip(body(), {.events = {{"Never", NAN}}}), invalid_argument, "'Never'");
}
