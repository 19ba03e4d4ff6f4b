#include "draw/dungeon_kit.hpp"

#include "draw/modelling.hpp"

namespace bench::kit {
namespace {

using xgfx::Tile;

enum Finish : std::uint8_t { masonry, paving, plaster, wood, clay, iron, fire };

// Adds a slab, 0.4 m thick, whose courses of stones stand out on both sides.
void add_masonry(Tile& tile, glm::vec2 lower, glm::vec2 upper, int variant) {
    add_box(tile, {lower, -0.2F}, {upper, 0.2F});
    const glm::vec2 stone(variant % 2 == 0 ? 1.0F : 0.8F, variant % 3 == 0 ? 0.4F : 0.5F);
    for (int index = 0; index < 60; ++index) {
        const glm::ivec2 cell(index % 6, index / 6);
        const glm::vec2 start =
            glm::vec2(cell) * stone - glm::vec2(cell.y % 2 == 0 ? 2.0F : 2.0F + stone.x / 2, 0.0F);
        const glm::vec2 from = glm::max(start + 0.02F, lower);
        const glm::vec2 to = glm::min(start + stone - 0.02F, upper);
        const float depth = 0.22F + 0.05F * noise(index, variant);
        if (from.x < to.x && from.y < to.y) {
            add_box(tile, {from, -depth}, {to, depth});
        }
    }
}

Tile wall(int variant) {
    Tile tile{.material = masonry};
    add_masonry(tile, {-2.0F, 0.0F}, {2.0F, module}, variant);
    return tile;
}

Tile doorway(int variant) {
    const float half = 0.8F + 0.15F * static_cast<float>(variant);
    Tile tile{.material = masonry};
    add_masonry(tile, {-2.0F, 0.0F}, {-half, module}, variant);
    add_masonry(tile, {half, 0.0F}, {2.0F, module}, variant);
    add_masonry(tile, {-half, 2.7F}, {half, module}, variant);
    for (const float side : {-half, half}) {
        add_box(tile, {side - 0.12F, 0.0F, -0.33F}, {side + 0.12F, 2.6F, 0.33F});
    }
    add_box(tile, {-half - 0.3F, 2.6F, -0.38F}, {half + 0.3F, 2.95F, 0.38F});
    return tile;
}

Tile flagstones(int variant) {
    Tile tile{.material = paving};
    add_box(tile, {-2.0F, -0.2F, -2.0F}, {2.0F, -0.03F, 2.0F});
    const int across = 4 + variant % 2;
    const float width = module / static_cast<float>(across);
    for (int index = 0; index < across * across; ++index) {
        const glm::vec2 from = glm::vec2(index % across, index / across) * width - 1.975F;
        const glm::vec2 to = from + width - 0.05F;
        add_box(tile, {from.x, -0.05F, from.y}, {to.x, 0.025F * noise(index, variant), to.y});
    }
    return tile;
}

Tile ceiling(int variant) {
    Tile tile{.material = plaster};
    add_box(tile, {-2.0F, module, -2.0F}, {2.0F, module + 0.2F, 2.0F});
    for (int beam = 0; beam < variant + 2; ++beam) {
        const float x =
            module * (static_cast<float>(beam) + 0.5F) / static_cast<float>(variant + 2) - 2.0F;
        add_box(tile, {x - 0.12F, 3.75F, -2.0F}, {x + 0.12F, module, 2.0F});
    }
    add_box(tile, {-2.0F, 3.65F, -0.15F}, {2.0F, module, 0.15F});
    return tile;
}

// Gives a profile, closed at both ends, whose radius swells and narrows as a sine wave.
std::vector<glm::vec2> turned(float radius, float height, float swell, float radians, int rings) {
    std::vector<glm::vec2> profile{{0.0F, 0.0F}};
    for (int ring = 0; ring <= rings; ++ring) {
        const float share = static_cast<float>(ring) / static_cast<float>(rings);
        profile.emplace_back(radius * (1.0F + swell * std::sin(radians * share)), height * share);
    }
    profile.emplace_back(0.9F * profile.back().x, height);
    profile.emplace_back(0.0F, 0.97F * height);
    return profile;
}

Tile pillar(int variant) {
    Tile tile{.material = masonry};
    add_box(tile, {-0.5F, 0.0F, -0.5F}, {0.5F, 0.4F, 0.5F});
    add_lathe(tile, turned(0.36F, 3.2F, 0.08F, 3.14F * static_cast<float>(1 + 4 * variant), 20), 16,
              {0.0F, 0.4F, 0.0F});
    add_box(tile, {-0.5F, 3.55F, -0.5F}, {0.5F, module, 0.5F});
    return tile;
}

Tile staircase(int /*variant*/) {
    Tile tile{.material = paving};
    for (int index = 0; index < 20; ++index) {
        const auto step = static_cast<float>(index);
        add_box(tile, {0.3F * step - 4.0F, 0.0F, -1.5F},
                {0.3F * step - 3.7F, storey * (step + 1.0F) / 20.0F, 1.5F});
    }
    return tile;
}

Tile railing(int /*variant*/) {
    Tile tile{.material = wood};
    for (int post = -4; post <= 4; ++post) {
        add_lathe(tile, turned(0.05F, 0.95F, 0.4F, 9.4F, 8), 8,
                  {0.48F * static_cast<float>(post), 0.0F, 0.0F});
    }
    add_box(tile, {-2.0F, 0.92F, -0.07F}, {2.0F, 1.02F, 0.07F});
    return tile;
}

Tile torch(int /*variant*/) {
    Tile tile{.material = iron};
    add_box(tile, {-0.03F, 2.0F, -0.6F}, {0.03F, 2.06F, -0.3F});
    add_lathe(tile, {{0.0F, 0.0F}, {0.03F, 0.02F}, {0.04F, 0.4F}, {0.12F, 0.55F}, {0.0F, 0.5F}}, 16,
              {0.0F, 1.8F, -0.3F});
    return tile;
}

Tile flame(int /*variant*/) {
    Tile tile{.material = fire};
    add_lathe(tile, {{0.0F, 0.0F}, {0.09F, 0.08F}, {0.06F, 0.2F}, {0.0F, 0.36F}}, 10,
              {0.0F, 2.3F, -0.3F});
    return tile;
}

// A barrel, an urn or a cauldron.
Tile vessel(int kind, int size) {
    const float scale = 0.8F + 0.2F * static_cast<float>(size);
    const std::array profiles{turned(0.33F * scale, scale, 0.25F, 3.14F, 12 + 4 * size),
                              turned(0.22F * scale, 1.1F * scale, 0.6F, 5.6F, 24 + 8 * size),
                              turned(0.3F * scale, 0.6F * scale, 0.5F, 2.5F, 16 + 4 * size)};
    Tile tile{.material = wood + kind};
    add_lathe(tile, profiles.at(kind), 24 + 8 * size);
    return tile;
}

Tile crates(int count) {
    Tile tile{.material = wood};
    for (int crate = 0; crate < count; ++crate) {
        const glm::vec3 from(crate < 2 ? 0.84F * static_cast<float>(crate) - 0.8F : -0.4F,
                             crate < 2 ? 0.0F : 0.8F, -0.4F);
        add_box(tile, from + 0.03F, from + 0.77F);
        for (int slat = 0; slat < 4; ++slat) {
            const float at = 0.21F * static_cast<float>(slat);
            add_box(tile, from + glm::vec3(0.0F, at, 0.0F),
                    from + glm::vec3(0.8F, at + 0.16F, 0.8F));
            add_box(tile, from + glm::vec3(at, 0.7F, 0.01F),
                    from + glm::vec3(at + 0.16F, 0.8F, 0.79F));
        }
    }
    return tile;
}

// A table has one board, and shelves have more. Jars stand on each.
Tile shelves(int boards) {
    Tile tile{.material = wood};
    const float top = 0.3F + 0.5F * static_cast<float>(boards);
    for (int leg = 0; leg < 4; ++leg) {
        add_lathe(tile, turned(0.04F, top, 0.3F, 20.0F * top, 12), 8,
                  {leg < 2 ? -0.7F : 0.7F, 0.0F, leg % 2 == 0 ? -0.3F : 0.3F});
    }
    for (int board = 0; board < boards; ++board) {
        const float y = top - 0.5F * static_cast<float>(board);
        add_box(tile, {-0.8F, y - 0.05F, -0.4F}, {0.8F, y, 0.4F});
        for (int jar = 0; jar < 3; ++jar) {
            add_lathe(tile, turned(0.07F, 0.15F + 0.2F * noise(jar, board), 0.5F, 5.5F, 6), 12,
                      {0.4F * (static_cast<float>(jar) + noise(board, jar, 1)) - 0.6F, y, 0.1F});
        }
    }
    return tile;
}

Tile prop(int variant) {
    if (variant < 9) {
        return vessel(variant % 3, variant / 3);
    }
    return variant < 12 ? crates(variant - 8) : shelves(variant - 11);
}

Kit make_kit() {
    Kit kit;
    for (const auto& [family, make] : {std::pair{walls, &wall},
                                       {doorways, &doorway},
                                       {floors, &flagstones},
                                       {ceilings, &ceiling},
                                       {pillars, &pillar},
                                       {stairs, &staircase},
                                       {railings, &railing},
                                       {torches, &torch},
                                       {flames, &flame},
                                       {props, &prop}}) {
        for (int variant = 0; variant < family.count; ++variant) {
            kit.pieces.emplace_back(xgfx::MeshDesc{{make(variant)}});
        }
    }
    const mingl::Image stone = mottled(256, {12, 12}, 1);
    const mingl::Image smooth = mottled(256, {4, 4}, 2);
    const mingl::Image grain = mottled(256, {32, 2}, 3);
    for (const auto& [color, image] : {std::pair{glm::vec3(0.62F, 0.58F, 0.52F), stone},
                                       {{0.45F, 0.46F, 0.48F}, mottled(256, {8, 8}, 4)},
                                       {{0.5F, 0.42F, 0.34F}, smooth},
                                       {{0.5F, 0.28F, 0.13F}, grain},
                                       {{0.75F, 0.3F, 0.17F}, smooth},
                                       {{0.16F, 0.17F, 0.2F}, stone},
                                       {{1.0F, 0.6F, 0.15F}, smooth}}) {
        kit.materials.push_back({.color = {color, 1.0F}, .color_map = {image}, .specular = 0.0F});
    }
    return kit;
}

}  // namespace

const Kit& dungeon_kit() {
    static const Kit kit = make_kit();
    return kit;
}

}  // namespace bench::kit
