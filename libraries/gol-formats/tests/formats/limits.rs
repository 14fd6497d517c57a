//! Reading and writing keep to their limits. A pattern that is too large is refused before it is
//! expanded, and a write that fails or is cancelled stops cleanly.

use std::error::Error;
use std::fs;
use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzEncoder;
use gol_core::{Control, Soup, Universe};
use gol_formats::{Format, PatternFile, Reader, Writer, replace_file};

use crate::{WRITABLE_FORMATS, read, written_as};

const MIB: u64 = 1 << 20;

/// A macrocell file of a solid square of alive cells, 2^`root_level` across.
///
/// Node 1 is a full leaf of 8x8 cells, which has level 3. Each later line makes a node of the next
/// level from four copies of the previous node: `4 1 1 1 1`, then `5 2 2 2 2`, and so on.
fn solid_square(root_level: u32) -> String {
    let full_leaf = "********$".repeat(8);
    let mut text = format!("[M2]\n{full_leaf}\n");
    for level in 4..=root_level {
        // The previous node's number is 1 at level 4, 2 at level 5, and so on.
        let previous = level - 3;
        text += &format!("{level} {previous} {previous} {previous} {previous}\n");
    }
    text
}

fn reader_with_memory_limit(bytes: u64) -> Reader {
    Reader::new().with_control(&Control::new().with_memory_limit(bytes))
}

#[test]
fn a_small_file_that_expands_past_the_limits_is_refused() {
    let enormous_run = b"999999999999999o!".to_vec();
    let enormous_square = solid_square(10_000).into_bytes();
    let mut gzipped_spaces = Vec::new();
    let spaces = io::repeat(b' ').take(20 * MIB);
    GzEncoder::new(spaces, Compression::fast())
        .read_to_end(&mut gzipped_spaces)
        .unwrap();

    let reader = reader_with_memory_limit(8 * MIB);
    for bytes in [enormous_run, gzipped_spaces, enormous_square] {
        assert!(reader.read_bytes(bytes).unwrap_err().is_limit());
    }
}

#[test]
fn an_endless_stream_is_refused() {
    let result = reader_with_memory_limit(8 * MIB).read(io::repeat(b'o'));
    assert!(result.unwrap_err().is_limit());
}

#[test]
fn a_long_run_is_refused_at_once_and_the_error_says_how_much_memory_it_needs() {
    // A row of 2^26 cells crosses 2^20 blocks of 64x64, and building a block takes 608 bytes.
    let result = reader_with_memory_limit(MIB).read_bytes("67108864o!");
    assert!(result.unwrap_err().to_string().contains("about 608 MiB"));
}

#[test]
fn a_huge_rectangle_with_few_cells_needs_little_memory() {
    let two_distant_cells = "x = 999999999999, y = 999999999999\no999999999999b999999999999$o!";
    let reader = reader_with_memory_limit(8 * MIB);
    let loaded = reader.read_bytes(two_distant_cells).unwrap();
    assert_eq!(loaded.file.universe.pattern().population(), 2u32.into());
}

#[test]
fn a_pattern_with_too_many_cells_to_list_is_written_only_as_macrocell() {
    // The square is 2^50 cells across, so it has 2^100 cells.
    let file = read(solid_square(50)).file;
    assert_eq!(file.universe.pattern().population(), (1u128 << 100).into());
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
    ] {
        let mut text = Vec::new();
        let error = Writer::new(format).write(&file, &mut text).unwrap_err();
        assert!(error.is_limit(), "{format}");
        assert!(text.is_empty(), "{format}");
    }
    assert_eq!(read(written_as(Format::Macrocell, &file)).file, file);
}

#[test]
fn the_limit_on_rle_depends_on_the_runs_and_not_on_the_population() {
    // Every write here fails quickly: either the pattern is refused, or the stream has no room.
    let error_for_level = |level| {
        let file = read(solid_square(level)).file;
        let full_stream: &mut [u8] = &mut [];
        let result = Writer::new(Format::Rle).write(&file, full_stream);
        result.unwrap_err().to_string()
    };

    // Each row of a solid square is one run, so this square has 2^32 cells but only 2^16 runs. It
    // is not refused, so its error lacks a refusal's advice to use `.mc`.
    let stream_error = error_for_level(16);
    assert!(!stream_error.contains(".mc"), "{stream_error}");
    // This square has few enough runs, but finding them would take too long.
    assert!(error_for_level(20).contains("2^26 blocks"));
    // This square has too many runs.
    assert!(error_for_level(40).contains("4 GiB"));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    let file_count = || folder.path().read_dir().unwrap().count();
    fs::write(&path, "old").unwrap();

    let result: io::Result<()> = replace_file(&path, |out| {
        // This is more than the writer's buffer holds, so some of it reaches the disk.
        out.write_all(&[b'o'; MIB as usize])?;
        assert_eq!(fs::read(&path)?, b"old");
        // The temporary file must be in the same folder, because a rename is atomic only within
        // one file system.
        assert_eq!(file_count(), 2);
        Err(io::ErrorKind::StorageFull.into())
    });

    assert!(result.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(file_count(), 1);
}

/// Two copies of a large random pattern, one above the other.
///
/// The offset of 1,608 rows is a multiple of 8 but not of 64. So the copies have the same 8x8
/// leaves in a macrocell file, although they share none of the 64x64 blocks in which a pattern is
/// stored.
fn two_copies_of_a_soup() -> PatternFile {
    let control = Control::new();
    let upper = Soup::new(1500, 1500).to_pattern(&control).unwrap();
    let lower = upper.shifted(0, 1608, &control).unwrap();
    let both = upper.union(&lower, &control).unwrap();
    PatternFile::from(Universe::new(both))
}

#[test]
fn a_writer_with_little_memory_writes_the_same_cells() {
    let file = two_copies_of_a_soup();
    let tiny_limit = Control::new().with_memory_limit(1);
    for format in [Format::Rle, Format::Macrocell] {
        let normal_text = written_as(format, &file);
        let mut low_memory_text = Vec::new();
        let writer = Writer::new(format).with_control(&tiny_limit);
        writer.write(&file, &mut low_memory_text).unwrap();

        // With little memory, the macrocell writer forgets leaves and writes them again.
        let is_longer = low_memory_text.len() > normal_text.len();
        assert_eq!(is_longer, format == Format::Macrocell);
        // `assert_eq!` would print millions of cells if it failed.
        assert!(read(low_memory_text).file == file);
    }
}

#[test]
fn a_cancelled_write_stops_in_every_format() {
    let file = read("3o!").file;
    let cancelled = Control::new().with_stop_when(|| true);
    for format in WRITABLE_FORMATS {
        let writer = Writer::new(format).with_control(&cancelled);
        let error = writer.write(&file, io::sink()).unwrap_err();
        let source = error.source().unwrap().downcast_ref();
        assert!(matches!(source, Some(gol_core::Error::Cancelled)));
    }
}
