//! Tests soups, which are rectangles of random cells.

use gol_core::{Control, Coordinate, Soup};

use crate::support::pattern_of;

#[test]
fn the_rows_of_a_soup_are_the_published_outputs_of_splitmix64() {
    // These are the generator's first two outputs from the seed 0.
    let rows = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4];
    let expected = pattern_of(Coordinate::new(0, 0).cells_in_rows(rows));
    let soup = Soup::new(64, 2).to_pattern(&Control::new()).unwrap();
    assert_eq!(soup, expected);
}

#[test]
fn the_population_of_a_soup_follows_its_density() {
    assert_eq!(population_of_100x100_soup(0.0), 0);
    assert_eq!(population_of_100x100_soup(1.0), 10_000);
    assert!((1800..2200).contains(&population_of_100x100_soup(0.2)));
}

fn population_of_100x100_soup(density: f64) -> u32 {
    let soup = Soup::new(100, 100).with_density(density);
    let pattern = soup.to_pattern(&Control::new()).unwrap();
    u32::try_from(pattern.population()).unwrap()
}

#[test]
fn a_soup_too_large_for_the_memory_limit_is_an_error() {
    let control = Control::new().with_memory_limit(1 << 20);
    let error = Soup::new(4096, 4096).to_pattern(&control).unwrap_err();
    assert_eq!(
        error.to_string(),
        "this needs about 2.4 MiB of memory, and the limit is 1 MiB"
    );
}
