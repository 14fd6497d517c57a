//! One generation, described for people and for programs.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::IsTerminal;

use gol::text::grouped;
use gol::{BigUint, Bounds, Raster, RuleString, Simulation, Universe, Viewport};
use serde_json::{Map, Value, json};

use crate::failure::Outcome;
use crate::glyphs::Glyphs;

/// In characters.
const THUMBNAIL: (u32, u32) = (64, 16);

pub(crate) struct Report {
    generation: BigUint,
    population: BigUint,
    bounds: Option<Bounds>,
    rule: RuleString,
    /// How many cells are in each state, under a rule of more than two.
    states: Option<BTreeMap<u8, BigUint>>,
}

impl Report {
    pub(crate) fn of(universe: &Universe) -> Self {
        let generation = universe.generation().clone();
        let pattern = universe.pattern();
        let states =
            (universe.rule().number_of_states() > 2).then(|| universe.states().populations());
        Self {
            generation,
            population: pattern.population(),
            bounds: pattern.bounds(),
            rule: universe.rule_string(),
            states,
        }
    }

    pub(crate) fn of_running(simulation: &Simulation, rule: RuleString) -> Outcome<Self> {
        if rule.rule.number_of_states() > 2 {
            return Ok(Self::of(&simulation.snapshot()?.universe));
        }
        let population = simulation.population()?;
        let bounds = simulation.bounds()?;
        Ok(Self {
            generation: simulation.generation(),
            population,
            bounds,
            rule,
            states: None,
        })
    }

    pub(crate) fn json(&self) -> Value {
        let mut object = json!({
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": self.bounds.as_ref().map(|bounds| json!({
                "x": bounds.top_left.x.to_string(),
                "y": bounds.top_left.y.to_string(),
                "width": bounds.width().to_string(),
                "height": bounds.height().to_string(),
            })),
            "rule": self.rule.to_string(),
        });
        if let Some(states) = &self.states {
            let counts = states
                .iter()
                .map(|(state, count)| (state.to_string(), count.to_string().into()));
            object["states"] = Map::from_iter(counts).into();
        }
        object
    }

    pub(crate) fn line(label: &str, value: impl Display) -> String {
        format!("{label:<12}{value}\n")
    }

    pub(crate) fn text(&self) -> String {
        let counts = self
            .states
            .iter()
            .flatten()
            .map(|(state, count)| format!("{state}: {}", grouped(count)));
        let states = Some(Vec::from_iter(counts).join("  ")).filter(|counts| !counts.is_empty());
        [
            Self::line("generation", grouped(&self.generation)),
            Self::line("population", grouped(&self.population)),
            states
                .map(|counts| Self::line("states", counts))
                .unwrap_or_default(),
            Self::line(
                "bounds",
                self.bounds
                    .as_ref()
                    .map_or("none".into(), Bounds::to_string),
            ),
            Self::line("rule", &self.rule),
        ]
        .concat()
    }

    /// A small picture, if the results are going to a terminal.
    pub(crate) fn thumbnail(
        &self,
        draw: impl FnOnce(&Viewport) -> Outcome<Raster>,
    ) -> Outcome<String> {
        let Some(bounds) = self
            .bounds
            .as_ref()
            .filter(|_| std::io::stdout().is_terminal())
        else {
            return Ok(String::new());
        };
        let fitted = |glyphs: Glyphs| {
            let (across, down) = glyphs.pixels();
            (
                glyphs,
                Viewport::fitting(bounds, THUMBNAIL.0 * across, THUMBNAIL.1 * down),
            )
        };
        let close = Some(fitted(Glyphs::HalfBlocks)).filter(|(_, viewport)| viewport.scale() == 0);
        let (glyphs, viewport) = close.unwrap_or_else(|| fitted(Glyphs::Braille));
        Ok(glyphs
            .lines(&draw(&viewport)?)
            .fold("\n".into(), |text, line| text + line.trim_end() + "\n"))
    }
}
