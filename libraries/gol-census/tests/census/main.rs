//! Censuses, against published figures.

mod files;
mod soups;

use gol::Control;
use gol_census::Census;

fn taken(mut census: Census, threads: usize) -> Census {
    census.run(&Control::new().with_threads(threads)).unwrap();
    census
}

fn findings(census: &Census) -> Vec<(&str, u64, &[u64])> {
    census
        .objects()
        .map(|(code, count)| (code, count, census.samples(code)))
        .collect()
}
