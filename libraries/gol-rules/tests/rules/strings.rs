//! Tests rule strings: the rule, and the topology after it.

use gol_core::{CellState, Error, Orientation, Rule, RuleString, RuleTable, Universe};

fn canonical(text: &str) -> String {
    text.parse::<RuleString>()
        .unwrap_or_else(|error| panic!("{error}"))
        .to_string()
}

/// A Larger than Life rule's neighbourhood, in rows from the top.
fn neighbours(rule: &Rule) -> String {
    let (rule, range) = (rule.as_larger_than_life().unwrap(), i32::from(rule.range()));
    assert!(!rule.is_neighbour(range + 1, 0) && !rule.is_neighbour(0, -range - 1));
    let row = |y| {
        String::from_iter((-range..=range).map(|x| if rule.is_neighbour(x, y) { 'O' } else { '.' }))
    };
    Vec::from_iter((-range..=range).map(row)).join(" ")
}

#[test]
fn every_spelling_prints_in_canonical_form() {
    let life_as_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for life in [
        "b3/s23",
        "S23/B3",
        "B3S23",
        "s23b3",
        "B3/23",
        "B33/S32",
        "23/3",
        "B3 / S2 3",
        "Conway's Life",
        life_as_map,
    ] {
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
fn every_spelling_of_the_other_families_prints_in_canonical_form() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (spellings, expected) in [
        (
            "345/2/4 B2/S345/4 s345/b2/4 B2/345/4 B2/S345/C4 B2/S345/G4 g4b2s345 B2S345/4 StarWars",
            "345/2/4",
        ),
        ("/2/3 B2/S/3 Brian's-Brain", "/2/3"),
        ("//3", "//3"),
        ("2/13/21V 2/13V/21 b13/s2/21v g21b13s2v", "2/13/21V"),
        ("2-a/3/5 B3/S2cekin/5", "2-a/3/5"),
        ("MAPABb+6A/4 MAPABb+6A==/4", "MAPABb+6A/4"),
        // A whole table can end in what looks like a number of states.
        ("MAPABb+/4", "MAPABb+/w"),
        (
            "LifeHistory lifehistory B3/S23History b3s23history 23/3History",
            "LifeHistory",
        ),
        ("HighLifeSuper:t9 B36/S23super:T9,9", "B36/S23Super:T9,9"),
        ("B/SVHistory", "B/SVHistory"),
        ("B2o/S2m34H b2-mp/s2-op34h", "B2o/S2m34H"),
        ("B2mo3-m/S4ompH", "B2om3op/S4H"),
        ("W30 w030", "W30"),
        ("wireworld Wire-World", "WireWorld"),
        ("jvn29 JvN-29", "JvN29"),
        ("NOBILI32 JvN-32", "Nobili32"),
        ("hutton32 modJvN-32", "Hutton32"),
        (
            "5,34,45,34,58 r5,c2,m1,s34..58,b34..45,nm R5,C1,M1,S34..58,B34..45",
            bosco,
        ),
        (
            "5,34,45,34,58:P0,30 5,34,45,34,58:P3,30",
            &format!("{bosco}:P10,30"),
        ),
        (
            "R3,C2,S0,7-12,B8,20-27,N2 R3,C0,S9-12,0,7..9,B8,20-26,27,N2",
            "R3,C2,S0,7-12,B8,20-27,N2",
        ),
        ("R2,C2,S1,3,B4 R2,C2,S3,1,B4", "R2,C2,S1,3,B4"),
        ("R2,C5,S,B R2,C5,S,B,NM", "R2,C5,S,B"),
        ("R1,C2,S2,B1,N@5A R1,C2,S2,B1,N@5aH", "R1,C2,S2,B1,N@5a"),
    ] {
        spellings
            .split(' ')
            .chain([expected])
            .for_each(|text| assert_eq!(canonical(text), expected));
    }
}

/// Each is the published picture, round the ring from the north, and how many arrangements it
/// covers.
#[test]
fn each_hexagonal_letter_covers_its_picture() {
    let pictures = "2ooo....6 2mo.o...6 2po..o..3 3oooo...6 3moo.o..12 3po.o.o.2 4ooooo..6 4mooo.o.6 4poo.oo.3";
    for (name, rest) in pictures.split(' ').map(|entry| entry.split_at(2)) {
        let table = format!("B{name}/SH")
            .parse::<Rule>()
            .unwrap()
            .as_table()
            .unwrap();
        let ring = [128, 8, 1, 2, 32, 256].into_iter().zip(rest.chars());
        assert!(
            table
                .next(
                    ring.filter(|&(_, cell)| cell == 'o')
                        .map(|(bit, _)| bit)
                        .sum()
                )
                .is_alive(),
            "{name}"
        );
        // The two corners that do not count make four of each.
        let covered = (0..512)
            .filter(|&cells| table.next(cells).is_alive())
            .count()
            / 4;
        assert_eq!(covered.to_string(), rest[6..], "{name}");
    }
}

#[test]
fn a_custom_neighbourhood_is_read_row_by_row() {
    assert_eq!(
        neighbours(&"R1,C2,S,B1,N@89".parse().unwrap()),
        "O.. ..O ..O"
    );
    assert_eq!(
        neighbours(&"R2,C2,S,B1,N@841803".parse().unwrap()),
        "O.... O.... .O.O. ..... ...OO"
    );
}

#[test]
fn a_neighbourhood_is_turned_with_its_rule_and_keeps_a_name_if_it_has_one() {
    let turned = |rule: &str, turn| rule.parse::<Rule>().unwrap().turned(turn).unwrap();
    assert_eq!(
        neighbours(&turned("R2,C2,S,B1,N@841803", Orientation::ROTATE_90)),
        "...OO ..O.. ..... O.O.. O...."
    );
    assert_eq!(
        neighbours(&turned("R1,C2,S,B1,N3", Orientation::FLIP_X)),
        ".O. ..O O.."
    );
    assert_eq!(
        turned("R1,C2,S,B1,N@5a", Orientation::ROTATE_90).to_string(),
        "R1,C2,S,B1,N@5a"
    );
    // At this range, N@ takes 2,070 digits.
    let too_long = "R45,C2,S,B1,N3"
        .parse::<Rule>()
        .unwrap()
        .turned(Orientation::FLIP_X);
    assert_eq!(too_long, None);
    assert_eq!(
        turned("R2,C2,S,B1,NH", Orientation::ROTATE_180).to_string(),
        "R2,C2,S,B1,NH"
    );
}

#[test]
fn any_table_prints_as_something_that_reads_back() {
    for (mask, seed) in [
        (0x1FF, 3),
        (0x1FF, 11),
        (0b010_111_010, 5),
        (0b010_111_010, 7),
    ] {
        let next = |cells: u16| CellState::from((u64::from(cells & mask) + seed).pow(5) % 7 < 3);
        let rule = Rule::from(RuleTable::from_fn(next));
        assert_eq!(rule.to_string().len(), if mask == 0x1FF { 89 } else { 9 });
        assert_eq!(format!("{rule}==").parse(), Ok(rule));
    }
}

/// Each is the published picture, in rows from the top, and how many arrangements it covers.
#[test]
fn each_hensel_letter_covers_its_picture() {
    let pictures = "1c..o......4 1e.o.......4 2c..o.....o4 2e.o...o...4 2k.o......o8 2a.oo......8 2i.o.....o.2 \
        2n..o...o..2 3c..o...o.o4 3e.o...o.o.4 3k.o...oo..4 3a.oo..o...4 3i..o..o..o4 3n.oo.....o8 3y.o....o.o4 \
        3q.oo...o..8 3j.o...o..o8 3r.oo....o.8 4co.o...o.o1 4e.o.o.o.o.1 4k.o...oo.o8 4a.oo..o..o8 4i.oo....oo4 \
        4n..o..oo.o8 4y.oo...o.o8 4q.oo..oo..4 4j.o...ooo.8 4r.oo..o.o.8 4t.o....ooo4 4w..o..ooo.4 4z.oo...oo.4";
    for entry in pictures.split(' ') {
        let count = entry[..1].parse::<u8>().unwrap();
        let letter = &entry[1..2];
        let arrangements = &entry[11..];
        let picture = entry[2..11]
            .chars()
            .fold(0, |cells, cell| 2 * cells + u16::from(cell == 'o'));
        // With five to seven neighbours, a letter has the dead and the alive ones swapped.
        for (count, cells) in [(count, picture), (8 - count, picture ^ 0b111_101_111)]
            .into_iter()
            .take(2 - usize::from(count == 4))
        {
            let table = format!("B{count}{letter}/S")
                .parse::<Rule>()
                .unwrap()
                .as_table()
                .unwrap();
            let covered = (0..512)
                .filter(|&cells| table.next(cells).is_alive())
                .count();
            assert!(
                table.next(cells).is_alive() && covered.to_string() == arrangements,
                "{count}{letter}"
            );
        }
    }
}

#[test]
fn each_shape_of_larger_than_life_has_its_neighbours() {
    for (shape, picture) in [
        (
            'M',
            "OOOOOOO OOOOOOO OOOOOOO OOO.OOO OOOOOOO OOOOOOO OOOOOOO",
        ),
        (
            'N',
            "...O... ..OOO.. .OOOOO. OOO.OOO .OOOOO. ..OOO.. ...O...",
        ),
        (
            'C',
            "..OOO.. .OOOOO. OOOOOOO OOO.OOO OOOOOOO .OOOOO. ..OOO..",
        ),
        (
            '2',
            "...O... .OOOOO. .OOOOO. OOO.OOO .OOOOO. .OOOOO. ...O...",
        ),
        (
            '+',
            "...O... ...O... ...O... OOO.OOO ...O... ...O... ...O...",
        ),
        (
            'X',
            "O.....O .O...O. ..O.O.. ....... ..O.O.. .O...O. O.....O",
        ),
        (
            '*',
            "O..O..O .O.O.O. ..OOO.. OOO.OOO ..OOO.. .O.O.O. O..O..O",
        ),
        (
            '#',
            "..O.O.. ..O.O.. OOOOOOO ..O.O.. OOOOOOO ..O.O.. ..O.O..",
        ),
        (
            'B',
            ".O.O.O. O.O.O.O .O.O.O. O.O.O.O .O.O.O. O.O.O.O .O.O.O.",
        ),
        (
            'D',
            "O.O.O.O .O.O.O. O.O.O.O .O...O. O.O.O.O .O.O.O. O.O.O.O",
        ),
        (
            'H',
            "OOOO... OOOOO.. OOOOOO. OOO.OOO .OOOOOO ..OOOOO ...OOOO",
        ),
        (
            'A',
            "O..O... .O.O... ..OO... OOO.OOO ...OO.. ...O.O. ...O..O",
        ),
        (
            '3',
            "...O... ...O... ...O... OOO.... ....O.. .....O. ......O",
        ),
    ] {
        assert_eq!(
            neighbours(&format!("R3,C2,S,B,N{shape}").parse().unwrap()),
            picture,
            "{shape}"
        );
    }
}

#[test]
fn larger_than_life_has_its_counts_without_the_cell_itself() {
    for text in [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R5,C0,M0,S33..57,B34..45,NM",
        "R5,C2,S33-57,B34-45",
    ] {
        let rule: Rule = text.parse().unwrap();
        let counts = rule.as_larger_than_life().unwrap();
        assert_eq!(
            (rule.range(), counts.birth(), counts.survival()),
            (5, &[34..=45][..], &[33..=57][..]),
            "{text}"
        );
    }
    assert_eq!(
        canonical("R5,C2,S33-57,B34-45:T4,30"),
        "R5,C2,S33-57,B34-45:T10,30"
    );
    assert_eq!(
        canonical("R1,C0,M1,S0..9,B9..9,NM"),
        "R1,C0,M1,S0..9,B9..9,NM"
    );
}

#[test]
fn a_backend_that_refuses_a_rule_names_its_family() {
    for (rule, family) in [
        ("B36/S23", "Life-like"),
        ("B03/S23", "B0"),
        ("B2/S13V", "von Neumann"),
        ("B02/S34H", "hexagonal"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B2n3/S23-q", "isotropic non-totalistic"),
        ("W30", "one-dimensional"),
        ("MAPABb+6A", "MAP"),
        ("345/2/4", "Generations"),
        ("WireWorld", "many-state"),
    ] {
        let message = Error::UnsupportedRule(rule.parse().unwrap()).to_string();
        assert!(
            message.contains(&format!("run {family} rules")),
            "{message}"
        );
    }
}

#[test]
fn a_rule_string_may_have_two_thousand_characters() {
    let padded = |length: usize| format!("B3/S2{}", "3".repeat(length - 5)).parse::<Rule>();
    assert_eq!(padded(2000), Ok(Rule::default()));
    assert!([2001, 5000].iter().all(|&length| {
        padded(length)
            .unwrap_err()
            .to_string()
            .contains("2,000 characters")
    }));
    let custom = format!("R31,C2,S2-3,B3,N@{}", "a".repeat((63 * 63 - 1) / 4));
    assert_eq!(custom.parse::<Rule>().unwrap().to_string(), custom);
}

#[test]
fn punctuation_is_part_of_a_name() {
    assert!(
        ["Conway--", "Life+", "HighLife!"]
            .iter()
            .all(|name| name.parse::<Rule>().is_err())
    );
    assert_eq!("conway's life".parse(), Ok(Rule::default()));
}

/// Its cells are NW, N, W, the centre, E, S and SE, so this one has only the entry for NW alone.
#[test]
fn a_hexagonal_map_is_read_only_with_generations() {
    let map = "MAPAAAAAAAAAACAAAAAAAAAAA";
    let table = format!("{map}/3")
        .parse::<Rule>()
        .unwrap()
        .as_generations()
        .unwrap();
    let alive = (0..512).filter(|&cells| table.next(cells).is_alive());
    assert_eq!(
        Vec::from_iter(alive),
        [0b100_000_000, 0b100_000_100, 0b101_000_000, 0b101_000_100]
    );
    assert!([map, &format!("{map}/2")].iter().all(|text| {
        text.parse::<Rule>()
            .unwrap_err()
            .reason()
            .contains("disagree")
    }));
}

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        ("B3/S239", "9 is not a possible neighbour count"),
        ("B5/S1V", "5 is not a possible neighbour count"),
        ("B1a/S", "'a' is not a Hensel letter"),
        ("B2-/S", "'-' is not a Hensel letter"),
        ("B2a/S2m34H", "no hexagonal letter"),
        ("B2a/S1V", "letters with V"),
        ("B2-a2-c/S1", "lists 2 twice"),
        ("B2a2/S1", "lists 2 twice"),
        ("B3/S22a", "lists 2 twice"),
        ("B45/S34L", "triangular"),
        ("B2/S2HT", "tripod"),
        ("B3/S23|B36/S23", "alternating"),
        ("B03/S23History", "needs a full neighbourhood to survive"),
        ("345/2/4History", "a rule of two states"),
        ("LifeInvestigator", "Investigator"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B3/S2,3", "',' cannot follow"),
        ("345/2/257", "from 2 to 256 states"),
        ("345/2/1", "from 2 to 256 states"),
        ("345/02/4", "has B0"),
        ("W31", "even number"),
        ("W256", "even number"),
        ("R501,C0,M1,S1..2,B3..4,NM", "from 1 to 500"),
        ("R2,C257,M1,S1..2,B3..4,NM", "at most 256 states"),
        (
            "R2,C0,M0,S1..25,B3..4,NM",
            "25 is not a possible count (0 to 24)",
        ),
        (
            "R2,C0,M1,S1..14,B3..4,NN",
            "14 is not a possible count (0 to 13)",
        ),
        ("R2,C0,M1,S4..3,B3..4,NM", "above the second"),
        ("R2,C0,M2,S1..2,B3..4,NM", "M is 1"),
        ("R2,C0,S1..2", "reads like"),
        ("R2,C2,S1,,2,B3", "is no count"),
        ("R2,C2,S2,B3,NW0010003330130310333000100", "weighted"),
        ("R2,C2,S2,B3,NG", "Gaussian"),
        ("R2,C2,S2,B3,NL", "triangular"),
        ("R2,C2,S2,B3,N@ff", "6 hexadecimal digits"),
        ("5,34,45,34,58:K40,40", "only on a torus"),
        ("5,34,45,34,58:T40+1,40", "only on a torus"),
        ("R2,C2,S2,B3,NQ", "after N comes"),
        ("Sl", "is unknown"),
        ("Rule30l", "is unknown"),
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
        Universe::default()
            .with_rule(rule.parse().unwrap())
            .unwrap()
            .with_generation(generation)
            .background()
            .is_alive()
    };
    assert_eq!([0, 1].map(|at| background("B3/S23", at)), [false, false]);
    assert_eq!([0, 1].map(|at| background("B03/S23", at)), [false, true]);
    assert_eq!([0, 1].map(|at| background("AntiLife", at)), [true, true]);
}

#[test]
fn a_rule_alone_takes_no_grid() {
    assert!(
        "B3/S23:T32,32"
            .parse::<Rule>()
            .unwrap_err()
            .to_string()
            .contains("names the grid :T32,32")
    );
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

#[test]
fn the_default_rule_is_the_four_rules_of_tick() {
    assert_eq!(
        Rule::default(),
        gol_core::LifeLike::from_fn(gol_core::tick_cell).into()
    );
}
