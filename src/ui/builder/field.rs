//! One value of the quiz, and the controls that can edit it.

use leptos::{ev::KeyboardEvent, prelude::*};

use super::{commands::chord, editor::Editor};
use crate::domain::{
    number::Amount,
    quiz::{Question, Round},
};

pub trait Value: Clone + Default + PartialEq + Send + Sync + 'static {}
impl<T: Clone + Default + PartialEq + Send + Sync + 'static> Value for T {}

#[derive(Clone)]
pub struct Field<T: Value> {
    id: String,
    pub value: Memo<T>,
    /// Takes the field's id, by which a run of changes to it becomes one step to undo.
    change: Callback<(String, T)>,
    hint: Option<&'static str>,
    on_enter: Option<Callback<()>>,
}

impl Editor {
    /// A field of the selected question. `find` gives nothing if the question has become another kind.
    pub fn question_field<T: Value>(
        self,
        id: impl Into<String>,
        find: impl Fn(&mut Question) -> Option<&mut T> + Copy + Send + Sync + 'static,
    ) -> Field<T> {
        let read = move || find(&mut self.question.get()).cloned().unwrap_or_default();
        Field::new(id, read, move |id, value| {
            let set = |question: &mut Question| find(question).into_iter().for_each(|field| *field = value.clone());
            self.draft.update(|draft| draft.change_question(Some(id), set));
        })
    }

    pub fn round_field<T: Value>(self, id: &str, find: fn(&mut Round) -> &mut T) -> Field<T> {
        let read = move || find(&mut self.round.get()).clone();
        Field::new(id, read, move |id, value| {
            self.draft.update(|draft| draft.change_round(Some(id), |round| *find(round) = value));
        })
    }
}

impl<T: Value> Field<T> {
    pub fn new(
        id: impl Into<String>,
        read: impl Fn() -> T + Send + Sync + 'static,
        change: impl Fn(&str, T) + Send + Sync + 'static,
    ) -> Self {
        let change = Callback::new(move |(id, value): (String, T)| change(&id, value));
        Self { id: id.into(), value: Memo::new(move |_| read()), change, hint: None, on_enter: None }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn on_enter(self, action: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_enter: Some(Callback::new(move |()| action())), ..self }
    }

    pub fn set(&self, value: T) {
        self.change.run((self.id.clone(), value));
    }

    /// Radio buttons side by side.
    pub fn one_of(self, legend: &'static str, choices: Vec<(T, &'static str)>) -> AnyView {
        let (value, hint) = (self.value, self.hint.map(hint));
        let choice = |(at, (choice, label)): (usize, (T, &'static str))| {
            let (field, shown) = (self.clone(), choice.clone());
            let id = if at == 0 { self.id.clone() } else { format!("{}-{at}", self.id) };
            view! {
                <label>
                    <input type="radio" id=id name=self.id.clone() prop:checked=move || value.get() == shown
                        on:change=move |_| field.set(choice.clone()) />
                    {label}
                </label>
            }
        };
        let choices = choices.into_iter().enumerate().map(choice).collect_view();
        view! { <fieldset class="field"><legend>{legend}</legend><div class="segmented">{choices}</div>{hint}</fieldset> }.into_any()
    }

    /// Text that stands for a value. While it cannot be read, the last value stands and the field says so.
    pub fn parsed(
        self,
        label: &'static str,
        expected: String,
        read: fn(&str) -> Option<T>,
        show: fn(&T) -> String,
    ) -> AnyView {
        let (value, id, note, keydown) = (self.value, self.id.clone(), self.hint.map(hint), self.keydown());
        let typed = RwSignal::new(show(&value.get_untracked()));
        Effect::new(move || {
            if read(&typed.read_untracked()).as_ref() != Some(&value.read()) {
                typed.set(show(&value.get()));
            }
        });
        let input = move |event| {
            let text = event_target_value(&event);
            read(&text).into_iter().for_each(|value| self.set(value));
            typed.set(text);
        };
        let is_unreadable = move || read(&typed.read()).is_none();
        let remark = move || match show(&value.get()) {
            kept if is_unreadable() && kept.is_empty() => expected.clone(),
            kept if is_unreadable() => format!("{expected} It stays {kept}."),
            read if read != typed.read().trim() && !typed.read().is_empty() => format!("Read as {read}."),
            _ => String::new(),
        };
        view! {
            <div class="field short">
                <label for=id.clone()>{label}</label>
                <input id=id.clone() autocomplete="off" prop:value=typed on:input=input on:keydown=keydown
                    aria-invalid=move || is_unreadable().to_string() />
                <span class="hint remark" role="status">{remark}</span>
                {note}
            </div>
        }
        .into_any()
    }

    fn keydown(&self) -> impl Fn(KeyboardEvent) + use<T> {
        let on_enter = self.on_enter;
        move |event| {
            if let Some(action) = on_enter.filter(|_| chord(&event) == "Enter") {
                event.prevent_default();
                action.run(());
            }
        }
    }
}

impl Field<String> {
    pub fn line(self, label: &'static str, most: usize) -> AnyView {
        self.labelled(label, |field| field.bare_line(None, most))
    }

    pub fn lines(self, label: &'static str, most: usize) -> AnyView {
        self.labelled(label, |field| field.bare_lines(None, most))
    }

    /// A `name` stands in for a label.
    pub fn bare_line(self, name: Option<String>, most: usize) -> AnyView {
        let (id, value, keydown) = (self.id.clone(), self.value, self.keydown());
        view! {
            <input id=id aria-label=name.clone() placeholder=name maxlength=most dir="auto" autocomplete="off"
                prop:value=value on:keydown=keydown on:input=move |event| self.set(event_target_value(&event)) />
        }
        .into_any()
    }

    pub fn bare_lines(self, name: Option<String>, most: usize) -> AnyView {
        let (id, value, keydown) = (self.id.clone(), self.value, self.keydown());
        let rows = move || value.read().split('\n').count().max(2);
        view! {
            <textarea id=id aria-label=name.clone() placeholder=name maxlength=most dir="auto" rows=rows
                prop:value=value on:keydown=keydown on:input=move |event| self.set(event_target_value(&event)) />
        }
        .into_any()
    }

    fn labelled(self, label: &'static str, control: impl FnOnce(Self) -> AnyView) -> AnyView {
        let (id, hint) = (self.id.clone(), self.hint.map(hint));
        view! { <div class="field"><label for=id>{label}</label>{control(self)}{hint}</div> }.into_any()
    }
}

impl Field<bool> {
    pub fn switch(self, label: &'static str) -> AnyView {
        let (id, value, hint) = (self.id.clone(), self.value, self.hint.map(hint));
        view! {
            <label class="switch">
                <input type="checkbox" role="switch" id=id prop:checked=value
                    on:change=move |event| self.set(event_target_checked(&event)) />
                <span>{label}{hint}</span>
            </label>
        }
        .into_any()
    }
}

impl Field<Amount> {
    pub fn number(self, label: &'static str) -> AnyView {
        let read = |typed: &str| if typed.trim().is_empty() { Some(Amount::ZERO) } else { Amount::read(typed) };
        self.parsed(label, "Write a number, such as 1966 or 3.5.".into(), read, Amount::to_string)
    }
}

pub fn hint(text: &'static str) -> AnyView {
    view! { <span class="hint">{text}</span> }.into_any()
}
