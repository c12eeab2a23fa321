//! What a run did, for its report.

use std::{collections::BTreeMap, fmt, time::Duration};

use clap::ValueEnum;

use super::{check::Testimony, faults::Fault};

#[derive(Default)]
pub struct Tally {
    /// For each fault, the time from recovery until the last phone was current.
    pub delays: BTreeMap<Fault, Vec<Duration>>,
    pub broken: Vec<String>,
    nights: usize,
    questions: usize,
    joins: usize,
    acknowledged: usize,
    refused: usize,
    views: usize,
}

impl Tally {
    pub fn add(&mut self, night: &Testimony) {
        self.nights += 1;
        self.questions += night.hosts.len();
        self.joins += night.phones.len();
        for phone in &night.phones {
            self.acknowledged += phone.answers.values().filter(|sent| sent.acknowledged).count();
            self.refused += phone.answers.values().filter(|sent| sent.refused).count();
            self.views += phone.views.len();
        }
    }

    pub fn faults(&self) -> usize {
        self.delays.values().map(Vec::len).sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{:<20}{:>6}   ms until every phone was current: median, worst", "fault", "count")?;
        for (fault, delays) in &self.delays {
            let mut delays: Vec<_> = delays.iter().map(Duration::as_millis).collect();
            delays.sort_unstable();
            let (name, count) = (fault.to_possible_value().unwrap(), delays.len());
            writeln!(out, "{:<20}{count:>6}{:>9}{:>7}", name.get_name(), delays[count / 2], delays[count - 1])?;
        }
        let Self { nights, questions, joins, acknowledged, refused, views, broken, .. } = self;
        writeln!(out, "{} faults in {nights} nights of {questions} questions in all", self.faults())?;
        writeln!(out, "{joins} joins, {acknowledged} answers acknowledged, {refused} refused as late, {views} views")?;
        write!(out, "{} broken promises", broken.len())?;
        broken.iter().take(40).try_for_each(|promise| write!(out, "\n  {promise}"))
    }
}
