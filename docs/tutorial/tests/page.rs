//! The tutorial's page quotes the steps as they are.

use std::fs;
use std::path::Path;

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn each_section_quotes_its_step() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(folder.join("../tutorial.md")).unwrap();
    let sections = Vec::from_iter(page.split("\n## ").skip(1));
    assert_eq!(sections.len(), fs::read_dir(folder.join("examples")).unwrap().count());
    for section in sections {
        let between = |start, end| section.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let code = fs::read_to_string(folder.join("examples").join(between("(tutorial/examples/", ")"))).unwrap();
        let quoted = words(between("```rust", "```"));
        assert!(words(&code).contains(&quoted), "{quoted}");
    }
}
