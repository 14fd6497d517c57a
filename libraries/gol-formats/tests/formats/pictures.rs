//! Pictures drawn with any two usual symbols.

use gol::{Reader, Simulation, Warning};

use crate::read;

const GLIDER: &str = ".O.\n..O\nOOO\n";

fn drawn(alive: char, dead: char, between: &str) -> String {
    let row = |row: &str| {
        Vec::from_iter(
            row.chars()
                .map(|cell| if cell == 'O' { alive } else { dead }.to_string()),
        )
    };
    GLIDER
        .lines()
        .map(|line| row(line).join(between) + "\n")
        .collect()
}

#[test]
fn any_pair_of_symbols_draws_the_same_glider() {
    for (alive, dead) in "#xX1*O@"
        .chars()
        .flat_map(|alive| ".0-_ ".chars().map(move |dead| (alive, dead)))
    {
        let picture = drawn(alive, dead, "");
        let mut texts = vec![
            format!("!Name: glider\n{picture}"),
            format!("My glider\n\n{picture}\nHave fun.\n"),
            picture,
        ];
        texts.extend(
            [" ", ",", ", ", ";", "\t"]
                .iter()
                .filter(|_| dead != ' ')
                .map(|between| drawn(alive, dead, between)),
        );
        for text in texts {
            let loaded = read(&text);
            assert_eq!(
                (loaded.file.universe.pattern().to_string(), loaded.warnings),
                (GLIDER.into(), vec![]),
                "{text}"
            );
        }
    }
}

#[test]
fn rows_of_hashes_are_cells_and_banners_of_them_are_not() {
    for (text, cells) in [
        ("##..\n##..\n....\n....\n", "OO\nOO\n"),
        ("##\n##\n..\n", "OO\nOO\n"),
        ("###", "OOO\n"),
        ("# A glider\n###\n#..\n.#.\n", "OOO\nO..\n.O.\n"),
        (
            "##########\n# A glider\n##########\n.O.\n..O\nOOO\n",
            GLIDER,
        ),
        (
            "##########\n# A glider\n##########\n.x.\n..x\nxxx\n",
            GLIDER,
        ),
        ("##########\n#--------#\nbo$2bo$3o!\n", GLIDER),
        ("0,1,0\n\n0,0,1\n,,\n1,1,1\n", GLIDER),
        ("Glider\n------\n O\n  O\nOOO\n\n--\nBob\n", GLIDER),
        ("Glider\n------\n X\n  X\nXXX\n\n...\n", GLIDER),
        ("oo*o\nooo*\no***\n", GLIDER),
        ("#-------\n#-------\nxq4_456\n", GLIDER),
        ("#######\n#     #\n#######\n3o!\n", "OOO\n"),
        ("OO\nOO\n\nxoxo\n", "OO\nOO\n"),
        ("1\n\n0 0\n0 1\n1 0\n1 1\n", "OO\nOO\n"),
        ("0 1\n1 0\n1 1\n", ".O\nOO\n"),
    ] {
        assert_eq!(
            read(text).file.universe.pattern().to_string(),
            cells,
            "{text}"
        );
    }
}

#[test]
fn a_picture_of_hashes_is_centred_on_its_grid() {
    let picture = "#..#..\n.##..#\n#...#.\n..##..\n.#..##\n##.#..\n";
    let file = Reader::new()
        .with_rule("B3/S23:P6,6".parse().unwrap())
        .read_bytes(picture)
        .unwrap()
        .file;
    let mut simulation = Simulation::new(file).unwrap();
    simulation.advance(4).unwrap();
    assert_eq!(simulation.population().unwrap(), 10u32.into());
}

#[test]
fn noughts_are_dead_beside_crosses_and_the_user_is_told() {
    let loaded = read(drawn('X', 'O', ""));
    assert_eq!(loaded.file.universe.pattern().to_string(), GLIDER);
    assert!(
        matches!(&loaded.warnings[..], [Warning::Guessed { reading, .. }] if reading.contains("O as dead"))
    );
}

/// With a pass over the text for each row, this would never end.
#[test]
fn a_tall_picture_of_one_symbol_is_read() {
    for row in ["O\n", "#\n", "111\n"] {
        let population = read(format!("!Name: line\n{}", row.repeat(200_000)))
            .file
            .universe
            .pattern()
            .population();
        assert_eq!(population, (200_000 * (row.len() - 1)).into());
    }
}
