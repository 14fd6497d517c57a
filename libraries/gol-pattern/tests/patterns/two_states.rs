//! A pattern behaves as the plain set of cells that it stands for.

use std::collections::BTreeSet;

use gol_core::{
    BigInt, Control, Coordinate, Error, Orientation, Pattern, Position, Quadtree, Soup, Universe,
};
use proptest::prelude::*;

type Cells = BTreeSet<Coordinate<BigInt>>;
type Formula = fn(BigInt, BigInt) -> (BigInt, BigInt);

fn distances() -> impl Strategy<Value = BigInt> {
    (
        -1..=1i64,
        prop::sample::select(vec![0u32, 6, 7, 20, 61, 62, 63, 64, 70, 300]),
        -70..70i64,
    )
        .prop_map(|(sign, power, offset)| (BigInt::from(sign) << power) + offset)
}

fn sets() -> impl Strategy<Value = Cells> {
    prop::collection::btree_set((distances(), distances()).prop_map(Coordinate::from), 0..12)
}

fn around(cell: &Coordinate<BigInt>) -> gol_core::Bounds {
    gol_core::Bounds::with_corners(cell.clone(), cell.clone())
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
        let each = cells.iter().map(around);
        prop_assert_eq!(made.bounds(), each.reduce(|all, one| all.union(one)));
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
        prop_assert_eq!(pattern(&one).shifted(dx.clone(), dy.clone(), &control).unwrap(), pattern(&moved));
        let both = pattern(&one).union(&pattern(&other), &control).unwrap();
        prop_assert_eq!(&both, &pattern(&(&one | &other)));
        prop_assert_eq!(both.symmetric_difference(&pattern(&one), &control).unwrap(), pattern(&(&other - &one)));
        let other = &other | &Cells::from_iter(one.iter().step_by(2).cloned());
        prop_assert_eq!(pattern(&one).intersection(&pattern(&other), &control).unwrap(), pattern(&(&one & &other)));
        prop_assert_eq!(pattern(&one).difference(&pattern(&other), &control).unwrap(), pattern(&(&one - &other)));
    }

    #[test]
    fn each_turn_takes_each_cell_where_its_formula_says(cells in sets()) {
        let formulas: [Formula; 8] = [
            |x, y| (x, y), |x, y| (-y, x), |x, y| (-x, -y), |x, y| (y, -x),
            |x, y| (-x, y), |x, y| (x, -y), |x, y| (y, x), |x, y| (-y, -x),
        ];
        for (turn, formula) in Orientation::ALL.into_iter().zip(formulas) {
            let turned = cells.iter().map(|cell| formula(cell.x.clone(), cell.y.clone()).into()).collect();
            prop_assert_eq!(pattern(&cells).turned(turn, &Control::new()).unwrap(), pattern(&turned));
            prop_assert_eq!(turn.of(Coordinate::new(2, 7)).to_big(), formula(2.into(), 7.into()).into());
        }
    }

    #[test]
    fn a_crop_keeps_the_cells_inside(cells in sets(), [a, b, c, d] in [(); 4].map(|()| distances())) {
let one = Coordinate::new(a, b);
let other = Coordinate::new(c, d);
        let bounds = around(&one).union(around(&other));
        let inside = cells.iter().filter(|&cell| bounds.clone().union(around(cell)) == bounds);
        let expected = pattern(&inside.cloned().collect());
        prop_assert_eq!(pattern(&cells).cropped(&bounds, &Control::new()).unwrap(), expected);
    }
}

#[test]
fn the_eight_orientations_form_a_group_that_acts_on_patterns() {
    let all = Orientation::ALL;
    let control = &Control::new();
    let soup = Soup::new(70, 130).to_pattern(control).unwrap();
    let turned = |cells: &Pattern, turn| cells.turned(turn, control).unwrap();
    assert_eq!(
        std::collections::HashSet::from(all.map(|turn| turned(&soup, turn))).len(),
        8
    );
    for one in all {
        assert_eq!(
            [
                one.then(Orientation::UPRIGHT),
                Orientation::UPRIGHT.then(one)
            ],
            [one; 2]
        );
        assert_eq!(
            [one.then(one.inverse()), one.inverse().then(one)],
            [Orientation::UPRIGHT; 2]
        );
        assert_eq!(one.to_string().parse(), Ok(one));
        for other in all {
            assert_eq!(
                turned(&turned(&soup, one), other),
                turned(&soup, one.then(other))
            );
            assert!(
                all.iter()
                    .all(|&third| one.then(other).then(third) == one.then(other.then(third)))
            );
        }
    }
}

#[test]
fn each_pixel_counts_the_cells_under_it() {
    let soup = Soup::new(300, 200)
        .with_density(0.3)
        .to_pattern(&Control::new())
        .unwrap();
    for scale in [0, 3, 6, 7, 12] {
        let viewport = gol_core::Viewport::new(&Coordinate::new(-9, -3).to_big(), scale, 20, 15);
        let corner = viewport.corner();
        let mut expected = vec![0.0; 300];
        for cell in soup.cells::<Coordinate>().unwrap() {
            let x = (cell.x - corner.x().unwrap()) >> scale;
            let y = (cell.y - corner.y().unwrap()) >> scale;
            if x < 20 && y < 15 {
                expected[(20 * y + x) as usize] += 1.0;
            }
        }
        assert_eq!(
            soup.pixel_populations(&viewport).pixels(),
            expected,
            "{scale}"
        );
    }
}

#[test]
fn an_empty_pattern_adds_nothing_takes_nothing_and_shares_nothing() {
    let (dot, empty, control): (Pattern, _, _) =
        ("O".parse().unwrap(), &Pattern::default(), &Control::new());
    let results = [
        dot.union(empty, control),
        dot.difference(empty, control),
        dot.intersection(empty, control),
    ];
    assert_eq!(
        results.map(Result::unwrap),
        [dot.clone(), dot, Pattern::default()]
    );
    assert!(
        empty
            .shifted(BigInt::from(1) << 5000, 0, control)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_part_of_too_many_blocks_is_not_searched_for() {
    let (dot, control): (Pattern, _) = ("O".parse().unwrap(), &Control::new());
    let doubled = |row: Pattern, times| {
        row.union(&row.shifted(64 << times, 0, control).unwrap(), control)
            .unwrap()
    };
    let error = Universe::new(dot.clone())
        .matches(&(0..19).fold(dot, doubled).into(), control)
        .unwrap_err();
    assert!(error.to_string().contains("2^18 blocks"), "{error}");
}

#[test]
fn limits_are_errors() {
    let (dot, control): (Pattern, _) = ("O".parse().unwrap(), Control::new());
    assert!(
        dot.shifted(BigInt::from(1) << 4096, BigInt::ZERO, &control)
            .is_err_and(|error| error.is_limit())
    );
    let tight = Soup::new(4096, 4096).to_pattern(&control.with_memory_limit(1 << 20));
    assert_eq!(
        tight.unwrap_err().to_string(),
        "this needs about 2.4 MiB of memory, and the limit is 1 MiB"
    );
}

#[test]
fn a_bad_picture_is_refused_with_its_place() {
    assert!(matches!(
        "\n  .O\n  O?".parse::<Pattern>(),
        Err(Error::InvalidPicture {
            line: 3,
            column: 4,
            symbol: '?',
            ..
        })
    ));
}

#[test]
fn a_picture_keeps_its_shape_however_it_is_typed() {
    let glider = "O..\nO.O\nOO.\n";
    let boat = "OO.\nO.O\n.O.\n";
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
        assert!(
            matches!(
                unclear.parse::<Pattern>(),
                Err(Error::InvalidPicture { .. })
            ),
            "{unclear:?}"
        );
    }
}

#[test]
fn a_wide_picture_is_scaled_and_says_so() {
    let ends = Pattern::from_cells(
        [Coordinate::new(0, 1), Coordinate::new(1023, 1)],
        &Control::new(),
    )
    .unwrap();
    assert_eq!(
        ends.to_string(),
        format!("O{}O\n(each symbol is 2^1 cells across)\n", ".".repeat(510))
    );
}

#[test]
fn a_soup_is_the_published_outputs_of_splitmix64() {
    let rows = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4];
    let expected =
        Pattern::from_cells(Coordinate::new(0, 0).cells_of(rows), &Control::new()).unwrap();
    assert_eq!(
        Soup::new(64, 2).to_pattern(&Control::new()).unwrap(),
        expected
    );
}

#[test]
fn rows_drawn_on_a_raster_show_as_their_pattern_does() {
    let corner = Coordinate::new(-5, -2);
    let rows = [0b1001, 0, 1 << 63, 0b110, 1 << 20];
    let pattern = Pattern::from_cells(corner.cells_of(rows), &Control::new()).unwrap();
    for (x, y, scale) in [
        (-8, -4, 0),
        (-3, 0, 0),
        (50, -1, 0),
        (-9, -9, 2),
        (-5, -5, 4),
    ] {
        let viewport = gol_core::Viewport::new(&Coordinate::new(x, y).to_big(), scale, 12, 4);
        let mut raster = gol_core::Raster::new(&viewport);
        raster.draw(corner, &rows);
        assert!(
            raster == pattern.raster(&viewport) && raster.rows().any(|row| row.contains(&1)),
            "{viewport:?}"
        );
    }
}

#[test]
fn a_soup_has_about_its_density() {
    let population = |density| {
        Soup::new(100, 100)
            .with_density(density)
            .to_pattern(&Control::new())
            .unwrap()
            .population()
    };
    assert_eq!(
        [population(0.0), population(1.0)],
        [0u32.into(), 10_000u32.into()]
    );
    assert!((1800u32.into()..2200u32.into()).contains(&population(0.2)));
}
