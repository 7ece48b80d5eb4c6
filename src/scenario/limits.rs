//! Rules that span several keys, so that no accepted scenario can hang or contradict itself.

use super::lane::lanes_of;
use super::model::Scenario;
use super::work::{Work, lightenings, shortest_frame};
use crate::builds::key_rules;
use crate::catalogue::keys;
use crate::keys::Unit;
use crate::number::print_decimal;
use crate::refusal::{Checked, refuse};
use crate::time::{Instant, Span};

const CHEAPEST_FRAME: Span = Span(10_000);

/// `scenario` in canonical form, if it is within the limits.
pub(crate) fn checked(scenario: Scenario) -> Checked<Scenario> {
    check_lane_counts(&scenario)?;
    let duration = scenario.duration();
    if let Some(duration) = duration.filter(|duration| *duration > Span::HOUR) {
        let exactly = print_decimal(duration.0, 9) + " s";
        refuse!("frames: together they last {0}. The most is 3600 s.", exactly);
    }
    if !scenario.is_replay() {
        check_frames_take_time(&scenario)?;
    }
    lanes_of(&scenario.given).try_for_each(|lane| (lane.scene.check)(&lane.settings))?;
    for rules in key_rules() {
        lanes_of(&scenario.given).try_for_each(|lane| (rules.check)(&lane))?;
    }
    if let Some(duration) = duration {
        let mut work = Work::default();
        work.add(&scenario, Instant::START..Instant::at(duration));
        work.check(duration, false)?;
    }
    Ok(scenario.tidied())
}

fn check_lane_counts(scenario: &Scenario) -> Checked<()> {
    let count = |key| scenario.given.values(key).len();
    let mut lists = keys().filter(|key| count(key) > 1);
    if let Some(first) = lists.next()
        && let Some(other) = lists.find(|key| count(key) != count(first))
    {
        refuse!(
            "{0} has {1} values, but {2} has {3}. Give one value, or one for each lane.",
            other.name,
            count(other),
            first.name,
            count(first)
        );
    }
    Ok(())
}

fn check_frames_take_time(scenario: &Scenario) -> Checked<()> {
    let shares = lightenings(&scenario.lists.loads, Instant::START..Instant::NEVER);
    let lightest = shares.fold(1.0_f64, |least, (_, share)| least.min(share));
    for (number, lane) in (1..).zip(lanes_of(&scenario.given)) {
        let config = lane.config();
        let shortest = shortest_frame(lane.game_loop.pace, &config, lightest);
        let time = |span: Span| Unit::Time.print(span.0);
        if shortest == Span::ZERO {
            refuse!(
                "render={0} with update={1} leaves lane {2} with frames that cost nothing. Raise render until a frame takes at least 0.01ms.",
                time(config.render_cost),
                time(config.update_cost),
                number
            );
        } else if shortest < CHEAPEST_FRAME {
            refuse!(
                "render={0} with update={1} leaves lane {2} with frames as short as {3}, counting cpu and load. Raise render until a frame takes at least 0.01ms.",
                time(config.render_cost),
                time(config.update_cost),
                number,
                time(shortest)
            );
        }
    }
    Ok(())
}
