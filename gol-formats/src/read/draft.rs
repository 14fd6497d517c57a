//! What a reader has learnt of a file so far, whatever its format.

use gol_core::{BigInt, BigUint, Canvas, Control, Coordinate, ParseRuleError, Pattern, RuleString, Topology, Universe};

use super::Loaded;
use super::text::Text;
use crate::{FileError, Format, PatternFile, Warning};

const WALL: u32 = 6;
/// A comment costs more than its text.
const BYTES_PER_COMMENT: usize = 64;

pub(super) struct Draft<'a> {
    pub(super) control: &'a Control,
    pub(super) file: PatternFile,
    pub(super) generation: BigUint,
    /// The caller's rule, which replaces the file's.
    imposed: Option<RuleString>,
    stated: StatedRule,
    /// Where the file states its rule.
    stated_at: Option<usize>,
    warnings: Vec<Warning>,
}

/// A two-state rule, or its History or Super form, in which the odd states are alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StatedRule {
    pub(super) plain: RuleString,
    states: u32,
}

impl StatedRule {
    pub(super) fn parse(text: &str) -> Result<Self, ParseRuleError> {
        let text = text.trim().trim_end_matches(',');
        let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
        for (suffix, states) in [("history", 7), ("super", 26)] {
            let length = name.trim_end().to_ascii_lowercase().strip_suffix(suffix).map(str::len);
            if let Some(plain) = length.and_then(|length| format!("{}{grid}", &name[..length]).parse().ok()) {
                return Ok(Self { plain, states });
            }
        }
        Ok(Self { plain: text.parse()?, states: 2 })
    }

    pub(super) fn is_conway(&self) -> bool {
        self.plain == RuleString::default()
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(imposed: Option<RuleString>, control: &'a Control) -> Self {
        let (file, generation, warnings) = Default::default();
        let stated = StatedRule { plain: RuleString::default(), states: 2 };
        Self { control, file, generation, imposed, stated, stated_at: None, warnings }
    }

    /// A blank canvas, with the same rule and none of the comments. It is for trying a reading out.
    pub(super) fn trial(&self) -> Self {
        Self { stated: self.stated.clone(), ..Self::new(self.imposed.clone(), self.control) }
    }

    /// Takes note of the file's rule. One that the caller replaces need not be understood.
    pub(super) fn state_rule(&mut self, rule: &str, offset: usize) -> Result<(), FileError> {
        match StatedRule::parse(rule) {
            Ok(rule) => (self.stated, self.stated_at) = (rule, Some(offset)),
            Err(_) if self.imposed.is_some() => {}
            Err(error) => return Err(FileError::from(error).at(offset)),
        }
        Ok(())
    }

    pub(super) fn states(&self) -> u32 {
        self.stated.states
    }

    pub(super) fn topology(&self) -> Topology {
        self.imposed.as_ref().unwrap_or(&self.stated.plain).topology
    }

    /// Whether a cell in this state is alive.
    pub(super) fn is_alive(&mut self, state: u32, offset: usize) -> Result<bool, FileError> {
        if state >= self.states() {
            let cause = format!(
                "this is state {state}, and the rule has only {} states. \
                 If the pattern is LifeHistory or LifeSuper, name that as its rule in the file",
                self.states()
            );
            return Err(FileError::invalid(cause).at(offset));
        }
        if state == WALL {
            self.warn(Warning::WallsDropped);
        }
        Ok(state % 2 == 1)
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes what follows a comment's mark.
    pub(super) fn comment(&mut self, text: &str) -> Result<(), FileError> {
        self.control.check_memory(self.file.comments.len() * BYTES_PER_COMMENT)?;
        self.file.comments.push(text.strip_prefix(' ').unwrap_or(text).trim_end().to_owned());
        Ok(())
    }

    /// Takes a comment that may be `Name: ...` or `Author: ...`.
    pub(super) fn labelled_comment(&mut self, text: Text<'_>) -> Result<(), FileError> {
        match (text.after("Name:"), text.after("Author:")) {
            (Some(name), _) if self.file.name.is_none() => self.file.name = Some(name.trim().to_owned()),
            (_, Some(author)) if self.file.author.is_none() => self.file.author = Some(author.trim().to_owned()),
            _ => return self.comment(&text),
        }
        Ok(())
    }

    /// Takes a `#` line as RLE and macrocell files use them: `#N` name, `#O` author, or a comment.
    pub(super) fn hash_comment(&mut self, line: Text<'_>) -> Result<(), FileError> {
        let marked = |mark| {
            line.after(mark).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']) || line.starts_with(mark))
        };
        match (marked("#N"), marked("#O")) {
            (Some(name), _) | (_, Some(name)) if name.is_empty() => {}
            (Some(name), _) if self.file.name.is_none() => self.file.name = Some(name.trim().to_owned()),
            (_, Some(author)) if self.file.author.is_none() => self.file.author = Some(author.trim().to_owned()),
            (name, author) => {
                self.comment(&name.or(author).or(marked("#C")).or(marked("#D")).unwrap_or(line.skip(1)))?
            }
        }
        Ok(())
    }

    /// Where a pattern with no stated position starts, as in Golly: on a bounded grid it is centred if
    /// its size is known and fits, and otherwise starts at the top left.
    pub(super) fn default_corner(&self, size: Option<(u64, u64)>) -> Coordinate {
        let topology = self.topology();
        let axes = [topology.columns(), topology.rows()];
        let fits = |axis: usize, length: u64| {
            length > 0
                && length < 1 << 62
                && axes[axis].as_ref().is_none_or(|range| length as i64 <= range.end - range.start)
        };
        match size {
            Some((width, height)) if !topology.is_unbounded() && fits(0, width) && fits(1, height) => {
                Coordinate::new(-(width as i64 / 2), -(height as i64 / 2))
            }
            _ => <(i64, i64)>::from(axes.map(|range| range.map_or(0, |range| range.start))).into(),
        }
    }

    /// The cells of a picture that was drawn at the origin, moved to their default place.
    pub(super) fn placed(&self, canvas: Canvas, size: (u64, u64)) -> Result<Pattern, FileError> {
        let corner = self.default_corner(Some(size));
        self.moved(canvas, &Coordinate::new(corner.x.into(), corner.y.into()))
    }

    pub(super) fn moved(&self, canvas: Canvas, by: &Coordinate<BigInt>) -> Result<Pattern, FileError> {
        Ok(canvas.finish()?.translated(&by.x, &by.y, self.control)?)
    }

    pub(super) fn finish(mut self, pattern: Pattern, format: Format) -> Result<Loaded, FileError> {
        if self.states() > 2 {
            self.warnings.insert(0, Warning::MarkingsDropped);
        }
        let place = self.stated_at.filter(|_| self.imposed.is_none());
        let RuleString { rule, topology, .. } = self.imposed.unwrap_or(self.stated.plain);
        let universe = Universe::new(pattern).with_rule(rule).with_generation(self.generation).with_topology(topology);
        let universe = universe.map_err(|error| match place {
            Some(place) => FileError::from(error).at(place),
            None => error.into(),
        })?;
        Ok(Loaded { file: self.file.with_universe(universe), format, warnings: self.warnings })
    }
}
