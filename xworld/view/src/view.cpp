#include <xworld/view.hpp>

#include <mingl/image_files.hpp>
#include <xcore/profile.hpp>
#include <xgfx/cooked_model.hpp>

#include "mirror.hpp"

namespace xworld {
namespace {

mingl::Image checkered_image(std::array<std::uint8_t, 4> even, std::array<std::uint8_t, 4> odd,
                             mingl::PixelFormat format) {
    constexpr int side = 64;
    xcore::Bytes pixels;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const bool is_even = (pixel % side < side / 2) == (pixel / side < side / 2);
        for (const std::uint8_t channel : is_even ? even : odd) {
            pixels.push_back(std::byte{channel});
        }
    }
    return {glm::ivec2(side), format, std::move(pixels)};
}

void add_image_loader(xcore::Assets& assets, std::string_view kind, bool is_color,
                      const mingl::Image& placeholder) {
    const auto load = [is_color](xcore::AssetSource& source) {
        return mingl::decode_image(source.bytes(), source.path(), {.is_color = is_color});
    };
    if (!assets.has_loader<mingl::Image>(kind)) {
        assets.add_loader<mingl::Image>(kind, load, placeholder);
    }
}

void add_image_loaders(xcore::Assets& assets) {
    using enum mingl::PixelFormat;
    constexpr std::array<std::uint8_t, 4> flat{128, 128, 255, 255};
    add_image_loader(assets, "image", true,
                     checkered_image({255, 0, 255, 255}, {40, 40, 40, 255}, srgba8));
    add_image_loader(assets, "normal_map", false, checkered_image(flat, flat, rgba8));
    add_image_loader(assets, "blend_map", false, checkered_image({}, {}, rgba8));
}

}  // namespace

struct View::State {
    using Occasion = detail::Occasion;

    State(World& world, const ViewOptions& options) : context(world, options) {
        add_image_loaders(world.assets);
        // What the programs depend on comes before the models that are prepared.
        for (const auto add :
             {detail::add_environment_mirror, detail::add_light_mirrors, detail::add_model_mirror,
              detail::add_animation_mirror, detail::add_primitive_mirror,
              detail::add_terrain_mirror, detail::add_emitter_mirror, detail::add_sound_mirrors}) {
            add(context, mirrors);
        }
    }

    [[nodiscard]] std::int64_t budget_for(Occasion occasion) const {
        const std::int64_t usual = context.options.arrivals_per_frame;
        switch (occasion) {
        case Occasion::frame:
            return usual;
        case Occasion::loading:
            return 10 * usual;
        case Occasion::join:
            return 0;
        default:
            return INT64_MAX;
        }
    }

    void follow(Occasion occasion, bool is_paused = false) {
        const xcore::ProfileScope scope("Mirrors");
        const bool has_reloads = std::ranges::any_of(
            context.world.assets.changed_since(asset_cursor),
            [](const xcore::AssetHandle& asset) { return asset.revision() > 1; });
        context.occasion = occasion;
        context.is_paused = is_paused;
        context.may_prepare = true;
        context.anchors.update(fraction);
        context.waiting = 0;
        for (const auto& mirror : mirrors) {
            if (has_reloads) {
                mirror->find_reloads();
            }
            context.budget = budget_for(occasion);
            mirror->update();
            context.waiting += mirror->waiting();
        }
    }

    void animate(float seconds, const std::optional<xgfx::AnimationFocus>& focus = {}) {
        context.seconds_ago = (1.0F - fraction) * tick_seconds;
        context.seconds = context.world.seconds() - context.seconds_ago;
        for (const auto& mirror : mirrors) {
            mirror->animate();
        }
        context.scene.update(seconds, focus);
    }

    detail::MirrorContext context;
    detail::Mirrors mirrors;
    std::uint64_t asset_cursor = 0;
    float tick_seconds = 0.0F;  // It is 0 until there is an earlier tick to start from.
    float fraction = 1.0F;
    bool has_drawn = false;
    float prepared = 0.0F;
    std::size_t most_waiting = 1;
};

View::View(World& world, const ViewOptions& options) : System(world, Stage::last) {
    if (options.arrivals_per_frame < 1) {
        xcore::reject("`arrivals_per_frame` is ", options.arrivals_per_frame, "; the least is 1");
    }
    state_ = std::make_unique<State>(world, options);
    if (world.ticks() > 0) {
        state_->follow(detail::Occasion::join);
    } else {
        state_->context.anchors.update(1.0F);
    }
}

View::~View() = default;

void View::update(const xgame::Frame& frame, const std::optional<xgfx::AnimationFocus>& focus) {
    const xcore::ProfileScope scope("View");
    if (!std::isfinite(frame.seconds) || !std::isfinite(frame.fraction)) {
        xcore::reject("the frame lasts ", frame.seconds, " s and has the fraction ",
                      frame.fraction);
    }
    world().assets.update();
    state_->fraction = std::clamp(frame.fraction, 0.0F, 1.0F);
    state_->follow(
        std::exchange(state_->has_drawn, true) ? detail::Occasion::frame : detail::Occasion::hurry,
        frame.seconds == 0.0F || world().ticks() == 0);
    state_->animate(frame.seconds, focus);
    for (const auto& mirror : state_->mirrors) {
        mirror->play();
    }
}

// Files count for 40%, objects for 10% and the GPU for the rest.
float View::prepare(xgfx::Renderer& renderer, const xgfx::Camera& camera,
                    const xgfx::ViewOptions& options) {
    State& state = *state_;
    world().assets.update();
    state.follow(detail::Occasion::loading, true);
    state.most_waiting = std::max(state.most_waiting, waiting());
    const float files = world().assets.progress();
    float share = 0.4F * files + 0.1F * (1.0F - static_cast<float>(waiting()) /
                                                    static_cast<float>(state.most_waiting));
    if (files == 1.0F && waiting() == 0) {
        state.animate(0.0F);
        const float uploads = renderer.prepare(scene(), camera, options);
        if (uploads == 1.0F) {
            state.prepared = 0.0F;
            state.most_waiting = 1;
            return 1.0F;
        }
        share += 0.49F * uploads;
    }
    state.prepared = std::max(state.prepared, share);
    return state.prepared;
}

void View::wait() {
    do {
        world().assets.wait();
        state_->follow(detail::Occasion::hurry, true);
    } while (waiting() > 0);
    state_->animate(0.0F);
}

std::size_t View::waiting() const {
    return state_->context.waiting;
}

xgfx::Scene& View::scene() {
    return state_->context.scene;
}

const xgfx::Scene& View::scene() const {
    return state_->context.scene;
}

xgfx::Node View::node(Object object) {
    if (!world().objects.alive(object)) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "a null or dead object has no node");
    }
    return state_->context.anchors.get(object);
}

xgfx::Node View::instance(Object object) const {
    return state_->context.anchors.body(object);
}

Object View::object_of(xgfx::Node node) const {
    if (!scene().contains(node)) {
        return {};
    }
    for (const auto& mirror : state_->mirrors) {
        if (const Object object = mirror->object_of(node)) {
            return object;
        }
    }
    return state_->context.anchors.object_of(node);
}

Transform View::transform(Object object) const {
    if (!world().objects.alive(object)) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "a null or dead object is not drawn");
    }
    const xgfx::Node node = state_->context.anchors.find(object);
    return node ? xcore::to_transform(scene().world_matrix(node)) : world().world_transform(object);
}

void View::add_model(std::string_view path, const xgfx::Model& model) {
    world().assets.put(path, xgfx::outline_of(model));
    world().assets.put(path, model, "model");
}

void View::add_image(std::string_view path, const mingl::Image& image) {
    for (const char* kind : {"image", "normal_map", "blend_map"}) {
        world().assets.put(path, image, kind);
    }
}

void View::tick(const xgame::Tick& tick) {
    state_->tick_seconds = tick.seconds;
    state_->context.anchors.end_tick();
}

void View::after_restore() {
    state_->tick_seconds = 0.0F;
    state_->follow(detail::Occasion::restore);
}

}  // namespace xworld
