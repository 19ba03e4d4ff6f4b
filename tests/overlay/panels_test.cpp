#include <xgfx/panels.hpp>

#include "support/catch.hpp"

using mingl::Rect;
using xgfx::Panel;
using xgfx::Side;

namespace {

constexpr Rect area{{10, 20}, {404, 204}};

// One on the left, and two above each other on the right.
struct Three {
    explicit Three(const xgfx::PanelsOptions& options = {}) : panels(options) {
        panels.set_area(area);
    }

    bool mouse(glm::vec2 cursor, bool down) {
        input.begin_frame();
        input.send_cursor(cursor);
        if (down != input.held(mingl::MouseButton::left)) {
            input.send_button(mingl::MouseButton::left, down);
        }
        return panels.drag(input);
    }

    xgfx::Panels panels;
    Panel left = panels.all()[0];
    Panel lower = panels.split(left, Side::right, 0.25F);
    Panel upper = panels.split(lower, Side::top);
    mingl::Input input;
};

}  // namespace

TEST_CASE_METHOD(Three, "Panels divide their area by shares, which outlast a change of size") {
    CHECK(panels.rect(left) == Rect{{10, 20}, {300, 204}});
    CHECK(panels.rect(upper) == Rect{{314, 20}, {100, 100}});
    CHECK(panels.rect(lower) == Rect{{314, 124}, {100, 100}});
    CHECK(panels.panel_at({309.9F, 20.0F}) == left);
    CHECK_FALSE(panels.panel_at({310.0F, 20.0F}));
    panels.set_area({});
    panels.set_area({.size = {804, 404}});
    CHECK(panels.rect(lower) == Rect{{604, 204}, {200, 200}});
    panels.set_share(lower, 0.75F);
    CHECK(panels.rect(lower).size.y == 300);
    CHECK(panels.share(upper) == 0.25F);
}

TEST_CASE_METHOD(Three, "A divider follows the mouse without a jump, as far as panels can shrink") {
    CHECK(mouse({313, 50}, true));
    CHECK(panels.rect(left).size.x == 300);
    CHECK(mouse({213, 500}, true));
    CHECK(panels.rect(left).size.x == 200);
    CHECK(mouse({900, 50}, true));
    CHECK(panels.rect(upper).size == glm::ivec2(32, 100));
    CHECK_FALSE(mouse({100, 50}, false));

    CHECK_FALSE(mouse({100, 50}, true));
    CHECK_FALSE(mouse({400, 122}, true));  // A drag that began elsewhere grabs nothing.
    mouse({400, 122}, false);
    CHECK(mouse({400, 122}, true));
    mouse({400, 152}, true);
    CHECK(panels.rect(upper).size.y == 130);
}

TEST_CASE_METHOD(Three, "Collapsing and maximising lend room, and give it back") {
    panels.set_collapsed(upper, true);
    CHECK(panels.rect(upper).size == glm::ivec2(0));
    CHECK(panels.rect(lower) == Rect{{314, 20}, {100, 204}});
    panels.set_collapsed(lower, true);
    CHECK(panels.rect(left) == area);
    panels.set_collapsed(upper, false);
    panels.set_collapsed(lower, false);

    panels.set_maximized(lower);
    CHECK(panels.rect(lower) == area);
    CHECK(panels.panel_at({20, 30}) == lower);
    CHECK_FALSE(mouse({312, 50}, true));
    panels.set_maximized({});
    CHECK(panels.rect(upper) == Rect{{314, 20}, {100, 100}});

    Three with_bars({.collapsed_size = 20});
    with_bars.panels.set_collapsed(with_bars.lower, true);
    CHECK(with_bars.panels.rect(with_bars.lower) == Rect{{314, 204}, {100, 20}});
}

TEST_CASE_METHOD(Three, "A removed panel leaves its room to its neighbour, and its handle throws") {
    panels.set_maximized(upper);
    panels.remove(upper);
    CHECK(panels.rect(lower) == Rect{{314, 20}, {100, 204}});
    CHECK_ERROR(panels.rect(upper), invalid_handle, "panel");
    CHECK_ERROR(panels.split(left, Side::top, NAN), invalid_argument, "share");
    panels.remove(left);
    CHECK(panels.rect(lower) == area);
    CHECK_ERROR(panels.remove(lower), invalid_argument, "only panel");
}

TEST_CASE("With no gap, random panels cover each pixel of their area exactly once") {
    test::Random random(5);
    xgfx::Panels panels({.gap = 0, .min_size = 3});
    for (int step = 0; step < 200; ++step) {
        const Panel panel = panels.all()[random.below(panels.all().size())];
        if (const std::size_t action = random.below(4); action == 0 && panel != panels.all()[0]) {
            panels.remove(panel);
        } else if (action == 1 && panel != panels.all()[0]) {
            panels.set_collapsed(panel, !panels.collapsed(panel));
        } else {
            panels.split(panel, static_cast<Side>(random.below(4)), random.between(0.0F, 1.0F));
        }
        const glm::ivec2 size(1 + random.below(30), 1 + random.below(30));
        panels.set_area({.size = size});

        std::vector<int> counts(static_cast<std::size_t>(size.x) * size.y);
        for (const Panel each : panels.all()) {
            const auto [corner, extent] = panels.rect(each);
            for (int pixel = 0; pixel < extent.x * extent.y; ++pixel) {
                ++counts.at((corner.y + pixel / extent.x) * size.x + corner.x + pixel % extent.x);
            }
        }
        REQUIRE(std::ranges::count(counts, 1) == std::ssize(counts));
    }
}

TEST_CASE_METHOD(Three,
                 "A layout is made again from its splits, and tells where its dividers are") {
    panels.split(left, Side::top, 0.3F);
    const std::vector<xgfx::PanelSplit> splits = panels.splits();
    REQUIRE(splits.size() == 4);
    xgfx::Panels again;
    again.set_area(area);
    for (const xgfx::PanelSplit& split : std::span(splits).subspan(1)) {
        const auto beside = std::ranges::find(splits, split.beside, &xgfx::PanelSplit::panel);
        again.split(again.all()[beside - splits.begin()], split.side, split.share);
    }
    for (std::size_t index = 0; index < splits.size(); ++index) {
        CHECK(again.rect(again.all()[index]) == panels.rect(splits[index].panel));
    }
    CHECK(panels.divider_axis_at({312, 40}) == 0);
    CHECK(panels.divider_axis_at({100, 82}) == 1);
    CHECK_FALSE(panels.divider_axis_at({100, 150}));
}
