#include "render/gpu/texel_arrays.hpp"
#include "render/passes/render_pass.hpp"
#include "render/plan/motion_history.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

/// Finds each pixel's streak, and then for each tile of pixels the streaks that reach it (McGuire
/// et al., "A Reconstruction Filter for Plausible Motion Blur", 2012). With those a pixel can find
/// what passes over it while the shutter is open, even from beyond a silhouette.
class MotionBlurPass final : public RenderPass {
public:
    MotionBlurPass()
        : RenderPass({.name = "Motion blur", .reads = {"color", "depth"}, .writes = {"color"}}) {}

    [[nodiscard]] bool is_wanted(const View& view) const override {
        return view.effects.motion_blur && view.effects.motion_blur->shutter > 0.0F;
    }

    void drop_expired() override { histories_.drop_expired(); }

    void run(PassContext& context) override {
        const View& view = context.view;
        MotionHistory& history = histories_.get(view.state, [] { return MotionHistory(); });
        if (!history.advance(view) || (!history.camera_has_moved() && history.movers().empty())) {
            return;
        }
        const MotionBlur settings = view.effects.motion_blur.value_or(MotionBlur());
        const float longest = settings.max_length * static_cast<float>(view.size.y);
        const PassTarget streaks = find_streaks(context, history, settings.shutter, longest);

        // A streak goes half its length each way.
        const int tile_size = std::max(static_cast<int>(longest) / (2 * tile_margin) + 1, 8);
        const PassTarget tiles = find_tiles(context, streaks, tile_size);
        PassTarget blurred = acquire(context, view.size);
        blur_.draw(context.device, blurred.pass,
                   {{"u_color", unfiltered(context.read("color").color())},
                    {"u_streaks", unfiltered(streaks.pooled->color())},
                    {"u_tiles", unfiltered(tiles.pooled->color())},
                    {"u_tile_size", static_cast<float>(tile_size)}});
        context.write("color", std::move(blurred));
    }

private:
    static constexpr int tile_margin = 3;

    static PassTarget acquire(const PassContext& context, glm::ivec2 size) {
        return context.acquire({size, mingl::PixelFormat::rgba16f, mingl::DepthStorage::none});
    }

    PassTarget draw_movers(PassContext& context, const MotionHistory& history) {
        const View& view = context.view;
        StreamedTexels& texels = texels_ ? *texels_ : texels_.emplace(context.device);
        std::array<mingl::Uniform, 5> uniforms{
            {{"u_first_record", 0},
             {"u_history", texels.load(history.texels())},
             {"u_previous_to_clip", history.previous_to_clip(view)},
             {"u_previous_time", history.previous_time()},
             {"u_shown_depth", unfiltered(context.read("depth").depth())}}};
        PassTarget target = context.acquire(
            {view.size, mingl::PixelFormat::rgba16f, mingl::DepthStorage::buffer}, glm::vec4(0.0F));
        for (const MovingDraw& mover : history.movers()) {
            uniforms.front().value = mover.first_record;
            context.path.draw(
                view, {.draws = {&mover.draw, 1}, .purpose = Purpose::motion, .uniforms = uniforms},
                target.pass);
        }
        return target;
    }

    PassTarget find_streaks(PassContext& context, const MotionHistory& history, float shutter,
                            float longest) {
        const View& view = context.view;
        const mingl::RenderTarget& scene = context.read("depth");
        std::optional<PassTarget> movers;
        if (!history.movers().empty()) {
            movers = draw_movers(context, history);
        }
        PassTarget streaks = acquire(context, view.size);
        streaks_.draw(
            context.device, streaks.pass,
            {{"u_depth", unfiltered(scene.depth())},
             {"u_projection", view.projection},
             {"u_movers", unfiltered((movers ? *movers->pooled : scene).color())},
             {"u_has_movers", movers ? 1 : 0},
             {"u_view_to_previous_clip", history.previous_to_clip(view) * glm::mat4(view.axes)},
             {"u_shutter", shutter / history.frame_seconds()},
             {"u_longest", longest},
             {"u_dilation", scene.samples() > 1 ? 1 : 0}});
        return streaks;
    }

    PassTarget find_tiles(PassContext& context, const PassTarget& streaks, int tile_size) {
        const auto reduce = [&](const PassTarget& from, glm::ivec2 block, int margin) {
            PassTarget to = acquire(context, (from.pooled->size() + block - 1) / block);
            tiles_.draw(context.device, to.pass,
                        {{"u_streaks", unfiltered(from.pooled->color())},
                         {"u_has_pairs", &from != &streaks ? 1 : 0},
                         {"u_block", glm::vec2(block)},
                         {"u_margin", margin},
                         {"u_tile_size", static_cast<float>(tile_size)}});
            return to;
        };
        const PassTarget columns = reduce(streaks, {tile_size, 1}, 0);
        const PassTarget tiles = reduce(columns, {1, tile_size}, 0);
        return reduce(tiles, {1, 1}, tile_margin);
    }

    AssetCache<MotionHistory> histories_;  // By view.
    std::optional<StreamedTexels> texels_;
    FullscreenShader streaks_{shader_source("motion_streaks.frag.glsl")};
    FullscreenShader tiles_{shader_source("motion_tiles.frag.glsl")};
    FullscreenShader blur_{shader_source("motion_blur.frag.glsl")};
};

}  // namespace

std::unique_ptr<RenderPass> make_motion_blur_pass() {
    return std::make_unique<MotionBlurPass>();
}

}  // namespace xgfx::detail
