//! The fast runner, against the exact one.

use gol::engines::InstructionSet;
use gol::grids::SetGrid;
use gol::{Backend, Control, Coordinate, Rule};
use gol_identify::Symmetry;
use gol_kernel::{Field, Kernel};
use gol_objects::cells::sorted;

use super::{Ash, ClusterFinder, ExactRunner, FastRunner, Fate, ListRule, Series, SoupRunner};
use crate::series::rows_of;

const OTHER_RULES: [&str; 5] = [
    "B38/S23",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2/S34H",
    "B01245/S0125",
];

/// The objects, the lifespan and the final population.
fn summary(
    runner: &mut SoupRunner<'_>,
    ash: &Ash,
    is_measured: bool,
) -> (Vec<String>, Option<(u64, u64)>) {
    let mut objects = Vec::from_iter(ash.apgcodes(&runner.finder.rule).cloned());
    objects.sort_unstable();
    let lifespan = is_measured.then(|| runner.lifespan(ash, &Control::new()).unwrap());
    assert!(lifespan.is_none_or(|lifespan| {
        runner
            .may_have_lived(lifespan, ash, &Control::new())
            .unwrap()
    }));
    (
        objects,
        lifespan.map(|lifespan| (lifespan, ash.population_at(lifespan))),
    )
}

fn blocks(count: i64) -> gol::Pattern {
    let cells = (0..4 * count)
        .map(|at| Coordinate::new(at / 4 % 70 * 5 + at % 2, at / 280 * 5 + at / 2 % 2));
    gol::Pattern::from_cells(cells, &Control::new()).unwrap()
}

/// Returns how many soups the fast runner gave up.
fn compare(series: &Series, soups: u64, rule: &str, set: InstructionSet) -> u64 {
    let (rule, control, mut given_up): (Rule, _, _) = (rule.parse().unwrap(), &Control::new(), 0);
    let mut runner = SoupRunner::new(&rule, series).unwrap();
    let mut exact = ExactRunner::default();
    runner.fast = FastRunner::on(Kernel::new(&rule, set).unwrap());
    for id in 0..soups {
        series.draw(id, &mut runner.soup, control).unwrap();
        let Some(fast) = runner
            .fast
            .run(&runner.soup, &mut runner.finder, control)
            .unwrap()
        else {
            given_up += 1;
            continue;
        };
        let Fate::Settles(slow) = exact
            .run(&runner.seed(control).unwrap(), &mut runner.finder, control)
            .unwrap()
        else {
            panic!("only the fast runner settles soup {id} of {series:?} under {rule}")
        };
        let [fast, slow] = [fast, slow].map(|ash| summary(&mut runner, &ash, id % 16 == 0));
        assert_eq!(fast, slow, "soup {id} of {series:?} under {rule}");
    }
    given_up
}

fn compare_all(plain: u64, others: u64) {
    let series = |symmetry| Series::Hashed {
        root: "k_test".into(),
        symmetry,
        is_mirrored: false,
    };
    let of_rules = OTHER_RULES
        .into_iter()
        .map(|rule| (Symmetry::default(), rule));
    for (symmetry, rule) in Symmetry::all()
        .map(|symmetry| (symmetry, "B3/S23"))
        .chain(of_rules)
    {
        let soups = if (symmetry, rule) == (Symmetry::default(), "B3/S23") {
            plain
        } else {
            others
        };
        let given_up = compare(&series(symmetry), soups, rule, InstructionSet::best());
        assert!(
            given_up <= 1 + soups / 50,
            "{given_up} of {symmetry} under {rule} were not compared"
        );
    }
}

#[test]
fn the_runners_agree_on_a_few_soups_of_every_kind() {
    compare_all(1000, 40);
    for set in InstructionSet::available() {
        assert_eq!(compare(&Series::Seeded(3), 40, "B3/S23", set), 0);
    }
}

#[test]
#[ignore = "slow without --release"]
fn the_runners_agree_on_many_soups_of_every_kind() {
    compare_all(100_000, 2000);
}

/// Soups seldom do any of this to a spaceship that has been lifted.
#[test]
fn a_lifted_spaceship_still_meets_what_is_in_its_way() {
    let control = &Control::new();
    let pattern = |text: &str, at: Coordinate| {
        let cells = gol::Reader::new()
            .read_bytes(text)
            .unwrap()
            .file
            .universe
            .pattern()
            .clone();
        cells.shifted(at.x, at.y, control).unwrap()
    };
    let glider = pattern("bo$2bo$3o!", Coordinate::default());
    // A block, a pulsar-to-be, a glider head on, a faster spaceship from the side, and an explosion
    // that spreads.
    let targets = [
        ("2o$2o!", 90, 90),
        ("bo$3o$obo$3o$bo!", 70, 70),
        ("3o$o$bo!", 200, 200),
        ("bo2bo$o$o3bo$4o!", 300, 100),
        ("b2o$2o$bo!", 90, 120),
    ];
    let near = |&(target, x, y): &(&'static str, i64, i64)| {
        (-14..14).map(move |shift| (target, Coordinate::new(x + shift, y + shift % 2)))
    };
    let soups = targets.iter().flat_map(near).map(|(target, at)| {
        rows_of(&glider.union(&pattern(target, at), control).unwrap()).unwrap()
    });
    assert_eq!(
        compare(
            &Series::given(soups.collect()),
            140,
            "B3/S23",
            InstructionSet::best()
        ),
        0
    );
}

#[test]
fn a_soup_that_leaves_the_field_is_given_up_and_the_next_is_not_disturbed() {
    // A large spaceship is never lifted. These fly each way while the acorn is still alive.
    let ship = gol::load("weekender", &gol::Reader::new())
        .unwrap()
        .file
        .universe
        .pattern()
        .clone();
    let cells = Vec::from_iter(ship.cells::<Coordinate>().unwrap());
    let acorn = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]
        .map(|(x, y)| Coordinate::new(x + 300, y + 300));
    let soups = gol::Orientation::ALL.into_iter().flat_map(|turn| {
        let with_ship = cells.iter().map(|&cell| turn.of(cell)).chain(acorn);
        [
            gol::Pattern::from_cells(with_ship, &Control::new()),
            gol::Pattern::from_cells(acorn, &Control::new()),
        ]
    });
    let series = Series::given(soups.map(|soup| rows_of(&soup.unwrap()).unwrap()).collect());
    assert_eq!(compare(&series, 16, "B3/S23", InstructionSet::best()), 8);
}

/// A row of ten cells becomes a pentadecathlon, whose period keeps the field awake, and so is found
/// by a try.
#[test]
fn a_soup_that_is_found_by_a_try_has_the_cells_and_the_lifespan_that_tick_gives() {
    let control = &Control::new();
    let row = "OOOOOOOOOO";
    let later = Vec::from_iter(gol::generations(SetGrid::from_picture(row).unwrap()).take(60));
    let lifespan = (0..45)
        .rposition(|age| later[age].population() != later[age + 15].population())
        .unwrap() as u64
        + 1;

    let series = Series::given(vec![rows_of(&row.parse().unwrap()).unwrap()]);
    let mut runner = SoupRunner::new(&Rule::default(), &series).unwrap();
    series.draw(0, &mut runner.soup, control).unwrap();
    let ash = runner
        .fast
        .run(&runner.soup, &mut runner.finder, control)
        .unwrap()
        .unwrap();
    assert_eq!(runner.lifespan(&ash, control).unwrap(), lifespan);
    assert!((lifespan..60).all(|age| ash.population_at(age) == later[age as usize].population()));
    for (least, may) in [
        (lifespan, true),
        (lifespan + 30, false),
        (ash.settled_by, false),
        (ash.settled_by + 1, false),
    ] {
        assert_eq!(
            runner.may_have_lived(least, &ash, control).unwrap(),
            may,
            "{least}"
        );
    }
    let cells = runner
        .fast
        .cells_at(&runner.soup, 56, &runner.finder.rule, control)
        .unwrap();
    let delayed = Ash::of(ash.clusters.unwrap(), ash.settled_by + 1);
    assert!(
        (lifespan..60)
            .all(|age| delayed.population_at(age + 1) == later[age as usize].population())
    );
    assert_eq!(cells, Some(sorted(later[56].alive_cells())));
}

#[test]
fn a_soup_that_reaches_past_the_field_or_is_near_the_limit_is_left_to_the_exact_runner() {
    let mut fast = FastRunner::new(&Rule::default()).unwrap();
    let control = &Control::new();
    let mut finder = ClusterFinder::new(ListRule::new(&Rule::default()).unwrap());
    for (inside, fits) in [(63, true), (62, false)] {
        let blinker = vec![(
            Coordinate::new(Field::REACH.bottom_right.x - inside, 0),
            0b111,
        )];
        assert_eq!(
            fast.run(&blinker, &mut finder, control).unwrap().is_some(),
            fits
        );
    }
    for (count, is_taken) in [(2400, true), (2600, false)] {
        // A pentadecathlon keeps the field awake.
        let soup = blocks(count).union(
            &"O".repeat(10)
                .parse::<gol::Pattern>()
                .unwrap()
                .shifted(20, -30, control)
                .unwrap(),
            control,
        );
        assert_eq!(
            fast.run(&rows_of(&soup.unwrap()).unwrap(), &mut finder, control)
                .unwrap()
                .is_some(),
            is_taken
        );
    }
}

#[test]
fn the_exact_runner_gives_a_soup_up_at_its_limit_and_tells_an_explosion_from_other_growth() {
    let control = &Control::new();
    let fate = |cells: gol::Pattern, rule: &str| {
        let soup = gol::Universe::new(cells)
            .with_rule(rule.parse().unwrap())
            .unwrap();
        let mut finder = ClusterFinder::new(ListRule::new(soup.rule()).unwrap());
        match ExactRunner::default()
            .run(&soup, &mut finder, control)
            .unwrap()
        {
            Fate::Settles(_) => "settles".to_owned(),
            Fate::GoesOn(reached) => format!("goes on from {}", reached.generation()),
            Fate::Explodes => "explodes".into(),
        }
    };
    let soup = |side| gol::Soup::new(side, side).to_pattern(control).unwrap();
    assert_eq!(
        [5000, 5001].map(|count| fate(blocks(count), "Life")),
        ["settles", "goes on from 24"]
    );
    // One cell becomes a square of side 2n + 1, which is regular.
    assert_eq!(
        fate("O".parse().unwrap(), "B12345678/S012345678"),
        "goes on from 72"
    );
    assert_eq!(fate(soup(16), "B34/S34"), "explodes");
    // A mess that does not spread is chaos only if it is large.
    assert_eq!(
        [230, 300].map(|side| fate(soup(side), "B/S012345678")),
        ["goes on from 24", "explodes"]
    );
}
