//! One game's way through the checks: which trial to run next, and at the end the results.

use super::away::away;
use super::hitch::hitch;
use super::recording::Recording;
use super::reference::{Player, Reference, Response, WATCHED};
use super::smooth::smooth;
use super::speed::Speeds;
use super::trial::{
    Change, GameTrial, MEASURED, Needs, OTHER_DISPLAYS, Obstacle, REFERENCE_HZ, Trial, Trials,
};
use super::verdict::Verdict;
use crate::record::record;
use crate::refusal::{Checked, choose, refuse};
use crate::words::say;

struct Check {
    id: &'static str,
    title: fn() -> String,
    /// The trials that it always needs. They are run before anything is judged, because judging takes time.
    obstacle: Option<Obstacle>,
    judge: for<'a> fn(&'a Reference<'a>, &Speeds<'a>) -> Needs<Verdict>,
}

static CHECKS: [Check; 5] = [
    Check {
        id: "speed",
        title: || say!("Same speed on every display"),
        obstacle: None,
        judge: |_, speeds| Ok(speeds.verdict()),
    },
    Check { id: "smooth", title: || say!("Smooth"), obstacle: None, judge: |it, _| smooth(it) },
    Check {
        id: "hitch",
        title: || say!("Survives a hitch"),
        obstacle: Some(Obstacle::Hitch),
        judge: hitch,
    },
    Check {
        id: "hidden-tab",
        title: || say!("Survives a hidden tab"),
        obstacle: Some(Obstacle::HiddenTab),
        judge: |it, speeds| away(it, speeds, Obstacle::HiddenTab),
    },
    Check {
        id: "lost-focus",
        title: || say!("Survives a lost focus"),
        obstacle: Some(Obstacle::LostFocus),
        judge: |it, speeds| away(it, speeds, Obstacle::LostFocus),
    },
];

record! {
    struct GameCheck {
        id: String,
        title: String,
        ok: Option<bool>,
        /// What was seen, and if that was no pass, what to change or do.
        sentences: Vec<String>,
        /// The ids of the series that are off.
        series: Vec<String>,
    }
}

record! {
    struct GameSpeed {
        refresh_hz: f64,
        ratio: Option<f64>,
    }
}

record! {
    /// What to film, to show what some checks found.
    struct Showing {
        checks: Vec<String>,
        trials: Vec<GameTrial>,
        labels: Vec<String>,
        from_ms: f64,
        to_ms: f64,
        /// The moment that shows most.
        at_ms: f64,
        series: Vec<String>,
    }
}

record! {
    struct GameResults {
        ok: Option<bool>,
        summary: String,
        checks: Vec<GameCheck>,
        speeds: Vec<GameSpeed>,
        /// The first goes with the summary.
        showings: Vec<Showing>,
        /// Which of the trials, in the order in which they were run, is the reference.
        reference: usize,
        has_motion: bool,
        /// What even a pass does not tell.
        unchecked: Vec<String>,
    }
}

pub(crate) struct Suite {
    checks: Vec<&'static Check>,
    player: Player,
    trials: Trials,
    asked: Option<Trial>,
}

impl Suite {
    pub(crate) fn new(skip: &[String], player: Player) -> Checked<Suite> {
        let ids = CHECKS.each_ref().map(|check| check.id);
        let skipped =
            skip.iter().map(|id| choose("skip", id, &ids)).collect::<Checked<Vec<_>>>()?;
        let checks: Vec<_> =
            (0..ids.len()).filter(|it| !skipped.contains(it)).map(|it| &CHECKS[it]).collect();
        if checks.is_empty() {
            refuse!("skip: that leaves no check to run.");
        }
        Ok(Suite { checks, player, trials: Trials::default(), asked: None })
    }

    /// The results, or else the trial to run and [`Suite::record`] first.
    pub(crate) fn results(&mut self) -> Result<GameResults, GameTrial> {
        let results = self.judge();
        self.asked = results.as_ref().err().copied();
        results.map_err(|trial| self.described(trial))
    }

    pub(crate) fn record(&mut self, recording: Recording) {
        self.trials.0.extend(self.asked.take().map(|trial| (trial, recording)));
    }

    fn described(&self, trial: Trial) -> GameTrial {
        let reference = self.trials.get(trial.with(Change::Nothing)).ok();
        trial.described(
            reference.map(|it| it.series.iter().map(|series| series.id.clone()).collect()),
        )
    }

    fn judge(&self) -> Needs<GameResults> {
        let reference = Reference::of(&self.trials, self.player)?;
        let (mut verdicts, mut ratios) = (Vec::new(), [None; 3]);
        if reference.has_motion() {
            for obstacle in self.checks.iter().filter_map(|check| check.obstacle) {
                reference.run(Change::Obstacle(obstacle, None))?;
            }
            let speeds = Speeds::of(&reference)?;
            ratios = speeds.ratios();
            verdicts = self
                .checks
                .iter()
                .map(|check| (check.judge)(&reference, &speeds))
                .collect::<Needs<_>>()?;
        }
        // A pass has to be earned, and a fault that was seen stands. But what may be a title screen is free to leap.
        let stands = |check: &Check| reference.response != Response::None || check.id == "speed";
        let doubt = reference.doubt();
        let verdicts: Vec<(&Check, Verdict)> = (self.checks.iter().enumerate())
            .filter_map(|(place, &check)| {
                let own = verdicts.get(place);
                let fault = own.filter(|verdict| verdict.holds == Some(false) && stands(check));
                Some((check, fault.or(doubt.as_ref()).or(own)?.clone()))
            })
            .collect();
        let is_measured = doubt.is_none() || verdicts.iter().any(|(_, it)| it.holds == Some(false));
        let mut speeds: Vec<GameSpeed> = (OTHER_DISPLAYS.into_iter().zip(ratios))
            .map(|(refresh_hz, ratio)| GameSpeed {
                refresh_hz,
                ratio: ratio.filter(|_| is_measured).map(|it| (it * 100.0).round() / 100.0),
            })
            .collect();
        speeds.sort_by(|a, b| a.refresh_hz.total_cmp(&b.refresh_hz));
        Ok(self.summed_up(&reference, verdicts, speeds))
    }

    fn summed_up(
        &self,
        reference: &Reference,
        verdicts: Vec<(&Check, Verdict)>,
        speeds: Vec<GameSpeed>,
    ) -> GameResults {
        let with = |holds: Option<bool>| {
            verdicts.iter().filter(move |(_, verdict)| verdict.holds == holds)
        };
        let unpassed: Vec<_> = with(Some(false)).chain(with(None)).collect();
        let summary = match unpassed.first() {
            None => say!("In what was measured, your game passes every check that was run."),
            Some((_, verdict)) if verdict.holds.is_some() => verdict.finding.clone(),
            Some((_, verdict)) => say!("Could not tell: {0}", verdict.finding),
        };
        let mut showings: Vec<Showing> = Vec::new();
        for (check, verdict) in &unpassed {
            let showing = self.showing(reference.trial, verdict);
            let is_same =
                |it: &&mut Showing| it.trials == showing.trials && it.from_ms == showing.from_ms;
            match showings.iter_mut().find(is_same) {
                Some(same) => same.checks.push(check.id.into()),
                None => showings.push(Showing { checks: vec![check.id.into()], ..showing }),
            }
        }
        if showings.is_empty() {
            let sound =
                Verdict::held(String::new()).shown_by(Change::Display(OTHER_DISPLAYS[0]), WATCHED);
            showings.push(self.showing(reference.trial, &sound));
        }
        let checks = verdicts.iter().map(|(check, verdict)| GameCheck {
            id: check.id.into(),
            title: (check.title)(),
            ok: verdict.holds,
            sentences: [&verdict.finding].into_iter().chain(&verdict.more).cloned().collect(),
            series: verdict.series.clone(),
        });
        let seen = say!(
            "Only a few seconds were measured, from the frame that is shown, and only what is drawn. Other levels, other moves and slow machines were not tried."
        );
        let unsteered =
            say!("No key moved anything in that time, so the player's own movement was not seen.");
        GameResults {
            ok: unpassed.first().map_or(Some(true), |(_, verdict)| verdict.holds),
            summary,
            checks: checks.collect(),
            speeds,
            showings,
            reference: self
                .trials
                .0
                .iter()
                .position(|(trial, _)| *trial == reference.trial)
                .unwrap_or_default(),
            has_motion: reference.has_motion(),
            unchecked: [seen]
                .into_iter()
                .chain((reference.response == Response::Started).then_some(unsteered))
                .collect(),
        }
    }

    fn showing(&self, reference: Trial, verdict: &Verdict) -> Showing {
        let still = (Change::Nothing, MEASURED.start + 200.0..MEASURED.start + 200.0);
        let (change, times) = verdict.shown.clone().unwrap_or(still);
        let mut changes = vec![Change::Nothing, change];
        changes.dedup();
        Showing {
            checks: Vec::new(),
            trials: changes.iter().map(|&change| reference.with(change).described(None)).collect(),
            labels: changes.into_iter().map(label).collect(),
            from_ms: times.start,
            to_ms: times.end,
            at_ms: match change {
                Change::Obstacle(obstacle, _) => obstacle.times().end + 50.0,
                _ => times.start + (times.end - times.start) * 0.6,
            },
            series: verdict.series.clone(),
        }
    }
}

fn label(change: Change) -> String {
    match change {
        Change::Display(hz) => say!("{0} Hz", hz),
        Change::Obstacle(Obstacle::Hitch, _) => say!("60 Hz, with a hitch"),
        Change::Obstacle(Obstacle::HiddenTab, _) => say!("60 Hz, hidden for a while"),
        Change::Obstacle(Obstacle::LostFocus, _) => say!("60 Hz, without the focus for a while"),
        _ => say!("{0} Hz", REFERENCE_HZ),
    }
}
