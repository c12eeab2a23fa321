//! Refusing a request before any handler has seen it, in the form that its sender can read.

use axum::{
    http::{HeaderMap, header::ACCEPT},
    response::{IntoResponse, Response},
};

use super::page::ErrorPage;
use crate::domain::error::Error;

#[derive(Clone, Copy)]
pub enum Caller {
    Browser,
    Script,
}

impl Caller {
    pub fn of(headers: &HeaderMap) -> Self {
        let wants_page = headers.get(ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
        if wants_page { Self::Browser } else { Self::Script }
    }

    pub fn refuse(self, refusal: Error) -> Response {
        match self {
            Self::Browser => ErrorPage(refusal).into_response(),
            Self::Script => refusal.into_response(),
        }
    }
}
