//! The checks of a whole game, which is seen only by what it draws.
//!
//! Every run goes through the menus at 60 Hz with the same input. At the **switch** it gets another display, and
//! soon after that the controls are pressed and it may meet an obstacle. Each drawn coordinate is a series, which is
//! held against the same series in a **reference** run with nothing changed. The game runs in a browser, so a
//! [`Suite`] says which trial to run next and is handed each recording. `docs/your-game.md` has the method.

mod chaos;
mod doubts;
mod events;
mod leap;
mod lost;
mod moves;
mod pace;
mod part;
mod pile_up;
mod recording;
mod recovery;
mod reference;
mod release;
mod results;
mod smooth;
mod speed;
mod steering;
mod suite;
mod survival;
#[cfg(test)]
mod tests;
mod trial;
mod unevenness;
mod verdict;
mod warp;

pub(crate) use recording::{Kind, LostLayer, Recording, Series, Unseen};
pub(crate) use reference::Player;
pub(crate) use results::{GameCheck, GameResults, GameSpeed, Showing};
pub(crate) use suite::Suite;
pub(crate) use trial::GameTrial;
