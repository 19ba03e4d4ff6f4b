#include "adventure/art/art.hpp"

#include <map>
#include <set>

namespace adventure {
namespace {

constexpr Coat stone{0x787C80, 0xA4A8A4};
constexpr Coat marble{0x8C9094, 0xC4C8C4};
constexpr Coat moss{0x4C7C34, 0x7CA844};
constexpr Coat timber{0x5C3C26, 0x8C6238};
constexpr Coat iron{0x2C2A32, 0x54505A};
constexpr int variants = 4;

void wall(Sculpt& art, int courses) {
    for (int course = 0; course < courses; ++course) {
        // Two stones to a course, laid across those below. At the top, one may have fallen.
        const glm::vec3 along = course % 2 == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1);
        const glm::vec3 middle = up(course_height * (static_cast<float>(course) + 0.5F));
        const glm::vec3 size = glm::vec3(1.0F, course_height, 1.0F) - along;
        const float split = art.random.between(0.38F, 0.62F);
        art.block(stone, middle + along * (split - 1.0F) / 2.0F, size + along * split);
        if (course + 1 < courses || art.random.chance(0.6F)) {
            art.block(stone, middle + along * split / 2.0F, size + along * (1.0F - split));
        }
    }
    // Ivy, down from the top.
    const glm::vec3 side =
        art.random.chance(0.5F) ? glm::vec3(0.42F, 0, 0) : glm::vec3(0, 0, 0.42F);
    for (int leaf = art.random.below(9) - 3; leaf > 0; --leaf) {
        const float height =
            course_height * static_cast<float>(courses) - 0.22F * static_cast<float>(leaf);
        art.lump(moss, side + raised(art.random.in_disc(0.14F), height), {0.24F, 0.18F, 0.24F});
    }
}

void tower(Sculpt& art, int courses) {
    const float top = course_height * static_cast<float>(courses);
    art.block(stone, up(0.25F), {1.45F, 0.6F, 1.45F});
    for (int course = 1; course < courses - 1; ++course) {
        art.block(stone, up(course_height * (static_cast<float>(course) + 0.5F)),
                  {1.2F, course_height, 1.2F});
    }
    art.block(marble, up(top - 0.2F), {1.45F, 0.4F, 1.45F});
    for (const glm::vec2 corner : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
        art.block(stone, raised(corner * 0.47F, top + 0.15F), {0.44F, 0.36F, 0.44F});
    }
}

void column(Sculpt& art, int courses) {
    const float top = course_height * static_cast<float>(courses);
    art.block(marble, up(0.12F), {0.95F, 0.3F, 0.95F});
    art.tube(marble, 8, {{0.25F, 0.4F}, {0.4F, 0.31F}, {top - 0.3F, 0.27F}});
    if (courses >= 6) {
        art.tube(marble, 8, {{top - 0.3F, 0.27F}, {top - 0.1F, 0.4F}});
        art.block(marble, up(top), {0.9F, 0.22F, 0.9F});
    } else {
        art.tube(marble, 8, {{top - 0.45F, 0.25F}, {top - 0.15F, 0.25F}}, {}, 0.35F);
        art.lump(marble, {0.55F, 0.08F, 0.45F}, glm::vec3(0.22F));
    }
}

void brazier(Sculpt& art) {
    art.block(stone, up(0.1F), {0.7F, 0.3F, 0.7F});
    art.tube(stone, 6, {{0.2F, 0.24F}, {0.95F, 0.16F}});
    art.tube(iron, 6, {{0.95F, 0.14F}, {1.1F, 0.33F}, {1.25F, 0.38F}});
    art.tube({0x281008, 0x903010}, 6, {{1.25F, 0.3F}, {1.34F, 0.1F}});
}

void campfire(Sculpt& art) {
    for (int index = 0; index < 9; ++index) {
        const glm::vec2 way = way_of(turn * static_cast<float>(index) / 9.0F);
        art.lump({0x606068, 0x98948C}, raised(way * 0.58F, 0.06F), glm::vec3(0.17F));
        art.spike({0x5C3C26, 0x201010}, raised(way * 0.38F), up(0.5F), 0.06F);
    }
}

// It covers four cells, of which the prop's is the first.
void tent(Sculpt& art) {
    const glm::vec3 middle(0.5F, 0.0F, 0.5F);
    art.tube({0xC8BCA0, 0xF4ECD8}, 8, {{0.0F, 1.4F}, {1.25F, 1.25F}}, {middle});
    art.tube({0xE0A830}, 8, {{1.15F, 1.42F}, {1.32F, 1.42F}}, {middle});
    art.tube({0x2858B8, 0x5890F0}, 8, {{1.32F, 1.44F}, {1.85F, 0.65F}, {2.6F, 0.0F}}, {middle});
    art.tube({0x20141C}, 4, {{0.0F, 0.45F}, {1.15F, 0.1F}},
             {middle + glm::vec3(1.33F, 0, 0), rolled(0.1F), {0.2F, 1.0F, 1.0F}});
    art.box(timber, middle + up(2.9F), {0.05F, 0.8F, 0.05F});
    art.spike({0xDB3F3F}, middle + up(3.12F), middle + glm::vec3(0.55F, 3.05F, -0.55F), 0.1F, 3);
}

void barrel(Sculpt& art) {
    art.tube({0x6C4828, 0xA87844}, 8, {{0.0F, 0.3F}, {0.3F, 0.38F}, {0.6F, 0.38F}, {0.9F, 0.3F}});
    for (const float height : {0.2F, 0.64F}) {
        art.tube(iron, 8, {{height, 0.385F}, {height + 0.06F, 0.385F}});
    }
}

void pine(Sculpt& art, int courses) {
    const float size = static_cast<float>(courses) / 8.0F;
    art.tube(timber, 5, {{-0.3F, 0.2F}, {1.2F, 0.13F}});
    for (int tier = 0; tier < 4; ++tier) {
        const auto share = static_cast<float>(tier);
        art.tube({0x1C5844, 0x68B460}, 7,
                 {{0.0F, 1.1F - 0.21F * share}, {1.35F - 0.1F * share, 0.0F}},
                 {up(size * (0.75F + 0.68F * share)), facing(share), glm::vec3(size)}, 0.09F);
    }
}

void oak(Sculpt& art, int courses, int variant) {
    constexpr std::array<Coat, variants> leaves{
        {{0x2C6438, 0x90C450}, {0x34703C, 0xB0CC58}, {0xA04828, 0xF4B444}, {0x943434, 0xF08848}}};
    const float size = static_cast<float>(courses) / 8.0F;
    art.tube(timber, 5, {{-0.3F, 0.32F}, {0.3F, 0.18F}, {2.0F * size, 0.13F}}, {}, 0.15F);
    art.lump(leaves.at(variant), up(2.6F * size), glm::vec3(0.95F, 0.8F, 0.95F) * size);
    for (int bough = 0; bough < 4; ++bough) {
        const glm::vec2 way = way_of(1.6F * static_cast<float>(bough));
        art.lump(leaves.at(variant), raised(way * 0.72F, art.random.between(1.75F, 2.25F)) * size,
                 glm::vec3(0.66F, 0.55F, 0.66F) * size);
    }
}

void rock(Sculpt& art, int courses) {
    constexpr Coat granite{0x50545E, 0xA4A6AC};
    art.lump(granite, up(0.15F), {0.62F, 0.25F + 0.2F * static_cast<float>(courses), 0.55F}, 0.22F);
    art.lump(granite, {0.5F, 0.05F, 0.3F}, glm::vec3(0.28F), 0.22F);
}

xgfx::Model prop_model(const Prop& prop) {
    Sculpt art(static_cast<std::uint32_t>(prop.courses * variants + prop.variant));
    // clang-format off
    switch (prop.kind) {
    case PropKind::wall:     wall(art, prop.courses); break;
    case PropKind::tower:    tower(art, prop.courses); break;
    case PropKind::column:   column(art, prop.courses); break;
    case PropKind::brazier:  brazier(art); break;
    case PropKind::campfire: campfire(art); break;
    case PropKind::tent:     tent(art); break;
    case PropKind::barrel:   barrel(art); break;
    case PropKind::pine:     pine(art, prop.courses); break;
    case PropKind::oak:      oak(art, prop.courses, prop.variant); break;
    case PropKind::rock:     rock(art, prop.courses); break;
    }
    // clang-format on
    return art.model();
}

// Facing +Z, between two towers.
xgfx::Model arch(std::uint32_t color) {
    Sculpt art;
    for (int index = -3; index <= 3; ++index) {
        const float angle = 0.2F * static_cast<float>(index);
        art.box(index % 2 == 0 ? marble : stone,
                {2.6F * std::sin(angle), 0.85F + 2.6F * std::cos(angle), 0},
                {0.54F, index == 0 ? 0.75F : 0.55F, index == 0 ? 0.95F : 0.8F}, rolled(-angle));
    }
    for (const float side : {-2.0F, 2.0F}) {
        art.box({color}, {side, 2.25F, 0.63F}, {0.66F, 1.5F, 0.04F});
        art.box({color}, {side, 1.5F, 0.63F}, {0.467F, 0.467F, 0.04F}, rolled(turn / 8.0F));
        art.box({0xF2BC42}, {side, 2.2F, 0.64F}, {0.26F, 0.26F, 0.05F}, rolled(turn / 8.0F));
        art.box({0xF2BC42}, {side, 3.0F, 0.65F}, {0.86F, 0.07F, 0.07F});
    }
    return art.model();
}

void dais(Sculpt& art) {
    art.tube({0x4C5058, 0x787C84}, 8, {{0.0F, 1.45F}, {0.06F, 1.4F}});
    art.tube({0xB88428, 0xE8B848}, 8, {{0.06F, 1.05F}, {0.08F, 1.02F}});
    art.tube({0x304058, 0x48608C}, 8, {{0.06F, 0.92F}, {0.12F, 0.86F}});
}

void portcullis(Sculpt& art) {
    constexpr Coat bars{0x34323C, 0x6C6874};
    for (int bar = -3; bar <= 3; ++bar) {
        art.tube(bars, 4, {{0.0F, 0.05F}, {2.6F, 0.05F}, {2.9F, 0.0F}},
                 {{0.4F * static_cast<float>(bar), 0, 0}});
    }
    for (const float height : {0.5F, 1.35F, 2.2F}) {
        art.box(bars, up(height), {2.9F, 0.12F, 0.14F});
    }
    art.box({0xE09820, 0xFFE070}, up(1.35F), {0.42F, 0.42F, 0.2F}, rolled(turn / 8.0F));
    art.box({0x140C18}, up(1.35F), {0.08F, 0.2F, 0.22F});
}

// Its hinge is the Y axis, and it reaches along +X.
void door(Sculpt& art) {
    for (int plank = 0; plank < 6; ++plank) {
        art.block(timber, {0.16F + 0.31F * static_cast<float>(plank), 1.2F, 0},
                  {0.31F, 2.2F, 0.12F});
    }
    art.box(iron, {0.9F, 0.6F, 0}, {1.8F, 0.14F, 0.16F})
        .box(iron, {0.9F, 1.8F, 0}, {1.8F, 0.14F, 0.16F});
    art.lump({0xE09820, 0xFFE070}, {1.6F, 1.2F, 0}, {0.08F, 0.08F, 0.16F}, 0.0F);
}

void crate(Sculpt& art) {
    art.box({0x8C6238, 0xB88850}, {}, glm::vec3(0.72F));
    for (const glm::quat side : {xcore::no_rotation, pitched(turn / 4.0F), rolled(turn / 4.0F)}) {
        for (const glm::vec2 corner : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
            art.box(timber, side * raised(0.345F * corner), {0.11F, 0.79F, 0.11F}, side);
        }
    }
}

// Tufts of grass, three kinds of flower, a bush and toadstools.
xgfx::Mesh plant(int kind) {
    constexpr std::array<std::uint32_t, 3> petals{0xFFF8E8, 0xFFD040, 0xC890F8};
    Sculpt art(static_cast<std::uint32_t>(kind));
    for (int index = 0; index < (kind < 4 ? 6 : 3); ++index) {
        const glm::vec3 foot = raised(art.random.in_disc(kind == 0 ? 0.16F : 0.32F));
        const glm::vec3 tip = foot * 1.7F + up(art.random.between(0.22F, 0.42F));
        if (kind == 4) {
            art.lump({0x245838, 0x6CA848}, foot * 1.3F + up(0.2F), glm::vec3(tip.y + 0.05F));
        } else if (kind == 5) {
            art.spike({0xF0E8D8}, foot, foot + up(0.3F), 0.05F);
            art.tube({0xC02828, 0xF05848}, 5, {{0.14F, 0.13F}, {0.24F, 0.05F}}, {foot});
        } else {
            art.spike({0x68A848, 0xD0EC80}, foot, tip, 0.045F, 3);
        }
        if (kind >= 1 && kind <= 3 && index % 2 == 0) {
            art.tube({petals.at(kind - 1)}, 4, {{-0.06F, 0.0F}, {0.0F, 0.065F}}, {tip});
        }
    }
    return art.mesh();
}

void add_plants(xgfx::Scene& scene, xgfx::Material matt, const Island& island) {
    const std::array meshes{plant(0), plant(1), plant(2), plant(3), plant(4), plant(5)};
    xcore::Random random(island.seed);
    for_each_place([&](glm::vec2 place) {
        const glm::vec3 position = island.on_ground(place + random.in_disc(0.5F));
        const float lush = 0.4F + 0.4F * noise(place / 4.0F, 1);
        if (position.y < 0.5F || !random.chance(lush) || grassiness(island, position) < 0.6F) {
            return;
        }
        const float meadow = noise(place / 6.0F, 2);
        int kind = random.chance(0.3F) ? 1 + static_cast<int>(1.49F * (meadow + 1.0F)) : 0;
        if (random.chance(std::abs(island.ruin_distance(place)) < 1.5F ? 0.4F : 0.07F)) {
            kind = random.chance(0.8F) ? 4 : 5;
        }
        const xgfx::Node node = scene.add(meshes.at(kind), matt,
                                          {position, facing(random.between(0.0F, turn)),
                                           glm::vec3(random.between(0.75F, 1.25F))});
        scene.set_casts_shadow(node, kind == 4);
        scene.set_layers(node, unfading_layer);
    });
}

}  // namespace

void add_scenery(xworld::View& view, const Island& island) {
    std::set<std::string> known;
    for (const Prop& prop : island.props) {
        if (known.insert(prop.model()).second) {
            view.add_model(prop.model(), prop_model(prop));
        }
    }
    for (const auto& [name, make] : {std::pair{"art/brazier", &brazier},
                                     {"art/campfire", campfire},
                                     {"art/barrel", barrel},
                                     {"art/dais", dais},
                                     {"art/portcullis", portcullis},
                                     {"art/door", door},
                                     {"art/crate", crate}}) {
        view.add_model(name, Sculpt().with(make).model());
    }
    view.add_model("art/column", prop_model({.kind = PropKind::column, .courses = 8}));
    view.add_model("art/purple_arch", arch(0x7A52C7));
    for (int number = 0; number < key_count; ++number) {
        view.add_model("art/" + key_names.at(number) + "_arch", arch(key_colors.at(number)));
    }
    add_plants(view.scene(), view.scene().add_material({}), island);
}

std::vector<xgfx::Mesh> stonework_meshes(const Stonework& box) {
    const glm::vec3 lower = glm::min(box.from, box.to);
    const glm::vec3 size = glm::max(glm::abs(box.to - box.from), 0.1F);
    const glm::vec3 usual(box.is_floor ? 1.2F : 0.9F, course_height, box.is_floor ? 1.2F : 0.9F);
    const glm::ivec3 count = glm::max(glm::round(size / usual), 1.0F);
    const glm::vec3 block = size / glm::vec3(count);
    const int along = size.x >= size.z ? 0 : 2;
    std::map<std::pair<int, int>, Sculpt> pieces;
    for (int index = 0; index < (count.x + 1) * count.y * (count.z + 1); ++index) {
        const glm::ivec3 cell(index / count.y % (count.x + 1), index % count.y,
                              index / count.y / (count.x + 1));
        // Every other row is shifted by half a block, and cut off at the ends.
        glm::vec3 from = glm::vec3(cell) * block;
        from[along] -=
            count[along] > 1 && (cell.y + cell[2 - along]) % 2 == 1 ? block[along] / 2.0F : 0.0F;
        const glm::vec3 to = glm::min(from + block, size);
        from = glm::max(from, 0.0F);
        if (std::min(to.x - from.x, to.z - from.z) > 0.01F) {
            const auto seed = static_cast<std::uint32_t>(index + count.x);
            Sculpt& art = pieces.try_emplace({cell.x / 4, cell.z / 4}, seed).first->second;
            art.block(box.is_floor ? Coat{0x505458, 0x8C9090} : stone, lower + (from + to) / 2.0F,
                      to - from);
        }
    }
    std::vector meshes{
        Sculpt().box({0x282628}, lower + size / 2.0F, size - 0.09F).mesh()};  // The mortar.
    for (const auto& [where, art] : pieces) {
        meshes.push_back(art.mesh());
    }
    return meshes;
}

}  // namespace adventure
