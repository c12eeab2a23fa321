//! On the server: every language's messages, and which language the page being drawn is in.

use std::{cell::Cell, collections::HashMap, mem::DropGuard, sync::LazyLock};

use leptos::prelude::*;

use super::{Key, SEPARATOR, phone::Phone, screen::Screen};
use crate::domain::language::Language;

/// Messages by section and key.
type Translation = HashMap<String, HashMap<String, String>>;

static TRANSLATIONS: LazyLock<[Translation; Language::ALL.len()]> =
    LazyLock::new(|| Language::ALL.map(|language| serde_json::from_str(source(language)).unwrap_or_default()));

fn source(language: Language) -> &'static str {
    match language {
        Language::En => "{}",
        Language::De => include_str!("translations/de.json"),
        Language::Es => include_str!("translations/es.json"),
        Language::Fr => include_str!("translations/fr.json"),
        Language::Nl => include_str!("translations/nl.json"),
    }
}

thread_local! {
    static SPOKEN: Cell<Language> = const { Cell::new(Language::En) };
}

/// Everything that `draw` says is in this language. Anything drawn outside it is in English.
pub fn speaking<T>(language: Language, draw: impl FnOnce() -> T) -> T {
    let _restore = DropGuard::new(SPOKEN.replace(language), |before| SPOKEN.set(before));
    draw()
}

pub fn language() -> Language {
    SPOKEN.get()
}

pub fn say<K: Key>(key: K) -> String {
    message::<K>(key.position()).into()
}

fn message<K: Key>(position: usize) -> &'static str {
    let (name, english) = K::ENGLISH[position];
    TRANSLATIONS[language() as usize]
        .get(K::SECTION)
        .and_then(|section| section.get(name))
        .map_or(english, String::as_str)
}

fn section<K: Key>() -> String {
    (0..K::ENGLISH.len()).map(message::<K>).collect::<Vec<_>>().join(&SEPARATOR.to_string())
}

/// Put this on any page, outside its islands, whose islands say a section's messages.
pub fn carry<K: Key>() -> impl IntoView {
    let text = section::<K>();
    view! { <meta id=K::SECTION itemprop="messages" lang=language().code() content=text /> }
}

/// All the text that any page can carry.
pub fn everything() -> String {
    Language::ALL.map(|language| speaking(language, || section::<Phone>() + &section::<Screen>())).concat()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::{
        super::{say_counted, say_placed},
        *,
    };
    use crate::domain::points::Points;

    /// How many values each message takes.
    fn shape<'a>(messages: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeMap<&'a str, usize> {
        let checked = messages.map(|(name, text)| {
            assert!(!text.is_empty() && !text.replace("{}", "").contains(['{', '}', SEPARATOR]), "{name}: {text}");
            (name, text.matches("{}").count())
        });
        checked.collect()
    }

    #[test]
    fn every_language_has_every_message_with_the_same_placeholders() {
        for language in Language::ALL.into_iter().filter(|&language| language != Language::En) {
            let translation: Translation = serde_json::from_str(source(language)).unwrap();
            for (section, english) in [(Phone::SECTION, Phone::ENGLISH), (Screen::SECTION, Screen::ENGLISH)] {
                let translated = translation[section].iter().map(|(name, text)| (name.as_str(), text.as_str()));
                assert_eq!(shape(translated), shape(english.iter().copied()), "{section} in {language:?}");
            }
        }
    }

    #[test]
    fn nouns_and_places_agree_with_their_numbers() {
        let points =
            || [0, 2, 3, 4].map(|halves| say_counted(Screen::OnePoint, Screen::Points, &Points::from_halves(halves)));
        assert_eq!(speaking(Language::De, points), ["0 Punkte", "1 Punkt", "1,5 Punkte", "2 Punkte"]);
        assert_eq!(speaking(Language::Fr, points), ["0 point", "1 point", "1,5 point", "2 points"]);
        assert_eq!(points(), ["0 points", "1 point", "1.5 points", "2 points"]);

        let places = || [1, 2, 21].map(|rank| say_placed(Screen::FirstPlace, Screen::Place, rank));
        assert_eq!(speaking(Language::Fr, places), ["1re place", "2e place", "21e place"]);
        assert_eq!(speaking(Language::De, places), ["1. Platz", "2. Platz", "21. Platz"]);
        assert_eq!(places(), ["1st place", "2nd place", "21st place"]);
    }
}
