//! Measuring a rule file: what the page is told of each version, and a run that needs no files, threads or processes.

mod round;
mod run;
mod task;
mod version;

pub use self::run::Run;
pub use self::task::Task;
pub use self::version::{Effort, FEWEST_SHOWN, Failure, Order, Stage, Version};
