//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, Sheet, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use ssfmt::{DateSystem, FormatOptions};

use super::{
    collector::Collector,
    damaged,
    grid::{Budget, Grid, Origin},
};
use crate::domain::{error::Result, limits};

/// Excel shows these two built-in formats in the reader's own order of day and month, so the month is spelled out.
const LOCAL_DATE: (u32, &str) = (14, "d mmmm yyyy");
const LOCAL_DATE_AND_TIME: (u32, &str) = (22, "d mmmm yyyy h:mm");
/// Excel's own limit.
const FORMAT_BYTES: usize = 255;

pub fn read_xlsx(bytes: &[u8], collector: &mut Collector) -> Result<Vec<Grid>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let options = format_options(workbook.has_1904_epoch());
    let names = visible_sheets(workbook.sheets_metadata(), collector);
    let mut budget = Budget::default();
    let read_sheet = |name: String| {
        let mut grid = Grid::new(&name, Origin::Spreadsheet);
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map(|format| {
                let local = [LOCAL_DATE, LOCAL_DATE_AND_TIME].into_iter().find(|(id, _)| format.format_id == Some(*id));
                local.map_or(format.format_code.as_str(), |(_, code)| code)
            });
            let text = shown(cell.get_value().clone().into(), code, &options);
            let (row, column) = cell.get_position();
            if !text.is_empty() {
                grid.set(&mut budget, row as usize + 1, column as usize, text)?;
            }
        }
        Ok(grid)
    };
    names.into_iter().map(read_sheet).collect()
}

pub fn read_xls(bytes: &[u8], collector: &mut Collector) -> Result<Vec<Grid>> {
    let mut limited = XlsOptions::default();
    limited.max_cells = limits::IMPORT_CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), limited).map_err(damaged)?;
    let options = format_options(workbook.has_1904_epoch());
    let (mut budget, mut grids, mut has_numbers) = (Budget::default(), Vec::new(), false);
    for name in visible_sheets(workbook.sheets_metadata(), collector) {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::new(name, Origin::Spreadsheet);
        for (row, column, value) in range.used_cells() {
            has_numbers |= matches!(value, Data::Int(_) | Data::Float(_));
            let text = shown(value.clone(), None, &options);
            grid.set(&mut budget, top as usize + row + 1, left as usize + column, text)?;
        }
        grids.push(grid);
    }
    if has_numbers {
        collector.note(
            "",
            "",
            "Numbers in an .xls file lose their format: 50% is read as 0.5. An .xlsx file keeps it.",
        );
    }
    Ok(grids)
}

fn visible_sheets(sheets: &[Sheet], collector: &mut Collector) -> Vec<String> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (visible, hidden): (Vec<_>, Vec<_>) = worksheets.partition(|sheet| sheet.visible == SheetVisible::Visible);
    for sheet in hidden {
        collector.note("Hidden sheet", &sheet.name, "It was left out.");
    }
    visible.into_iter().map(|sheet| sheet.name.clone()).collect()
}

fn format_options(counts_from_1904: bool) -> FormatOptions {
    let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    FormatOptions { date_system, ..FormatOptions::default() }
}

fn shown(value: Data, code: Option<&str>, options: &FormatOptions) -> String {
    let code = code.filter(|code| code.len() <= FORMAT_BYTES && !["general", "@"].contains(&&*code.to_lowercase()));
    let formatted = |number: f64, code: Option<&str>| match code.map(|code| ssfmt::format(number, code, options)) {
        Some(Ok(text)) => text.trim().to_owned(),
        // Excel keeps fifteen digits, which hides binary noise such as 0.1 + 0.2.
        _ => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
    };
    match value {
        Data::String(text) => text,
        Data::Int(number) => formatted(number as f64, code),
        Data::Float(number) => formatted(number, code),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => {
            let serial = moment.as_f64();
            let usual = match serial {
                _ if moment.is_duration() => "[h]:mm:ss",
                ..1.0 => "h:mm",
                _ if serial.fract() == 0.0 => LOCAL_DATE.1,
                _ => LOCAL_DATE_AND_TIME.1,
            };
            formatted(serial, code.or(Some(usual)))
        }
        other => other.to_string(),
    }
}
