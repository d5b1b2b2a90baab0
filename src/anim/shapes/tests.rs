use super::*;
use crate::anim::Clips;
use crate::assets::Assets;

const BALL: &str = "head: ellipse 0 0 100 100, white";

#[test]
fn each_mistake_is_one_problem_on_its_own_line() {
    for (line, message) in [
        ("hed: ellipse 0 0 9 9, white", "did you mean `head`?"),
        ("head ellipse 0 0 9 9, white", "a colon is missing"),
        ("head: elipse 0 0 9 9, white", "did you mean `ellipse`?"),
        ("head: ellipse 0 0 9, white", "takes X Y WIDTH HEIGHT"),
        ("head: ellipse 0 0 9 -9, white", "sizes above 0"),
        ("head: ellipse 0 0 9 900, white", "out of range"),
        ("head: ellipse 0 0 9 9, #ffffff", "starts a comment"),
        ("head: ellipse 0 0 9 9, skn", "did you mean `skin`?"),
        ("head: ellipse 0 0 9 9, white, shade", "the value is missing"),
        ("head: ellipse 0 0 9 9, white, eye detail", "takes no value"),
        ("head: ellipse 0 0 9 9, white, forked", "not for this kind"),
        ("head: polygon 0 0 9 0 9 9 5, white", "3 to 16 corners"),
        (&format!("head: line 5{}, white", " 1 2".repeat(17)), "2 to 16 places"),
        ("head: polygon 0 0  5 5  10 0  5 10, white", "in sight of its first corner"),
        ("scarf: ellipse 0 0 9 9, white", "take a ribbon"),
        ("color belly: #12\ntorso: ellipse 0 0 9 9, belly", "is not a colour"),
        ("color dash: red", "changes in play"),
        ("tie scarf: 1", "takes X Y"),
    ] {
        let found = Shapes::parse(&format!("{BALL}\n{line}")).unwrap_err();
        assert!(found.len() == 1 && found[0].line == 2 && found[0].message.contains(message), "{found:?}");
    }
    assert!(Shapes::parse("; nothing").unwrap_err()[0].message.contains("no shapes"));
    let found = Shapes::parse(&format!("{BALL}\n").repeat(1000)).unwrap_err();
    assert!(found.len() == 1 && found[0].line == 97 && found[0].message.contains("96 shapes"));
}

#[test]
fn a_colour_here_replaces_the_one_in_the_clips() {
    let assets =
        Assets::default().with_files([("clips/figure.shapes", format!("{BALL}\nColor Outline = #010203"))]);
    let clips = Clips::load(&assets).unwrap();
    assert_eq!(clips.color(Paint::Outline), 0x010203);
    assert_eq!(clips.color(Paint::Coat), Clips::built_in().color(Paint::Coat));
}

#[test]
fn a_ghost_leaves_out_what_lies_inside_a_larger_shape() {
    let more = "head: ellipse 20 0 50 50, red\nhead: ellipse 0 70 50 50, red\ntorso: ellipse 0 0 9 9, red";
    let shapes = Shapes::parse(&format!("{BALL}\n{BALL}\n{more}")).unwrap();
    assert_eq!(
        shapes.pieces.iter().map(|it| it.is_outer).collect::<Vec<_>>(),
        [true, false, false, true, true]
    );
}
