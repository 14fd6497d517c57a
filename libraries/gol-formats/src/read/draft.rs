//! What a reader has learnt of a file so far, whatever its format.

use gol_core::{
    BigInt, BigUint, Canvas, Control, Coordinate, RuleString, StatePattern, Topology, Universe,
};

use super::recognise::Found;
use super::rules::FoundRule;
use super::setting::Setting;
use super::stated_rule::StatedRule;
use super::text::Text;
use super::unused::{Unused, UnusedLines, starts_a_pattern};
use super::{Loaded, looks};
use crate::embedding::{END_MARK, START_MARK};
use crate::{FileError, Format, PatternFile, Warning};

/// A remark costs more than its text.
const BYTES_PER_REMARK: usize = 64;
/// Remarks stay with the pattern through all that is done to it, so past the first MiB they may
/// have only this share of the memory limit.
const SHARE_FOR_REMARKS: usize = 16;

pub(super) struct Draft<'a> {
    pub(super) format: Format,
    pub(super) control: &'a Control,
    pub(super) file: PatternFile,
    pub(super) unused: UnusedLines,
    /// Whether a `#CXRLE` line has been seen, and whether another kind of line has been since.
    pub(super) has_extended_line: bool,
    pub(super) is_past_extended_lines: bool,
    pub(super) setting: Setting<'a>,
    /// What each state in the file stands for, where that is another.
    pub(super) renumbered: &'static [(u32, u32)],
    /// That of an apgcode.
    pub(super) stated_period: Option<u64>,
    /// Where the file states its rule. The position and the generation come with their places too.
    stated_at: Option<usize>,
    position: Option<(Coordinate<BigInt>, usize)>,
    generation: Option<(BigUint, usize)>,
    remark_bytes: usize,
    warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(format: Format, setting: Setting<'a>, control: &'a Control) -> Self {
        Self {
            format,
            control,
            file: PatternFile::default(),
            unused: UnusedLines::default(),
            has_extended_line: false,
            is_past_extended_lines: false,
            setting,
            renumbered: &[],
            stated_period: None,
            stated_at: None,
            position: None,
            generation: None,
            remark_bytes: 0,
            warnings: Vec::new(),
        }
    }

    /// A draft with the same rule and nothing else. It is for trying a reading out.
    pub(super) fn trial(&self) -> Self {
        Self::new(self.format, self.setting.clone(), self.control)
    }

    /// Takes note of the file's rule. Of two, the later in the file holds. One that the caller
    /// replaces need not be understood.
    pub(super) fn state_rule(&mut self, rule: &str, offset: usize) -> Result<(), FileError> {
        if self.has_rule_after(offset) {
            self.unused.note(
                offset,
                Unused::Rule(StatedRule::parse(rule).ok().map(|rule| rule.plain)),
            );
            return Ok(());
        }
        let earlier = self.setting.stated.setting.clone();
        match self.setting.set_stated_rule(rule) {
            Ok(()) => {
                if let Some(place) = self.stated_at.replace(offset) {
                    self.unused.note(place, Unused::Rule(Some(earlier)));
                }
            }
            Err(_) if self.setting.imposed.is_some() => {}
            Err(error) => return Err(error.at(offset)),
        }
        Ok(())
    }

    pub(super) fn has_rule_after(&self, offset: usize) -> bool {
        self.stated_at.is_some_and(|place| place > offset)
    }

    /// Takes the lines above the pattern that are no comments. The last that names a rule is
    /// obeyed, if nothing else states one.
    pub(super) fn take_titles(
        &mut self,
        above: Text<'_>,
        is_comment: impl Fn(Text<'_>) -> bool,
    ) -> Result<(), FileError> {
        let titles = || above.lines().filter(|&line| !is_comment(line));
        // Above an RLE it is likely to be what is left of the header, so there it must be
        // understood.
        let rules = titles().filter_map(looks::stray_rule);
        let rule = rules
            .filter(|rule| self.format == Format::Rle || StatedRule::parse(rule).is_ok())
            .last();
        if let Some(rule) = rule.filter(|_| self.stated_at.is_none()) {
            self.state_rule(&rule, rule.offset)?;
        }
        let comments = std::mem::take(&mut self.file.comments);
        titles().try_for_each(|line| self.prose(line))?;
        self.file.comments.extend(comments);
        Ok(())
    }

    /// Keeps a line of a title, a credit or chatter as a comment.
    pub(super) fn prose(&mut self, line: Text<'_>) -> Result<(), FileError> {
        if !line.is_empty() {
            self.unused.look_at(line);
            let comment = self.remark(&line)?;
            self.file.comments.push(comment);
        }
        Ok(())
    }

    /// Takes a `#` line as `#N` name, `#O` author, or a comment.
    pub(super) fn marked_comment(&mut self, line: Text<'_>) -> Result<(), FileError> {
        if [START_MARK, END_MARK].contains(&line.as_str()) {
            return Ok(());
        }
        let marked = |mark| {
            line.after(mark)
                .filter(|rest| rest.is_empty() || looks::is_spaced(line) || line.starts_with(mark))
        };
        self.unused.look_at_marked(line);
        match (marked("#N"), marked("#O")) {
            (Some(name), _) | (_, Some(name)) if name.is_empty() => {}
            (Some(name), _) if self.file.name.is_none() => {
                self.file.name = Some(self.remark(name.trim())?);
            }
            (_, Some(author)) if self.file.author.is_none() => {
                self.file.author = Some(self.remark(author.trim())?);
            }
            (name, author) => self.comment(
                name.or(author)
                    .or(marked("#C"))
                    .or(marked("#D"))
                    .unwrap_or(line.skip(1)),
            )?,
        }
        Ok(())
    }

    /// Takes text that stands by the pattern and sets nothing. It is kept as comments, up to any
    /// further pattern.
    pub(super) fn commentary(&mut self, text: Text<'_>) -> Result<(), FileError> {
        let further = text.lines().find(|&line| starts_a_pattern(text, line));
        if further.is_some() {
            self.unused.note(text.offset, Unused::Pattern);
        }
        let own = text
            .split_at_offset(further.map_or(text.end(), |line| line.offset))
            .0;
        let mut is_in_script = false;
        for line in own.lines() {
            is_in_script |= line.starts_with("[[");
            if line.starts_with('#') {
                // The marked lines above a further pattern are its own.
                if further.is_some() {
                    break;
                }
                self.marked_comment(line)?;
            } else if is_in_script {
                self.comment(line)?;
            } else {
                self.prose(line)?;
            }
            is_in_script &= !line.ends_with("]]");
        }
        Ok(())
    }

    /// The place of the pattern's first cell. It replaces any before.
    pub(super) fn state_position(&mut self, place: Coordinate<BigInt>, offset: usize) {
        if let Some((_, earlier)) = self
            .position
            .replace((place.clone(), offset))
            .filter(|(other, _)| *other != place)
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
        if let Some((_, earlier)) = self
            .generation
            .replace((number.clone(), offset))
            .filter(|(other, _)| *other != number)
        {
            self.unused.note(earlier, Unused::Generation);
        }
    }

    pub(super) fn topology(&self) -> Topology {
        self.setting.topology()
    }

    /// Whether the caller has put the pattern on another grid than the file's.
    pub(super) fn is_grid_replaced(&self) -> bool {
        self.topology() != self.setting.stated.setting.topology
    }

    /// What a state in the file is in the pattern.
    pub(super) fn cell_state(&self, state: u32, offset: usize) -> Result<u8, FileError> {
        let state = self
            .renumbered
            .iter()
            .find(|&&(own, _)| own == state)
            .map_or(state, |&(_, usual)| usual);
        match self.setting.states_in_the_file() {
            // MCell colours the alive cells of a two-state rule by their age, and saves each colour
            // as a state.
            2 if self.format == Format::MCell && !self.setting.has_lettered_states() => {
                Ok((state != 0).into())
            }
            states if state >= states => {
                let advice = if states == 2 {
                    ". If the pattern has more, as in LifeHistory, name its rule"
                } else {
                    ""
                };
                let cause =
                    format!("this is state {state}, and the rule has only {states} states{advice}");
                Err(FileError::invalid(cause).at(offset))
            }
            _ => Ok(state as u8),
        }
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn guess(&mut self, reading: impl Into<String>) {
        self.warn(Warning::Guessed {
            reading: reading.into(),
        });
    }

    /// For a format with no mark at its end, whose last line of cells ends at this place.
    pub(super) fn doubt_unended_line(&mut self, found: &Found<'_>, end: usize) {
        if found.is_end_of_file(end) {
            self.warn(Warning::MayBeCutShort(
                "its last line has no line end".into(),
            ));
        }
    }

    /// A copy of a name, an author or a comment, if there is room for it.
    pub(super) fn remark(&mut self, text: &str) -> Result<String, FileError> {
        self.remark_bytes += text.len() + BYTES_PER_REMARK;
        self.control.check_memory(
            self.remark_bytes
                .saturating_sub(1 << 20)
                .saturating_mul(SHARE_FOR_REMARKS),
        )?;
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
            (Some(name), _) if self.file.name.is_none() => {
                self.file.name = Some(self.remark(name.trim())?);
            }
            (_, Some(author)) if self.file.author.is_none() => {
                self.file.author = Some(self.remark(author.trim())?);
            }
            _ => return self.comment(text),
        }
        Ok(())
    }

    /// On a bounded grid, the corner that centres a pattern of this size, if that is known and
    /// fits.
    pub(super) fn centred(&self, (width, height): (u64, u64)) -> Option<Coordinate> {
        let topology = self.topology();
        let fits = |range: Option<std::ops::Range<i64>>, length: u64| {
            (1..1 << 62).contains(&length)
                && range.is_none_or(|range| length as i64 <= range.end - range.start)
        };
        (!topology.is_unbounded()
            && fits(topology.columns(), width)
            && fits(topology.rows(), height))
        .then(|| Coordinate::new(-(width as i64 / 2), -(height as i64 / 2)))
    }

    /// Where a pattern with no stated position starts, as in Golly: centred if it can be, or else
    /// at the top left.
    pub(super) fn default_corner(&self, size: (u64, u64)) -> Coordinate {
        let axes = [self.topology().columns(), self.topology().rows()];
        self.centred(size).unwrap_or(
            <(i64, i64)>::from(axes.map(|range| range.map_or(0, |range| range.start))).into(),
        )
    }

    /// The cells of a picture that was drawn at the origin, moved to their stated or default place.
    pub(super) fn placed(
        &mut self,
        canvas: Canvas,
        size: (u64, u64),
    ) -> Result<StatePattern, FileError> {
        let corner = self.default_corner(size);
        let corner = self
            .take_position()
            .unwrap_or(Coordinate::new(corner.x.into(), corner.y.into()));
        self.moved(&canvas.finish()?.into(), &corner)
    }

    pub(super) fn moved(
        &self,
        cells: &StatePattern,
        by: &Coordinate<BigInt>,
    ) -> Result<StatePattern, FileError> {
        if *by == Coordinate::default() {
            return Ok(cells.clone());
        }
        Ok(cells.shifted(by.x.clone(), by.y.clone(), self.control)?)
    }

    pub(super) fn finish(
        mut self,
        mut states: StatePattern,
        whole: Text<'_>,
    ) -> Result<Loaded, FileError> {
        if self.setting.drops_markings() {
            if states.has_walls() {
                self.warn(Warning::WallsDropped);
            }
            states = states.odd_states(self.control)?.into();
        }
        let names_a_rule = self.stated_at.is_some() || self.setting.imposed.is_some();
        if !names_a_rule {
            // The user may have colours for Conway's rule.
            self.setting.set_stated_rule("B3/S23")?;
        }
        if let Some((_, offset)) = self.position {
            self.unused.note(offset, Unused::Position);
        }
        let Setting {
            imposed, stated, ..
        } = self.setting;
        let own_rule = imposed.is_none().then_some(&stated.setting);
        self.warnings.extend(
            self.unused
                .warnings(whole, own_rule, self.stated_at.is_some()),
        );
        let place = self.stated_at.filter(|_| imposed.is_none());
        let FoundRule {
            setting: RuleString { rule, topology, .. },
            path,
            warning,
        } = imposed.unwrap_or(stated);
        self.warnings.extend(warning);
        let generation = self.generation.unwrap_or_default().0;
        let universe = Universe::of(
            gol_core::Setting {
                rule,
                topology,
                generation,
            },
            states,
        )
        .map_err(|error| match place {
            Some(place) => FileError::from(error).at(place),
            None => error.into(),
        })?;
        let tells_of_a_loss = |warning: &Warning| match warning {
            Warning::LineNotUsed { looks_like, .. } => *looks_like == "cells",
            other => [Warning::FurtherPattern, Warning::TimelineDropped].contains(other),
        };
        Ok(Loaded {
            file: self.file.with_universe(universe),
            format: self.format,
            is_whole: !self.warnings.iter().any(tells_of_a_loss),
            warnings: self.warnings,
            rule_path: path,
            names_a_rule,
            stated_period: self.stated_period,
        })
    }
}
