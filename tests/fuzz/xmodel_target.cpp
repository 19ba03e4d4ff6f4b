#include <xgfx/cooked_model.hpp>
#include <xgfx/scene.hpp>

#include <xcore/detail/cooked_file.hpp>

#include "cooking/sample_model.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

using xcore::Value;

// Whoever crafts a file can work out its checksum.
xcore::Bytes with_right_checksum(xcore::ByteView input) {
    constexpr std::size_t checksum_at = 12;
    constexpr std::size_t covered_from = 20;
    xcore::Bytes file(input.begin(), input.end());
    if (file.size() >= covered_from) {
        const std::uint64_t checksum = xcore::detail::checksum_of(input.subspan(covered_from));
        std::memcpy(&file[checksum_at], &checksum, sizeof(checksum));
    }
    return file;
}

void check_outline(xcore::ByteView file) {
    xcore::ModelOutline outline;
    try {
        outline = xcore::read_model_outline(file);
    } catch (const xcore::Error&) {
        return;
    }
    for (const auto& [positions, indices] : outline.meshes) {
        require(indices.empty() || std::ranges::max(indices) < positions.size(),
                "an outline's indices are in range");
    }
    for (const xcore::ModelOutline::Node& node : outline.nodes) {
        require(node.parent < std::ssize(outline.nodes) && node.mesh < std::ssize(outline.meshes),
                "an outline's nodes refer to what is there");
    }
}

void play(const xgfx::Model& model) {
    xgfx::Scene scene;
    const xgfx::Node instance = scene.add(model);
    for (const xanim::Clip& clip : model.clips()) {
        scene.animux(instance).play(clip);
        scene.update(0.4F);
    }
    static_cast<void>(scene.bounds(instance));
    static_cast<void>(scene.raycast({{0.3F, 0.3F, 5.0F}}));
}

bool run(xcore::ByteView input) {
    const xcore::Bytes file = with_right_checksum(input);
    check_outline(file);
    xgfx::Model model;
    try {
        model = xgfx::load_model(file, "fuzz.xmodel");
    } catch (const xcore::Error& error) {
        require(std::string_view(error.what()).starts_with("cannot load 'fuzz.xmodel'"),
                "an error names the file");
        return false;
    }
    play(model);
    const xcore::Bytes again = xgfx::cook_model(model);
    require(xgfx::load_model(again, "again.xmodel").nodes().size() == model.nodes().size(),
            "what was loaded can be cooked and loaded again");
    return true;
}

void collect_values(Value& value, std::vector<Value*>& found) {
    found.push_back(&value);
    if (value.is_list()) {
        for (Value& item : value.as_list()) {
            collect_values(item, found);
        }
    } else if (value.is_map()) {
        for (Value::Member& member : value.as_map()) {
            collect_values(member.value, found);
        }
    }
}

void mutate_description(Value& description, Random& random) {
    std::vector<Value*> values;
    collect_values(description, values);
    Value& value = *values[random() % values.size()];
    if (value.is_number()) {
        const std::array<Value, 8> numbers{-1, 0, 1, 2, 8, 48, 1e38F, value.as_number() + 4.0};
        value = numbers.at(random() % numbers.size());
    } else if (value.is_map() && !value.as_map().empty()) {
        Value::Map& members = value.as_map();
        members.erase(members.begin() + static_cast<int>(random() % members.size()));
    } else if (value.is_list() && !value.as_list().empty()) {
        value.as_list().push_back(Value(value.as_list().front()));
    } else {
        value = *values[random() % values.size()];
    }
}

// Most changes to bytes only break the description's syntax, so its values are changed too.
void mutate(xcore::Bytes& input, Random& random) {
    const xcore::Bytes sealed = with_right_checksum(input);
    std::optional<xcore::detail::CookedFile> file;
    try {
        file.emplace(sealed);
    } catch (const xcore::Error&) {
        file.reset();
    }
    if (!file || random() % 8 == 0) {
        mutate_bytes(input, random);
        return;
    }
    Value description = file->description();
    xcore::Bytes arrays(file->arrays().begin(), file->arrays().end());
    if (random() % 2 == 0) {
        mutate_description(description, random);
    } else {
        mutate_bytes(arrays, random);
        arrays.resize(file->arrays().size());
    }
    try {
        input = xcore::detail::make_cooked_file(description, arrays);
    } catch (const xcore::Error&) {
        mutate_bytes(input, random);  // The description has grown too deep.
    }
}

std::vector<xcore::Bytes> seeds() {
    xgfx::ModelDesc desc = cooking::sample_desc();
    desc.materials[0].normal_map.image = {{9, 9}, mingl::PixelFormat::rgba8, xcore::Bytes(324)};
    const xgfx::Model model(desc);
    return {xgfx::cook_model(model), xgfx::cook_model(model.with_variant("night"))};
}

}  // namespace

Target xmodel_target() {
    return {run, seeds, mutate};
}

}  // namespace fuzz
