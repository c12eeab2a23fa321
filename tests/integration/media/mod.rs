//! Pictures and clips: what is stored, who may fetch it, and when it goes.

pub mod files;

use image::{ImageFormat, Rgba, RgbaImage};
use pub_trivia::{domain::limits, store};
use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{
    Client, Node, Reply,
    quizzes::{create, load, open, quiz, saving},
};

pub async fn upload(host: &Client, file: Vec<u8>) -> Reply {
    host.upload("/host/media", file).await
}

pub fn path(media: &Value) -> String {
    format!("/host/media/{}", media["id"].as_str().unwrap())
}

fn showing(media: &Value) -> Value {
    json!({"kind": "text", "prompt": "What is this?", "accept": ["A tune"], "media": media})
}

/// Tidies, lets the days of grace pass, and tidies again.
pub async fn tidy_for_good(node: &Node) {
    store::media::tidy(&node.db).await.unwrap();
    sqlx::query("UPDATE media SET unused_since = unused_since - interval '1 year'").execute(&node.db).await.unwrap();
    store::media::tidy(&node.db).await.unwrap();
}

#[tokio::test]
async fn a_picture_is_turned_upright_stripped_and_stored_in_two_sizes() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let media = upload(&sam, files::photo_on_its_side(2_400, 60)).await.ok();
    assert_eq!(media["kind"], "picture");
    for (size, dimensions) in [("screen", (48, 1_920)), ("phone", (20, 800))] {
        let file = sam.download(&format!("{}?size={size}", path(&media))).await;
        let picture = image::load_from_memory(&file).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), dimensions);
        assert!(
            picture.get_pixel(10, 10)[0] > 200 && picture.get_pixel(10, dimensions.1 - 10)[2] > 200,
            "red is on top"
        );
        assert!(!files::gives_answer_away(&file));
    }
}

#[tokio::test]
async fn a_drawing_with_no_background_gets_one_that_shows_it() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    for (ink, format) in [(0, ImageFormat::Png), (255, ImageFormat::WebP), (10, ImageFormat::Gif)] {
        let logo = RgbaImage::from_fn(32, 16, |x, _| Rgba([ink, ink, ink, if x < 16 { 255 } else { 0 }]));
        let media = upload(&sam, files::encoded(logo, format)).await.ok();
        let picture = image::load_from_memory(&sam.download(&path(&media)).await).unwrap().into_luma8();
        assert!(picture.get_pixel(4, 8)[0].abs_diff(picture.get_pixel(28, 8)[0]) > 200, "{format:?}");
    }
}

#[tokio::test]
async fn no_tag_gives_the_answer_away_and_a_second_import_changes_nothing() {
    let node = Node::start().await;
    let (sam, kim) = (node.host("Sam").await, node.host("Kim").await);
    for (file, kind, content_type) in [
        (files::photo_on_its_side(64, 48), "picture", "image/jpeg"),
        (files::mp3(), "audio", "audio/mpeg"),
        (files::wav(8_000), "audio", "audio/wav"),
        (files::flac(), "audio", "audio/flac"),
        (files::mp4(b"soun"), "audio", "audio/mp4"),
        (files::mp4(b"vide"), "video", "video/mp4"),
    ] {
        assert!(files::gives_answer_away(&file));
        let media = upload(&sam, file).await.ok();
        assert_eq!((&media["kind"], sam.get(&path(&media)).await.header("content-type")), (&json!(kind), content_type));
        let stored = sam.download(&path(&media)).await;
        assert!(!files::gives_answer_away(&stored), "{content_type}");

        let imported = upload(&kim, stored.clone()).await.ok();
        assert!(kim.download(&path(&imported)).await == stored, "{content_type}");
        assert_eq!(upload(&sam, stored).await.ok(), media);
    }
}

#[tokio::test]
async fn a_prepared_picture_with_something_added_is_drawn_again() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let prepared = sam.download(&path(&upload(&sam, files::photo_on_its_side(64, 48)).await.ok())).await;
    let media = upload(&sam, [&prepared, files::ANSWER, &[0xff, 0xd9]].concat()).await.ok();
    assert!(!files::gives_answer_away(&sam.download(&path(&media)).await));
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_refused_with_what_would_work() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let cut_short = |file: Vec<u8>| file[..40].to_vec();
    let svg = b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec();
    for file in
        [vec![], svg, files::mp4(b"pict"), cut_short(files::mp4(b"vide")), cut_short(files::photo_on_its_side(8, 8))]
    {
        let refused = upload(&sam, file).await;
        assert_eq!(refused.code(), "invalid_input");
        assert!(refused.text.contains("Use a JPEG, PNG"), "{}", refused.text);
    }

    let mut vast = files::encoded(RgbaImage::new(1, 1), ImageFormat::Gif);
    vast[6..10].fill(0xff);
    assert!(upload(&sam, vast).await.text.contains("megapixels"));
    let host_id = sqlx::query_scalar("SELECT id FROM hosts").fetch_one(&node.db).await.unwrap();
    let too_long = store::media::add(&node.db, host_id, vec![0; limits::MEDIA_BYTES + 1]).await.unwrap_err();
    assert!(too_long.message.contains("over 100 MB"));
}

#[tokio::test]
async fn ranges_are_served_as_safari_asks_for_them() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let path = path(&upload(&sam, files::wav(3 * limits::MEDIA_CHUNK_BYTES)).await.ok());
    let whole = sam.download(&path).await;
    let length = whole.len();
    assert_eq!(sam.get(&path).await.header("accept-ranges"), "bytes");
    let ask = |range: String| sam.request(Method::GET, &path).header("range", format!("bytes={range}"));
    for (range, bytes) in [
        ("0-1".into(), 0..2),
        (format!("0-{}", length - 1), 0..length),
        ("100-1200000".into(), 100..1_200_001),
        ("1000000-".into(), 1_000_000..length),
        ("-500".into(), length - 500..length),
        (format!("7-{}", u64::MAX), 7..length),
    ] {
        let response = ask(range).send().await.unwrap();
        assert_eq!(response.status(), 206);
        assert_eq!(response.headers()["content-range"], format!("bytes {}-{}/{length}", bytes.start, bytes.end - 1));
        assert_eq!(response.headers()["content-length"], bytes.len().to_string());
        assert!(response.bytes().await.unwrap() == whole[bytes]);
    }
    let past_the_end = Reply::to(ask(format!("{length}-"))).await;
    assert_eq!(
        (past_the_end.status, past_the_end.header("content-range")),
        (416, format!("bytes */{length}").as_str())
    );
}

#[tokio::test]
async fn media_is_its_hosts_alone() {
    let node = Node::start().await;
    let (sam, kim) = (node.host("Sam").await, node.host("Kim").await);
    let media = upload(&sam, files::mp3()).await.ok();
    assert_eq!(upload(&node, files::mp3()).await.code(), "unauthorized");
    assert_eq!(node.get(&path(&media)).await.code(), "unauthorized");
    assert_eq!(kim.get(&path(&media)).await.code(), "not_found");
    for draft in [false, true] {
        let borrowing = json!({"quiz": quiz("Thursday", [showing(&media)]), "draft": draft});
        assert_eq!(kim.post("/api/host/create_quiz", borrowing).await.code(), "invalid_input");
    }
    assert_eq!(kim.post("/api/host/list_quizzes", json!({})).await.ok(), json!([]));
}

#[tokio::test]
async fn unused_media_is_deleted_in_time_and_a_draft_is_told_that_it_is_missing() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let (kept, dropped) = (upload(&sam, files::mp3()).await.ok(), upload(&sam, files::flac()).await.ok());
    let both = quiz("Thursday", [showing(&kept), showing(&dropped)]);
    let quiz_id = create(&sam, both.clone()).await;
    sam.post("/api/host/save_quiz", saving(&quiz_id, 1, quiz("Thursday", [showing(&kept)]))).await.ok();
    for _ in 0..2 {
        store::media::tidy(&node.db).await.unwrap();
    }
    assert_eq!(sam.get(&path(&dropped)).await.code(), "ok");

    tidy_for_good(&node).await;
    assert_eq!([sam.get(&path(&kept)).await.code(), sam.get(&path(&dropped)).await.code()], ["ok", "not_found"]);
    sam.post("/api/host/save_quiz", saving(&quiz_id, 2, both.clone())).await.ok();
    assert_eq!(load(&sam, &quiz_id).await["missing_media"], json!([dropped["id"]]));
    let refused = sam.post("/api/host/create_quiz", json!({"quiz": both})).await;
    assert!(refused.text.contains("question 2: Its picture or clip is missing"), "{}", refused.text);
}

#[tokio::test]
async fn a_room_gets_media_only_when_it_is_due_and_keeps_it_when_the_quiz_goes() {
    let node = Node::start().await;
    let sam = node.host("Sam").await;
    let mut pictures = Vec::new();
    for width in 10..15 {
        pictures.push(upload(&sam, files::photo_on_its_side(width, 8)).await.ok());
    }
    let [asked, option, revealed, second, third] = &pictures[..] else { unreachable!() };
    let first = json!({
        "kind": "choice", "options": ["One", "Two"], "correct": [0], "seconds": 240,
        "media": asked, "option_media": [null, option], "reveal_media": revealed,
    });
    let quiz_id = create(&sam, quiz("Thursday", [first, showing(second), showing(third)])).await;
    let venue = sam.post("/api/host/create_venue", json!({"name": "The Crown", "tables": 1})).await.ok();
    let session_id = open(&sam, &venue, &quiz_id).await;
    sam.post("/api/host/delete_quiz", json!({"quiz_id": quiz_id})).await.ok();
    tidy_for_good(&node).await;

    let phone = format!("/media/{}", session_id.as_str().unwrap());
    let screen = format!("/screen/{}/media", venue["screen_key"].as_str().unwrap());
    let served = async |prefix: &str| {
        let mut served = String::new();
        for picture in &pictures {
            let reply = node.get(&format!("{prefix}/{}?size=phone", picture["id"].as_str().unwrap())).await;
            assert!(["ok", "not_found"].contains(&reply.code()), "{}", reply.text);
            served.push(if reply.code() == "ok" { 'x' } else { '-' });
        }
        served
    };
    assert_eq!([served(&phone).await, served(&screen).await], ["-----", "xx---"]);
    for (step, expected) in [("launch", ["xx---", "xxxx-"]), ("close", ["xxx--", "xxxx-"])] {
        sam.post(&format!("/api/host/{step}"), json!({"session_id": session_id, "index": 0})).await.ok();
        assert_eq!([served(&phone).await, served(&screen).await], expected, "after {step}");
    }
    assert_eq!(served("/screen/NOSUCHKEY/media").await, "-----");
}
