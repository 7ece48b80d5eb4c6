//! Finds the parts of a picture that differ from the last one, so that only they are painted again.
//!
//! The two lists of shapes are matched in order, by hash. A shape that is in only one of them is
//! damage, and the bounds of such shapes are gathered into a few dirty rectangles. Outside those,
//! the same shapes are painted in the same order, so the pixels are already right.

use super::hash::{Hash, HashIndex};
use super::shapes::{Font, Form, Shape};

/// Damage this near, across and down, shares a rectangle. Marks lie in rows, so it is more across.
const NEAR: (f32, f32) = (24.0, 4.0);
/// Every shape is tested against every rectangle, so more than this are joined into one.
const MOST_RECTANGLES: usize = 24;

/// The edges of a rectangle, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Bounds {
    const EVERYWHERE: Bounds = Bounds::of(-1e9, -1e9, 1e9, 1e9);
    const NOWHERE: Bounds = Bounds::of(1e9, 1e9, -1e9, -1e9);

    #[inline(always)]
    pub(crate) const fn of(left: f64, top: f64, right: f64, bottom: f64) -> Bounds {
        Bounds { left: left as f32, top: top as f32, right: right as f32, bottom: bottom as f32 }
    }

    #[inline(always)]
    fn overlaps(&self, other: &Bounds) -> bool {
        self.top < other.bottom
            && other.top < self.bottom
            && self.left < other.right
            && other.left < self.right
    }

    #[inline(always)]
    pub(crate) fn grown(&self, (across, down): (f32, f32)) -> Bounds {
        let Bounds { left, top, right, bottom } = *self;
        Bounds {
            left: left - across,
            top: top - down,
            right: right + across,
            bottom: bottom + down,
        }
    }

    #[inline(always)]
    fn contains(&self, other: &Bounds) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    fn include(&mut self, other: &Bounds) {
        self.left = self.left.min(other.left);
        self.top = self.top.min(other.top);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
    }
}

/// How wide a text is, and how far its letters reach above and below the baseline.
#[derive(Clone, Copy)]
pub(crate) struct TextMetrics {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
}

type Measure<'a> = &'a dyn Fn(Font, &str) -> TextMetrics;

/// What is remembered of a shape.
#[derive(Clone, Copy)]
struct Footprint {
    hash: Hash,
    bounds: Bounds,
}

/// Remembers one picture.
#[derive(Default)]
pub(crate) struct DamageTracker {
    /// One for each of its shapes.
    footprints: Vec<Footprint>,
}

impl DamageTracker {
    /// Takes the next picture, and returns the rectangles in which it differs from the last.
    /// All of a first picture differs.
    pub(crate) fn update(&mut self, shapes: &[Shape], measure: Measure) -> Vec<Bounds> {
        let old = std::mem::replace(&mut self.footprints, Vec::with_capacity(shapes.len()));
        let mut index = HashIndex::with_capacity(old.len());
        for (place, footprint) in old.iter().enumerate() {
            index.insert(footprint.hash, place);
        }
        // The old shapes before this one have been matched or passed over.
        let mut next = 0;
        let mut dirty = Vec::with_capacity(MOST_RECTANGLES);
        if old.is_empty() {
            dirty.push(Bounds::EVERYWHERE);
        }
        for shape in shapes {
            let hash = hash_of(shape);
            let same = match old.get(next) {
                Some(footprint) if footprint.hash == hash => Some(next),
                _ => index.find(hash, |place| place > next && old[place].hash == hash),
            };
            let bounds = if let Some(same) = same {
                add_all(&mut dirty, &old[next..same]);
                next = same + 1;
                old[same].bounds
            } else {
                let bounds = bounds_of(shape, measure);
                add(&mut dirty, &bounds);
                bounds
            };
            self.footprints.push(Footprint { hash, bounds });
        }
        add_all(&mut dirty, &old[next..]);
        dirty
    }

    /// Those of the latest picture's shapes that reach into any of `areas`.
    pub(crate) fn shapes_in<'a>(&self, shapes: &'a [Shape], areas: &[Bounds]) -> Vec<&'a Shape> {
        let mut found = Vec::with_capacity(shapes.len());
        for (shape, footprint) in shapes.iter().zip(&self.footprints) {
            for area in areas.iter().rev() {
                if area.overlaps(&footprint.bounds) {
                    found.push(shape);
                    break;
                }
            }
        }
        found
    }
}

#[inline(always)]
fn add_all(dirty: &mut Vec<Bounds>, gone: &[Footprint]) {
    for footprint in gone {
        add(dirty, &footprint.bounds);
    }
}

#[inline(always)]
fn add(dirty: &mut Vec<Bounds>, damage: &Bounds) {
    // Most damage falls where the last did.
    if !matches!(&dirty[..], [.., last] if last.contains(damage)) {
        merge(dirty, *damage);
    }
}

/// Adds a rectangle, which takes in those that are near it.
fn merge(dirty: &mut Vec<Bounds>, mut damage: Bounds) {
    // A shape with a negative size, or a place that is not a number, colours nothing.
    if !(damage.left <= damage.right && damage.top <= damage.bottom) {
        return;
    }
    let (is_crowded, mut place) = (dirty.len() == MOST_RECTANGLES, 0);
    while place < dirty.len() {
        if is_crowded || dirty[place].overlaps(&damage.grown(NEAR)) {
            damage.include(&dirty.swap_remove(place));
            place = 0;
        } else {
            place += 1;
        }
    }
    dirty.push(damage);
}

/// The part of the picture that a shape may colour, but for the smoothing of its edges.
#[inline(always)]
fn bounds_of(Shape { paint, form }: &Shape, measure: Measure) -> Bounds {
    let outline = match form {
        Form::Rect(area) => Bounds::of(area.x, area.y, area.x + area.w, area.y + area.h),
        Form::Circle((x, y), radius) => Bounds::of(x - radius, y - radius, x + radius, y + radius),
        Form::Path(points) => {
            let mut bounds = Bounds::NOWHERE;
            for &(x, y) in points {
                bounds.include(&Bounds::of(x, y, x, y));
            }
            bounds
        }
        // The shapes that a clip cuts away may lie anywhere.
        Form::Clip(_) => Bounds::EVERYWHERE,
        Form::Text { at: (x, y), text, font, align, room } => {
            let TextMetrics { width, ascent, descent } = measure(*font, text);
            let width = width.min(*room);
            let left = align.left_of(*x, width);
            // A letter may lean out of its place, and is fitted to whole pixels.
            Bounds::of(left, y - ascent, left + width, y + descent).grown((4.0, 0.5))
        }
    };
    match paint.stroke {
        Some(stroke) => outline.grown((stroke.width as f32 / 2.0, stroke.width as f32 / 2.0)),
        None => outline,
    }
}

/// A hash of all that decides how a shape looks.
#[inline(always)]
fn hash_of(Shape { paint, form }: &Shape) -> Hash {
    let mut hash = Hash::default().and_bits(paint.ink.index() as u64).and(paint.opacity);
    if let Some(stroke) = paint.stroke {
        hash = hash.and(stroke.width).and_bits(u64::from(stroke.dashed));
    }
    let kind = match form {
        Form::Rect(area) | Form::Clip(Some(area)) => {
            hash = hash.and(area.x).and(area.y).and(area.w).and(area.h);
            u64::from(matches!(form, Form::Rect(_)))
        }
        Form::Clip(None) => 2,
        Form::Circle((x, y), radius) => {
            hash = hash.and(*x).and(*y).and(*radius);
            3
        }
        Form::Path(points) => {
            for &(x, y) in points {
                hash = hash.and(x).and(y);
            }
            4
        }
        Form::Text { at: (x, y), text, font, align, room } => {
            hash = hash.and(*x).and(*y).and(*room).and_bits(*font as u64).and_bits(*align as u64);
            hash = hash.and_text(text);
            5
        }
    };
    hash.and_bits(kind)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Area, Ink};

    fn dirty_between(old: &[Shape], new: &[Shape]) -> Vec<Bounds> {
        let (mut tracker, measure) = (DamageTracker::default(), |_, _: &str| unreachable!());
        assert_eq!(tracker.update(old, &measure), [Bounds::EVERYWHERE]);
        tracker.update(new, &measure)
    }

    fn dot(x: f64, radius: f64) -> Shape {
        Shape { paint: Ink::Text.fill(), form: Form::Circle((x, 10.0), radius) }
    }

    #[test]
    fn only_what_came_or_went_is_dirty() {
        let old = [dot(100.0, 2.0), dot(200.0, 2.0), dot(300.0, 2.0)];
        assert_eq!(dirty_between(&old, &old), []);
        assert_eq!(
            dirty_between(&old, &[dot(10.0, 2.0), dot(100.0, 2.0), dot(300.0, 2.0)]),
            [Bounds::of(8.0, 8.0, 12.0, 12.0), Bounds::of(198.0, 8.0, 202.0, 12.0)]
        );
    }

    #[test]
    fn a_change_of_order_or_of_count_is_damage() {
        let (back, front) = (dot(10.0, 2.0), Shape { paint: Ink::Bad.fill(), ..dot(10.0, 2.0) });
        let old = [back.clone(), front.clone()];
        for new in [vec![front.clone(), back.clone()], vec![back, front.clone(), front]] {
            assert_eq!(dirty_between(&old, &new), [Bounds::of(8.0, 8.0, 12.0, 12.0)]);
        }
    }

    #[test]
    fn a_moved_clip_dirties_everything() {
        let clip =
            |y| Shape { form: Form::Clip(Some(Area { y, ..Area::default() })), ..dot(0.0, 0.0) };
        assert_eq!(dirty_between(&[clip(1.0)], &[clip(2.0)]), [Bounds::EVERYWHERE]);
    }

    #[test]
    fn scattered_damage_is_covered_by_few_rectangles() {
        let new: Vec<_> = (0..100).map(|i| dot(f64::from(i) * 100.0, 2.0)).collect();
        let dirty = dirty_between(&new[..1], &new);
        assert!(dirty.len() <= MOST_RECTANGLES);
        for shape in &new[1..] {
            let bounds = bounds_of(shape, &|_, _| unreachable!());
            assert!(dirty.iter().any(|area| area.contains(&bounds)));
        }
    }

    #[test]
    fn a_shape_that_colours_nothing_is_no_damage() {
        let new = [dot(10.0, 2.0), dot(50.0, -2.0), dot(f64::NAN, 2.0)];
        assert_eq!(dirty_between(&new[..1], &new), []);
    }
}
