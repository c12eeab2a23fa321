//! The figures behind the charts.

use super::*;

#[tokio::test]
async fn teams_heads_and_fees_add_up_by_week() {
    let node = Node::start().await;
    let mut night = open(&node).await;
    // Monday's small hours belong to Sunday.
    submit(&night, "", &[("name", "The Crown"), ("time_zone", "UTC")]).await;
    let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
    let monday = today.nth_weekday(-3, jiff::civil::Weekday::Monday).unwrap();
    for (hour, heads, cents) in [(4, 2, 400), (5, 4, 850), (20, 5, 1_000)] {
        backdate(&night, &format!("{monday} {hour}:00+00")).await;
        let [ants, _uncounted] = night.teams(["Ants", "Bees"]).await;
        ants.resume().await.ok();
        let count = sqlx::query("UPDATE check_ins SET head_count = $2, entry_fee_cents = $3 WHERE session_id = $1");
        count.bind(night.id).bind(heads).bind(cents).execute(&night.db).await.unwrap();
        night = play(&night, &[]).await;
    }

    let week = |day: jiff::civil::Date, figures| format!("{} {figures}", day.strftime("%-d %b %Y"));
    let mut figures = rows(&night.host, &path(&night, "/takings")).await;
    assert_eq!(figures.len(), 2 + 13);
    figures.retain(|row| !row.ends_with(" 0 0 0 0.00"));
    let before = monday.nth_weekday(-1, jiff::civil::Weekday::Monday).unwrap();
    assert_eq!(
        figures,
        ["In all 3 6 11 22.50", "Per night 2 4 7.50", &week(monday, "2 4 9 18.50"), &week(before, "1 2 2 4.00")]
    );

    let long_ago = rows(&night.host, &path(&night, "/takings?year=true&back=65535")).await;
    assert_eq!((long_ago.len(), long_ago[0].as_str()), (2 + 52, "In all 0 0 0 0.00"));
}
