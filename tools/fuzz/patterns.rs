//! Any bytes are refused or read, and what is read survives being written.
#![no_main]

use gol_core::Control;
use gol_formats::{Format, Reader, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let control = Control::new().with_memory_limit(1 << 20);
    let reader = Reader::new().with_all_states(bytes.len().is_multiple_of(2));
    match reader.clone().with_control(&control).read_bytes(bytes) {
        Err(error) => drop(std::hint::black_box(error.to_string())),
        Ok(loaded) => {
            for format in [Format::Rle, Format::Macrocell] {
                let mut text = Vec::new();
                match Writer::new(format)
                    .with_control(&control)
                    .write(&loaded.file, &mut text)
                {
                    Ok(_) => assert_eq!(
                        reader.read_bytes(text).unwrap().file.universe,
                        loaded.file.universe
                    ),
                    Err(error) => assert!(
                        error.is_limit() || error.to_string().contains("would not read back")
                    ),
                }
            }
        }
    }
});
