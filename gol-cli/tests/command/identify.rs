//! `gol identify`, in words and as JSON, and on Golly's own patterns.

use serde_json::json;

use crate::Desk;
use crate::golly::patterns;

#[test]
fn a_gun_is_called_a_gun() {
    let desk = Desk::new();
    let words = desk.text("identify gosper-gun");
    assert!(
        words.starts_with("gun of period 30\n") && !words.contains("unknown"),
        "{words}"
    );
    let identity = desk.json("identify gosper-gun -g 1000");
    assert_eq!(
        [&identity["kind"], &identity["trend"]],
        ["unknown", "steady growth"]
    );
    let growth = ["order", "period", "dx", "dy", "source", "apgcode"]
        .map(|field| &identity["growth"][field]);
    assert_eq!(
        growth,
        [
            "linear",
            "30",
            "0",
            "0",
            "gun",
            "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"
        ]
    );
}

#[test]
fn what_stands_beside_a_gun_is_mentioned() {
    let desk = Desk::new();
    desk.text("place gosper-gun block@-50,0 -o both.rle");
    assert_eq!(
        desk.json("identify both.rle")["growth"]["other_objects"],
        json!({ "xs4_33": "1" })
    );
    assert!(desk.text("identify both.rle").contains("block"));
    assert_eq!(
        desk.json("identify gosper-gun")["growth"].get("other_objects"),
        None
    );
}

#[test]
fn an_oscillator_has_its_figures() {
    let identity = Desk::new().json("identify blinker");
    let figures = [
        "objects",
        "min_population",
        "max_population",
        "mod",
        "heat",
        "volatility",
    ]
    .map(|field| &identity[field]);
    assert_eq!(
        json!(figures),
        json!([{ "xp2_7": "1" }, "3", "3", "1", 4.0, 0.8])
    );
}

#[test]
fn words_count_generations_as_the_file_does_and_json_from_the_file() {
    let desk = Desk::new();
    desk.text("run diehard -g 100 -o late.rle");
    assert!(
        desk.text("identify late.rle")
            .starts_with("dies at generation 130")
    );
    assert_eq!(desk.json("identify late.rle")["lifespan"], "30");
}

#[test]
fn objects_that_would_take_too_long_are_not_guessed() {
    let desk = Desk::new();
    desk.text("soup 2100x1100 -o dense.rle");
    let identity = desk.json("identify dense.rle --rule B/S012345678");
    assert_eq!(
        [
            &identity["kind"],
            &identity["objects"],
            &identity["separated"]
        ],
        [&json!("still-life"), &json!({}), &json!(false)]
    );
    assert!(
        desk.text("identify dense.rle --rule B/S012345678")
            .contains("too much work to separate")
    );
}

/// The periods are those in the files' names and comments.
#[test]
#[ignore = "needs Golly"]
fn gollys_growing_patterns_have_their_stated_periods() {
    let desk = Desk::new();
    for (file, expected) in [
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
        let identity = desk.json(&format!(
            "identify {}/Life/{file} -g 100",
            patterns().display()
        ));
        let fields = ["order", "source", "period"]
            .map(|field| identity["growth"][field].as_str().unwrap_or_default());
        assert_eq!(fields.join(" ").trim_end(), expected, "{file}");
    }
    let collection = desk.json(&format!(
        "identify {}/Life/Oscillators/unique-high-period.rle",
        patterns().display()
    ));
    let has = |period: u32| {
        collection["objects"]
            .as_object()
            .unwrap()
            .keys()
            .any(|code| code.starts_with(&format!("xp{period}_")))
    };
    assert!(
        [30, 32, 40, 44, 46, 52, 54, 56, 72, 88, 90, 100, 124, 144]
            .into_iter()
            .all(has)
    );
}

#[test]
#[ignore = "needs Golly"]
fn named_objects_are_those_of_the_life_lexicon() {
    let desk = Desk::new();
    let mut compared = 0;
    let pages = patterns().join("../Help/Lexicon").read_dir().unwrap();
    let lexicon: String = pages
        .filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok())
        .collect();
    for entry in lexicon.split("</a><b>").skip(1) {
        let (Some((name, _)), Some((_, picture))) =
            (entry.split_once("</b>"), entry.split_once("lexpatt:\">"))
        else {
            continue;
        };
        // The Lexicon draws these with other still lifes at their ends.
        let Some(ours) = gol::load(name, &gol::Reader::new())
            .ok()
            .filter(|_| !name.ends_with("shuttle"))
        else {
            continue;
        };
        desk.write("theirs.cells", picture.split("</a>").next().unwrap());
        let theirs = desk.json("identify theirs.cells -g 200");
        if let Some(apgcode) = theirs["apgcode"].as_str() {
            let ours =
                gol_census::identify(&ours.file.universe, None, &gol::Control::new()).unwrap();
            assert!(
                matches!(&ours, gol_census::Identity::Periodic { apgcode: own, .. } if own == apgcode),
                "{name}"
            );
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}
