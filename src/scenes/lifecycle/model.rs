//! Which callbacks are called, and in what order.

use crate::sim::{Action, Context, Event, Pose, RingBuffer, Scene};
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

/// Why A could not use B.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    NotAwake,
    Missing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// In the scene's file, and not yet loaded.
    Placed,
    Awake,
    /// Destroyed, but here until the frame's updates are over.
    Doomed,
}

/// One instance of a script. Nothing of it passes to the next.
#[derive(Clone, Copy)]
struct Object {
    script: u8,
    stage: Stage,
    enabled: bool,
    started: bool,
}

impl Object {
    fn of(script: usize) -> Object {
        Object { script: script as u8, stage: Stage::Placed, enabled: true, started: false }
    }

    fn runs(self, script: usize) -> bool {
        usize::from(self.script) == script
    }
}

#[derive(Clone)]
pub(super) struct Lifecycle {
    setup: Setup,
    /// Oldest first. A doomed one may share a frame with its successor.
    objects: Vec<Object>,
    pub frame: u64,
    pub calls: RingBuffer<Call>,
    /// For each callback: A, B and the engine.
    pub counts: [[u64; 3]; CALLBACKS],
    pub errors: u64,
    pub latest_fault: Option<Fault>,
}

impl Lifecycle {
    pub(super) fn new(setup: Setup) -> Lifecycle {
        Lifecycle {
            setup,
            objects: vec![Object::of(A), Object::of(B)],
            frame: 0,
            calls: RingBuffer::new(CALLS_KEPT),
            counts: Default::default(),
            errors: 0,
            latest_fault: None,
        }
    }

    /// Whether `action` would change anything, coming after `unread`.
    pub(super) fn would_heed(&self, unread: &[(Instant, Action)], action: Action) -> bool {
        let mut later = self.clone();
        later.act_on(unread);
        let (deed, script) = Deed::of(action);
        match later.current(script) {
            Some(place) if later.objects[place].enabled => {
                matches!(deed, Deed::Disable | Deed::Destroy)
            }
            Some(_) => matches!(deed, Deed::Enable | Deed::Destroy),
            None => deed == Deed::Spawn,
        }
    }

    /// The place of the object that the player means by a script's name.
    fn current(&self, script: usize) -> Option<usize> {
        self.objects.iter().position(|object| object.runs(script) && object.stage != Stage::Doomed)
    }

    fn fault_in_using_b(&self) -> Option<Fault> {
        match self.objects.iter().find(|object| object.runs(B)) {
            Some(b) => (b.stage == Stage::Placed).then_some(Fault::NotAwake),
            None => Some(Fault::Missing),
        }
    }

    /// True if the call threw.
    #[inline]
    fn call(&mut self, script: usize, callback: Callback) -> bool {
        let uses_b_in = match self.setup {
            Setup::InAwake => Callback::Awake,
            Setup::InStart => Callback::Start,
        };
        let fault =
            if script == A && callback == uses_b_in { self.fault_in_using_b() } else { None };
        let threw = fault.is_some();
        if threw {
            (self.errors, self.latest_fault) = (self.errors + 1, fault);
        }
        self.counts[callback as usize][script] += 1;
        self.calls.push(Call { frame: self.frame, script, callback, threw });
        threw
    }

    fn call_enabled(&mut self, callback: Callback) {
        for place in 0..self.objects.len() {
            let Object { script, enabled, .. } = self.objects[place];
            if enabled {
                self.call(script.into(), callback);
            }
        }
    }

    /// Does nothing to an object that is already loaded.
    fn load(&mut self, place: usize) {
        let Object { script, stage, enabled, .. } = self.objects[place];
        if stage == Stage::Placed {
            // Unity disables a script whose Awake throws.
            let threw = self.call(script.into(), Callback::Awake);
            let object = &mut self.objects[place];
            (object.stage, object.enabled) = (Stage::Awake, false);
            self.set_enabled(place, enabled && !threw);
        }
    }

    fn set_enabled(&mut self, place: usize, enabled: bool) {
        let object = &mut self.objects[place];
        if std::mem::replace(&mut object.enabled, enabled) != enabled
            && object.stage != Stage::Placed
        {
            let script = object.script.into();
            self.call(script, if enabled { Callback::OnEnable } else { Callback::OnDisable });
        }
    }

    /// An action that changes nothing, such as enabling an enabled script, calls nothing.
    fn act_on(&mut self, actions: &[(Instant, Action)]) {
        for &(_, action) in actions {
            let (deed, script) = Deed::of(action);
            match (deed, self.current(script)) {
                (Deed::Spawn, Some(place)) => self.load(place),
                (Deed::Spawn, None) => {
                    self.objects.push(Object::of(script));
                    self.load(self.objects.len() - 1);
                }
                (Deed::Destroy, Some(place)) if self.objects[place].stage == Stage::Placed => {
                    self.objects.remove(place);
                }
                (Deed::Destroy, Some(place)) => self.objects[place].stage = Stage::Doomed,
                (_, Some(place)) => self.set_enabled(place, deed == Deed::Enable),
                (_, None) => {}
            }
        }
    }
}

impl Scene for Lifecycle {
    fn begin_frame(&mut self, _: &Context, actions: &[(Instant, Action)]) {
        self.frame += 1;
        // Actions at time 0 come before the scene loads: a script may start disabled, or be left out.
        self.act_on(actions);
        (0..self.objects.len()).for_each(|place| self.load(place));
        for place in 0..self.objects.len() {
            let object = &mut self.objects[place];
            if object.enabled && !std::mem::replace(&mut object.started, true) {
                let script = object.script.into();
                self.call(script, Callback::Start);
            }
        }
    }

    fn update(&mut self, dt: Span, context: &Context) -> Option<Event> {
        self.call_enabled(Callback::FixedUpdate);
        self.call(ENGINE, Callback::Physics);
        let exists = |script| self.objects.iter().any(|object| object.runs(script));
        // Collision messages reach disabled scripts too.
        if exists(A) && exists(B) && context.game.whole(BUMP_EVERY) > context.game - dt {
            for script in [A, B] {
                self.call(script, Callback::OnCollision);
            }
        }
        None
    }

    fn frame_logic(&mut self, _: &Context) -> Span {
        self.call_enabled(Callback::Update);
        self.call_enabled(Callback::LateUpdate);
        while let Some(place) = self.objects.iter().position(|object| object.stage == Stage::Doomed)
        {
            self.set_enabled(place, false);
            let script = self.objects.remove(place).script.into();
            self.call(script, Callback::OnDestroy);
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
