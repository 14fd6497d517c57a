//! Reads a zip file that holds a pattern, and perhaps the rule files that the pattern needs.
//!
//! A *member* is a file within the zip file. Members are read into memory, and only when they are
//! needed.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::{Cursor, Read};

use gol_core::Control;
use memchr::memmem;
use zip::ZipArchive;

use super::input;
use crate::FileError;

/// The first bytes of a zip file that has members.
const MEMBER_MAGIC: &[u8] = b"PK\x03\x04";
/// The first bytes of a zip file that has no members.
const EMPTY_ZIP_MAGIC: &[u8] = b"PK\x05\x06";
/// The first bytes of each entry in a zip file's directory, which lists the members.
const DIRECTORY_ENTRY_MAGIC: &[u8] = b"PK\x01\x02";

/// A zip file with more members is refused before its directory is read, which bounds the time and
/// the memory that reading the directory takes.
const MAX_MEMBERS: usize = 10_000;
/// A rough estimate of the memory that one entry of the directory takes, once it is read.
const BYTES_PER_DIRECTORY_ENTRY: usize = 1024;
/// The most patterns that an error message lists, so that the message stays readable.
const MAX_LISTED_PATTERNS: usize = 20;

/// A member with one of these extensions is a pattern.
const PATTERN_EXTENSIONS: [&str; 7] = ["rle", "mc", "mcl", "lif", "life", "l106", "cells"];
/// A member with this extension may be a pattern or notes, so it counts as a pattern only if no
/// member has one of the [`PATTERN_EXTENSIONS`].
const TEXT_EXTENSION: &str = "txt";

pub(super) struct ZipFile<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The members that are not hidden.
    entries: Vec<Entry>,
    /// The path of the pattern, which is empty until the pattern has been read.
    pattern_path: String,
}

/// A member as the zip file's directory lists it.
#[derive(Clone)]
struct Entry {
    /// The entry's index in the archive.
    index: usize,
    /// The path within the zip file, with `/` between folders.
    path: String,
}

/// A member that has been read.
pub(super) struct Member {
    /// The path within the zip file.
    pub(super) path: String,
    pub(super) bytes: Vec<u8>,
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(MEMBER_MAGIC) || bytes.starts_with(EMPTY_ZIP_MAGIC)
}

impl<'a> ZipFile<'a> {
    pub(super) fn open(bytes: &'a [u8], control: &Control) -> Result<Self, FileError> {
        // The entries are counted by their first bytes, so that the limits are checked before the
        // directory is read.
        let entry_starts = memmem::find_iter(bytes, DIRECTORY_ENTRY_MAGIC);
        // Counting stops at one more than the limit, which is enough to refuse the file.
        let entry_count = entry_starts.take(MAX_MEMBERS + 1).count();
        if entry_count > MAX_MEMBERS {
            return Err(FileError::too_large(
                "the zip file has more than 10,000 members, which is the limit",
            ));
        }
        control.check_memory(entry_count * BYTES_PER_DIRECTORY_ENTRY)?;

        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged_zip_error)?;
        let mut entries = Vec::new();
        for (index, name) in archive.file_names().enumerate() {
            let path = name.replace('\\', "/");
            let entry = Entry { index, path };
            if !entry.is_hidden() {
                entries.push(entry);
            }
        }
        Ok(Self {
            archive,
            entries,
            pattern_path: String::new(),
        })
    }

    /// Reads the member at `wanted_path`, or the only pattern if no path is given.
    pub(super) fn read_pattern(
        &mut self,
        wanted_path: Option<&str>,
        control: &Control,
    ) -> Result<Member, FileError> {
        let Entry { index, path } = match wanted_path {
            Some(wanted_path) => self.entry_at(wanted_path)?.clone(),
            None => self.only_pattern()?.clone(),
        };
        let no_further_limit = |_size| Ok(());
        let bytes = self
            .decompress(index, no_further_limit, control)
            .map_err(|error| error.in_member(&path))?;
        self.pattern_path.clone_from(&path);
        Ok(Member { path, bytes })
    }

    /// Reads the rule file with this name. If several folders have one, the nearest to the pattern
    /// is chosen.
    pub(super) fn read_rule_file(
        &mut self,
        file_name: &str,
        control: &Control,
    ) -> Result<Option<Member>, FileError> {
        let nearest = self
            .entries
            .iter()
            .filter(|entry| entry.file_name() == file_name)
            .min_by_key(|entry| entry.distance_from(&self.pattern_path));
        let Some(Entry { index, path }) = nearest.cloned() else {
            return Ok(None);
        };
        let bytes = self
            .decompress(index, input::check_rule_file_size, control)
            .map_err(|error| error.in_member(&path))?;
        Ok(Some(Member { path, bytes }))
    }

    fn entry_at(&self, path: &str) -> Result<&Entry, FileError> {
        if let Some(entry) = self.entries.iter().find(|entry| entry.path == path) {
            return Ok(entry);
        }
        let list = list_for_message(&self.patterns());
        Err(FileError::invalid(format!(
            "the zip file has no member {path:?}. Its patterns are: {list}"
        )))
    }

    fn only_pattern(&self) -> Result<&Entry, FileError> {
        let patterns = self.patterns();
        match patterns[..] {
            [only] => Ok(only),
            [] => Err(FileError::invalid(
                "this is a zip archive or an office document, with no pattern file in it. \
                 Save the pattern as plain text",
            )),
            [first, ..] => {
                let count = patterns.len();
                let example = first.path.escape_debug();
                let list = list_for_message(&patterns);
                Err(FileError::invalid(format!(
                    "the zip file holds {count} patterns. Add one to the path, as in \
                     file.zip/{example}. They include {list}"
                )))
            }
        }
    }

    /// The members that seem to be patterns, by their extensions.
    fn patterns(&self) -> Vec<&Entry> {
        let patterns = self.entries_with_extension(&PATTERN_EXTENSIONS);
        if patterns.is_empty() {
            return self.entries_with_extension(&[TEXT_EXTENSION]);
        }
        patterns
    }

    fn entries_with_extension(&self, extensions: &[&str]) -> Vec<&Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.has_extension(extensions))
            .collect()
    }

    /// Decompresses a member. The size that the member claims must pass `check_claimed_size`, as
    /// well as the usual limits on a file's size. Reading stops just past the claimed size, so a
    /// false claim cannot fill memory.
    fn decompress(
        &mut self,
        index: usize,
        check_claimed_size: fn(u64) -> Result<(), FileError>,
        control: &Control,
    ) -> Result<Vec<u8>, FileError> {
        let member = self.archive.by_index(index).map_err(damaged_zip_error)?;
        let claimed_size = member.size();
        check_claimed_size(claimed_size)?;
        input::check_size(claimed_size, control)?;

        // One extra byte is enough to show that the member is longer than it claims.
        let stream = member.take(claimed_size + 1);
        let mut bytes = Vec::new();
        input::append_to_end(stream, &mut bytes, control, damaged_zip_error)?;
        if bytes.len() as u64 != claimed_size {
            return Err(damaged_zip_error(
                "a member is not of the size that it claims",
            ));
        }
        Ok(bytes)
    }
}

impl Entry {
    fn file_name(&self) -> &str {
        match self.path.rsplit_once('/') {
            Some((_folder, file_name)) => file_name,
            None => &self.path,
        }
    }

    /// Whether the member is a dot file, or is among the metadata that macOS adds.
    fn is_hidden(&self) -> bool {
        self.path.starts_with("__MACOSX/") || self.file_name().starts_with('.')
    }

    /// Whether the member has one of the extensions, ignoring letter case and a final `.gz`.
    fn has_extension(&self, extensions: &[&str]) -> bool {
        let path = self.path.to_ascii_lowercase();
        match path.trim_end_matches(".gz").rsplit_once('.') {
            Some((_stem, extension)) => extensions.contains(&extension),
            None => false,
        }
    }

    /// A sort key that is smaller for a member that is nearer to `other_path`. The nearest member
    /// shares the most folders with that path. In a tie, the less deeply nested member is nearer.
    fn distance_from(&self, other_path: &str) -> (Reverse<usize>, usize) {
        let component_pairs = self.path.split('/').zip(other_path.split('/'));
        let shared_count = component_pairs.take_while(|(a, b)| a == b).count();
        let depth = self.path.matches('/').count();
        (Reverse(shared_count), depth)
    }
}

/// The first few paths, in quotation marks and separated by commas.
fn list_for_message(entries: &[&Entry]) -> String {
    let quoted_paths: Vec<String> = entries
        .iter()
        .take(MAX_LISTED_PATTERNS)
        .map(|entry| format!("{:?}", entry.path))
        .collect();
    quoted_paths.join(", ")
}

fn damaged_zip_error(cause: impl Display) -> FileError {
    FileError::invalid(format!(
        "the zip file is damaged, or cannot be read ({cause}). Download it again, or unpack it"
    ))
}
