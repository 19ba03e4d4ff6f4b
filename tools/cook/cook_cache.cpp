#include "cook_cache.hpp"

#include <xcore/detail/cooked_file.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/fields/standard_types.hpp>
#include <xcore/files/files.hpp>

namespace cook {
namespace {

std::filesystem::path cache_file_of(const std::filesystem::path& archive) {
    return archive.parent_path() /
           xcore::path_from_utf8(xcore::concat('.', xcore::to_utf8(archive.filename()), ".cache"));
}

}  // namespace

// They are found by the namespace of their types, so they cannot be in the anonymous one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void describe(xcore::FieldTable<CookRecord>& table) {
    table.field("inputs", &CookRecord::inputs)
        .field("output", &CookRecord::output)
        .field("warnings", &CookRecord::warnings);
}

static void describe(xcore::FieldTable<CookCache>& table) {
    table.field("recipe", &CookCache::recipe).field("models", &CookCache::models);
}
// NOLINTEND(misc-use-anonymous-namespace)

std::string fingerprint_of(xcore::ByteView bytes) {
    return xcore::concat(bytes.size(), ' ', xcore::detail::checksum_of(bytes));
}

CookCache CookCache::load(const std::filesystem::path& archive, const std::string& recipe) {
    try {
        const xcore::Bytes file = xcore::read_file(cache_file_of(archive));
        xcore::ByteReader reader(file);
        const auto cache = xcore::from_value<CookCache>(xcore::read_value(reader));
        return cache.recipe == recipe ? cache : CookCache();
    } catch (const xcore::Error&) {
        return {};
    }
}

void CookCache::save(const std::filesystem::path& archive) const {
    xcore::ByteWriter writer;
    xcore::write_value(writer, xcore::to_value(*this));
    xcore::write_file(cache_file_of(archive), writer.bytes());
}

}  // namespace cook
