//! A venue's logo, colour, Wi-Fi, house rules and slides.

use pub_trivia::domain::limits;
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    fixture::{Night, Node, Reply, count, multipart, questions::choices},
    media::{
        files::{self, picture},
        tidy_for_good,
    },
};

async fn save(night: &Night, fields: &[(&str, &str)], file: &[u8]) -> Reply {
    let request = night.host.request(Method::POST, &format!("{}/branding", night.venue_path()));
    Reply::to(multipart(request, fields, file)).await
}

async fn branding(night: &Night) -> Value {
    night.host.post("/api/screen/branding", json!({"screen_key": night.venue["screen_key"]})).await.ok()
}

fn picture_path(id: &Value) -> String {
    format!("/venue-pictures/{}", id.as_str().unwrap())
}

#[tokio::test]
async fn the_look_reaches_phones_cards_and_the_screen_as_text() {
    let node = Node::start_at("http://quiz.example").await;
    let night = Night::open(&node, choices(1)).await;
    let look = [("colour", "#000080"), ("house_rules", " No phones \r\n\r\n</textarea><script>x")];
    assert_eq!(save(&night, &look, &picture(900)).await.status, 303);
    let wifi = [("name", "The Crown"), ("time_zone", "UTC"), ("wifi_name", "Guests"), ("wifi_password", "two  spaces")];
    assert_eq!(night.host.submit(&night.venue_path(), &wifi).await.status, 303);

    let look = branding(&night).await["look"].take();
    assert_eq!(look["house_rules"], "No phones\n</textarea><script>x");
    let (logo, screen) = (picture_path(&look["logo"]), night.screen_path());
    for (path, shows) in [
        (format!("/t/{}", night.code(0)), "No phones"),
        (screen, "two  spaces"),
        (format!("{}/cards", night.venue_path()), "two  spaces"),
        (format!("{}/branding", night.venue_path()), "&lt;/textarea&gt;"),
    ] {
        let page = night.host.get(&path).await.text;
        assert!([shows, &logo, "--brand:#000080"].iter().all(|part| page.contains(part)), "{path}: {page}");
        assert!(!page.contains("<script>x") && !page.contains("--accent:#000080"), "{path}");
    }
    let served = node.download(&logo).await;
    assert_eq!(image::load_from_memory(&served).unwrap().width(), limits::LOGO_PIXELS);
}

#[tokio::test]
async fn a_picture_is_public_and_kept_only_while_a_venue_shows_it() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let (colour, id) = (("colour", "#ffb62e"), Uuid::new_v4().to_string());
    save(&night, &[colour], &picture(20)).await;
    save(&night, &[("slide", &id), ("description", "A pie")], &picture(30)).await;
    save(&night, &[colour], &[]).await;
    tidy_for_good(&node).await;
    let shown = branding(&night).await;
    assert_eq!(shown["slides"][0]["description"], "A pie");
    let paths = [&shown["look"]["logo"], &shown["slides"][0]["picture"]].map(picture_path);
    assert_eq!([node.get(&paths[0]).await.status, node.get(&paths[1]).await.status], [200, 200]);

    save(&night, &[colour, ("remove_picture", "on")], &[]).await;
    save(&night, &[("slide", &id), ("then", "delete")], &[]).await;
    assert_eq!([node.get(&paths[0]).await.status, node.get(&paths[1]).await.status], [404, 404]);
    tidy_for_good(&node).await;
    assert_eq!(count(&node.db, "media").await, 0);
}

#[tokio::test]
async fn slides_keep_their_order_their_limit_and_their_venue() {
    let node = Node::start().await;
    let (night, rival) = (Night::open(&node, choices(1)).await, Night::open(&node, choices(1)).await);
    let ids: Vec<_> = (0..=limits::VENUE_SLIDES).map(|_| Uuid::new_v4().to_string()).collect();
    for (at, id) in ids.iter().enumerate() {
        let status = save(&night, &[("slide", id), ("heading", &at.to_string())], &[]).await.status;
        assert_eq!(status, if at < limits::VENUE_SLIDES { 303 } else { 400 });
    }
    save(&night, &[("slide", &ids[2]), ("heading", "Pies"), ("then", "up")], &[]).await;
    save(&night, &[("slide", &ids[0]), ("heading", "0"), ("then", "up")], &[]).await;
    for then in ["", "up", "delete"] {
        save(&rival, &[("slide", &ids[1]), ("heading", "Ours"), ("then", then)], &[]).await;
    }
    let slides = branding(&night).await["slides"].take();
    assert_eq!([0, 1, 2, 3].map(|at| slides[at]["heading"].as_str().unwrap()), ["0", "Pies", "1", "3"]);
}

#[tokio::test]
async fn a_refused_form_keeps_its_words_and_saves_nothing() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let (before, id, long) = (branding(&night).await, Uuid::new_v4().to_string(), "Be kind\n".repeat(9));
    for (fields, file, says) in [
        ([("colour", "red;x:y"), ("house_rules", "Be kind")], Vec::new(), "Give the colour"),
        ([("colour", "#123456"), ("house_rules", &long)], Vec::new(), "8 lines"),
        ([("slide", &id), ("text", "Be kind")], files::mp3(), "Choose a picture"),
    ] {
        let reply = save(&night, &fields, &file).await;
        assert!(reply.status == 400 && reply.text.contains(says) && reply.text.contains("Be kind"), "{}", reply.text);
    }
    assert_eq!(save(&night, &[("slide", &id), ("text", " ")], &[]).await.status, 400);
    assert_eq!(branding(&night).await, before);
}

#[tokio::test]
async fn a_phone_gets_its_own_language_or_else_the_venues_and_no_other() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    let in_language = |language| [("colour", "#000080"), ("language", language)];
    assert_eq!(save(&night, &in_language("tlh"), &[]).await.status, 400);
    assert_eq!(save(&night, &in_language("nl"), &[]).await.status, 303);

    let (table, screen) = (format!("/t/{}", night.code(0)), night.screen_path());
    let words = [("en", "House rules"), ("de", "Hausregeln"), ("es", "Normas de la casa"), ("nl", "Huisregels")];
    for (path, asked, given) in [
        (&*table, "de-CH,en;q=0.5", "de"),
        (&table, "en-GB", "en"),
        (&table, "pl", "nl"),
        (&screen, "de", "nl"),
        ("/t", "es", "es"),
        ("/t/nowhere", "pl", "en"),
        ("/t/nowhere", "de", "de"),
        ("/t/%FF", "de", "de"),
        ("/abcd-efgh", "nl", "nl"),
    ] {
        let page = Reply::to(node.request(Method::GET, path).header("accept-language", asked)).await.text;
        assert!(page.contains(&format!("<html lang=\"{given}\"")), "{path} in {asked}");
        for (language, word) in words {
            assert_eq!(page.contains(word), language == given, "{word} on {path} in {asked}");
        }
    }
}
