//! Components and islands, by surface.
