//! Tests of `gol identify`, which says what a pattern is, in words or as JSON. `docs/identify.md`
//! defines the terms.
//!
//! An *apgcode* is the standard name of an object: `xs4_33` is the block, and `xp2_7` is the
//! blinker, whose period is 2. The ignored tests use the files that come with the program Golly.

use std::fs;

use gol::{Control, Reader};
use gol_census::Identity;
use serde_json::{Value, json};

use crate::golly_support::golly_patterns;
use crate::support::TestFolder;

#[test]
fn a_gun_is_called_a_gun() {
    let folder = TestFolder::new();
    let description = folder.run("identify gosper-gun");
    assert!(
        description.starts_with("gun of period 30\n"),
        "{description}"
    );
    assert!(!description.contains("unknown"), "{description}");

    // A gun never repeats, so its `kind` is unknown, and its period is given under `growth`. The
    // limit of 1,000 generations only shortens the test.
    let identity = folder.run_json("identify gosper-gun -g 1000");
    assert_eq!(identity["kind"], "unknown");
    assert_eq!(identity["trend"], "steady growth");
    let growth = &identity["growth"];
    assert_eq!(growth["order"], "linear");
    assert_eq!(growth["period"], "30");
    assert_eq!(growth["dx"], "0");
    assert_eq!(growth["dy"], "0");
    assert_eq!(growth["source"], "gun");
    assert_eq!(
        growth["apgcode"],
        "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"
    );
}

#[test]
fn an_object_beside_a_gun_is_mentioned() {
    let folder = TestFolder::new();
    folder.run("place gosper-gun block@-50,0 -o both.rle");
    let with_block = folder.run_json("identify both.rle");
    assert_eq!(
        with_block["growth"]["other_objects"],
        json!({ "xs4_33": "1" })
    );
    assert!(folder.run("identify both.rle").contains("block"));

    let gun_alone = folder.run_json("identify gosper-gun");
    assert_eq!(gun_alone["growth"].get("other_objects"), None);
}

#[test]
fn an_oscillator_is_reported_with_its_statistics() {
    let identity = TestFolder::new().run_json("identify blinker");
    assert_eq!(identity["objects"], json!({ "xp2_7": "1" }));
    assert_eq!(identity["min_population"], "3");
    assert_eq!(identity["max_population"], "3");
    // After one generation, the blinker is a rotated copy of itself.
    assert_eq!(identity["mod"], "1");
    // Four cells change in each generation.
    assert_eq!(identity["heat"], json!(4.0));
    // Of the five cells that are ever alive, four change.
    assert_eq!(identity["volatility"], json!(0.8));
}

#[test]
fn the_json_lifespan_counts_from_the_files_generation() {
    // Diehard dies at generation 130, which is 30 generations after the one in `late.rle`.
    let folder = TestFolder::new();
    folder.run("run diehard -g 100 -o late.rle");
    let description = folder.run("identify late.rle");
    assert!(description.starts_with("dies at generation 130"));
    assert_eq!(folder.run_json("identify late.rle")["lifespan"], "30");
}

#[test]
fn objects_that_would_take_too_long_to_separate_are_not_guessed() {
    let folder = TestFolder::new();
    folder.run("soup 2100x1100 -o dense.rle");
    // Under this rule no cell ever changes, so the random cells are one huge still life.
    let arguments = "identify dense.rle --rule B/S012345678";
    let identity = folder.run_json(arguments);
    assert_eq!(identity["kind"], "still-life");
    assert_eq!(identity["objects"], json!({}));
    assert_eq!(identity["separated"], false);
    assert!(folder.run(arguments).contains("too much work to separate"));
}

/// Identifies a file in Golly's folder of Life patterns.
fn identify_golly_file(file: &str, flags: &str) -> Value {
    let path = golly_patterns().join("Life").join(file);
    TestFolder::new().run_json(&format!("identify {} {flags}", path.display()))
}

/// The expected periods come from the files' names and comments.
#[test]
#[ignore = "needs Golly"]
fn gollys_growing_patterns_have_their_stated_periods() {
    for (file, order_source_and_period) in [
        ("Guns/gun-p165mwss.rle", "linear gun 165"),
        ("Guns/period-52-glider-gun.rle", "linear gun 52"),
        ("Puffers/pi-fuse-puffer.rle", "linear puffer 18"),
        ("Puffers/puffer-2c5.rle", "linear puffer 10150"),
        ("Puffers/zigzag-wickstretcher.rle", "linear puffer 60"),
        ("Rakes/basic-rakes.rle", "linear rake 240"),
        ("Rakes/c2-Cordership-rake.rle", "linear rake 240"),
        ("Rakes/spider-rake.rle", "linear rake 360"),
        ("Breeders/breeder.lif", "quadratic"),
        ("Breeders/spacefiller.rle", "quadratic"),
    ] {
        let identity = identify_golly_file(file, "-g 100");
        let order = identity["growth"]["order"].as_str().unwrap_or_default();
        let source = identity["growth"]["source"].as_str().unwrap_or_default();
        let period = identity["growth"]["period"].as_str().unwrap_or_default();
        let summary = format!("{order} {source} {period}");
        assert_eq!(summary.trim_end(), order_source_and_period, "{file}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn gollys_collection_of_oscillators_has_its_stated_periods() {
    let identity = identify_golly_file("Oscillators/unique-high-period.rle", "");
    let objects = identity["objects"].as_object().unwrap();
    for period in [30, 32, 40, 44, 46, 52, 54, 56, 72, 88, 90, 100, 124, 144] {
        let prefix = format!("xp{period}_");
        let is_found = objects.keys().any(|apgcode| apgcode.starts_with(&prefix));
        assert!(is_found, "no oscillator of period {period}");
    }
}

/// An entry of the Life Lexicon, which is a glossary of patterns that comes with Golly.
struct LexiconEntry {
    name: String,
    /// Rows of `.` and `O`.
    picture: String,
}

/// The entries of the Lexicon that have a picture. In the HTML, such an entry has the form:
///
/// ```text
/// </a><b>NAME</b> ... <a href="lexpatt:">PICTURE</a> ...
/// ```
fn lexicon_entries() -> Vec<LexiconEntry> {
    let pages = golly_patterns().join("../Help/Lexicon").read_dir().unwrap();
    let html: String = pages
        .filter_map(|page| fs::read_to_string(page.unwrap().path()).ok())
        .collect();
    let mut entries = Vec::new();
    for entry in html.split("</a><b>").skip(1) {
        if let Some((name, _)) = entry.split_once("</b>")
            && let Some((_, from_picture)) = entry.split_once("lexpatt:\">")
        {
            let picture = from_picture.split("</a>").next().unwrap();
            entries.push(LexiconEntry {
                name: name.into(),
                picture: picture.into(),
            });
        }
    }
    entries
}

#[test]
#[ignore = "needs Golly"]
fn built_in_objects_match_the_life_lexicon() {
    let folder = TestFolder::new();
    let mut compared_count = 0;
    for LexiconEntry { name, picture } in lexicon_entries() {
        // Most entries are not built into `gol`.
        let Ok(built_in) = gol::load(&name, &Reader::new()) else {
            continue;
        };
        // The Lexicon's shuttles and ours have different still lifes at their ends.
        if name.ends_with("shuttle") {
            continue;
        }
        folder.write("lexicon.cells", picture);
        let in_lexicon = folder.run_json("identify lexicon.cells -g 200");
        // Only a pattern that repeats has an apgcode.
        let Some(expected_apgcode) = in_lexicon["apgcode"].as_str() else {
            continue;
        };
        let default_limit = None;
        let identity =
            gol_census::identify(&built_in.file.universe, default_limit, &Control::new());
        let Identity::Periodic { apgcode, .. } = identity.unwrap() else {
            panic!("the built-in {name} is not periodic");
        };
        assert_eq!(apgcode, expected_apgcode, "{name}");
        compared_count += 1;
    }
    // This guards against a change to the HTML that would hide the entries.
    assert!(compared_count > 100, "only {compared_count} were compared");
}
