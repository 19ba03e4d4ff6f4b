#include "draw/same_picture.hpp"

#include <mingl/image_files.hpp>
#include <xcore/text.hpp>

#include <algorithm>
#include <cstdlib>

namespace bench {
namespace {

// Late enough for the camera, the objects and the poses to be far from where they started.
// The walk then looks across a room with a guard, a lamp and doorways.
constexpr std::size_t checked_frame = 70;

struct Difference {
    double share = 0.0;  // Of the pixels, which differ by more than 8 in 255 in some channel.
    double psnr = 0.0;
};

Difference difference(const mingl::Image& first, const mingl::Image& second) {
    if (first.size() != second.size()) {
        throw std::runtime_error("the pictures differ in size");
    }
    const xcore::ByteView left = first.pixels();
    const xcore::ByteView right = second.pixels();
    double differing = 0.0;
    double squares = 0.0;
    for (std::size_t start = 0; start < left.size(); start += 4) {
        int largest = 0;
        for (std::size_t channel = start; channel < start + 3; ++channel) {
            const int gap =
                std::abs(static_cast<int>(left[channel]) - static_cast<int>(right[channel]));
            largest = std::max(largest, gap);
            squares += gap * gap;
        }
        differing += largest > 8 ? 1.0 : 0.0;
    }
    const double pixels = static_cast<double>(left.size()) / 4.0;
    return {differing / pixels, 10.0 * std::log10(255.0 * 255.0 * 3.0 * pixels / squares)};
}

double covered_share(const mingl::Image& picture) {
    const xcore::ByteView pixels = picture.pixels();
    xcore::Bytes flat(pixels.size());
    for (std::size_t index = 0; index < flat.size(); ++index) {
        flat[index] = pixels[index % 4];
    }
    return difference(picture, {picture.size(), picture.format(), std::move(flat)}).share;
}

std::string describe(const Shot& shot, const Shot& reference) {
    const Difference found = difference(shot.picture, reference.picture);
    return xcore::concat(shot.triangles.value_or(0), " triangles, ",
                         std::round(found.share * 1e4) / 100.0, "% of the pixels differ, PSNR ",
                         std::round(found.psnr * 10.0) / 10.0, " dB");
}

// Each engine draws random numbers of its own, so particles agree only in the mean of many pixels.
mingl::Image in_blocks(const mingl::Image& picture) {
    constexpr int side = 40;
    const glm::ivec2 size = picture.size() / side;
    xcore::Bytes means;
    for (int block = 0; block < size.x * size.y; ++block) {
        const glm::ivec2 corner = glm::ivec2(block % size.x, block / size.x) * side;
        glm::vec4 sum(0.0F);
        for (int pixel = 0; pixel < side * side; ++pixel) {
            sum += picture.pixel(corner + glm::ivec2(pixel % side, pixel / side));
        }
        for (const float channel : {sum.r, sum.g, sum.b, sum.a}) {
            means.push_back(static_cast<std::byte>(std::lround(255.0F * channel / (side * side))));
        }
    }
    return {size, picture.format(), std::move(means)};
}

// Culling by spheres, by boxes or by turned boxes keeps different objects at the edge of a picture
// or of a cascade.
bool agrees(const Shot& shot, const Shot& reference, const SceneDesc& desc,
            Primitives primitives = Primitives::same) {
    const auto count = static_cast<double>(shot.triangles.value_or(0)) *
                       (primitives == Primitives::sprites ? 2.0 : 1.0);
    const auto expected = static_cast<double>(reference.triangles.value_or(0));
    const double fewer = desc.all_in_view && !desc.sun_shadows ? 0.0 : 0.1;
    const double more = fewer * (primitives == Primitives::merged ? 10.0 : 1.0);
    return difference(shot.picture, reference.picture).share <= 0.01 &&
           count >= (1.0 - fewer) * expected && count <= (1.0 + more) * expected;
}

// xengine learns what is still from the frames before, so it draws one of those too. Without levels
// of detail it also goes without occlusion culling, and then draws what the peers draw.
Shot shoot_xengine(SceneDesc desc, bool lods) {
    desc.lods = lods;
    desc.occlusion_culling = lods;
    const auto drawer = make_xengine_contender(desc);
    drawer->run_frame();
    Shot shot = drawer->shoot(checked_frame);
    if (shot.triangles) {
        --*shot.triangles;  // The driver also counts the one that the tone map draws.
    }
    const std::size_t all = drawer->wanted().triangles();
    if (covered_share(shot.picture) < 0.05 ||
        (desc.all_in_view && !desc.sun_shadows && !lods && shot.triangles.value_or(all) != all)) {
        throw std::runtime_error(xcore::concat("xengine leaves objects out, with ",
                                               shot.triangles.value_or(0), " triangles of ", all));
    }
    return shot;
}

void save(const Shot& shot, std::string name) {
    if (const char* folder = std::getenv("BENCH_PICTURES")) {
        std::ranges::replace(name, '/', '_');
        mingl::save_png(shot.picture, std::filesystem::path(folder) / (name + ".png"));
    }
}

}  // namespace

std::string check_same_picture(const std::string& workload, const SceneDesc& desc,
                               std::span<const Entrant> others) {
    const auto kept = [&](Shot shot, const std::string& name) {
        save(shot, xcore::concat(workload, "/", name));
        if (desc.shape == Shape::fountain) {
            shot.picture = in_blocks(shot.picture);
        }
        return shot;
    };
    const Shot reference = kept(shoot_xengine(desc, false), "xengine");
    std::string found = xcore::concat(reference.triangles.value_or(0), " triangles");
    if (desc.shape == Shape::sphere || desc.shape == Shape::character ||
        desc.shape == Shape::dungeon) {
        const Shot with_lods = kept(shoot_xengine(desc, true), "xengine_lods");
        found += "\n  with LODs: " + describe(with_lods, reference);
    }
    bool all_agree = true;
    for (const Entrant& other : others) {
        const Shot shot = kept(other.make(desc)->shoot(checked_frame), other.name);
        found += xcore::concat("\n  ", other.name, ": ", describe(shot, reference));
        all_agree = all_agree && agrees(shot, reference, desc, other.primitives);
    }
    if (!all_agree) {
        throw std::runtime_error("the contenders draw different scenes: " + found);
    }
    return found;
}

std::string check_same_pixels(const std::string& workload, const SceneDesc& first,
                              const SceneDesc& second) {
    const auto shoot_walk = [](const SceneDesc& desc) {
        const auto drawer = make_xengine_contender(desc);
        drawer->run_frame();
        std::vector<Shot> shots;
        for (std::size_t frame = checked_frame; frame < walk_frames; frame += 50) {
            shots.push_back(drawer->shoot(frame));
        }
        return shots;
    };
    const std::vector<Shot> shots = shoot_walk(first);
    const std::vector<Shot> references = shoot_walk(second);
    std::string found = "the same pixels, from these triangles:";
    for (std::size_t index = 0; index < shots.size(); ++index) {
        save(shots[index], xcore::concat(workload, "/", index));
        if (!std::ranges::equal(shots[index].picture.pixels(),
                                references[index].picture.pixels())) {
            save(references[index], xcore::concat(workload, "/", index, "/expected"));
            throw std::runtime_error(xcore::concat("picture ", index, " of the walk differs: ",
                                                   describe(shots[index], references[index])));
        }
        found += xcore::concat("\n  ", shots[index].triangles.value_or(0), " against ",
                               references[index].triangles.value_or(0));
    }
    return found;
}

std::string check_same_picture(const SceneDesc& first, const SceneDesc& second) {
    const Shot shot = shoot_xengine(first, false);
    const Shot reference = shoot_xengine(second, false);
    if (!agrees(shot, reference, first)) {
        throw std::runtime_error("it draws another scene: " + describe(shot, reference));
    }
    return describe(shot, reference);
}

}  // namespace bench
