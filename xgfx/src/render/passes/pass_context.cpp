#include "render/passes/render_pass.hpp"

namespace xgfx::detail {
namespace {

bool lists(const std::vector<std::string_view>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

}  // namespace

PassTarget PassContext::acquire(const mingl::RenderTargetDesc& desc,
                                const std::optional<glm::vec4>& clear_color) const {
    auto target = pool.acquire(destination.device, desc, view.size);
    mingl::Pass pass(destination.device, {clear_color, desc.depth != mingl::DepthStorage::none,
                                          std::nullopt, target.get()});
    return {std::move(target), std::move(pass)};
}

PassTarget PassContext::open_destination(const std::optional<glm::vec4>& clear_color) const {
    XCORE_ASSERT(lists(current->writes, "output"));
    return {nullptr, mingl::Pass(destination.device,
                                 {clear_color, true, view.options.viewport, destination.target,
                                  destination.probe_face.value_or(0)})};
}

void PassContext::write(std::string_view name, PassTarget target) const {
    XCORE_ASSERT(lists(current->writes, name));
    named(name) = std::move(target);
}

mingl::Pass& PassContext::draw_into(std::string_view name) const {
    std::optional<PassTarget>& target = named(name);
    XCORE_ASSERT(lists(current->writes, name) && target);
    return target->pass;  // NOLINT(bugprone-unchecked-optional-access): as asserted.
}

const mingl::RenderTarget& PassContext::read(std::string_view name) const {
    XCORE_ASSERT(lists(current->reads, name));
    return *read_if_present(name);  // NOLINT(clang-analyzer-core.*): else the pass is skipped.
}

const mingl::RenderTarget* PassContext::read_if_present(std::string_view name) const {
    XCORE_ASSERT(lists(current->reads, name) || lists(current->reads_if_present, name));
    const std::optional<PassTarget>& target = named(name);
    return target ? target->pooled.get() : nullptr;
}

Bucket PassContext::lit(std::span<const Draw> draws, Purpose purpose) const {
    Bucket bucket{.draws = draws, .purpose = purpose, .inputs = &inputs};
    if (const mingl::RenderTarget* map = read_if_present("shadow map")) {
        bucket.shadow_map = compared(map->depth());
    }
    return bucket;
}

std::optional<PassTarget>& PassContext::named(std::string_view name) const {
    const auto found = std::ranges::find(targets, name, &NamedTarget::name);
    XCORE_ASSERT(found != targets.end());
    return found->target;
}

}  // namespace xgfx::detail
