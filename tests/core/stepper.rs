//! Playing, seeking and changing a run.

use crate::common::*;
use looplab::Stepper;

/// Plays on a host with 1 ms timestamps, and returns the playhead after each of its frames.
fn play_on_host(stepper: &mut Stepper, hz: f64, first_timestamp: f64, frames: u32) -> Vec<f64> {
    stepper.play();
    let advance = |frame| {
        stepper.advance((first_timestamp + f64::from(frame) * 1000.0 / hz).floor());
        stepper.playhead()
    };
    (0..frames).map(advance).collect()
}

#[test]
fn a_perfect_60_hz_loop_neither_repeats_nor_skips_on_a_matching_host() {
    for (hz, host_frames_each) in [(60.0, 1), (59.94, 1), (120.0, 2)] {
        for first_timestamp in [0.0, 1234.4, 99_999.9] {
            let mut stepper = Stepper::new("vsync=on").unwrap();
            let playheads = play_on_host(&mut stepper, hz, first_timestamp, 20_000);
            // Every refresh shows a new frame, so the frame on screen is the number of refreshes passed.
            let on_screen: Vec<f64> =
                playheads.iter().step_by(host_frames_each).map(|ms| (ms * 0.06).floor()).collect();
            assert!(
                on_screen.windows(2).all(|pair| pair[1] - pair[0] == 1.0),
                "{hz} Hz from {first_timestamp}"
            );
            assert_eq!(at_playhead(&mut stepper, 0, "repeatedRefreshes"), 0.0);
        }
    }
}

#[test]
fn other_hosts_play_within_a_third_of_a_percent_of_real_time() {
    for hz in [30.0, 50.0, 64.0, 75.0, 90.0, 144.0, 165.0, 240.0] {
        let playheads = play_on_host(&mut Stepper::new("").unwrap(), hz, 7.3, hz as u32 * 60 + 1);
        assert_near(&playheads[playheads.len() - 1..], &[60_000.0], 180.0);
    }
}

#[test]
fn a_stalled_host_does_not_leap() {
    let mut stepper = Stepper::new("").unwrap();
    let before = play_on_host(&mut stepper, 60.0, 0.0, 10)[9];
    stepper.advance(5150.0);
    assert_near(&[stepper.playhead() - before], &[16.667], 0.001);
}

#[test]
fn auto_speed_slows_at_the_hitch_and_holds_on_the_outcome() {
    let mut stepper = Stepper::new("lesson=hiccup").unwrap();
    stepper.set_speed(None).unwrap();
    let playheads = play_on_host(&mut stepper, 60.0, 0.0, 400);
    let host_frames_in =
        |range: std::ops::Range<f64>| playheads.iter().filter(|ms| range.contains(ms)).count();
    assert_eq!(host_frames_in(300.0..450.0), 9);
    assert_eq!(host_frames_in(900.0..1050.0), 72);
    assert_eq!((stepper.playhead(), stepper.transport().playing), (1300.0, false));
}

#[test]
fn a_change_leaves_the_past_alone() {
    let mut stepper = Stepper::new("loop=variable update=1ms render=9ms").unwrap();
    stepper.seek(1000.0);
    let before = at_playhead(&mut stepper, 0, "frames");
    stepper.edit("render=19ms", None).unwrap();
    assert_eq!(at_playhead(&mut stepper, 0, "frames"), before);
    stepper.seek(2000.0);
    assert_eq!(at_playhead(&mut stepper, 0, "frames"), 150.0);
}

#[test]
fn an_edit_soon_after_another_is_recorded_at_its_own_time() {
    let link = "v=1&scene=wall&loop=variable,catch-up&change=2s:render:30ms&at=2.1s&end";
    let mut stepper = Stepper::from_link(link).unwrap();
    let before = rows_so_far(&stepper);
    for speed in ["cpu=50%", "cpu=10%"] {
        stepper.edit(speed, None).unwrap();
    }
    assert_eq!(rows_so_far(&stepper), before);
    assert!(stepper.link().contains("&change=2s:render:30ms&change=2.1s:cpu:10%25&panels"));
}

#[test]
fn an_engines_step_is_read_in_seconds_unless_it_has_a_unit() {
    let edited = |text| {
        let mut stepper = Stepper::new("loop=unity,unity").unwrap();
        stepper
            .edit_in_seconds("tick", text, None)
            .map_or_else(|error| error.to_string(), |()| stepper.scenario())
    };
    for (typed, words) in [
        ("0.04", "tick=25Hz"),
        ("5 ms, 30Hz", "tick=200Hz,30Hz"),
        ("default, .003", "tick=default,333.333333Hz"),
        ("1/60", "tick=60Hz"),
        (" 1 / 59.94 s, 2/60", "tick=59.94Hz,30Hz"),
        ("1/0", "\"1/0\" is out of range"),
        ("0/0", "\"0/0\" is out of range"),
        ("60/1", "\"60/1\" is out of range"),
        ("1/60 ms", "cannot read \"1/60 ms\""),
        ("1/2/3", "cannot read \"1/2/3\""),
        ("0,02", "Write \"0.02s\" for one number"),
        ("50", "\"50\" is out of range. Use 0.001s to 1s."),
        ("abc", "cannot read \"abc\". Use 0.001s to 1s."),
        ("0", "\"0\" is out of range"),
    ] {
        assert!(edited(typed).contains(words), "{typed}: {}", edited(typed));
    }
}

#[test]
fn a_spiral_recovers_when_the_cost_drops_in_the_middle_of_it() {
    let mut stepper = Stepper::new("update=25ms").unwrap();
    stepper.seek(30_000.0);
    assert!(stepper.describe().contains("Spiral of death"));
    assert!(at_playhead(&mut stepper, 0, "gameMs") < 21_000.0);
    stepper.edit("update=1ms", None).unwrap();
    stepper.seek(32_000.0);
    assert!(stepper.describe().contains("Keeps time"), "{}", stepper.describe());
    assert_near(&[at_playhead(&mut stepper, 0, "gameMs")], &[32_000.0], 30.0);
}

#[test]
fn a_refused_change_leaves_the_run_as_it_was() {
    let mut stepper = Stepper::new("loop=frame,variable").unwrap();
    stepper.seek(500.0);
    let before = stepper.link();
    for (pairs, lane) in [
        ("tick=0", None),
        ("update=0 render=0", None),
        ("tick=30", Some(5)),
        ("tick=1Hz,2Hz", Some(0)),
    ] {
        assert!(stepper.edit(pairs, lane).is_err(), "{pairs}");
    }
    assert!(stepper.set_lanes(&[]).is_err());
    assert_eq!(stepper.link(), before);
}

#[test]
fn at_the_end_a_change_redoes_the_whole_run() {
    let mut stepper = Stepper::new("lesson=hiccup").unwrap();
    stepper.set_view("verdict=scene").unwrap();
    stepper.seek(1e9);
    stepper.edit("collision=swept", None).unwrap();
    assert_eq!(
        stepper.report(),
        looplab::simulate("lesson=hiccup collision=swept", false).unwrap()
    );
}

#[test]
fn a_caused_hitch_always_sends_the_variable_step_through_the_wall() {
    for extra in
        ["", "render=40ms", "speed=200", "speed=1500", "wall=90", "vsync=on", "duration=1.3s"]
    {
        for pressed_at in (0..2400).step_by(130) {
            let mut stepper =
                Stepper::new(&format!("scene=wall loop=capped,variable wall-at=400 {extra}"))
                    .unwrap();
            stepper.seek(pressed_at.into());
            stepper.cause_hitch().unwrap();
            stepper.seek(stepper.playhead() + 6000.0);
            assert!(
                at_playhead(&mut stepper, 1, "tunnels") >= 1.0,
                "{extra} at {pressed_at}: {}",
                stepper.scenario()
            );
        }
    }
}

#[test]
fn a_heavy_run_plays_slower_and_says_so() {
    let mut stepper = Stepper::new("loop=substep substeps=1000 fps=1000 update=0 render=10us tick=1Hz,2Hz,3Hz,4Hz,5Hz,6Hz,7Hz,8Hz").unwrap();
    let playheads = play_on_host(&mut stepper, 10.0, 0.0, 5);
    assert!(playheads[4] < 200.0, "{playheads:?}");
    assert!(stepper.transport().strained);
}

#[test]
fn stepping_goes_from_refresh_to_refresh() {
    let mut stepper = Stepper::new("refresh=50").unwrap();
    stepper.seek(45.0);
    let mut step = |forward| {
        stepper.step_refresh(forward);
        stepper.playhead()
    };
    assert_eq!(
        [true, true, false, false, false, false, false].map(&mut step),
        [60.0, 80.0, 60.0, 40.0, 20.0, 0.0, 0.0]
    );
}

#[test]
fn readouts_measure_the_last_second() {
    let mut stepper = Stepper::new("loop=capped fps=50 update=1ms render=4ms").unwrap();
    stepper.seek(3000.0);
    let readouts = |stepper: &Stepper| {
        let lane = stepper.readouts().lanes.remove(0);
        [lane.frame_rate, lane.update_rate, lane.game_speed, lane.dropped, lane.cpu, lane.lag]
    };
    assert_eq!(readouts(&stepper), ["50", "50", "1×", "0", "25%", "20 ms ahead"]);
    stepper.edit("render=39ms", None).unwrap();
    stepper.seek(5000.0);
    assert_eq!(readouts(&stepper)[..3], ["25", "25", "0.5×"]);
}

/// A run in the sandbox, at 3 s, with a change to every lane at 1 s and one to the second at 2 s.
fn with_kept_changes() -> Stepper {
    let mut stepper = Stepper::new("loop=variable,capped render=4ms").unwrap();
    stepper.keep_changes();
    for (ms, pairs, lane) in [(1000.0, "render=20ms", None), (2000.0, "cpu=50%", Some(1))] {
        stepper.seek(ms);
        stepper.edit(pairs, lane).unwrap();
    }
    stepper.seek(3000.0);
    stepper
}

#[test]
fn kept_changes_outlast_every_edit_that_starts_the_run_again() {
    let changes = " change=1s:render:20ms 2s:cpu:default,50%";
    for pairs in ["duration=5s", "loop=catch-up", "scene=wall", "seed=7", "hitch=50ms@1s"] {
        let mut stepper = with_kept_changes();
        stepper.edit(pairs, None).unwrap();
        let text = stepper.plan_text();
        assert!(text.ends_with(changes) && text.contains("render=4ms"), "{text}");
        assert_eq!(stepper.playhead(), 0.0);
    }
    for (order, cpu) in
        [(&[0, 1, 1][..], "default,50%,50%"), (&[1, 0], "50%,default"), (&[1], "50%")]
    {
        let mut stepper = with_kept_changes();
        stepper.set_lanes(order).unwrap();
        assert!(stepper.plan_text().ends_with(&format!("1s:render:20ms 2s:cpu:{cpu}")));
    }
}

#[test]
fn an_edit_alters_only_the_kept_value_that_is_in_force() {
    let mut stepper = with_kept_changes();
    stepper.edit("duration=4s", None).unwrap();
    stepper.edit("render=5ms", None).unwrap();
    stepper.seek(4000.0);
    stepper.edit("render=30ms", None).unwrap();
    let text = stepper.plan_text();
    assert!(
        text.contains("render=5ms") && text.ends_with("1s:render:30ms 2s:cpu:default,50%"),
        "{text}"
    );
    assert!(stepper.edit("loop=frame,frame,frame", None).is_err());
    assert!(
        stepper
            .edit("duration=1.5s", None)
            .unwrap_err()
            .to_string()
            .starts_with("cpu changes at 2")
    );
    assert_eq!(stepper.plan_text(), text);
    stepper.seek(500.0);
    stepper.edit("render=9ms", Some(1)).unwrap();
    assert!(
        stepper.plan_text().ends_with("500ms:render:5ms,9ms 1s:render:30ms 2s:cpu:default,50%")
    );
}

#[test]
fn lanes_and_values_are_not_called_what_they_are_not() {
    let lanes = |scenario| Stepper::new(scenario).unwrap().snapshot().lanes;
    assert_eq!(lanes("loop=frame,frame,godot,godot")[3].name, "Godot, lane 4");
    assert!(lanes("scene=lifecycle loop=unity setup=awake,start")[0].name.ends_with("Awake"));
    assert!(lanes("loop=capped fps=off,30Hz")[0].name.ends_with("as the display"));
    assert!(lanes("loop=godot fps=off,30Hz")[0].name.ends_with("off"));
    let notes = |scenario| Stepper::new(scenario).unwrap().notes();
    assert!(notes("loop=raf-cap fps=off").contains("still caps"));
    assert_eq!(notes("loop=godot fps=off"), "");
}
