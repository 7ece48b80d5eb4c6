//! Everything that looks at frames and says what is wrong with them.

pub(crate) mod capture;
pub(crate) mod checks;
pub(crate) mod game;
pub(crate) mod measures;
mod run;
pub(crate) mod thresholds;

pub(crate) use run::*;
