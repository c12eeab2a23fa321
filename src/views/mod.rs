//! What each audience is sent.
