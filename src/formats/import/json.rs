//! JSON: our own, and any list of question records, such as Open Trivia DB's or Razzia's, which is read as a table.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{
    collector::Collector,
    grid::{Budget, Grid, Origin},
    require_count, table,
    wording::{excerpt, pattern, shortened},
};
use crate::domain::{
    error::{Error, Result},
    limits,
    quiz::Round,
};

const TITLE_KEYS: [&str; 4] = ["title", "subject", "name", "category"];

pub fn is_json(text: &str) -> bool {
    pattern!(r#"\A(?:\s*//.*\n)*\s*(?:\{\s*["}]|\[\s*[{\]])"#).is_match(text)
}

pub fn read(text: &str, collector: &mut Collector) -> Result<()> {
    require_count("values", text.bytes().filter(|byte| b",[{".contains(byte)).count(), limits::IMPORT_CELLS)?;
    let mut whole: Value =
        serde_json::from_str(text).map_err(|cause| Error::invalid(format!("The file is not valid JSON: {cause}.")))?;
    if whole["quiz"].is_object() {
        whole = whole["quiz"].take();
    }
    let mut questions = items(&whole["rounds"]).iter().flat_map(|round| items(&round["questions"]));
    if questions.any(|question| question.get("kind").is_some()) {
        return read_own(whole, collector);
    }
    collector.suggest_title(title(&whole));
    let mut records = Vec::new();
    find_records(&whole, "", &mut records);
    table::read(vec![grid(&records)?], collector);
    Ok(())
}

fn read_own(mut whole: Value, collector: &mut Collector) -> Result<()> {
    collector.set_exact_title(whole["title"].as_str().unwrap_or_default().into());
    if !whole["tie_break"].is_null() {
        collector.set_tie_break("The tie-break", parsed(whole["tie_break"].take()));
    }
    let rounds = take_items(&mut whole, "rounds");
    require_count("rounds", rounds.len(), limits::QUIZ_ROUNDS)?;
    for (round_number, mut round) in (1..).zip(rounds) {
        let questions = take_items(&mut round, "questions");
        require_count("questions", questions.len(), limits::QUIZ_QUESTIONS)?;
        let place = format!("Round {round_number}");
        match parsed::<Round>(round) {
            Err(reason) => collector.skip(&place, "", reason),
            Ok(round) if questions.is_empty() => collector.skip(&place, &round.title, "It has no questions."),
            Ok(round) => {
                collector.add_round(round, []);
                for (number, question) in (1..).zip(questions) {
                    let written = question["prompt"].as_str().unwrap_or_default().to_owned();
                    collector.add(&format!("{place}, question {number}"), &written, parsed(question));
                }
            }
        }
    }
    Ok(())
}

fn parsed<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_json::from_value(value)
        .map_err(|cause| format!("It cannot be read: {}.", shortened(&cause.to_string(), limits::MESSAGE_CHARS)))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn take_items(object: &mut Value, key: &str) -> Vec<Value> {
    match object.as_object_mut().and_then(|object| object.remove(key)) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    }
}

fn title(value: &Value) -> &str {
    let title = TITLE_KEYS.iter().find_map(|key| value[key].as_str()).unwrap_or_default();
    // A round's title is copied to each of its rows.
    &title[..title.floor_char_boundary(limits::PROMPT_CHARS)]
}

/// A question's fields, and the title of the round that holds it.
type Record<'a> = (&'a Map<String, Value>, &'a str);

fn find_records<'a>(value: &'a Value, round: &'a str, found: &mut Vec<Record<'a>>) {
    let is_record = |item: &Value| {
        let names_question = |(key, value): (&String, &Value)| value.is_string() && table::names_question(key);
        item.as_object().is_some_and(|fields| fields.iter().any(names_question) && !item["questions"].is_array())
    };
    match value {
        Value::Array(items) if items.iter().take(limits::IMPORT_HEADING_ROWS).any(is_record) => {
            found.extend(items.iter().filter_map(|item| Some((item.as_object()?, round))));
        }
        Value::Array(items) => items.iter().for_each(|item| find_records(item, title(item), found)),
        Value::Object(fields) => fields.values().for_each(|field| find_records(field, round, found)),
        _ => {}
    }
}

/// A column for each key, or for each place in a list of options.
fn grid(records: &[Record]) -> Result<Grid> {
    require_count("rows", records.len(), limits::IMPORT_ROWS)?;
    let mut columns = BTreeMap::new();
    for record in records {
        columns.extend(cells(record).into_iter().map(|(heading, _)| (heading, 0)));
        require_count("columns", columns.len(), limits::IMPORT_COLUMNS)?;
    }
    let (mut grid, mut budget) = (Grid::new("", Origin::Records), Budget::default());
    for (at, ((key, place), column)) in columns.iter_mut().enumerate() {
        *column = at;
        grid.set(&mut budget, 0, at, if *place == 0 { excerpt(key) } else { format!("{} {place}", excerpt(key)) })?;
    }
    for (number, record) in (1..).zip(records) {
        // Open Trivia DB writes its text as HTML.
        let is_html = record.0.keys().any(|key| key.eq_ignore_ascii_case("incorrect_answers"));
        for (heading, text) in cells(record) {
            let text = if is_html { html_escape::decode_html_entities(&text).into_owned() } else { text };
            grid.set(&mut budget, number, columns[&heading], text)?;
        }
    }
    Ok(grid)
}

/// Each cell is headed by a key and, within a list of options, a place from 1.
fn cells<'a>(&(fields, round): &Record<'a>) -> Vec<((&'a str, usize), String)> {
    let mut cells = Vec::new();
    if !round.is_empty() {
        cells.push((("round name", 0), round.to_owned()));
    }
    for (key, value) in fields {
        // Razzia has used both.
        let key = if key == "solutions" { "solution" } else { key.as_str() };
        let options: Vec<&Value> = match value {
            Value::Array(items) if table::names_options(key) => items.iter().collect(),
            Value::Object(items) if table::names_options(key) => items.values().collect(),
            _ => {
                cells.push(((key, 0), text(value)));
                continue;
            }
        };
        let is_right = |option: &Value| ["correct", "isCorrect", "is_correct"].iter().any(|flag| option[flag] == true);
        let right: Vec<_> = ('A'..='Z')
            .zip(&options)
            .filter(|(_, option)| is_right(option))
            .map(|(letter, _)| letter.to_string())
            .collect();
        if !right.is_empty() {
            cells.push((("right option", 0), right.join(",")));
        }
        cells.extend((1..).zip(options).map(|(place, option)| ((key, place), text(option))));
    }
    cells
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" | "),
        Value::Object(fields) => {
            ["text", "answer", "label", "value", "url"].iter().find_map(|key| fields.get(*key)).map_or_default(text)
        }
        other => other.to_string(),
    }
}
