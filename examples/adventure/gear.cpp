#include "adventure/gear.hpp"

#include "adventure/scenery.hpp"
#include "adventure/sculpt.hpp"

namespace adventure {
namespace {

constexpr Coat gold{0xE09820, 0xFFE070};
constexpr Coat steel{0x98A4B8, 0xE8F0F8};
constexpr Coat wood{0x5A3A28, 0x9A6238};
constexpr Coat bone{0xC8BC9C, 0xF8F2DC};
constexpr Coat hollow{0x140C18};

void key(Sculpt& art, Coat color) {
    for (int side = 0; side < 6; ++side) {
        const glm::quat round = rolled(turn * static_cast<float>(side) / 6.0F);
        art.box(color, up(0.24F) + round * up(0.13F), {0.19F, 0.07F, 0.07F}, round);
    }
    art.box(gold, up(-0.09F), {0.06F, 0.42F, 0.06F});
    art.box(gold, {0.08F, -0.26F, 0.0F}, {0.14F, 0.06F, 0.05F});
    art.box(gold, {0.07F, -0.15F, 0.0F}, {0.1F, 0.06F, 0.05F});
}

void shield(Sculpt& art) {
    const xcore::Transform upright{.rotation = pitched(turn / 4.0F)};
    art.tube(gold, 8, {{0.0F, 0.3F}, {0.04F, 0.3F}}, upright);
    art.tube({0x2858B8, 0x4C88F0}, 8, {{-0.01F, 0.25F}, {0.05F, 0.25F}, {0.08F, 0.1F}}, upright);
    art.tube(steel, 8, {{0.07F, 0.09F}, {0.15F, 0.0F}}, upright);
}

void axe(Sculpt& art) {
    art.tube(wood, 6, {{-0.2F, 0.03F}, {0.72F, 0.026F}});
    art.box(gold, up(0.54F), {0.08F, 0.16F, 0.1F});
    for (const float side : {-1.0F, 1.0F}) {
        art.tube(steel, 4, {{0.04F, 0.06F}, {0.22F, 0.19F}, {0.3F, 0.1F}},
                 {up(0.54F), pitched(side * turn / 4.0F), {0.14F, 1.0F, 1.0F}});
    }
}

void chalice(Sculpt& art) {
    art.tube(gold, 8,
             {{-0.16F, 0.15F}, {-0.1F, 0.04F}, {0.08F, 0.035F}, {0.17F, 0.15F}, {0.4F, 0.2F}});
    art.tube({0xE02858}, 8, {{0.39F, 0.17F}, {0.405F, 0.17F}});
    for (int gem = 0; gem < key_count; ++gem) {
        const glm::vec2 way = way_of(turn * static_cast<float>(gem) / key_count);
        art.lump({key_colors.at(gem)}, raised(way * 0.17F, 0.27F), glm::vec3(0.045F), 0.0F);
    }
}

void heart(Sculpt& art) {
    constexpr Coat red{0xC81838, 0xFF5870};
    art.tube(red, 6, {{-0.2F, 0.0F}, {0.02F, 0.16F}}, {.scale = {1.0F, 1.0F, 0.5F}});
    for (const float side : {-0.085F, 0.085F}) {
        art.lump(red, {side, 0.05F, 0.0F}, {0.11F, 0.1F, 0.09F}, 0.0F);
    }
}

void skull(Sculpt& art, Coat coat, float jaw) {
    art.tube(coat, 8,
             {{-0.02F, jaw * 0.7F}, {0.1F, jaw}, {0.22F, 0.23F}, {0.38F, 0.22F}, {0.48F, 0.11F}});
}

}  // namespace

xgfx::Mesh item_mesh(Item item, int number) {
    Sculpt art;
    // clang-format off
    switch (item) {
    case Item::key:     key(art, {key_colors.at(number)}); break;
    case Item::shield:  shield(art); break;
    case Item::axe:     axe(art); break;
    case Item::chalice: chalice(art); break;
    case Item::heart:   heart(art); break;
    }
    // clang-format on
    return art.mesh();
}

xgfx::Mesh torch_mesh() {
    return Sculpt()
        .tube(wood, 5, {{-0.12F, 0.02F}, {0.36F, 0.035F}})
        .tube({0x402018, 0xFF9030}, 5, {{0.34F, 0.045F}, {0.48F, 0.065F}})
        .mesh();
}

xgfx::Mesh club_mesh() {
    Sculpt art;
    art.tube(wood, 6, {{-0.12F, 0.03F}, {0.25F, 0.045F}, {0.62F, 0.12F}, {0.72F, 0.07F}}, {}, 0.1F);
    for (int index = 0; index < 6; ++index) {
        const glm::vec3 foot = up(0.46F + 0.03F * static_cast<float>(index));
        art.spike(bone, foot, foot + raised(way_of(2.4F * static_cast<float>(index)) * 0.22F),
                  0.04F);
    }
    return art.mesh();
}

xgfx::Mesh portcullis_mesh() {
    constexpr Coat iron{0x34323C, 0x6C6874};
    Sculpt art;
    for (int bar = -3; bar <= 3; ++bar) {
        art.tube(iron, 4, {{0.0F, 0.05F}, {2.6F, 0.05F}, {2.9F, 0.0F}},
                 {{0.4F * static_cast<float>(bar), 0, 0}});
    }
    for (const float height : {0.5F, 1.35F, 2.2F}) {
        art.box(iron, up(height), {2.9F, 0.12F, 0.14F});
    }
    art.box(gold, up(1.35F), {0.42F, 0.42F, 0.2F}, rolled(turn / 8.0F));
    art.box(hollow, up(1.35F), {0.08F, 0.2F, 0.22F});
    return art.mesh();
}

xgfx::Mesh head_mesh(Species species) {
    constexpr Coat green{0x5C9830, 0x9CD048};
    constexpr Coat red{0xA04838, 0xD87858};
    Sculpt art;
    if (species == Species::warlock) {
        art.tube({0x481838, 0x902850}, 8,
                 {{-0.06F, 0.29F}, {0.3F, 0.25F}, {0.5F, 0.15F}, {0.8F, 0.0F}},
                 {.rotation = pitched(-0.15F)});
        return art.lump(hollow, {0.0F, 0.22F, 0.13F}, {0.19F, 0.2F, 0.12F}, 0.0F).mesh();
    }
    const Coat skin = species == Species::goblin ? green : red;
    skull(art, species == Species::skeleton ? bone : skin,
          species == Species::skeleton ? 0.14F : 0.23F);
    art.box(hollow, {0.0F, 0.09F, species == Species::skeleton ? 0.12F : 0.21F},
            {0.17F, 0.035F, 0.05F});
    for (const float side : {-1.0F, 1.0F}) {
        art.box(hollow, {0.09F * side, 0.27F, 0.205F}, {0.12F, 0.1F, 0.05F}, rolled(0.3F * side));
        if (species == Species::goblin) {
            art.spike(green, {0.18F * side, 0.26F, 0.0F}, {0.58F * side, 0.44F, -0.08F}, 0.08F);
            art.spike(green, {0.0F, 0.21F, 0.2F}, {0.0F, 0.14F, 0.4F}, 0.045F);
        } else if (species == Species::ogre) {
            art.spike(bone, {0.15F * side, 0.36F, 0.03F}, {0.4F * side, 0.66F, 0.12F}, 0.065F, 5);
            art.spike(bone, {0.11F * side, 0.06F, 0.22F}, {0.14F * side, 0.23F, 0.29F}, 0.025F);
        }
    }
    return art.mesh();
}

xgfx::Mesh eyes_mesh(Species species) {
    constexpr std::array<std::uint32_t, 4> colors{0xFFE030, 0x50F0FF, 0xFF80F0, 0xFFC030};
    Sculpt art;
    for (const float side : {-1.0F, 1.0F}) {
        art.box({colors.at(static_cast<std::size_t>(species))}, {0.085F * side, 0.27F, 0.225F},
                {0.07F, 0.045F, 0.04F}, rolled(0.3F * side));
    }
    return art.mesh();
}

}  // namespace adventure
