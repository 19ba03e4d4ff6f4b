// The scene of `draw/level`: two floors of 8 by 4 rooms, each 12 m square, and a walk through them.

#include "draw/draw_scene.hpp"
#include "draw/dungeon_kit.hpp"
#include "draw/modelling.hpp"

#include <numbers>

namespace bench {
namespace {

using Room = glm::ivec3;  // Y is its floor.

constexpr Room rooms{8, 2, 4};
constexpr float half_room = 1.5F * kit::module;
constexpr float right_angle = std::numbers::pi_v<float> / 2.0F;
// To the neighbour behind each wall. A piece that is turned by that many right angles faces away.
constexpr std::array<Room, 4> sides{{{0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}}};

glm::vec3 centre_of(Room room) {
    return glm::vec3(room) * glm::vec3(2.0F * half_room, kit::storey, 2.0F * half_room);
}

bool exists(Room room) {
    return glm::clamp(room, Room(0), rooms - 1) == room;
}

bool has_stairs(Room room) {
    return room.x % 4 == 3 && room.z % 2 == 1;
}

// Gives the middle of one of a wall's three pieces, which are numbered from -1.
glm::vec3 wall_place(Room room, Room side, int piece) {
    const glm::vec3 along(std::abs(side.z), 0, std::abs(side.x));
    return centre_of(room) + half_room * glm::vec3(side) +
           along * (kit::module * static_cast<float>(piece));
}

// Both rooms get the same answer.
int doorway_piece(Room room, Room side) {
    const Room wall = 2 * room + side;
    return static_cast<int>(3.0F * noise(wall.x, wall.y, wall.z)) - 1;
}

class Builder {
public:
    explicit Builder(DrawScene& scene) : scene_(&scene) {}

    void add_room(Room room) {
        const glm::vec3 centre = centre_of(room);
        for (int cell = 0; cell < 9; ++cell) {
            const glm::vec3 at = centre + kit::module * glm::vec3(cell % 3 - 1, 0, cell / 3 - 1);
            const bool is_stairwell = cell == 4 && has_stairs(room);
            if (!is_stairwell || room.y == 0) {
                place(kit::floors, at, cell);
            }
            if (!is_stairwell || room.y == 1) {
                place(kit::ceilings, at, 0);
            }
        }
        for (int turns = 0; turns < 4; ++turns) {
            add_wall(room, turns);
            const glm::vec3 out(sides.at(turns));
            const glm::vec3 left(sides.at((turns + 1) % 4));
            place(kit::pillars, centre + (half_room - 0.55F) * (out + left), 0);
            if (!has_stairs(room) && (room.x + room.z) % 2 == 0) {
                place(kit::pillars, centre + (out + left) * glm::vec3(1.8F, 0.0F, 3.4F), 0);
            }
            if (has_stairs(room) && room.y == 1 && turns < 3) {
                place(kit::railings, centre + 2.1F * out, turns);
            }
        }
        if (has_stairs(room) && room.y == 0) {
            place(kit::stairs, centre, 0);
        }
        if (!has_stairs(room) && scene_->actors.size() < 50) {
            scene_->actors.push_back(centre + glm::vec3(room.y == 0 ? 3.2F : -3.2F, 0.0F, 1.5F));
        }
    }

private:
    void add_wall(Room room, int turns) {
        const Room side = sides.at(turns);
        const glm::vec3 inwards(-side);
        const glm::vec3 along(sides.at((turns + 1) % 4));
        const int door = exists(room + side) ? doorway_piece(room, side) : 2;
        for (int piece = -1; piece <= 1; ++piece) {
            const glm::vec3 at = wall_place(room, side, piece);
            if (turns < 2 || !exists(room + side)) {  // Two rooms share a wall.
                place(piece == door ? kit::doorways : kit::walls, at, turns);
            }
            if (piece != door) {
                const glm::vec3 middle = glm::mix(at, wall_place(room, side, 0), 0.2F);
                place(kit::props, middle + 0.75F * inwards + 0.8F * along, turns);
                place(kit::props, middle + 0.75F * inwards - 0.8F * along, turns);
            }
        }
        if (turns % 2 == (room.x + room.y) % 2) {
            const glm::vec3 at = wall_place(room, side, door == 0 ? 1 : 0) + 0.8F * inwards;
            place(kit::torches, at, turns);
            place(kit::flames, at, turns);
            scene_->lamps.push_back(at + 0.4F * inwards + glm::vec3(0.0F, 2.6F, 0.0F));
        }
    }

    void place(kit::Family family, const glm::vec3& position, int turns) {
        const float choice = noise(static_cast<int>(scene_->homes.size()));
        const int piece =
            family.first + static_cast<int>(choice * static_cast<float>(family.count));
        scene_->homes.push_back(position);
        scene_->yaws.push_back(right_angle * static_cast<float>(turns % 4));
        scene_->mesh_of.push_back(static_cast<std::uint16_t>(piece));
        scene_->material_of.push_back(
            static_cast<std::uint16_t>(scene_->meshes[piece].tiles().front().material));
    }

    DrawScene* scene_;
};

// West, north, east up the stairs, and south.
std::vector<glm::vec3> route() {
    Room room{3, 0, 2};
    std::vector<glm::vec3> points{centre_of(room)};
    for (const int turns : {1, 0, 3, 3, 2}) {
        const Room side = sides.at(turns);
        const glm::vec3 door = wall_place(room, side, doorway_piece(room, side));
        points.insert(points.end(), {door - 1.5F * glm::vec3(side), door + 1.5F * glm::vec3(side)});
        room += side;
        if (has_stairs(room)) {
            points.push_back(centre_of(room) - glm::vec3(4.2F, 0.0F, 0.0F));
            ++room.y;
            points.push_back(centre_of(room) + glm::vec3(2.0F, 0.0F, 0.0F));
        } else {
            points.push_back(centre_of(room));
        }
    }
    return points;
}

}  // namespace

void build_dungeon(DrawScene& scene) {
    scene.meshes = kit::dungeon_kit().pieces;
    scene.surfaces = kit::dungeon_kit().materials;
    scene.character = make_guard();
    Builder builder(scene);
    for (int index = 0; index < rooms.x * rooms.y * rooms.z; ++index) {
        builder.add_room({index / 8, index % 2, index / 2 % 4});
    }
    scene.walk = route();
    // Under ground the sun is only a faint light that shows the shapes, and casts no shadows.
    scene.environment.sun.intensity = 0.06F;
    scene.environment.ambient = {glm::vec3(0.05F), glm::vec3(0.05F)};
}

}  // namespace bench
