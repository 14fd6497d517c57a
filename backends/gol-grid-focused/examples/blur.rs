//! Blurs a picture, to show that `coflat_map` can apply any local rule and not only Life's.
#![expect(clippy::print_stdout, reason = "the example prints its pictures")]

use gol_grid_focused::{Boundary, FocusedGrid, ShapeError};

/// The characters that show a brightness, from 0 up to 1.
const SHADES: [char; 5] = ['.', '░', '▒', '▓', '█'];

/// The mean of the focused pixel and its eight neighbours.
fn blur(pixels: &FocusedGrid<f32>) -> f32 {
    (pixels.extract() + pixels.local_sum()) / 9.0
}

/// A picture of 16x9 pixels, with a bright rectangle of 6x3 pixels in the middle.
fn bright_rectangle() -> Result<FocusedGrid<f32>, ShapeError> {
    let mut rows = [[0.0; 16]; 9];
    for row in &mut rows[3..6] {
        row[5..11].fill(1.0);
    }
    FocusedGrid::from_rows(rows, Boundary::Dead)
}

/// The character for a brightness. Rounding up keeps even the faintest pixel visible.
fn shade(brightness: &f32) -> char {
    let brightest_index = (SHADES.len() - 1) as f32;
    SHADES[(brightness * brightest_index).ceil() as usize]
}

fn main() -> Result<(), ShapeError> {
    let mut picture = bright_rectangle()?;
    for _ in 0..3 {
        for row in picture.rows() {
            let line: String = row.iter().map(shade).collect();
            println!("{line}");
        }
        println!();
        picture = picture.coflat_map(blur);
    }
    Ok(())
}
