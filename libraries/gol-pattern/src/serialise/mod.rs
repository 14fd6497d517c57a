//! The `serde` feature, for the value types that cannot simply derive `Serialize` and
//! `Deserialize`.
//!
//! Deserialising a value makes the same checks as constructing it. The serialised forms are stable,
//! as file formats are. That includes the names of the private structs that define them, which some
//! data formats write.

mod geometry;
mod pattern;
mod rule_string;
mod text;
