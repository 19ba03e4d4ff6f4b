// Reads material libraries, as Wavefront's "MTL material format" describes them, with the PBR
// statements that were added later and the places where Blender keeps roughness and metallic.

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "material_maps.hpp"
#include "obj/obj.hpp"
#include "text_tools.hpp"

#include <algorithm>
#include <deque>

namespace xgfx::importing::obj {
namespace {

// The text after each keyword of a material. The keywords are in lower case.
using Definition = std::map<std::string, std::string, std::less<>>;

// A map statement: options, which Maya also puts last, and the name of a file.
struct MapStatement {
    std::string_view file;
    glm::vec2 scale{1.0F};
    glm::vec2 offset{0.0F};
    float bump_scale = 1.0F;
    bool clamps = false;
};

// Takes up to three finite numbers, which replace the first of `numbers`. Returns how many.
int take_numbers(std::string_view& rest, glm::vec3& numbers) {
    int count = 0;
    for (std::string_view after = rest; count < 3; rest = after) {
        const float number = to_float(take_word(after)).value_or(NAN);
        if (!std::isfinite(number)) {
            break;
        }
        numbers[count++] = number;
    }
    return count;
}

// Returns false if `word` is no option. Otherwise it takes the option's arguments from `rest`.
bool take_option(std::string_view word, std::string_view& rest, MapStatement& map) {
    glm::vec3 numbers(word == "-s" ? 1.0F : 0.0F);
    if (word == "-s" || word == "-o") {
        take_numbers(rest, numbers);
        (word == "-s" ? map.scale : map.offset) = numbers;
    } else if (word == "-t" || word == "-mm") {
        take_numbers(rest, numbers);
    } else if (word == "-bm") {
        const float scale = to_float(take_word(rest)).value_or(0.0F);
        map.bump_scale = std::isnormal(scale) ? scale : 1.0F;
    } else if (word == "-clamp") {
        map.clamps = take_word(rest) == "on";
    } else if (word == "-blendu" || word == "-blendv" || word == "-boost" || word == "-cc" ||
               word == "-colorspace" || word == "-imfchan" || word == "-texres" ||
               word == "-type") {
        take_word(rest);
    } else {
        return false;
    }
    return true;
}

MapStatement parse_map(std::string_view rest) {
    MapStatement map;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (!take_option(word, rest, map)) {
            map.file = {map.file.empty() ? word.data() : map.file.data(),
                        word.data() + word.size()};
        }
    }
    return map;
}

// Turns one material's statements into our terms.
class Converter {
public:
    Converter(const Definition& definition, bool from_blender, ImportJob& job)
        : definition_(&definition), from_blender_(from_blender), job_(&job) {}

    void convert(MaterialMaps& maps, MaterialDesc& material) {
        material.color = {color("kd").value_or(material.color), 1.0F};
        material.emissive = color("ke").value_or(glm::vec3(0.0F));
        set_opacity(material, number("d").value_or(1.0F - number("tr").value_or(0.0F)));
        material.roughness = std::clamp(roughness(), 0.0F, 1.0F);
        material.metallic = std::clamp(metallic(), 0.0F, 1.0F);

        const std::string_view normal = text({"norm", "map_kn", "map_bump", "bump"});
        material.normal_scale = parse_map(name_of(normal)).bump_scale;
        // The shininess map holds gloss, but Blender puts its roughness map there as it is, and
        // its metallic map in the place of the reflection map.
        maps.apply({.color = slot(text({"map_kd"}), ImageUse::color),
                    .emissive = slot(text({"map_ke", "map_emissive"}), ImageUse::color),
                    .opacity = slot(text({"map_d"}), ImageUse::color),
                    .normal = slot(normal, ImageUse::data),
                    .roughness = slot(text({"map_pr", "map_ns"}), ImageUse::data),
                    .metallic = slot(
                        from_blender_ ? text({"map_pm", "map_refl", "refl"}) : text({"map_pm"}),
                        ImageUse::data),
                    .roughness_is_gloss = !from_blender_ && text({"map_pr"}).empty()},
                   material);
    }

private:
    // Of the first of those statements that the material has.
    [[nodiscard]] std::string_view text(std::initializer_list<std::string_view> keywords) const {
        for (const std::string_view keyword : keywords) {
            if (const auto found = definition_->find(keyword); found != definition_->end()) {
                return found->second;
            }
        }
        return {};
    }

    // One number stands for three that are alike.
    [[nodiscard]] std::optional<glm::vec3> color(std::string_view keyword) const {
        const std::string_view stated = numbers_of(text({keyword}));
        std::string_view rest = stated.substr(stated.starts_with("-halo") ? 5 : 0);
        glm::vec3 numbers(0.0F);
        const int count = take_numbers(rest, numbers);
        if (count == 3 || (count == 1 && take_word(rest).empty())) {
            return count == 1 ? glm::vec3(numbers.x) : numbers;
        }
        if (!stated.empty()) {
            job_->warn(xcore::concat(in_quotes(xcore::concat(keyword, " ", stated)),
                                     " in a material is left out: it needs one number or three"));
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<float> number(std::string_view keyword) const {
        const std::optional<glm::vec3> numbers = color(keyword);
        return numbers ? std::optional(numbers->x) : std::nullopt;
    }

    [[nodiscard]] float roughness() const {
        if (const std::optional<float> stated = number("pr")) {
            return *stated;
        }
        const glm::vec3 specular = color("ks").value_or(glm::vec3(0.0F));
        const bool reflects =
            std::max({specular.r, specular.g, specular.b}) > 0.0F || !text({"map_ks"}).empty();
        if (!reflects || number("illum").value_or(2.0F) < 2.0F) {
            return 1.0F;
        }
        // Blender writes (1 - roughness) squared, times 1,000.
        const float shininess = std::max(number("ns").value_or(0.0F), 0.0F);
        return from_blender_ ? 1.0F - std::sqrt(shininess / 1000.0F)
                             : roughness_of_shininess(shininess);
    }

    // Blender gives a metal one of the illumination models that reflect, and puts it in the
    // ambient.
    [[nodiscard]] float metallic() const {
        const float model = number("illum").value_or(0.0F);
        const bool is_in_ambient = from_blender_ && (model == 3.0F || model == 6.0F);
        return number("pm").value_or(is_in_ambient ? number("ka").value_or(0.0F) : 0.0F);
    }

    [[nodiscard]] TextureSlot slot(std::string_view statement, ImageUse use) const {
        MapStatement map = parse_map(name_of(statement));
        if (statement.find('#') != std::string_view::npos) {
            const std::vector<std::string_view> spellings = spellings_of(statement);
            const auto found = std::ranges::find_if(spellings, [this](std::string_view spelling) {
                return job_->files().find(parse_map(spelling).file).has_value();
            });
            map = found != spellings.end() ? parse_map(*found) : map;
        }
        if (map.file.empty()) {
            return {};
        }
        TextureSlot slot{.image = job_->image_from_file(map.file, use),
                         .uv_transform = flipped_uv_transform(map.scale, map.offset)};
        if (map.clamps) {
            slot.sampler.wrap_u = slot.sampler.wrap_v = mingl::Wrap::clamp;
        }
        return slot;
    }

    const Definition* definition_;
    bool from_blender_;
    ImportJob* job_;
};

// The materials of all the files that a model names.
class Libraries {
public:
    struct Entry {
        std::string name;
        Definition definition{};
        bool from_blender = false;
    };

    Libraries(const Contents& contents, ImportJob& job) : job_(&job) {
        std::vector<std::string_view> missing;
        for (const std::string& statement : contents.libraries) {
            load_statement(statement, missing);
        }
        // A model and its library are often renamed together, which leaves the old name inside.
        const std::filesystem::path twin = job.path().filename().replace_extension(".mtl");
        const bool names_any = !std::ranges::all_of(
            contents.materials, [](const std::string& name) { return name.empty(); });
        if (loaded_.empty() && names_any && load(xcore::to_utf8(twin))) {
            missing.clear();
        }
        for (const std::string_view name : missing) {
            job.warn(job.missing_file_message("material library", name));
        }
        is_complete_ = missing.empty();
    }

    // Null if there is none, which gives a warning unless a missing library explains it.
    [[nodiscard]] const Entry* find(std::string_view statement) const {
        for (const std::string_view spelling : spellings_of(statement)) {
            if (const auto found = by_name_.find(spelling); found != by_name_.end()) {
                return found->second;
            }
            if (const auto found = by_folded_name_.find(folded_name(spelling));
                found != by_folded_name_.end()) {
                return found->second;
            }
        }
        // Blender writes these two for faces that have no material.
        if (is_complete_ && !statement.empty() && statement != "(null)" && statement != "None") {
            job_->warn(
                xcore::concat("no library has the material ", in_quotes(name_of(statement))));
        }
        return nullptr;
    }

private:
    // The statement has one name, which may have spaces in it, or several that end in ".mtl".
    void load_statement(std::string_view statement, std::vector<std::string_view>& missing) {
        if (std::ranges::any_of(spellings_of(statement),
                                [this](std::string_view name) { return load(name); })) {
            return;
        }
        const std::string_view names = name_of(statement);
        const std::string lower = xcore::to_lower(names);
        for (std::size_t first = 0; first < names.size();) {
            const std::size_t end = std::min(lower.find(".mtl ", first), names.size()) + 4;
            if (const std::string_view name = trim_blanks(names.substr(first, end - first));
                !load(name)) {
                missing.push_back(name);
            }
            first = end;
        }
    }

    bool load(std::string_view reference) {
        const std::optional<std::filesystem::path> path = job_->files().find(reference);
        if (!path || !loaded_.insert(*path).second) {
            return path.has_value();
        }
        const std::size_t first = entries_.size();
        const bool from_blender =
            for_each_statement(job_->open(*path), [&](const Statement& statement) {
                const std::string keyword = xcore::to_lower(statement.keyword);
                if (keyword == "newmtl") {
                    add(statement.rest);
                } else if (entries_.size() > first) {
                    entries_.back().definition[keyword] = statement.rest;
                }
            });
        for (std::size_t index = first; index < entries_.size(); ++index) {
            entries_[index].from_blender = from_blender;
        }
        return true;
    }

    // Of two with one name, the later counts.
    void add(std::string_view statement) {
        const Entry& entry = entries_.emplace_back(Entry{as_utf8(name_of(statement))});
        by_name_[std::string(statement)] = &entry;
        by_folded_name_[folded_name(entry.name)] = &entry;
        by_folded_name_.emplace(folded_name(spellings_of(statement).back()), &entry);
    }

    ImportJob* job_;
    std::set<std::filesystem::path> loaded_;
    std::deque<Entry> entries_;
    std::map<std::string, const Entry*, std::less<>> by_name_;
    std::map<std::string, const Entry*, std::less<>> by_folded_name_;
    bool is_complete_ = true;
};

}  // namespace

std::vector<MaterialDesc> read_materials(const Contents& contents, ImportJob& job) {
    const Libraries libraries(contents, job);
    MaterialMaps maps(job);
    std::vector<MaterialDesc> materials;
    for (const std::string& statement : contents.materials) {
        MaterialDesc& material = materials.emplace_back(plain_material(!contents.colors.empty()));
        const Libraries::Entry* entry = libraries.find(statement);
        material.name = entry != nullptr ? entry->name : as_utf8(name_of(statement));
        if (entry != nullptr) {
            Converter(entry->definition, contents.from_blender || entry->from_blender, job)
                .convert(maps, material);
        }
    }
    return materials;
}

}  // namespace xgfx::importing::obj
