//! The `serde` feature, for the value types that cannot simply derive `Serialize` and
//! `Deserialize`.
//!
//! Deserialising a value makes the same checks as constructing it. The serialised forms are stable,
//! as file formats are. So do not rename the private structs that define those forms: some data
//! formats write a struct's name.

mod geometry;
mod pattern;
mod rule_string;
mod text;
