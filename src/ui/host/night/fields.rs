//! Reading the console's forms.

use leptos::{ev::SubmitEvent, prelude::*};
use web_sys::{FormData, HtmlFormElement};

use super::desk::{Desk, Toast};
use crate::domain::{
    error::{Error, Result},
    number::Amount,
    points::Points,
};

pub struct Fields(FormData);

impl Fields {
    pub fn text(&self, name: &str) -> String {
        self.0.get(name).as_string().unwrap_or_default()
    }

    pub fn all(&self, name: &str) -> Vec<String> {
        self.0.get_all(name).iter().filter_map(|value| value.as_string()).collect()
    }

    pub fn whole<T: std::str::FromStr>(&self, name: &str) -> Result<T> {
        self.text(name).trim().parse().map_err(|_| Error::invalid(format!("Give the {name} as a whole number.")))
    }

    pub fn amount(&self, name: &str) -> Result<Amount> {
        Amount::read(&self.text(name)).ok_or_else(|| Error::invalid(format!("Give the {name} as a number.")))
    }
}

pub fn read_points(typed: &str) -> Result<Points> {
    let points = Amount::read(typed).and_then(Amount::to_points);
    points.ok_or_else(|| Error::invalid("Points go in steps of a half, such as 2 or 7.5."))
}

impl Desk {
    /// A form's submit handler. An error from `send` is shown as a refusal.
    pub fn submit(self, send: impl Fn(Fields) -> Result<()>) -> impl Fn(SubmitEvent) {
        move |event| {
            event.prevent_default();
            let Ok(data) = FormData::new_with_form(&event_target::<HtmlFormElement>(&event)) else { return };
            if let Err(error) = send(Fields(data)) {
                self.toast.set(Some(Toast::Refused(error)));
            }
        }
    }
}
