//! Picks the scene, and holds what all scenes share.

use leptos::prelude::*;

use super::{
    board::StandingsScene,
    card::QuestionScene,
    finish::{Finale, Podium},
    handout::Handout,
    interlude::{Break, Notice, RoundCard, Stakes, round_title},
    lobby::Lobby,
    pages::end_hold_with,
    venue::VenueNotice,
};
use crate::{
    domain::ids::{MediaId, Millis},
    ui::messages::{say, screen::Screen},
    views::{
        branding::Branding,
        screen::{Invitation, Scene, ScreenView, Standing},
    },
};

/// What a scene draws from.
#[derive(Clone, Copy)]
pub struct Show {
    pub view: Signal<ScreenView>,
    /// The server's time.
    pub now: Signal<Millis>,
    pub invitation: RwSignal<Option<Invitation>>,
    pub branding: RwSignal<Branding>,
    /// Whether this browser last played sound or refused to; `None` until it has tried.
    pub heard: RwSignal<Option<bool>>,
    /// The rows as the room last saw them, from which they slide: the full standings, and the leaders at a reveal.
    pub last_standings: StoredValue<Vec<Standing>>,
    pub last_leaders: StoredValue<Vec<Standing>>,
    /// The league is having its turn, over the lobby or the podium.
    pub league_is_up: StoredValue<bool>,
    /// Empty in a preview.
    pub key: StoredValue<String>,
    media_prefix: StoredValue<String>,
}

impl Show {
    pub fn new(view: Signal<ScreenView>, now: Signal<Millis>, media_prefix: String) -> Self {
        Self {
            view,
            now,
            invitation: RwSignal::new(None),
            branding: RwSignal::default(),
            heard: RwSignal::new(None),
            last_standings: StoredValue::default(),
            last_leaders: StoredValue::default(),
            league_is_up: StoredValue::default(),
            key: StoredValue::default(),
            media_prefix: StoredValue::new(media_prefix),
        }
    }

    /// A part of the view, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, pick: fn(&ScreenView) -> T) -> Memo<T> {
        Memo::new(move |_| self.view.with(pick))
    }

    pub fn media_url(self, id: MediaId) -> String {
        format!("{}/{id}?size=screen", self.media_prefix.read_value().trim_end_matches('/'))
    }
}

/// Draws new elements whenever `value` changes, where Leptos would patch the old ones, so that their animations run.
pub fn afresh<T, V>(value: Memo<T>, draw: impl Fn(T) -> V + Clone + Send + 'static) -> impl IntoView
where
    T: Clone + Send + Sync + 'static,
    V: IntoView + 'static,
{
    let changes = Memo::new(move |before: Option<&u32>| value.with(|_| before.map_or(0, |count| count + 1)));
    view! { <For each=move || [changes.get()] key=|change| *change children=move |_| draw(value.get_untracked()) /> }
}

#[component]
pub fn Stage(show: Show) -> impl IntoView {
    let title = show.part(|view| view.title.clone());
    let at_rest = move |heading, below| view! { <VenueNotice show heading below /> }.into_any();
    let notice = move |above: Signal<String>, heading, below| view! { <Notice show above heading below /> }.into_any();
    let scene = show.part(|view| view.scene.clone());
    end_hold_with(scene);
    let scene = afresh(scene, move |scene| {
        let drawn = match scene {
            Scene::Idle => at_rest(say(Screen::IdleHeading), say(Screen::IdleHint)),
            Scene::Lobby { team_mode } => view! { <Lobby show team_mode /> }.into_any(),
            Scene::Round { round, style, scoring, takes_jokers } => {
                view! { <RoundCard show round round_style=style scoring takes_jokers /> }.into_any()
            }
            Scene::Stakes { round, most } => view! { <Stakes show round most /> }.into_any(),
            Scene::Question(asked) => view! { <QuestionScene show asked=*asked /> }.into_any(),
            Scene::Handout { round, cards } => view! { <Handout show round cards /> }.into_any(),
            Scene::PensDown { round } => {
                notice(round_title(&round).into(), say(Screen::PensDown), say(Screen::PensDownHint))
            }
            Scene::Marking => notice(title.into(), say(Screen::MarkingHeading), say(Screen::MarkingHint)),
            Scene::Standings => view! { <StandingsScene show /> }.into_any(),
            Scene::Break => view! { <Break show /> }.into_any(),
            Scene::Finale => view! { <Finale show /> }.into_any(),
            Scene::Podium => view! { <Podium show /> }.into_any(),
            Scene::Goodnight => at_rest(say(Screen::Thanks), String::new()),
        };
        view! { <div class="tv-scene">{drawn}</div> }
    });
    view! { <div class="tv-stage">{scene}</div> }
}
