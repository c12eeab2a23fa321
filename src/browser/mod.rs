//! What islands need from the browser.
