//! Lets server functions return the one error type, as JSON.

use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};

use crate::domain::error::Error;

impl FromServerFnError for Error {
    type Encoder = JsonEncoding;

    #[cfg(feature = "ssr")]
    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Deserialization(reason) => Self::invalid(format!("That request is not valid: {reason}.")),
            other => {
                tracing::error!("server function: {other}");
                Self::internal()
            }
        }
    }

    /// In a browser, the call did not get through, or something other than the server replied.
    #[cfg(not(feature = "ssr"))]
    fn from_server_fn_error(_: ServerFnErrorErr) -> Self {
        crate::domain::error::Code::Unavailable.because("Cannot reach the server. Check the connection and try again.")
    }
}
