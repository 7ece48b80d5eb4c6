//! No call runs long, and what cannot be reached is refused.

use crate::common::*;
use looplab::{Simulation, Stepper};

const BURST: &str = "v=1&loop=catch-up,catch-up,catch-up,catch-up&tick=1000Hz&update=0ms&hitch=3600s@1s&at=3602s&end";
const FAR: &str = "v=1&loop=frame&update=0ms&render=0.01ms&at=3600s&end";

#[test]
fn a_burst_at_one_instant_is_worked_through_in_many_slices() {
    let mut stepper = Stepper::from_link(BURST).unwrap();
    let mut updates = Vec::new();
    while stepper.seek_on() {
        updates.push(stepper.transport().seeking.unwrap().updates);
    }
    let in_each_slice: Vec<f64> = updates.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(in_each_slice.iter().all(|updates| *updates <= 40_000.0));
    let slices_with_progress = in_each_slice.iter().filter(|updates| **updates > 0.0).count();
    assert!(slices_with_progress >= 14_400_000 / 40_000);
    assert_near(&[at_playhead(&mut stepper, 3, "updates")], &[3_602_000.0], 10.0);
}

#[test]
fn a_link_to_a_far_moment_opens_whole_shows_progress_and_can_be_stopped() {
    let mut stepper = Stepper::from_link(FAR).unwrap();
    let reached = |stepper: &Stepper| stepper.transport().seeking.unwrap().reached;
    let at_first = reached(&stepper);
    for frame in 0..20 {
        assert!(stepper.advance(f64::from(frame)));
    }
    let later = reached(&stepper);
    assert!(at_first < later && later < 3000.0, "{at_first} then {later}");
    assert!(stepper.link().ends_with("&at=3600s&end"));
    for refusal in [stepper.svg(700.0, ""), stepper.report_promptly()] {
        assert!(refusal.unwrap_err().to_string().contains("of 3600 s"));
    }
    assert_eq!(reached(&stepper), later, "a refusal does no work");
    assert!(
        stepper
            .simulation(stepper.playhead())
            .err()
            .unwrap()
            .to_string()
            .contains("720.3 million steps")
    );

    stepper.try_seek(3_540_000.0).expect("an earlier moment is never refused");
    let later = reached(&stepper);
    stepper.stop_seeking();
    assert_eq!(stepper.playhead(), later);
    assert_eq!(picture(&mut stepper), picture(&mut Stepper::from_link(&stepper.link()).unwrap()));
}

#[test]
fn a_seek_out_of_reach_is_refused_and_moves_nothing() {
    let mut stepper = Stepper::new("").unwrap();
    stepper.seek(500.0);
    for (ms, words) in [(f64::INFINITY, "no end"), (2.5e9, "The most for one seek is 500 million")]
    {
        assert!(stepper.try_seek(ms).unwrap_err().to_string().contains(words));
        stepper.seek(ms);
        assert_eq!((stepper.playhead(), stepper.is_seeking()), (500.0, false));
    }
    let mut ending = Stepper::new("duration=2s").unwrap();
    ending.try_seek(f64::INFINITY).unwrap();
    assert_eq!(ending.playhead(), 2000.0);
}

#[test]
fn an_hour_of_an_ordinary_figure_is_still_reported_at_once() {
    let scenario = "scene=wall loop=frame,variable,capped,catch-up duration=3600s";
    let mut stepper = Stepper::new(scenario).unwrap();
    stepper.set_view("panels=stage,timeline,code").unwrap();
    stepper.seek(3.6e6);
    assert_eq!(stepper.report_promptly().unwrap(), looplab::simulate(scenario, false).unwrap());
}

#[test]
fn a_released_stepper_answers_and_finds_its_way_back() {
    let mut stepper = Stepper::new("lesson=hiccup").unwrap();
    stepper.set_view("panels=stage,timeline,code").unwrap();
    stepper.seek(1100.0);
    let before = (picture(&mut stepper), stepper.cursor());
    stepper.release();
    assert_eq!((stepper.cursor(), stepper.is_seeking()), (None, true));
    assert_eq!((picture(&mut stepper), stepper.cursor()), before);
}

#[test]
fn rows_taken_along_the_way_are_the_rows_of_the_whole() {
    for timing in ["vsync=off,4", &format!("frames={}", "1,".repeat(60_000) + "1")] {
        let scenario =
            format!("loop=interpolate,raf-cap update=0 render=1ms duration=60s {timing}");
        let (mut simulation, mut taken) =
            (Simulation::of(&scenario, true).unwrap(), [vec![], vec![]]);
        let mut keep = |lane: usize, rows: &serde_json::Value| {
            taken[lane].extend(rows.as_array().unwrap().iter().cloned());
        };
        let mut slices = 0;
        while simulation.advance() {
            let rows = parse(&simulation.take_rows());
            (0..2).for_each(|lane| keep(lane, &rows[lane]));
            slices += 1;
        }
        let rest = parse(&simulation.report());
        (0..2).for_each(|lane| keep(lane, &rest["lanes"][lane]["rows"]));
        let whole = parse(&looplab::simulate(&scenario, true).unwrap());
        assert!(slices > 3);
        assert!(
            (0..2).all(|lane| whole["lanes"][lane]["rows"].as_array().unwrap() == &taken[lane])
        );
    }
}
