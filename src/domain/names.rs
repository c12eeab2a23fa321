//! Team and player names, and when two of them are the same.

use unicode_security::skeleton;

use super::{error::Result, limits, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    text: String,
    key: String,
}

impl Name {
    pub fn parse(typed: &str) -> Result<Self> {
        text::line("The name", typed, limits::NAME_CHARS).map(Self::from_stored)
    }

    pub fn from_stored(text: String) -> Self {
        Self { key: text::fold(&text), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Equal for names that are the same.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the name looks like, whatever script it is in. There are three shapes because a letter can resemble one
    /// Latin letter as a capital and another in lower case, and a name is the same in either.
    pub fn shapes(&self) -> [String; 3] {
        let shape = |text: &str| text::fold(&skeleton(text).collect::<String>());
        [shape(&self.key), shape(&self.text), shape(&self.text.to_uppercase())]
    }

    /// Plain `A1` and `Al` are different names; shapes count only where another script is involved.
    pub fn is_plain(&self) -> bool {
        self.key.is_ascii()
    }

    /// "Name 2", "Name 3" and so on, cut to fit.
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = format!(" {number}");
        let stem: String = self.text.chars().take(limits::NAME_CHARS - suffix.len()).collect();
        Self::from_stored(format!("{}{suffix}", stem.trim_end()))
    }
}
