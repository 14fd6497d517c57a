//! Tries every possible 3x3 neighbourhood on its own, and checks the next state of its centre.

use gol_kernel::{Bands, Kernel, SmallTile, TileUpdate};

use crate::common::{kernels, span};

/// The `(x, y)` of each alive cell of a neighbourhood. The neighbourhood has a bit for each of its
/// nine cells, in reading order from the high bit.
fn alive_cells(neighbourhood: u16) -> impl Iterator<Item = (usize, usize)> {
    (0..9)
        .filter(move |index| (neighbourhood >> (8 - index)) & 1 == 1)
        .map(|index| (index % 3, index / 3))
}

/// Whether the centre of a neighbourhood is alive after one generation in a small tile.
fn is_alive_next_in_tile(kernel: &Kernel, neighbourhood: u16) -> bool {
    // The top left corner varies with the neighbourhood, so that every column and row is tried.
    const PLACES_PER_SIDE: usize = SmallTile::SIDE - 2;
    let left = usize::from(neighbourhood) % PLACES_PER_SIDE;
    let top = usize::from(neighbourhood) * 7 % PLACES_PER_SIDE;
    let mut tile = SmallTile::EMPTY;
    for (x, y) in alive_cells(neighbourhood) {
        // The tile starts empty, so toggling sets the cell.
        tile.toggle(top + y, 1 << (left + x));
    }

    let inputs = [SmallTile::EMPTY, tile];
    // Input 1 is the centre of 3x3 tiles, and the empty input 0 is all eight of its neighbours.
    let input_indices = [0, 0, 0, 0, 1, 0, 0, 0, 0];
    let output_index = 0;
    let update = TileUpdate::new(input_indices, output_index);
    let mut outputs = [SmallTile::EMPTY];
    kernel.advance_small_tiles(&inputs, &mut [update], span(1), &mut outputs);

    let middle_row = outputs[0].rows()[top + 1];
    (middle_row >> (left + 1)) & 1 == 1
}

/// Whether the centre of a neighbourhood is alive after one generation in a band of 3x3 cells.
fn is_alive_next_in_bands(kernel: &Kernel, neighbourhood: u16) -> bool {
    let halo_depth = 1;
    let wraps = false;
    // `Bands` has several bands of rows, one in each SIMD lane. This test uses only one band.
    let band = 1;
    let mut bands = Bands::new(kernel.instruction_set(), 3, 3, halo_depth, wraps).unwrap();
    for (x, y) in alive_cells(neighbourhood) {
        bands.set(band, y as isize, x as isize, true);
    }
    // No rows are kept dead, and no populations are counted.
    kernel.advance_bands(&mut bands, span(1), &[], &[], &mut []);
    bands.is_alive(bands.address(band, 1, 1))
}

#[test]
fn all_512_neighbourhoods_come_out_as_the_table_says() {
    for (kernel, table) in kernels() {
        for neighbourhood in 0..512 {
            let expected = table.next(neighbourhood).is_alive();
            let in_tile = is_alive_next_in_tile(&kernel, neighbourhood);
            let in_bands = is_alive_next_in_bands(&kernel, neighbourhood);
            assert_eq!(in_tile, expected, "tile, {neighbourhood:09b}, {kernel:?}");
            assert_eq!(in_bands, expected, "bands, {neighbourhood:09b}, {kernel:?}");
        }
    }
}
