//! The store, tested through its public interface. Random tests are seeded, though the
//! store's own threads may interleave differently from run to run.

mod concurrency;
mod damage;
mod faults;
mod faulty_disk;
mod lifecycle;
mod locks;
mod model;
mod reads;
mod support;
