#pragma once

#include <mingl/caps.hpp>

#include "render/passes/pass_context.hpp"

namespace xgfx::detail {

/// The part of `RenderStats` in which a pass's draws count.
enum class Tally : std::uint8_t { nothing, scene, shadows };

/// What a pass reads, writes and needs. Targets go by name: "color" and "depth" are those of the
/// scene, and "output" is the window or the view target.
struct PassInfo {
    const char* name;  ///< In the profile.
    /// Targets whose textures it reads. It is skipped unless earlier passes have drawn them all.
    std::vector<std::string_view> reads{};
    std::vector<std::string_view> reads_if_present{};
    /// Targets that it draws into, or makes.
    std::vector<std::string_view> writes{};
    /// It is skipped on a device that lacks one of these.
    std::vector<mingl::Feature> needs{};
    Tally tally = Tally::nothing;
};

/// One step of drawing a view. A renderer has one of each, so it may keep programs and the like.
class RenderPass {
public:
    explicit RenderPass(PassInfo info) : info_(std::move(info)) {}
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    virtual ~RenderPass() = default;

    [[nodiscard]] const PassInfo& info() const { return info_; }
    /// A pass that has nothing to do in this view says so here, and then costs nothing.
    [[nodiscard]] virtual bool is_wanted(const View& /*view*/) const { return true; }
    virtual void run(PassContext& context) = 0;
    /// Frees what it keeps for views, scenes and assets that have gone. It precedes every view.
    virtual void drop_expired() {}

private:
    PassInfo info_;
};

using RenderPasses = std::vector<std::unique_ptr<RenderPass>>;

/// The passes of a frame, in order.
[[nodiscard]] RenderPasses make_frame_passes();

}  // namespace xgfx::detail
