//! Made-up captures whose cause is known, and what is said of them.

mod causes;
mod comparing;
mod findings;
mod hiding;
mod made_up;
mod replays;
mod stretches;
