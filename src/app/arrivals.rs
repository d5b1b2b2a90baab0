//! What to do with a dropped file, a paste or a link that the screen on top had no use for.

use super::editor::{Editor, Work};
use super::shelf::Parcel;
use super::{Context, Next};
use crate::platform::Arrival;

pub fn open(cx: &mut Context, arrival: Arrival) -> Next {
    if arrival == Arrival::Fragment("edit".into()) {
        return Next::push(Editor::new(Work::latest(&cx.storage)));
    }
    let next = Parcel::read(cx, &arrival).and_then(|parcel| parcel.map_or(Ok(Next::Stay), |it| it.play(cx)));
    cx.or_report(next)
}
