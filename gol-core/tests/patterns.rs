//! A pattern behaves as the plain set of cells that it stands for.

use std::collections::BTreeSet;

use gol_core::{BigInt, Control, Coordinate, Error, Pattern, Position, Quadtree, Soup};
use proptest::prelude::*;

type Cells = BTreeSet<Coordinate<BigInt>>;

fn distances() -> impl Strategy<Value = BigInt> {
    (-1..=1i64, prop::sample::select(vec![0u32, 6, 7, 20, 61, 62, 63, 64, 70, 300]), -70..70i64)
        .prop_map(|(sign, power, offset)| (BigInt::from(sign) << power) + offset)
}

fn sets() -> impl Strategy<Value = Cells> {
    prop::collection::btree_set((distances(), distances()).prop_map(Coordinate::from), 0..12)
}

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().cloned(), &Control::new()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn it_lists_counts_and_bounds_its_cells(cells in sets()) {
        let made = pattern(&cells);
        prop_assert_eq!(&made.cells().unwrap().collect::<Cells>(), &cells);
        prop_assert_eq!(made.population(), cells.len().into());
        let each = cells.iter().map(|cell| gol_core::Bounds::spanning(cell, cell));
        prop_assert_eq!(made.bounds(), each.reduce(|all, one| all.union(&one)));
        for cell in cells.iter().flat_map(Coordinate::neighbourhood) {
            prop_assert_eq!(made.at(&cell).is_alive(), cells.contains(&cell));
        }
        if let Ok(small) = made.cells::<Coordinate>() {
            prop_assert_eq!(small.map(|cell| cell.to_big()).collect::<Cells>(), cells);
        }
    }

    #[test]
    fn moving_and_combining_give_the_canonical_form(one in sets(), other in sets(), dx in distances(), dy in distances()) {
        let control = Control::new();
        let moved = one.iter().map(|cell| Coordinate::new(&cell.x + &dx, &cell.y + &dy)).collect();
        prop_assert_eq!(pattern(&one).translated(&dx, &dy, &control).unwrap(), pattern(&moved));
        let both = pattern(&one).union(&pattern(&other), &control).unwrap();
        prop_assert_eq!(&both, &pattern(&(&one | &other)));
        prop_assert_eq!(both.symmetric_difference(&pattern(&one), &control).unwrap(), pattern(&(&other - &one)));
    }
}

#[test]
fn limits_are_errors() {
    let (dot, control): (Pattern, _) = ("O".parse().unwrap(), Control::new());
    assert!(dot.translated(&(BigInt::from(1) << 4096), &BigInt::ZERO, &control).is_err_and(|error| error.is_limit()));
    let tight = Soup::new(4096, 4096).to_pattern(&control.with_memory_limit(1 << 20));
    assert_eq!(tight.unwrap_err().to_string(), "this needs about 2.4 MiB of memory, and the limit is 1 MiB");
}

#[test]
fn a_bad_picture_is_refused_with_its_place() {
    assert!(matches!(
        "\n  .O\n  O?".parse::<Pattern>(),
        Err(Error::InvalidPicture { line: 3, column: 4, symbol: '?', .. })
    ));
}

#[test]
fn a_picture_keeps_its_shape_however_it_is_typed() {
    let (glider, boat) = ("O..\nO.O\nOO.\n", "OO.\nO.O\n.O.\n");
    let cases = [
        (" O \n  O\nOOO", ".O.\n..O\nOOO\n"),
        (".O.\n  O\nOOO", ".O.\n..O\nOOO\n"),
        ("O\nO O\nOO", glider),
        ("\n    OO\n    O O\n     O\n    ", boat),
        ("\r\n\t\tOO\r\n\t\tO\u{a0}O\r\n\t\t O\r\n", boat),
        ("OO.\n      O.O\n   .O.", boat),
        ("OO\n        OO", "OO\nOO\n"),
        ("OO\n\tOO", "OO\nOO\n"),
        ("OO\n  OO", "OO..\n..OO\n"),
        ("O\n\nO", "O\n.\nO\n"),
    ];
    for (typed, meant) in cases {
        let pattern: Pattern = typed.parse().unwrap();
        assert_eq!(pattern, meant.parse().unwrap(), "{typed:?}");
        assert_eq!(pattern.to_string(), meant);
    }
    for unclear in ["OO\n        O O\n         O", "\n\tOO\n    OO"] {
        assert!(matches!(unclear.parse::<Pattern>(), Err(Error::InvalidPicture { .. })), "{unclear:?}");
    }
}

#[test]
fn a_wide_picture_is_scaled_and_says_so() {
    let ends = Pattern::from_cells([Coordinate::new(0, 1), Coordinate::new(1023, 1)], &Control::new()).unwrap();
    assert_eq!(ends.to_string(), format!("O{}O\n(each symbol is 2^1 cells across)\n", ".".repeat(510)));
}

#[test]
fn a_soup_is_the_published_outputs_of_splitmix64() {
    let rows = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4];
    let expected = Pattern::from_cells(Coordinate::new(0, 0).cells_of(rows), &Control::new()).unwrap();
    assert_eq!(Soup::new(64, 2).to_pattern(&Control::new()).unwrap(), expected);
}

#[test]
fn rows_drawn_on_a_raster_show_as_their_pattern_does() {
    let (corner, rows) = (Coordinate::new(-5, -2), [0b1001, 0, 1 << 63, 0b110, 1 << 20]);
    let pattern = Pattern::from_cells(corner.cells_of(rows), &Control::new()).unwrap();
    for (x, y, scale) in [(-8, -4, 0), (-3, 0, 0), (50, -1, 0), (-9, -9, 2), (-5, -5, 4)] {
        let viewport = gol_core::Viewport::new(&Coordinate::new(x, y).to_big(), scale, 12, 4);
        let mut raster = gol_core::Raster::new(&viewport);
        raster.draw(corner, &rows);
        assert!(raster == pattern.raster(&viewport) && raster.rows().any(|row| row.contains(&true)), "{viewport:?}");
    }
}

#[test]
fn a_soup_has_about_its_density() {
    let population =
        |density| Soup::new(100, 100).with_density(density).to_pattern(&Control::new()).unwrap().population();
    assert_eq!([population(0.0), population(1.0)], [0u32.into(), 10_000u32.into()]);
    assert!((1800u32.into()..2200u32.into()).contains(&population(0.2)));
}
