//! Identities and censuses, against published figures.

mod identities;
mod soups;
