//! Fuzzes the reading of zip files. Any zip file must be either rejected or read, without a panic.
//!
//! A fuzzer would seldom get a zip file's checksums right. So each input is tried twice: as a whole
//! zip file, and as the contents of the files inside a valid one.
#![no_main]

use std::hint::black_box;
use std::io::{Cursor, Write};

use gol_core::Control;
use gol_formats::Reader;
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

/// A low limit, so that an input that describes a huge pattern is rejected quickly.
const MEMORY_LIMIT_BYTES: u64 = 1 << 20;

/// A pattern, and the two kinds of file in which the reader may look for its rule.
const FILE_NAMES: [&str; 3] = ["pattern.rle", "Fuzzed.rule", "Fuzzed.table"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let valid_zip = zip_of_parts(bytes);
    let control = Control::new().with_memory_limit(MEMORY_LIMIT_BYTES);
    let reader = Reader::new().with_control(&control);
    for zip in [bytes, &valid_zip] {
        if let Err(error) = reader.read_bytes(zip) {
            // Formatting the error must not panic either.
            black_box(error.to_string());
        }
    }
});

/// Splits the input at its zero bytes, and zips the first three parts under the [`FILE_NAMES`].
fn zip_of_parts(bytes: &[u8]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let parts = bytes.split(|&byte| byte == 0);
    for (name, contents) in FILE_NAMES.iter().zip(parts) {
        writer.start_file(name, options).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
