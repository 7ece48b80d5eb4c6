//! All that is found in one lane. The picture, the table, the challenges and the command all ask this.

use super::finding::{FINDINGS, Finding, is_enough};
use super::recent::Recent;
use super::verdict::{Tone, Verdict};
use crate::sim::LaneView;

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
        if self.stop().is_some() {
            return vec![("stopped", Tone::Bad)];
        }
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

    /// A visitor's code makes no more calls. At the end of a recording, that is no fault.
    pub(super) fn stop(&self) -> Option<Verdict> {
        use crate::sim::Ending;
        use crate::words::say;
        let detail = match self.lane.ending()? {
            Ending::NoCode => say!("there is no code to run"),
            Ending::Idle if !self.lane.timing().knows_costs() => return None,
            Ending::Idle => say!("it asked for no further frame or timer"),
            Ending::Failed(_) => say!("an error in the code"),
        };
        Some(Verdict::bad(say!("Stopped"), detail))
    }

    fn has_scene_news(&self) -> bool {
        self.recent.has_rates()
            && self.of_scene.first().is_some_and(|verdict| verdict.tone == Tone::Good)
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.lane.timing().wake(self.lane.time()) > self.lane.time()
    }
}
