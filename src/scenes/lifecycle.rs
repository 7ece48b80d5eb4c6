//! Two scripts, A and B, called in Unity's order. The frame's parts come from whichever loop runs it.

use super::{ACTIONS, Context, Outcome, Pose, Scene, SceneKind};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::scenario::{Key, Settings};
use crate::time::Span;
use crate::words::say;

pub(crate) const KIND: SceneKind = SceneKind {
    name: "lifecycle",
    reads: &[Key::Setup],
    defaults: &[],
    check: |_| Ok(()),
    start: |_| Box::new(Lifecycle::default()),
};

/// The two bodies meet once in this much game time.
const BUMP_EVERY: Span = Span::ms(100);
const CALLS_KEPT: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callback {
    Awake,
    OnEnable,
    Start,
    FixedUpdate,
    Physics,
    OnCollision,
    Update,
    LateUpdate,
    OnDisable,
    OnDestroy,
    Render,
}

pub(crate) const CALLBACKS: usize = Callback::Render as usize + 1;
/// Stands for the engine, in calls that belong to neither script.
pub(crate) const ENGINE: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Call {
    /// Counted from 1.
    pub frame: u64,
    pub script: usize,
    pub callback: Callback,
    /// It used something that B had not set up.
    pub threw: bool,
}

#[derive(Clone, Copy, Default)]
struct Script {
    exists: bool,
    /// Its checkbox, which an object that is spawned later inherits.
    unticked: bool,
    started: bool,
    doomed: bool,
}

impl Script {
    fn is_active(self) -> bool {
        self.exists && !self.unticked
    }
}

#[derive(Clone, Default)]
pub(crate) struct Lifecycle {
    scripts: [Script; 2],
    pub frame: u64,
    pub calls: Vec<Call>,
    /// For each callback: A, B and the engine.
    pub counts: [[u64; 3]; CALLBACKS],
    errors: u64,
}

impl Lifecycle {
    fn call(&mut self, script: usize, callback: Callback, context: &Context) {
        let uses_b_in = if context.settings.choice(Key::Setup) == "awake" {
            Callback::Awake
        } else {
            Callback::Start
        };
        let threw = script == 0 && callback == uses_b_in && !self.scripts[1].exists;
        self.errors += u64::from(threw);
        self.counts[callback as usize][script] += 1;
        if self.calls.len() == CALLS_KEPT {
            self.calls.remove(0);
        }
        self.calls.push(Call { frame: self.frame, script, callback, threw });
    }

    fn call_active(&mut self, callback: Callback, context: &Context) {
        for script in 0..2 {
            if self.scripts[script].is_active() {
                self.call(script, callback, context);
            }
        }
    }

    /// An action that changes nothing, such as enabling an enabled script, calls nothing.
    fn act(&mut self, script: usize, verb: &str, context: &Context) {
        let before = self.scripts[script];
        let after = &mut self.scripts[script];
        match verb {
            "spawn" => after.exists = true,
            "destroy" => after.doomed = after.exists,
            _ => after.unticked = verb == "disable",
        }
        let after = *after;
        if after.exists != before.exists {
            self.call(script, Callback::Awake, context);
        }
        if after.is_active() != before.is_active() {
            self.call(
                script,
                if after.is_active() { Callback::OnEnable } else { Callback::OnDisable },
                context,
            );
        }
    }
}

impl Scene for Lifecycle {
    fn begin_frame(&mut self, context: &Context, actions: &[(Span, usize)]) {
        self.frame += 1;
        // Actions at time 0 set up the scene: a script may start disabled, or be left out.
        let mut in_scene = [self.frame == 1; 2];
        for (verb, name) in
            actions.iter().filter_map(|(_, action)| ACTIONS[*action].split_once('-'))
        {
            let script = usize::from(name == "b");
            in_scene[script] &= verb != "destroy";
            self.act(script, verb, context);
        }
        (0..2)
            .filter(|&script| in_scene[script])
            .for_each(|script| self.act(script, "spawn", context));
        for script in 0..2 {
            if self.scripts[script].is_active()
                && !std::mem::replace(&mut self.scripts[script].started, true)
            {
                self.call(script, Callback::Start, context);
            }
        }
    }

    fn update(&mut self, dt: Span, context: &Context) -> Outcome {
        self.call_active(Callback::FixedUpdate, context);
        self.call(ENGINE, Callback::Physics, context);
        // Collision messages reach disabled scripts too.
        if self.scripts.iter().all(|script| script.exists)
            && context.game.whole(BUMP_EVERY) > context.game - dt
        {
            (0..2).for_each(|script| self.call(script, Callback::OnCollision, context));
        }
        Outcome::default()
    }

    fn frame_logic(&mut self, context: &Context) -> Span {
        self.call_active(Callback::Update, context);
        self.call_active(Callback::LateUpdate, context);
        for script in 0..2 {
            let was = self.scripts[script];
            if was.doomed {
                self.act(script, "disable", context);
                self.call(script, Callback::OnDestroy, context);
                self.scripts[script] = Script { unticked: was.unticked, ..Script::default() };
            }
        }
        Span::ZERO
    }

    fn pose(&self) -> Pose {
        Pose::default()
    }

    fn compose(&mut self, pose: Pose, context: &Context) -> Pose {
        self.call(ENGINE, Callback::Render, context);
        pose
    }

    fn figures(&self, _: &Settings) -> Figures {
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

    fn verdict(&self, _: &Summary, _: &Settings) -> Option<Verdict> {
        Some(match self.errors {
            0 => Verdict::new(
                Tone::Good,
                say!("No errors"),
                say!("nothing was used before it was set up"),
            ),
            _ => Verdict::new(
                Tone::Broken,
                "NullReferenceException".into(),
                say!("A used B before B's Awake"),
            ),
        })
    }
}
