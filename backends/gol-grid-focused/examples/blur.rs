//! `coflat_map` is not about Life: with another local rule, it blurs a picture.
#![allow(clippy::print_stdout)]

use gol_grid_focused::{Boundary, FocusedGrid, ShapeError};

/// The mean of the focused pixel and its neighbours.
fn blur(pixels: &FocusedGrid<f32>) -> f32 {
    (pixels.extract() + pixels.local_sum()) / 9.0
}

fn main() -> Result<(), ShapeError> {
    let square = (0..9)
        .map(|y| (0..16).map(move |x| f32::from((3..6).contains(&y) && (5..11).contains(&x))));
    let sharp = FocusedGrid::from_rows(square, Boundary::Dead)?;
    for picture in
        std::iter::successors(Some(sharp), |picture| Some(picture.coflat_map(blur))).take(3)
    {
        let shades = picture.map(|light| ['.', '░', '▒', '▓', '█'][(light * 4.0).ceil() as usize]);
        shades
            .rows()
            .for_each(|row| println!("{}", String::from_iter(row)));
        println!();
    }
    Ok(())
}
