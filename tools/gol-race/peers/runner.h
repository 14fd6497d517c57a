// What the runners of lifelib share.
#pragma once

#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>

// Destructors would only add to the peer's time, so this exits without them.
template <typename Step, typename Count> [[noreturn]] static void run(Step step, Count count) {
    const auto started = std::chrono::steady_clock::now();
    step();
    const std::chrono::duration<double> stepping = std::chrono::steady_clock::now() - started;
    std::cout << count() << ' ' << stepping.count() << std::endl;
    _exit(0);
}

// An RLE without its comments and its header.
static std::string runs_of(const std::string& path) {
    std::ifstream file(path);
    std::string body;
    for (std::string line; getline(file, line);)
        if (line.find_first_of("#x") != 0) body += line;
    return body;
}
