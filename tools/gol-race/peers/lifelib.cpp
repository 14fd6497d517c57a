// Runs a pattern under Conway's rule on lifelib, which is one of the Life libraries that `gol` is
// raced against. It prints the final population, and the seconds spent advancing the pattern.
//
//   lifelib tile FILE.rle GENERATIONS    uses tiles of cells, with SIMD instructions
//   lifelib hash FILE.mc GENERATIONS     uses a hash tree, with the HashLife algorithm
//   lifelib stream FILE.mc GENERATIONS   uses a variant of HashLife for streams of gliders
#include "upattern.h"
#include "pattern2.h"
#include "streamlife.h"

#include "runner.h"

// These are lifelib's fastest tiles for each instruction set.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

using HashTree = apg::lifetree<uint32_t, 1>;
using StreamTree = apg::streamtree<uint32_t, 1>;

// The index of Conway's rule among the rules that lifelib was built with.
constexpr int CONWAY_RULE = 0;

// Recovers any population below 2^60 from its remainders modulo m and m + 1.
//
// Write the population as quotient * m + remainder. Modulo m + 1, m is -1, so the second remainder
// is remainder - quotient. That gives the quotient.
static uint64_t exact_population(apg::pattern& pattern) {
    const uint64_t modulus = POPULATION_MODULUS;
    const uint64_t second_modulus = modulus + 1;
    const uint64_t remainder = pattern.popcount(modulus);
    const uint64_t second_remainder = pattern.popcount(second_modulus);
    const uint64_t quotient = (remainder + second_modulus - second_remainder) % second_modulus;
    return quotient * modulus + remainder;
}

template <typename Tree>
[[noreturn]] static void run_on_tree(const std::string& path, uint64_t generations) {
    Tree tree(TREE_MEMORY_MIB);
    apg::pattern pattern(&tree, path);
    time_and_exit([&] { pattern = pattern.advance(generations); },
                  [&] { return exact_population(pattern); });
}

[[noreturn]] static void run_on_tiles(const std::string& path, uint64_t generations) {
    Tiles tiles;
    tiles.insertPattern(read_rle_body(path));
    time_and_exit([&] { tiles.advance(CONWAY_RULE, WITHOUT_HISTORY, generations); },
                  [&] { return tiles.totalPopulation(); });
}

int main(int argc, const char* const* argv) {
    if (argc != 4) {
        return USAGE_ERROR;
    }
    const std::string engine = argv[1];
    const std::string path = argv[2];
    const uint64_t generations = std::stoull(argv[3]);
    if (engine == "tile") {
        run_on_tiles(path, generations);
    } else if (engine == "stream") {
        run_on_tree<StreamTree>(path, generations);
    } else {
        run_on_tree<HashTree>(path, generations);
    }
}
