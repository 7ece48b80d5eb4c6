//! Two scripts, A and B, called in Unity's order. The frame's parts come from whichever loop runs it.

mod drawing;
mod model;

use super::draw_context::DrawContext;
use super::kind::{ActionKind, Control, Game, Room, SceneKind};
use crate::draw::DrawList;
use crate::judge::{Figures, Judgement, Verdict};
use crate::keys::{Key, Settings, choices};
use crate::sim::{Action, LaneView};
use crate::time::Instant;
use crate::words::say;
use model::{A, B, Callback, Deed, Fault, Lifecycle, Setup};

choices!(Setup { "awake" => Setup::InAwake, "start" => Setup::InStart });

static SETUP: Key<Setup> = Key::choice("setup", "A uses B in", "start")
    .titled(&["Awake", "Start"])
    .help("The callback in which script A first uses what script B sets up in Awake.");

static ACTIONS: [ActionKind; 8] = [
    ActionKind { name: "spawn-a", label: "Spawn A", action: Deed::Spawn.to(A) },
    ActionKind { name: "enable-a", label: "Enable A", action: Deed::Enable.to(A) },
    ActionKind { name: "disable-a", label: "Disable A", action: Deed::Disable.to(A) },
    ActionKind { name: "destroy-a", label: "Destroy A", action: Deed::Destroy.to(A) },
    ActionKind { name: "spawn-b", label: "Spawn B", action: Deed::Spawn.to(B) },
    ActionKind { name: "enable-b", label: "Enable B", action: Deed::Enable.to(B) },
    ActionKind { name: "disable-b", label: "Disable B", action: Deed::Disable.to(B) },
    ActionKind { name: "destroy-b", label: "Destroy B", action: Deed::Destroy.to(B) },
];

static TOGGLES: [[&ActionKind; 2]; 4] = {
    let [spawn_a, enable_a, disable_a, destroy_a, spawn_b, enable_b, disable_b, destroy_b] =
        &ACTIONS;
    [[disable_a, enable_a], [destroy_a, spawn_a], [disable_b, enable_b], [destroy_b, spawn_b]]
};

pub(crate) const SCENE: SceneKind = SceneKind {
    keys: &[&SETUP.spec],
    actions: &ACTIONS,
    control: Some(Control::Toggles { name: "lifecycle", pairs: &TOGGLES }),
    ..SceneKind::of::<Lifecycle>(
        "lifecycle",
        Room { heights: [236.0, 330.0], columns: Some([1, 1]) },
    )
};

impl From<&Settings<'_>> for Lifecycle {
    fn from(settings: &Settings) -> Lifecycle {
        Lifecycle::new(settings.get(&SETUP))
    }
}

impl Game for Lifecycle {
    fn figures(&self, _: &LaneView) -> Figures {
        let calls = |callback: Callback| self.counts[callback as usize].iter().sum::<u64>() as f64;
        vec![
            ("awakeCalls", calls(Callback::Awake)),
            ("enableCalls", calls(Callback::OnEnable)),
            ("startCalls", calls(Callback::Start)),
            ("fixedUpdateCalls", calls(Callback::FixedUpdate)),
            ("updateCalls", calls(Callback::Update)),
            ("destroyCalls", calls(Callback::OnDestroy)),
            ("nullErrors", self.errors as f64),
        ]
    }

    fn verdicts(&self, _: &Judgement) -> Vec<Verdict> {
        let cause = match self.latest_fault {
            Some(Fault::NotAwake) => say!("A used B before B's Awake"),
            Some(Fault::Missing) => say!("A used B when there was no B"),
            None => {
                let detail = say!("nothing was used before it was set up");
                return vec![Verdict::good(say!("No errors"), detail)];
            }
        };
        vec![Verdict::bad("NullReferenceException".into(), cause).of("null-reference")]
    }

    fn offers(&self, unread: &[(Instant, Action)], action: Action) -> bool {
        self.would_heed(unread, action)
    }

    fn draw(&self, canvas: &mut DrawList, context: &DrawContext) {
        drawing::draw(canvas, context, self);
    }
}
