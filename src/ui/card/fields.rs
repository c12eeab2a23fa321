//! The one way between a card's form and an answer, for the server and the browser alike.

use wasm_bindgen::JsCast;
use web_sys::{HtmlFormElement, HtmlInputElement};

use crate::domain::{answer::Answer, draft::kinds::KindName, ids::Index, night::Submission};

pub const INDEX: &str = "index";
pub const ATTEMPT: &str = "attempt";
pub const REVISION: &str = "revision";
pub const SHAPE: &str = "shape";
pub const VALUE: &str = "value";

pub fn form_id(index: Index) -> String {
    format!("card-{index}")
}

pub(super) fn shape_of(form: KindName) -> &'static str {
    match form {
        KindName::Text | KindName::Number => "text",
        KindName::Order | KindName::Match => "order",
        KindName::Parts => "parts",
        _ => "choice",
    }
}

/// A submitted form: all the values of the field with a name.
pub struct Fields<'a>(pub &'a dyn Fn(&str) -> Vec<String>);

impl Fields<'_> {
    pub fn text(&self, name: &str) -> Option<String> {
        self.0(name).into_iter().next()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.text(name)?.parse().ok()
    }

    /// `None` unless this is a card's form.
    pub fn submission(&self) -> Option<Submission> {
        let values = self.0(VALUE);
        let positions = values.iter().map(|value| value.parse().ok());
        let answer = match self.text(SHAPE)?.as_str() {
            "choice" => Answer::Choice(positions.flatten().collect()),
            "order" => Answer::Order(positions.collect()),
            "text" => Answer::Text(values.concat()),
            _ => Answer::Parts(values),
        };
        let count = |name: &str| self.number(name).map(|count| count as u32);
        Some(Submission { index: self.number(INDEX)?, answer, attempt: count(ATTEMPT), revision: count(REVISION) })
    }
}

/// What the fields hold when they give this answer.
pub fn values_of(answer: &Answer) -> Vec<String> {
    match answer {
        Answer::Choice(chosen) => chosen.iter().map(usize::to_string).collect(),
        Answer::Text(typed) => vec![typed.clone()],
        Answer::Order(placed) => placed.iter().map(|at| at.map_or_default(|at| at.to_string())).collect(),
        Answer::Parts(parts) => parts.clone(),
    }
}

/// Makes a form in the page show `answer`. A field that already does is left alone, with its caret.
pub fn fill(form: &HtmlFormElement, answer: &Answer) {
    let values = values_of(answer);
    let Ok(controls) = form.query_selector_all("input[name=value],select") else { return };
    for (at, control) in (0..controls.length()).filter_map(|at| controls.get(at)).enumerate() {
        // A select has a `value` too.
        let control: HtmlInputElement = control.unchecked_into();
        if let Answer::Choice(chosen) = answer {
            control.set_checked(chosen.contains(&at));
        } else if let Some(value) = values.get(at).filter(|value| **value != control.value()) {
            control.set_value(value);
        }
    }
}
