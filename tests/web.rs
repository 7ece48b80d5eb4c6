//! The stepper and the renderer in a real browser: `wasm-pack test --headless --chrome --test web`.
#![cfg(target_arch = "wasm32")]

mod common;
use common::*;
use looplab::{JsStepper as Stepper, Renderer};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

const WIDTH: f64 = 1000.0;
const WALL: [u8; 3] = [38, 38, 38];
const FIRST_LANE: [u8; 3] = [255, 0, 0];

fn drawn(stepper: &Stepper, width: f64, ratio: f64) -> HtmlCanvasElement {
    let document = web_sys::window().unwrap().document().unwrap();
    let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
    // White paper, black text and wall, a red first lane, and everything else blue.
    let palette =
        format!("#fff\n#000\n{}#f00\n{}sans-serif", "#00f\n".repeat(7), "#00f\n".repeat(9));
    Renderer::new(canvas.clone(), &palette).unwrap().draw(stepper, width, ratio);
    canvas
}

/// The columns, in CSS pixels, in which `colour` runs for at least `height` CSS pixels.
fn columns(canvas: &HtmlCanvasElement, colour: [u8; 3], height: f64) -> Vec<f64> {
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    let (width, ratio) = (canvas.width() as usize, f64::from(canvas.width()) / WIDTH);
    let pixels = context.get_image_data(0.0, 0.0, width as f64, 70.0 * ratio).unwrap().data();
    let matches =
        |pixel: &&[u8]| pixel.iter().zip(colour).all(|(got, wanted)| got.abs_diff(wanted) <= 2);
    let count =
        |x: usize| pixels.chunks(4).skip(x).step_by(width).filter(matches).count() as f64 / ratio;
    let track = (200.0 * ratio) as usize..(765.0 * ratio) as usize;
    track.filter(|&x| count(x) >= height).map(|x| x as f64 / ratio).collect()
}

fn centre(columns: &[f64]) -> f64 {
    assert!(!columns.is_empty(), "nothing of that colour was drawn");
    columns.iter().sum::<f64>() / columns.len() as f64
}

#[wasm_bindgen_test]
fn the_golden_run_is_unchanged_in_wasm() {
    golden::check();
}

#[wasm_bindgen_test]
async fn real_animation_frames_play_to_the_same_result() {
    let scenario = "loop=variable,catch-up jitter=20% hitch=50ms@100ms duration=300ms";
    let mut stepper = Stepper::new(scenario).unwrap();
    stepper.play();
    loop {
        let frame = js_sys::Promise::new(&mut |resolve, _| {
            web_sys::window().unwrap().request_animation_frame(&resolve).unwrap();
        });
        if !stepper.advance(frame.await.unwrap().as_f64().unwrap()) {
            break;
        }
    }
    assert_eq!(stepper.report(), looplab::simulate(scenario, false).unwrap());
}

#[wasm_bindgen_test]
fn the_ball_is_painted_beyond_the_wall_only_when_it_tunnelled() {
    for (collision, beyond) in [("overlap", true), ("swept", false)] {
        let mut stepper =
            Stepper::new(&format!("lesson=hiccup loop=variable collision={collision}")).unwrap();
        stepper.seek(1300.0);
        let canvas = drawn(&stepper, WIDTH, 1.0);
        let (ball, wall) = (columns(&canvas, FIRST_LANE, 8.0), columns(&canvas, WALL, 30.0));
        assert_eq!(ball[ball.len() - 1] > centre(&wall) + 50.0, beyond, "{collision}");
    }
}

#[wasm_bindgen_test]
fn any_pixel_ratio_gives_the_same_picture_in_more_pixels() {
    let mut stepper = Stepper::new("scene=wall").unwrap();
    stepper.seek(600.0);
    let plain = centre(&columns(&drawn(&stepper, WIDTH, 1.0), FIRST_LANE, 7.0));
    for ratio in [1.25, 2.0, 3.0] {
        let canvas = drawn(&stepper, WIDTH, ratio);
        assert_eq!(f64::from(canvas.width()), WIDTH * ratio);
        assert_near(&[centre(&columns(&canvas, FIRST_LANE, 7.0))], &[plain], 1.5);
    }
}

#[wasm_bindgen_test]
fn the_canvas_stays_within_what_phones_allow() {
    let canvas = drawn(&Stepper::new("lesson=hiccup").unwrap(), 4000.0, 4.0);
    assert!((15_000_000..=4096 * 4096).contains(&(canvas.width() * canvas.height())));
}

#[wasm_bindgen_test]
fn a_refusal_is_a_scenario_error() {
    let error: js_sys::Error =
        JsValue::from(Stepper::new("tick=0").err().unwrap()).unchecked_into();
    assert_eq!(error.name(), "ScenarioError");
}
