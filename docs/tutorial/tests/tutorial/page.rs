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

/// The `target` of each Markdown link, which is written `[label](target)`.
fn link_targets(markdown: &str) -> impl Iterator<Item = &str> {
    between(markdown, "](", ")")
}

/// Reads a file, given its path from the `docs` folder.
fn read(path: &str) -> String {
    fs::read_to_string(docs().join(path)).unwrap()
}

/// Whether `source` contains `quotation`, if spaces and line breaks are ignored.
fn is_quoted_from(quotation: &str, source: &str) -> bool {
    without_layout(source).contains(&without_layout(quotation))
}

fn without_layout(code: &str) -> String {
    code.split_whitespace().collect()
}

#[test]
fn each_block_of_rust_is_from_a_file_that_its_section_links_to() {
    let page = read("tutorial.md");
    for section in page.split("\n## ").skip(1) {
        let rust_files = link_targets(section).filter(|path| path.ends_with(".rs"));
        let linked_code: String = rust_files.map(read).collect();
        for block in between(section, "```rust", "```") {
            assert!(is_quoted_from(block, &linked_code), "{block}");
        }
    }
}

#[test]
fn the_page_links_to_every_example() {
    let page = read("tutorial.md");
    for example in fs::read_dir(docs().join("tutorial/steps/examples")).unwrap() {
        let name = example.unwrap().file_name();
        let link = format!("(tutorial/steps/examples/{})", name.display());
        assert!(page.contains(&link), "{link}");
    }
}

#[test]
fn the_readme_quotes_grid_and_tick_and_tick_cell_from_the_code() {
    let readme = read("../README.md");
    let first_block = between(&readme, "```rust", "```").next().unwrap();
    // A definition ends at the first closing brace that is not indented.
    let definition = |start| between(first_block, start, "\n}").next().unwrap();

    // The README leaves out one line of the trait's comments. It also stops after the required
    // methods, which is allowed, since a quotation may be any part of its source.
    let extra_comment = "/// A board of fixed size may let all of its cells participate.";
    let grid = read("../gol-core/src/grid.rs").replace(extra_comment, "");
    assert!(is_quoted_from(definition("pub trait Grid"), &grid));

    // The README quotes the tutorial's `tick`, because the one in `gol-core` is just a call to
    // `apply_simultaneously`.
    let step0 = read("tutorial/steps/examples/step0_rules.rs");
    assert!(is_quoted_from(definition("pub fn tick<"), &step0));

    let rules = read("../gol-core/src/tick.rs");
    assert!(is_quoted_from(definition("pub fn tick_cell"), &rules));
}
