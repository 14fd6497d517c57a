//! Sample texts for the tests of how a pattern's rule file is found.
//!
//! A rule file is a text that defines a rule. The sample pattern needs the rule `Mine-1`, which is
//! not built in. A test may make several files for that rule, each with a different number of
//! states. The loaded rule's number of states then shows which file was used.

use std::io::{Cursor, Write};

use gol_formats::Loaded;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A pattern of four lines, whose two cells have the states 1 and 2.
pub(crate) const PATTERN: &str = "\
#CXRLE Pos=5,6
#N Dot
x = 2, y = 1, rule = Mine-1
AB!
";

/// A rule file of ten lines for `Mine-1`. Its description looks like an RLE header, and must not be
/// read as one.
pub(crate) fn rule_with_states(state_count: u16) -> String {
    let table = table_with_states(state_count);
    format!(
        "@RULE Mine-1\n\
         It has x = 3, y = 3 in its words.\n\
         \n\
         @TABLE\n\
         {table}"
    )
}

/// A table of transitions that uses the states 0 to 2. On its own, this is a `.table` file, the
/// older form of a rule file. It has a comment, and writes one transition with commas and the other
/// with spaces.
pub(crate) fn table_with_states(state_count: u16) -> String {
    format!(
        "n_states:{state_count}\n\
         neighborhood:vonNeumann\n\
         symmetries:none\n\
         # A comment.\n\
         0,0,0,0,2,2\n\
         0 1 0 1 0 1\n"
    )
}

pub(crate) fn state_count(loaded: &Loaded) -> u16 {
    loaded.file.universe.rule().number_of_states()
}

/// The bytes of a zip file. Each member is given as its name and its text.
pub(crate) fn zip_of(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
