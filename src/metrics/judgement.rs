//! All that is found in one lane. The picture, the table, the challenges and the command all ask this.

use super::finding::{FINDINGS, Finding, is_enough};
use super::recent::Recent;
use super::verdict::{Tone, Verdict};
use super::wording::{
    auto_verdict, budget_verdict, latency_verdict, smoothness_verdict, speed_verdict,
};
use crate::sim::LaneView;
use crate::words::say;

/// What a headline is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Auto,
    Speed,
    Smoothness,
    Latency,
    Cpu,
    Scene,
}

pub(crate) struct Judgement<'a> {
    pub lane: &'a LaneView<'a>,
    pub recent: Recent,
    /// What the scene has to say, worst first.
    pub of_scene: Vec<Verdict>,
}

impl<'a> Judgement<'a> {
    /// With nothing from the scene yet.
    pub(crate) fn of(lane: &'a LaneView<'a>, has_end: bool) -> Judgement<'a> {
        Judgement { lane, recent: Recent::of(lane, has_end), of_scene: Vec::new() }
    }

    pub(crate) fn has(&self, finding: Finding) -> bool {
        finding.holds(&self.recent, self.lane.config())
    }

    /// Each finding's id and tone, worst first.
    pub(crate) fn findings(&self) -> Vec<(&'static str, Tone)> {
        let mut findings = Vec::new();
        for tone in [Tone::Bad, Tone::Warning, Tone::Good] {
            let of_scene = self.of_scene.iter().filter(|verdict| verdict.tone == tone);
            findings.extend(of_scene.filter_map(|verdict| Some((verdict.finding?, tone))));
            let common = FINDINGS.iter().filter(|entry| entry.2 == tone && self.has(entry.0));
            findings.extend(common.map(|entry| (entry.1, tone)));
        }
        findings
    }

    pub(crate) fn tone(&self) -> Tone {
        let is_judged = !self.is_frozen() && (is_enough(&self.recent) || self.has_scene_news());
        let unblemished = if is_judged { Tone::Good } else { Tone::Waiting };
        self.findings().first().map_or(unblemished, |(_, tone)| *tone)
    }

    pub(crate) fn verdict(&self, topic: Topic) -> Verdict {
        if self.is_frozen() {
            return Verdict::waiting(say!("Frozen"), say!("the machine is busy elsewhere"));
        }
        let common = self.recent.has_rates().then(|| match topic {
            Topic::Auto => auto_verdict(self),
            Topic::Speed | Topic::Scene => speed_verdict(self),
            Topic::Smoothness => smoothness_verdict(self),
            Topic::Latency => latency_verdict(self),
            Topic::Cpu => budget_verdict(self),
        });
        // Praise must wait for the evidence; blame need not.
        let common = common.filter(|verdict| {
            verdict.tone != Tone::Good || is_enough(&self.recent) || self.has(Finding::CaughtUp)
        });
        let of_scene = self.of_scene.first().filter(|of_scene| {
            let is_worse = |common: &Verdict| common.tone < of_scene.tone.min(Tone::Good);
            match topic {
                // A scene that went well does not hide a loop that did not.
                Topic::Auto => !common.as_ref().is_some_and(is_worse),
                Topic::Scene => {
                    of_scene.tone < Tone::Good
                        || common.as_ref().is_none_or(|common| common.tone != Tone::Bad)
                }
                _ => false,
            }
        });
        of_scene.cloned().or(common).unwrap_or_else(|| self.too_little())
    }

    fn has_scene_news(&self) -> bool {
        self.recent.has_rates()
            && self.of_scene.first().is_some_and(|verdict| verdict.tone == Tone::Good)
    }

    fn is_frozen(&self) -> bool {
        self.lane.timing().wake(self.lane.time()) > self.lane.time()
    }

    fn too_little(&self) -> Verdict {
        let has_changed = self.recent.since > Default::default();
        let headline = if has_changed { say!("Too soon to tell") } else { say!("Starting") };
        Verdict::waiting(headline, say!("frames drawn: {0}", self.recent.frames))
    }
}
