// Curves, takes and layers.

#include "fbx/fbx_checks.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::Model;

namespace {

/// A node that a curve moves along X, in a take from 0 to `stop` seconds.
class Slide {
public:
    explicit Slide(const std::string& records, double stop = 4.0) {
        File file;
        file.animate(file.add_layer(file.add_take("Slide", 0, stop)), file.add_node("Box"),
                     "Lcl Translation", {{"X", records}});
        model_ = load(file);
    }

    [[nodiscard]] Approx at(double seconds) const {
        return Approx(at_time(model_, "Box", seconds).position().x).epsilon(0.0).margin(2e-3);
    }

private:
    Model model_;
};

// The cubic that has these values and slopes at 0 and at `length`.
double hermite(glm::dvec2 from, glm::dvec2 to, double length, double time) {
    const double s = time / length;
    return (2 * s * s * s - 3 * s * s + 1) * from.x +
           (s * s * s - 2 * s * s + s) * length * from.y + (3 * s * s - 2 * s * s * s) * to.x +
           (s * s * s - s * s) * length * to.y;
}

std::string constant(double value) {
    return curve({{0, value}});
}

/// A node under two layers. The lower one puts it at X = 2, turns it about X and gives it a width
/// of 4. The upper one has X = 4, a turn about Y and a width of 9.
File two_layers(const std::string& upper_properties, const std::string& weight_curve = "") {
    File file;
    const int box = file.add_node("Box");
    const int take = file.add_take("Both", 0, 1);
    const int lower = file.add_layer(take);
    file.animate(lower, box, "Lcl Translation", {{"X", constant(2)}});
    file.animate(lower, box, "Lcl Rotation", {{"X", constant(60)}});
    file.animate(lower, box, "Lcl Scaling", {{"X", constant(4)}});
    const int upper = file.add_layer(take, upper_properties);
    file.animate(upper, box, "Lcl Translation", {{"X", constant(4)}});
    file.animate(upper, box, "Lcl Rotation", {{"Y", constant(80)}});
    file.animate(upper, box, "Lcl Scaling", {{"X", constant(9)}});
    if (!weight_curve.empty()) {
        file.animate(upper, upper, "Weight", {{"Weight", weight_curve}});
    }
    return file;
}

}  // namespace

TEST_CASE("A cubic key follows the slopes that it states") {
    const Slide slide(
        curve({{0, 1, cubic_user, {3, -2, 0}}, {2, 4, cubic_user, {5, 0, 0}}, {4, 4}}));
    for (const double time : {0.1, 0.77, 1.0, 1.9}) {
        CHECK(hermite({1, 3}, {4, -2}, 2, time) == slide.at(time));
        CHECK(hermite({4, 5}, {4, 0}, 2, time) == slide.at(2 + time));
    }
}

TEST_CASE("A weighted key is a Bezier curve in time as well as in value") {
    const Slide slide(curve({{0, 0, cubic_weighted, {1, -2, 0}, {0.8F, 0.1F}}, {4, 2}}));
    const std::array<glm::dvec2, 4> points{{{0, 0}, {3.2, 3.2}, {3.6, 2.8}, {4, 2}}};
    for (const double s : {0.1, 0.35, 0.6, 0.9}) {
        const double r = 1 - s;
        const glm::dvec2 point = r * r * r * points[0] + 3 * r * r * s * points[1] +
                                 3 * r * s * s * points[2] + s * s * s * points[3];
        CHECK(point.y == slide.at(point.x));
    }
}

TEST_CASE("Automatic tangents are worked out from the neighbouring keys") {
    // The values 0, 3 and `last`, at 0, 1 and 4 seconds. Checks the slopes at all three.
    const auto check = [](std::uint32_t flags, double last, glm::dvec3 slopes,
                          glm::vec3 data = {}) {
        CAPTURE(flags, last);
        const Slide slide(
            curve({{0, 0, flags, data}, {1, 3, flags, data}, {4, last, flags, data}}));
        CHECK(hermite({0, slopes[0]}, {3, slopes[1]}, 1, 0.7) == slide.at(0.7));
        CHECK(hermite({3, slopes[1]}, {last, slopes[2]}, 3, 0.9) == slide.at(1.9));
    };
    check(maya_spline, 6, {3, 1.5, 1});
    check(maya_spline, 3, {3, 0.75, 0});
    check(maya_clamped, 3, {3, 0, 0});
    check(cubic_auto, 6, {3, 2, 1});
    check(cubic_auto, 6, {3, 1.5, 1}, {50, -50, 0});
    // Maya's default is flat at the ends and at a peak, and never passes the next key's value.
    check(maya_auto, 6, {0, 1.5, 0});
    check(maya_auto, 2, {0, 0, 0});
    check(maya_auto, 3.3, {0, 0.3, 0});
}

TEST_CASE("A TCB key has the slopes of its tension, continuity and bias") {
    const Slide slide(
        curve({{0, 0, cubic_tcb}, {1, 2, cubic_tcb, {0.5F, 0.5F, -0.5F}}, {2, 1, cubic_tcb}}));
    // Kochanek and Bartels' equations 8 and 9, for chords of 2 and -1.
    const double slope_in = 0.25 * 0.5 * 0.5 * 2 + 0.25 * 1.5 * 1.5 * -1;
    const double slope_out = 0.25 * 1.5 * 0.5 * 2 + 0.25 * 0.5 * 1.5 * -1;
    CHECK(hermite({0, 2}, {2, slope_in}, 1, 0.6) == slide.at(0.6));
    CHECK(hermite({2, slope_out}, {1, -1}, 1, 0.3) == slide.at(1.3));
}

TEST_CASE("A stepped key holds its own value or the next one, and shows its own at its moment") {
    const Slide slide(curve({{0, 1, stepped}, {1.1, 5, stepped_next}, {2, 2}, {3, 4, stepped}}));
    for (const auto& [time, value] : std::map<double, double>{
             {0, 1}, {1.0999, 1}, {1.1, 5}, {1.1001, 2}, {2, 2}, {2.5, 3}, {4, 4}}) {
        CAPTURE(time);
        CHECK(value == slide.at(time));
    }
}

TEST_CASE("Beyond its keys a curve stands still, goes straight on, or cycles") {
    const std::string keys = curve({{3, 1}, {3.5, 3}, {4, 2}});
    // The values at 0.75, 2.25, 4.25 and 6.75 seconds.
    const auto check = [&keys](char type, int repetitions, glm::dvec4 expected) {
        CAPTURE(type, repetitions);
        const Slide slide(keys + extrapolation("Pre", type, repetitions) +
                              extrapolation("Post", type, repetitions),
                          7.0);
        CHECK(expected[0] == slide.at(0.75));
        CHECK(expected[1] == slide.at(2.25));
        CHECK(expected[2] == slide.at(4.25));
        CHECK(expected[3] == slide.at(6.75));
    };
    check('C', -1, {1, 1, 2, 2});
    check('K', -1, {-8, -2, 1.5, -3.5});
    check('R', -1, {2.5, 2, 2, 2.5});
    check('M', -1, {2, 2.5, 2.5, 2});
    check('A', -1, {-0.5, 1, 3, 5.5});
    check('A', 2, {-1, 1, 3, 4});
    check('R', 1, {1, 2, 2, 2});
}

TEST_CASE("Euler angles are followed through whole turns, but not through a flip of baked keys") {
    const auto spin = [](const std::vector<Key>& keys, double seconds) {
        File file;
        file.animate(file.add_layer(file.add_take("Spin", 0, 1)), file.add_node("Wheel"),
                     "Lcl Rotation", {{"Z", curve(keys)}});
        return at_time(load(file), "Wheel", seconds);
    };
    check_same(spin({{0, 0}, {1, 1440}}, 0.3), turned({0, 0, 432}), 1e-3F);
    check_same(spin({{0, 0}, {1, -180}}, 0.5), turned({0, 0, -90}), 1e-3F);
    check_same(spin({{0, 0}, {0.04, 200}}, 0.01), turned({0, 0, 50}), 1e-3F);
    check_same(spin({{0, 178}, {0.04, -178}}, 0.01), turned({0, 0, 179}), 1e-3F);
}

TEST_CASE("Keys that were baked for each frame gain no others") {
    std::vector<Key> keys;
    for (int frame = 0; frame <= 30; ++frame) {
        keys.push_back({frame / 30.0, 30.0 * std::sin(frame / 5.0)});
    }
    File file;
    file.animate(file.add_layer(file.add_take("Wave", 0, 1)), file.add_node("Arm"), "Lcl Rotation",
                 {{"X", curve(keys)}, {"Y", curve(keys)}});
    TempFolder folder;
    const xgfx::ModelDesc desc = xgfx::import_model_desc(folder.write("wave.fbx", file.text()));
    for (const xanim::Channel& channel : desc.clips.at(0).channels) {
        CHECK(channel.keys.size() == (channel.property == xanim::Property::rotation ? 31 : 2));
    }
}

TEST_CASE("An additive layer adds its share, by whole rotations and factors or number by number") {
    const std::string half = property("Weight", {50});
    check_same(at_time(load(two_layers(half)), "Box", 0.5),
               moved({4, 0, 0}) * turned({60, 0, 0}) * turned({0, 40, 0}) * scaled({12, 1, 1}));
    check_same(at_time(load(two_layers(half + property("RotationAccumulationMode", {1}) +
                                       property("ScaleAccumulationMode", {1}))),
                       "Box", 0.5),
               moved({4, 0, 0}) * turned({60, 40, 0}) * scaled({8.5F, 1, 1}));
}

TEST_CASE("An override layer replaces what is below it, or lets it through by its weight") {
    check_same(at_time(load(two_layers(property("BlendMode", {1}))), "Box", 0.5),
               moved({4, 0, 0}) * turned({0, 80, 0}) * scaled({9, 1, 1}));
    const Model fading = load(two_layers(property("BlendMode", {2}), curve({{0, 0}, {1, 100}})));
    const glm::quat halfway =
        glm::normalize(glm::angleAxis(glm::radians(60.0F), glm::vec3(1, 0, 0)) +
                       glm::angleAxis(glm::radians(80.0F), glm::vec3(0, 1, 0)));
    check_same(at_time(fading, "Box", 0.5),
               xcore::to_affine(xcore::Transform{{3, 0, 0}, halfway, {6, 1, 1}}), 2e-3F);
    CHECK(at_time(fading, "Box", 0.1).position().x == Approx(2.2F).margin(1e-3));
}

TEST_CASE("Layers compose rotations in the node's own rotation order") {
    const int order = GENERATE(0, 1, 2, 3, 4, 5);
    const std::string_view axes = std::array{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"}.at(order);
    const glm::vec3 lower = GENERATE(glm::vec3(20, 130, -40), glm::vec3(90));
    const glm::vec3 upper = GENERATE(glm::vec3(70, -10, 35), glm::vec3(0));
    File file;
    const int box = file.add_node("Box", property("RotationOrder", {static_cast<double>(order)}));
    const int take = file.add_take("Both", 0, 1);
    for (const glm::vec3& angles : {lower, upper}) {
        file.animate(file.add_layer(take), box, "Lcl Rotation", {{"X", constant(angles.x)}},
                     property("d|Y", {angles.y}) + property("d|Z", {angles.z}));
    }
    check_same(at_time(load(file), "Box", 0.5), turned(lower, axes) * turned(upper, axes));
}

TEST_CASE("A muted layer has no effect, nor has one beside a solo layer") {
    CHECK(at_time(load(two_layers(property("Mute", {1}))), "Box", 0).position().x == 2.0F);
    File file;
    const int box = file.add_node("Box");
    const int take = file.add_take("Solo", 0, 1);
    for (const double x : {1, 10, 100}) {
        file.animate(file.add_layer(take, property("Solo", {x == 100 ? 1.0 : 0.0})), box,
                     "Lcl Translation", {{"X", constant(x)}});
    }
    CHECK(at_time(load(file), "Box", 0).position().x == 101.0F);
}

TEST_CASE("Each take with keys is a clip, which lasts as it states or else as its keys do") {
    File file;
    const int box = file.add_node("Box");
    const std::string keys = curve({{-2, 0}, {6, 8}});
    file.add_layer(file.add_take("Empty", 0, 3));
    file.animate(file.add_layer(file.add_take("Part", -1, 1)), box, "Lcl Translation",
                 {{"X", keys}});
    file.animate(file.add_layer(file.add_take("All", 0, 0)), box, "Lcl Translation", {{"X", keys}});
    const Model model = load(file);
    REQUIRE(model.clips().size() == 2);
    CHECK(model.clips()["Part"].duration() == Approx(2.0F));
    CHECK(model.clips()["All"].duration() == Approx(8.0F));
    CHECK(at_time(model, "Box", 0.5).position().x == Approx(1.5F).margin(1e-3));

    // The same ticks are longer in the unit that FBX 2019 brought.
    file.header = "FBXHeaderVersion: 1004\nFBXVersion: 7700\nOtherFlags: {\nTCDefinition: 0\n}\n";
    CHECK(load(file).clips()["Part"].duration() == Approx(2.0 * 46'186'158'000.0 / 141'120'000.0));
}

TEST_CASE("A curve that contradicts itself or cycles without end is refused") {
    CHECK_ERROR(Slide(curve({{1, 0}, {0, 1}})), bad_data,
                "'Slide': the keys of a curve are out of order");
    CHECK_ERROR(Slide(array("KeyTime", {0, 1}) + array("KeyValueFloat", {0})), bad_data,
                "2 times but 1 values");
    CHECK_ERROR(Slide(replaced(curve({{0, 77}}), "77", "1.#INF")), bad_data, "not finite");
    CHECK_ERROR(Slide(curve({{0, 0}, {0.001, 1}}) + extrapolation("Post", 'R'), 1e7), too_large,
                "with its keys");
}

TEST_CASE("MotionBuilder's extreme tangents get a warning") {
    const LogCapture log;
    CHECK(1.0 == Slide(curve({{0, 0, cubic_auto, {600, 0, 0}}, {1, 1}})).at(1));
    CHECK_THAT(log.text(), CONTAINS_TEXT("MotionBuilder"));
}
