#include "adventure/art/art.hpp"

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

void torch(Sculpt& art) {
    art.tube(wood, 5, {{-0.12F, 0.02F}, {0.36F, 0.035F}});
    art.tube({0x402018, 0xFF9030}, 5, {{0.34F, 0.045F}, {0.48F, 0.065F}});
}

void club(Sculpt& art) {
    art.tube(wood, 6, {{-0.12F, 0.03F}, {0.25F, 0.045F}, {0.62F, 0.12F}, {0.72F, 0.07F}}, {}, 0.1F);
    for (int index = 0; index < 6; ++index) {
        const glm::vec3 foot = up(0.46F + 0.03F * static_cast<float>(index));
        art.spike(bone, foot, foot + raised(way_of(2.4F * static_cast<float>(index)) * 0.22F),
                  0.04F);
    }
}

// Heads are relative to the character's neck.

void eyes(Sculpt& art, Coat color) {
    art.glow();
    for (const float side : {-1.0F, 1.0F}) {
        art.box(color, {0.085F * side, 0.27F, 0.225F}, {0.07F, 0.045F, 0.04F}, rolled(0.3F * side));
    }
}

void skull(Sculpt& art, Coat coat, float jaw) {
    art.tube(coat, 8,
             {{-0.02F, jaw * 0.7F}, {0.1F, jaw}, {0.22F, 0.23F}, {0.38F, 0.22F}, {0.48F, 0.11F}});
    art.box(hollow, {0.0F, 0.09F, jaw - 0.02F}, {0.17F, 0.035F, 0.05F});
    for (const float side : {-1.0F, 1.0F}) {
        art.box(hollow, {0.09F * side, 0.27F, 0.205F}, {0.12F, 0.1F, 0.05F}, rolled(0.3F * side));
    }
}

void skeleton_head(Sculpt& art) {
    skull(art, bone, 0.14F);
    eyes(art, {0x50F0FF});
}

void goblin_head(Sculpt& art) {
    constexpr Coat green{0x5C9830, 0x9CD048};
    skull(art, green, 0.23F);
    art.spike(green, {0.0F, 0.21F, 0.2F}, {0.0F, 0.14F, 0.4F}, 0.045F);
    for (const float side : {-1.0F, 1.0F}) {
        art.spike(green, {0.18F * side, 0.26F, 0.0F}, {0.58F * side, 0.44F, -0.08F}, 0.08F);
    }
    eyes(art, {0xFFE030});
}

void ogre_head(Sculpt& art) {
    skull(art, {0xA04838, 0xD87858}, 0.23F);
    for (const float side : {-1.0F, 1.0F}) {
        art.spike(bone, {0.15F * side, 0.36F, 0.03F}, {0.4F * side, 0.66F, 0.12F}, 0.065F, 5);
        art.spike(bone, {0.11F * side, 0.06F, 0.22F}, {0.14F * side, 0.23F, 0.29F}, 0.025F);
    }
    eyes(art, {0xFFC030});
}

void warlock_head(Sculpt& art) {
    art.tube({0x481838, 0x902850}, 8, {{-0.06F, 0.29F}, {0.3F, 0.25F}, {0.5F, 0.15F}, {0.8F, 0.0F}},
             {.rotation = pitched(-0.15F)});
    art.lump(hollow, {0.0F, 0.22F, 0.13F}, {0.19F, 0.2F, 0.12F}, 0.0F);
    eyes(art, {0xFF80F0});
}

}  // namespace

void add_gear(xworld::View& view) {
    const auto add = [&](const std::string& name, const auto& make) {
        view.add_model("art/" + name, Sculpt().with(make).model());
        view.add_model("art/glowing_" + name, Sculpt().glow().with(make).model());
    };
    for (int number = 0; number < key_count; ++number) {
        add(key_names.at(number) + "_key", [&](Sculpt& art) { key(art, {key_colors.at(number)}); });
    }
    for (const auto& [name, make] :
         {std::pair{"shield", &shield}, {"axe", axe}, {"chalice", chalice}, {"heart", heart}}) {
        add(name, make);
    }
    for (const auto& [name, make] : {std::pair{"art/torch", &torch},
                                     {"art/club", club},
                                     {"art/skeleton_head", skeleton_head},
                                     {"art/goblin_head", goblin_head},
                                     {"art/ogre_head", ogre_head},
                                     {"art/warlock_head", warlock_head}}) {
        view.add_model(name, Sculpt().with(make).model());
    }
}

}  // namespace adventure
