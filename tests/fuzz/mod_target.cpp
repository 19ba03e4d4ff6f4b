// The input is a mod.json.

#include <xscript/mods.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

bool run_mod(xcore::ByteView input) {
    xscript::ModManifest manifest;
    try {
        manifest = xscript::read_mod_manifest(xcore::text_of(input));
    } catch (const xcore::Error&) {
        return false;
    }
    xcore::Value::List needs;
    for (const auto& [name, least] : manifest.dependencies) {
        needs.emplace_back(xcore::Value::Map{{"name", name}, {"version", least}});
    }
    const xscript::ModManifest again = xscript::read_mod_manifest(xcore::to_json(xcore::Value::Map{
        {"name", manifest.name}, {"version", manifest.version}, {"dependencies", needs}}));
    require(again.name == manifest.name && again.version == manifest.version &&
                again.dependencies == manifest.dependencies,
            "a manifest that is written plainly says the same");
    return true;
}

std::vector<xcore::Bytes> mod_seeds() {
    return {
        to_bytes(R"({"name": "The wolves of the northern forest", "version": 1.10})"),
        to_bytes(
            "\xEF\xBB\xBF// A mod that needs some others\r\n{\"format\": 1, /* \" */\r\n"
            R"("name": "Zo\u00eb", "version": "v2.0.1-beta+7", "author": [-1e3, true],)"
            R"("dependencies": ["forest", "weather >= 1.2", {"name": "moon", "version": 3}],})"),
        to_bytes(R"({"name": "winter", "version": 1.2.3, "description": "Snow on all the hills.",
                         "dependencies": {"forest": "*", "weather": ">=1.2"}})")};
}

}  // namespace

Target mod_target() {
    return {run_mod, mod_seeds};
}

}  // namespace fuzz
