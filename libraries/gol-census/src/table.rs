//! A census in words: the commonest objects first, or the rare ones first with the commands that
//! replay their soups.

use std::collections::BTreeMap;

use gol::text::{counted, grouped, printable};
use gol::{Apgcode, ObjectKind, Rule};
use gol_identify::labelled;

use crate::{Census, Recipe, Record};

/// The kinds of object with their headings, from the most prized.
const KINDS: [(&str, ObjectKind); 4] = [
    ("Growing patterns", ObjectKind::Growing),
    ("Spaceships", ObjectKind::Spaceship),
    ("Oscillators", ObjectKind::Oscillator),
    ("Still lifes", ObjectKind::StillLife),
];

impl Census {
    /// The table that `gol census` prints.
    pub fn in_words(&self, rare_first: bool) -> String {
        table(self, rare_first)
    }
}

fn table(census: &Census, rare_first: bool) -> String {
    let total: u128 = census.objects().map(|(_, count)| u128::from(count)).sum();
    let mut sections = vec![format!(
        "{} left {}",
        counted(census.soups(), "soup", "soups"),
        counted(total, "object", "objects")
    )];
    if rare_first {
        let mut kinds = BTreeMap::<usize, Vec<_>>::new();
        for (code, count) in census.objects() {
            let kind = KINDS
                .iter()
                .position(|&(_, kind)| Apgcode::is_of(code, kind));
            kinds
                .entry(kind.unwrap_or(0))
                .or_default()
                .push((code, count));
        }
        sections.extend(
            kinds
                .into_iter()
                .map(|(kind, objects)| rarest_first(KINDS[kind].0, objects, census)),
        );
    } else {
        sections.push(commonest_first(census, total));
        let last = census
            .objects()
            .last()
            .and_then(|(rarest, _)| census.samples(rarest).first());
        sections.extend(last.map(|&soup| {
            format!(
                "To see a soup again, such as the last:\n  {}",
                replay(census, soup)
            )
        }));
    }
    let notable = Vec::from_iter(census.notable());
    sections.extend((!notable.is_empty()).then(|| rarest_first("Notable soups", notable, census)));
    let shown = if rare_first { usize::MAX } else { 1 };
    for (title, records) in [
        ("Longest-lived", census.longest_lived()),
        ("Largest", census.largest()),
    ] {
        let line = |&Record {
                        soup,
                        lifespan,
                        population,
                        ..
                    }: &Record| {
            format!(
                "\n{:>14} generations, {} cells\n{:16}{}",
                grouped(lifespan),
                grouped(population),
                "",
                replay(census, soup)
            )
        };
        let lines: String = records.iter().take(shown).map(line).collect();
        sections.extend((!lines.is_empty()).then(|| format!("{title}:{lines}")));
    }
    if !census.has_catagolues_layout() {
        sections.push("This census was begun by an earlier gol, whose soups are mirror images of Catagolue's.".into());
    }
    if census.unmeasured() > 0 {
        let earlier = grouped(census.unmeasured());
        sections.push(format!(
            "{earlier} of the soups were counted by an earlier gol, which kept no records."
        ));
    }
    if census.unsettled().len() > 0 {
        let lines: String = census
            .unsettled()
            .map(|soup| format!("\n  {}", replay(census, soup)))
            .collect();
        sections.push(format!(
            "These soups did not settle, and their objects are not counted:{lines}"
        ));
    }
    sections.join("\n\n")
}

fn commonest_first(census: &Census, total: u128) -> String {
    let mut text = format!(
        "{:>14}  {:>8}  {:>20}  object",
        "count", "share", "sample soup"
    );
    for (apgcode, count) in census.objects() {
        let share = 100.0 * count as f64 / total as f64;
        let soup = census
            .samples(apgcode)
            .first()
            .map(|&soup| match census.recipe(soup) {
                Some(Recipe::Hashsoup { seed, .. }) => printable(&seed),
                _ => soup.to_string(),
            });
        let soup = soup.unwrap_or_default();
        let object = labelled(apgcode, census.rule());
        text += &format!(
            "\n{:>14}  {share:>7.4}%  {soup:>20}  {object}",
            grouped(count)
        );
    }
    text
}

/// `counts` has the commonest first.
fn rarest_first(title: &str, counts: Vec<(&str, u64)>, census: &Census) -> String {
    counts
        .into_iter()
        .rfold(format!("{title}:"), |text, (code, count)| {
            let command = census
                .samples(code)
                .first()
                .map(|&soup| format!("\n{:16}{}", "", replay(census, soup)));
            format!(
                "{text}\n{:>14}  {}{}",
                grouped(count),
                labelled(code, census.rule()),
                command.unwrap_or_default()
            )
        })
}

/// The command that runs a soup again.
fn replay(census: &Census, soup: u64) -> String {
    let quoted = |text: &str| {
        shlex::try_quote(&printable(text))
            .map(String::from)
            .unwrap_or_default()
    };
    let rule = if *census.rule() == Rule::default() {
        String::new()
    } else {
        format!(" --rule {}", census.rule())
    };
    let make = match census.recipe(soup) {
        Some(Recipe::Hashsoup {
            seed,
            symmetry,
            is_mirrored,
            ..
        }) => {
            let mirroring = if is_mirrored { &rule } else { "" };
            format!(
                "gol soup --hashsoup{}{} --symmetry {symmetry}{mirroring}",
                if seed.starts_with('-') { '=' } else { ' ' },
                quoted(&seed)
            )
        }
        Some(Recipe::Rle(rle)) => format!("echo {}", quoted(&rle)),
        _ => format!("gol soup 16x16 --seed {soup}"),
    };
    format!("{make} | gol identify -{rule}")
}
