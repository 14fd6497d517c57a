//! From a pattern to bytes. Every writer streams, and first refuses what would plainly be too long.

mod golly;
mod life;
mod macrocell;
mod plaintext;
mod remarks;
mod rle;
mod runs;
mod shared;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use gol_core::{BigUint, Bounds, Control, Pattern, Rule, RuleString, Universe};

use crate::{FileError, Format, MAX_BYTES, PatternFile, Reader, Warning, replace_file};
use shared::{Out, check_length, needs_its_generation};

/// A writer may take this much beside the pattern, even if that fills the memory limit.
const MIN_ROOM: u64 = 2 << 20;

/// Writes a pattern in one [`Format`]. What it writes reads back with the same behaviour, in any
/// folder.
///
/// ```
/// use gol_core::Universe;
/// use gol_formats::{Format, Writer};
///
/// let blinker = Universe::new("OOO".parse()?).with_generation(7u32);
/// let mut text = Vec::new();
/// let warnings = Writer::new(Format::Life106).write(&blinker.into(), &mut text)?;
/// assert_eq!(text, b"#Life 1.06\n0 0\n1 0\n2 0\n");
/// assert!(warnings[0].to_string().contains("generation"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Writer {
    format: Format,
    gzip: bool,
    frame: Option<Bounds>,
    control: Control,
}

impl Writer {
    /// A writer of this format, uncompressed, within the default memory limit.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            gzip: false,
            frame: None,
            control: Control::new(),
        }
    }

    /// The writer that a file's extension asks for, as listed under [`Format`]. A further `.gz`
    /// compresses.
    ///
    /// # Errors
    /// If the extension is none of those.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let name = path.as_ref().to_string_lossy().to_ascii_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let format = match plain.rsplit_once('.').map(|(_, extension)| extension) {
            Some("rle") => Format::Rle,
            Some("cells" | "txt") => Format::Plaintext,
            Some("lif" | "life") => Format::Life105,
            Some("l106") => Format::Life106,
            Some("mc") => Format::Macrocell,
            _ => {
                let cause = "the extension names no format that can be written. Use .rle, .mc (macrocell), \
                             .cells (plaintext), .lif (Life 1.05) or .l106 (Life 1.06), and add .gz to compress";
                return Err(FileError::invalid(cause).in_file(path.as_ref()));
            }
        };
        Ok(Self::new(format).with_gzip(plain != name))
    }

    /// Compresses the output, or not.
    pub fn with_gzip(self, gzip: bool) -> Self {
        Self { gzip, ..self }
    }

    /// In RLE and plaintext, writes at least this rectangle, even where its edges are dead.
    pub fn with_frame(self, frame: Bounds) -> Self {
        Self {
            frame: Some(frame),
            ..self
        }
    }

    /// Keeps itself and the pattern to this control's memory limit, and stops when it is cancelled.
    pub fn with_control(self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self
        }
    }

    /// Writes a file, [whole or not at all](replace_file). Returns what the format could not hold,
    /// and what Golly would misread.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn save(
        &self,
        file: &PatternFile,
        path: impl AsRef<Path>,
    ) -> Result<Vec<Warning>, FileError> {
        replace_file(&path, |out| self.write(file, out))
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes to a stream. Returns what the format could not hold, and what Golly would misread.
    ///
    /// # Errors
    /// If the stream fails, the format is only read or cannot hold the rule, or the pattern is too
    /// large for it or for the memory limit.
    pub fn write(
        &self,
        file: &PatternFile,
        mut out: impl Write,
    ) -> Result<Vec<Warning>, FileError> {
        self.require_holds(&file.universe)?;
        let loses_rule_file =
            file.universe.rule().rule_file().is_some() && !self.holds_everything();
        let file = &file.clone().with_universe(self.as_written(&file.universe));
        let lost = if self.gzip {
            let mut nowhere = std::io::sink();
            let mut packed = GzEncoder::new(&mut out as &mut dyn Write, Compression::default());
            let written = self.write_text(file, &mut packed);
            // Dropping the encoder ends the stream, which would make part of a pattern look whole.
            if written.is_err() {
                *packed.get_mut() = &mut nowhere;
            }
            let lost = written?;
            packed.finish()?.flush()?;
            lost
        } else {
            self.write_text(file, &mut out)?
        };
        let mut lost: Vec<_> = lost
            .iter()
            .copied()
            .filter(|thing| self.has(file, thing))
            .collect();
        lost.extend(loses_rule_file.then_some("rule file"));
        let not_written = (!lost.is_empty()).then_some(Warning::NotWritten {
            format: self.format,
            lost,
        });
        let for_golly = golly::warning(
            &file.universe,
            self.frame_around(file).as_ref(),
            self.format,
        );
        Ok(not_written.into_iter().chain(for_golly).collect())
    }

    /// Tells before any long work whether a pattern would read back under the same rule, and on the
    /// same grid. That is tried on a pattern with no cells.
    ///
    /// # Errors
    /// If it would not.
    pub fn require_holds(&self, universe: &Universe) -> Result<(), FileError> {
        let format = self.format;
        let empty = self.as_written(&universe.with_pattern(Pattern::default())?);
        let rule = empty.rule_string();
        let states = rule.rule.number_of_states();
        if states > 2 && !self.holds_everything() {
            let cause = format!(
                "{format} holds only two states, and the rule {rule} has {states}. Use .rle or .mc"
            );
            return Err(FileError::invalid(cause));
        }
        if rule.rule.needs_its_file() && !self.holds_everything() {
            return Err(FileError::invalid(format!(
                "{format} has no place for the file of {rule}. Use .rle or .mc"
            )));
        }
        if rule == RuleString::default() {
            return Ok(());
        }
        let mut text = Vec::new();
        Self::new(format).write_text(&empty.into(), &mut text)?;
        let fault = match Reader::isolated()
            .read_bytes(text)
            .map(|loaded| loaded.file.universe.rule_string())
        {
            Ok(read) if read == rule => return Ok(()),
            Ok(read) if read.to_string() == rule.to_string() => {
                "its name would be taken for a built-in rule's".into()
            }
            Ok(read) => format!("it would be taken for {read}"),
            Err(error) => error.to_string(),
        };
        Err(FileError::invalid(format!(
            "the rule {rule} would not read back from {format}: {fault}"
        )))
    }

    /// Whether the format holds any number of states, a rule file and the generation.
    pub fn holds_everything(&self) -> bool {
        matches!(self.format, Format::Rle | Format::Macrocell)
    }

    /// Where a rule file has no place, its rule is spelt out in a notation, if one can say it.
    fn as_written(&self, universe: &Universe) -> Universe {
        match universe.rule().as_table() {
            Some(table) if universe.rule().needs_its_file() && !self.holds_everything() => universe
                .clone()
                .with_rule(Rule::from(table))
                .expect("both rules have two states"),
            _ => universe.clone(),
        }
    }

    /// Returns the kinds of thing that the format has no place for.
    fn write_text(
        &self,
        file: &PatternFile,
        out: &mut dyn Write,
    ) -> Result<&'static [&'static str], FileError> {
        let control = match file.universe.states().counted_in(&self.control) {
            control if control.memory_limit() < MIN_ROOM => control.with_memory_limit(MIN_ROOM),
            control => control,
        };
        let mut meter = Meter {
            out,
            bytes: 0,
            control: &control,
        };
        let outcome = self.write_format(
            file,
            &mut BufWriter::with_capacity(1 << 16, &mut meter),
            &control,
        );
        if outcome.is_err() {
            control.check_cancelled()?;
            check_length(&meter.bytes.into(), self.format)?;
        }
        outcome
    }

    fn write_format(
        &self,
        file: &PatternFile,
        out: &mut Out<'_>,
        control: &Control,
    ) -> Result<&'static [&'static str], FileError> {
        let lost: &[&str] = match self.format {
            Format::Rle => rle::write(file, self.frame_around(file), out, control).map(|()| &[])?,
            Format::Macrocell => macrocell::write(file, out, control).map(|()| &[])?,
            Format::Life105 => life::write_blocks(file, out, control).map(|()| &["generation"])?,
            Format::Life106 => life::write_cells(file, out, control)
                .map(|()| &["name", "author", "comments", "generation"])?,
            Format::Plaintext => plaintext::write(file, self.frame_around(file), out, control)
                .map(|()| &["position", "generation"])?,
            format @ (Format::MCell | Format::Apgcode) => {
                return Err(FileError::invalid(format!(
                    "the {format} format is read, but not written. Use RLE"
                )));
            }
        };
        out.flush()?;
        Ok(lost)
    }

    fn frame_around(&self, file: &PatternFile) -> Option<Bounds> {
        file.universe
            .pattern()
            .bounds()
            .into_iter()
            .chain(self.frame.clone())
            .reduce(Bounds::union)
    }

    fn has(&self, file: &PatternFile, thing: &str) -> bool {
        match thing {
            "name" => file.name.is_some(),
            "author" => file.author.is_some(),
            "comments" => !file.comments.is_empty(),
            "position" if plaintext::needs_its_place(&file.universe) => false,
            "position" => self
                .frame_around(file)
                .is_some_and(|frame| frame.top_left != Default::default()),
            _ if needs_its_generation(&file.universe) => false,
            _ if self.format == Format::Plaintext && plaintext::needs_its_place(&file.universe) => {
                false
            }
            _ => *file.universe.generation() != BigUint::ZERO,
        }
    }
}

/// Counts the bytes that pass, and fails when they are too many or the work is cancelled.
struct Meter<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
    control: &'a Control,
}

impl Write for Meter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.check_cancelled().map_err(io::Error::other)?;
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
