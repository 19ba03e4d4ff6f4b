#include "xoal/listening.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

namespace test {

void Take::append(Samples stereo) {
    for (std::size_t index = 0; index + 1 < stereo.size(); index += 2) {
        left.push_back(stereo[index]);
        right.push_back(stereo[index + 1]);
    }
}

Take listen(xoal::Mixer& mixer, double seconds, double frame) {
    Take take;
    for (long count = std::lround(seconds / frame); count > 0; --count) {
        mixer.update(static_cast<float>(frame));
        take.append(mixer.samples());
    }
    return take;
}

Take settle(xoal::Mixer& mixer) {
    listen(mixer, 0.05);
    return listen(mixer, 0.1);
}

Samples part(Samples samples, double from, double to) {
    return samples.first(std::lround(to * 48'000)).subspan(std::lround(from * 48'000));
}

float peak(Samples samples) {
    float most = 0.0F;
    for (const float sample : samples) {
        most = std::isnan(sample) ? INFINITY : std::max(most, std::abs(sample));
    }
    return most;
}

float rms(Samples samples) {
    double sum = 0.0;
    for (const float sample : samples) {
        sum += sample * sample;
    }
    return static_cast<float>(std::sqrt(sum / static_cast<double>(samples.size())));
}

float amplitude(Samples samples, double hertz, int rate) {
    constexpr double turn = 2.0 * std::numbers::pi;
    const auto count = static_cast<double>(samples.size());
    std::complex<double> sum;
    double index = 0.0;
    for (const float sample : samples) {
        const double window = 1.0 - std::cos(turn * index / count);
        sum += sample * window * std::polar(1.0, turn * hertz * index / rate);
        ++index;
    }
    return static_cast<float>(2.0 * std::abs(sum) / count);
}

double frequency(Samples samples) {
    std::vector<double> crossings;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        if (samples[index - 1] < 0.0F && samples[index] >= 0.0F) {
            crossings.push_back(static_cast<double>(index) -
                                samples[index] / (samples[index] - samples[index - 1]));
        }
    }
    return crossings.size() < 2 ? 0.0
                                : 48'000.0 * static_cast<double>(crossings.size() - 1) /
                                      (crossings.back() - crossings.front());
}

float largest_step(Samples samples) {
    return largest_difference(samples.first(samples.size() - 1), samples.subspan(1));
}

float largest_difference(Samples first, Samples second) {
    if (first.size() != second.size()) {
        return INFINITY;
    }
    std::vector<float> differences(first.size());
    std::ranges::transform(first, second, differences.begin(), std::minus());
    return peak(differences);
}

int lag(Samples first, Samples second, int most) {
    int best = 0;
    double best_sum = 0.0;
    for (int shift = -most; shift <= most; ++shift) {
        double sum = 0.0;
        for (int index = most; index < std::ssize(first) - most; ++index) {
            sum += first[index] * second[index + shift];
        }
        if (sum > best_sum) {
            best_sum = sum;
            best = shift;
        }
    }
    return best;
}

}  // namespace test
