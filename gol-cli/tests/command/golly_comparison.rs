//! A helper that runs one pattern in both `gol` and the Life program Golly, and compares the state
//! of every cell. Golly's algorithms, like `gol`'s backends, each run only some kinds of rule.

use gol::{BigUint, Control, Reader, Rule, StatePattern};

use crate::golly_support::{golly_patterns, try_run_golly};
use crate::support::TestFolder;

const GOLLY_ALGORITHMS: [&str; 6] = [
    "QuickLife",
    "HashLife",
    "Generations",
    "Larger than Life",
    "JvN",
    "RuleLoader",
];

/// One pattern, to be run by both programs.
pub(crate) struct Comparison {
    file_for_gol: String,
    pub(crate) file_for_golly: String,
    /// The folder in which Golly looks for rule files. The path must end with a slash.
    pub(crate) golly_rule_folder: String,
}

impl Comparison {
    /// Gives the same file to both programs, and lets Golly use the rule files that come with it.
    pub(crate) fn of(file: &str) -> Self {
        Self {
            file_for_gol: file.into(),
            file_for_golly: file.into(),
            golly_rule_folder: format!("{}/../Rules/", golly_patterns().display()),
        }
    }

    /// Checks that every backend that can run the pattern gives the same cells as Golly.
    pub(crate) fn assert_matches_after(&self, folder: &TestFolder, generations: u32) {
        let file = &self.file_for_gol;
        let start = Reader::new().open(folder.path(file)).unwrap().file.universe;
        let rule_string = start.rule_string();
        let end = start.generation() + BigUint::from(generations);
        let golly_succeeded = self.run_golly_to(folder, &end);
        assert!(
            golly_succeeded,
            "Golly does not run {}, under {rule_string}",
            self.file_for_golly
        );
        let expected = cells_at_origin(folder, "golly.rle");

        for backend in backends_for(start.rule()) {
            folder.run(&format!(
                "run {file} -g {generations} --backend {backend} -o ours.rle"
            ));
            let is_same = cells_at_origin(folder, "ours.rle") == expected;
            assert!(is_same, "{file}, under {rule_string}, on {backend}");
        }
        if should_compare_spelling(start.rule()) {
            assert_eq!(
                rule_in_header(folder, "ours.rle"),
                rule_in_header(folder, "golly.rle")
            );
        }
    }

    /// Tries each of Golly's algorithms until one runs the pattern and writes `golly.rle`. Returns
    /// `false` if none does.
    fn run_golly_to(&self, folder: &TestFolder, generation: &BigUint) -> bool {
        // `-m` is the generation to stop at, `-i` is the size of a step, and `-q -q` prints
        // nothing.
        let flags = format!("-m {generation} -i 1 -q -q -o golly.rle");
        for algorithm in GOLLY_ALGORITHMS {
            let mut arguments = vec!["-a", algorithm, "-s", &self.golly_rule_folder];
            arguments.extend(flags.split(' '));
            arguments.push(&self.file_for_golly);
            if try_run_golly(folder, arguments).status.success() {
                return true;
            }
        }
        false
    }
}

fn backends_for(rule: &Rule) -> Vec<&'static str> {
    let mut backends = vec!["auto", "states"];
    // HashLife needs a rule that looks only at adjacent cells, and keeps empty space empty.
    let looks_only_at_adjacent_cells = rule.as_transition().is_some();
    if looks_only_at_adjacent_cells && !rule.fills_empty_space() {
        backends.push("hashlife");
    }
    backends
}

/// The cells of a file, with their top left moved to (0, 0), because Golly's command writes no
/// position.
fn cells_at_origin(folder: &TestFolder, file: &str) -> StatePattern {
    // Any file can be read under this rule, which has 256 states and no bounded grid.
    let reader = Reader::new().with_rule_named("/2/256");
    let universe = reader.open(folder.path(file)).unwrap().file.universe;
    let at_origin = universe.placed_at(0, 0, &Control::new()).unwrap();
    at_origin.states().clone()
}

/// Whether to check that both programs write the rule's name in the same way. That is done only for
/// rules of many states, and not for MAP, isotropic or Larger than Life rules.
fn should_compare_spelling(rule: &Rule) -> bool {
    // Those three notations are recognised by these characters. The test is crude, so it also
    // excludes some named rules, such as WireWorld.
    let is_excluded = rule.to_string().contains(['M', 'c', 'e', 'k', 'a', '-']);
    rule.number_of_states() > 2 && !is_excluded
}

/// The text after `rule = ` in an RLE file.
fn rule_in_header(folder: &TestFolder, file: &str) -> Option<String> {
    let rle = folder.read(file);
    let (_, rule) = rle.lines().find_map(|line| line.split_once(", rule = "))?;
    Some(rule.to_owned())
}
