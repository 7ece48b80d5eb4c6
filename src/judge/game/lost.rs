//! Whether things that could not be followed may hide a fault. What is drawn at random has no speed to miss.

use super::trial::{Change, Needs, Trial, Trials};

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
