//! What the host is told when no node could serve the room for a while.

use pub_trivia::domain::{
    ids::Millis,
    limits::{ANSWER_GRACE_MS, AUTO_ADVANCE_MS, OUTAGE_MS},
    night::{Setting, Stage, Transition},
};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, PgExecutor};

use super::dry_run::DryRun;
use crate::fixture::{
    Night, Node, eventually, merged,
    questions::{RIGHT, choice, choices, quiz, sheet, timed},
    race::Pair,
};

const WINDOW: Millis = 240_000;

/// Two teams, and a first question that was launched at 0.
fn asking(quiz: Value, switches: Value) -> DryRun {
    let mut room = DryRun::open(quiz, switches, 2);
    room.next();
    room
}

/// Tells the night of these outages as the last one ends, and gives the question that it then holds to be cut short.
fn tell(room: &mut DryRun, outages: &[(Millis, Millis)]) -> Option<usize> {
    room.now = room.now.max(outages.last().unwrap().1);
    room.transition(Transition::Outages(outages.iter().map(|&(began, ended)| began..ended).collect())).unwrap();
    room.night.progress().cut_short
}

#[test]
fn a_question_is_cut_short_by_losing_a_quarter_of_its_window_or_the_end_of_it() {
    let cases: [(&[(Millis, Millis)], bool); 8] = [
        (&[(10_000, 70_000)], true),
        (&[(10_000, 69_999)], false),
        (&[(10_000, 40_000), (50_000, 80_000)], true),
        (&[(-3_600_000, 1_000)], false),
        (&[(WINDOW - 9_000, WINDOW - OUTAGE_MS)], false),
        (&[(WINDOW - 9_000, WINDOW - OUTAGE_MS + 1)], true),
        (&[(WINDOW - 9_000, WINDOW + 1_000)], true),
        (&[(WINDOW - OUTAGE_MS, WINDOW + 1_500)], false),
    ];
    for (outages, cut_short) in cases {
        for auto_advance in [false, true] {
            let mut room = asking(choices(2), json!({"auto_advance": auto_advance}));
            assert_eq!(tell(&mut room, outages).is_some(), cut_short, "{outages:?}");
        }
    }
}

#[test]
fn the_offer_outlasts_the_close_and_goes_for_good_once_the_host_has_dealt_with_it() {
    let remedies: [fn(&mut DryRun); 4] = [
        |room| room.correct(json!({"type": "rerun", "index": 0, "attempt": 2})).map(drop).unwrap(),
        |room| room.correct(json!({"type": "void", "index": 0, "attempt": 1})).map(drop).unwrap(),
        |room| room.transition(Transition::Set(Setting::AutoAdvance(true))).unwrap(),
        DryRun::next,
    ];
    for (remedy, closed_first) in remedies.into_iter().flat_map(|remedy| [(remedy, false), (remedy, true)]) {
        let (mut room, outage) = (asking(choices(2), json!({"auto_advance": true})), [(1_000, 100_000)]);
        if closed_first {
            room.now = 100_000;
            room.next();
        }
        assert_eq!(tell(&mut room, &outage), Some(0));
        if !closed_first {
            room.next();
        }
        assert_eq!((room.night.progress().cut_short, room.night.progress().advance_at), (Some(0), None));
        remedy(&mut room);
        assert_eq!(tell(&mut room, &outage), None);
        assert!(room.wait_for_timer() <= WINDOW + ANSWER_GRACE_MS, "auto-advance has gone on");
    }
}

#[test]
fn nothing_is_lost_while_the_clock_is_paused_or_on_an_open_sheet() {
    let (mut paused, outage) = (asking(choices(1), json!({})), [(2_000, 200_000)]);
    paused.now = 1_000;
    paused.press(json!({"type": "pause"}));
    assert_eq!(tell(&mut paused, &outage), None);
    paused.press(json!({"type": "resume"}));
    assert_eq!(tell(&mut paused, &outage), None);
    assert_eq!(tell(&mut asking(quiz([sheet([choice()])]), json!({})), &outage), None);
}

#[test]
fn once_everyone_has_answered_only_a_speed_round_has_lost_anything() {
    for (scoring, cut_short) in [("flat", None), ("speed", Some(0))] {
        let mut room = asking(quiz([merged(timed([choice()]), json!({"scoring": scoring}))]), json!({}));
        assert_eq!(tell(&mut room, &[(1_000, 100_000)]), Some(0));
        (0..2).for_each(|seat| room.answer(seat, 0, json!({"choice": [RIGHT]})).unwrap());
        assert_eq!(room.night.progress().cut_short, cut_short);
    }
}

#[test]
fn a_late_close_offers_a_rerun_and_a_late_step_after_a_fair_question_does_not() {
    let mut room = asking(choices(2), json!({}));
    room.now = WINDOW + 60_000;
    room.fire_timer().unwrap();
    assert_eq!(room.night.progress().cut_short, Some(0));

    let mut room = asking(choices(2), json!({"auto_advance": true}));
    room.wait_for_timer();
    room.now += AUTO_ADVANCE_MS + 60_000;
    room.fire_timer().unwrap();
    assert_eq!((room.night.progress().outage, room.night.progress().cut_short), (true, None));
}

#[test]
fn a_countdown_that_ran_out_during_an_outage_leaves_the_sheet_open() {
    let mut room = asking(quiz([sheet([choice()])]), json!({}));
    room.press(json!({"type": "pens_down", "seconds": 30}));
    room.now = 90_000;
    room.fire_timer().unwrap();
    assert!(room.night.progress().outage);
    room.answer(0, 0, json!({"choice": [RIGHT]})).unwrap();
    room.next();
    assert_eq!(room.night.progress().stage, Stage::PensDown { round: 0 });
}

/// Waits for this many beats of the pulse. A node has acted on one beat before it makes the next.
async fn beats(night: &Night, count: usize) {
    let last = async || -> Millis {
        sqlx::query_scalar("SELECT millis(beat_at) FROM pulse").fetch_one(&night.db).await.unwrap()
    };
    for _ in 0..count {
        let before = last().await;
        eventually("a beat", async || (last().await != before).then_some(())).await;
    }
}

/// Launches a question, and makes it one that has been open for 100 of its 240 seconds with the pulse beating.
async fn well_into_a_question(night: &Night) {
    night.teams(["Ants", "Bees"]).await;
    night.launch(0).await.ok();
    let beating = "SELECT beat_at > opened_at FROM pulse, askings";
    eventually("the first beat", async || {
        sqlx::query_scalar::<_, bool>(beating).fetch_one(&night.db).await.unwrap().then_some(())
    })
    .await;
    let age = "DELETE FROM pulse_gaps;
               WITH bumped AS (UPDATE sessions SET version = version + 1 RETURNING version)
               UPDATE askings SET opened_at = opened_at - interval '100 s', version = (TABLE bumped)";
    sqlx::raw_sql(age).execute(&night.db).await.unwrap();
    night.let_pass(100_000).await;
}

/// Makes the outage that is going on this much longer.
async fn lengthen(db: impl PgExecutor<'_>, seconds: f64) {
    sqlx::query("UPDATE pulse SET beat_at = beat_at - $1 * interval '1 s'").bind(seconds).execute(db).await.unwrap();
}

/// `None` after a fault, which a node may meet on each connection that it held when the database went.
async fn console(night: &Night) -> Option<Value> {
    let mut reply = night.host.post("/poll/host", json!({"session_id": night.id})).await;
    (reply.status == 200).then(|| reply.body["view"].take())
}

async fn assert_no_notice(night: &Night) {
    let view = eventually("the console's view", async || console(night).await).await;
    assert_eq!(json!([view["timed"], view["cut_short"], view["attention"]["outage"]]), json!([true, null, false]));
}

/// The question must still be open, so that no late timer can have raised the notice.
async fn take_the_rerun(night: &Night) {
    let view =
        eventually("the offer", async || console(night).await.filter(|view| view["cut_short"].is_object())).await;
    assert_eq!(json!([view["timed"], view["cut_short"]["place"]]), json!([true, "Round 1, question 1"]));
    night.correct(json!({"type": "rerun", "index": 0, "attempt": view["cut_short"]["rerun"]})).await;
    assert_no_notice(night).await;
}

#[tokio::test]
async fn a_quick_restart_goes_unmentioned_and_a_long_one_offers_the_rerun_before_the_deadline() {
    let mut node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    well_into_a_question(&night).await;
    node.stop().await;
    lengthen(&night.db, 5.).await;
    node.restart().await;
    beats(&night, 2).await;
    assert_no_notice(&night).await;

    node.stop().await;
    lengthen(&night.db, 70.).await;
    node.restart().await;
    take_the_rerun(&night).await;
}

#[tokio::test]
async fn a_database_that_takes_no_writes_is_an_outage_though_the_server_stays_up() {
    let node = Node::start().await;
    let night = Night::open(&node, choices(1)).await;
    well_into_a_question(&night).await;
    let name = night.db.connect_options().get_database().unwrap().to_owned();
    let mut own = night.db.acquire().await.unwrap();
    for read_only in [true, false] {
        let switch = format!("ALTER DATABASE {name} SET default_transaction_read_only = {read_only}");
        sqlx::raw_sql(AssertSqlSafe(switch)).execute(&mut *own).await.unwrap();
        let reconnect = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
                         WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()";
        sqlx::query(reconnect).execute(&mut *own).await.unwrap();
        if read_only {
            lengthen(&mut *own, 70.).await;
        }
    }
    take_the_rerun(&night).await;
}

#[tokio::test]
async fn the_pulse_goes_on_when_one_node_is_lost() {
    let Pair { mut nodes, night, other } = Pair::open(choices(1)).await;
    well_into_a_question(&night).await;
    nodes[0].stop().await;
    beats(&other, 4).await;
}
