//! What is too large is refused before it is expanded.

use std::io::{self, Read};

use gol_core::Control;
use gol_formats::{Format, Reader, Writer};

use crate::read;

/// A macrocell file of a square full of alive cells, 2^`level` across.
fn full_square(level: u32) -> String {
    let branches =
        (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!(
        "[M2]\n{}\n{}",
        "********$".repeat(8),
        branches.collect::<String>()
    )
}

#[test]
fn a_small_file_cannot_claim_much_memory() {
    let reader = Reader::new().with_control(&Control::new().with_memory_limit(8 << 20));
    let mut blanks = Vec::new();
    flate2::read::GzEncoder::new(io::repeat(b' ').take(20 << 20), flate2::Compression::fast())
        .read_to_end(&mut blanks)
        .unwrap();
    for bytes in [
        b"999999999999999o!".to_vec(),
        blanks,
        full_square(10_000).into(),
    ] {
        assert!(
            reader
                .read_bytes(bytes)
                .is_err_and(|error| error.is_limit())
        );
    }
    assert!(
        reader
            .read(io::repeat(b'o'))
            .is_err_and(|error| error.is_limit())
    );
    let at_once = Reader::new()
        .with_control(&Control::new().with_memory_limit(1 << 20))
        .read_bytes("67108864o!");
    assert!(at_once.unwrap_err().to_string().contains("about 608 MiB"));
    let claimed = reader
        .read_bytes("x = 999999999999, y = 999999999999\no999999999999b999999999999$o!")
        .unwrap();
    assert_eq!(claimed.file.universe.pattern().population(), 2u32.into());
}

#[test]
fn more_cells_than_can_be_listed_are_written_only_as_a_tree() {
    let file = read(full_square(50)).file;
    assert_eq!(file.universe.pattern().population(), (1u128 << 100).into());
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
    ] {
        let mut text = Vec::new();
        assert!(
            Writer::new(format)
                .write(&file, &mut text)
                .is_err_and(|error| error.is_limit())
                && text.is_empty()
        );
    }
    let mut text = Vec::new();
    Writer::new(Format::Macrocell)
        .write(&file, &mut text)
        .unwrap();
    assert_eq!(read(text).file, file);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    std::fs::write(&path, "old").unwrap();
    let outcome = gol_formats::replace_file(&path, |out| {
        out.write_all(&[b'o'; 1 << 20])?;
        assert_eq!(std::fs::read(&path)?, b"old");
        assert_eq!(
            folder.path().read_dir()?.count(),
            2,
            "a rename is whole only within one file system"
        );
        Err::<(), io::Error>(io::ErrorKind::StorageFull.into())
    });
    assert!(outcome.is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_writer_with_little_memory_writes_the_same_cells() {
    let soup = gol_core::Soup::new(1500, 1500)
        .to_pattern(&Control::new())
        .unwrap();
    // Two equal halves that do not line up with the blocks, so that forgotten squares come again.
    let twice = soup.union(
        &soup.shifted(0, 1608, &Control::new()).unwrap(),
        &Control::new(),
    );
    let file = gol_core::Universe::new(twice.unwrap()).into();
    let tight = Control::new().with_memory_limit(1);
    for format in [Format::Rle, Format::Macrocell] {
        let mut roomy_text = Vec::new();
        let mut tight_text = Vec::new();
        Writer::new(format).write(&file, &mut roomy_text).unwrap();
        Writer::new(format)
            .with_control(&tight)
            .write(&file, &mut tight_text)
            .unwrap();
        assert_eq!(
            tight_text.len() > roomy_text.len(),
            format == Format::Macrocell
        );
        assert!(read(tight_text).file == file);
    }
}

#[test]
fn a_cancelled_write_stops_in_every_format() {
    let file = read("3o!").file;
    let cancelled = Control::new().with_stop_when(|| true);
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ] {
        let error = Writer::new(format)
            .with_control(&cancelled)
            .write(&file, io::sink())
            .unwrap_err();
        assert!(matches!(
            std::error::Error::source(&error).unwrap().downcast_ref(),
            Some(gol_core::Error::Cancelled)
        ));
    }
}
