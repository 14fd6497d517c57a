// lifelib tile FILE.rle GENERATIONS, or lifelib hash|stream FILE.mc GENERATIONS
// Prints the final population and the seconds spent stepping.
#include "upattern.h"
#include "pattern2.h"
#include "streamlife.h"

#include "runner.h"

// Its fastest tiles for each instruction set.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

template <typename Tree> [[noreturn]] static void run_on_tree(const std::string& path, uint64_t generations) {
    Tree tree(4000);
    apg::pattern pattern(&tree, path);
    run([&] { pattern = pattern.advance(generations); }, [&] {
        // It counts modulo a 32-bit number. Two coprime moduli fix a population below 2^60.
        const uint64_t modulus = 1073741827, low = pattern.popcount(modulus), other = pattern.popcount(modulus + 1);
        return low + modulus * ((low + modulus + 1 - other) % (modulus + 1));
    });
}

int main(int argc, const char* const* argv) {
    if (argc != 4) return 2;
    const std::string engine = argv[1], path = argv[2];
    const uint64_t generations = std::stoull(argv[3]);
    if (engine == "tile") {
        Tiles tiles;
        tiles.insertPattern(runs_of(path));
        run([&] { tiles.advance(0, 0, generations); }, [&] { return tiles.totalPopulation(); });
    }
    if (engine == "stream") run_on_tree<apg::streamtree<uint32_t, 1>>(path, generations);
    run_on_tree<apg::lifetree<uint32_t, 1>>(path, generations);
}
