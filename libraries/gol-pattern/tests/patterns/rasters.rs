//! Tests drawing two-state patterns as pixels. At a given `scale`, each pixel covers a square that
//! is 2^`scale` cells across.

use gol_core::{Control, Coordinate, Position, Quadtree, Raster, Soup, Viewport};

use crate::support::pattern_of;

#[test]
fn each_pixel_counts_the_cells_under_it() {
    const WIDTH: u32 = 20;
    const HEIGHT: u32 = 15;
    let soup = Soup::new(300, 200).with_density(0.3);
    let pattern = soup.to_pattern(&Control::new()).unwrap();

    for scale in [0, 3, 6, 7, 12] {
        // The viewport starts above and to the left of every cell.
        let viewport = Viewport::new(&Coordinate::new(-9, -3).to_big(), scale, WIDTH, HEIGHT);
        let left = viewport.corner().x().unwrap();
        let top = viewport.corner().y().unwrap();

        let mut expected = [[0.0; WIDTH as usize]; HEIGHT as usize];
        for cell in pattern.cells::<Coordinate>().unwrap() {
            let x = (cell.x - left) >> scale;
            let y = (cell.y - top) >> scale;
            if x < WIDTH.into() && y < HEIGHT.into() {
                expected[y as usize][x as usize] += 1.0;
            }
        }

        let raster = pattern.pixel_populations(&viewport);
        assert_eq!(raster.pixels(), expected.as_flattened(), "scale {scale}");
    }
}

#[test]
fn drawing_rows_of_bits_gives_the_same_pixels_as_drawing_their_pattern() {
    let corner = Coordinate::new(-5, -2);
    let rows = [0b1001, 0, 1 << 63, 0b110, 1 << 20];
    let pattern = pattern_of(corner.cells_in_rows(rows));

    let corners_and_scales = [
        (Coordinate::new(-8, -4), 0),
        (Coordinate::new(-3, 0), 0),
        (Coordinate::new(50, -1), 0),
        (Coordinate::new(-9, -9), 2),
        (Coordinate::new(-5, -5), 4),
    ];
    for (viewport_corner, scale) in corners_and_scales {
        let viewport = Viewport::new(&viewport_corner.to_big(), scale, 12, 4);
        let mut raster = Raster::new(&viewport);
        raster.draw(corner, &rows);
        assert_eq!(raster, pattern.raster(&viewport));
        assert!(raster.pixels().contains(&1), "{viewport:?} shows nothing");
    }
}
