//! What the server and its PostgreSQL have used, as /proc tells it.

use std::fs;

use crate::server::Server;

impl Server {
    /// Milliseconds that the server and PostgreSQL have run. `None` where there is no /proc.
    pub fn cpu_ms(&self) -> Option<f64> {
        let pid_file = fs::read_to_string(self.file("data/postgres/postmaster.pid")).ok()?;
        let (server, postmaster) = (self.pid(), pid_file.lines().next()?);
        let is_postgres = |pid: &str| pid == postmaster || status(pid, "PPid:").as_deref() == Some(postmaster);
        let processes = fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let ours = processes.filter(|pid| *pid == server || is_postgres(pid));
        Some(ours.filter_map(|pid| process_ms(&pid)).sum::<f64>() + ended_children_ms(postmaster)?)
    }

    pub fn peak_mib(&self) -> Option<f64> {
        self.mib("VmHWM:")
    }

    pub fn resident_mib(&self) -> Option<f64> {
        self.mib("VmRSS:")
    }

    fn mib(&self, field: &str) -> Option<f64> {
        Some(status(&self.pid(), field)?.parse::<f64>().ok()? / 1_024.0)
    }

    pub fn open_files(&self) -> Option<usize> {
        Some(fs::read_dir(format!("/proc/{}/fd", self.pid())).ok()?.count())
    }
}

/// By the process's own clock, which keeps the time of threads that have ended.
#[cfg(target_os = "linux")]
fn process_ms(pid: &str) -> Option<f64> {
    let clock = nix::time::ClockId::pid_cpu_clock_id(nix::unistd::Pid::from_raw(pid.parse().ok()?)).ok()?;
    Some(std::time::Duration::from(clock.now().ok()?).as_secs_f64() * 1_000.0)
}

#[cfg(not(target_os = "linux"))]
fn process_ms(_pid: &str) -> Option<f64> {
    None
}

/// Without this, a database connection that closed would take its time out of the total.
fn ended_children_ms(pid: &str) -> Option<f64> {
    const TICK_MS: f64 = 10.0;
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // cutime and cstime, counted from the field after the program's name.
    let ticks = stat.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? * TICK_MS)).sum()
}

fn status(pid: &str, field: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.into())
}
