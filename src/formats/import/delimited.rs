//! Tables written as text: CSV, cells pasted from a spreadsheet, and Markdown tables.
//!
//! Quizzes are full of quotation marks, and hand-typed files do not escape them. A CSV library would drop the marks from
//! `"Heroes" was whose song?`, and read on through later rows after a lone one. Here, quotes must wrap a whole cell.

use super::{
    grid::{Budget, Grid, Origin},
    table,
    wording::{QUESTION_MARKS, asks, pattern},
};
use crate::domain::{error::Result, limits};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The separator that reveals a row of known headings.
pub fn headed_separator(text: &str) -> Option<char> {
    let known = |separator| opening(text, separator).iter().map(|cells| table::known_headings(cells)).max();
    let best = SEPARATORS.into_iter().rev().map(|separator| (known(separator).unwrap_or(0), separator));
    best.max_by_key(|&(known, _)| known).filter(|&(known, _)| known > 0).map(|(_, separator)| separator)
}

/// The separator of a table with no known headings. Sentences hold commas too, so unless the file `is_named_a_table`,
/// a comma counts only straight after a question mark.
pub fn bare_separator(text: &str, is_named_a_table: bool) -> Option<char> {
    let evidence = |separator: char| {
        let rows = opening(text, separator);
        // "1.<tab>Question" is a numbered list from a word processor.
        let is_wording = |cell: &&String| !cell.trim().is_empty() && !pattern!(r"^\s*(\d+|\w)[.):]\s*$").is_match(cell);
        let split: Vec<_> = rows.iter().filter(|cells| cells.iter().filter(is_wording).count() > 1).collect();
        let ends_question = |cell: &String| cell.trim_end().ends_with(QUESTION_MARKS);
        let after_question = split.iter().filter(|cells| cells[..cells.len() - 1].iter().any(ends_question)).count();
        let questions = rows.iter().filter(|cells| cells.iter().any(|cell| asks(cell))).count();
        let is_table = if is_named_a_table || separator == '\t' {
            split.len() * 2 > rows.len()
        } else {
            after_question * 2 > questions && split.len() * 2 > rows.len()
        };
        is_table.then_some((after_question, split.len()))
    };
    let candidates = SEPARATORS.into_iter().rev().filter_map(|separator| Some((evidence(separator)?, separator)));
    candidates.max_by_key(|&(evidence, _)| evidence).map(|(_, separator)| separator)
}

pub fn read(text: &str, separator: char) -> Result<Grid> {
    let origin = if matches!(separator, ',' | ';') { Origin::Punctuated } else { Origin::Spreadsheet };
    let (mut grid, mut budget) = (Grid::new("", origin), Budget::default());
    for (number, cells) in records(text, separator) {
        let is_markdown_rule =
            separator == '|' && cells.iter().all(|cell| cell.trim_matches([' ', ':', '-']).is_empty());
        for (column, cell) in cells.into_iter().enumerate().filter(|_| !is_markdown_rule) {
            let cell = if separator == '|' { cell.replace("**", "") } else { cell };
            if column < limits::IMPORT_COLUMNS || !cell.trim().is_empty() {
                grid.set(&mut budget, number, column, cell)?;
            }
        }
    }
    Ok(grid)
}

fn opening(text: &str, separator: char) -> Vec<Vec<String>> {
    records(text, separator).take(limits::IMPORT_HEADING_ROWS).map(|(_, cells)| cells).collect()
}

/// Each row that holds anything, with its number.
fn records(text: &str, separator: char) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut rest = text;
    let record = move || {
        let mut cells = Vec::new();
        while !rest.is_empty() {
            let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
                let (cell, after) = rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
                (cell.to_owned(), after)
            });
            // One filled cell past the limit is enough to refuse the file.
            if cells.len() < limits::IMPORT_COLUMNS || cells.len() == limits::IMPORT_COLUMNS && !cell.trim().is_empty()
            {
                cells.push(cell);
            }
            rest = after.get(1..).unwrap_or_default();
            if !after.starts_with(separator) {
                break;
            }
        }
        (!cells.is_empty()).then_some(cells)
    };
    (1..).zip(std::iter::from_fn(record)).filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()))
}

/// A cell that is wholly in quotes, and what follows it.
fn quoted(text: &str, separator: char) -> Option<(String, &str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let after = inside[end + 1..].trim_start_matches(' ');
    (after.is_empty() || after.starts_with([separator, '\n'])).then(|| (inside[..end].replace("\"\"", "\""), after))
}
