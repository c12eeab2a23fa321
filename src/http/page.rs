//! Renders a view as a whole HTML document.

use std::sync::Arc;

use axum::response::{Html, IntoResponse, Response};
use hydration_context::SsrSharedContext;
use leptos::{nonce::Nonce, prelude::*};

use super::{
    assets::{Asset, PKG_DIR, root_url},
    headers, release,
};
use crate::{
    api::dispatch::status_of,
    domain::{error::Error, language::Language},
    ui::host::frame::Doorway,
    ui::messages::{self, carry, screen::Screen},
    views::release::ATTRIBUTE,
};

/// A browser with scripts but no WASM, as in iOS Lockdown Mode, gets what one with no scripts gets.
const WITHOUT_WASM: &str =
    "if(!self.WebAssembly)for(const part of document.querySelectorAll('noscript'))part.outerHTML=part.textContent";

/// Leptos wakes its islands in an idle callback, if there is such a thing. Chromium may never make that call to a
/// page that is resized as it loads, such as a screen going full screen.
const WAKE_AT_ONCE: &str = "delete self.requestIdleCallback";

/// Picks a page's WASM bundle and style sheets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Player,
    Host,
    Console,
    Builder,
    Screen,
    Staff,
    Print,
}

impl Surface {
    pub(super) const ALL: [Self; 7] =
        [Self::Player, Self::Host, Self::Console, Self::Builder, Self::Screen, Self::Staff, Self::Print];

    fn bundle(self) -> &'static str {
        if self == Self::Player { "player" } else { "console" }
    }

    fn sheets(self) -> &'static [&'static str] {
        match self {
            Self::Player => &["tokens.css", "card.css", "player.css"],
            Self::Host => &["tokens.css", "base.css", "host.css", "cards.css", "import.css", "league.css"],
            Self::Builder => &["tokens.css", "base.css", "host.css", "builder.css", "card.css", "screen.css"],
            Self::Console => &["tokens.css", "base.css", "host.css", "console.css", "screen.css"],
            Self::Screen => &["tokens.css", "base.css", "screen.css"],
            Self::Staff => &["tokens.css", "base.css", "console.css", "staff.css"],
            Self::Print => &["tokens.css", "base.css", "print.css"],
        }
    }

    fn styles(self, nonce: &Nonce) -> String {
        let sheets = self.sheets().iter().filter_map(|name| Asset::find(name));
        if self == Self::Player {
            // Inline, so that a phone can draw the join form after one round trip.
            let css: Vec<u8> = sheets.filter_map(|sheet| sheet.content()).collect::<Vec<_>>().concat();
            format!("<style nonce=\"{nonce}\">{}</style>", String::from_utf8_lossy(&css))
        } else {
            sheets.map(|sheet| format!(r#"<link rel="stylesheet" href="{}">"#, sheet.url())).collect()
        }
    }

    /// The console and the builder can draw the big screen too.
    fn messages(self) -> String {
        if self.sheets().contains(&"screen.css") { to_html(carry::<Screen>) } else { String::new() }
    }

    /// The address that the bundle's files share, and their names. A debug build may have no bundle.
    fn bundle_files(self) -> Option<(String, [String; 2])> {
        let names = [".js", "_bg.wasm"].map(|ending| format!("{PKG_DIR}/{}{ending}", self.bundle()));
        Some((root_url(&[&Asset::find(&names[0])?, &Asset::find(&names[1])?]), names))
    }

    /// The addresses of its sheets and its bundle.
    pub(super) fn files(self) -> Vec<String> {
        let bundle =
            self.bundle_files().into_iter().flat_map(|(root, names)| names.map(|name| format!("{root}/{name}")));
        self.sheets().iter().filter_map(|name| Some(Asset::find(name)?.url())).chain(bundle).collect()
    }

    /// What makes a page installable.
    fn app_links(self) -> &'static str {
        match self {
            Self::Staff => {
                "<link rel=\"manifest\" href=\"/assets/latest/staff/manifest.json\">\
                 <link rel=\"apple-touch-icon\" href=\"/assets/latest/staff/icon-192.png\">"
            }
            _ => "",
        }
    }

    /// Preloads the bundle and wakes the islands. It goes last: Chromium's parser yields at scripts, which delays the first paint.
    fn scripts(self, nonce: &Nonce) -> Option<String> {
        let bundle = self.bundle();
        let (root, _) = self.bundle_files()?;
        let options = LeptosOptions::builder().output_name(bundle).site_pkg_dir(PKG_DIR).build();
        Some(to_html(|| {
            provide_context(nonce.clone());
            view! {
                <script type="module" nonce=leptos::nonce::use_nonce() inner_html=format!("{WAKE_AT_ONCE};{WITHOUT_WASM}")></script>
                <HydrationScripts options islands=true root />
            }
        }))
    }
}

/// The bundles that a debug build was made without.
pub fn missing_bundles() -> Vec<&'static str> {
    let surfaces = [Surface::Player, Surface::Console].into_iter();
    surfaces.filter(|surface| surface.bundle_files().is_none()).map(Surface::bundle).collect()
}

/// `view` makes the content of `<body>`. It is rendered at once, so load its data first.
pub fn render<V: IntoView>(title: &str, surface: Surface, view: impl FnOnce() -> V) -> Response {
    let (headers, document) = document(title, surface, view);
    (headers, Html(document)).into_response()
}

/// The page as text, and the headers that it needs.
pub fn document<V: IntoView>(title: &str, surface: Surface, view: impl FnOnce() -> V) -> (headers::ForPage, String) {
    let body = surface.messages() + &to_html(view);
    let nonce = Nonce::new();
    let scripts = body.contains("<leptos-island").then(|| surface.scripts(&nonce)).flatten().unwrap_or_default();
    let title = html_escape::encode_text(title);
    let icon = Asset::find("favicon.svg").map_or_default(|icon| icon.url());
    let (styles, app_links) = (surface.styles(&nonce), surface.app_links());
    let release = release::id();
    // The console is in English, even where the screen that it draws is not.
    let language = if surface == Surface::Console { Language::En } else { messages::language() }.code();
    let document = format!(
        "<!DOCTYPE html><html lang=\"{language}\" {ATTRIBUTE}=\"{release}\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1, viewport-fit=cover\">\
         <title>{title}</title><link rel=\"icon\" href=\"{icon}\">{app_links}{styles}</head><body>{body}{scripts}</body></html>"
    );
    (headers::for_page(&nonce), document)
}

fn to_html<V: IntoView>(view: impl FnOnce() -> V) -> String {
    let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
    let html = owner.with(|| view().to_html());
    owner.unset_with_forced_cleanup();
    html
}

/// What a page's handler returns.
pub type Page = Result<Response, ErrorPage>;

/// An error, shown as a page.
pub struct ErrorPage(pub Error);

impl From<Error> for ErrorPage {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let Self(error) = self;
        let status = status_of(&error);
        let heading = if error.code.is_fault() { "Back in a moment" } else { "Nothing on tap here" };
        let page = render(heading, Surface::Host, || {
            view! {
                <Doorway title=heading>
                    <p>{error.message}</p>
                    <a class="button primary" href="/t">"Playing? Enter your table's code"</a>
                    <a class="button" href="/host">"Hosting? Go to the console"</a>
                </Doorway>
            }
        });
        (status, page).into_response()
    }
}
