//! Writes the results of a [`Census`] as a report for people to read.
//!
//! The report is a list of sections, with a blank line between each and the next. It lists either
//! the commonest objects first, or the rarest first with commands that replay their soups.

use std::collections::BTreeMap;

use gol::text::{count_with_noun, printable, with_commas};
use gol::{Apgcode, ObjectKind};
use gol_identify::labelled;

use crate::replay::replay_command;
use crate::{Census, Recipe, Record};

/// The kinds of object with their headings, the most sought-after first.
const KINDS: [(&str, ObjectKind); 4] = [
    ("Growing patterns", ObjectKind::Growing),
    ("Spaceships", ObjectKind::Spaceship),
    ("Oscillators", ObjectKind::Oscillator),
    ("Still lifes", ObjectKind::StillLife),
];
/// The width of the first column, which holds counts.
const COUNT_WIDTH: usize = 14;

/// How [`Census::in_words`] lists the objects and the record-holding soups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportOrder {
    /// The commonest objects come first. Only the longest-lived and the largest soup are shown.
    CommonestFirst,
    /// The objects are grouped by kind, with the rarest first. The whole lists of the longest-lived
    /// and the largest soups are shown.
    RarestFirst,
}

impl Census {
    /// The report that `gol census` prints.
    pub fn in_words(&self, order: ReportOrder) -> String {
        let rare_first = order == ReportOrder::RarestFirst;
        let total_objects: u128 = self.objects().map(|(_, count)| u128::from(count)).sum();
        let mut sections = vec![format!(
            "{} left {}",
            count_with_noun(self.soups(), "soup", "soups"),
            count_with_noun(total_objects, "object", "objects")
        )];

        if rare_first {
            sections.extend(sections_by_kind(self));
        } else {
            sections.push(table_of_objects(self, total_objects));
            sections.extend(replay_example(self));
        }

        let notable: Vec<_> = self.notable().collect();
        if !notable.is_empty() {
            sections.push(list_rarest_first(self, "Notable soups", &notable));
        }

        let max_records = if rare_first { usize::MAX } else { 1 };
        for (heading, records) in [
            ("Longest-lived", self.longest_lived()),
            ("Largest", self.largest()),
        ] {
            if !records.is_empty() {
                sections.push(list_of_records(self, heading, records, max_records));
            }
        }

        sections.extend(warnings(self));
        sections.join("\n\n")
    }
}

/// One section for each kind of object that was found, in the order of [`KINDS`].
fn sections_by_kind(census: &Census) -> Vec<String> {
    let mut counts_by_kind: BTreeMap<usize, Vec<(&str, u64)>> = BTreeMap::new();
    for (code, count) in census.objects() {
        // A code of no known kind is listed under the first heading.
        let kind_index = KINDS
            .iter()
            .position(|&(_, kind)| Apgcode::has_kind(code, kind))
            .unwrap_or(0);
        counts_by_kind
            .entry(kind_index)
            .or_default()
            .push((code, count));
    }

    let mut sections = Vec::new();
    for (kind_index, counts) in counts_by_kind {
        let (heading, _) = KINDS[kind_index];
        sections.push(list_rarest_first(census, heading, &counts));
    }
    sections
}

/// Lists codes with their counts. Under each code is a command that replays a soup in which it was
/// found.
fn list_rarest_first(census: &Census, heading: &str, commonest_first: &[(&str, u64)]) -> String {
    let mut lines = vec![format!("{heading}:")];
    for &(code, count) in commonest_first.iter().rev() {
        let count = with_commas(count);
        let label = labelled(code, census.rule());
        lines.push(format!("{count:>COUNT_WIDTH$}  {label}"));
        if let Some(&soup) = census.samples(code).first() {
            lines.push(indented_command(census, soup));
        }
    }
    lines.join("\n")
}

/// A table with one line for each object, the commonest first.
fn table_of_objects(census: &Census, total_objects: u128) -> String {
    let mut lines = vec![table_line("count", "share", "sample soup", "object")];
    for (code, count) in census.objects() {
        let percentage = 100.0 * count as f64 / total_objects as f64;
        let share = format!("{percentage:.4}%");
        let sample = match census.samples(code).first() {
            Some(&soup) => soup_name(census, soup),
            None => String::new(),
        };
        let label = labelled(code, census.rule());
        lines.push(table_line(&with_commas(count), &share, &sample, &label));
    }
    lines.join("\n")
}

fn table_line(count: &str, share: &str, sample: &str, object: &str) -> String {
    format!("{count:>COUNT_WIDTH$}  {share:>8}  {sample:>20}  {object}")
}

/// A soup in the style of the online census Catagolue is named by its seed, such as `k_test7`. Any
/// other soup is named by its id.
fn soup_name(census: &Census, id: u64) -> String {
    match census.recipe(id) {
        Some(Recipe::Hashsoup { seed, .. }) => printable(&seed),
        _ => id.to_string(),
    }
}

/// A section that shows how to replay the soup on the table's last line, if there is one.
fn replay_example(census: &Census) -> Option<String> {
    let (rarest_code, _) = census.objects().last()?;
    let soup = *census.samples(rarest_code).first()?;
    let command = replay_command(census, soup);
    Some(format!(
        "To see a soup again, such as the last:\n  {command}"
    ))
}

fn list_of_records(census: &Census, heading: &str, records: &[Record], max_shown: usize) -> String {
    let mut lines = vec![format!("{heading}:")];
    for record in records.iter().take(max_shown) {
        let lifespan = with_commas(record.lifespan);
        let population = with_commas(record.population);
        lines.push(format!(
            "{lifespan:>COUNT_WIDTH$} generations, {population} cells"
        ));
        lines.push(indented_command(census, record.soup));
    }
    lines.join("\n")
}

/// The command that replays a soup, indented past the column of counts.
fn indented_command(census: &Census, soup: u64) -> String {
    let blank_count = " ".repeat(COUNT_WIDTH);
    format!("{blank_count}  {}", replay_command(census, soup))
}

/// A section for each way in which the results are incomplete, or differ from Catagolue's.
fn warnings(census: &Census) -> Vec<String> {
    let mut sections = Vec::new();
    if !census.has_catagolues_layout() {
        let warning = "This census was begun by an earlier gol, \
                       whose soups are mirror images of Catagolue's.";
        sections.push(warning.to_owned());
    }
    if census.unmeasured() > 0 {
        let count = with_commas(census.unmeasured());
        sections.push(format!(
            "{count} of the soups were counted by an earlier gol, which kept no records."
        ));
    }
    if census.unsettled().len() > 0 {
        let heading = "These soups did not settle, and their objects are not counted:";
        let mut lines = vec![heading.to_owned()];
        for soup in census.unsettled() {
            lines.push(format!("  {}", replay_command(census, soup)));
        }
        sections.push(lines.join("\n"));
    }
    sections
}
