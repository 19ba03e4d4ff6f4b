// Each contender is a class with `step`, which is timed, and `output`, which gives the numbers
// that the last step made.

#include <xanim/animux.hpp>

#include <xcore/error.hpp>

#include "anim/plain.hpp"
#include "swaying_chains.hpp"
#include "workload.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::size_t characters = 1000;
constexpr std::size_t seeks = 1000;
constexpr std::size_t vertex_count = 10'000;
constexpr float frame_seconds = 1.0F / 60.0F;
constexpr float clip_seconds = 2.0F;
constexpr float second_weight = 0.4F;

using Output = std::vector<glm::vec4>;

struct Rig {
    explicit Rig(int count)
        : joints(chains(count)),
          skeleton(joints),
          first(swaying(joints, 1)),
          second(swaying(joints, 2)) {
        std::vector<xcore::Affine> rest(joints.size());
        to_model_space(xanim::Pose(skeleton), rest);
        for (const xcore::Affine& matrix : rest) {
            skin.push_back({skin.size(), xcore::inverse(matrix)});
        }
    }

    std::vector<xanim::Joint> joints;
    xanim::Skeleton skeleton;
    xanim::ClipDesc first;
    xanim::ClipDesc second;
    std::vector<xanim::Bone> skin;
};

// Spread all over the clip, and unlike their neighbours.
std::vector<float> random_times(std::size_t count) {
    std::mt19937 random(3);
    std::vector<float> times(count);
    std::ranges::generate(
        times, [&] { return std::uniform_real_distribution(0.0F, clip_seconds)(random); });
    return times;
}

void append(const xcore::Affine& matrix, Output& output) {
    output.insert(output.end(), matrix.rows.begin(), matrix.rows.end());
}

class Crowd {
public:
    explicit Crowd(const Rig& rig) : skin_(rig.skin), palettes_(characters * skin_.size()) {
        const xanim::BlendSpace both({{xanim::Clip(rig.skeleton, rig.first), 0.0F},
                                      {xanim::Clip(rig.skeleton, rig.second), 1.0F}});
        const xanim::ClipSet clips(rig.skeleton);
        for (const float time : random_times(characters)) {
            xanim::Animux& animux = animuxes_.emplace_back(clips);
            animux.set_parameter(second_weight);
            animux.play(both, {.time = time});
        }
    }

    void step() {
        for (xcore::Affine* palette = palettes_.data(); xanim::Animux & animux : animuxes_) {
            animux.update(frame_seconds);
            make_palette(skin_, animux.model_matrices(), {palette, skin_.size()});
            palette += skin_.size();
        }
    }

    [[nodiscard]] Output output() const {
        Output rows;
        for (const xcore::Affine& matrix : palettes_) {
            append(matrix, rows);
        }
        return rows;
    }

private:
    std::vector<xanim::Bone> skin_;
    std::vector<xanim::Animux> animuxes_;
    std::vector<xcore::Affine> palettes_;
};

// Its poses and model matrices are shared scratch, which is to its advantage.
class PlainCrowd {
public:
    explicit PlainCrowd(const Rig& rig)
        : first_(plain::make_clip(rig.first, rig.joints.size())),
          second_(plain::make_clip(rig.second, rig.joints.size())),
          pose_(rig.joints.size()),
          other_(pose_),
          matrices_(pose_.size()),
          palettes_(characters * pose_.size()) {
        for (const xanim::Bone& bone : rig.skin) {
            parents_.push_back(rig.joints[bone.joint].parent);
            inverse_binds_.push_back(xcore::to_mat4(bone.inverse_bind));
        }
    }

    void step() {
        for (glm::mat4* palette = palettes_.data(); float& time : times_) {
            time = std::fmod(time + frame_seconds, clip_seconds);
            plain::sample(first_, time, pose_);
            plain::sample(second_, time, other_);
            plain::blend_towards(other_, second_weight, pose_);
            plain::to_model_space(pose_, parents_, matrices_);
            plain::make_palette(matrices_, inverse_binds_, {palette, pose_.size()});
            palette += pose_.size();
        }
    }

    [[nodiscard]] Output output() const {
        Output rows;
        for (const glm::mat4& matrix : palettes_) {
            append(xcore::to_affine(matrix), rows);
        }
        return rows;
    }

private:
    plain::Clip first_;
    plain::Clip second_;
    plain::Pose pose_;
    plain::Pose other_;
    std::vector<float> times_ = random_times(characters);
    std::vector<int> parents_;
    std::vector<glm::mat4> inverse_binds_;
    std::vector<glm::mat4> matrices_;
    std::vector<glm::mat4> palettes_;
};

class Seeker {
public:
    explicit Seeker(const Rig& rig) : clip_(rig.skeleton, rig.first), pose_(rig.skeleton) {}

    void step() {
        for (const float time : times_) {
            sample(clip_, time, pose_);
        }
    }

    [[nodiscard]] Output output() const {
        Output rows;
        for (std::size_t joint = 0; joint < pose_.skeleton().size(); ++joint) {
            append(xcore::to_affine(pose_.transform(joint)), rows);
        }
        return rows;
    }

private:
    xanim::Clip clip_;
    xanim::Pose pose_;
    std::vector<float> times_ = random_times(seeks);
};

class PlainSeeker {
public:
    explicit PlainSeeker(const Rig& rig)
        : clip_(plain::make_clip(rig.first, rig.joints.size())), pose_(rig.joints.size()) {}

    void step() {
        for (const float time : times_) {
            plain::sample(clip_, time, pose_);
        }
    }

    [[nodiscard]] Output output() const {
        Output rows;
        for (const xcore::Transform& transform : pose_) {
            append(xcore::to_affine(transform), rows);
        }
        return rows;
    }

private:
    plain::Clip clip_;
    plain::Pose pose_;
    std::vector<float> times_ = random_times(seeks);
};

// What both skinning contenders work on.
struct SkinnedMesh {
    explicit SkinnedMesh(const Rig& rig) : palette(rig.skin.size()) {
        xanim::Animux animux{xanim::ClipSet(rig.skeleton)};
        animux.play(xanim::Clip(rig.skeleton, rig.first));
        animux.update(0.7F);
        make_palette(rig.skin, animux.model_matrices(), palette);

        std::mt19937 random(4);
        const auto share = [&] { return std::uniform_real_distribution(0.05F, 1.0F)(random); };
        const auto bone = [&] { return static_cast<std::uint16_t>(random() % palette.size()); };
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            const glm::vec4 weights{share(), share(), share(), share()};
            influences.push_back(
                {{bone(), bone(), bone(), bone()}, weights / glm::dot(weights, glm::vec4(1.0F))});
            rest_positions.push_back({share(), share(), share()});
            rest_normals.push_back(glm::normalize(glm::vec3{share(), share(), share()}));
        }
    }

    [[nodiscard]] Output output() const {
        Output rows;
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            rows.emplace_back(positions[vertex], 0.0F);
            rows.emplace_back(normals[vertex], 0.0F);
        }
        return rows;
    }

    std::vector<xcore::Affine> palette;
    std::vector<xanim::Influence> influences;
    std::vector<glm::vec3> rest_positions;
    std::vector<glm::vec3> rest_normals;
    std::vector<glm::vec3> positions = std::vector<glm::vec3>(vertex_count);
    std::vector<glm::vec3> normals = positions;
};

struct Skinner : SkinnedMesh {
    using SkinnedMesh::SkinnedMesh;

    void step() {
        xanim::skin_vertices(palette, influences, {rest_positions, rest_normals},
                             {positions, normals});
    }
};

struct PlainSkinner : SkinnedMesh {
    explicit PlainSkinner(const Rig& rig) : SkinnedMesh(rig), matrices(palette.size()) {
        std::ranges::transform(palette, matrices.begin(), xcore::to_mat4);
    }

    void step() {
        plain::skin(matrices, influences, {rest_positions, rest_normals}, {positions, normals});
    }

    std::vector<glm::mat4> matrices;
};

template <typename Player>
Contender contender(std::string name, int joints) {
    return {std::move(name), [joints]() -> Step {
                return [player = std::make_shared<Player>(Rig(joints))] { player->step(); };
            }};
}

template <typename Player>
Output output_of(int joints) {
    Player player{Rig(joints)};
    player.step();
    player.step();
    return player.output();
}

std::string compare(const Output& ours, const Output& peers, float allowed) {
    float largest = 0.0F;
    for (std::size_t row = 0; row < peers.size(); ++row) {
        const float difference = glm::distance(ours.at(row), peers[row]);
        if (std::isnan(difference) || difference > allowed) {
            xcore::fail(xcore::ErrorCode::bad_data, "row ", row, " is ", difference,
                        " away from plain's");
        }
        largest = std::max(largest, difference);
    }
    return xcore::concat(peers.size(), " rows are within ", largest, " of plain's");
}

template <typename Ours, typename Peer>
Workload contest(std::string name, int joints, float allowed) {
    return {std::move(name),
            {contender<Ours>("xengine", joints), contender<Peer>("plain", joints)},
            [=] { return compare(output_of<Ours>(joints), output_of<Peer>(joints), allowed); }};
}

}  // namespace

std::vector<Workload> anim_workloads() {
    // A straight blend of rotations a radian apart is up to 0.002 rad from a spherical one, and a
    // chain from the root has six joints.
    constexpr float blend_error = 0.012F;
    return {contest<Crowd, PlainCrowd>("anim/64", 64, blend_error),
            contest<Crowd, PlainCrowd>("anim/270", 270, blend_error),
            contest<Seeker, PlainSeeker>("anim/seek", 64, 2e-4F),
            contest<Skinner, PlainSkinner>("skin/cpu", 64, 1e-4F)};
}

}  // namespace bench
