//! What a reader has learnt of a file so far, whatever its format.

use gol_core::{BigInt, BigUint, Canvas, Control, Coordinate, Pattern, RuleString, Topology, Universe};

use super::stated_rule::StatedRule;
use super::text::Text;
use super::unused::{Unused, UnusedLines};
use super::{Loaded, looks};
use crate::{FileError, Format, PatternFile, Warning};

const WALL: u32 = 6;
/// A remark costs more than its text.
const BYTES_PER_REMARK: usize = 64;
/// Remarks stay with the pattern through all that is done to it, so past the first MiB they may have only this
/// share of the memory limit.
const SHARE_FOR_REMARKS: usize = 16;

pub(super) struct Draft<'a> {
    pub(super) format: Format,
    pub(super) control: &'a Control,
    pub(super) file: PatternFile,
    pub(super) unused: UnusedLines,
    /// Whether a `#CXRLE` line has been seen, and whether another kind of line has been since.
    pub(super) has_extended_line: bool,
    pub(super) is_past_extended_lines: bool,
    /// The caller's rule, which replaces the file's.
    imposed: Option<RuleString>,
    stated: StatedRule,
    /// Where the file states its rule. The position and the generation come with their places too.
    stated_at: Option<usize>,
    position: Option<(Coordinate<BigInt>, usize)>,
    generation: Option<(BigUint, usize)>,
    remark_bytes: usize,
    warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(format: Format, imposed: Option<RuleString>, control: &'a Control) -> Self {
        Self {
            format,
            control,
            file: PatternFile::default(),
            unused: UnusedLines::default(),
            has_extended_line: false,
            is_past_extended_lines: false,
            imposed,
            stated: StatedRule::default(),
            stated_at: None,
            position: None,
            generation: None,
            remark_bytes: 0,
            warnings: Vec::new(),
        }
    }

    /// A draft with the same rule and nothing else. It is for trying a reading out.
    pub(super) fn trial(&self) -> Self {
        Self { stated: self.stated.clone(), ..Self::new(self.format, self.imposed.clone(), self.control) }
    }

    /// Takes note of the file's rule. Of two, the later in the file holds. One that the caller replaces need not
    /// be understood.
    pub(super) fn state_rule(&mut self, rule: &str, offset: usize) -> Result<(), FileError> {
        match StatedRule::parse(rule) {
            rule if self.has_rule_after(offset) => {
                self.unused.note(offset, Unused::Rule(rule.ok().map(|rule| rule.plain)))
            }
            Ok(rule) => {
                let earlier = std::mem::replace(&mut self.stated, rule);
                if let Some(place) = self.stated_at.replace(offset) {
                    self.unused.note(place, Unused::Rule(Some(earlier.plain)));
                }
            }
            Err(_) if self.imposed.is_some() => {}
            Err(error) => return Err(FileError::from(error).at(offset)),
        }
        Ok(())
    }

    pub(super) fn has_rule_after(&self, offset: usize) -> bool {
        self.stated_at.is_some_and(|place| place > offset)
    }

    /// Takes the lines above the pattern that are no comments. The last that names a rule is obeyed, if nothing
    /// else states one.
    pub(super) fn take_titles(
        &mut self,
        above: Text<'_>,
        is_comment: impl Fn(Text<'_>) -> bool,
    ) -> Result<(), FileError> {
        let titles = || above.lines().filter(|&line| !is_comment(line));
        // Above an RLE it is likely to be what is left of the header, so there it must be understood.
        let rules = titles().filter_map(looks::stray_rule);
        let rule = rules.filter(|rule| self.format == Format::Rle || StatedRule::parse(rule).is_ok()).last();
        if let Some(rule) = rule.filter(|_| self.stated_at.is_none()) {
            self.state_rule(&rule, rule.offset)?;
        }
        titles().for_each(|line| self.unused.look_at(line));
        Ok(())
    }

    /// The place of the pattern's first cell. It replaces any before.
    pub(super) fn state_position(&mut self, place: Coordinate<BigInt>, offset: usize) {
        if let Some((_, earlier)) = self.position.replace((place.clone(), offset)).filter(|(other, _)| *other != place)
        {
            self.unused.note(earlier, Unused::Position);
        }
    }

    /// As [`state_position`](Self::state_position), unless there is one already.
    pub(super) fn suggest_position(&mut self, place: Coordinate<BigInt>, offset: usize) {
        if self.position.get_or_insert((place.clone(), offset)).0 != place {
            self.unused.note(offset, Unused::Position);
        }
    }

    /// A position that no parser takes is told of as unused.
    pub(super) fn take_position(&mut self) -> Option<Coordinate<BigInt>> {
        self.position.take().map(|(place, _)| place)
    }

    pub(super) fn state_generation(&mut self, number: BigUint, offset: usize) {
        if let Some((_, earlier)) =
            self.generation.replace((number.clone(), offset)).filter(|(other, _)| *other != number)
        {
            self.unused.note(earlier, Unused::Generation);
        }
    }

    pub(super) fn states(&self) -> u32 {
        self.stated.states
    }

    pub(super) fn topology(&self) -> Topology {
        self.imposed.as_ref().unwrap_or(&self.stated.plain).topology
    }

    /// Whether the caller has put the pattern on another grid than the file's.
    pub(super) fn is_grid_replaced(&self) -> bool {
        self.topology() != self.stated.plain.topology
    }

    /// Whether a cell in this state is alive.
    pub(super) fn is_alive(&mut self, state: u32, offset: usize) -> Result<bool, FileError> {
        // MCell colours the alive cells of a two-state rule by their age, and saves each colour as a state.
        if self.format == Format::MCell && self.states() == 2 {
            return Ok(state != 0);
        }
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

    pub(super) fn guess(&mut self, reading: impl Into<String>) {
        self.warn(Warning::Guessed { reading: reading.into() });
    }

    /// A copy of a name, an author or a comment, if there is room for it.
    pub(super) fn remark(&mut self, text: &str) -> Result<String, FileError> {
        self.remark_bytes += text.len() + BYTES_PER_REMARK;
        self.control.check_memory(self.remark_bytes.saturating_sub(1 << 20).saturating_mul(SHARE_FOR_REMARKS))?;
        Ok(text.to_owned())
    }

    /// Takes what follows a comment's mark.
    pub(super) fn comment(&mut self, text: Text<'_>) -> Result<(), FileError> {
        self.unused.look_at_comment(text);
        let comment = self.remark(text.strip_prefix(' ').unwrap_or(&text).trim_end())?;
        self.file.comments.push(comment);
        Ok(())
    }

    /// Takes a comment that may be `Name: ...` or `Author: ...`.
    pub(super) fn labelled_comment(&mut self, text: Text<'_>) -> Result<(), FileError> {
        match (text.after("Name:"), text.after("Author:")) {
            (Some(name), _) if self.file.name.is_none() => self.file.name = Some(self.remark(name.trim())?),
            (_, Some(author)) if self.file.author.is_none() => self.file.author = Some(self.remark(author.trim())?),
            _ => return self.comment(text),
        }
        Ok(())
    }

    /// On a bounded grid, the corner that centres a pattern of this size, if that is known and fits.
    pub(super) fn centred(&self, (width, height): (u64, u64)) -> Option<Coordinate> {
        let topology = self.topology();
        let fits = |range: Option<std::ops::Range<i64>>, length: u64| {
            (1..1 << 62).contains(&length) && range.is_none_or(|range| length as i64 <= range.end - range.start)
        };
        (!topology.is_unbounded() && fits(topology.columns(), width) && fits(topology.rows(), height))
            .then(|| Coordinate::new(-(width as i64 / 2), -(height as i64 / 2)))
    }

    /// Where a pattern with no stated position starts, as in Golly: centred if it can be, or else at the top left.
    pub(super) fn default_corner(&self, size: (u64, u64)) -> Coordinate {
        let axes = [self.topology().columns(), self.topology().rows()];
        self.centred(size).unwrap_or(<(i64, i64)>::from(axes.map(|range| range.map_or(0, |range| range.start))).into())
    }

    /// The cells of a picture that was drawn at the origin, moved to their stated or default place.
    pub(super) fn placed(&mut self, canvas: Canvas, size: (u64, u64)) -> Result<Pattern, FileError> {
        let corner = self.default_corner(size);
        let corner = self.take_position().unwrap_or(Coordinate::new(corner.x.into(), corner.y.into()));
        self.moved(&canvas.finish()?, &corner)
    }

    pub(super) fn moved(&self, cells: &Pattern, by: &Coordinate<BigInt>) -> Result<Pattern, FileError> {
        Ok(cells.translated(&by.x, &by.y, &self.control.with_memory_held(cells.memory_used()))?)
    }

    pub(super) fn finish(mut self, pattern: Pattern, whole: Text<'_>) -> Result<Loaded, FileError> {
        if self.states() > 2 {
            self.warnings.insert(0, Warning::MarkingsDropped);
        }
        if let Some((_, offset)) = self.position {
            self.unused.note(offset, Unused::Position);
        }
        let own_rule = self.imposed.is_none().then_some(&self.stated.plain);
        self.warnings.extend(self.unused.warnings(whole, own_rule, self.stated_at.is_some()));
        let place = self.stated_at.filter(|_| self.imposed.is_none());
        let RuleString { rule, topology, .. } = self.imposed.unwrap_or(self.stated.plain);
        let generation = self.generation.unwrap_or_default().0;
        let universe = Universe::new(pattern).with_rule(rule).with_generation(generation).with_topology(topology);
        let universe = universe.map_err(|error| match place {
            Some(place) => FileError::from(error).at(place),
            None => error.into(),
        })?;
        Ok(Loaded { file: self.file.with_universe(universe), format: self.format, warnings: self.warnings })
    }
}
