//! Compares soups and counts with those of Catagolue, the online census, and of lifelib, the
//! library behind its search program.

use gol::Coordinate;
use gol_census::{Census, Symmetry};
use sha2::{Digest, Sha256};

use crate::{BLOCK, finished_on_threads};

// Objects are named by their *apgcodes*, as in Catagolue.
const BLINKER: &str = "xp2_7";
const BEEHIVE: &str = "xs6_696";
const GLIDER: &str = "xq4_153";
const BOAT: &str = "xs5_253";

/// The commonest objects, as percentages of all the objects that Catagolue has counted.
const CATAGOLUE_PERCENTAGES: [(&str, f64); 12] = [
    (BLOCK, 30.89),
    (BLINKER, 28.68),
    (BEEHIVE, 16.37),
    (GLIDER, 8.78),
    ("xs7_2596", 4.83), // loaf
    (BOAT, 4.46),
    ("xs6_356", 3.08),         // ship
    ("xs4_252", 0.972),        // tub
    ("xs8_6996", 0.946),       // pond
    ("xp2_7e", 0.219),         // toad
    ("xs12_g8o653z11", 0.159), // ship-tie
    ("xp2_318c", 0.068),       // beacon
];

const ALL_CORES: usize = 0;

fn total_objects(census: &Census) -> u64 {
    census.objects().map(|(_, count)| count).sum()
}

/// Asserts that each common object's share is within four standard errors of Catagolue's.
fn assert_has_catagolues_shares(census: &Census) {
    let total = total_objects(census) as f64;
    for (apgcode, percentage) in CATAGOLUE_PERCENTAGES {
        let expected_share = percentage / 100.0;
        let share = census.count(apgcode) as f64 / total;
        // Objects come in groups, such as four blinkers, so the usual variance is doubled.
        let variance = 2.0 * expected_share * (1.0 - expected_share) / total;
        let tolerance = 4.0 * variance.sqrt();
        assert!(
            (share - expected_share).abs() < tolerance,
            "{apgcode}: {share}"
        );
    }
}

#[test]
fn a_small_census_has_catagolues_shares() {
    let seed = 0;
    let soup_count = 1500;
    let census = finished_on_threads(Census::new(seed, soup_count), ALL_CORES);
    assert_has_catagolues_shares(&census);
}

#[test]
#[ignore = "slow, so only CI runs it"]
fn twenty_thousand_of_catagolues_soups_have_the_counts_that_lifelib_gives() {
    // The seed of each soup is this root followed by the soup's number.
    let census = Census::from_root("k_test", Symmetry::default(), 20_000);
    let census = finished_on_threads(census, ALL_CORES);

    // These are the counts that lifelib 2.5.6 gives.
    assert_eq!(total_objects(&census), 437_713);
    assert_eq!(census.count(BLOCK), 135_426);
    assert_eq!(census.count(BLINKER), 125_456);
    assert_eq!(census.count(BEEHIVE), 71_519);
    // The Life program Golly confirms that lifelib miscounts about forty boats as gliders. So only
    // the sum of the two counts is compared.
    assert_eq!(census.count(GLIDER) + census.count(BOAT), 38_492 + 19_395);
    assert_has_catagolues_shares(&census);
}

/// Writes the cells in reading order as `x,y;x,y;...`, and returns the first 12 hexadecimal digits
/// of that text's SHA-256 hash.
fn checksum_of(mut cells: Vec<Coordinate>) -> String {
    cells.sort_unstable();
    let text: String = cells
        .iter()
        .map(|cell| format!("{},{};", cell.x, cell.y))
        .collect();
    hex::encode(Sha256::digest(text))[..12].to_owned()
}

#[test]
fn catagolues_soups_have_their_published_cells() {
    for (seed, symmetry, population, checksum) in [
        ("k_test0", "C1", 131, "d16096e00339"),
        ("k_test0", "C2_1", 262, "4acbbb95d79d"),
        ("k_test0", "C2_2", 262, "dfde0475efc1"),
        ("k_test0", "C2_4", 262, "4be5d7d059da"),
        ("k_test0", "C4_1", 504, "541473e60944"),
        ("k_test0", "C4_4", 524, "db51fb3aa412"),
        ("k_test0", "D2_+1", 256, "c64864a04156"),
        ("k_test0", "D2_+2", 262, "7be505feb559"),
        ("k_test0", "D2_x", 136, "83e387d7b71d"),
        ("k_test0", "D4_+1", 492, "7828c3f344e3"),
        ("k_test0", "D4_+2", 512, "c64def59e1ce"),
        ("k_test0", "D4_+4", 524, "330db49464be"),
        ("k_test0", "D4_x1", 504, "ab0b6660a5a5"),
        ("k_test0", "D4_x4", 524, "44ed9a650e35"),
        ("k_test0", "D8_1", 520, "125d22b89eec"),
        ("k_test0", "D8_4", 544, "e3aa34d9dbac"),
        ("k_test0", "8x32", 131, "fdc79a8b5d4d"),
        ("k_test0", "4x64", 131, "617902a910d0"),
        ("k_test0", "2x128", 131, "07359dcf3fef"),
        ("k_test0", "1x256", 131, "9b303f9f69c2"),
        // A special case: if the seed starts with `l_`, a `C2_2` soup has another centre of
        // rotation.
        ("l_test0", "C2_2", 250, "7f175a13023f"),
    ] {
        let symmetry: Symmetry = symmetry.parse().unwrap();
        let soup = symmetry.hashsoup(seed);
        let cells: Vec<Coordinate> = soup.cells().unwrap().collect();
        assert_eq!(cells.len(), population, "{symmetry}");
        assert_eq!(checksum_of(cells), checksum, "{symmetry}");
    }
}

/// Catagolue's searches on a GPU write `G` for `C`, and `H` for `D`.
#[test]
fn a_symmetry_can_be_given_by_its_gpu_name() {
    for (gpu_name, usual_name) in [("g2_4", "C2_4"), ("H8_1", "D8_1")] {
        let symmetry: Symmetry = gpu_name.parse().unwrap();
        assert_eq!(symmetry.to_string(), usual_name);
    }
}

#[test]
fn the_error_for_an_unknown_symmetry_lists_the_known_ones() {
    let error = "C3".parse::<Symmetry>().unwrap_err();
    assert!(error.to_string().contains("D4_x1"));
}
