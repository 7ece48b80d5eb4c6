//! The check `speed`: every part of the game runs as fast on other displays as it does at 60 Hz.

use super::chaos::is_chaotic;
use super::pace::Pace;
use super::part::{FAST, FASTEST, Part, SLOW, surely_off};
use super::recording::{Kind, Recording};
use super::reference::{Reference, WATCHED, Witness};
use super::trial::{Change, Needs, OTHER_DISPLAYS, REFERENCE_HZ};
use super::verdict::Verdict;
use crate::judge::measures::{first_largest, is_near, median, relative_error};
use crate::judge::thresholds::too_slow::{GAME_FAULT_SHARE, GAME_SHARE};
use crate::number::{percent, rounded};
use crate::words::say;

/// The coordinates of four things.
const FEWEST_NEWCOMERS: usize = 8;

/// A speed for each of the other displays, if it is known.
pub(super) type Ratios = [Option<f64>; 3];

pub(super) struct Speeds<'a> {
    reference: &'a Reference<'a>,
    runs: [&'a Recording; 3],
    parts: Vec<Part<'a>>,
    /// For each display, the places of the parts that are surely off on it.
    off: [Vec<usize>; 3],
    is_chaotic: bool,
}

impl<'a> Speeds<'a> {
    pub(super) fn runs(reference: &Reference<'a>) -> Needs<[&'a Recording; 3]> {
        let run = |at: usize| reference.run(Change::Display(OTHER_DISPLAYS[at]));
        Ok([run(FAST)?, run(FASTEST)?, run(SLOW)?])
    }

    pub(super) fn of(reference: &'a Reference<'a>) -> Needs<Speeds<'a>> {
        let runs = Speeds::runs(reference)?;
        let parts: Vec<Part> = reference.witnesses.iter().map(|it| Part::of(it, runs)).collect();
        let is_random = reference.recording.is_random();
        // Where equal runs differ, one thing may be taken for another, and that too fits a speed by chance.
        let is_chaotic = !reference.repeats || is_chaotic(&parts);
        let off = [FAST, FASTEST, SLOW].map(|at| surely_off(&parts, at, is_random, is_chaotic));
        Ok(Speeds { reference, runs, parts, off, is_chaotic })
    }

    pub(super) fn is_by_frame(&self, witness: &Witness) -> bool {
        self.parts
            .iter()
            .any(|part| part.witness.series.id == witness.series.id && part.is_by_frame())
    }

    /// The speed of the part that is furthest off, for each of the other displays.
    pub(super) fn ratios(&self) -> Ratios {
        // Where a part is known to be amiss and has no speed, that of the others would mislead.
        let is_amiss = |place: usize| {
            self.off.iter().any(|off| off.contains(&place)) || self.parts[place].is_bent()
        };
        let is_known = |at: usize| {
            (0..self.parts.len())
                .all(|it| !is_amiss(it) || self.parts[it].paces[at].speed().is_some())
        };
        [FAST, FASTEST, SLOW]
            .map(|at| self.furthest(at).or_else(|| self.usual(at).filter(|_| is_known(at))))
    }

    fn furthest(&self, at: usize) -> Option<f64> {
        let speeds: Vec<f64> =
            self.off[at].iter().filter_map(|&it| self.parts[it].paces[at].speed()).collect();
        let furthest = first_largest(speeds.iter().copied(), |speed| speed.max(1.0 / speed))?;
        let alike: Vec<f64> =
            speeds.into_iter().filter(|it| is_near(*it, furthest, GAME_FAULT_SHARE)).collect();
        Some(median(&alike))
    }

    fn usual(&self, at: usize) -> Option<f64> {
        let is_plain = |pace: &Pace| matches!(pace, Pace::OnTime(_) | Pace::Near(_));
        let paces = self.parts.iter().map(|part| part.paces[at]).filter(is_plain);
        let speeds: Vec<f64> = paces.filter_map(Pace::speed).collect();
        (!speeds.is_empty()).then(|| median(&speeds))
    }

    fn having(&self, test: impl Fn(&Part) -> bool) -> Vec<&Part<'a>> {
        self.parts.iter().filter(|part| test(part)).collect()
    }

    fn on_time(&self, at: usize) -> Vec<&Part<'a>> {
        self.having(|part| matches!(part.paces[at], Pace::OnTime(_)))
    }

    fn throwing(&self) -> Option<Verdict> {
        let (hz, error) =
            (0..3).find_map(|at| Some((OTHER_DISPLAYS[at], self.runs[at].fatal_error()?)))?;
        Some(Verdict::failed(say!(
            "On a {0} Hz display your game throws an error and stops: {1}",
            hz,
            error
        )))
    }

    /// `may_be_whole` is false if other moves have been seen to keep time.
    pub(super) fn fault(&self, may_be_whole: bool) -> Option<Verdict> {
        (0..3).find_map(|at| self.wrong_speed(at, may_be_whole)).or_else(|| self.wrong_path())
    }

    /// The player goes another way on both fast displays.
    pub(super) fn straying_player(&self) -> Option<Verdict> {
        let strays =
            self.having(|part| part.witness.is_player() && part.is_unexplained() && part.lasts());
        (!strays.is_empty()).then(|| self.doubt_about(&strays, FAST))
    }

    /// `released` is the fault that letting go of the keys has shown, if any.
    pub(super) fn verdict(&self, released: Option<Verdict>) -> Verdict {
        // In chaos, how far a thing slides is chance too.
        let released = released.map(|it| self.doubt().filter(|_| self.is_chaotic).unwrap_or(it));
        let fault = self.fault(true).or(released).or_else(|| self.throwing());
        fault.or_else(|| self.doubt()).unwrap_or_else(|| {
            let paces = self.parts.iter().flat_map(|part| part.paces);
            let errors =
                paces.filter(|pace| matches!(pace, Pace::OnTime(_))).filter_map(Pace::speed);
            let worst = errors.map(|speed| relative_error(speed, 1.0)).fold(0.0, f64::max);
            Verdict::held(say!(
                "On displays of 30, 144 and 240 Hz it runs within {0} of its speed at 60 Hz.",
                percent((worst * 100.0).ceil().max(1.0) / 100.0)
            ))
            .adding(say!("Coordinates measured: {0}.", self.on_time(FAST).len()))
        })
    }

    fn wrong_speed(&self, at: usize, may_be_whole: bool) -> Option<Verdict> {
        let (hz, speed) = (OTHER_DISPLAYS[at], self.furthest(at)?);
        let off: Vec<&Part> = self.off[at].iter().map(|&place| &self.parts[place]).collect();
        let is_whole = may_be_whole
            && off.iter().any(|part| part.witness.is_full())
            && off.iter().all(|it| it.paces[at].speed().is_some_and(|it| is_near(it, speed, 0.2)))
            && self.on_time(at).iter().all(|part| part.witness.series.kind == Kind::Animation);
        let (times, share) = (rounded(speed, if speed < 2.0 { 2 } else { 1 }), percent(speed));
        let finding = match (is_whole, speed > 1.0) {
            (true, true) => {
                say!("On a {0} Hz monitor your game runs {1} times too fast.", hz, times)
            }
            (false, true) => {
                say!("On a {0} Hz monitor part of your game runs {1} times too fast.", hz, times)
            }
            (true, false) => {
                say!("On a {0} Hz monitor your game runs at {1} of its speed.", hz, share)
            }
            (false, false) => {
                say!("On a {0} Hz monitor part of your game runs at {1} of its speed.", hz, share)
            }
        };
        let stops = (self.furthest(FASTEST) == Some(0.0) && at != FASTEST)
            .then(|| say!("At 240 Hz it does not move at all."));
        let verdict = Verdict::failed(finding).adding(stops).adding(self.advice(&off, at));
        Some(
            verdict
                .about(off.iter().map(|part| part.witness))
                .shown_by(Change::Display(hz), WATCHED),
        )
    }

    fn advice(&self, off: &[&Part], at: usize) -> String {
        let [fps, usual_fps] =
            [self.runs[at], self.reference.recording].map(|run| run.fps(&WATCHED));
        let follows_frames =
            self.furthest(at).is_some_and(|speed| is_near(speed, fps / usual_fps, GAME_SHARE));
        if off.iter().any(|part| part.is_by_frame() && part.witness.series.kind == Kind::Position) {
            say!(
                "It moves or speeds up by the same amount in each frame. Give that amount for a second, and multiply it by the seconds since the last frame."
            )
        } else if off.iter().all(|part| part.is_by_frame()) {
            say!(
                "Something counts frames, as a spin, an animation, a score or the wait between two shots may. Count seconds instead."
            )
        } else if follows_frames {
            say!(
                "It draws {0} frames a second there and {1} at 60 Hz, and moves by the same amount in each. Multiply each speed by the seconds since the last frame.",
                rounded(fps, 0),
                rounded(usual_fps, 0)
            )
        } else if at == SLOW {
            say!(
                "It may lose time when frames are long: clamp the elapsed time no lower than 0.1 s, and let one frame catch up with several steps. Or something eases once a frame, as a camera may: in place of a share of 0.1, take 1 - 0.9 ** (60 * seconds)."
            )
        } else if off.iter().all(|part| part.is_on_pixels()) {
            say!(
                "It moves in whole pixels or cells, so a remainder may be lost at each move. Keep the fraction of the position and of the time, and round only to draw. If you do that already, look for friction or easing that is applied once a frame, as a camera's may be."
            )
        } else {
            say!(
                "Look for something that is done once a frame without the elapsed time, such as friction, easing or rounding."
            )
        }
    }

    fn wrong_path(&self) -> Option<Verdict> {
        let bent = self.having(|part| part.is_bent());
        let ratios: Vec<f64> = bent.iter().filter_map(|part| part.reaches[FAST]).collect();
        let hz = OTHER_DISPLAYS[FAST];
        (!bent.is_empty()).then(|| {
            Verdict::failed(say!(
                "On a {0} Hz monitor part of your game takes another path: in the 0.6 s after a key is pressed, it goes {1} times as far.",
                hz,
                rounded(median(&ratios), 2)
            ))
            .adding(say!(
                "Look for gravity, friction or easing that is applied once a frame. Scale it by the elapsed time, or update at a fixed rate."
            ))
            .about(bent.iter().map(|part| part.witness))
            .shown_by(Change::Display(hz), WATCHED)
        })
    }

    fn doubt(&self) -> Option<Verdict> {
        let mut strays = self.having(|part| part.is_unexplained());
        // Of sparks that come and go in a crowd, one or two may be taken for others.
        if strays.len() * 30 < self.on_time(FAST).len() {
            strays.retain(|part| part.lasts());
        }
        let outvoted = |at: usize| {
            let others = self.having(|part| part.strays(at));
            (others.len() >= self.on_time(at).len()).then_some((at, others))
        };
        let suspects = |at: usize| {
            // What only chaos excuses is not cleared by it.
            let excused = surely_off(&self.parts, at, self.reference.recording.is_random(), false);
            let parts = (0..self.parts.len())
                .filter(|it| self.parts[*it].is_suspect(at) || excused.contains(it));
            Some((at, parts.map(|it| &self.parts[it]).collect::<Vec<_>>()))
                .filter(|it| !it.1.is_empty())
        };
        if strays.is_empty() {
            strays = self.straying_newcomers();
        }
        let strays = (!strays.is_empty()).then_some((FAST, strays));
        let (at, parts) =
            strays.or_else(|| (0..3).find_map(outvoted)).or_else(|| (0..3).find_map(suspects))?;
        Some(self.doubt_about(&parts, at))
    }

    /// A few that come after the switch may be other things in another run. If most go another way, their aim may go by frame.
    fn straying_newcomers(&self) -> Vec<&Part<'a>> {
        let newcomers = self.having(|Part { witness, paces, .. }| {
            witness.series.kind == Kind::Position
                && !witness.series.is_rooted()
                && paces[FAST] != Pace::Unknown
        });
        let is_astray = |part: &&Part| {
            part.paces[FAST] == Pace::Unexplained && !matches!(part.paces[FASTEST], Pace::OnTime(_))
        };
        let strays: Vec<&Part> = newcomers.iter().copied().filter(is_astray).collect();
        let are_most = strays.len() >= FEWEST_NEWCOMERS && strays.len() * 2 > newcomers.len();
        if are_most && !self.reference.recording.is_random() { strays } else { Vec::new() }
    }

    fn doubt_about(&self, parts: &[&Part], at: usize) -> Verdict {
        let hz = OTHER_DISPLAYS[at];
        let near = self.having(|part| matches!(part.paces[at], Pace::Near(_)));
        let speeds: Vec<f64> = near.iter().filter_map(|part| part.paces[at].speed()).collect();
        let verdict = if parts.is_empty() {
            Verdict::untold(say!(
                "Nothing moved for long enough at {0} Hz to measure its speed.",
                hz
            ))
            .adding(self.reference.how_to_start())
        } else if !self.is_chaotic && speeds.len() * 2 >= parts.len() {
            Verdict::untold(say!(
                "At {0} Hz it ran at {1} of its speed, which is too far off to pass and too near to be sure of.",
                hz,
                percent(median(&speeds))
            ))
            .adding(say!("Look for a time that is rounded, or a timer that drops its remainder."))
        } else {
            Verdict::untold(say!(
                "At {0} Hz some of what is drawn goes another way than at {1} Hz, so its speed cannot be measured.",
                hz,
                REFERENCE_HZ
            ))
            .adding(say!("Of its coordinates, {0} went another way and {1} kept time.", parts.len(), self.on_time(at).len()))
            .adding(match self.reference.recording.is_random() {
                true => say!(
                    "The game draws random numbers in most frames, which can do that. See whether these parts move by the elapsed time."
                ),
                false => say!(
                    "A collision that comes a frame later can do that, and so can an aim, easing or friction that goes by frame. Updating at a fixed rate cures them all."
                ),
            })
        };
        verdict.about(parts.iter().map(|part| part.witness)).shown_by(Change::Display(hz), WATCHED)
    }
}
