// Takes a census with lifelib, for comparison with `gol census`. A census runs many random
// patterns, called soups, until they settle, and identifies the objects that are left. This uses
// the same tiles and classifier as the search program apgsearch.
//
//   lifelib-census SYMMETRY ROOT SOUPS
//
// Each soup is generated from the text ROOT followed by the soup's number. The program prints the
// total number of objects, and the seconds that the census took.
#include <chrono>
#include <cstdio>
#include <numeric>

#include "upattern.h"
#include "classifier.h"
#include "soup/hashsoup.h"

// These are lifelib's fastest tiles for each instruction set. The classifier reads a pattern from
// an incubator, which holds the alive cells and their history.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
using Incubator = apg::incubator<56, 88>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
using Incubator = apg::incubator<56, 56>;
#endif

// How many times each object was found, by its name.
using ObjectCounts = std::map<std::string, int64_t>;

constexpr int USAGE_ERROR = 2;

// Arguments of `Tiles::advance`. The history is the set of cells that have been alive, and the
// classifier uses it to separate the objects.
constexpr int CONWAY_RULE = 0;
constexpr int WITHOUT_HISTORY = 0;
constexpr int WITH_HISTORY = 1;

// The common objects have periods that divide 12, so a settled soup has equal samples.
constexpr int GENERATIONS_PER_SAMPLE = 12;
// A soup that has not settled by this generation is classified as it is.
constexpr int MAX_GENERATIONS = 40000;
// How many generations the classifier may run an object in order to find its period.
constexpr int MAX_GENERATIONS_TO_FIND_PERIOD = 1024;
constexpr int CLASSIFIER_MEMORY_MIB = 100;
constexpr int CELLS_PER_GLIDER = 5;
constexpr int ALL_FOUR_SIDES = 0xF;

// The settings of one attempt to classify a soup.
struct Attempt {
    // The soup is taken to have settled when its population is unchanged for this many samples.
    int steady_samples;
    // The history is then recorded for this many generations.
    int history_generations;
};

// As in apgsearch, a quick attempt comes first. The thorough attempt is made only if the quick one
// finds an object that does not repeat.
constexpr Attempt QUICK_ATTEMPT{25, 16};
constexpr Attempt THOROUGH_ATTEMPT{200, 240};

// The tiles stop being modified when the whole pattern repeats every two generations.
static bool repeats_every_two_generations(const Tiles& tiles) {
    return tiles.modified.empty();
}

static void run_until_settled(Tiles& tiles, int required_steady_samples) {
    int previous_population = -1;
    int steady_samples = 0;
    do {
        tiles.advance(CONWAY_RULE, WITHOUT_HISTORY, GENERATIONS_PER_SAMPLE);
        if (repeats_every_two_generations(tiles)) {
            break;
        }
        const int population = tiles.totalPopulation();
        if (population == previous_population) {
            steady_samples++;
        } else {
            steady_samples = 0;
        }
        previous_population = population;
    } while (steady_samples < required_steady_samples && tiles.gensElapsed < MAX_GENERATIONS);
}

static int64_t total_count(const ObjectCounts& objects) {
    const auto add_count = [](int64_t sum, const ObjectCounts::value_type& name_and_count) {
        return sum + name_and_count.second;
    };
    return std::accumulate(objects.begin(), objects.end(), int64_t{0}, add_count);
}

// The gliders that escaped while the soup ran, plus those that the classifier left in the
// incubator. The classifier removes every other object.
static int64_t count_gliders(const Tiles& tiles, Incubator& incubator) {
    apg::bitworld remaining_cells;
    incubator.to_bitworld(remaining_cells, /*z=*/0);
    return tiles.glider_count + remaining_cells.population() / CELLS_PER_GLIDER;
}

// Runs one soup, and returns the number of objects that it leaves.
static int64_t count_objects(Tiles& tiles, apg::classifier& classifier) {
    int64_t count = 0;
    for (const Attempt attempt : {QUICK_ATTEMPT, THOROUGH_ATTEMPT}) {
        run_until_settled(tiles, attempt.steady_samples);
        const int generations =
            repeats_every_two_generations(tiles) ? 2 : attempt.history_generations;
        // This marks every tile as modified, so that settled tiles record their history too.
        tiles.decache();
        tiles.advance(CONWAY_RULE, WITH_HISTORY, generations);

        Incubator incubator;
        apg::copycells(&tiles, &incubator);
        ObjectCounts objects;
        classifier.deeppurge(objects, incubator, /*adv=*/nullptr, /*remove_annoyances=*/true,
                             /*remove_gliders=*/true);
        count = total_count(objects) + count_gliders(tiles, incubator);

        // "PATHOLOGICAL" is lifelib's name for an object that does not repeat.
        if (objects.count("PATHOLOGICAL") == 0) {
            break;
        }
        tiles.clearHistory();
        tiles.decache();
    }
    return count;
}

int main(int argc, char** argv) {
    if (argc != 4) {
        return USAGE_ERROR;
    }
    const std::string symmetry = argv[1];
    const std::string root = argv[2];
    const long soup_count = std::stol(argv[3]);

    const auto started = std::chrono::steady_clock::now();
    apg::lifetree<uint32_t, 1> tree(CLASSIFIER_MEMORY_MIB);
    apg::classifier classifier(&tree, "b3s23");
    classifier.gmax = MAX_GENERATIONS_TO_FIND_PERIOD;
    long long object_count = 0;
    for (long number = 0; number < soup_count; number++) {
        auto soup = apg::hashsoup(root + std::to_string(number), symmetry);
        Tiles tiles;
        tiles.insertPattern(soup);
        // Gliders that escape on these sides are counted and removed while the soup runs.
        tiles.extremal_mask = ALL_FOUR_SIDES;
        object_count += count_objects(tiles, classifier);
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    std::printf("%lld %f\n", object_count, seconds.count());
}
