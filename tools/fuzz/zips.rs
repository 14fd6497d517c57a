//! Any zip file is refused or read, with no panic. The bytes are tried as a zip file, and as the
//! members of a sound one, whose checksums a fuzzer would seldom get right.
#![no_main]

use std::io::{Cursor, Write};

use gol_core::Control;
use gol_formats::Reader;
use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut sound = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, member) in ["pattern.rle", "Fuzzed.rule", "Fuzzed.table"]
        .iter()
        .zip(bytes.split(|&byte| byte == 0))
    {
        sound
            .start_file(
                name,
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        sound.write_all(member).unwrap();
    }
    let reader = Reader::new().with_control(&Control::new().with_memory_limit(1 << 20));
    for zip in [bytes, &sound.finish().unwrap().into_inner()] {
        if let Err(error) = reader.read_bytes(zip) {
            std::hint::black_box(error.to_string());
        }
    }
});
