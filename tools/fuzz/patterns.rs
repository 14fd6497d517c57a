//! Fuzzes the pattern reader. Any bytes must be either rejected or read, without a panic. A pattern
//! that was read must be the same after it has been written and read again.
#![no_main]

use std::hint::black_box;

use gol_core::Control;
use gol_formats::{Format, Reader, Writer};

/// A low limit, so that an input that describes a huge pattern is rejected quickly.
const MEMORY_LIMIT_BYTES: u64 = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let control = Control::new().with_memory_limit(MEMORY_LIMIT_BYTES);
    // This option depends on the input's length only so that both `true` and `false` are tested.
    let keeps_all_states = bytes.len().is_multiple_of(2);
    let unlimited_reader = Reader::new().with_all_states(keeps_all_states);
    let limited_reader = unlimited_reader.clone().with_control(&control);

    let original = match limited_reader.read_bytes(bytes) {
        Ok(loaded) => loaded.file,
        Err(error) => {
            // Formatting the error must not panic either.
            black_box(error.to_string());
            return;
        }
    };
    for format in [Format::Rle, Format::Macrocell] {
        let writer = Writer::new(format).with_control(&control);
        let mut written = Vec::new();
        if let Err(error) = writer.write(&original, &mut written) {
            let format_cannot_hold_rule = error.to_string().contains("would not read back");
            assert!(error.is_limit() || format_cannot_hold_rule);
            continue;
        }
        let reread = unlimited_reader.read_bytes(written).unwrap().file;
        assert_eq!(reread.universe, original.universe);
    }
}
