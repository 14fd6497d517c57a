//! What a subcommand prints about one pattern.

use std::fmt::{self, Display};
use std::path::Path;

use gol::text::printable;
use serde_json::{Map, Value, json};

use crate::input::name_of;
use crate::report::labelled_line;

/// A description of one pattern, as JSON or as text. It is displayed with no newline at the end.
pub(crate) enum Description {
    /// A JSON object, for `--json`.
    Json(Value),
    /// Lines of text, for people.
    Text(String),
}

impl Description {
    /// Adds a first field, `file`, which says which pattern is being described.
    pub(super) fn with_file_field(self, pattern: &Path) -> Self {
        match self {
            Self::Json(object) => {
                let mut fields = Map::new();
                fields.insert("file".to_owned(), json!(pattern.to_string_lossy()));
                if let Value::Object(other_fields) = object {
                    fields.extend(other_fields);
                }
                Self::Json(Value::Object(fields))
            }
            Self::Text(text) => {
                let file_line = labelled_line("file", printable(&name_of(pattern)));
                Self::Text(file_line + &text)
            }
        }
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(object) => f.write_str(&object.to_string()),
            Self::Text(text) => f.write_str(text.trim_end()),
        }
    }
}
