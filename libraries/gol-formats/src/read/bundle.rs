//! A zip file that holds a pattern, and perhaps its rules. Members are read into memory, and only
//! when they are needed.

use std::cmp::Reverse;
use std::io::{Cursor, Read};

use gol_core::Control;
use zip::ZipArchive;

use super::decode;
use crate::FileError;

/// How a zip file starts: with a member, or with the end of an empty list of them.
const STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const MAX_MEMBERS: usize = 10_000;
/// The list of members takes up to this many times its size, once it is read.
const BYTES_PER_MEMBER: usize = 1024;
/// A member with one of the first is a pattern. One with the last may as well be notes, and is
/// taken only at need.
const EXTENSIONS: [&[&str]; 2] = [
    &["rle", "mc", "mcl", "lif", "life", "l106", "cells"],
    &["txt"],
];

pub(super) struct ZipFile<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The members that are files and are not hidden, each after its number.
    names: Vec<(usize, String)>,
    /// The name of the pattern that was read.
    chosen: String,
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    STARTS.iter().any(|start| bytes.starts_with(start))
}

fn damaged(error: impl std::fmt::Display) -> FileError {
    FileError::invalid(format!(
        "the zip file is damaged, or cannot be read ({error}). Download it again, or unpack it"
    ))
}

impl<'a> ZipFile<'a> {
    pub(super) fn open(bytes: &'a [u8], control: &Control) -> Result<Self, FileError> {
        // Each entry of the list starts with this, so they can be counted before the list is read.
        let members = memchr::memmem::find_iter(bytes, b"PK\x01\x02")
            .take(MAX_MEMBERS + 1)
            .count();
        if members > MAX_MEMBERS {
            return Err(FileError::too_large(
                "the zip file has more than 10,000 members, which is the limit",
            ));
        }
        control.check_memory(members * BYTES_PER_MEMBER)?;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = archive
            .file_names()
            .map(|name| name.replace('\\', "/"))
            .enumerate();
        let is_hidden =
            |name: &str| name.starts_with("__MACOSX/") || last_part(name).starts_with('.');
        Ok(Self {
            names: names.filter(|(_, name)| !is_hidden(name)).collect(),
            archive,
            chosen: String::new(),
        })
    }

    /// The name and the bytes of the member that is asked for, or else of the only pattern.
    pub(super) fn pattern(
        &mut self,
        wanted: Option<&str>,
        control: &Control,
    ) -> Result<(String, Vec<u8>), FileError> {
        let with_extension = |extensions: &[&str]| {
            let has_one = |(_, name): &&(usize, String)| {
                let name = name.to_ascii_lowercase();
                name.trim_end_matches(".gz")
                    .rsplit_once('.')
                    .is_some_and(|(_, end)| extensions.contains(&end))
            };
            Vec::from_iter(self.names.iter().filter(has_one))
        };
        let patterns = EXTENSIONS
            .map(with_extension)
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let list = Vec::from_iter(
            patterns
                .iter()
                .take(20)
                .map(|(_, name)| format!("{name:?}")),
        )
        .join(", ");
        let found = match (wanted, &patterns[..]) {
            (Some(wanted), _) => self
                .names
                .iter()
                .find(|(_, name)| name == wanted)
                .ok_or_else(|| {
                    format!("the zip file has no member {wanted:?}. Its patterns are: {list}")
                }),
            (None, &[only]) => Ok(only),
            (None, []) => Err(
                "this is a zip archive or an office document, with no pattern file in it. \
                               Save the pattern as plain text"
                    .into(),
            ),
            (None, several) => Err(format!(
                "the zip file holds {} patterns. Name one after it, as in file.zip/{}. They include {list}",
                several.len(),
                several[0].1.escape_debug()
            )),
        };
        let (number, name) = found.map_err(FileError::invalid)?.clone();
        let bytes = self
            .read(number, |_| Ok(()), control)
            .map_err(|error| error.in_member(&name))?;
        self.chosen.clone_from(&name);
        Ok((name, bytes))
    }

    /// The name and the bytes of the rule file of this name, in the folder that is nearest to the
    /// pattern's.
    pub(super) fn rule_file(
        &mut self,
        wanted: &str,
        control: &Control,
    ) -> Result<Option<(String, Vec<u8>)>, FileError> {
        let distance = |(_, name): &&(usize, String)| {
            let shared = name
                .split('/')
                .zip(self.chosen.split('/'))
                .take_while(|(one, other)| one == other)
                .count();
            (Reverse(shared), name.matches('/').count())
        };
        let found = self
            .names
            .iter()
            .filter(|(_, name)| last_part(name) == wanted)
            .min_by_key(distance)
            .cloned();
        let Some((number, name)) = found else {
            return Ok(None);
        };
        let bytes = self
            .read(number, decode::require_short, control)
            .map_err(|error| error.in_member(&name))?;
        Ok(Some((name, bytes)))
    }

    /// Nothing is expanded until the size that it claims is allowed, and nothing past that size.
    fn read(
        &mut self,
        number: usize,
        allow: fn(u64) -> Result<(), FileError>,
        control: &Control,
    ) -> Result<Vec<u8>, FileError> {
        let member = self.archive.by_index(number).map_err(damaged)?;
        let size = member.size();
        let mut bytes = Vec::new();
        allow(size)?;
        decode::check_size(size, control)?;
        decode::append(member.take(size + 1), &mut bytes, control, damaged)?;
        if bytes.len() as u64 == size {
            Ok(bytes)
        } else {
            Err(damaged("a member is not of the size that it claims"))
        }
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default()
}
