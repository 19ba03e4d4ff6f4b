#include "fbx/fbx_deformers.hpp"

#include <xcore/error.hpp>

#include "tile_tools.hpp"

namespace xgfx::importing::fbx {
namespace {

std::optional<std::size_t> control_point(double index, std::size_t point_count, ImportJob& job) {
    if (index >= 0.0 && index < static_cast<double>(point_count)) {
        return static_cast<std::size_t>(index);
    }
    job.warn("a skin or a blend shape names vertices that its mesh lacks; those are left out");
    return std::nullopt;
}

std::vector<ShapeChannel::Stop> read_stops(const Document& document, const Object& channel) {
    const std::vector<const Object*> shapes = channel.parts("Geometry", "Shape");
    const std::vector<double> percents = document.numbers(channel.record->child("FullWeights"));
    // Blender has no in-betweens, and puts something else into that array.
    const bool is_stated = percents.size() == shapes.size() && !document.is_from_blender();
    std::map<double, const Object*> by_percent{{0.0, nullptr}};
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const double even =
            100.0 * static_cast<double>(index + 1) / static_cast<double>(shapes.size());
        const bool is_usable =
            is_stated && std::isfinite(percents[index]) && percents[index] != 0.0;
        by_percent[is_usable ? percents[index] : even] = shapes[index];
    }
    std::vector<ShapeChannel::Stop> stops;
    stops.reserve(by_percent.size());
    for (const auto& [percent, shape] : by_percent) {
        stops.push_back({percent, shape});
    }
    return stops;
}

// A file has a matrix column by column.
std::optional<xcore::Affine> read_matrix(const Document& document, const Record& record) {
    const std::vector<double> numbers = document.numbers(record);
    if (numbers.size() != 16) {
        return std::nullopt;
    }
    xcore::Affine matrix;
    for (int index = 0; index < 12; ++index) {
        matrix.rows.at(index % 3)[index / 3] =
            static_cast<float>(numbers[index / 3 * 4 + index % 3]);
    }
    return matrix;
}

// In a file, "Transform" leads from the mesh's node to the bone as they were when they were bound.
// So it does not matter where the mesh's node has been moved since.
xcore::Affine read_inverse_bind(const Document& document, const Object& cluster) {
    if (const auto stated = read_matrix(document, cluster.record->child("Transform"))) {
        return *stated;
    }
    const auto bound_bone = read_matrix(document, cluster.record->child("TransformLink"));
    return bound_bone ? xcore::inverse(*bound_bone) : xcore::Affine();
}

void warn_of_dual_quaternions(const Document& document, const Object& skin) {
    const std::string_view type = skin.record->child("SkinningType").text();
    const auto is_used = [](double share) { return share > 0.0; };
    if (type == "DualQuaternion" ||
        (type == "Blend" &&
         std::ranges::any_of(document.numbers(skin.record->child("BlendWeights")), is_used))) {
        document.job().warn("its dual quaternion skinning is done by linear blending");
    }
}

void add_cluster_weights(const Document& document, const Object& cluster, std::size_t bone,
                         std::size_t point_count, WeightCollector& collector) {
    const std::vector<double> points = document.numbers(cluster.record->child("Indexes"));
    const std::vector<double> weights = document.numbers(cluster.record->child("Weights"));
    if (points.size() != weights.size()) {
        xcore::reject("a bone has ", points.size(), " vertices but ", weights.size(), " weights");
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (const auto point = control_point(points[index], point_count, document.job())) {
            collector.add(*point, bone, static_cast<float>(weights[index]));
        }
    }
}

}  // namespace

double ShapeChannel::weight(std::size_t stop, double percent) const {
    const auto upper =
        std::ranges::upper_bound(stops.begin() + 1, stops.end() - 1, percent, {}, &Stop::percent);
    const Stop& lower = *(upper - 1);
    const double share = (percent - lower.percent) / (upper->percent - lower.percent);
    if (&stops[stop] == &lower) {
        return 1.0 - share;
    }
    return &stops[stop] == &*upper ? share : 0.0;
}

std::vector<ShapeChannel> read_shape_channels(const Document& document, const Object& geometry) {
    if (geometry.record->child("Shape")) {
        document.job().warn("blend shapes in the form of FBX 6 are left out; export it again");
    }
    std::vector<ShapeChannel> channels;
    std::size_t targets = 0;
    for (const Object* deformer : geometry.parts("Deformer", "BlendShape")) {
        for (const Object* object : deformer->parts("Deformer", "BlendShapeChannel")) {
            const double recorded = object->record->child("DeformPercent").number(0.0);
            ShapeChannel channel{object,
                                 object->states("DeformPercent")
                                     ? object->number("DeformPercent", recorded)
                                     : recorded,
                                 read_stops(document, *object)};
            document.job().budget().spend(256.0 * static_cast<double>(channel.stops.size()),
                                          "blend shapes");
            for (ShapeChannel::Stop& stop : channel.stops) {
                stop.target = stop.shape != nullptr ? targets++ : 0;
            }
            if (channel.stops.size() > 1) {
                channels.push_back(std::move(channel));
            }
        }
    }
    return channels;
}

MorphTarget read_shape(const Document& document, const ShapeChannel& channel, const Object& shape,
                       std::size_t point_count) {
    const std::vector<double> points = document.numbers(shape.record->child("Indexes"));
    const std::vector<double> moves = document.numbers(shape.record->child("Vertices"));
    const std::vector<double> turns = document.numbers(shape.record->child("Normals"));
    if (moves.size() != 3 * points.size()) {
        xcore::reject("the blend shape '", shape.name, "' has ", points.size(), " vertices but ",
                      moves.size(), " coordinates");
    }
    // Blender keeps here how much of the shape each vertex gets, from the shape key's vertex group.
    const std::vector<double> percents =
        document.is_from_blender() ? document.numbers(channel.object->record->child("FullWeights"))
                                   : std::vector<double>();
    const bool has_normals = turns.size() == moves.size() &&
                             std::ranges::all_of(turns, [](double x) { return std::isfinite(x); });

    MorphTarget target{.positions = std::vector(point_count, glm::vec3(0.0F)),
                       .normals = std::vector(has_normals ? point_count : 0, glm::vec3(0.0F)),
                       .name = shape.name.empty() ? channel.object->name : shape.name};
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto point = control_point(points[index], point_count, document.job());
        if (!point) {
            continue;
        }
        const double share = percents.size() == points.size() ? percents[index] / 100.0 : 1.0;
        const auto vector_in = [&](const std::vector<double>& numbers) {
            return glm::vec3(share * glm::dvec3(numbers[3 * index], numbers[3 * index + 1],
                                                numbers[3 * index + 2]));
        };
        target.positions[*point] = vector_in(moves);
        if (has_normals) {
            target.normals[*point] = vector_in(turns);
        }
    }
    return target;
}

SkinnedPoints read_skin(const Document& document, const Object& geometry, std::size_t point_count,
                        const std::map<const Object*, std::size_t>& node_numbers,
                        std::size_t own_node) {
    const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin");
    if (skins.empty()) {
        return {};
    }
    if (skins.size() > 1) {
        document.job().warn("of several skins on one mesh, only the first is used");
    }
    warn_of_dual_quaternions(document, *skins.front());

    SkinnedPoints skin;
    WeightCollector collector(point_count);
    for (const Object* cluster : skins.front()->parts("Deformer", "Cluster")) {
        // An export of the mesh alone keeps the clusters, but not their bones.
        if (const std::vector<const Object*> bones = cluster->parts("Model"); !bones.empty()) {
            document.job().budget().spend(sizeof(xanim::Bone), "skins");
            add_cluster_weights(document, *cluster, skin.bones.size(), point_count, collector);
            skin.bones.push_back(
                {node_numbers.at(bones.front()), read_inverse_bind(document, *cluster)});
        }
    }
    if (skin.bones.empty()) {
        return {};
    }

    // A point that no bone moves stays with the mesh's own node.
    skin.influences = collector.finish(document.job());
    const std::size_t own_bone = skin.bones.size();
    for (xanim::Influence& influence : skin.influences) {
        if (influence.weights == glm::vec4(0.0F)) {
            influence = {.bones = {static_cast<std::uint16_t>(own_bone)}};
            skin.bones.resize(own_bone + 1, {own_node});
        }
    }
    return skin;
}

}  // namespace xgfx::importing::fbx
