//! How the run is shown: the view's options, and the lanes' names, which are worked out only when they change.

use super::playhead::Playhead;
use crate::draw::Marker;
use crate::view::{CODE, LaneName, View, lane_names};
use crate::words::language_revision;
use std::cell::RefCell;
use std::rc::Rc;

/// The revisions of the settings and of the language that some names were made for.
type Revisions = (usize, usize);

pub(super) struct ViewState {
    view: View,
    /// Grows at each change to the view.
    revision: usize,
    names: RefCell<Option<(Revisions, Rc<[LaneName]>)>>,
}

impl ViewState {
    pub(super) fn new(view: View) -> ViewState {
        ViewState { view, revision: 0, names: RefCell::default() }
    }

    pub(super) fn get(&self) -> &View {
        &self.view
    }

    pub(super) fn edit(&mut self) -> &mut View {
        self.invalidate();
        &mut self.view
    }

    /// Has the page read its snapshot again.
    pub(super) fn invalidate(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// This follows the pointer, and changes nothing but the picture.
    pub(super) fn light(&mut self, marker: Option<Marker>) {
        self.view.lit = marker;
    }

    pub(super) fn shows_code(&self) -> bool {
        self.view.shows(CODE)
    }

    /// Changes whenever the view, or the settings at the playhead, may have.
    pub(super) fn revision(&self, playhead: &Playhead) -> usize {
        self.revision.wrapping_add(playhead.revision())
    }

    pub(super) fn names(&self, playhead: &Playhead) -> Rc<[LaneName]> {
        let (wanted, mut kept) =
            ((self.revision(playhead), language_revision()), self.names.borrow_mut());
        kept.take_if(|(made_for, _)| *made_for != wanted);
        let make = || {
            let settings: Vec<_> = playhead.settings().collect();
            (wanted, lane_names(&settings, playhead.varying(), &self.view.labels).into())
        };
        kept.get_or_insert_with(make).1.clone()
    }
}
