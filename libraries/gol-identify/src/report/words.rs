//! Presents an [`Identity`] as lines of text.
//!
//! An identity counts generations from the *seed*, which is the pattern that was identified. The
//! text adds the seed's own generation number, so that it agrees with what `gol run` would show. An
//! *apgcode* is the standard code for an object, such as `xq4_153` for the glider.

use gol::text::with_commas;
use gol::{BigUint, Rule, Universe};

use super::objects::{commonest_first, labelled};
use crate::identity::ObjectCounts;
use crate::{Growth, Identity, Measures, Motion, Peak, Source, Trend, common_name};

impl Identity {
    /// The text that `gol identify` prints. `seed` is the pattern that was identified.
    pub fn in_words(&self, seed: &Universe) -> String {
        let mut report = TextReport {
            seed,
            lines: Vec::new(),
        };
        match self {
            Self::Periodic {
                motion,
                apgcode,
                objects,
                measures,
            } => {
                report.add_periodic(motion, apgcode, objects, measures.as_deref());
            }
            Self::Dies { lifespan, peak } => {
                report.add_death(*lifespan);
                report.add_peak(peak.as_ref());
            }
            Self::Settles {
                lifespan,
                population,
                objects,
                motion,
                peak,
            } => {
                report.add_settling(*lifespan, population, objects, motion.as_ref());
                report.add_peak(peak.as_ref());
            }
            Self::Unknown {
                generations,
                population,
                trend,
                growth,
            } => match growth {
                Some(growth) => report.add_growth(growth),
                None => report.add_unknown(*generations, population, *trend),
            },
        }
        report.lines.join("\n")
    }
}

/// The lines that have been written so far.
struct TextReport<'a> {
    seed: &'a Universe,
    lines: Vec<String>,
}

impl TextReport<'_> {
    fn rule(&self) -> &Rule {
        self.seed.rule()
    }

    /// The number of the generation that is `age` after the seed, with its digits in groups of
    /// three.
    fn generation_number(&self, age: u64) -> String {
        with_commas(self.seed.generation() + age)
    }

    fn add_line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    fn add_periodic(
        &mut self,
        motion: &Motion,
        apgcode: &str,
        objects: &ObjectCounts,
        measures: Option<&Measures>,
    ) {
        self.add_line(describe_periodic(motion));
        if !apgcode.is_empty() {
            self.add_apgcode(apgcode);
        }
        match measures {
            Some(measures) => self.add_measures(measures, motion),
            None => self.add_line("It is too large to measure."),
        }
        // If the pattern is a single object, the lines above have already named it.
        let object_count: u64 = objects.values().sum();
        if object_count != 1 {
            self.add_objects(objects);
        }
    }

    fn add_death(&mut self, lifespan: u64) {
        let generation = self.generation_number(lifespan);
        self.add_line(format!("dies at generation {generation}"));
    }

    fn add_settling(
        &mut self,
        lifespan: u64,
        population: &BigUint,
        objects: &ObjectCounts,
        motion: Option<&Motion>,
    ) {
        let generation = self.generation_number(lifespan);
        let population = with_commas(population);
        self.add_line(format!(
            "settles at generation {generation}, with {population} cells"
        ));
        self.add_objects(objects);
        if let Some(motion) = motion {
            // Most settled patterns have period 1 or 2. Such a period is not worth a line of its
            // own if the objects are listed.
            let is_obvious_from_objects = !objects.is_empty() && motion.period <= 2;
            if !is_obvious_from_objects {
                self.add_line(format!("as a whole: {}", describe_periodic(motion)));
            }
        }
    }

    /// Adds the peak population, unless it is unknown or the pattern never outgrows its seed.
    fn add_peak(&mut self, peak: Option<&Peak>) {
        if let Some(peak) = peak
            && peak.generation > 0
        {
            let population = with_commas(&peak.population);
            let generation = self.generation_number(peak.generation);
            self.add_line(format!(
                "its peak is {population} cells, at generation {generation}"
            ));
        }
    }

    fn add_unknown(&mut self, generations: u64, population: &BigUint, trend: Trend) {
        let generations = with_commas(generations);
        let population = with_commas(population);
        self.add_line(format!(
            "unknown after {generations} generations: {population} cells, and {trend}"
        ));
        self.add_line("Look further with -g.");
    }

    fn add_growth(&mut self, growth: &Growth) {
        if let Growth::Linear {
            sources,
            other_objects,
            apgcode,
            ..
        } = growth
        {
            for source in sources {
                self.add_source(source);
            }
            if let Some(apgcode) = apgcode {
                self.add_apgcode(apgcode);
            }
            if !other_objects.is_empty() {
                self.add_line("apart from that, it has at least");
                self.add_counts(other_objects);
            }
        }

        let kind = match growth {
            Growth::Linear { .. } => "linear growth",
            Growth::Quadratic { .. } => "quadratic growth, as of a breeder or a spacefiller",
        };
        let generation = self.generation_number(growth.observed_until());
        self.add_line(format!(
            "{kind}: observed until generation {generation}, and not proved"
        ));
    }

    fn add_source(&mut self, source: &Source) {
        let Source {
            kind,
            motion,
            products,
        } = source;
        if motion.moves() {
            self.add_line(format!("{kind}, {}", describe_movement(motion)));
        } else {
            self.add_line(format!("{kind} of period {}", motion.period));
        }
        if products.is_empty() {
            self.add_line("what it makes was not separated into objects");
        } else {
            self.add_line("in each period it makes");
            self.add_counts(products);
        }
    }

    fn add_apgcode(&mut self, apgcode: &str) {
        let line = match common_name(apgcode, self.rule()) {
            Some(name) => format!("{apgcode}  {name}"),
            None => apgcode.to_owned(),
        };
        self.add_line(line);
    }

    /// Lists the objects. If the rule has apgcodes but no objects were found, says why instead.
    fn add_objects(&mut self, objects: &ObjectCounts) {
        let rule_has_apgcodes = self.rule().as_table().is_some();
        if objects.is_empty() && rule_has_apgcodes {
            self.add_line("Its objects would take too much work to separate.");
        } else {
            self.add_counts(objects);
        }
    }

    fn add_counts(&mut self, objects: &ObjectCounts) {
        for (apgcode, count) in commonest_first(objects) {
            let label = labelled(apgcode, self.rule());
            self.add_line(format!("{:>8}  {label}", with_commas(count)));
        }
    }

    /// Adds a table of statistics. [`Measures`] says what each one means.
    fn add_measures(&mut self, measures: &Measures, motion: &Motion) {
        self.add_table_row("population", describe_population(measures));
        self.add_table_row("box", format!("{}x{}", measures.width, measures.height));

        let is_still_life = motion.period == 1 && !motion.moves();
        if !is_still_life {
            self.add_table_row("heat", format!("{:.2}", measures.heat()));
            if let Some(activity) = measures.activity {
                let volatility = activity.volatility();
                let strict = activity.strict_volatility();
                self.add_table_row(
                    "volatility",
                    format!("{volatility:.2}, strictly {strict:.2}"),
                );
                self.add_table_row("rotor", with_commas(activity.rotor));
                self.add_table_row("stator", with_commas(activity.stator));
            }
            self.add_table_row("mod", measures.modulus.to_string());
        }

        if let Some(symmetry) = measures.symmetry {
            self.add_table_row("symmetry", symmetry.to_string());
        }
        if let Some(range) = &measures.rules {
            self.add_table_row("rules", format!("{} to {}", range.min, range.max));
        }
        if let Some(range) = &measures.isotropic_rules {
            self.add_table_row("isotropic", format!("{} to {}", range.min, range.max));
        }
    }

    fn add_table_row(&mut self, label: &str, value: String) {
        self.add_line(format!("{label:<12}{value}"));
    }
}

fn describe_periodic(motion: &Motion) -> String {
    if motion.moves() {
        format!("spaceship, {}", describe_movement(motion))
    } else if motion.period == 1 {
        "still life".to_owned()
    } else {
        format!("oscillator of period {}", motion.period)
    }
}

fn describe_movement(motion: &Motion) -> String {
    let speed = motion.to_string();
    let Motion { period, dx, dy } = motion;
    format!("{speed}: it moves by ({dx}, {dy}) in a period of {period}")
}

fn describe_population(measures: &Measures) -> String {
    let min = measures.min_population;
    let max = measures.max_population;
    if min == max {
        with_commas(min)
    } else {
        format!("{} to {}", with_commas(min), with_commas(max))
    }
}
