#include <xscript/one_shots.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>
#include <xscript/scripts.hpp>
#include <xworld/components/emitter.hpp>
#include <xworld/components/sound.hpp>
#include <xworld/world.hpp>

namespace xscript {
namespace {

// What a one-shot counts against its script's memory, for what a view keeps of it.
constexpr std::size_t bytes_of_one_shot = std::size_t{32} << 10U;
constexpr std::size_t bytes_of_particle = 256;

// The object lasts for longer than any frame, so a view and a client always see it.
struct OneShot {
    float seconds = 1.0F;
};

struct PlayingMusic {};

struct OneShotSound : xworld::Sound {
    OneShotSound() { min_distance = 5.0F; }

    std::optional<glm::vec3> at{};
};

// It has an emitter's fields, of which an argument may leave out any.
struct BurstLook : xworld::Emitter {};

struct MusicDetails {
    float volume = 1.0F;
    float fade = 1.5F;
};

void describe(xcore::FieldTable<OneShot>& table) {
    table.name("one_shot").internal().field("seconds", &OneShot::seconds);
}

void describe(xcore::FieldTable<PlayingMusic>& table) {
    table.name("playing_music").internal();
}

void describe(xcore::FieldTable<OneShotSound>& table) {
    table.name("sound_options")
        .field("at", &OneShotSound::at, {.min = -1e6, .max = 1e6})
        .field("volume", &OneShotSound::volume, {.min = 0, .max = 16})
        .field("pitch", &OneShotSound::pitch, {.min = 0.0625, .max = 16})
        .field("pitch_variation", &OneShotSound::pitch_variation, {.min = 0, .max = 0.5})
        .field("bus", &OneShotSound::bus)
        .field("min_distance", &OneShotSound::min_distance, {.min = 0})
        .field("max_distance", &OneShotSound::max_distance, {.min = 0})
        .field("priority", &OneShotSound::priority, {.min = -100, .max = 100});
}

void describe(xcore::FieldTable<BurstLook>& table) {
    table.name("burst_options").type().fields = xcore::type_of<xworld::Emitter>().fields;
}

void describe(xcore::FieldTable<MusicDetails>& table) {
    table.name("music_options")
        .field("volume", &MusicDetails::volume, {.min = 0, .max = 16})
        .field("fade", &MusicDetails::fade, {.min = 0, .max = 60});
}

// The old track fades out as the new one fades in.
void change_music(xworld::World& world, const std::string& path, const MusicDetails& options) {
    xgame::Objects& objects = world.objects;
    const xgame::Object old = objects.first<PlayingMusic>();
    if (auto* sound = objects.find<xworld::Sound>(old); sound != nullptr && sound->asset == path) {
        sound->volume = options.volume;
        return;
    }
    world.kill(old);
    if (!path.empty()) {
        objects.spawn(PlayingMusic(), xworld::Sound{.asset = path,
                                                    .volume = options.volume,
                                                    .loop = true,
                                                    .bus = xworld::SoundBus::music,
                                                    .fade = options.fade,
                                                    .priority = 100});
    }
}

}  // namespace

OneShots::OneShots(Scripts& scripts) : System(scripts.world(), xworld::Stage::last) {
    world().objects.add_types<OneShot, PlayingMusic>();
    scripts.expose(
        "sound.play",
        [this, &scripts](const std::string& path, const std::optional<OneShotSound>& options) {
            OneShotSound sound = options.value_or(OneShotSound());
            sound.asset = xcore::normal_path(path);
            const xgame::Object object = spawn(scripts, path.size());
            const xworld::Sound& component = sound;
            world().objects.add(object, component);
            if (sound.at) {
                world().objects.add(object, xcore::Transform{*sound.at});
            }
        },
        {"path, options", "Plays a sound once. With `at`, it is heard from that place."});
    scripts.expose(
        "sound.music",
        [this, &scripts](const std::optional<std::string>& path,
                         const std::optional<MusicDetails>& options) {
            const xgame::Object old = world().objects.first<PlayingMusic>();
            auto memory = scripts.charge(bytes_of_one_shot + (path ? path->size() : 0));
            change_music(world(), path ? xcore::normal_path(*path) : "",
                         options.value_or(MusicDetails()));
            if (const xgame::Object now = world().objects.first<PlayingMusic>(); now != old) {
                charges_.push_back({now, std::move(memory)});
            }
        },
        {"path, options", "Fades to this music, which loops. Without a path, it fades out."});
    scripts.expose("particles.burst",
                   [this, &scripts](const glm::vec3& at, int count, std::optional<BurstLook> look) {
                       if (count < 0 || count > max_burst_particles) {
                           xcore::reject("a burst has 0 to ", max_burst_particles,
                                         " particles, not ", count);
                       }
                       xworld::Emitter emitter = std::move(look).value_or(BurstLook());
                       emitter.rate = 0.0F;
                       emitter.bursts = {{.count = count}};
                       const xgame::Object object = spawn(scripts, bytes_of_particle * count);
                       world().objects.add(object, xcore::Transform{at});
                       world().objects.add(object, std::move(emitter));
                   },
                   {"at, count, emitter",
                    "Gives off particles once. `emitter` has the fields of an emitter."});
}

xgame::Object OneShots::spawn(Scripts& scripts, std::size_t bytes) {
    auto memory = scripts.charge(bytes_of_one_shot + bytes);
    return charges_.emplace_back(Charge{world().objects.spawn(OneShot()), std::move(memory)})
        .object;
}

void OneShots::tick(const xgame::Tick& tick) {
    const xcore::ProfileScope scope("One-shots");
    xgame::Objects& objects = world().objects;
    objects.each<OneShot>([&](xgame::Object object, OneShot& shot) {
        shot.seconds -= tick.seconds;
        if (shot.seconds <= 0.0F) {
            world().kill(object);
        }
    });
    std::erase_if(charges_, [&](const Charge& charge) { return !objects.alive(charge.object); });
}

}  // namespace xscript
