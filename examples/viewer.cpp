// Shows a model file and its clips, or measures it.

#include <xgfx/import.hpp>

#include "common/stage.hpp"
#include "viewer/lighting.hpp"
#include "viewer/report.hpp"
#include "viewer/rig_view.hpp"

#include <cstdio>

namespace {

constexpr const char* usage =
    R"(usage: viewer MODEL [--clip NAME|INDEX] [--time S] [--camera NAME|INDEX] [FLAGS]

Shows a glTF, FBX, Collada or OBJ file, or a cooked model. Up and Down choose a clip, Space pauses,
and Left, Right or a drag with the right mouse button scrub. S shows the skeleton, and W the bone
weights.

  --clip NAME|INDEX      Play this clip, counted from 0. Without it the model is at rest.
  --time S               Stand still this many seconds into the clip.
  --camera NAME|INDEX    Look through this camera of the file, counted from 0.
  --variant NAME         Show this variant of the file's materials.
  --sky FILE             Use this panorama or cube map in place of the sun and the ambient light.
  --file-lights          Use the file's lamps, with shadows, and no sun or ambient light.
  --skeleton             Draw the skeleton.
  --weights              Give each bone a colour, and each vertex the blend of its bones'.
  --bare                 The model alone, on a transparent background.
  --report               Draw nothing, and print the pose's measurements in metres as JSON.)";

std::size_t find_clip(const xanim::ClipSet& clips, const std::string& wanted) {
    const auto number = xcore::parse_int(wanted);
    const bool by_number = number && *number >= 0 && !clips.find(wanted);
    return &(by_number ? clips[*number] : clips[wanted]) - clips.begin();
}

// A name goes before a number.
xgfx::ModelCamera find_camera(const xgfx::Model& model, const std::string& wanted) {
    try {
        return model.camera(wanted);
    } catch (const xcore::Error&) {
        const auto number = xcore::parse_int(wanted);
        if (!number) {
            throw;
        }
        if (*number < 0 || *number >= std::ssize(model.cameras())) {
            xcore::fail(xcore::ErrorCode::not_found, "there is no camera ", *number,
                        " in a model that has ", model.cameras().size());
        }
        return model.cameras()[*number];
    }
}

xgfx::Model load(const std::string& path, const std::optional<std::string>& variant) {
    const xgfx::Model model = xgfx::import_model(path, {.allow_rare_formats = true});
    return variant ? model.with_variant(*variant) : model;
}

/// Lets the keys and the mouse choose and scrub clips.
class Player {
public:
    /// A `clip` past the last stands for the rest pose.
    Player(xanim::Animux& animux, std::size_t clip, std::optional<float> time)
        : animux_(&animux), clip_(clip), paused_(time.has_value()) {
        start(time.value_or(0.0F));
    }

    void step(const mingl::Input& input, const mingl::Frame& frame) {
        using mingl::Key;
        const std::size_t choices = animux_->clips().size() + 1;
        if (input.pressed(Key::down) || input.pressed(Key::up)) {
            clip_ = (clip_ + (input.pressed(Key::down) ? 1 : choices - 1)) % choices;
            start(0.0F);
        }
        if (input.pressed(Key::space)) {
            paused_ = !paused_;
            start(animux_->time());
        }
        if (const float seconds = scrubbing(input, frame); seconds != 0.0F) {
            paused_ = true;
            start(animux_->time() + seconds);
        }
    }

    /// Goes on from the same moment on another instance.
    void move_to(xanim::Animux& animux) { start(std::exchange(animux_, &animux)->time()); }

    [[nodiscard]] const std::string& caption() const { return caption_; }

private:
    // Paused, the clip is held, so that its very end can be shown.
    void start(float time) {
        if (clip_ >= animux_->clips().size()) {
            animux_->stop();
        } else {
            animux_->play(animux_->clips()[clip_],
                          {.mode = paused_ ? xanim::PlayMode::hold : xanim::PlayMode::loop,
                           .speed = paused_ ? 0.0F : 1.0F,
                           .time = time});
        }
        caption_ = describe();
    }

    [[nodiscard]] float scrubbing(const mingl::Input& input, const mingl::Frame& frame) const {
        if (animux_->clip() != nullptr && input.held(mingl::MouseButton::right) &&
            frame.size.x > 0) {
            return input.cursor_motion().x / static_cast<float>(frame.size.x) *
                   animux_->clip()->duration();
        }
        const auto pull = [&](mingl::Key key) {
            return input.held(key) || input.pressed(key) ? 0.25F * frame.seconds : 0.0F;
        };
        return pull(mingl::Key::right) - pull(mingl::Key::left);
    }

    [[nodiscard]] std::string describe() const {
        const xanim::Clip* clip = animux_->clip();
        if (clip == nullptr) {
            return xcore::concat("Rest pose; Up and Down choose among ", animux_->clips().size(),
                                 " clips");
        }
        const std::string moment =
            paused_ ? xcore::concat("paused at ", animux_->time(), " of ") : "";
        return xcore::concat("Clip ", clip_, ": ", clip->name(), " (", moment, clip->duration(),
                             " s)");
    }

    xanim::Animux* animux_;
    std::size_t clip_;
    bool paused_;
    std::string caption_;
};

// Round the present pose, or all of the clip if it is playing.
xcore::Aabb room_needed(xgfx::Scene& scene, xgfx::Node instance) {
    xanim::Animux& animux = scene.animux(instance);
    const float start = animux.time();
    const int moments = animux.clip() != nullptr && animux.speed() != 0.0F ? 12 : 0;
    xcore::Aabb room = viewer::bounds_of(scene.triangles(instance));
    for (int moment = 0; moment < moments; ++moment) {
        scene.update(animux.clip()->duration() / static_cast<float>(moments));
        room.add(viewer::bounds_of(scene.triangles(instance)));
    }
    animux.seek(start);
    return room;
}

// Blending onto a clear background leaves colour times alpha, but a PNG holds them apart.
void make_alpha_straight(const std::filesystem::path& path) {
    const mingl::Image image = mingl::load_image(path);
    xcore::Bytes pixels(image.pixels().begin(), image.pixels().end());
    const auto value_at = [&pixels](std::size_t index) {
        return static_cast<float>(pixels[index]) / 255.0F;
    };
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        if (const float alpha = value_at(index | 3U);
            index % 4 != 3 && alpha > 0.0F && alpha < 1.0F) {
            const float linear = std::min(mingl::srgb_to_linear(value_at(index)) / alpha, 1.0F);
            pixels[index] =
                static_cast<std::byte>(std::lround(mingl::linear_to_srgb(linear) * 255.0F));
        }
    }
    mingl::save_png({image.size(), image.format(), std::move(pixels)}, path);
}

// As `examples::show`, but through a camera that the instance carries, and that its clips may move.
void show_through(const xgfx::ModelCamera& camera, const examples::StageOptions& options,
                  xgfx::Scene& scene, const xgfx::Node& instance, const examples::Step& step,
                  const examples::Annotate& annotate) {
    examples::Stage stage(options);
    while (const auto frame = stage.next_frame()) {
        step(stage.window(), *frame);
        const xgfx::Node carrier = scene.part(instance, camera.node);
        scene.update(frame->seconds);
        stage.draw(scene, camera.placed_at(scene.world_matrix(carrier)));
        annotate(stage);
    }
}

void view(examples::Arguments& arguments) {
    const auto clip = arguments.text("--clip");
    const auto time = arguments.number("--time");
    const auto camera_name = arguments.text("--camera");
    const auto variant = arguments.text("--variant");
    const auto sky = arguments.text("--sky");
    const bool file_lights = arguments.flag("--file-lights");
    examples::StageOptions options(arguments, "xengine: viewer");
    options.keys = {{"Up, Down", "Choose a clip"},
                    {"Space", "Pause"},
                    {"Left, Right, right drag", "Scrub"},
                    {"S", "Skeleton"},
                    {"W", "Bone weights"}};
    bool skeleton = arguments.flag("--skeleton");
    bool weights = arguments.flag("--weights");
    const bool bare = arguments.flag("--bare");
    const bool report = arguments.flag("--report");
    const auto path = arguments.operand();
    arguments.finish();
    if (!path) {
        throw examples::UsageError("name a model file");
    }

    const xgfx::Model model = load(*path, variant);
    const auto camera =
        camera_name ? std::optional(find_camera(model, *camera_name)) : std::nullopt;
    xgfx::Scene scene;
    xgfx::Node instance = scene.add(model);
    Player player(scene.animux(instance),
                  clip ? find_clip(model.clips(), *clip) : model.clips().size(), time);
    scene.update(0.0F);
    if (report) {
        std::puts(viewer::report(scene, instance, model).c_str());
        return;
    }

    const xcore::Aabb room = room_needed(scene, instance);
    scene.set_environment(viewer::environment_for(sky, file_lights, bare));
    if (const float radius = glm::length(room.half_size());
        !bare && !camera && !room.empty() && radius > 0.0F) {
        examples::add_floor(scene, room, radius / 4.0F, 0x9AA3B0, 0x8B94A2);
    }
    viewer::RigView rig(scene, instance, *path);
    const auto step = [&](mingl::Window& window, const mingl::Frame& frame) {
        skeleton = skeleton != window.input().pressed(mingl::Key::s);
        weights = weights != window.input().pressed(mingl::Key::w);
        if (weights != rig.shows_weights()) {
            instance = rig.show_weights(weights);
            player.move_to(scene.animux(instance));
        }
        player.step(window.input(), frame);
        if (file_lights) {
            viewer::use_file_lights(scene, instance, model);
        }
    };
    const auto annotate = [&](examples::Stage& stage) {
        if (skeleton) {
            rig.add_skeleton(stage.overlay());
        }
        if (stage.shows_help()) {
            stage.overlay().text(player.caption(), {12, 10}, stage.text_style());
        }
    };
    if (camera) {
        show_through(*camera, options, scene, instance, step, annotate);
    } else {
        examples::show(options, scene, examples::Orbit(room), step, annotate);
    }
    if (bare && !options.window.screenshot.empty()) {
        make_alpha_straight(options.window.screenshot);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, view);
}
