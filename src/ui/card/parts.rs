//! The few elements that a phone's pages are built from. Each is compiled once, which keeps the bundle small.

use leptos::prelude::*;

use crate::ui::messages::{phone::Phone, say};

pub fn line(class: &'static str, text: String) -> AnyView {
    view! { <p class=class dir="auto">{text}</p> }.into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn hidden(name: &'static str, value: String) -> AnyView {
    view! { <input type="hidden" name=name value=value /> }.into_any()
}

pub fn button(label: Phone) -> AnyView {
    view! { <button class="q-send">{say(label)}</button> }.into_any()
}

pub fn labelled(class: String, children: Vec<AnyView>) -> AnyView {
    view! { <label class=class>{children}</label> }.into_any()
}

pub fn field(label: String, control: AnyView) -> AnyView {
    labelled("q-field".into(), vec![view! { <span dir="auto">{label}</span> }.into_any(), control])
}

pub fn hint(key: Phone) -> AnyView {
    line("q-hint", say(key))
}
