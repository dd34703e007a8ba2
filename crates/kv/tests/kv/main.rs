//! The store, tested through its public interface. Every random test is replayed by its seed.

mod concurrency;
mod damage;
mod faults;
mod faulty_disk;
mod lifecycle;
mod locks;
mod model;
mod reads;
mod support;
