// lifelib-states tile|hash FILE.rle GENERATIONS RULE, with the rule in lifelib's own spelling.
// Prints the final population and the seconds spent stepping.
#include "upattern.h"
#include "pattern2.h"

#include "runner.h"

// lifelib keeps a rule's states as a number of planes that is fixed when it is compiled.
template <int Planes>
[[noreturn]] static void run_with_planes(bool on_tiles, const std::string& body, const std::string& rule, uint64_t count) {
    if (!on_tiles) {
        apg::lifetree<uint32_t, Planes> tree(4000);
        apg::pattern pattern(&tree, tree.fromrle(body, *apg::getMapper(rule)), rule);
        run([&] { pattern = pattern.advance(count); }, [&] { return pattern.popcount(1073741827); });
    }
    apg::upattern<apg::UTile<Planes, Planes>, 16> tiles;
    std::vector<apg::bitworld> planes = apg::rle2vec(body, *apg::getMapper(rule));
    tiles.insertPattern(planes);
    run([&] { tiles.advance(apg::rule2int(rule), 0, count); }, [&] {
        planes.assign(Planes, apg::bitworld());
        tiles.extractPattern(planes);
        for (int plane = 1; plane < Planes; plane++) planes.front() += planes[plane];
        return planes.front().population();
    });
}

int main(int argc, const char* const* argv) {
    if (argc != 5) return 2;
    const bool on_tiles = std::string(argv[1]) == "tile";
    const std::string body = runs_of(argv[2]), rule = argv[4];
    const uint64_t generations = std::stoull(argv[3]);
    if (rule.front() == 'g') run_with_planes<3>(on_tiles, body, rule, generations);
    if (rule.front() == 'r') run_with_planes<1>(on_tiles, body, rule, generations);
    run_with_planes<2>(on_tiles, body, rule, generations);
}
