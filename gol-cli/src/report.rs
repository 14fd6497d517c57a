//! The facts about one generation that `gol run` and `gol info` print, as text or as JSON.
//!
//! ```text
//! generation  0
//! population  5
//! bounds      3x3 at (0, 0)
//! rule        B3/S23
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal};

use gol::text::with_commas;
use gol::{BigUint, Bounds, Raster, RuleString, Simulation, Universe, Viewport};
use serde_json::{Map, Value, json};

use crate::failure::CommandResult;
use crate::glyphs::GlyphKind;

// A thumbnail of this many characters leaves room for the report on a terminal of 80x24.
const MAX_THUMBNAIL_COLUMNS: u32 = 64;
const MAX_THUMBNAIL_ROWS: u32 = 16;

/// The facts about one generation.
pub(crate) struct Report {
    generation: BigUint,
    population: BigUint,
    /// The smallest rectangle around the cells, or `None` if there are no cells.
    bounds: Option<Bounds>,
    rule: RuleString,
    /// The number of cells in each state, or `None` if the rule has only two states.
    state_populations: Option<BTreeMap<u8, BigUint>>,
}

impl Report {
    pub(crate) fn of_universe(universe: &Universe) -> Self {
        let state_populations = if universe.rule().number_of_states() > 2 {
            Some(universe.states().populations())
        } else {
            None
        };
        Self {
            generation: universe.generation().clone(),
            population: universe.pattern().population(),
            bounds: universe.pattern().bounds(),
            rule: universe.rule_string(),
            state_populations,
        }
    }

    /// Reports on the current generation of a simulation that runs under `rule_string`.
    pub(crate) fn of_simulation(
        simulation: &Simulation,
        rule_string: RuleString,
    ) -> CommandResult<Self> {
        // With more than two states, the report counts the cells in each state, which needs a copy
        // of all the cells. Otherwise the simulation can answer without making a copy.
        if rule_string.rule.number_of_states() > 2 {
            return Ok(Self::of_universe(&simulation.snapshot()?.universe));
        }
        Ok(Self {
            generation: simulation.generation(),
            population: simulation.population()?,
            bounds: simulation.bounds()?,
            rule: rule_string,
            state_populations: None,
        })
    }

    /// The report as a JSON object. Its numbers are strings, because they can be of any size.
    pub(crate) fn to_json(&self) -> Value {
        let mut object = json!({
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": self.bounds.as_ref().map(bounds_to_json),
            "rule": self.rule.to_string(),
        });
        if let Some(populations) = &self.state_populations {
            let mut states = Map::new();
            for (state, population) in populations {
                states.insert(state.to_string(), Value::String(population.to_string()));
            }
            object["states"] = Value::Object(states);
        }
        object
    }

    /// The report as lines of text, each of which ends in a newline.
    pub(crate) fn to_text(&self) -> String {
        let mut text = labelled_line("generation", with_commas(&self.generation));
        text += &labelled_line("population", with_commas(&self.population));
        if let Some(populations) = &self.state_populations
            && !populations.is_empty()
        {
            let entries: Vec<String> = populations
                .iter()
                .map(|(state, population)| format!("{state}: {}", with_commas(population)))
                .collect();
            text += &labelled_line("states", entries.join("  "));
        }
        text += &match &self.bounds {
            Some(bounds) => labelled_line("bounds", bounds),
            None => labelled_line("bounds", "none"),
        };
        text += &labelled_line("rule", &self.rule);
        text
    }

    /// A blank line, and then a small picture of the cells, whose pixels come from `rasterise`.
    ///
    /// The text is empty if there are no cells, or if standard output is not a terminal.
    pub(crate) fn thumbnail(
        &self,
        rasterise: impl FnOnce(&Viewport) -> CommandResult<Raster>,
    ) -> CommandResult<String> {
        let Some(bounds) = &self.bounds else {
            return Ok(String::new());
        };
        if !io::stdout().is_terminal() {
            return Ok(String::new());
        }

        // Braille (`⠚`) has four times as many pixels as half blocks (`▀`), but is less clear. So
        // it is used only if half blocks cannot give every cell its own pixel.
        let is_scaled_down = thumbnail_viewport(bounds, GlyphKind::HalfBlocks).scale() != 0;
        let glyph_kind = if is_scaled_down {
            GlyphKind::Braille
        } else {
            GlyphKind::HalfBlocks
        };
        let raster = rasterise(&thumbnail_viewport(bounds, glyph_kind))?;

        let mut text = String::from("\n");
        for line in glyph_kind.plain_lines(&raster) {
            text += line.trim_end();
            text += "\n";
        }
        Ok(text)
    }
}

/// One line of a report, with its newline. The label is padded so that the values line up.
pub(crate) fn labelled_line(label: &str, value: impl Display) -> String {
    format!("{label:<12}{value}\n")
}

fn bounds_to_json(bounds: &Bounds) -> Value {
    json!({
        "x": bounds.top_left.x.to_string(),
        "y": bounds.top_left.y.to_string(),
        "width": bounds.width().to_string(),
        "height": bounds.height().to_string(),
    })
}

/// The viewport that fits `bounds` into a thumbnail which is drawn with this kind of glyph.
fn thumbnail_viewport(bounds: &Bounds, glyph_kind: GlyphKind) -> Viewport {
    let (glyph_width, glyph_height) = glyph_kind.size_in_pixels();
    let max_width = MAX_THUMBNAIL_COLUMNS * glyph_width;
    let max_height = MAX_THUMBNAIL_ROWS * glyph_height;
    Viewport::fitting(bounds, max_width, max_height)
}
