//! What advice needs to know of a lane: its settings, and how it fared in a replay.

/// A lane's value for one key.
pub(crate) struct LaneSetting {
    pub key: &'static str,
    pub text: String,
    pub amount: Option<f64>,
    /// Whether the lane's loop or scene reads it.
    pub is_read: bool,
    /// What the lane's engine calls the key, if that differs.
    pub engine_label: Option<String>,
}

pub(crate) struct Lane {
    pub name: String,
    pub settings: Vec<LaneSetting>,
}

impl Lane {
    fn setting(&self, key: &str) -> Option<&LaneSetting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    pub(super) fn reads(&self, key: &str) -> bool {
        self.setting(key).is_some_and(|setting| setting.is_read)
    }

    pub(super) fn amount(&self, key: &str) -> Option<f64> {
        self.setting(key)?.amount
    }

    pub(super) fn has(&self, key: &str, text: &str) -> bool {
        self.setting(key).is_some_and(|setting| setting.text == text)
    }

    /// Its name, with its engine's word for `key`.
    pub(super) fn name_with(&self, key: &str) -> String {
        match self.setting(key).and_then(|setting| setting.engine_label.as_ref()) {
            Some(label) => format!("{} ({label})", self.name),
            None => self.name.clone(),
        }
    }
}

/// The figures of a lane's report that advice is judged by.
#[derive(Clone, Copy, Default)]
pub(crate) struct LaneOutcome {
    pub frames: f64,
    pub updates: f64,
    pub most_updates: f64,
    pub longest_step_ms: f64,
    pub discarded_ms: f64,
    pub judder_ms: f64,
}
