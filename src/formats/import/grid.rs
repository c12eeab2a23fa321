//! Cells as their author saw them, whatever file they came from.

use super::{require_count, require_size};
use crate::domain::{error::Result, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Spreadsheet,
    /// Text in which a comma or semicolon that lacks its quotes shifts the cells after it.
    Punctuated,
    /// A JSON list. Row 0 holds the keys.
    Records,
}

#[derive(Debug, Default)]
pub struct Grid {
    pub name: String,
    pub origin: Origin,
    /// Only those that hold anything.
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    /// As the author's program counts it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.trim().is_empty())
    }
}

/// What all of a file's grids have used so far. A small file can describe an enormous sheet.
#[derive(Default)]
pub struct Budget {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Grid {
    pub fn new(name: impl Into<String>, origin: Origin) -> Self {
        Self { name: name.into(), origin, rows: Vec::new() }
    }

    /// Rows must come in order.
    pub fn set(&mut self, budget: &mut Budget, number: usize, column: usize, text: String) -> Result<()> {
        require_count("columns", column.saturating_add(1), limits::IMPORT_COLUMNS)?;
        if self.rows.last().is_none_or(|last| last.number != number) {
            budget.rows += 1;
            self.rows.push(Row { number, cells: Vec::new() });
        }
        let last = self.rows.len() - 1;
        let cells = &mut self.rows[last].cells;
        budget.cells += (column + 1).saturating_sub(cells.len());
        budget.bytes += text.len();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        require_count("rows", budget.rows, limits::IMPORT_ROWS)?;
        require_count("cells", budget.cells, limits::IMPORT_CELLS)?;
        require_size("The text in a file's cells", budget.bytes, limits::IMPORT_TEXT_BYTES)
    }
}
