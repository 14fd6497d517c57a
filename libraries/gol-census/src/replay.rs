//! Builds a shell command that recreates one soup of a census and identifies what the soup becomes.

use gol::Rule;
use gol::text::printable;

use crate::{Census, Recipe};

/// The command for the soup with this id, such as `gol soup 16x16 --seed 7 | gol identify -`.
pub(crate) fn replay_command(census: &Census, id: u64) -> String {
    let rule_flag = if *census.rule() == Rule::default() {
        String::new()
    } else {
        format!(" --rule {}", census.rule())
    };
    let make_soup = match census.recipe(id) {
        Some(Recipe::Hashsoup {
            seed,
            symmetry,
            is_mirrored,
        }) => {
            // Without the `=`, a seed that starts with `-` would be taken for another flag.
            let separator = if seed.starts_with('-') { '=' } else { ' ' };
            let seed = shell_quoted(&seed);
            // Some rules use the mirror image of the soup. `gol soup` draws that image only if it
            // is given the rule.
            let soup_rule_flag = if is_mirrored { &rule_flag } else { "" };
            format!("gol soup --hashsoup{separator}{seed} --symmetry {symmetry}{soup_rule_flag}")
        }
        Some(Recipe::Rle(rle)) => format!("echo {}", shell_quoted(&rle)),
        // Every soup in a report has a recipe, so `None` does not arise.
        Some(Recipe::Seed(_)) | None => format!("gol soup 16x16 --seed {id}"),
    };
    // The lone `-` stands for standard input.
    format!("{make_soup} | gol identify -{rule_flag}")
}

/// The text as one word for a shell, and in a form that is safe to print.
fn shell_quoted(text: &str) -> String {
    shlex::try_quote(&printable(text))
        .map(String::from)
        .unwrap_or_default()
}
