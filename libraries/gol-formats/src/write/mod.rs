//! [`Writer`], which turns a pattern into the bytes of a file.
//!
//! Each format has its own module. They all write as they go, so the text is never held in memory.
//! A pattern that is plainly too large is refused before anything is written.
//!
//! A "rule file" is a text that defines a rule or gives it colours. Golly is the most widely used
//! Life program. `docs/formats.md` describes the formats.

mod golly;
mod life;
mod losses;
mod macrocell;
mod output;
mod placement;
mod plaintext;
mod remarks;
mod rle;
mod runs;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use gol_core::{Bounds, Control, Pattern, Rule, RuleString, Universe};

use crate::{FileError, Format, PatternFile, Reader, Warning, replace_file};
use losses::list_losses;
use output::{BUFFER_BYTES, BufferedOutput, LimitedStream, check_length};

/// The memory that a writer may always use, so that a pattern which fills the memory limit can
/// still be saved. A smaller value would make a writer fail or repeat its work sooner. A larger
/// value would let it go further past the limit.
const MIN_WORKING_MEMORY_BYTES: u64 = 2 << 20;

/// Writes patterns in one [`Format`]. A written pattern behaves the same when it is read back,
/// whichever rule files are in the folder where it is opened.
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
    /// A rectangle to write even where its edges are dead. See [`Writer::with_frame`].
    min_frame: Option<Bounds>,
    control: Control,
}

impl Writer {
    /// Makes a writer for this format, with no compression and the default memory limit.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            gzip: false,
            min_frame: None,
            control: Control::new(),
        }
    }

    /// Makes a writer for the format that the path's extension names, as listed under [`Format`]. A
    /// further `.gz`, as in `gun.rle.gz`, turns on compression.
    ///
    /// # Errors
    /// If the extension names no format that can be written.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let name = path.to_string_lossy().to_ascii_lowercase();
        let is_gzipped = name.ends_with(".gz");
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        let format = match extension {
            Some("rle") => Format::Rle,
            Some("cells" | "txt") => Format::Plaintext,
            Some("lif" | "life") => Format::Life105,
            Some("l106") => Format::Life106,
            Some("mc") => Format::Macrocell,
            _ => {
                let message = "the extension names no format that can be written. Use .rle, \
                               .mc (macrocell), .cells (plaintext), .lif (Life 1.05) or \
                               .l106 (Life 1.06), and add .gz to compress";
                return Err(FileError::invalid(message).in_file(path));
            }
        };
        Ok(Self::new(format).with_gzip(is_gzipped))
    }

    /// Sets whether the output is compressed with gzip.
    pub fn with_gzip(self, gzip: bool) -> Self {
        Self { gzip, ..self }
    }

    /// Makes RLE and plaintext cover at least this rectangle, even where its edges are dead.
    pub fn with_frame(self, frame: Bounds) -> Self {
        Self {
            min_frame: Some(frame),
            ..self
        }
    }

    /// Sets the control that can cancel the writer. The pattern and the writer's working memory
    /// must together fit in the control's memory limit.
    pub fn with_control(self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self
        }
    }

    /// Saves a file, [whole or not at all](replace_file). Returns warnings of what the format could
    /// not hold, and of what Golly would misread.
    ///
    /// # Errors
    /// The same as for [`write`](Self::write).
    pub fn save(
        &self,
        file: &PatternFile,
        path: impl AsRef<Path>,
    ) -> Result<Vec<Warning>, FileError> {
        let path = path.as_ref();
        replace_file(path, |out| self.write(file, out)).map_err(|error| error.in_file(path))
    }

    /// Writes to a stream. Returns warnings of what the format could not hold, and of what Golly
    /// would misread.
    ///
    /// # Errors
    /// - If the stream fails.
    /// - If the format can only be read, or cannot hold the rule.
    /// - If the pattern is too large for the format, or for the memory limit.
    pub fn write(
        &self,
        file: &PatternFile,
        mut out: impl Write,
    ) -> Result<Vec<Warning>, FileError> {
        self.require_round_trip(&file.universe)?;
        let written_universe = self.universe_to_write(&file.universe);
        let written_file = file.clone().with_universe(written_universe);
        if self.gzip {
            self.write_compressed(&written_file, &mut out)?;
        } else {
            self.write_uncompressed(&written_file, &mut out)?;
        }
        Ok(self.warnings(&written_file, file.universe.rule()))
    }

    /// Checks that this format can hold the universe's rule and grid, so that they would be read
    /// back unchanged. The check ignores the cells, so it is quick: call it before any long work.
    ///
    /// # Errors
    /// If the format cannot hold the rule or the grid.
    pub fn require_round_trip(&self, universe: &Universe) -> Result<(), FileError> {
        let format = self.format;
        let empty = universe.with_pattern(Pattern::default())?;
        let empty = self.universe_to_write(&empty);
        let rule_string = empty.rule_string();
        if !self.holds_everything() {
            let state_count = empty.rule().number_of_states();
            if state_count > 2 {
                return Err(FileError::invalid(format!(
                    "{format} holds only two states, and the rule {rule_string} has \
                     {state_count}. Use .rle or .mc"
                )));
            }
            if empty.rule().is_defined_by_file() {
                return Err(FileError::invalid(format!(
                    "{format} cannot hold the file that defines {rule_string}. Use .rle or .mc"
                )));
            }
        }
        // Every format holds Conway's rule on the unbounded plane.
        if rule_string == RuleString::default() {
            return Ok(());
        }
        check_rule_reads_back(empty, format)
    }

    /// Whether the format can hold any number of states, a rule file and the generation.
    pub fn holds_everything(&self) -> bool {
        matches!(self.format, Format::Rle | Format::Macrocell)
    }

    /// The universe as it will be written.
    ///
    /// Some formats have no place for a rule file. For those, a rule that is defined by a file is
    /// replaced with an equal rule that has a rule string, such as `B36/S23`, if there is one.
    fn universe_to_write(&self, universe: &Universe) -> Universe {
        let rule = universe.rule();
        let loses_definition = rule.is_defined_by_file() && !self.holds_everything();
        if loses_definition && let Some(table) = rule.as_table() {
            return universe
                .clone()
                .with_rule(Rule::from(table))
                .expect("both rules have two states");
        }
        universe.clone()
    }

    fn write_compressed(&self, file: &PatternFile, out: &mut dyn Write) -> Result<(), FileError> {
        let mut sink = io::sink();
        let mut encoder = GzEncoder::<&mut dyn Write>::new(out, Compression::default());
        if let Err(error) = self.write_uncompressed(file, &mut encoder) {
            // An encoder writes gzip's trailer when it is dropped, which would make part of a
            // pattern look whole. So the trailer is sent to the sink.
            *encoder.get_mut() = &mut sink;
            return Err(error);
        }
        encoder.finish()?.flush()?;
        Ok(())
    }

    /// Writes the text of the file, within the limits on memory and on the length of a file.
    fn write_uncompressed(&self, file: &PatternFile, out: &mut dyn Write) -> Result<(), FileError> {
        // The pattern counts against the memory limit, and the writer may use what is left.
        let mut control = self.control.counting(file.universe.states());
        if control.memory_left() < MIN_WORKING_MEMORY_BYTES {
            control = control.with_memory_limit(MIN_WORKING_MEMORY_BYTES);
        }

        let mut stream = LimitedStream::new(out, &control);
        let mut buffer: BufferedOutput<'_> = BufWriter::with_capacity(BUFFER_BYTES, &mut stream);
        let result = self.write_in_format(file, &mut buffer, &control);
        // The buffer borrows the stream, whose byte count is needed below.
        drop(buffer);

        // If the stream is cancelled or gets too long, all that it can return is an I/O error.
        // These checks replace that with the proper error.
        if result.is_err() {
            control.check_cancelled()?;
            check_length(&stream.byte_count().into(), self.format)?;
        }
        result
    }

    fn write_in_format(
        &self,
        file: &PatternFile,
        out: &mut BufferedOutput<'_>,
        control: &Control,
    ) -> Result<(), FileError> {
        match self.format {
            Format::Rle => rle::write(file, self.frame(file).as_ref(), out, control)?,
            Format::Plaintext => plaintext::write(file, self.frame(file).as_ref(), out, control)?,
            Format::Macrocell => macrocell::write(file, out, control)?,
            Format::Life105 => life::write_life_105(file, out, control)?,
            Format::Life106 => life::write_life_106(file, out, control)?,
            Format::MCell | Format::Apgcode => {
                return Err(FileError::invalid(format!(
                    "the {} format can be read, but not written. Use RLE",
                    self.format
                )));
            }
        }
        out.flush()?;
        Ok(())
    }

    /// The rectangle that is written: the smallest one around both the cells and `min_frame`.
    fn frame(&self, file: &PatternFile) -> Option<Bounds> {
        let bounds = file.universe.pattern().bounds();
        match (bounds, self.min_frame.clone()) {
            (Some(bounds), Some(min_frame)) => Some(bounds.union(min_frame)),
            (Some(frame), None) | (None, Some(frame)) => Some(frame),
            (None, None) => None,
        }
    }

    /// The warnings about a file that has been written. `original_rule` is the rule as it was
    /// before [`universe_to_write`](Self::universe_to_write).
    fn warnings(&self, file: &PatternFile, original_rule: &Rule) -> Vec<Warning> {
        let format = self.format;
        let frame = self.frame(file);
        let mut lost = list_losses(file, frame.as_ref(), format);
        if original_rule.rule_file().is_some() && !self.holds_everything() {
            lost.push("rule file");
        }

        let mut warnings = Vec::new();
        if !lost.is_empty() {
            warnings.push(Warning::NotWritten { format, lost });
        }
        if let Some(warning) = golly::warning(&file.universe, frame.as_ref(), format) {
            warnings.push(warning);
        }
        warnings
    }
}

/// Writes an empty universe, reads it back, and fails unless it has the same rule and grid.
fn check_rule_reads_back(empty: Universe, format: Format) -> Result<(), FileError> {
    let written_rule = empty.rule_string();
    let mut text = Vec::new();
    Writer::new(format).write_uncompressed(&PatternFile::from(empty), &mut text)?;

    // An isolated reader looks in no folder for rule files, so it reads as any machine would.
    let read_rule = Reader::isolated()
        .read_bytes(text)
        .map(|loaded| loaded.file.universe.rule_string());
    let reason = match read_rule {
        Ok(read_rule) if read_rule == written_rule => return Ok(()),
        // The rule that was read has the same name, but is a different rule.
        Ok(read_rule) if read_rule.to_string() == written_rule.to_string() => {
            "its name would be taken for a built-in rule's".to_owned()
        }
        Ok(read_rule) => format!("it would be taken for {read_rule}"),
        Err(error) => error.to_string(),
    };
    Err(FileError::invalid(format!(
        "the rule {written_rule} would not read back from {format}: {reason}"
    )))
}
