//! With no database, or no room in it, everyone is told that the fault is ours, and service returns by itself.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use sqlx::Executor;
use uuid::Uuid;

use crate::fixture::{
    Fleet, Night, Node, Phone, Reply, Socket, Stop, eventually, merged,
    questions::{RIGHT, choices},
};

/// Every write fails, with the error that PostgreSQL gives when it cannot extend a file.
const FILL_DISK: &str = "
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
        EXECUTE format('CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON %I EXECUTE FUNCTION no_room()', name);
    END LOOP;
END $$";

/// A night in the middle of a question.
struct Scene {
    night: Night,
    ants: Phone,
    socket: Socket,
    cookie: String,
}

impl Scene {
    async fn at(night: Night) -> Self {
        let joined = night.join(0, "Ants").await;
        let cookie = joined.header("set-cookie").split(';').next().unwrap().to_owned();
        let ants = night.phone_of(joined);
        night.launch(0).await.ok();
        let mut socket = ants.socket().await;
        socket.phase("question").await;
        Self { night, ants, socket, cookie }
    }

    /// Fits every call.
    fn body(&self) -> Value {
        let about = json!({"name": "Ants", "screen_key": self.night.venue["screen_key"]});
        merged(merged(self.ants.joined.clone(), about), answer())
    }

    async fn calls_fail(&self, paths: &[&str]) {
        for (path, reply) in
            paths.iter().zip(join_all(paths.iter().map(|path| self.night.host.post(path, self.body()))).await)
        {
            assert_eq!((reply.status, reply.code()), (503, "unavailable"), "{path}");
        }
    }

    async fn page(&self, path: &str) -> Reply {
        Reply::to(self.night.host.request(Method::GET, path).header("cookie", &self.cookie)).await
    }

    async fn pages_fail(&self, paths: &[String]) {
        for (path, page) in paths.iter().zip(join_all(paths.iter().map(|path| self.page(path))).await) {
            assert_eq!((page.status, page.header("refresh")), (503, "2"), "{path}");
            assert!(page.text.contains("The problem is on our side"), "{path}");
        }
    }

    async fn answer_fails(&mut self) {
        assert_eq!(self.socket.answer(answer()).await, json!({"ack": 0, "code": "unavailable"}));
    }

    /// On the socket that was open throughout.
    async fn recovers(mut self) {
        eventually("an answer", async || (self.socket.answer(answer()).await == json!({"ack": 0})).then_some(())).await;
        assert_eq!(self.socket.phase("reveal").await["you"]["mark"], "right");
        eventually("the page", async || (self.page(&self.table_page()).await.status == 200).then_some(())).await;
    }

    fn table_page(&self) -> String {
        format!("/t/{}", self.night.code(0))
    }

    /// Calls, pages, pictures and feeds.
    async fn everything_fails(&mut self) {
        let (night, picture) = (&self.night, Uuid::new_v4());
        let screen = night.screen_path();
        let pages = [self.table_page(), screen.clone(), "/host".into(), format!("/host/nights/{}", night.id)];
        let others = ["/healthz".into(), format!("/media/{}/{picture}", night.id), format!("{screen}/media/{picture}")];
        let others_fail =
            join_all(others.iter().map(async |path| assert_eq!(self.page(path).await.status, 503, "{path}")));
        let feeds_fail = join_all(["play", "screen", "host"].map(async |audience| {
            let mut feed = Socket::open(&night.host, audience, self.body()).await;
            assert_eq!(feed.frame().await, Some(json!({"code": "unavailable"})), "{audience}");
        }));
        let reads = ["/api/play/table", "/api/host/state", "/poll/play", "/poll/screen", "/poll/host"];
        tokio::join!(
            self.calls_fail(&WRITES),
            self.calls_fail(&reads),
            self.pages_fail(&pages),
            others_fail,
            feeds_fail
        );
        self.answer_fails().await;
    }
}

const WRITES: [&str; 5] =
    ["/api/play/join", "/api/play/resume", "/api/play/answer", "/api/host/close", "/api/host/end"];

fn answer() -> Value {
    json!({"index": 0, "answer": {"choice": [RIGHT]}})
}

#[tokio::test]
async fn a_full_disk_is_our_fault_and_passes() {
    let node = Node::start().await;
    let mut scene = Scene::at(Night::open(&node, choices(1)).await).await;
    node.db.execute(FILL_DISK).await.unwrap();
    scene.calls_fail(&WRITES).await;
    scene.pages_fail(&[scene.table_page()]).await;
    scene.answer_fails().await;
    assert_eq!(scene.ants.view().await["phase"], "question");

    node.db.execute("DROP FUNCTION no_room CASCADE").await.unwrap();
    scene.recovers().await;
}

#[tokio::test]
async fn a_database_that_has_stopped_is_our_fault_and_passes() {
    let fleet = Fleet::of(1, &[]).await;
    let mut scene = Scene::at(fleet.open_night(choices(1), json!({})).await).await;
    fleet.database.stop_primary(Stop::Clean).await;
    scene.everything_fails().await;

    fleet.database.start_primary().await;
    scene.recovers().await;
}

#[tokio::test]
async fn a_database_that_has_fallen_silent_is_our_fault_and_passes() {
    let fleet = Fleet::of(1, &[]).await;
    let mut scene = Scene::at(fleet.open_night(choices(1), json!({})).await).await;
    fleet.route.lead_to([]);
    let _hung = fleet.route.stall(|| true);
    scene.everything_fails().await;

    fleet.route.lead_to([fleet.database.primary().into()]);
    scene.recovers().await;
}
