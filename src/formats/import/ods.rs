//! OpenDocument tables. Each cell stores the text that it showed, which calamine does not give for numbers and dates.

use super::{
    grid::{Budget, Grid, Origin},
    package::{Node, Package},
    require_size, unreadable,
};
use crate::domain::{error::Result, limits};

pub fn read(package: &mut Package) -> Result<Vec<Grid>> {
    let mut reader = Reader::default();
    package.walk("content.xml", &["annotation", "frame", "shapes"], |node| reader.visit(node))?;
    if reader.grids.is_empty() { Err(unreadable()) } else { Ok(reader.grids) }
}

#[derive(Default)]
struct Reader {
    grids: Vec<Grid>,
    budget: Budget,
    rows_passed: usize,
    row_repeats: usize,
    /// The filled cells of this row: first column, repeats and text.
    row: Vec<(usize, usize, String)>,
    row_bytes: usize,
    column: usize,
    cell_repeats: usize,
    text: String,
    is_in_paragraph: bool,
}

impl Reader {
    fn visit(&mut self, node: Node) -> Result<()> {
        match node {
            Node::Open("table", table) => {
                self.grids.push(Grid::new(table.get("name").unwrap_or_default(), Origin::Spreadsheet));
                self.rows_passed = 0;
            }
            Node::Open("table-row", row) => {
                (self.row_repeats, self.column) = (row.number("number-rows-repeated").unwrap_or(1), 0);
            }
            Node::Open("table-cell" | "covered-table-cell", cell) => {
                self.cell_repeats = cell.number("number-columns-repeated").unwrap_or(1);
                self.text.clear();
            }
            Node::Open("p", _) => {
                self.is_in_paragraph = true;
                self.write(if self.text.is_empty() { "" } else { "\n" })?;
            }
            Node::Close("p") => self.is_in_paragraph = false,
            Node::Open("s", spaces) => {
                self.write(&" ".repeat(spaces.number("c").unwrap_or(1).min(limits::NOTE_CHARS)))?
            }
            Node::Open("tab", _) => self.write("\t")?,
            Node::Open("line-break", _) => self.write("\n")?,
            Node::Text(text) if self.is_in_paragraph => self.write(text)?,
            Node::Close("table-cell" | "covered-table-cell") => {
                if !self.text.is_empty() && self.cell_repeats > 0 {
                    self.row.push((self.column, self.cell_repeats, std::mem::take(&mut self.text)));
                }
                self.column = self.column.saturating_add(self.cell_repeats);
            }
            Node::Close("table-row") => self.end_row()?,
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.text.push_str(text);
        self.row_bytes += text.len();
        require_size("The text in a file's cells", self.row_bytes, limits::IMPORT_TEXT_BYTES)
    }

    fn end_row(&mut self) -> Result<()> {
        let rows = self.rows_passed..self.rows_passed.saturating_add(self.row_repeats);
        (self.rows_passed, self.row_bytes) = (rows.end, 0);
        let cells = std::mem::take(&mut self.row);
        let Some(grid) = self.grids.last_mut().filter(|_| !cells.is_empty()) else { return Ok(()) };
        for row in rows {
            for (first, repeats, text) in &cells {
                (*first..first.saturating_add(*repeats))
                    .try_for_each(|column| grid.set(&mut self.budget, row + 1, column, text.clone()))?;
            }
        }
        Ok(())
    }
}
