//! Running sessions: their queues, timers and fan-out.
