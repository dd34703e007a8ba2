//! Spreads a checkpoint over the time that there is for it.
//!
//! At full speed a fold takes half of a busy core for seconds. So it rests between short stretches
//! of work, for as long as the next delta is unlikely to fill up meanwhile.

use std::time::{Duration, Instant};

const STRETCH: Duration = Duration::from_millis(2);
const REST_PER_WORK: u32 = 3;
/// A stretch that waited long for the disk earns no more than this, so that closing stays quick.
const LONGEST_REST: Duration = Duration::from_millis(50);
/// Of the time until the next delta fills, this much is always kept for the work itself.
const RESERVE: Duration = Duration::from_secs(2);

pub(super) struct Pace {
    rest_left: Duration,
    working_since: Instant,
}

impl Pace {
    /// The next delta is taken to fill as fast as the frozen one did.
    pub fn new(time_to_fill: Duration) -> Self {
        Self {
            rest_left: (time_to_fill / 2).saturating_sub(RESERVE),
            working_since: Instant::now(),
        }
    }

    pub fn hurried() -> Self {
        Self::new(Duration::ZERO)
    }

    /// Called between small steps of work. `is_urgent` says that writers may soon have to wait.
    pub fn rest(&mut self, is_urgent: impl FnOnce() -> bool) {
        let rest = self.earned(self.working_since.elapsed());
        if !rest.is_zero() {
            if !is_urgent() {
                std::thread::sleep(rest);
            }
            self.working_since = Instant::now();
        }
    }

    fn earned(&mut self, worked: Duration) -> Duration {
        if worked < STRETCH {
            return Duration::ZERO;
        }
        let rest = (worked * REST_PER_WORK).min(LONGEST_REST).min(self.rest_left);
        self.rest_left -= rest;
        rest
    }
}

#[test]
fn rests_take_less_than_half_of_the_time_to_fill() {
    let total = |mut pace: Pace| (0..10_000).map(|_| pace.earned(STRETCH)).sum::<Duration>();
    assert_eq!(total(Pace::new(Duration::from_secs(30))), Duration::from_secs(13));
    assert_eq!(total(Pace::new(Duration::from_secs(3))), Duration::ZERO);
    assert_eq!(Pace::new(Duration::from_secs(30)).earned(STRETCH / 2), Duration::ZERO);
}
