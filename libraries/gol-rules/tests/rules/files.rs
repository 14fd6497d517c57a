//! Rule files: what a table or a tree means, and the line and cause of each refusal.

use gol_core::{Orientation, Rule};

/// From a table's own order, the cell and then its neighbours clockwise from the north.
fn next(table: &str, cells: &[u8]) -> u8 {
    let places: &[usize] = if cells.len() == 5 {
        &[4, 1, 5, 7, 3]
    } else {
        &[4, 1, 2, 5, 8, 7, 6, 3, 0]
    };
    let mut all = [0; 9];
    places
        .iter()
        .zip(cells)
        .for_each(|(&place, &state)| all[place] = state);
    Rule::from_rule_file("Test", table)
        .unwrap_or_else(|error| panic!("{error}"))
        .as_transition()
        .unwrap()
        .next(all)
}

const START: &str = "n_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

/// Each is what Golly does.
#[test]
fn a_table_means_what_it_does_in_golly() {
    for (lines, cells, expected) in [
        ("0,1,2,0,0,3", [0, 0, 1, 2, 0], 3),
        ("0,1,2,0,0,3", [0, 2, 1, 0, 0], 0),
        ("012003 # one digit for each", [0, 1, 2, 0, 0], 3),
        ("0 1 2 0 0 3 and more", [0, 1, 2, 0, 0], 3),
        ("0,1,0,0,0,2\n0,1,0,0,0,3", [0, 1, 0, 0, 0], 2),
        ("1,1,0,0,0,2", [3, 1, 0, 0, 0], 3),
        ("var a={1,2}\n0,a,0,a,0,3", [0, 1, 0, 2, 0], 0),
        ("var a={1,2}\nvar b={a}\n0,a,0,b,0,b", [0, 1, 0, 1, 0], 1),
        ("var a={1,2}\nvar b={1,2}\n3,a,a,b,b,a", [3, 1, 1, 2, 2], 2),
        ("var a={2,1}\nvar b={2,1}\n3,a,a,b,b,a", [3, 1, 1, 2, 2], 1),
        ("var a{1,2}\n0,a,0,0,0,a", [0, 2, 0, 0, 0], 2),
        ("var 1={2,3}\n0,1,0,0,0,1", [0, 3, 0, 0, 0], 3),
        (
            "var a={1}\n0,a,0,0,0,a\nvar a={2}\n0,a,0,0,0,3",
            [0, 2, 0, 0, 0],
            3,
        ),
        (
            "neighborhood:Moore\nneighborhood:vonNeumann\n010003\nneighborhood:vonNeumann",
            [0, 1, 0, 0, 0],
            3,
        ),
        ("0,1,0,0,0,3,0", [0, 1, 0, 0, 0], 3),
        ("0,1,0,0,0,3 where a=b", [0, 1, 0, 0, 0], 3),
        ("0,1,2,0,0,3\nsymmetries:none", [0, 0, 1, 2, 0], 0),
    ] {
        assert_eq!(
            next(&format!("{START}{lines}"), &cells),
            expected,
            "{lines}"
        );
    }
}

/// Written out, this would be more than 10^20 transitions.
#[test]
fn permute_with_many_variables_is_never_expanded() {
    let all = Vec::from_iter((0..=255).map(|state: u8| state.to_string())).join(",");
    let variables = String::from_iter(('a'..='h').map(|name| format!("var {name}={{{all}}}\n")));
    let table = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}0,a,a,a,b,b,c,d,e,a"
    );
    assert_eq!(next(&table, &[0, 9, 200, 7, 200, 9, 1, 200, 2]), 200);
    assert_eq!(next(&table, &[0, 9, 200, 7, 200, 8, 1, 200, 2]), 0);
}

#[test]
fn colours_come_from_the_file_over_the_usual_ones() {
    let colours = |name, text: &str| Rule::from_rule_file(name, text).unwrap().colours().unwrap();
    let grey = [48; 3];
    let red = [255, 0, 0];
    let yellow = [255, 255, 0];
    assert_eq!(colours("Test", START), [grey, red, [255, 127, 0], yellow]);
    let painted = format!(
        "@RULE Test\n@COLORS\n0 0 0 200 100 0\n0 1 2 3 dark\n9 9 9 9\nWords\n@TABLE\n{START}"
    );
    assert_eq!(
        colours("Test", &painted),
        [[1, 2, 3], [0; 3], [100, 50, 0], [200, 100, 0]]
    );
    assert_eq!(
        colours("WireWorld", "@RULE WireWorld\n@COLORS\n3 7 7 256")[2..],
        [[255; 3], [7, 7, 255]]
    );
    assert_eq!(
        "R2,C3,M0,S1..2,B3..4,NM"
            .parse::<Rule>()
            .unwrap()
            .colours()
            .unwrap(),
        [grey, yellow, red]
    );
    assert_eq!(Rule::default().colours(), None);
    let painted = Rule::from_rule_file("HighLife", "@COLORS\n1 1 2 3").unwrap();
    assert_eq!(
        painted
            .turned(Orientation::FLIP_X)
            .unwrap()
            .colours()
            .unwrap()[1],
        [1, 2, 3]
    );
    for (rule, states) in [
        ("JvN29", 29),
        ("Nobili32", 32),
        ("Hutton32", 32),
        ("LifeSuper", 26),
        ("/2/256", 256),
    ] {
        assert_eq!(
            rule.parse::<Rule>().unwrap().colours().unwrap().len(),
            states
        );
    }
}

#[test]
fn a_file_of_two_states_has_a_table_and_keeps_its_name() {
    let text = "n_states:2\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1}\nvar b={a}\nvar c={a}\nvar d={a}\n\
                var e={a}\nvar f={a}\nvar g={a}\nvar h={a}\n0,1,1,1,0,0,0,0,0,1\n1,1,1,a,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0";
    let rule = Rule::from_rule_file("Mine", text).unwrap();
    assert_eq!(
        (rule.as_table(), rule.to_string()),
        (Rule::default().as_table(), "Mine".into())
    );
    assert_eq!(
        Rule::from_rule_file("Mine", rule.rule_file().unwrap()),
        Ok(rule)
    );
}

#[test]
fn a_second_rule_in_the_text_is_no_part_of_the_first() {
    let first = format!("@RULE Test\n@TABLE\n{START}");
    let rule = Rule::from_rule_file(
        "Test",
        &format!("{first} @RULE Other\nWords\n@COLORS\n1 2 3 4"),
    )
    .unwrap();
    assert_eq!(
        (rule.rule_file(), rule.colours().unwrap()[1]),
        (Some(&first[..]), [255, 0, 0])
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    let tree =
        "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3";
    assert!(Rule::from_rule_file("Test", tree).is_ok());
    for (text, line, cause) in [
        (
            format!("{START}0,1,0,0,0"),
            4,
            "has 6 entries, and this has 5",
        ),
        (
            format!("{START}0,1,0,0,0,0,0,0,0,1"),
            4,
            "has 6 entries, and this has 10",
        ),
        (
            format!("{START}0100010000"),
            4,
            "has 6 entries, and this has 10",
        ),
        (
            format!("{START}010001\nneighborhood:Moore"),
            5,
            "cannot change",
        ),
        (format!("{START}01000"), 4, "state 1000"),
        (format!("@TABEL\n{START}"), 2, "no @TABLE or @TREE above"),
        (
            format!("{START}\n0,1,0,0,0,4"),
            5,
            "state 4, and the rule has only 4",
        ),
        (
            format!("{START}0,x,0,0,0,1"),
            4,
            "\"x\" is neither a state nor a variable",
        ),
        (
            format!("{START}var a={{1,2}}\n0,1,0,0,0,a"),
            5,
            "not among the inputs",
        ),
        (format!("{START}var a={{}}"), 4, "var a={0,1,2}"),
        (format!("{START}010001\nn_states:3"), 5, "cannot change"),
        (
            START.replace("rotate4", "rotate8"),
            3,
            "not a symmetry of vonNeumann",
        ),
        (
            START.replace("vonNeumann", "Margolus"),
            2,
            "not vonNeumann, Moore",
        ),
        (START.replace(":4", ":257"), 1, "from 2 to 256 states"),
        (
            "@RULE Test\n@TABLE\nn_states:2\n010001".into(),
            4,
            "needs a line neighborhood:",
        ),
        (
            format!("@TABLE\n{START}@COLORS\n1 257 0 0"),
            6,
            "from 0 to 255",
        ),
        (
            "@RULE Test\n@COLORS\n1 0 0 0".into(),
            1,
            "no @TABLE or @TREE",
        ),
        (
            format!("{START}{}", "010001\n".repeat(250_001)),
            250_004,
            "250,000",
        ),
        (tree.replace("=5", "=99999999999"), 4, "the tree has 5"),
        (tree.replace("=4", "=6"), 3, "4 or 8 neighbours"),
        (tree.replace("1 0 1", "1 0 2"), 5, "state 2"),
        (
            tree.replace("2 0 0", "2 0 1"),
            6,
            "node 1 before it is defined",
        ),
        (
            tree.replace("4 2 2", "4 2 1"),
            8,
            "level 2, where 3 is needed",
        ),
        (tree.replace("3 1 1", "3 1"), 7, "2 entries"),
        (tree.replace("5 3 3", "4 2 2"), 9, "the root"),
        (tree.replace("num_nodes=5\n", ""), 4, "needs num_nodes="),
    ] {
        let error = Rule::from_rule_file("Test", &text).expect_err(cause);
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{error}"
        );
    }
    assert!(Rule::from_rule_file("Two\nlines", START).is_err());
    assert!(
        Rule::from_rule_file("Test", &" ".repeat((16 << 20) + 1))
            .unwrap_err()
            .to_string()
            .contains("16 MiB")
    );
}

#[test]
fn a_rule_file_is_kept_by_the_turns_that_do_not_change_it() {
    let table = |states: u32, symmetries: &str, rows: &str| {
        let text = format!(
            "@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:{symmetries}\n{rows}"
        );
        let rule = Rule::from_rule_file("Test", &text).unwrap();
        Vec::from_iter(
            Orientation::ALL
                .into_iter()
                .filter(|&turn| rule.turned(turn).is_some_and(|other| other == rule)),
        )
    };
    // A cell is born with a 1 to its north and a 2 to its east, or with a 1 to its north alone.
    assert_eq!(table(200, "rotate4", "0,1,2,0,0,1"), Orientation::ALL[..4]);
    assert_eq!(
        table(200, "rotate4reflect", "0,1,2,0,0,1"),
        Orientation::ALL
    );
    assert_eq!(
        table(3, "none", "0,1,0,0,0,1"),
        [Orientation::UPRIGHT, Orientation::FLIP_X]
    );
    assert_eq!(table(3, "rotate4", "0,1,0,0,0,1"), Orientation::ALL);
}

#[test]
fn a_tree_asks_about_the_cells_in_gollys_order() {
    // Its answer is the state of the cell that it asks about at this level.
    let tree = |neighbours: usize, level: usize| {
        let mut nodes = vec![if level == 1 {
            "1 0 1".to_owned()
        } else {
            "1 0 0\n1 1 1".into()
        }];
        for above in 2..=neighbours + 1 {
            let last = nodes.join("\n").lines().count() - 1;
            nodes.push(match above.cmp(&level) {
                std::cmp::Ordering::Less => {
                    format!("{above} {0} {0}\n{above} {last} {last}", last - 1)
                }
                std::cmp::Ordering::Equal => format!("{above} {} {last}", last - 1),
                std::cmp::Ordering::Greater => format!("{above} {last} {last}"),
            });
        }
        let nodes = nodes.join("\n");
        // As in the older files, it has no heading.
        format!(
            "num_states=2\nnum_neighbors={neighbours}\nnum_nodes={}\n{nodes}",
            nodes.lines().count()
        )
    };
    // From the root down: NW, NE, SW and SE if there are eight, and then N, W, E, S and the cell.
    for (places, mask) in [
        (&[1, 3, 5, 7, 4][..], 0b010_101_010),
        (&[0, 2, 6, 8, 1, 3, 5, 7, 4], 0b111_101_111),
    ] {
        for (&place, level) in places.iter().rev().zip(1..) {
            let rule = Rule::from_rule_file("Test", &tree(places.len() - 1, level))
                .unwrap()
                .as_transition()
                .unwrap();
            let lit =
                (0..9).filter(|&one| rule.next(std::array::from_fn(|at| u8::from(at == one))) == 1);
            assert_eq!(
                (Vec::from_iter(lit), rule.neighbours()),
                (vec![place], mask)
            );
        }
    }
}

#[test]
fn a_name_has_up_to_200_bytes_and_a_file_up_to_16_mib() {
    let is_taken = |name: &str| Rule::from_rule_file(name, START).is_ok();
    assert!(is_taken(&"x".repeat(200)) && !is_taken(&"x".repeat(201)));
    assert!(
        !["", "two words", "a:b", "bell\u{7}"]
            .into_iter()
            .any(is_taken)
    );
    assert!(
        Rule::from_rule_file(
            "Test",
            &format!("{START}#{}", "x".repeat((16 << 20) - START.len() - 1))
        )
        .is_ok()
    );
}

/// The transition has a 1 to the north, and a 2 next clockwise. Each pair of digits is where the
/// two may be, counted clockwise from the north.
#[test]
fn each_symmetry_has_its_rotations_and_reflections() {
    for (symmetry, expected) in [
        ("none", "01"),
        ("reflect_horizontal", "01 07"),
        ("rotate4", "01 23 45 67"),
        ("rotate4reflect", "01 07 21 23 43 45 65 67"),
        ("rotate8", "01 12 23 34 45 56 67 70"),
    ] {
        let table =
            format!("n_states:4\nneighborhood:Moore\nsymmetries:{symmetry}\n0,1,2,0,0,0,0,0,0,3");
        let matches = |&(one, two): &(usize, usize)| {
            let mut cells = [0; 9];
            (cells[1 + one], cells[1 + two]) = (1, 2);
            next(&table, &cells) == 3
        };
        let found = (0..64)
            .map(|pair| (pair / 8, pair % 8))
            .filter(matches)
            .map(|(one, two)| format!("{one}{two}"));
        assert_eq!(Vec::from_iter(found).join(" "), expected, "{symmetry}");
    }
}
