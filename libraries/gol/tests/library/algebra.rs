//! A turned universe does what it did before, and the other operations do what they do to a list.

use fastrand::Rng;
use gol::grids::SetGrid;
use gol::{Bounds, Control, Coordinate, Error, Orientation, RuleString, RuleTable, Universe, tick};

use crate::{Cells, after, cells_of, named, setting, soup, with_cells};

fn turned(universe: &Universe, turn: Orientation) -> Universe {
    universe.turned(turn, &Control::new()).unwrap()
}

#[test]
fn each_turn_commutes_with_tick() {
    let random = &mut Rng::with_seed(1);
    let ticked = |cells: &Universe| {
        Universe::from_grid(&tick(&cells.to_grid::<SetGrid>().unwrap())).unwrap()
    };
    for turn in Orientation::ALL.repeat(8) {
        let seed = soup(&Universe::default(), 6, random)
            .shifted(random.i8(..), random.i8(..), &Control::new())
            .unwrap();
        assert_eq!(
            ticked(&turned(&seed, turn)),
            turned(&ticked(&seed), turn),
            "{turn}"
        );
    }
}

#[test]
fn a_rule_with_no_symmetry_is_turned_with_its_cells() {
    let random = &mut Rng::with_seed(2);
    let ticked = |cells: &Universe| {
        let alive = cells_of(cells);
        let table = cells.rule().as_table().unwrap();
        let around = |cell: &Coordinate| {
            let places = (0..9).map(|at| Coordinate::new(cell.x + at % 3 - 1, cell.y + at / 3 - 1));
            places.fold(0, |around, place| {
                2 * around + u16::from(alive.contains_key(&place))
            })
        };
        let near = alive.keys().flat_map(Coordinate::neighbourhood);
        with_cells(
            cells,
            near.filter(|cell| table.next(around(cell)).is_alive())
                .map(|cell| (cell, 1)),
        )
    };
    for turn in Orientation::ALL.repeat(2) {
        let rule = RuleTable::from_fn(|cells| (cells != 0 && random.bool()).into());
        let seed = soup(
            &Universe::default().with_rule(rule.into()).unwrap(),
            6,
            random,
        );
        assert_eq!(
            ticked(&turned(&seed, turn)),
            turned(&ticked(&seed), turn),
            "{turn}"
        );
    }
}

/// With how many of the eight turns each allows.
const SETTINGS: [(&str, usize); 27] = [
    ("B2/S34H", 8),
    ("B013468/S02", 8),
    ("W30", 8),
    ("345/2/4", 8),
    ("34/2/5H", 8),
    ("LifeSuper", 8),
    ("B2/S34HHistory", 4),
    ("WireWorld", 8),
    ("JvN29", 1),
    ("R2,C3,S4-7,B5-6,NH", 8),
    ("R2,C0,M1,S2..4,B2..3,N3", 8),
    ("R2,C2,S2-3,B2,N@891891", 8),
    ("R3,C0,M1,S9..17,B9..12,NC:T14,12", 8),
    ("B3/S23:T12,9", 8),
    ("B3/S23:P12,9", 8),
    ("B3/S23:T0,8", 8),
    ("B3/S23:P8,0", 8),
    ("B2/S34H:T12+5,8", 8),
    ("B3/S23:T9,12-2", 8),
    ("B3/S23:K12*,9", 8),
    ("B3/S23:K12,10*", 8),
    ("B3/S23:K12*+1,9", 4),
    ("B3/S23:K8,10*+1", 4),
    ("B3/S23:C12,9", 8),
    ("B3/S23:S10", 4),
    ("B3/S23:S9", 4),
    ("345/2/4:T10,8", 8),
];

#[test]
fn on_any_grid_and_in_any_states_a_turn_commutes_with_running_or_is_refused() {
    let random = &mut Rng::with_seed(3);
    for (rule, allowed) in SETTINGS {
        let seed = soup(&setting(rule), 7, random);
        let later = after(&seed, 3);
        let mut done = 0;
        for turn in Orientation::ALL {
            match seed.turned(turn, &Control::new()) {
                Err(error) => assert!(
                    matches!(error, Error::RuleCannotTurn(_) | Error::GridCannotTurn(_)),
                    "{error}"
                ),
                Ok(other) => {
                    assert_eq!(after(&other, 3), turned(&later, turn), "{rule} {turn}");
                    assert_eq!(
                        other
                            .rule_string()
                            .to_string()
                            .parse::<RuleString>()
                            .unwrap(),
                        other.rule_string()
                    );
                    assert_eq!(turned(&other, turn.inverse()), seed, "{rule} {turn}");
                    done += 1;
                }
            }
        }
        assert_eq!(done, allowed, "{rule}");
    }
}

#[test]
fn on_a_torus_x_goes_to_minus_x_and_cells_come_round() {
    let torus = setting("B3/S23:T10,7");
    let control = &Control::new();
    let cells = |places: [(i64, i64); 2]| with_cells(&torus, places.map(|place| (place.into(), 1)));
    assert_eq!(
        turned(&cells([(-5, 0), (2, 3)]), Orientation::FLIP_X),
        cells([(-5, 0), (-2, 3)])
    );
    assert_eq!(
        cells([(-5, 0), (2, 3)]).shifted(-31, 8, control).unwrap(),
        cells([(4, 1), (1, -3)])
    );
    assert_eq!(
        cells([(-5, 0), (2, 3)])
            .shifted(10i128.pow(30) + 1, 0, control)
            .unwrap(),
        cells([(-4, 0), (3, 3)])
    );
    let walled = named("glider")
        .with_topology(":P10,10".parse().unwrap())
        .unwrap();
    assert!(matches!(
        walled.shifted(3, 0, control),
        Err(Error::DoesNotFit { .. })
    ));
}

#[test]
fn many_states_are_combined_cell_by_cell() {
    let random = &mut Rng::with_seed(4);
    let control = &Control::new();
    for rule in ["B3/S23", "WireWorld", "12/34/200"] {
        let one = soup(&setting(rule), 9, random);
        let other = soup(&setting(rule), 9, random)
            .shifted(5, -3, control)
            .unwrap();
        let first = cells_of(&one);
        let second = cells_of(&other);
        let those = |keeps: &dyn Fn(&Coordinate) -> bool| {
            Cells::from_iter(first.clone().into_iter().filter(|(cell, _)| keeps(cell)))
        };
        assert_eq!(
            one.union(&other, control).unwrap(),
            with_cells(
                &one,
                Cells::from_iter(first.clone().into_iter().chain(second.clone()))
            )
        );
        let either = first
            .iter()
            .chain(&second)
            .filter(|(cell, _)| first.contains_key(cell) != second.contains_key(cell));
        let either = either.map(|(&cell, &state)| (cell, state)).collect();
        assert_eq!(
            cells_of(&one.symmetric_difference(&other, control).unwrap()),
            either
        );
        assert_eq!(
            cells_of(&one.intersection(&other, control).unwrap()),
            those(&|cell| second.contains_key(cell))
        );
        assert_eq!(
            cells_of(&one.difference(&other, control).unwrap()),
            those(&|cell| !second.contains_key(cell))
        );
        let cropped = one
            .cropped(&Bounds::new(-2, 0, 5, 30).unwrap(), control)
            .unwrap();
        assert_eq!(
            cells_of(&cropped),
            those(&|cell| cell.x.abs() <= 2 && cell.y >= 0)
        );
        assert_eq!(
            one.placed_at(40, -7, control).unwrap().pattern().bounds(),
            Bounds::new(40, -7, 19, 19)
        );
    }
}

#[test]
fn universes_that_disagree_are_not_combined() {
    let error = |one: Universe, other| one.union(&other, &Control::new()).unwrap_err().to_string();
    assert_eq!(
        error(named("glider"), setting("HighLife")),
        "the rules disagree: B3/S23 and B36/S23"
    );
    assert!(error(named("glider"), setting("B3/S23:T8,8")).contains("T8,8"));
    assert!(error(setting("B03/S23"), setting("B03/S23").with_generation(1u32)).contains("odd"));
}
