//! Which callbacks are called, and in what order.

use crate::sim::{Action, Context, Event, Pose, Ring, Scene};
use crate::time::{Instant, Span};

/// The two bodies meet once in this much game time.
const BUMP_EVERY: Span = Span::ms(100);
const CALLS_KEPT: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callback {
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

pub(super) const CALLBACKS: usize = Callback::Render as usize + 1;
pub(super) const A: usize = 0;
pub(super) const B: usize = 1;
/// Stands for the engine, in calls that belong to neither script.
pub(super) const ENGINE: usize = 2;

/// Where A first uses what B sets up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setup {
    InAwake,
    InStart,
}

/// What the player can do to a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Spawn,
    Enable,
    Disable,
    Destroy,
}

impl Deed {
    pub(super) const fn to(self, script: usize) -> Action {
        Action(self as u8 * 2 + script as u8)
    }

    /// The inverse of [`Deed::to`].
    fn of(Action(number): Action) -> (Deed, usize) {
        let number = usize::from(number);
        ([Deed::Spawn, Deed::Enable, Deed::Disable, Deed::Destroy][number / 2], number % 2)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Call {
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

#[derive(Clone)]
pub(super) struct Lifecycle {
    setup: Setup,
    scripts: [Script; 2],
    pub frame: u64,
    pub calls: Ring<Call>,
    /// For each callback: A, B and the engine.
    pub counts: [[u64; 3]; CALLBACKS],
    pub errors: u64,
}

impl Lifecycle {
    pub(super) fn new(setup: Setup) -> Lifecycle {
        Lifecycle {
            setup,
            scripts: Default::default(),
            frame: 0,
            calls: Ring::new(CALLS_KEPT),
            counts: Default::default(),
            errors: 0,
        }
    }

    #[inline]
    fn call(&mut self, script: usize, callback: Callback) {
        let uses_b_in = match self.setup {
            Setup::InAwake => Callback::Awake,
            Setup::InStart => Callback::Start,
        };
        let threw = script == A && callback == uses_b_in && !self.scripts[B].exists;
        self.errors += u64::from(threw);
        self.counts[callback as usize][script] += 1;
        self.calls.push(Call { frame: self.frame, script, callback, threw });
    }

    fn call_active(&mut self, callback: Callback) {
        for script in 0..2 {
            if self.scripts[script].is_active() {
                self.call(script, callback);
            }
        }
    }

    /// An action that changes nothing, such as enabling an enabled script, calls nothing.
    fn act(&mut self, script: usize, deed: Deed) {
        let before = self.scripts[script];
        let after = &mut self.scripts[script];
        match deed {
            Deed::Spawn => after.exists = true,
            Deed::Destroy => after.doomed = after.exists,
            Deed::Enable | Deed::Disable => after.unticked = deed == Deed::Disable,
        }
        let after = *after;
        if after.exists != before.exists {
            self.call(script, Callback::Awake);
        }
        if after.is_active() != before.is_active() {
            self.call(
                script,
                if after.is_active() { Callback::OnEnable } else { Callback::OnDisable },
            );
        }
    }
}

impl Scene for Lifecycle {
    fn begin_frame(&mut self, _: &Context, actions: &[(Instant, Action)]) {
        self.frame += 1;
        // Actions at time 0 set up the scene: a script may start disabled, or be left out.
        let mut in_scene = [self.frame == 1; 2];
        for (deed, script) in actions.iter().map(|(_, action)| Deed::of(*action)) {
            in_scene[script] &= deed != Deed::Destroy;
            self.act(script, deed);
        }
        (0..2).filter(|&script| in_scene[script]).for_each(|script| self.act(script, Deed::Spawn));
        for script in 0..2 {
            if self.scripts[script].is_active()
                && !std::mem::replace(&mut self.scripts[script].started, true)
            {
                self.call(script, Callback::Start);
            }
        }
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        self.call_active(Callback::FixedUpdate);
        self.call(ENGINE, Callback::Physics);
        // Collision messages reach disabled scripts too.
        if self.scripts.iter().all(|script| script.exists)
            && context.game.whole(BUMP_EVERY) > context.game - dt
        {
            (0..2).for_each(|script| self.call(script, Callback::OnCollision));
        }
        None
    }

    fn frame_logic(&mut self, _: &Context) -> Span {
        self.call_active(Callback::Update);
        self.call_active(Callback::LateUpdate);
        for script in 0..2 {
            let was = self.scripts[script];
            if was.doomed {
                self.act(script, Deed::Disable);
                self.call(script, Callback::OnDestroy);
                self.scripts[script] = Script { unticked: was.unticked, ..Script::default() };
            }
        }
        Span::ZERO
    }

    fn pose(&self) -> Pose {
        Pose::default()
    }

    fn compose(&mut self, _: &mut Pose, _: &Context) {
        self.call(ENGINE, Callback::Render);
    }
}
