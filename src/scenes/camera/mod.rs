//! A camera that eases towards a target, which stands for a moment and then runs.

mod drawing;
mod model;

use super::keys::SPEED;
use super::kind::{Game, Room, SceneKind};
use super::shot::Shot;
use crate::draw::Sheet;
use crate::keys::{Key, Settings, choices};
use crate::metrics::{Figures, Summary, Tone, Verdict};
use crate::number::rounded;
use crate::sim::LaneView;
use crate::words::say;
use model::{Camera, Clock, Easing};

choices!(Clock { "update" => Clock::Update, "frame" => Clock::Frame });
choices!(Easing { "linear" => Easing::Linear, "exp" => Easing::Exponential });

static CLOCK: Key<Clock> = Key::choice("camera", "Camera clock", "update")
    .help("The clock that the camera runs on. Its target moves each update.");
static EASING: Key<Easing> = Key::choice("easing", "Easing", "linear")
    .help("The share of the gap that the camera closes: 20*dt, or 1-exp(-20*dt).");

pub(crate) const SCENE: SceneKind = SceneKind {
    keys: &[&SPEED.spec, &CLOCK.spec, &EASING.spec],
    ..SceneKind::of::<Camera>("camera", Room { heights: [72.0, 56.0], columns: None })
};

const VISIBLE_SHAKE_PX: f64 = 1.0;

impl From<&Settings<'_>> for Camera {
    fn from(settings: &Settings) -> Camera {
        Camera::new(settings.get(&SPEED), settings.get(&CLOCK), settings.get(&EASING))
    }
}

impl Game for Camera {
    fn figures(&self) -> Figures {
        vec![
            ("positionPx", self.pose.x),
            ("easedShare", self.eased_share()),
            ("shakePx", self.shake()),
        ]
    }

    fn verdict(&self, _: &Summary, _: &LaneView) -> Option<Verdict> {
        if self.shake() > VISIBLE_SHAKE_PX {
            return Some(Verdict::new(
                Tone::Uneven,
                say!("Shakes"),
                say!("{0} px a frame", rounded(self.shake(), 1)),
            ));
        }
        let eased = say!("{0}% of the way in 0.1 s", rounded(self.eased_share() * 100.0, 1));
        (self.settled_frames > 0.0).then(|| Verdict::new(Tone::Good, say!("Steady"), eased))
    }

    fn draw(&self, sheet: &mut Sheet, shot: &Shot) {
        drawing::draw(sheet, shot, self);
    }
}
