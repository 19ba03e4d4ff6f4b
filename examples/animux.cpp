// One Animux that runs, attacks, nods and looks about at once, with its feet on uneven ground.

#include <xgfx/import.hpp>

#include "animux/firefly.hpp"
#include "animux/gaits.hpp"
#include "animux/hills.hpp"
#include "common/character.hpp"
#include "common/stage.hpp"

namespace {

using mingl::Key;

constexpr const char* usage =
    R"(usage: animux [MODEL] [--wear MODEL] [--speed SHARE] [--press KEYS] [FLAGS]

Shows layers, a blend space, IK and equipment on one character.

  --wear MODEL           Put the meshes of another file on the joints of the same names.
  --speed SHARE          From 0, which stands, to 1, which runs. The default is 0.4.
  --press KEYS           Letters and digits to press in the first frame, such as "a12".)";

constexpr glm::vec3 up{0.0F, 1.0F, 0.0F};
constexpr float track_radius = 7.0F;

// A clip made in code. An additive layer plays it on top of whatever else the head does.
xanim::Clip nod(const xanim::Skeleton& skeleton, std::size_t head) {
    xanim::Channel channel{head, xanim::Property::rotation};
    channel.keys = {{0.0F, {0, 0, 0, 1}}, {0.2F, {0.2F, 0, 0, 1}}, {0.5F, {0, 0, 0, 1}}};
    channel.interpolation = xanim::Interpolation::cubic_spline;
    return {skeleton, {.name = "Nod", .channels = {channel}}};
}

// Makes it as tall as a person, unless it would then be too long for the picture.
float fitting_scale(const xgfx::Model& model) {
    const glm::vec3 size = model.bounds().half_size() * 2.0F;
    return 1.85F / std::max({size.y, 0.7F * size.z, 0.3F * size.x});
}

class Hero {
public:
    Hero(xgfx::Scene& scene, const xgfx::Model& model, float effort)
        : scene_(scene),
          node_(scene.add(model)),
          animux_(scene.animux(node_)),
          torso_(animux_.add_layer({.mask = examples::upper_body(skeleton())})),
          gesture_(animux_.add_layer({.mode = xanim::LayerMode::additive, .weight = 0.0F})),
          gaits_(model),
          attack_(examples::find_clip(model, "attack")),
          head_(examples::find_joint(skeleton(), {"head", "neck"})),
          slots_(examples::find_slots(model)),
          worn_(slots_.size()),
          scale_(fitting_scale(model)),
          effort_(effort) {
        animux_.play(gaits_.space());
        if (head_) {
            gesture_.play(nod(skeleton(), *head_));
        }
        for (const examples::Slot& slot : slots_) {
            examples::equip(scene_, node_, slot, 0);
        }
    }

    void obey(const mingl::Input& input, float seconds) {
        effort_ += input.held(Key::up) ? 0.6F * seconds : 0.0F;
        effort_ -= input.held(Key::down) ? 0.6F * seconds : 0.0F;
        effort_ = std::clamp(effort_, 0.0F, 1.0F);
        if (attack_ && input.pressed(Key::a)) {
            torso_.play(*attack_, {.mode = xanim::PlayMode::once, .fade = 0.15F});
        }
        nods_ = nods_ != input.pressed(Key::n);
        looks_ = looks_ != input.pressed(Key::l);
        plants_feet_ = plants_feet_ != input.pressed(Key::f);
        constexpr std::array slot_keys{Key::digit1, Key::digit2, Key::digit3, Key::digit4};
        for (std::size_t slot = 0; slot < std::min(slots_.size(), slot_keys.size()); ++slot) {
            if (input.pressed(slot_keys.at(slot))) {
                examples::equip(scene_, node_, slots_[slot], ++worn_[slot]);
            }
        }
    }

    // Goes round the track, and returns its place on the ground.
    glm::vec3 move(float seconds) {
        const float speed = effort_ * gaits_.top_speed();
        animux_.set_parameter(speed);
        animux_.set_speed(gaits_.pace_at(speed));
        gesture_.set_weight(nods_ ? 1.0F : 0.0F, 0.25F);

        heading_ += speed * scale_ * seconds / track_radius;
        glm::vec3 place =
            track_radius * glm::vec3(1.0F - std::cos(heading_), 0, std::sin(heading_));
        place.y = hills::height(place);
        transform_ = {place, glm::angleAxis(heading_, up), glm::vec3(scale_)};
        plant_feet();
        scene_.set_transform(node_, transform_);
        return place;
    }

    void look_at(const glm::vec3& place, float seconds) {
        attention_ = std::clamp(attention_ + (looks_ ? 4.0F : -4.0F) * seconds, 0.0F, 1.0F);
        if (head_) {
            const glm::vec3 target = transform_point(inverse(to_affine(transform_)), place);
            animux_.set_goal(
                xanim::AimGoal{.joint = *head_, .target = target, .weight = attention_});
        }
    }

    [[nodiscard]] xgfx::Node node() const { return node_; }
    [[nodiscard]] const glm::quat& rotation() const { return transform_.rotation; }

    [[nodiscard]] std::string caption() const {
        const auto state = [](bool on) { return on ? "on" : "off"; };
        std::string legs;
        for (const auto& [point, weight] : gaits_.space().shares(animux_.parameter().x)) {
            if (const long percent = std::lround(100.0F * weight); percent > 0) {
                legs += xcore::concat(" ", gaits_.space().points()[point].clip.name(), " ", percent,
                                      "%");
            }
        }
        const xanim::Clip* attack = torso_.clip();
        return xcore::concat(
            "Legs:", legs, "\nTorso: ", attack != nullptr ? attack->name() : "as the legs",
            "\nNod ", state(nods_), ", look ", state(looks_), ", foot IK ", state(plants_feet_));
    }

private:
    [[nodiscard]] const xanim::Skeleton& skeleton() const { return animux_.clips().skeleton(); }

    // The clips are for flat ground. The body sinks until the downhill foot can reach, and each
    // foot is then raised and tilted by as much as the ground under it is.
    void plant_feet() {
        const xcore::Affine to_world = to_affine(transform_);
        const auto place_of = [&](std::size_t foot) {
            return transform_point(to_world, animux_.model_matrices()[foot].position());
        };
        if (plants_feet_) {
            for (const std::size_t foot : gaits_.feet()) {
                transform_.position.y =
                    std::min(transform_.position.y, hills::height(place_of(foot)));
            }
        }
        for (const std::size_t foot : gaits_.feet()) {
            const float rise = hills::height(place_of(foot)) - transform_.position.y;
            const glm::vec3 normal = glm::inverse(rotation()) * hills::normal(place_of(foot));
            animux_.set_goal(xanim::TwoBoneGoal{.joint = foot,
                                                .target = up * rise / scale_,
                                                .rotation = glm::quat(up, normal),
                                                .relative = true,
                                                .weight = plants_feet_ ? 1.0F : 0.0F});
        }
    }

    xgfx::Scene& scene_;
    xgfx::Node node_;
    xanim::Animux& animux_;
    xanim::Layer& torso_;
    xanim::Layer& gesture_;
    Gaits gaits_;
    std::optional<xanim::Clip> attack_;
    std::optional<std::size_t> head_;
    std::vector<examples::Slot> slots_;
    std::vector<std::size_t> worn_;
    float scale_;
    float effort_;
    xcore::Transform transform_;
    float heading_ = 0.0F;
    float attention_ = 0.0F;
    bool nods_ = false;
    bool looks_ = true;
    bool plants_feet_ = true;
};

Key key_named(char name) {
    const bool is_digit = name >= '0' && name <= '9';
    if (!is_digit && (name < 'a' || name > 'z')) {
        throw examples::UsageError("--press needs small letters and digits");
    }
    return static_cast<Key>(is_digit ? name - '0' + static_cast<int>(Key::digit0) : name - 'a');
}

void animux(examples::Arguments& arguments) {
    const float effort = arguments.number("--speed").value_or(0.4F);
    std::vector<Key> presses;
    std::ranges::transform(arguments.text("--press").value_or(""), std::back_inserter(presses),
                           key_named);
    const std::optional<std::string> outfit = arguments.text("--wear");
    examples::StageOptions options(arguments, "xengine: animux");
    const std::string path = arguments.operand().value_or("character.glb");
    arguments.finish();

    const xgfx::Model model = xgfx::import_model(path);
    if (model.bounds().empty() || model.clips().empty()) {
        throw std::runtime_error("'" + path + "' has no animated mesh");
    }
    xgfx::Scene scene;
    scene.set_environment({.background = mingl::srgb(0xA9CDEE)});
    hills::add(scene);
    Hero hero(scene, model, effort);
    if (outfit) {
        scene.wear(hero.node(), xgfx::import_model(*outfit));
    }
    Firefly firefly(scene, hero.node());

    options.keys = {{"Up, Down", "Speed, in a blend space"},
                    {"A", "Attack, on a masked layer"},
                    {"N", "Nod, on an additive layer"},
                    {"L", "Look at the firefly"},
                    {"C", "Catch it, on a joint"},
                    {"F", "Plant the feet by IK"},
                    {"1 to 4", "Swap equipment"},
                    {"Left drag", "Orbit"},
                    {"Wheel", "Zoom"}};
    examples::Stage stage(options);
    examples::Orbit orbit({{-0.6F, -0.1F, -0.6F}, {0.6F, 2.1F, 0.6F}},
                          {.direction = {-0.9F, -0.3F, -1.0F}, .margin = 1.0F});
    while (const auto frame = stage.next_frame()) {
        for (const Key key : std::exchange(presses, {})) {
            stage.window().input().send_button(key, true);
            stage.window().input().send_button(key, false);
        }
        hero.obey(stage.input(), frame->seconds);
        const glm::vec3 place = hero.move(frame->seconds);
        if (stage.input().pressed(Key::c)) {
            firefly.catch_or_release();
        }
        hero.look_at(firefly.fly(place, hero.rotation(), frame->seconds), frame->seconds);
        scene.update(frame->seconds);

        xgfx::Camera camera = orbit.follow(stage.input(), frame->size);
        camera.position = place + hero.rotation() * camera.position;
        camera.rotation = hero.rotation() * camera.rotation;
        camera.far_plane = 200.0F;
        stage.draw(scene, camera);
        if (stage.shows_help()) {
            const float size = stage.text_style().size;
            stage.overlay().text(hero.caption(), glm::vec2(0.75F * size),
                                 {.size = size, .color = mingl::srgb(0x14243A)});
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, animux);
}
