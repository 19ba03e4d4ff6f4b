// A file with very many small objects.

#include <xcore/error.hpp>
#include <xgfx/import.hpp>

#include "workload.hpp"

#include <ctime>
#include <fstream>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#endif

namespace bench {
namespace {

constexpr int many_objects = 20'000;

// Each object is a square of about 100 bytes.
std::string obj_text(int objects) {
    std::string text;
    for (int index = 0; index < objects; ++index) {
        const int x = 2 * (index % 200);
        const int z = 2 * (index / 200);
        text += xcore::concat("o Square_", index, "\nv ", x, " 0.25 ", z, "\nv ", x, " 0.25 ",
                              z + 1, "\nv ", x + 1, " 0.25 ", z + 1, "\nv ", x + 1, " 0.25 ", z,
                              "\nf ", 4 * index + 1, " ", 4 * index + 2, " ", 4 * index + 3, " ",
                              4 * index + 4, "\n");
    }
    return text;
}

xgfx::Model import_obj(const std::string& text) {
    return xgfx::import_model(xcore::bytes_of(text), "squares.obj");
}

Contender importing(const char* name, int objects) {
    return {name, [objects]() -> Step { return [text = obj_text(objects)] { import_obj(text); }; }};
}

std::string check_obj() {
    const std::string text = obj_text(many_objects);
    const std::size_t meshes = import_obj(text).meshes().size();
    if (meshes != many_objects) {
        xcore::fail(xcore::ErrorCode::bad_data, "the model has ", meshes, " meshes");
    }
    return xcore::concat(meshes, " meshes from ", text.size(), " bytes");
}

#if defined(__linux__) && defined(__GLIBC__)
double status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return 1024.0 * std::stod(line.substr(field.size()));
        }
    }
    xcore::fail(xcore::ErrorCode::not_found, "the system does not tell ", field);
}

// The memory is the most by which the process grows while it imports.
Figures seconds_and_bytes() {
    const std::string text = obj_text(many_objects);
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // This resets the peak.
    const double before = status_bytes("VmRSS:");
    const std::clock_t start = std::clock();
    const xgfx::Model model = import_obj(text);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return {{"import", seconds}, {"bytes_at_peak", status_bytes("VmHWM:") - before}};
}
#endif

}  // namespace

std::vector<Workload> growth_import_workloads() {
    return {
        {"growth/obj",
         {importing("xengine", many_objects), importing("small", many_objects / 10)},
         check_obj},
#if defined(__linux__) && defined(__GLIBC__)
        {.name = "growth/obj_size", .measure = seconds_and_bytes},
#endif
    };
}

}  // namespace bench
