//! Import, export and print, through the server and the command line.

use std::io::Cursor;

use pub_trivia::{
    domain::{limits, quiz::Quiz},
    formats::{import, samples},
    views::import::Choices,
};
use serde_json::{Value, json};

use crate::fixture::{Client, Node, Reply, binary, count};

const CSV: &str = "Question,Answer\nCapital of Peru?,Lima\nUnanswered?,\n";

fn path_of(stored: Reply) -> String {
    format!("/host/quizzes/{}", stored.ok()["quiz_id"].as_str().unwrap())
}

async fn create(host: &Client, quiz: Value) -> String {
    path_of(host.post("/api/host/create_quiz", json!({ "quiz": quiz })).await)
}

/// Two picture questions, of which the second has no words.
async fn picture_quiz(host: &Client) -> String {
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let media = host.upload("/host/media", png.into_inner()).await.ok();
    let question = |prompt| json!({"kind": "text", "prompt": prompt, "accept": ["Midnight"], "media": media});
    create(host, json!({"title": "Pictures", "rounds": [{"questions": [question("What time is it?"), question("")]}]}))
        .await
}

#[tokio::test]
async fn nothing_is_stored_until_the_host_accepts() {
    let node = Node::start().await;
    let host = node.host("host").await;

    let preview = host.upload("/host/import/preview", CSV).await.ok();
    assert_eq!((&preview["questions"], &preview["skipped"]["first"][0]["place"]), (&json!(1), &json!("Row 3")));
    assert_eq!(host.upload("/host/import/accept", "Nothing here").await.code(), "invalid_input");
    assert_eq!(host.upload("/host/import/accept?choices=1", CSV).await.code(), "invalid_input");
    assert_eq!(host.upload("/host/import/accept", vec![b'a'; limits::IMPORT_TEXT_BYTES + 1]).await.code(), "too_large");
    assert_eq!(count(&node.db, "quizzes").await, 0);

    let quiz = path_of(host.upload("/host/import/accept", CSV).await);
    assert_eq!(host.get(&format!("{quiz}/export.json")).await.ok(), preview["quiz"]);
}

#[tokio::test]
async fn only_its_owner_can_take_a_quiz_out() {
    let node = Node::start().await;
    let (owner, other) = (node.host("owner").await, node.host("other").await);
    let quiz = create(&owner, json!(samples::all()[0])).await;
    for part in ["export.json", "export.xlsx", "export.zip", "print/script", "print/sheets", "print/handouts"] {
        let path = format!("{quiz}/{part}");
        assert_eq!(
            (owner.get(&path).await.status, other.get(&path).await.status, node.get(&path).await.status),
            (200, 404, 303),
            "{part}"
        );
    }
    for path in ["/host/import/preview", "/host/import/accept"] {
        assert_eq!(node.upload(path, CSV).await.code(), "unauthorized");
    }
}

#[tokio::test]
async fn an_archive_carries_media_to_another_host_and_json_says_that_it_cannot() {
    let node = Node::start().await;
    let (owner, other) = (node.host("owner").await, node.host("other").await);
    let original = picture_quiz(&owner).await;
    let export = async |format| owner.download(&format!("{original}/export.{format}")).await;
    let picture = async |host: &Client, quiz: &str| {
        let quiz: Quiz = serde_json::from_slice(&host.download(&format!("{quiz}/export.json")).await).unwrap();
        host.download(&format!("/host/media/{}", quiz.media_ids().first().unwrap())).await
    };

    for format in ["json", "xlsx", "zip"] {
        let again = path_of(owner.upload("/host/import/accept", export(format).await).await);
        assert_eq!(owner.download(&format!("{again}/export.json")).await, export("json").await, "{format}");
    }
    let copy = path_of(other.upload("/host/import/accept", export("zip").await).await);
    assert_eq!(picture(&other, &copy).await, picture(&owner, &original).await);

    let bare = other.upload("/host/import/preview", export("json").await).await.ok();
    assert_eq!(bare["questions"], 1);
    assert_eq!(bare["notes"]["first"][0]["place"], "Round 1, question 1");
    assert_eq!(bare["skipped"]["first"][0]["place"], "Round 1, question 2");
}

#[tokio::test]
async fn a_title_stays_text_in_a_file_name_and_on_paper() {
    let node = Node::start().await;
    let host = node.host("host").await;
    let quiz = create(&host, json!(Quiz { title: "../<b>\"Café\";\r\nX: 1".into(), ..samples::all().remove(0) })).await;
    assert_eq!(
        host.get(&format!("{quiz}/export.json")).await.header("content-disposition"),
        "attachment; filename=\"__ _b__Caf___ X_ 1.json\"; filename*=UTF-8''%2E%2E%20%3Cb%3E%22Caf%C3%A9%22%3B%20X%3A%201.json"
    );
    assert!(!host.get(&format!("{quiz}/print/script")).await.text.contains("<b>"));
}

#[tokio::test]
async fn only_the_script_has_answers() {
    let node = Node::start().await;
    let host = node.host("host").await;
    let quiz = create(&host, json!(samples::all()[1])).await;
    let printed = async |quiz: &str, what| host.get(&format!("{quiz}/print/{what}")).await.text;
    let (script, sheets, handouts) =
        (printed(&quiz, "script").await, printed(&quiz, "sheets").await, printed(&quiz, "handouts").await);

    for secret in ["Herman Melville (also Melville)", "Peter and Wendy", "Little tongues", "Cleopatra", "42195"] {
        assert!(script.contains(secret) && !sheets.contains(secret) && !handouts.contains(secret), "{secret}");
    }
    assert!(handouts.contains("Call me Ishmael") && !sheets.contains("Call me Ishmael"));
    assert!(sheets.contains("Author") && sheets.contains("Stake"));

    let pictures = printed(&picture_quiz(&host).await, "handouts").await;
    assert!(pictures.contains("src=\"/host/media/") && !pictures.contains("Midnight"));
}

#[test]
fn convert_prints_the_quiz_and_lists_what_it_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |content: &str, to: &str| {
        let file = folder.path().join("Thursday.csv");
        std::fs::write(&file, content).unwrap();
        let output = binary().arg("convert").arg(file).args(["--to", to]).output().unwrap();
        (output.status.code(), output.stdout, String::from_utf8(output.stderr).unwrap())
    };

    let (status, json, errors) = convert(CSV, "json");
    let quiz: Quiz = serde_json::from_slice(&json).unwrap();
    assert_eq!((status, &*quiz.title, quiz.questions().count()), (Some(0), "Thursday", 1));
    assert_eq!(errors, "skipped: Row 3 (Unanswered?): It has no right answer.\n");
    assert_eq!(import::read(&convert(CSV, "xlsx").1, &Choices::default()).unwrap().quiz, quiz);

    let (status, json, errors) = convert("Question,Colour\nCapital of Peru?,Red", "json");
    assert_eq!((status, json), (Some(1), vec![]));
    assert!(errors.contains("No column holds the right answers"), "{errors}");
}
