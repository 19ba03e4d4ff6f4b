#include "adventure/sound/audio.hpp"

#include "adventure/monster.hpp"

#include <algorithm>
#include <utility>

namespace adventure {
namespace {

using xoal::Bus;

// The ears hang this far over the hero and look down, so that left and right are the picture's,
// and what is close to him is in the middle.
constexpr float ear_height = 3.5F;

}  // namespace

Audio::Audio(const xoal::MixerOptions& options)
    : mixer_(options),
      coming_bank_(std::async(std::launch::async, [] { return SoundBank(); })),
      world_bus_(mixer_.add_bus(Bus::effects)),
      jingle_bus_(mixer_.add_bus(Bus::effects)) {
    mixer_.set_ducking(Bus::music,
                       xoal::Ducking{.by = jingle_bus_, .volume = 0.45F, .release = 1.0F});
    mixer_.set_occlusion([this](const glm::vec3& ears, const glm::vec3& source) {
        // A bolt bursts, and a gate falls, in the wall itself.
        const glm::vec2 before = flat(source) + 0.7F * towards(flat(source), flat(ears));
        return world_ == nullptr || world_->is_in_sight(flat(ears), before) ? 0.0F : 0.7F;
    });
    missiles_.reserve(32);
}

SoundBank& Audio::bank() {
    if (!bank_) {
        bank_ = coming_bank_.get();
    }
    return *bank_;
}

void Audio::enter(World& world) {
    if (world_ != nullptr) {
        leave(*world_);
    }
    world_ = &world;
    const Level& level = world.level;
    Random random(level.seed);
    for (const Prop& prop : level.props) {
        if (prop.kind == PropKind::brazier || prop.kind == PropKind::campfire) {
            const bool is_large = prop.kind == PropKind::campfire;
            mixer_.play(bank().fire, {.volume = is_large ? 0.9F : 0.45F,
                                      .pitch = is_large ? 0.9F : 1.1F,
                                      .loop = true,
                                      .bus = world_bus_,
                                      .position = level.on_ground(prop.place) + up(1.0F),
                                      .falloff = {3.0F, 16.0F, 1.5F},
                                      .fade_in = 0.5F,
                                      .start = random.between(0.0F, bank().fire.duration()),
                                      .pitch_variation = 0.08F});
        }
    }
    add_sea(level);
    for (const Ruin& ruin : level.ruins) {
        const xcore::Aabb court{raised(ruin.center - ruin.half),
                                raised(ruin.center + ruin.half, 9.0F)};
        courts_.push_back(mixer_.add_reverb({.bounds = court, .decay = 1.4F, .volume = 0.25F}));
    }
}

// The surf is wherever a walk in from the map's edge first meets land.
void Audio::add_sea(const Level& level) {
    constexpr int beaches = 14;
    Random random(level.seed);
    for (int beach = 0; beach < beaches; ++beach) {
        const glm::vec2 way = way_of(turn * static_cast<float>(beach) / beaches);
        int metres = map_size / 2 - 2;
        while (metres > 0 && level.on_ground(way * static_cast<float>(metres)).y <= 0.0F) {
            --metres;
        }
        mixer_.play(bank().surf, {.volume = 0.45F,
                                  .loop = true,
                                  .bus = world_bus_,
                                  .position = raised(way * static_cast<float>(metres)),
                                  .falloff = {.min_distance = 8.0F,
                                              .max_distance = 48.0F,
                                              .rolloff = 1.5F,
                                              .radius = 7.0F},
                                  .fade_in = 1.0F,
                                  .start = random.between(0.0F, bank().surf.duration()),
                                  .pitch_variation = 0.12F});
    }
}

void Audio::leave(const World& world) {
    if (world_ != &world) {
        return;
    }
    world_ = nullptr;
    mixer_.stop(Bus::effects, 0.3F);
    for (const xoal::ReverbZone court : courts_) {
        mixer_.remove(court);
    }
    courts_.clear();
    missiles_.clear();
    tension_ = 0.0F;
}

void Audio::follow(World& world, const glm::quat& camera, const xgame::Frame& frame,
                   std::span<const xgame::Object> steppers) {
    const glm::vec2 right = flat(camera * glm::vec3(1, 0, 0));
    mixer_.set_listener({world.hero_body().drawn_at(frame.fraction) + up(ear_height),
                         facing(heading_of(right) - turn / 4.0F) *
                             glm::angleAxis(-turn / 4.0F, glm::vec3(1, 0, 0))});
    if (world_ != &world) {
        enter(world);
    }
    blows_ = 0.0F;
    for (const News& news : world.news) {
        react(news);
    }
    for (const xgame::Object object : steppers) {
        step(object);
    }
    follow_bolts();
    choose_music(frame.seconds);
}

void Audio::play_at(const xoal::Sound& sound, const glm::vec3& position, float volume,
                    float pitch) {
    mixer_.play(sound, {.volume = volume,
                        .pitch = pitch,
                        .bus = world_bus_,
                        .position = position,
                        .falloff = {4.0F, 24.0F},
                        .volume_variation = 0.15F,
                        .pitch_variation = 0.07F});
}

void Audio::react(const News& news) {
    if (news.kind == News::swung) {
        // A slower swing is a deeper one.
        const Monster* monster = world_->objects.find<Monster>(news.object);
        const float seconds =
            monster != nullptr ? template_of(monster->species).swing_seconds : Hero::swing_seconds;
        play_at(bank().swish.next(), news.position, monster != nullptr ? 0.6F : 1.0F,
                Hero::swing_seconds / seconds);
    } else if (news.kind == News::hurt || news.kind == News::died) {
        strike(news);
    } else if (news.kind == News::stomped) {
        play_at(bank().stomp, news.position, 0.6F);
    } else if (news.kind == News::opened) {
        play_at(bank().gate, news.position, 0.9F);
    } else if (news.kind == News::burst) {
        play_at(bank().burst, news.position, 0.8F);
    } else if (news.kind == News::took && news.item == Item::heart) {
        mixer_.play(bank().heart, {.volume = 0.8F, .bus = world_bus_});
    } else if (news.kind == News::took) {
        const bool is_gear = news.item == Item::shield || news.item == Item::axe;
        mixer_.play(is_gear ? bank().gear : bank().treasure, {.bus = jingle_bus_});
    } else if (news.kind == News::won) {
        mixer_.play_music(bank().victory, {.fade = 0.15F, .loop = false});
    }
}

void Audio::strike(const News& news) {
    const Monster* monster = world_->objects.find<Monster>(news.object);
    const bool is_hero = news.object == world_->hero;
    const bool is_bone = monster != nullptr && monster->species == Species::skeleton;
    Takes& takes = is_bone ? bank().rattle : bank().blow;
    // One swing can hit many, and must not be many times as loud.
    const float share = 1.0F / ++blows_;
    play_at(is_hero ? bank().wound : takes.next(), news.position, 0.68F * share);
    if (news.kind == News::died && is_hero) {
        mixer_.play_music(bank().defeat, {.fade = 0.4F, .loop = false});
    } else if (news.kind == News::died) {
        play_at(bank().vanish, news.position, share);
    }
}

void Audio::step(xgame::Object object) {
    const Body* body = world_->objects.find<Body>(object);
    if (body == nullptr || glm::distance(body->place(), world_->hero_body().place()) > 14.0F) {
        return;
    }
    const bool is_paved = world_->level.ruin_distance(body->place()) < 0.5F;
    const Monster* monster = world_->objects.find<Monster>(object);
    const float size = monster != nullptr ? monster->size : 1.0F;
    play_at((is_paved ? bank().stone_step : bank().grass_step).next(), body->controller.position(),
            monster != nullptr ? 0.4F * size * size : 0.9F, 1.0F / size);
}

void Audio::follow_bolts() {
    std::erase_if(missiles_, [this](const Missile& missile) {
        const Bolt* bolt = world_->objects.find<Bolt>(missile.object);
        if (bolt == nullptr) {
            mixer_.stop(missile.voice, 0.05F);
            return true;
        }
        mixer_.set_position(missile.voice, bolt->position, bolt->velocity);
        return false;
    });
    world_->objects.each<Bolt>([this](xgame::Object object, const Bolt& bolt) {
        if (std::ranges::count(missiles_, object, &Missile::object) == 0) {
            missiles_.push_back({object, mixer_.play(bank().bolt, {.loop = true,
                                                                   .bus = world_bus_,
                                                                   .position = bolt.position,
                                                                   .velocity = bolt.velocity,
                                                                   .falloff = {4.0F, 24.0F},
                                                                   .fade_in = 0.08F})});
        }
    });
}

// A lone monster is not worth a change of music, and a lull does not end a battle.
void Audio::choose_music(float seconds) {
    if (world_->ending() != Ending::none) {
        return;
    }
    int hunters = 0;
    world_->objects.each<Monster, Body>(
        [&](xgame::Object, const Monster& monster, const Body& body) {
            const bool is_near = glm::distance(body.place(), world_->hero_body().place()) < 12.0F;
            hunters += monster.is_hunting && is_near ? 1 : 0;
        });
    tension_ = hunters >= (tension_ > 0.0F ? 1 : 3) ? 4.0F : tension_ - seconds;
    const float volume = mixer_.is_paused(world_bus_) ? 0.6F : 1.0F;
    if (tension_ > 0.0F) {
        mixer_.play_music(bank().battle, {.volume = volume, .fade = 0.8F});
    } else {
        // After a battle, the waltz goes on from where it was.
        island_music_time_ = mixer_.time(
            mixer_.play_music(bank().island, {.volume = volume, .start = island_music_time_}));
    }
}

void Audio::finish_frame(const Settings& settings, xgfx::UiFeedback feedback, float seconds) {
    // Loudness follows a slider more evenly if the amplitude is its square.
    const auto set = [this](Bus bus, float slider) { mixer_.set_volume(bus, slider * slider); };
    set(Bus::master, settings.master_volume);
    set(Bus::music, settings.music_volume);
    set(Bus::effects, settings.effects_volume);
    set(Bus::ui, settings.effects_volume);
    mixer_.set_paused(world_bus_, std::exchange(pauses_, false));

    // A slider that is dragged would otherwise buzz. The click is on A, or on the D above or below.
    using enum xgfx::UiFeedback;
    since_click_ += seconds;
    if (feedback != none && (feedback != changed || since_click_ > 0.07F)) {
        since_click_ = 0.0F;
        const float lower = feedback == back ? 2.0F / 3.0F : 1.0F;
        mixer_.play(bank().click, {.volume = feedback == moved ? 0.6F : 1.2F,
                                   .pitch = feedback == accepted ? 4.0F / 3.0F : lower,
                                   .bus = Bus::ui});
    }
    mixer_.update(seconds);
}

}  // namespace adventure
