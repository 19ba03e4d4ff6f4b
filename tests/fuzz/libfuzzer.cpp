// libFuzzer's entry points. The build names the target, and the folder that its seeds go to.

#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include "fuzz/target.hpp"

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    xcore::set_log_sink([](xcore::LogLevel, std::string_view) {});
    const std::filesystem::path corpus = FUZZ_CORPUS;
    std::filesystem::create_directories(corpus);
    for (int number = 0; const xcore::Bytes& seed : fuzz::FUZZ_TARGET().seeds()) {
        xcore::write_file(corpus / xcore::concat("seed-", number++), seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::FUZZ_TARGET().run(std::as_bytes(std::span(data, size)));
    return 0;
}

// Half of the changes are libFuzzer's own.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
    fuzz::Random random(seed);
    if (random() % 2 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    auto* first = reinterpret_cast<std::byte*>(data);
    xcore::Bytes input(first, first + size);
    fuzz::FUZZ_TARGET().mutate(input, random);
    input.resize(std::min(input.size(), room));
    std::ranges::copy(input, first);
    return input.size();
}
}
// NOLINTEND(readability-identifier-naming)
