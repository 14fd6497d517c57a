// Code that is shared by the programs that run a pattern on lifelib, which is one of the Life
// libraries that `gol` is raced against.
#pragma once

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>

constexpr int USAGE_ERROR = 2;

// The size at which one of lifelib's hash trees starts to collect garbage.
constexpr uint64_t TREE_MEMORY_MIB = 4000;

// A hash tree gives its population only modulo a 32-bit number. This is 2^30 + 3.
constexpr uint64_t POPULATION_MODULUS = 1073741827;

// Tells `advance` on lifelib's tiles not to record which cells have ever been alive.
constexpr int WITHOUT_HISTORY = 0;

// Times `advance`, then prints the result of `population` and the seconds that `advance` took.
// It exits without running destructors, which would only add to the measured time of the process.
template <typename Advance, typename Population>
[[noreturn]] static void time_and_exit(Advance advance, Population population) {
    const auto started = std::chrono::steady_clock::now();
    advance();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::cout << population() << ' ' << seconds.count() << std::endl;
    _exit(0);
}

// Reads the cells of a pattern file in the RLE format. It leaves out the comments, which start with
// `#`, and the header, which starts with `x`.
static std::string read_rle_body(const std::string& path) {
    std::ifstream file(path);
    std::string body;
    std::string line;
    while (std::getline(file, line)) {
        if (!line.empty() && line.front() != '#' && line.front() != 'x') {
            body += line;
        }
    }
    return body;
}
