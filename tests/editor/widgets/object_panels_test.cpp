#include <xcore/fields/fields.hpp>
#include <xcore/fields/standard_types.hpp>
#include <xgfx/panels.hpp>
#include <xworld/components/identity.hpp>

#include "editor/support/driver.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "widgets/object_panels.hpp"

#include <map>

namespace {

using xcore::Transform;
using xgame::Object;

enum class Gear { low, high_speed };

struct Gadget {
    bool on = false;
    std::uint8_t count = 1;
    float least = 0;
    float angle = 0;
    glm::vec3 color{1};
    Gear gear = Gear::low;
    std::string note{};
    std::string image{};
    Object target{};
    xcore::Value data{};
    std::optional<double> limit{};
    std::vector<int> steps{};
    std::map<std::string, int> purse{};
};

void describe(xcore::FieldTable<Gear>& table) {
    table.values({"low", "high_speed"});
}

void describe(xcore::FieldTable<Gadget>& table) {
    table.name("gadget").field("on", &Gadget::on).field("count", &Gadget::count);
    table.field("least", &Gadget::least, {.min = -2}).field("gear", &Gadget::gear);
    table.field("angle", &Gadget::angle, {.hint = xcore::FieldHint::angle});
    table.field("color", &Gadget::color, {.min = 0, .hint = xcore::FieldHint::color});
    table.field("note", &Gadget::note).field("image", &Gadget::image, {.asset = "normal_map"});
    table.field("target", &Gadget::target).field("data", &Gadget::data);
    table.field("limit", &Gadget::limit, {.min = 0}).field("steps", &Gadget::steps);
    table.field("purse", &Gadget::purse).check([](const Gadget& gadget) {
        if (gadget.least > static_cast<float>(gadget.count)) {
            xcore::reject("least is above count");
        }
    });
}

// It has the objects "a" to "d", of which the first two have a gadget.
class Workshop final : public xeditor::Document {
public:
    explicit Workshop(xeditor::Session& its) : Document(its, {.mounts = its.options.mounts}) {
        objects.add_types<Gadget>();
    }
    void start() override {
        objects.spawn(xworld::Name{"a"}, Transform{{1, 2, 3}}, Gadget{});
        objects.spawn(xworld::Name{"b"}, Transform{{4, 5, 3}}, Gadget{});
        objects.spawn(xworld::Name{"c"}, Transform{});
        objects.spawn(xworld::Name{"d"}, Transform{});
    }
    void load(xcore::ByteView /*bytes*/) override {}
    std::vector<xeditor::OutputFile> encode(const std::filesystem::path& /*path*/) override {
        return {};
    }
    [[nodiscard]] bool is_optional(const xcore::Type& type) const override {
        return type.name == "gadget";
    }
    std::vector<xeditor::PanelKind> panel_kinds() override {
        return {xeditor::outliner_panel(*this), xeditor::inspector_panel(*this)};
    }
    std::vector<xeditor::PanelPlace> default_layout() override {
        return {{"Outliner"}, {"Inspector", 0, xgfx::Side::right, 0.3F}};
    }
};

struct NewParent {
    Object parent{};
};

void describe(xcore::FieldTable<NewParent>& table) {
    table.field("parent", &NewParent::parent);
}

void give_parent(Workshop& shop, const NewParent& arguments) {
    for (const Object object : shop.selection()) {
        shop.objects.remove<xworld::Parent>(object);
        if (arguments.parent) {
            shop.objects.add(object, xworld::Parent{arguments.parent});
        }
    }
}

struct WorkshopDriver : test::Driver {
    explicit WorkshopDriver(xeditor::EditorOptions options = {})
        : Driver(std::move(options), {1280, 900}) {
        session().add_kind({"workshop",
                            {".shop"},
                            {".shop"},
                            [](xeditor::Session& its, const std::filesystem::path& /*file*/) {
                                return std::unique_ptr<xeditor::Document>(new Workshop(its));
                            }});
        xeditor::add_action<Workshop, NewParent>(session(), {.name = "object.parent"}, nullptr,
                                                 give_parent);
        perform("file.new_workshop");
    }
    template <typename Component>
    const Component& get(const char* name) {
        return document().objects.get<const Component>(document().world.get(name));
    }
    std::string selected() {
        std::string names;
        for (const Object object : document().selection()) {
            names += xeditor::label_of(document(), object);
        }
        return names;
    }
};

}  // namespace

TEST_CASE("The Inspector edits every kind of field within its range, one step for each") {
    test::TempFolder folder;
    folder.write("maps/bumps.png", "");
    folder.write("maps/bumps.wav", "");
    WorkshopDriver driver({.mounts = {folder.path()}});
    driver.click("outliner/a");
    const auto& gadget = driver.get<Gadget>("a");
    for (const char* place : {"on", "limit/set", "steps/add", "steps/add", "purse/add"}) {
        driver.click(std::string("gadget.") + place);
    }
    for (const auto& [field, text] : std::map<std::string, const char*>{{"count", "300"},
                                                                        {"least", "-7"},
                                                                        {"angle", "90"},
                                                                        {"color", "#8000FF"},
                                                                        {"note", "100%s ##x"},
                                                                        {"data", "[1, true]"},
                                                                        {"limit", "0.00025"},
                                                                        {"steps.1", "-12"},
                                                                        {"purse.0.key", "gold"}}) {
        driver.fill("gadget." + field, text);
    }
    for (const char* place : {"gadget.gear", "pick/High speed", "gadget.image", "pick/bumps.png",
                              "gadget.steps.0/remove"}) {
        driver.click(place);
        CHECK_FALSE(test::Driver::has("pick/bumps.wav"));
    }
    driver.drag("outliner/c", "gadget.target");

    const xcore::Conversion by_id{.references = &driver.document().objects.references()};
    xcore::Value fields = xcore::to_value(gadget, by_id);
    fields.take("color");
    CHECK(xcore::to_json(fields) == xcore::to_json(xcore::parse_json(R"({"on": true, "count": 255,
        "least": -2, "gear": "high_speed", "angle": 1.5707964, "note": "100%s ##x",
        "image": "maps/bumps.png", "target": 3, "data": [1, true], "limit": 0.00025, "steps": [-12],
        "purse": [{"key": "gold", "value": 0}]})")));
    CHECK(glm::distance(gadget.color, glm::vec3(0.21586F, 0, 1)) < 1e-4F);
    CHECK(driver.document().history().position() == 18);
}

TEST_CASE("A drag on a number is one step, and a change that a check refuses is explained") {
    WorkshopDriver driver;
    driver.click("outliner/a");
    driver.drag("transform.position.x",
                test::Driver::at("transform.position.x") + glm::vec2(100, 0));
    CHECK(driver.get<Transform>("a").position.x == Approx(2).margin(0.05));
    CHECK(driver.document().history().position() == 1);
    driver.fill("gadget.least", "5");
    CHECK(driver.get<Gadget>("a").least == 0);
    CHECK(test::Driver::has("refusal"));

    // The pitch is past the pole, where the same rotation has other angles too.
    driver.fill("transform.rotation.x", "120");
    driver.fill("transform.rotation.y", "90");
    const glm::vec3 forward = driver.get<Transform>("a").rotation * glm::vec3(0, 0, 1);
    CHECK(glm::distance(forward, glm::vec3(-0.5F, -std::sqrt(0.75F), 0)) < 1e-5F);
}

TEST_CASE("With several objects selected, only the edited field changes in each") {
    WorkshopDriver driver;
    driver.click("outliner/a");
    driver.click("outliner/b", {.keys = "Ctrl"});
    driver.fill("transform.position.y", "5");
    CHECK(driver.get<Transform>("a").position == glm::vec3(1, 5, 3));
    CHECK(driver.get<Transform>("b").position == glm::vec3(4, 5, 3));

    driver.click("outliner/d", {.keys = "Ctrl"});
    CHECK_FALSE(test::Driver::has("gadget.on"));
    driver.click("Add component");
    driver.click("pick/Gadget");
    CHECK(driver.document().objects.count<Gadget>() == 3);
    driver.click("gadget/remove");
    CHECK(driver.document().objects.count<Gadget>() == 0);
}

TEST_CASE("Editing one angle of several objects leaves each its other angles") {
    WorkshopDriver driver;
    driver.click("outliner/a");
    driver.fill("transform.rotation.y", "90");
    driver.click("outliner/b", {.keys = "Ctrl"});
    // On the way to this pitch, 120 is past the pole.
    driver.double_click("transform.rotation.x");
    driver.press("Ctrl+A");
    for (const char* keys : {"120", ".0"}) {
        driver.type(keys);
    }
    driver.press("Enter");
    const auto forward = [&](const char* name) {
        return driver.get<Transform>(name).rotation * glm::vec3(0, 0, 1);
    };
    CHECK(glm::distance(forward("a"), glm::vec3(-0.5F, -std::sqrt(0.75F), 0)) < 1e-5F);
    CHECK(glm::distance(forward("b"), glm::vec3(0, -std::sqrt(0.75F), -0.5F)) < 1e-5F);
}

TEST_CASE("A mixed box ticks all, a mixed text starts empty, and an optional amount starts at 1") {
    WorkshopDriver driver;
    driver.click("outliner/b");
    driver.click("gadget.on");
    driver.click("gadget.limit/set");
    driver.fill("gadget.note", "old");
    driver.click("outliner/a");
    driver.click("outliner/b", {.keys = "Ctrl"});
    driver.click("gadget.on");
    driver.click("gadget.limit/set");
    driver.click("gadget.note");
    driver.type("no");
    driver.press("Escape");
    CHECK(driver.get<Gadget>("b").note == "old");
    driver.click("gadget.note");
    driver.type("new");
    for (const char* name : {"a", "b"}) {
        const auto& gadget = driver.get<Gadget>(name);
        CHECK((gadget.on && gadget.limit == 1.0 && gadget.note == "new"));
    }
}

TEST_CASE("The Outliner selects ranges, renames, makes parents and folds") {
    WorkshopDriver driver;
    driver.click("outliner/d");
    driver.click("outliner/b", {.keys = "Shift"});
    CHECK(driver.selected() == "dcb");
    driver.drag("outliner/c", "outliner/d");
    CHECK(driver.document().objects.count<xworld::Parent>() == 0);
    driver.drag("outliner/c", "outliner/a");
    CHECK(driver.document().world.children(driver.document().world.get("a")).size() == 3);
    driver.drag("outliner/c", "outliner/");
    CHECK(driver.document().objects.count<xworld::Parent>() == 0);

    driver.drag("outliner/a", "outliner/d");
    driver.click("outliner/d/fold");
    CHECK_FALSE(test::Driver::has("outliner/a"));
    driver.click("outliner/b");
    driver.press("Down");
    CHECK(driver.selected() == "c");
    driver.fill("outliner/c", "50% ##c");
    CHECK(driver.selected() == "50% ##c");
}

TEST_CASE("Among 10,000 objects the Outliner scrolls to the selected one, and searches") {
    WorkshopDriver driver;
    xeditor::Document& document = driver.document();
    Object last;
    for (int number = 0; number < 10'000; ++number) {
        last = document.objects.spawn(xworld::Name{xcore::concat("Crate ", number)});
    }
    document.objects.add(last, xworld::Parent{document.world.get("Crate 5000")});
    document.select(last);
    driver.frames(3);
    CHECK(test::Driver::has("outliner/Crate 9999"));
    CHECK_FALSE(test::Driver::has("outliner/Crate 4000"));
    driver.fill("Search objects", "4000 CRA");
    driver.click("outliner/Crate 4000");
    CHECK(driver.selected() == "Crate 4000");
}
