//! All that a phone, the screen and a tablet receive over a whole night, searched after every step.
//!
//! Each secret is a word found nowhere else. `secrets` and `screen` cover keys that are not words, such as an option.

mod device;
mod script;

use std::collections::BTreeSet;

use pub_trivia::{
    domain::ids::{MediaId, RequestId},
    views::address::grouped,
};
use serde_json::{Value, json};

use crate::fixture::{Browser, Night, Node, Phone, Tablet, merged};
use device::Device;
use script::{NEVER_SHOWN, QUESTIONS, SKIPPED, answer_to};

/// The phone scans this table's card too, where nobody sits.
const EMPTY_TABLE: usize = 9;

struct Room {
    night: Night,
    phone: Device,
    screen: Device,
    tablet: Device,
    /// What the phone's join gave it.
    ants: Value,
    /// By question: the picture that is asked with it, and the one at its reveal.
    pictures: Vec<[MediaId; 2]>,
    /// Going by what the host pressed, not by what the server holds.
    asked: BTreeSet<usize>,
    revealed: BTreeSet<usize>,
    /// Every id, join key and code that there has been, but for the phone's own.
    identities: BTreeSet<String>,
    codes: BTreeSet<String>,
}

impl Room {
    async fn open(node: &Node) -> Self {
        let (night, pictures) = script::open(node).await;
        let (id, key) = (night.id, night.screen_key());
        let page = format!("/t/{}", night.code(0));
        let mut handset = Browser::new(node);
        let arrival = [handset.get(&page).await, handset.submit(&page, &[("action", "join"), ("name", "Ants")]).await];
        let ants = night.join(0, "Ants").await.ok();
        let mut phone = Device::connect("play", handset, ants.clone()).await;
        arrival.iter().for_each(|reply| phone.keep(reply));
        let empty_table = json!({"table_code": night.code(EMPTY_TABLE), "name": "Ants"});
        phone.habits = vec![
            (page, None),
            (format!("/t/{}", night.code(EMPTY_TABLE)), None),
            ("/api/play/resume".into(), Some(ants.clone())),
            ("/api/play/table".into(), Some(empty_table.clone())),
            ("/api/play/join".into(), Some(empty_table)),
        ];

        let hello = json!({"screen_key": key});
        let mut screen = Device::connect("screen", Browser::new(node), hello.clone()).await;
        let calls =
            ["invitation", "branding", "league"].map(|call| (format!("/api/screen/{call}"), Some(hello.clone())));
        screen.habits = calls.into_iter().chain([(format!("/screen/{key}"), None)]).collect();

        let (mut bar, about) = (Browser::new(node), json!({"session_id": id}));
        let paired = Tablet::pair(node, &night).await.cookie;
        bar.cookies.extend(paired.split_once('=').map(|(name, value)| (name.into(), value.into())));
        let mut tablet = Device::connect("staff", bar, about.clone()).await;
        tablet.habits = vec![("/staff".into(), None), ("/api/staff/room".into(), Some(about))];

        let (asked, revealed, identities, codes) = Default::default();
        Self { night, phone, screen, tablet, ants, pictures, asked, revealed, identities, codes }
    }

    fn about(&self, fields: Value) -> Value {
        merged(json!({"session_id": self.night.id}), fields)
    }

    /// Everyone in the room knows the session's id, so tries the host's addresses with it, and every picture.
    async fn pry(&mut self) {
        let (id, about) = (self.night.id, self.about(json!({"seat": 1})));
        let calls = ["state", "marking", "corrections", "asked_questions", "results", "teams", "team"];
        for device in [&mut self.phone, &mut self.tablet] {
            for path in calls.map(|call| format!("/api/host/{call}")).into_iter().chain(["/poll/host".into()]) {
                device.post(&path, &about).await;
            }
            for page in ["", "/results.csv"] {
                device.get(&format!("/host/nights/{id}{page}")).await;
            }
        }
        for &picture in self.pictures.iter().flatten() {
            self.phone.try_to_fetch(&format!("/media/{id}"), picture).await;
        }
    }

    async fn learn_identities(&mut self) {
        let read = async |sql| sqlx::query_scalar::<_, String>(sql).fetch_all(&self.night.db).await.unwrap();
        let ids = "SELECT unnest(array_remove(ARRAY[id::text, join_key], NULL)) FROM table_participants WHERE seat > 0";
        let (identities, codes) = (read(ids).await, read("SELECT code FROM venue_tables").await);
        self.identities.extend(identities);
        self.codes.extend(codes);
    }

    /// What this audience must not have been sent by now.
    fn secrets_from(&self, audience: &str) -> Vec<String> {
        let (phone, tablet) = (audience == "play", audience == "staff");
        let mut secrets = Vec::from_iter(NEVER_SHOWN.map(String::from).into_iter().chain(self.identities.clone()));
        secrets.extend(self.night.host.token.clone());
        secrets.extend((!phone).then(|| self.ants["participant_id"].as_str().unwrap().into()));
        secrets.extend((audience != "screen").then(|| self.night.screen_key().into()));
        // A tablet shows codes for phones to scan, and a phone knows those that it has scanned.
        let scanned = [0, EMPTY_TABLE].map(|table| self.night.code(table));
        let codes = self.codes.iter().filter(|code| !(tablet || phone && scanned.contains(&code.as_str())));
        secrets.extend(codes.flat_map(|code| [code.clone(), grouped(code)]));
        for index in 0..QUESTIONS {
            // The screen fetches pictures ahead, by ids that say nothing.
            let picture =
                |at: usize| self.pictures.get(index).filter(|_| audience != "screen").map(|ids| ids[at].to_string());
            if tablet || !self.asked.contains(&index) {
                secrets.extend(script::asked_with(index).into_iter().chain(picture(0)));
            }
            if tablet || !self.revealed.contains(&index) {
                secrets.extend(script::revealed_with(index).into_iter().chain(picture(1)));
            }
        }
        secrets
    }

    async fn search(&mut self, after: &str) {
        tokio::join!(self.phone.catch_up(), self.screen.catch_up(), self.tablet.catch_up());
        self.learn_identities().await;
        for device in [&self.phone, &self.screen, &self.tablet] {
            let (heard, audience) = (device.transcript(), device.audience);
            let secrets = self.secrets_from(audience);
            let pattern = secrets.iter().map(|secret| regex::escape(&secret.to_lowercase())).collect::<Vec<_>>();
            if let Some(found) = regex::Regex::new(&pattern.join("|")).unwrap().find(&heard) {
                let context = &heard[heard.floor_char_boundary(found.start().saturating_sub(200))..found.end()];
                panic!("after {after}, `{audience}` has been sent {}: {context}", found.as_str());
            }
        }
    }

    /// The phone answers wrongly, in each way that it can. One rival is right, and the other types a word of its own.
    async fn answer(&mut self, index: usize, rivals: &[Phone; 2]) {
        rivals[0].answer(index, answer_to(index, &script::key(index))).await.ok();
        rivals[1].answer(index, answer_to(index, script::RIVALS_GUESS)).await.ok();
        let answer = json!({"index": index, "answer": answer_to(index, "12")});
        assert_eq!(self.phone.send(answer.clone()).await["code"], Value::Null);
        self.phone.post("/api/play/answer", &merged(self.ants.clone(), answer)).await.ok();
        let misfit = [("index", &*index.to_string()), ("shape", "choice"), ("value", "7")];
        self.phone.submit(&format!("/t/{}", self.night.code(0)), &misfit).await;
        self.pry().await;
    }

    /// Teams come and go by every door there is.
    async fn bustle(&mut self) {
        let night = self.night.clone();
        let walk_in_code = night.state().await["walk_in_code"].take();
        night
            .join_with(json!({"table_code": walk_in_code, "name": "Dogs", "join_key": RequestId::random()}))
            .await
            .ok();
        let seating = self.about(json!({"id": RequestId::random(), "name": "Eels"}));
        self.tablet.post("/api/staff/seat_walk_in", &seating).await.ok();
        night.call("move_team", json!({"seat": 1, "table_id": night.venue["tables"][5]["id"]})).await.ok();
        self.search("the arrivals").await;

        let about = self.about(json!({"seat": 1, "check_in": {"head_count": 4}}));
        for call in ["check_in", "invite_team"] {
            self.tablet.post(&format!("/api/staff/{call}"), &about).await.ok();
        }
        let sign_out = json!({"table_id": night.venue["tables"][3]["id"], "sign_out": true});
        night.phone(3, "Flies").await;
        self.learn_identities().await;
        self.tablet.post("/api/staff/replace_code", &sign_out).await.ok();
        night.change_team(4, json!({"type": "remove"})).await.ok();
        self.phone.post("/api/play/join", &json!({"table_code": walk_in_code, "name": "Bees"})).await;
        self.phone.get(&format!("/t/{}", walk_in_code.as_str().unwrap())).await;
        night.call("set", json!({"setting": {"staff_control": true}})).await.ok();
        night.correct(json!({"type": "void", "index": SKIPPED, "attempt": 0})).await;
    }
}

#[tokio::test]
async fn no_device_is_sent_an_early_answer_or_anyone_elses_identity() {
    let node = Node::start().await;
    let mut room = Room::open(&node).await;
    let night = room.night.clone();
    let rivals = [night.phone(1, "Bees").await, night.phone(2, "Cats").await];
    room.bustle().await;
    room.search("the lobby").await;
    loop {
        let state = night.state().await;
        let (step, index) = (state["next"]["type"].as_str().unwrap(), state["next"]["index"].as_u64());
        let index = index.or(state["index"].as_u64()).unwrap_or_default() as usize;
        match step {
            "nothing" => break,
            "launch" => room.asked.insert(index),
            "close" | "reveal" => room.revealed.insert(index),
            _ => false,
        };
        // The tablet has been handed the button.
        let press = room.about(json!({"step": state["step"], "action": {"type": "next"}}));
        room.tablet.post("/api/host/control", &press).await.ok();
        match step {
            "launch" => room.answer(index, &rivals).await,
            "take_stakes" => {
                let stake = merged(room.ants.clone(), json!({"index": index, "points": 1}));
                room.phone.post("/api/play/stake", &stake).await.ok();
            }
            "pens_down" => {
                night.press(json!({"type": "recap", "index": index})).await.ok();
                room.search("a recap before the reveal").await;
                night.next(&["return"]).await;
            }
            _ => {}
        }
        room.search(&format!("{step} {index}")).await;
    }
    room.pry().await;
    room.search("the finish").await;

    // The search could have found them: each arrived once it was due.
    assert_eq!((room.asked.len(), room.revealed.len()), (QUESTIONS - 1, QUESTIONS - 1));
    for (&index, device) in room.revealed.iter().flat_map(|index| [(index, &room.phone), (index, &room.screen)]) {
        let ([prompt, _], key) = (script::asked_with(index), script::key(index));
        assert!(device.has_been_pushed(&prompt) && device.has_been_pushed(&key), "{} {index}", device.audience);
    }
    let heard = room.phone.transcript();
    assert!(heard.contains(room.ants["participant_id"].as_str().unwrap()));
    assert!(room.pictures.iter().flatten().all(|picture| heard.contains(&format!("fetched {picture}"))));
    assert!(room.tablet.has_been_pushed("Flies") && room.identities.len() > 5);
}
