//! Everything that looks at frames and says what is wrong with them.

mod run;

pub(crate) use run::*;
