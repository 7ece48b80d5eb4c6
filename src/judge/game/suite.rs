//! One game's way through the checks: which trial to run next, and at the end the results.

use super::moves::other_moves;
use super::recording::Recording;
use super::reference::{Player, Reference, Response};
use super::release::fault_on_release;
use super::results::{GameResults, Judged};
use super::smooth::smooth;
use super::speed::{Ratios, Speeds};
use super::survival::{first_to_move, survival};
use super::trial::{Change, GameTrial, Needs, Obstacle, Trial, Trials};
use super::verdict::Verdict;
use crate::judge::measures::is_near;
use crate::judge::thresholds::too_slow::GAME_FAULT_SHARE;
use crate::refusal::{Checked, choose, refuse};
use crate::words::say;
use std::cell::OnceCell;

#[derive(Clone, Copy)]
enum Check {
    Speed,
    Smooth,
    Survives(Obstacle),
}

const CHECKS: [(&str, Check); 5] = [
    ("speed", Check::Speed),
    ("smooth", Check::Smooth),
    ("hitch", Check::Survives(Obstacle::Hitch)),
    ("hidden-tab", Check::Survives(Obstacle::HiddenTab)),
    ("lost-focus", Check::Survives(Obstacle::LostFocus)),
];

impl Check {
    fn title(self) -> String {
        match self {
            Check::Speed => say!("Same speed on every display"),
            Check::Smooth => say!("Smooth"),
            Check::Survives(Obstacle::Hitch) => say!("Survives a hitch"),
            Check::Survives(Obstacle::HiddenTab) => say!("Survives a hidden tab"),
            Check::Survives(Obstacle::LostFocus) => say!("Survives a lost focus"),
        }
    }
}

pub(crate) struct Suite {
    checks: Vec<(&'static str, Check)>,
    player: Player,
    trials: Trials,
    asked: Option<Trial>,
    /// What the reference's own controls showed. It takes time to work out, and other moves may be tried after it.
    first_verdicts: OnceCell<(Vec<Verdict>, Ratios)>,
}

impl Suite {
    pub(crate) fn new(skip: &[String], player: Player) -> Checked<Suite> {
        let ids = CHECKS.map(|(id, _)| id);
        let skipped = skip
            .iter()
            .map(|id| Ok(ids[choose("skip", id, &ids)?]))
            .collect::<Checked<Vec<_>>>()?;
        let checks: Vec<_> = CHECKS.into_iter().filter(|(id, _)| !skipped.contains(id)).collect();
        if checks.is_empty() {
            refuse!("skip: that leaves no check to run.");
        }
        Ok(Suite {
            checks,
            player,
            trials: Trials::default(),
            asked: None,
            first_verdicts: OnceCell::new(),
        })
    }

    /// The results, or else the trial to run and [`Suite::record`] first.
    pub(crate) fn results(&mut self) -> Result<GameResults, Box<GameTrial>> {
        let results = self.judge();
        self.asked = results.as_ref().err().copied();
        results.map_err(|trial| {
            let reference = self.trials.get(trial.with(Change::Nothing)).ok();
            let ids =
                reference.map(|it| it.series.iter().map(|series| series.id.clone()).collect());
            Box::new(trial.described(ids))
        })
    }

    pub(crate) fn record(&mut self, recording: Recording) {
        self.trials.0.extend(self.asked.take().map(|trial| (trial, recording)));
    }

    fn judge(&self) -> Needs<GameResults> {
        let reference = Reference::of(&self.trials, self.player)?;
        let (verdicts, mut ratios) =
            if reference.has_motion() { self.verdicts(&reference)? } else { Default::default() };
        let doubt = reference.doubt();
        let checked = self.checks.iter().enumerate().filter_map(|(place, &(id, check))| {
            // A pass has to be earned, and a fault that was seen stands. But a title screen is free to leap.
            let stands = reference.response != Response::None || matches!(check, Check::Speed);
            let own = verdicts.get(place);
            let fault = own.filter(|verdict| verdict.holds == Some(false) && stands);
            Some(Judged {
                id,
                title: check.title(),
                verdict: fault.or(doubt.as_ref()).or(own)?.clone(),
            })
        });
        let checked: Vec<Judged> = checked.collect();
        if doubt.is_some()
            && !checked.iter().any(|it| it.id == "speed" && it.verdict.holds.is_some())
        {
            ratios = [None; 3];
        }
        let place = self.trials.0.iter().position(|(trial, _)| *trial == reference.trial);
        Ok(GameResults::of(&reference, place.unwrap_or_default(), &checked, ratios))
    }

    fn speed_place(&self) -> Option<usize> {
        self.checks.iter().position(|(_, check)| matches!(check, Check::Speed))
    }

    fn verdicts<'a>(&self, reference: &'a Reference<'a>) -> Needs<(Vec<Verdict>, Ratios)> {
        let (mut verdicts, mut ratios) = match self.first_verdicts.get() {
            Some(known) => known.clone(),
            None => {
                let found = self.first_verdicts(reference)?;
                self.first_verdicts.get_or_init(|| found).clone()
            }
        };
        if let Some(place) = self.speed_place()
            && verdicts[place].holds == Some(true)
            && reference.doubt().is_none()
            && let Some(found) = other_moves(reference)?
        {
            (verdicts[place], ratios) = found;
        }
        Ok((verdicts, ratios))
    }

    fn first_verdicts<'a>(&self, reference: &'a Reference<'a>) -> Needs<(Vec<Verdict>, Ratios)> {
        // Fitting the speeds takes time, so it waits until no more trials are needed.
        for &(_, check) in &self.checks {
            if let Check::Survives(obstacle) = check {
                first_to_move(reference, obstacle)?;
            }
        }
        let released =
            if self.speed_place().is_some() { fault_on_release(reference)? } else { None };
        let speeds = Speeds::of(reference)?;
        let verdicts = self.checks.iter().map(|&(_, check)| match check {
            Check::Speed => Ok(speeds.verdict(released.clone())),
            Check::Smooth => smooth(reference),
            Check::Survives(obstacle) => survival(reference, &speeds, obstacle),
        });
        // Beside a fault that shows only on release, the speed of the rest would mislead.
        let ratios = speeds.ratios().map(|ratio| {
            ratio.filter(|it| released.is_none() || !is_near(*it, 1.0, GAME_FAULT_SHARE))
        });
        Ok((verdicts.collect::<Needs<_>>()?, ratios))
    }
}
