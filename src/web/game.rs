//! The checks of a whole game, for the script that runs their trials.

use super::records::{declare, to_js};
use crate::judge::game::{
    GameCheck, GameResults, GameSpeed, GameTrial, Kind, LostLayer, Player, Recording, Series,
    Showing, Suite, Unseen,
};
use crate::refusal::ScenarioError;
use wasm_bindgen::prelude::*;

declare!(GameCheck, GameResults, GameSpeed, GameTrial, Showing);

#[wasm_bindgen]
pub enum SeriesKind {
    Position = "position",
    Look = "look",
    Count = "count",
    Population = "population",
    Animation = "animation",
}

#[wasm_bindgen]
pub enum UnseenWay {
    Worker = "worker",
    Socket = "socket",
    Pixels = "pixels",
    Frame = "frame",
    Crowd = "crowd",
}

#[wasm_bindgen]
pub struct GameRecording(Recording);

#[wasm_bindgen]
impl GameRecording {
    #[wasm_bindgen(constructor)]
    pub fn new(
        digests: Vec<i32>,
        drawn_ms: Vec<f64>,
        redrawn_ms: Vec<f64>,
        random_share: f64,
        random_numbers: u32,
    ) -> GameRecording {
        GameRecording(Recording {
            digests,
            drawn_ms,
            redrawn_ms,
            random_share,
            random_numbers,
            ..Recording::default()
        })
    }

    pub fn add_series(
        &mut self,
        id: String,
        kind: SeriesKind,
        pixel: f64,
        times: &[f64],
        values: &[f64],
    ) {
        let kind = match kind {
            SeriesKind::Position => Kind::Position,
            SeriesKind::Count => Kind::Count,
            SeriesKind::Population => Kind::Population,
            SeriesKind::Animation => Kind::Animation,
            _ => Kind::Look,
        };
        self.0.series.push(Series::new(id, kind, pixel, times, values));
    }

    pub fn add_unseen(&mut self, way: UnseenWay) {
        self.0.unseen.push(match way {
            UnseenWay::Worker => Unseen::Worker,
            UnseenWay::Socket => Unseen::Socket,
            UnseenWay::Pixels => Unseen::Pixels,
            UnseenWay::Frame => Unseen::Frame,
            _ => Unseen::Crowd,
        });
    }

    pub fn add_lost(&mut self, digest: i32, misses: u32, frames: u32) {
        self.0.lost.push(LostLayer { digest, misses, frames });
    }

    pub fn set_thrown(&mut self, at_ms: f64, message: String) {
        self.0.thrown = Some((at_ms, message));
    }

    pub fn set_left(&mut self, at_ms: f64, address: String) {
        self.0.left = Some((at_ms, address));
    }
}

#[wasm_bindgen]
pub struct GameSuite(Suite);

#[wasm_bindgen]
impl GameSuite {
    #[wasm_bindgen(constructor)]
    pub fn new(
        skip: Vec<String>,
        knows_start: bool,
        has_played: bool,
        takes_no_input: bool,
        is_on_page: bool,
    ) -> Result<GameSuite, ScenarioError> {
        Suite::new(&skip, Player { knows_start, has_played, takes_no_input, is_on_page })
            .map(GameSuite)
    }

    /// The results, or else the trial to run and record first.
    #[wasm_bindgen(unchecked_return_type = "GameResults | GameTrial")]
    pub fn next(&mut self) -> JsValue {
        self.0.results().map_or_else(|trial| to_js(&*trial), |results| to_js(&results))
    }

    pub fn record(&mut self, recording: GameRecording) {
        self.0.record(recording.0);
    }
}
