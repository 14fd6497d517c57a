// Runs a pattern on lifelib, which is one of the Life libraries that `gol` is raced against, under
// a rule that has more than two states or a larger neighbourhood. It prints the final population,
// and the seconds spent advancing the pattern.
//
//   lifelib-states tile|hash FILE.rle GENERATIONS RULE
//
// RULE is in lifelib's own spelling. lifelib stores each bit of a cell's state in a separate
// *plane*, and the number of planes is a template argument.
#include "upattern.h"
#include "pattern2.h"

#include "runner.h"

// The number of planes for the race's one rule in each of these families.
constexpr int GENERATIONS_PLANES = 3;
constexpr int LARGER_THAN_LIFE_PLANES = 1;
constexpr int LIFE_HISTORY_PLANES = 2;

struct Workload {
    std::string rle_body;
    std::string rule;
    uint64_t generations;
};

// Uses a hash tree, with the HashLife algorithm.
template <int PlaneCount>
[[noreturn]] static void run_on_tree(const Workload& workload) {
    apg::lifetree<uint32_t, PlaneCount> tree(TREE_MEMORY_MIB);
    const auto root = tree.fromrle(workload.rle_body, *apg::getMapper(workload.rule));
    apg::pattern pattern(&tree, root, workload.rule);
    time_and_exit([&] { pattern = pattern.advance(workload.generations); },
                  [&] { return pattern.popcount(POPULATION_MODULUS); });
}

// Uses tiles of cells, with SIMD instructions.
template <int PlaneCount>
[[noreturn]] static void run_on_tiles(const Workload& workload) {
    apg::upattern<apg::UTile<PlaneCount, PlaneCount>, 16> tiles;
    std::vector<apg::bitworld> planes =
        apg::rle2vec(workload.rle_body, *apg::getMapper(workload.rule));
    tiles.insertPattern(planes);

    const auto advance = [&] {
        tiles.advance(apg::rule2int(workload.rule), WITHOUT_HISTORY, workload.generations);
    };
    // A cell counts if it is set in any plane, so this merges all the planes into the first.
    const auto population = [&] {
        planes.assign(PlaneCount, apg::bitworld());
        tiles.extractPattern(planes);
        for (int index = 1; index < PlaneCount; index++) {
            planes.front() += planes[index];
        }
        return planes.front().population();
    };
    time_and_exit(advance, population);
}

template <int PlaneCount>
[[noreturn]] static void run(const std::string& engine, const Workload& workload) {
    if (engine == "tile") {
        run_on_tiles<PlaneCount>(workload);
    } else {
        run_on_tree<PlaneCount>(workload);
    }
}

int main(int argc, const char* const* argv) {
    if (argc != 5) {
        return USAGE_ERROR;
    }
    const std::string engine = argv[1];
    const Workload workload{read_rle_body(argv[2]), argv[4], std::stoull(argv[3])};

    // The first letter of a rule tells its family.
    const char family = workload.rule.front();
    if (family == 'g') {
        run<GENERATIONS_PLANES>(engine, workload);
    } else if (family == 'r') {
        run<LARGER_THAN_LIFE_PLANES>(engine, workload);
    } else {
        run<LIFE_HISTORY_PLANES>(engine, workload);
    }
}
