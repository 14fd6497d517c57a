//! Draws cells in [`Bands`], and checks that every way of reading them gives the same cells back.
//!
//! A *band* is a horizontal strip of a board, and stores its cells in a shuffled order. A *plain*
//! row has 64 consecutive cells in each word.

use gol_core::{Control, Coordinate, Soup};
use gol_kernel::{Bands, InstructionSet};

/// The `(x, y)` of each alive cell of a random pattern.
fn random_cells(width: usize, height: usize) -> Vec<(usize, usize)> {
    let soup = Soup::new(width as u32, height as u32);
    let pattern = soup.to_pattern(&Control::new()).unwrap();
    let cells = pattern.cells::<Coordinate>().unwrap();
    cells
        .map(|cell| (cell.x as usize, cell.y as usize))
        .collect()
}

/// Each band in these tests is one row high.
const ONLY_ROW: usize = 0;

/// Bands in which the given cells are alive. A cell is `(x, band)`.
fn draw_bands(set: InstructionSet, width: usize, cells: &[(usize, usize)]) -> Bands {
    let height = 1;
    let halo = 1;
    let wraps = true;
    let mut bands = Bands::new(set, width, height, halo, wraps).unwrap();
    // Each cell is drawn as bit 40 of a word, so that some words start left of the board.
    for &(x, band) in cells {
        bands.draw(band, ONLY_ROW, x as isize - 40, &[1 << 40]);
    }
    bands.finish_drawing();
    bands
}

#[test]
fn plain_rows_go_into_bands_and_come_back() {
    for set in InstructionSet::available() {
        let band_count = set.lanes();
        // Rows are converted in words of 64 cells, and in groups of 64 words (4096 cells).
        for width in [1, 63, 64, 65, 1000, 4096, 4097, 9000] {
            let cells = random_cells(width, band_count);
            let bands = draw_bands(set, width, &cells);

            for &(x, band) in &cells {
                assert!(
                    bands.is_alive(bands.address(band, ONLY_ROW as isize, x)),
                    "{set}, {width}"
                );
            }
            let population: u64 = bands.row_populations().iter().sum();
            assert_eq!(population, cells.len() as u64);

            let mut expected = vec![0; width.div_ceil(64) * band_count];
            for &(x, band) in &cells {
                let word = x / 64;
                expected[word * band_count + band] |= 1 << (x % 64);
            }
            // The words do not start as 0, to check that they are overwritten.
            let mut plain = vec![1; expected.len()];
            bands.read_row(ONLY_ROW, &mut plain);
            assert_eq!(plain, expected, "{set}, {width}");
        }
    }
}
