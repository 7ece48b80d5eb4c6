//! Whether things that could not be followed may hide a fault. What is drawn at random has no speed to miss.

use super::trial::{Change, Needs, Trial, Trials};

/// Things of one style, most of which are somewhere else in each frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LostLayer {
    /// A hash of all that it drew.
    pub digest: i32,
    /// How often one of them was not where it was looked for.
    pub misses: u32,
    pub frames: u32,
}

pub(super) fn has_lost_things(trials: &Trials, trial: Trial) -> Needs<bool> {
    let recording = trials.get(trial)?;
    for layer in recording.lost.iter().filter(|layer| layer.misses > layer.frames) {
        // The game's random numbers may be for something else, and then others leave this layer as it was.
        if layer.misses > recording.random_numbers
            || trials.get(trial.with(Change::Reseeded))?.lost.contains(layer)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
