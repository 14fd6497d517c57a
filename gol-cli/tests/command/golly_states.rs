//! Rules of many states and of long range against Golly, cell for cell. As [`golly`](crate::golly),
//! with `--ignored`.

use std::process::Command;

use gol::{BigUint, Control, Reader, Rule, Soup, StatePattern};

use crate::Desk;
use crate::golly::{files_under, patterns, random_rule};

/// Golly's command writes no position, so the cells are moved to the origin.
fn shape(desk: &Desk, file: &str) -> StatePattern {
    let reader = Reader::new().with_rule_named("/2/256");
    let cells = reader
        .open(desk.path(file))
        .unwrap()
        .file
        .universe
        .states()
        .clone();
    let corner = cells
        .occupied()
        .bounds()
        .map(|bounds| bounds.top_left.clone())
        .unwrap_or_default();
    cells
        .shifted(-&corner.x, -&corner.y, &Control::new())
        .unwrap()
}

/// Runs `ours` on each backend that has its rule, and `theirs` on the first of Golly's algorithms
/// that has.
fn compare(desk: &Desk, [ours, theirs]: [&str; 2], rules: &str, generations: u32) {
    let start = Reader::new().open(desk.path(ours)).unwrap().file.universe;
    let end = (start.generation() + BigUint::from(generations)).to_string();
    let algorithms = [
        "QuickLife",
        "HashLife",
        "Generations",
        "Larger than Life",
        "JvN",
        "RuleLoader",
    ];
    let has_run = algorithms.iter().any(|algorithm| {
        let arguments = [
            "-a",
            algorithm,
            "-s",
            rules,
            "-m",
            &end,
            "-i",
            "1",
            "-q",
            "-q",
            "-o",
            "golly.rle",
            theirs,
        ];
        let done = Command::new("bgolly")
            .args(arguments)
            .current_dir(desk.path(""))
            .output();
        done.expect("bgolly is installed").status.success()
    });
    assert!(
        has_run,
        "Golly does not run {theirs}, under {}",
        start.rule_string()
    );
    let expected = shape(desk, "golly.rle");
    let has_hashlife = start.rule().as_transition().is_some() && !start.rule().fills_empty_space();
    for backend in ["auto", "states"]
        .into_iter()
        .chain(has_hashlife.then_some("hashlife"))
    {
        desk.text(&format!(
            "run {ours} -g {generations} --backend {backend} -o ours.rle"
        ));
        assert!(
            shape(desk, "ours.rle") == expected,
            "{ours}, under {}, on {backend}",
            start.rule_string()
        );
    }
    let rule_of = |file| {
        desk.read(file)
            .lines()
            .find_map(|line| Some(line.split_once(", rule = ")?.1.to_owned()))
    };
    if start.rule().number_of_states() > 2
        && !start
            .rule()
            .to_string()
            .contains(|symbol: char| "Mceka-".contains(symbol))
    {
        assert_eq!(
            rule_of("ours.rle"),
            rule_of("golly.rle"),
            "the canonical form"
        );
    }
}

fn gollys_rules() -> String {
    format!("{}/../Rules/", patterns().display())
}

fn write_soup(desk: &Desk, rule: &str, states: u64, random: &mut impl FnMut() -> u64) {
    let letters = |state: u64| match state {
        0 => ".".to_owned(),
        1..=24 => char::from(b'@' + state as u8).into(),
        _ => format!("p{}", char::from(b'@' + state as u8 - 24)),
    };
    let mut cell = |_| {
        letters(if random().is_multiple_of(2) {
            random() % 2
        } else {
            random() % states.min(48)
        })
    };
    let rows = Vec::from_iter((0..19).map(|_| String::from_iter((0..24).map(&mut cell))));
    desk.write(
        "seed.rle",
        format!("x = 24, y = 19, rule = {rule}\n{}!\n", rows.join("$\n")),
    );
}

const GRIDS: [&str; 9] = [
    "",
    ":P30,21",
    ":T30,21",
    ":T30+5,21",
    ":K30*,21",
    ":C30,21",
    ":S25",
    ":T0,21",
    ":P30,0",
];

/// The wall takes the gun's gliders, as on the forums.
#[test]
#[ignore = "needs Golly"]
fn a_gun_with_a_wall_matches() {
    let desk = Desk::new();
    desk.write("wall.rle", "x = 12, y = 1, rule = LifeHistory\n12F!");
    desk.text("place gosper-gun wall.rle@30,24 -o walled.rle");
    compare(&desk, ["walled.rle"; 2], &gollys_rules(), 300);
    assert_eq!(
        desk.json("run walled.rle -g 300")["bounds"],
        desk.json("run walled.rle -g 3000")["bounds"]
    );
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_of_each_family_match() {
    let desk = Desk::new();
    let mut drawn = 0..;
    let random = &mut || Soup::seed_in_series(2, drawn.next().unwrap());
    for (number, grid) in (0..).zip(GRIDS) {
        let mut rules = Vec::from(
            ["LifeHistory", "WireWorld", "JvN29", "Nobili32", "Hutton32"].map(String::from),
        );
        rules.extend(
            (0..5).map(|family| format!("{}/{}", random_rule(family, random), 3 + random() % 30)),
        );
        rules.push(format!("W{}", random() % 128 * 2));
        let range = 2 + random() % 7;
        let shape = ["M", "N", "C"][number % 3];
        let [survival, birth] = [0, 1].map(|least| least + random() % (range * range / 2));
        let limits = format!(
            "S{survival}..{},B{birth}..{}",
            survival + range * range,
            birth + range
        );
        let grid_of_range = GRIDS[number / 3];
        let long = format!(
            "R{range},C{},M{},{limits},N{shape}{grid_of_range}",
            random() % 5,
            random() % 2
        );
        for rule in rules
            .iter()
            .map(|rule| format!("{}{grid}", rule.parse::<Rule>().unwrap()))
            .chain([long])
        {
            write_soup(
                &desk,
                &rule,
                rule.parse::<gol::RuleString>()
                    .unwrap()
                    .rule
                    .number_of_states()
                    .into(),
                random,
            );
            // A soup of the constructors' states dies fast, so they are also looked at early.
            for generations in if rule.contains(['J', 'i', 'u']) {
                &[1, 3, 20][..]
            } else {
                &[20]
            } {
                compare(&desk, ["seed.rle"; 2], &gollys_rules(), *generations);
            }
        }
    }
}

/// One generation of a large soup meets nearly every case of these rules.
#[test]
#[ignore = "needs Golly"]
fn the_constructors_match_on_a_large_soup() {
    let desk = Desk::new();
    for (rule, states) in [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)] {
        let cell = |at: u64| {
            (
                gol::Coordinate::new(at as i64 % 700, at as i64 / 700),
                (Soup::seed_in_series(3, at) % states) as u8,
            )
        };
        let cells = StatePattern::from_cells((0..700 * 700).map(cell), &Control::new()).unwrap();
        let seed = gol::Universe::default()
            .with_rule(rule.parse().unwrap())
            .unwrap()
            .with_states(cells)
            .unwrap();
        gol::Writer::new(gol::Format::Macrocell)
            .save(&seed.into(), desk.path("seed.mc"))
            .unwrap();
        compare(&desk, ["seed.mc"; 2], &gollys_rules(), 1);
    }
}

#[test]
#[ignore = "needs Golly"]
fn random_tables_of_each_symmetry_match() {
    let desk = Desk::new();
    let mut drawn = 0..;
    let random = &mut || Soup::seed_in_series(4, drawn.next().unwrap());
    let neighbourhoods = [
        (
            "vonNeumann",
            4,
            "none permute rotate4 rotate4reflect reflect_horizontal",
        ),
        (
            "Moore",
            8,
            "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
        ),
        (
            "hexagonal",
            6,
            "none permute rotate2 rotate3 rotate6 rotate6reflect",
        ),
        ("oneDimensional", 2, "none permute reflect"),
    ];
    let all = neighbourhoods
        .iter()
        .flat_map(|&(name, ring, all)| all.split(' ').map(move |one| (name, ring, one)));
    for ((name, ring, symmetry), grid) in all.zip(GRIDS.iter().cycle()) {
        // The first line keeps empty space empty.
        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{name}\nsymmetries:{symmetry}\n"
        );
        text += &(vec!["0"; ring + 2].join(",") + "\n");
        let names = ["a", "b", "B", "a1", "c", "Z", "d", "e", "f", "g"];
        for name in names {
            let first = random();
            let members =
                (0..2 + random() % 3).map(|at| (first.wrapping_add(3 * at) % 4).to_string());
            text += &format!("var {name}={{{}}}\n", Vec::from_iter(members).join(","));
        }
        // Golly expands each line under `permute` into as many as 40,320.
        for _ in 0..if symmetry == "permute" && ring > 4 {
            2
        } else {
            14
        } {
            let most = if symmetry == "permute" && ring > 4 {
                4
            } else {
                10
            };
            let mut line = Vec::from_iter((0..=ring).map(|_| {
                *names[..most]
                    .get(random() as usize % (most + 2))
                    .unwrap_or(&"0")
            }));
            line.push(if random().is_multiple_of(3) {
                "3"
            } else {
                line[random() as usize % line.len()]
            });
            text += &(line.join(",") + "\n");
        }
        desk.write("Random.rule", text);
        write_soup(&desk, &format!("Random{grid}"), 4, random);
        compare(&desk, ["seed.rle"; 2], "./", 6);
    }
}

/// Every file but the largest, whose cells would take minutes to compare. `GOL_EVERY_PATTERN=1`
/// takes those too.
#[test]
#[ignore = "needs Golly"]
fn gollys_own_patterns_match_after_100_generations() {
    let desk = Desk::new();
    let mut compared = 0;
    let most_cells = if std::env::var_os("GOL_EVERY_PATTERN").is_some() {
        30_000_000u32
    } else {
        3000
    };
    for path in files_under(&patterns()) {
        let name = path.display().to_string();
        if [".lua", "Flow6.zip", "spaceships.zip"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            continue;
        }
        let loaded = Reader::new()
            .open(&path)
            .unwrap_or_else(|error| panic!("{error}"));
        let universe = &loaded.file.universe;
        let is_zip = name.ends_with(".zip");
        let is_plain =
            universe.rule().as_life_like().is_some() && universe.rule().rule_file().is_none();
        let is_slow = universe
            .rule()
            .as_larger_than_life()
            .is_some_and(|rule| rule.range() > 10)
            && most_cells == 3000;
        if is_plain || is_slow || universe.pattern().population() > most_cells.into() {
            continue;
        }
        // Golly's command opens no zip file, so it is given what we found in one.
        if let Some(text) = universe.rule().rule_file().filter(|_| is_zip) {
            desk.write(&format!("{}.rule", universe.rule()), text);
        }
        if is_zip {
            desk.text(&format!("convert {name} member.rle"));
        }
        let rules = if is_zip && universe.rule().rule_file().is_some() && loaded.rule_path.is_none()
        {
            "./".into()
        } else {
            gollys_rules()
        };
        compare(
            &desk,
            [&name, if is_zip { "member.rle" } else { &name }],
            &rules,
            100,
        );
        compared += 1;
    }
    assert!(compared > 80, "only {compared} files were compared");
}
