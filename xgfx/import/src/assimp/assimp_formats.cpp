#include "assimp/assimp.hpp"
#include "formats.hpp"
#include "text_tools.hpp"

#include <assimp/importerdesc.h>
#include <assimp/Importer.hpp>

namespace xgfx::importing {

void assimp::refuse_unknown_format(const ImportJob& job) {
    static const std::map<std::string, const char*> names{
        {".3dm", "Rhino"},       {".abc", "Alembic"}, {".c4d", "Cinema 4D"}, {".drc", "Draco"},
        {".ma", "Maya"},         {".max", "3ds Max"}, {".mb", "Maya"},       {".skp", "SketchUp"},
        {".usd", "USD"},         {".usda", "USD"},    {".usdc", "USD"},      {".usdz", "USD"},
        {".vox", "MagicaVoxel"}, {".wrl", "VRML"},    {".ztl", "ZBrush"}};
    if (const auto name = names.find(ending_of(job.path())); name != names.end()) {
        xcore::fail(xcore::ErrorCode::unsupported, name->second,
                    " files cannot be read; export the model as glTF");
    }
    xcore::fail(xcore::ErrorCode::unsupported, "it is in no known model format");
}

void refuse_rare_format(const ImportJob& job) {
    const std::string ending = ending_of(job.path());
    const Assimp::Importer importer;
    const aiImporterDesc* reader =
        importer.GetImporterInfo(importer.GetImporterIndex(ending.c_str()));
    if (reader == nullptr) {
        assimp::refuse_unknown_format(job);
    }
    const std::string_view name = reader->mName;
    xcore::fail(
        xcore::ErrorCode::unsupported, "its format, ",
        name.substr(0, std::min(name.find(" Importer"), name.find(" Reader"))), " (", ending,
        "), is a rare one whose reader can crash; convert the file to glTF, or if you trust "
        "it, set ImportOptions::allow_rare_formats");
}

}  // namespace xgfx::importing
