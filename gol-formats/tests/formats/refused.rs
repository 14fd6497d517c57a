//! What is broken is refused, with its place and cause.

use gol_formats::Reader;

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    let faults = [
        ("x = 3, y = 3\nbo$2b?o$3o!", (2, 6), "'?'"),
        ("#C é\r\nx = 3, y = 3\r\nbo$0bo$3o!", (3, 4), "count of 0"),
        ("x = 3, y = 3\nbo$2bo", (2, 7), "after 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$3", (2, 8), "middle of a run"),
        ("x = 3, y = 3\nA.B$C!", (2, 5), "state 3"),
        ("x = 3, y = 1\nA.B!", (2, 3), "state 2"),
        ("x = three, y = 3\n3o!", (1, 1), "header"),
        ("x = 3, y = 1, rule = W30\n3o!", (1, 22), "dimensional"),
        ("x = 3, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\n3o!", (1, 22), "Larger than Life"),
        ("#CXRLE Pos=5\nx = 3, y = 1\n3o!", (1, 12), "position"),
        ("x = 1, y = 1\n4611686018427387904b2o!", (2, 21), "too large"),
        ("x = 1, y = 1\no4611686018427387904$$o!", (2, 22), "too large"),
        ("!Name: row\n.O.\n..X\nOOO", (3, 3), "'X'"),
        ("!Name: joined\n.O. ..O OOO", (2, 4), "ambiguous"),
        ("Here: .O.\n..O\nOOO", (1, 7), "own line"),
        ("!Name: noted\n.O.\n..O\nOOO <- a glider", (4, 1), "own line"),
        ("rule = Blorp\nbo$2bo$3o!", (1, 8), "Blorp"),
        ("#Life 1.06\n0 0\n1\n2 2", (3, 1), "two whole numbers"),
        ("#Life 1.05\n#P 0 zero\n*", (2, 6), "coordinate"),
        ("[M2]\n*$\n5 1 0 0 0", (3, 3), "level 4 is needed"),
        ("[M2]\n........*$", (2, 9), "larger than 8x8"),
        ("[M2]\n$$$$$$$$*", (2, 9), "larger than 8x8"),
        ("[M2]\n*$\n4 1 0 0", (3, 1), "five numbers"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", (4, 4), "ends early"),
        ("#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L AB", (2, 7), "Generations"),
        ("#MCell 4\n#GAME Life\n#L AbA", (3, 5), "'b'"),
        ("[M2]\n*$\n4 x 0 0 0", (3, 3), "not a node number"),
        ("!Name: noted\n.O..OO..O x\n..O", (2, 10), "not a cell"),
        ("x = 3, y = 1\n[[ 2o$\n3o!", (2, 1), "'['"),
        ("xs5_33", (1, 1), "5 cells"),
        ("xq4_15y", (1, 1), "ends early"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", (1, 1), "hash"),
        ("Dear all,\nthe pattern is attached.", (1, 1), "no pattern"),
    ];
    for (text, (line, column), cause) in faults {
        let error = Reader::new().read_bytes(text).expect_err(text);
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{error}, in {text:?}");
        assert!(error.to_string().contains(cause) && !error.is_limit(), "{error}, in {text:?}");
    }
}

#[test]
fn no_part_of_a_gzip_file_is_taken_for_the_whole() {
    let whole = std::fs::read(crate::path_of("cases/read/far-apart.mc.gz")).unwrap();
    assert!((0..whole.len()).all(|length| Reader::new().read_bytes(&whole[..length]).is_err()));
}

#[test]
fn an_error_keeps_its_source_and_its_path() {
    let error = Reader::new().open("absent.rle").unwrap_err();
    let source = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<std::io::Error>());
    assert_eq!(source.map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
    assert_eq!(error.path(), Some("absent.rle".as_ref()));
}
