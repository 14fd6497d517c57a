//! Tests rule strings: the rule, and the topology after it.

use gol_core::{CellState, Rule, RuleString, RuleTable, Universe};

fn canonical(text: &str) -> String {
    text.parse::<RuleString>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn every_spelling_prints_in_canonical_form() {
    let life_as_map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for life in
        ["b3/s23", "S23/B3", "B3S23", "s23b3", "B3/23", "B33/S32", "23/3", "B3 / S2 3", "Conway's Life", life_as_map]
    {
        assert_eq!(canonical(life), "B3/S23");
    }
    for (text, expected) in [
        ("3/23", "B23/S3"),
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("S23", "B/S23"),
        ("Day & Night", "B3678/S34678"),
        ("b2/s34h", "B2/S34H"),
        ("13/2v", "B2/S13V"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B4-qjrtwz_S", "B4aceikny/S"),
        ("B2cekain/S1ce", "B2/S1"),
        ("B3/S23:t30", "B3/S23:T30,30"),
        ("B3/S23:T30+35,20", "B3/S23:T30+5,20"),
        ("B3/S23:T30,20-2", "B3/S23:T30,20-2"),
        ("B3/S23:K30,20", "B3/S23:K30,20*"),
        ("B3/S23:K30*+7,20", "B3/S23:K30*+1,20"),
        ("B3/S23:K31*+1,20", "B3/S23:K31*,20"),
        ("B3/S23:T0,20", "B3/S23:T0,20"),
        ("B3/S23:S9", "B3/S23:S9"),
        ("B3/S23:T0,0", "B3/S23"),
        ("B3/S23:", "B3/S23"),
    ] {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn any_table_prints_as_something_that_reads_back() {
    for (mask, seed) in [(0x1FF, 3), (0x1FF, 11), (0b010_111_010, 5), (0b010_111_010, 7)] {
        let next = |cells: u16| CellState::from((u64::from(cells & mask) + seed).pow(5) % 7 < 3);
        let rule = Rule::from(RuleTable::from_fn(next));
        assert_eq!(rule.to_string().len(), if mask == 0x1FF { 89 } else { 9 });
        assert_eq!(format!("{rule}==").parse(), Ok(rule));
    }
}

#[test]
fn hensel_letters_cover_the_published_numbers_of_arrangements() {
    let published = "1c4 1e4 2c4 2e4 2k8 2a8 2i2 2n2 3c4 3e4 3k4 3a4 3i4 3n8 3y4 3q8 3j8 3r8 \
                     4c1 4e1 4k8 4a8 4i4 4n8 4y8 4q4 4j8 4r8 4t4 4w4 4z4 5n8 6i2 7c4";
    for (name, arrangements) in published.split(' ').map(|entry| entry.split_at(2)) {
        let table = format!("B{name}/S").parse::<Rule>().unwrap().as_table().unwrap();
        assert_eq!((0..512).filter(|&cells| table.next(cells).is_alive()).count().to_string(), arrangements, "{name}");
    }
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        ("B3/S239", "9 is not a possible neighbour count"),
        ("B5/S1V", "5 is not a possible neighbour count"),
        ("B1a/S", "'a' is not a Hensel letter"),
        ("B2-/S", "'-' is not a Hensel letter"),
        ("B2o/S2m34H", "isotropic"),
        ("B2-a2-c/S1", "lists 2 twice"),
        ("B2a2/S1", "lists 2 twice"),
        ("B3/S22a", "lists 2 twice"),
        ("B45/S34L", "triangular"),
        ("B2/S2HT", "tripod"),
        ("B3/S23|B36/S23", "alternating"),
        ("B3/S23History", "History"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B3/S2,3", "',' cannot follow"),
        ("345/2/4", "Generations"),
        ("B2/S345/C4", "Generations"),
        ("g4b2s345", "Generations"),
        ("Brian's Brain", "Generations"),
        ("W30", "one-dimensional"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule table"),
        ("Blorp", "Understood are Life-like"),
        ("", "unknown"),
        ("B3é/S", "not a Hensel letter"),
        ("MAPabc", "86 or 6"),
        ("B3/S23:S9,9", "one size"),
        ("B3/S23:K0,9", "infinite"),
        ("B3/S23:P9+1,9", "shift"),
        ("B3/S23:T9+1,9+1", "one size"),
        ("B3/S23:K8+1,8*", "twisted size"),
        ("B3/S23:T2000000001", "2,000,000,000"),
        ("B3/S23:Q4", "P, T, K, C or S"),
    ] {
        let message = text.parse::<RuleString>().expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn the_background_follows_gollys_convention() {
    let background = |rule: &str, generation: u32| {
        Universe::default().with_rule(rule.parse().unwrap()).with_generation(generation).background().is_alive()
    };
    assert_eq!([0, 1].map(|at| background("B3/S23", at)), [false, false]);
    assert_eq!([0, 1].map(|at| background("B03/S23", at)), [false, true]);
    assert_eq!([0, 1].map(|at| background("AntiLife", at)), [true, true]);
}

#[test]
fn a_rule_alone_takes_no_grid() {
    assert!("B3/S23:T32,32".parse::<Rule>().unwrap_err().to_string().contains("names the grid :T32,32"));
}

#[test]
fn two_states_or_no_size_or_a_count_in_parts_change_nothing() {
    for (text, plain) in [
        ("B3/S23/2", "B3/S23"),
        ("23/36/2", "B36/S23"),
        ("B36/S23/C2:T8,8", "B36/S23:T8,8"),
        ("g2b36s23", "B36/S23"),
        ("B2/S34/2H", "B2/S34H"),
        ("/2", "B2/S"),
        ("B3/S23:T", "B3/S23"),
        ("B3/S23:K", "B3/S23"),
        ("B2a2c/S1", "B2ac/S1"),
    ] {
        assert_eq!(text.parse::<RuleString>().unwrap().to_string(), plain);
    }
}
