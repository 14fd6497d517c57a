// Takes a census on lifelib's tiles and classifier, which are apgsearch's. Usage: SYMMETRY ROOT SOUPS
// Prints the number of objects, and the seconds that they took.
#include <chrono>
#include <cstdio>
#include <numeric>

#include "upattern.h"
#include "classifier.h"
#include "soup/hashsoup.h"

#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
using History = apg::incubator<56, 88>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
using History = apg::incubator<56, 56>;
#endif
using Count = std::pair<const std::string, int64_t>;

// How long the population must stay the same, in looks of 12 generations, and for how long cells are then recorded.
struct Patience {
    int looks;
    int generations;
};

static void wait_until_steady(Tiles& tiles, int looks) {
    int population = -1, same = 0;
    do {
        tiles.advance(0, 0, 12);
        if (tiles.modified.empty()) break;
        const int before = population;
        population = tiles.totalPopulation();
        same = population == before ? same + 1 : 0;
    } while (same < looks && tiles.gensElapsed < 40000);
}

// As in apgsearch, the first try is hasty, and the second is made only if some object then fails to repeat.
static int64_t count_objects(Tiles& tiles, apg::classifier& classifier) {
    int64_t count = 0;
    for (const Patience patience : {Patience{25, 16}, Patience{200, 240}}) {
        wait_until_steady(tiles, patience.looks);
        const int generations = tiles.modified.empty() ? 2 : patience.generations;
        tiles.decache();
        tiles.advance(0, 1, generations);
        History history;
        apg::copycells(&tiles, &history);
        std::map<std::string, int64_t> objects;
        classifier.deeppurge(objects, history, nullptr, true, true);
        // Only gliders are left.
        apg::bitworld left;
        history.to_bitworld(left, 0);
        const int64_t gliders = tiles.glider_count + left.population() / 5;
        count = std::accumulate(objects.begin(), objects.end(), gliders,
                                [](int64_t sum, const Count& object) { return sum + object.second; });
        if (objects.find("PATHOLOGICAL") == objects.end()) break;
        tiles.clearHistory();
        tiles.decache();
    }
    return count;
}

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const auto started = std::chrono::steady_clock::now();
    apg::lifetree<uint32_t, 1> tree(100);
    apg::classifier classifier(&tree, "b3s23");
    classifier.gmax = 1024;
    long long objects = 0;
    for (long number = 0, soups = std::stol(argv[3]); number < soups; number++) {
        auto soup = apg::hashsoup(argv[2] + std::to_string(number), argv[1]);
        Tiles tiles;
        tiles.insertPattern(soup);
        // Gliders that escape on any of the four sides are counted and taken away.
        tiles.extremal_mask = 15;
        objects += count_objects(tiles, classifier);
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
    std::printf("%lld %f\n", objects, spent.count());
}
