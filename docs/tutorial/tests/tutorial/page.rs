//! The tutorial's page and the README quote the code as it is.

use std::fs;
use std::path::{Path, PathBuf};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each stretch of the text that follows `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start)
        .skip(1)
        .map(move |rest| rest.split_once(end).unwrap().0)
}

fn without_layout(code: &str) -> String {
    code.split_whitespace().collect()
}

#[test]
fn each_block_of_rust_is_from_a_file_that_its_section_links_to() {
    let page = fs::read_to_string(docs().join("tutorial.md")).unwrap();
    for section in page.split("\n## ").skip(1) {
        let links = between(section, "](", ")").filter(|link| link.ends_with(".rs"));
        let linked_code: String = links
            .map(|link| fs::read_to_string(docs().join(link)).unwrap())
            .collect();
        for block in between(section, "```rust", "```") {
            assert!(
                without_layout(&linked_code).contains(&without_layout(block)),
                "{block}"
            );
        }
    }
}

#[test]
fn the_page_links_to_every_example() {
    let page = fs::read_to_string(docs().join("tutorial.md")).unwrap();
    for example in fs::read_dir(docs().join("tutorial/steps/examples")).unwrap() {
        let link = format!(
            "(tutorial/steps/examples/{})",
            example.unwrap().file_name().display()
        );
        assert!(page.contains(&link), "{link}");
    }
}

#[test]
fn the_readme_quotes_the_trait_step_0_and_the_rules() {
    let read = |path| fs::read_to_string(docs().join(path)).unwrap();
    let readme = read("../README.md");
    let block = between(&readme, "```rust", "```").next().unwrap();
    let quoted = |start| without_layout(between(block, start, "\n}").next().unwrap());

    // The real trait has one more line of comment, and a provided method after the three.
    let real_trait = read("../gol-core/src/grid.rs");
    let real_trait = real_trait.replace(
        "/// A board of fixed size may let all of its cells participate.",
        "",
    );
    assert!(without_layout(&real_trait).contains(&quoted("pub trait Grid")));
    assert!(
        without_layout(&read("tutorial/steps/examples/step0_rules.rs"))
            .contains(&quoted("pub fn tick<"))
    );
    assert!(without_layout(&read("../gol-core/src/tick.rs")).contains(&quoted("pub fn tick_cell")));
}
