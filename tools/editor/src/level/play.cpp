#include "level/play.hpp"

#include <mingl/window.hpp>
#include <xgfx/camera_rig.hpp>
#include <xgfx/import.hpp>
#include <xoal/mixer.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>
#include <xworld/navigation.hpp>
#include <xworld/physics.hpp>
#include <xworld/quests.hpp>
#include <xworld/view.hpp>

#include "level/level_actions.hpp"

namespace xeditor {
namespace {

constexpr float walking_speed = 4.0F;
constexpr float jump_height = 1.2F;

// It is the character that quests or its name call the player, or else the first that no agent
// steers.
Object find_player(xworld::World& world) {
    const xgame::Objects& objects = world.objects;
    std::vector<Object> choices{objects.first<xworld::QuestPlayer>(), world.find("player"),
                                world.find("hero")};
    for (const Object object : objects.owners_of(xcore::type_of<xworld::Character>())) {
        choices.push_back(objects.find<xworld::NavAgent>(object) == nullptr ? object : Object());
    }
    const auto found = std::ranges::find_if(
        choices, [&](Object object) { return objects.find<xworld::Character>(object) != nullptr; });
    return found != choices.end() ? *found : Object();
}

bool has_type(const LevelDocument& level, const xcore::Type& type) {
    return level.objects.find_type(type.name) == &type;
}

struct StepArguments {
    int ticks = 1;
};

void describe(xcore::FieldTable<StepArguments>& table) {
    table.field("ticks", &StepArguments::ticks, {.min = 1, .max = 100'000});
}

bool is_playing(LevelDocument& level) {
    return level.play != nullptr;
}

void start_playing(LevelDocument& level) {
    level.brush.reset();
    level.play = std::make_unique<Play>(level);
}

void stop_playing(LevelDocument& level) {
    level.play.reset();
    level.redraw();
}

void pause_playing(LevelDocument& level) {
    level.play->is_paused = !level.play->is_paused;
}

void step_playing(LevelDocument& level, const StepArguments& arguments) {
    level.play->is_paused = true;
    for (int tick = 0; tick < arguments.ticks; ++tick) {
        level.play->tick();
    }
    level.redraw();
}

}  // namespace

struct Play::State {
    State(const xworld::WorldOptions& options, float yaw)
        : world(options),
          rig({.yaw = {yaw}, .zoom = {7.0F, 1.5F, 40.0F}, .target_offset = {0, 1.5F, 0}}) {}

    xcore::Input no_input;
    xworld::World world;
    std::optional<xworld::Physics> physics;
    std::optional<xworld::Navigation> navigation;
    std::optional<xoal::Mixer> mixer;
    std::optional<xworld::View> view;
    xgame::FixedStep clock;
    xgfx::CameraRig rig;
    Object player{};
    bool was_steered = false;
    const LevelDocument* level = nullptr;
    std::shared_ptr<void> game;  // It goes first, since it uses the world.
};

Play::Play(LevelDocument& level) {
    level.follow_first_save();
    const std::string json = xworld::level_json(level.world, level.root());
    const glm::vec3 forward = level.view_camera().forward();
    state_ = std::make_unique<State>(
        xworld::WorldOptions{.mounts = level.mounts(), .importer = xgfx::cook_asset},
        std::atan2(-forward.x, -forward.z));
    state_->level = &level;
    xworld::World& played = state_->world;
    const EditorOptions& options = level.session.options;
    if (options.add_types) {
        options.add_types(played);
    }
    // A system names its components, which shows whether the game has made one of its own.
    const auto knows = [&](const char* name) { return played.objects.find_type(name) != nullptr; };
    const bool knew_bodies = knows("rigid_body");
    const bool knew_agents = knows("nav_agent");
    if (options.start_game) {
        const xcore::Input* input = level.session.input;
        state_->game = options.start_game(played, input != nullptr ? *input : state_->no_input);
    }
    if (knows("rigid_body") == knew_bodies && has_type(level, xcore::type_of<xworld::Joint>())) {
        state_->physics.emplace(played);
    }
    if (knows("nav_agent") == knew_agents && has_type(level, xcore::type_of<xworld::NavAgent>())) {
        state_->navigation.emplace(played);
    }
    if (has_type(level, xcore::type_of<xworld::QuestPlayer>())) {
        played.objects.add_types<xworld::QuestPlayer>();
    }
    for (const auto& extension : level.extensions) {
        extension->before_play(played);
    }

    const xgame::ObjectId first = played.objects.next_id();
    const Object root = xworld::open_level(played, json, {.warns = false});
    played.objects.remove<xworld::EditedLevel>(root);
    played.update_solids();
    for (const Object object : played.objects.all()) {
        if (played.objects.id_of(object) >= first) {
            played.objects.send(object, xworld::Spawned{root});
        }
    }
    state_->player = find_player(played);
    state_->rig.set_obstacles([&played](const xcore::Ray& ray, float radius, float distance) {
        const auto hit = played.solids.shapecast(xgame::Shape::sphere(radius), {ray.origin},
                                                 ray.direction, distance);
        // What the sweep starts in is the player's own body.
        return hit && hit->distance > 0.0F ? hit->distance : distance;
    });
}

Play::~Play() = default;

xworld::World& Play::world() {
    return state_->world;
}

xworld::View* Play::view() {
    return state_->view ? &*state_->view : nullptr;
}

Object Play::player() const {
    const xgame::Objects& objects = state_->world.objects;
    return objects.find<xworld::Character>(state_->player) != nullptr ? state_->player : Object();
}

std::optional<xgfx::Camera> Play::camera() const {
    return player() && state_->view ? std::optional(state_->rig.camera()) : std::nullopt;
}

void Play::tick() {
    state_->world.tick({state_->clock.tick_seconds()});
}

// While no key is down, the character is left to the game.
void Play::steer(PanelContext& context) {
    using enum mingl::Key;
    const mingl::Input& keys = context.window.input();
    if (keys.held(mingl::MouseButton::right)) {
        const glm::vec2 turn = keys.cursor_motion() * 0.005F;
        state_->rig.turn(-turn.x, turn.y);
    }
    state_->rig.zoom_by(std::pow(0.9F, keys.wheel().y));
    const glm::vec2 stick(keys.value(d) - keys.value(a) + keys.value(right) - keys.value(left),
                          keys.value(w) - keys.value(s) + keys.value(up) - keys.value(down));
    const bool is_steered = stick != glm::vec2(0.0F) && !keys.held(left_control);
    auto& character = state_->world.objects.get<xworld::Character>(player());
    if (std::exchange(state_->was_steered, is_steered) || is_steered) {
        character.velocity =
            is_steered ? walking_speed * state_->rig.ground_direction(glm::normalize(stick))
                       : glm::vec3(0.0F);
    }
    if (keys.pressed(space)) {
        character.jump = jump_height;
    }
    context.takes_keys = context.takes_keys || is_steered || keys.held(space);
}

void Play::update(PanelContext& context) {
    State& state = *state_;
    xoal::Mixer& mixer =
        state.mixer ? *state.mixer
                    : state.mixer.emplace(xoal::MixerOptions{.headless = !context.is_shown});
    const bool is_first = !state.view;
    xworld::View& shown =
        state.view ? *state.view
                   : state.view.emplace(state.world, xworld::ViewOptions{.mixer = &mixer});
    if (is_first) {
        shown.wait();
    }
    if (player()) {
        steer(context);
    }
    const float seconds = is_paused || is_first ? 0.0F : std::min(context.seconds, 0.25F);
    state.world.objects.frame({seconds, state.clock.fraction()});
    for (state.clock.advance(seconds); state.clock.next_tick();) {
        tick();
    }
    shown.update({seconds, is_paused ? 1.0F : state.clock.fraction()});
    const xgfx::Camera ears =
        player() ? state.rig.update(shown.transform(player()).position, context.seconds)
                 : state.level->view_camera().camera();
    mixer.set_listener({ears.position, ears.rotation});
    mixer.set_paused(xoal::Bus::master, is_paused);
    mixer.update(context.seconds);
}

void add_level_play_actions(Session& session) {
    add_action<LevelDocument>(
        session,
        {"play.start", "Play", "Play", "F5", "Plays the level as it is now, saved or not."},
        is_stopped, start_playing)
        .has_side_effects = true;
    add_action<LevelDocument>(
        session,
        {"play.stop", "Stop", "Play", "F5", "Goes back to the level as it was before play."},
        is_playing, stop_playing);
    add_action<LevelDocument>(
        session, {"play.pause", "Pause", "Play", "F6", "Halts the play, or lets it go on."},
        is_playing, pause_playing)
        .checked = [](Document* document) {
        const auto& play = dynamic_cast<LevelDocument&>(*document).play;
        return play && play->is_paused;
    };
    add_action<LevelDocument, StepArguments>(
        session, {"play.step", "Step", "Play", "F7", "Pauses the play, and runs one more tick."},
        is_playing, step_playing);
}

}  // namespace xeditor
