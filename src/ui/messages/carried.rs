//! In a browser: the messages that the page carries.

use std::cell::RefCell;

use leptos::prelude::document;

use super::{Key, SEPARATOR};
use crate::domain::language::Language;

thread_local! {
    static READ: RefCell<Vec<(&'static str, String)>> = RefCell::default();
    static LANGUAGE: Language = carried_language().unwrap_or_default();
}

pub fn language() -> Language {
    LANGUAGE.with(|language| *language)
}

fn carried_language() -> Option<Language> {
    Language::with_code(&document().query_selector("[itemprop=messages]").ok()??.get_attribute("lang")?)
}

pub fn say<K: Key>(key: K) -> String {
    message(K::SECTION, key.position())
}

fn message(section: &'static str, position: usize) -> String {
    READ.with_borrow_mut(|read| {
        let at = read.iter().position(|(known, _)| *known == section).unwrap_or_else(|| {
            let carrier = document().get_element_by_id(section);
            read.push((section, carrier.and_then(|carrier| carrier.get_attribute("content")).unwrap_or_default()));
            read.len() - 1
        });
        read[at].1.split(SEPARATOR).nth(position).unwrap_or_default().into()
    })
}
