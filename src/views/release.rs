//! How an open page learns that a new release has replaced its own.

/// Takes a release's id, as plain text. It is apart from the feeds, which an old release might no longer read.
pub const PATH: &str = "/release";
/// On a page's root element: the id of the release that drew it.
pub const ATTRIBUTE: &str = "data-release";

/// The node that was asked is of that release.
pub const CURRENT: &str = "current";
/// It is of another, but a node of that release still serves, and a reload might land there.
pub const MIXED: &str = "mixed";
/// No node serves that release any more.
pub const GONE: &str = "gone";
