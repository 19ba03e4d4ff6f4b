// Each of 10,000 Lua components reads and writes its object's position. All contenders run the same
// text, and only the scripts are timed, without the rest of a world's tick.

#include <xcore/fields/fields.hpp>

#include "by_hand.hpp"
#include "runtime.hpp"
#include "workload.hpp"

namespace bench {
namespace {

constexpr int riser_count = 10'000;
constexpr float tick_seconds = 1.0F / 64.0F;

constexpr std::string_view riser_script = R"(
    local Riser = component("riser", { speed = 1.5 })
    function Riser:tick(seconds)
        local transform = self.object.transform
        transform.position = transform.position + vec3(0, self.speed * seconds, 0)
    end
)";

double speed_of(int index) {
    return 0.5 + index % 7;
}

template <bool IsMod>
struct Scripted {
    Scripted() {
        if (IsMod) {
            scripts.runtime().add_mod("mod", {}, {});
        }
        if (const auto result = scripts.evaluate(riser_script, IsMod ? "mod" : ""); !result.ok) {
            xcore::reject(result.text);
        }
        for (int index = 0; index < riser_count; ++index) {
            xcore::Any riser(objects.type("riser"));
            set_field(riser.ref(), "speed", speed_of(index));
            objects.move_in(objects.spawn(xcore::Transform()), riser.ref());
        }
    }

    void tick() {
        scripts.dispatch("tick", tick_seconds);
        if (!scripts.faults().empty()) {
            xcore::reject(to_string(scripts.faults().front()));
        }
    }

    xworld::World world;
    xgame::Objects& objects = world.objects;
    xscript::Scripts scripts{world};
};

struct Handwritten {
    Handwritten() {
        for (int index = 0; index < riser_count; ++index) {
            bindings.add(objects.spawn(xcore::Transform()), speed_of(index));
        }
    }

    void tick() { bindings.tick(tick_seconds); }

    xgame::Objects objects;
    ByHand bindings{objects, riser_script};
};

template <typename Game>
Step prepare_risers() {
    auto game = std::make_shared<Game>();
    game->tick();
    return [game] { game->tick(); };
}

template <typename Game>
void check_risers() {
    Game game;
    for (int tick = 0; tick < 64; ++tick) {
        game.tick();
    }
    int index = 0;
    for (const xgame::Object object : game.objects.all()) {
        if (game.objects.template get<xcore::Transform>(object).position.y != speed_of(index++)) {
            xcore::fail(xcore::ErrorCode::bad_data, "object ", index, " is in the wrong place");
        }
    }
}

std::string check_all_risers() {
    check_risers<Scripted<false>>();
    check_risers<Scripted<true>>();
    check_risers<Handwritten>();
    return "after a second, every object has risen by its speed";
}

}  // namespace

std::vector<Workload> script_workloads() {
    const Contender by_hand{"by_hand", prepare_risers<Handwritten>};
    return {
        {"script/tick", {{"xengine", prepare_risers<Scripted<false>>}, by_hand}, check_all_risers},
        {"script/mod", {{"xengine", prepare_risers<Scripted<true>>}, by_hand}}};
}

}  // namespace bench
