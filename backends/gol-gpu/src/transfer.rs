//! Between a pattern and the words that the device keeps.

use gol_core::{Canvas, Control, Coordinate, Error, Pattern, Position};

use crate::layout::{HALO, Layout};

/// For each step of the rotation of a place's seven bits, how far places move and which move up.
const SWAPS: [(u32, u128); 6] = {
    const fn swap_lowest_with(bit: u32) -> (u32, u128) {
        (
            (1 << bit) - 1,
            (u128::MAX / 3 * 2) & (u128::MAX / ((1 << (1 << bit)) + 1)),
        )
    }
    [
        swap_lowest_with(5),
        swap_lowest_with(3),
        swap_lowest_with(1),
        swap_lowest_with(6),
        swap_lowest_with(4),
        swap_lowest_with(2),
    ]
};

fn swapped(word: u128, &(distance, mask): &(u32, u128)) -> u128 {
    let differences = (word ^ (word >> distance)) & mask;
    word ^ differences ^ (differences << distance)
}

/// Moves place `p` to bit `p / 4` of lane `p % 4`.
fn interleaved(cells: u128) -> u128 {
    SWAPS.iter().fold(cells << HALO, swapped).to_le()
}

fn in_order(word: u128) -> u128 {
    SWAPS.iter().rev().fold(u128::from_le(word), swapped) >> HALO
}

/// The whole board, by row and then by column.
pub(crate) fn words_of(
    pattern: &Pattern,
    layout: &Layout,
    control: &Control,
) -> Result<Vec<u128>, Error> {
    let columns = layout.columns as usize;
    let mut words = Vec::new();
    let length = columns.saturating_mul(layout.height as usize);
    words
        .try_reserve_exact(length)
        .map_err(|error| Error::SizeLimit(format!("no room for the board: {error}")))?;
    words.resize(length, 0u128);
    for (corner, block) in pattern.blocks::<Coordinate>()? {
        control.check_cancelled()?;
        let left = corner.x - layout.corner.x;
        let top = corner.y - layout.corner.y;
        let [first, last] = [left, left + 63]
            .map(|x| layout.column_of(x.clamp(0, i64::from(layout.width) - 1) as u32));
        for column in first..=last {
            let cells = layout.cells_of(column);
            let offset = left - i64::from(cells.start);
            let mask = (1 << cells.len()) - 1;
            for (row, y) in block.iter().zip(top..).filter(|&(&row, _)| row != 0) {
                let moved = if offset >= 0 {
                    u128::from(*row) << offset
                } else {
                    u128::from(*row) >> -offset
                };
                words[y as usize * columns + column as usize] |= moved & mask;
            }
        }
    }
    words
        .iter_mut()
        .filter(|word| **word != 0)
        .for_each(|word| *word = interleaved(*word));
    Ok(words)
}

/// Draws whole rows of the board, from row `top`.
pub(crate) fn draw(
    words: &[u128],
    top: u32,
    layout: &Layout,
    canvas: &mut Canvas,
) -> Result<(), Error> {
    let columns = layout.columns as usize;
    for (rows, y) in words
        .chunks(64 * columns)
        .zip((i64::from(top)..).step_by(64))
    {
        for column in 0..layout.columns {
            let mut halves = [[0; 64]; 2];
            for (row, &word) in rows[column as usize..]
                .iter()
                .step_by(columns)
                .enumerate()
                .filter(|(_, word)| **word != 0)
            {
                let cells = in_order(word);
                (halves[0][row], halves[1][row]) = (cells as u64, (cells >> 64) as u64);
            }
            for (half, x) in halves
                .iter()
                .zip((i64::from(layout.cells_of(column).start)..).step_by(64))
            {
                canvas.draw(
                    layout
                        .corner
                        .offset(x, y)
                        .expect("boards lie near the range"),
                    half,
                )?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_cells_go_to_neighbouring_lanes() {
        for place in HALO..128 - HALO {
            let word = 1u128 << (place % 4 * 32 + place / 4);
            assert_eq!(
                (interleaved(1 << (place - HALO)), in_order(word.to_le())),
                (word.to_le(), 1 << (place - HALO))
            );
        }
    }
}
