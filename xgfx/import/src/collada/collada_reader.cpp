#include "collada/collada.hpp"
#include "formats.hpp"

namespace xgfx::importing {

bool is_collada(const ImportJob& job) {
    const std::string_view start = xcore::text_of(job.bytes()).substr(0, 4096);
    const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    const bool is_xml = first != std::string_view::npos && start[first] == '<';
    return ending_of(job.path()) == ".dae" ||
           (is_xml && start.find("<COLLADA") != std::string_view::npos);
}

Reading read_collada(ImportJob& job) {
    collada::Document document(job);
    Reading reading;
    const std::string_view unit =
        collada::attribute_of(document.root().child("asset").child("unit"), "meter");
    reading.metres_per_unit = unit.empty() ? 1.0F : to_float(unit).value_or(NAN);
    if (!std::isnormal(reading.metres_per_unit) || reading.metres_per_unit < 0.0F) {
        xcore::reject("its unit is ", in_quotes(unit), " metres");
    }
    const collada::NodeTree tree(document, reading.desc);
    const collada::MorphOwners morphs = collada::read_meshes(document, tree, reading.desc);
    collada::read_lights(document, tree, reading);
    collada::read_clips(document, tree, morphs, reading.desc);
    return reading;
}

}  // namespace xgfx::importing
