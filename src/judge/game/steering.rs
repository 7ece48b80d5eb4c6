//! How much the controls change a series on another display, apart from whatever else moves it.
//!
//! A road that rushes by on time fits the reference well, even if its small shift to the side goes by frame.

use super::pace::Pace;
use super::recording::Series;
use super::reference::Witness;
use super::trial::{MEASURED, REFERENCE_HZ};
use crate::judge::measures::{is_near, sum};
use crate::judge::thresholds::too_slow::{GAME_FAULT_SHARE, GAME_SHARE};

/// Sooner after the press than this, the frame that first sees it counts for too much.
const SETTLING_MS: f64 = 200.0;
const MOMENT_MS: f64 = 50.0;
const FEWEST_MOMENTS: usize = 3;
/// The controls must change it by this many grains, and one factor must explain all but this share of the change.
const LEAST_GRAINS: f64 = 4.0;
const UNEXPLAINED_SHARE: f64 = 0.05;

impl Witness<'_> {
    /// Its pace on another display.
    pub(super) fn pace(&self, other: &Series, hz: f64) -> Pace {
        let by_frame = hz / REFERENCE_HZ;
        let factor = self.steering_factor(other);
        let is_about = |wanted, share| factor.is_some_and(|it| is_near(it, wanted, share));
        if is_about(by_frame, GAME_FAULT_SHARE) {
            return Pace::Off(by_frame);
        }
        match self.fitted_pace(other, hz) {
            fitted @ Pace::OnTime(_) => fitted,
            // The two motions may nearly cancel, and then a press that is seen a little sooner spoils any fit.
            _ if is_about(1.0, GAME_SHARE) => Pace::Unknown,
            fitted => fitted,
        }
    }

    /// The factor by which the controls change it more in `other`, if that explains all that differs.
    fn steering_factor(&self, other: &Series) -> Option<f64> {
        // What only the controls move is fitted better as a whole, since it may accelerate.
        let moves_anyway = |it: &Series| it.reach(&MEASURED) * 2.0 > self.series.reach(&MEASURED);
        let unsteered = self.unsteered.filter(|it| self.is_player() && moves_anyway(it))?;
        let changes_at = |ms: f64| {
            let without = unsteered.value_at(ms)?;
            Some((self.series.value_at(ms)? - without, other.value_at(ms)? - without))
        };
        let moments =
            (0..).map(|moment| MEASURED.start + SETTLING_MS + f64::from(moment) * MOMENT_MS);
        let changes: Vec<_> =
            moments.take_while(|ms| *ms < MEASURED.end).map_while(changes_at).collect();
        let total = |term: &dyn Fn(f64, f64) -> f64| sum(changes.iter().map(|it| term(it.0, it.1)));
        let factor = total(&|usual, own| usual * own) / total(&|usual, _| usual * usual);
        let clear = changes.iter().filter(|it| it.0.abs() > self.series.grain() * LEAST_GRAINS);
        let error = total(&|usual, own| (own - usual * factor).abs());
        (clear.count() >= FEWEST_MOMENTS && error < total(&|_, own| own.abs()) * UNEXPLAINED_SHARE)
            .then_some(factor)
    }
}
