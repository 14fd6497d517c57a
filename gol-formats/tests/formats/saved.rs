//! Files that released versions wrote. Every later version must open them, so never change one.

use gol_core::{Coordinate, Pattern};
use gol_formats::Reader;

use crate::path_of;

#[test]
fn each_saved_file_opens_whole() {
    let glider =
        Pattern::from_cells([(-4, 7), (-3, 8), (-5, 9), (-4, 9), (-3, 9)].map(Coordinate::from), &Default::default());
    let glider = glider.unwrap();
    for (extension, has_remarks, has_setting, generation) in [
        ("rle", true, true, 12u32),
        ("mc", true, true, 12),
        ("mc.gz", true, true, 12),
        ("lif", true, true, 0),
        ("l106", false, true, 0),
        ("cells", true, false, 0),
    ] {
        let file = Reader::new().open(path_of(&format!("saved/glider.{extension}"))).unwrap().file;
        assert_eq!(file.universe.pattern().to_string(), glider.to_string(), "{extension}");
        assert_eq!(*file.universe.generation(), generation.into(), "{extension}");
        if has_setting {
            assert_eq!(*file.universe.pattern(), glider, "{extension}");
            assert_eq!(file.universe.rule_string().to_string(), "B36/S23:T40,30", "{extension}");
        }
        if has_remarks {
            assert_eq!((file.name.as_deref(), file.author.as_deref()), (Some("Glider"), Some("Richard K. Guy")));
            assert_eq!(file.comments, ["The smallest spaceship."], "{extension}");
        }
    }
}
