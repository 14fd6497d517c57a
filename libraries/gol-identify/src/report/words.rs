//! An identity in words. Generations have the numbers that `gol run` would give them.

use std::collections::BTreeMap;

use crate::{Growth, Identity, Measures, Motion, Peak, RuleRange, Source, common_name};
use gol::{Rule, Universe};

use super::objects::{commonest_first, labelled};
use gol::text::grouped;

impl Identity {
    /// What `gol identify` prints of this seed.
    pub fn in_words(&self, seed: &Universe) -> String {
        describe(self, seed)
    }
}

fn describe(identity: &Identity, seed: &Universe) -> String {
    let rule = seed.rule();
    let at = |age: u64| grouped(seed.generation() + age);
    let peak_line = |peak: &Peak| {
        format!(
            "its peak is {} cells, at generation {}",
            grouped(&peak.population),
            at(peak.generation)
        )
    };
    let mut lines = Vec::new();
    match identity {
        Identity::Periodic {
            motion,
            apgcode,
            objects,
            measures,
            ..
        } => {
            lines.push(periodic(motion));
            lines.extend((!apgcode.is_empty()).then(|| {
                format!(
                    "{apgcode}  {}",
                    common_name(apgcode, rule).unwrap_or_default()
                )
            }));
            match measures {
                Some(measures) => lines.extend(of_measures(measures, motion)),
                None => lines.push("It is too large to measure.".into()),
            }
            if objects.values().sum::<u64>() != 1 {
                lines.extend(of_objects(objects, rule));
            }
        }
        Identity::Dies { lifespan, peak, .. } => {
            lines.push(format!("dies at generation {}", at(*lifespan)));
            lines.extend(
                peak.iter()
                    .filter(|peak| peak.generation > 0)
                    .map(peak_line),
            );
        }
        Identity::Settles {
            lifespan,
            population,
            objects,
            motion,
            peak,
            ..
        } => {
            lines.push(format!(
                "settles at generation {}, with {} cells",
                at(*lifespan),
                grouped(population)
            ));
            lines.extend(of_objects(objects, rule));
            let is_plain = |motion: &&Motion| !objects.is_empty() && motion.period <= 2;
            lines.extend(
                motion
                    .iter()
                    .filter(|motion| !is_plain(motion))
                    .map(|motion| format!("as a whole: {}", periodic(motion))),
            );
            lines.extend(
                peak.iter()
                    .filter(|peak| peak.generation > 0)
                    .map(peak_line),
            );
        }
        Identity::Unknown {
            growth: Some(growth),
            ..
        } => {
            let order = if let Growth::Linear {
                sources,
                other_objects,
                apgcode,
                ..
            } = growth
            {
                lines.extend(sources.iter().flat_map(|source| of_source(source, rule)));
                lines.extend(apgcode.iter().map(|code| {
                    format!("{code}  {}", common_name(code, rule).unwrap_or_default())
                }));
                if !other_objects.is_empty() {
                    lines.push("apart from that, it has at least".into());
                    lines.extend(count_lines(other_objects, rule));
                }
                "linear growth"
            } else {
                "quadratic growth, as of a breeder or a spacefiller"
            };
            lines.push(format!(
                "{order}: observed until generation {}, and not proved",
                at(growth.observed_until())
            ));
        }
        Identity::Unknown {
            generations,
            population,
            trend,
            ..
        } => {
            lines.push(format!(
                "unknown after {} generations: {} cells, and {trend}",
                grouped(generations),
                grouped(population)
            ));
            lines.push("Look further with -g.".into());
        }
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
}

fn periodic(motion: &Motion) -> String {
    match motion.period {
        _ if motion.moves() => format!("spaceship, {}", movement(motion)),
        1 => "still life".into(),
        period => format!("oscillator of period {period}"),
    }
}

fn movement(motion: &Motion) -> String {
    format!(
        "{motion}: it moves by ({}, {}) in a period of {}",
        motion.dx, motion.dy, motion.period
    )
}

fn count_lines(objects: &BTreeMap<String, u64>, rule: &Rule) -> Vec<String> {
    commonest_first(objects)
        .map(|(code, count)| format!("{:>8}  {}", grouped(count), labelled(code, rule)))
        .collect()
}

fn of_objects(objects: &BTreeMap<String, u64>, rule: &Rule) -> Vec<String> {
    match objects.is_empty() && rule.as_table().is_some() {
        true => vec!["Its objects would take too much work to separate.".into()],
        false => count_lines(objects, rule),
    }
}

fn of_source(
    Source {
        kind,
        motion,
        products,
        ..
    }: &Source,
    rule: &Rule,
) -> Vec<String> {
    let what = if motion.moves() {
        format!("{kind}, {}", movement(motion))
    } else {
        format!("{kind} of period {}", motion.period)
    };
    let makes = if products.is_empty() {
        "what it makes was not separated into objects"
    } else {
        "in each period it makes"
    };
    [vec![what, makes.into()], count_lines(products, rule)].concat()
}

fn of_measures(measures: &Measures, motion: &Motion) -> Vec<String> {
    let Measures {
        min_population: least,
        max_population: most,
        width,
        height,
        ..
    } = *measures;
    let population = if least == most {
        grouped(least)
    } else {
        format!("{} to {}", grouped(least), grouped(most))
    };
    let changes = motion.period > 1 || motion.moves();
    let activity = measures.activity.filter(|_| changes);
    let range = |RuleRange { min, max, .. }: &RuleRange| format!("{min} to {max}");
    let rows = [
        ("population", Some(population)),
        ("box", Some(format!("{width}x{height}"))),
        ("heat", changes.then(|| format!("{:.2}", measures.heat()))),
        (
            "volatility",
            activity.map(|cells| {
                format!(
                    "{:.2}, strictly {:.2}",
                    cells.volatility(),
                    cells.strict_volatility()
                )
            }),
        ),
        ("rotor", activity.map(|cells| grouped(cells.rotor))),
        ("stator", activity.map(|cells| grouped(cells.stator))),
        ("mod", changes.then(|| measures.modulus.to_string())),
        (
            "symmetry",
            measures.symmetry.map(|symmetry| symmetry.to_string()),
        ),
        ("rules", measures.rules.as_ref().map(range)),
        ("isotropic", measures.isotropic_rules.as_ref().map(range)),
    ];
    rows.into_iter()
        .filter_map(|(label, value)| Some(format!("{label:<12}{}", value?)))
        .collect()
}
