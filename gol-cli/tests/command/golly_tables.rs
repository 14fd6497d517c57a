//! A test that compares `gol` with the Life program Golly under random *rule tables*, which are
//! files that define a rule by listing its transitions. `docs/rules.md` describes them. The test
//! needs Debian's `golly` package, and runs only with `--ignored`.

use crate::golly_comparison::Comparison;
use crate::random::{GRIDS, Random, write_soup};
use crate::support::TestFolder;

/// A neighbourhood that a rule table can declare, with the symmetries that it allows.
struct Neighbourhood {
    name: &'static str,
    neighbour_count: usize,
    /// The names of the symmetries, separated by spaces.
    symmetries: &'static str,
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        neighbour_count: 4,
        symmetries: "none permute rotate4 rotate4reflect reflect_horizontal",
    },
    Neighbourhood {
        name: "Moore",
        neighbour_count: 8,
        symmetries: "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
    },
    Neighbourhood {
        name: "hexagonal",
        neighbour_count: 6,
        symmetries: "none permute rotate2 rotate3 rotate6 rotate6reflect",
    },
    Neighbourhood {
        name: "oneDimensional",
        neighbour_count: 2,
        symmetries: "none permute reflect",
    },
];

const TABLE_STATE_COUNT: u64 = 4;
const TABLE_VARIABLES: [&str; 10] = ["a", "b", "B", "a1", "c", "Z", "d", "e", "f", "g"];

/// The text of a rule file for the rule `Random`. After its header, a rule table declares
/// variables, each of which is a set of states. Then each line is a transition, which lists a
/// cell's state, the states of its neighbours, and the cell's next state.
fn random_rule_table(neighbourhood: &Neighbourhood, symmetry: &str, random: &mut Random) -> String {
    let mut lines = vec![
        "@RULE Random".to_owned(),
        "@TABLE".to_owned(),
        format!("n_states:{TABLE_STATE_COUNT}"),
        format!("neighborhood:{}", neighbourhood.name),
        format!("symmetries:{symmetry}"),
    ];
    // The first transition keeps empty space empty.
    let neighbour_count = neighbourhood.neighbour_count;
    let empty_neighbours = vec!["0"; neighbour_count].join(",");
    lines.push(format!("0,{empty_neighbours},0"));
    for variable in TABLE_VARIABLES {
        lines.push(format!("var {variable}={{{}}}", random_states(random)));
    }

    // Under `permute`, Golly expands each transition into every order of the neighbours. Eight
    // neighbours have 40,320 orders.
    let must_be_small = symmetry == "permute" && neighbour_count > 4;
    let transition_count = if must_be_small { 2 } else { 14 };
    let variables = if must_be_small {
        &TABLE_VARIABLES[..4]
    } else {
        &TABLE_VARIABLES
    };
    for _ in 0..transition_count {
        lines.push(random_transition(neighbour_count, variables, random));
    }
    lines.join("\n") + "\n"
}

/// Two to four different states, as in `"1,0,3"`.
fn random_states(random: &mut Random) -> String {
    // Repeatedly adding 3, modulo 4, visits all four states before any repeats.
    let first = random.below(TABLE_STATE_COUNT);
    let count = 2 + random.below(3);
    let states: Vec<_> = (0..count)
        .map(|step| ((first + 3 * step) % TABLE_STATE_COUNT).to_string())
        .collect();
    states.join(",")
}

/// A line of a rule table, as in `"a,0,b,a"`.
fn random_transition(neighbour_count: usize, variables: &[&str], random: &mut Random) -> String {
    // State 0 is twice as likely as any one variable.
    let choices = [variables, &["0", "0"]].concat();
    // The inputs are the cell itself and its neighbours.
    let input_count = 1 + neighbour_count;
    let mut inputs = Vec::new();
    for _ in 0..input_count {
        inputs.push(choices[random.index_below(choices.len())]);
    }
    // The next state is either 3 or a copy of an input. The format allows a variable here only if
    // that variable is also an input.
    let next_state = if random.one_in(3) {
        "3"
    } else {
        inputs[random.index_below(input_count)]
    };
    format!("{},{next_state}", inputs.join(","))
}

#[test]
#[ignore = "needs Golly"]
fn random_tables_of_each_symmetry_match() {
    let folder = TestFolder::new();
    let random_seed = 4;
    let mut random = Random::new(random_seed);
    let mut grids = GRIDS.into_iter().cycle();
    let mut comparison = Comparison::of("seed.rle");
    comparison.golly_rule_folder = "./".into();
    for neighbourhood in &NEIGHBOURHOODS {
        for symmetry in neighbourhood.symmetries.split(' ') {
            let table = random_rule_table(neighbourhood, symmetry, &mut random);
            folder.write("Random.rule", table);
            let grid_suffix = grids.next().unwrap();
            let rule = format!("Random{grid_suffix}");
            // This writes `seed.rle`.
            write_soup(&folder, &rule, TABLE_STATE_COUNT, &mut random);
            let generations = 6;
            comparison.assert_matches_after(&folder, generations);
        }
    }
}
