use super::*;

fn storage() -> (tempfile::TempDir, Storage) {
    let home = tempfile::tempdir().unwrap();
    let storage = Storage::at(home.path());
    (home, storage)
}

fn plug(fields: Option<&str>) -> Report {
    Report::Connected {
        pad: 7,
        name: "Pad, red".into(),
        model: "a,b".into(),
        mapping: fields.map(Mapping::parse),
    }
}

fn state(buttons: &[u32], axes: &[f32], hat: u8) -> Report {
    let buttons = buttons.iter().map(|&index| (index, true)).collect();
    let axes = (0..).zip(axes.iter().copied()).collect();
    Report::State { pad: 7, state: RawState { buttons, axes, hats: [(0, hat)].into() } }
}

fn button(button: Button, down: bool) -> PadEvent {
    PadEvent::Button { pad: 7, button, down }
}

#[test]
fn every_kind_of_field_is_followed_and_directions_come_before_buttons() {
    let (_home, storage) = storage();
    let fields =
        "a:b2,guide:b9,leftx:a0,lefty:a1~,dpup:h0.1,dpleft:-a3,righttrigger:a2,lefttrigger:a4,b:?,x:h1";
    let reports = vec![plug(Some(fields)), state(&[2, 9], &[-0.5, 1.0, 0.3, -1.0, -1.0], 3)];
    let pressed = [Button::Left, Button::Up, Button::RightTrigger, Button::South].map(|it| button(it, true));
    assert_eq!(
        receive(reports, true, &storage),
        [&[PadEvent::Stick { pad: 7, x: -0.5, y: -1.0 }], &pressed[..]].concat()
    );
    assert_eq!(Mapping::parse(&Mapping::parse(fields).to_string()), Mapping::parse(fields));
}

#[test]
fn a_tap_between_two_frames_is_not_missed() {
    let (_home, storage) = storage();
    let events = receive(vec![plug(Some("a:b0")), state(&[0], &[], 0), state(&[], &[], 0)], true, &storage);
    assert_eq!(events, [button(Button::South, true), button(Button::South, false)]);
}

#[test]
fn without_the_focus_a_pad_is_let_go_and_does_nothing() {
    let (_home, storage) = storage();
    receive(vec![plug(Some("a:b0,b:b1")), state(&[0], &[], 0)], true, &storage);
    assert_eq!(receive(vec![], false, &storage), [button(Button::South, false)]);
    assert_eq!(receive(vec![state(&[1], &[], 0), state(&[], &[], 0)], false, &storage), []);
    assert_eq!(take_pushes(), []);
    assert_eq!(receive(vec![], true, &storage), []);
}

#[test]
fn an_unknown_pad_is_set_up_by_pushing_its_controls_and_is_remembered() {
    let (_home, storage) = storage();
    // The second axis is a trigger's, which rests at one end.
    receive(vec![plug(None), state(&[], &[0.0, -1.0], 0)], true, &storage);
    assert_eq!((connected()[0].mapping(), take_pushes()), (None, vec![]));

    let mut mapping = Mapping::default();
    let steps = [
        (Role::Button(Button::South), state(&[11], &[0.0, -1.0], 0)),
        (Role::Button(Button::RightTrigger), state(&[], &[0.0, 1.0], 0)),
        (Role::Button(Button::Down), state(&[], &[0.0, -1.0], 4)),
        (Role::StickLeft, state(&[], &[0.9, -1.0], 0)),
    ];
    for (role, report) in steps {
        assert_eq!(receive(vec![report], true, &storage), []);
        let [(7, control)] = take_pushes()[..] else { panic!("{role:?} was not one push") };
        mapping.bind(role, control);
    }
    set_mapping(&storage, &connected()[0], Some(mapping)).unwrap();
    assert_eq!(
        storage.read(ENTRY).unwrap().unwrap(),
        "a b,Pad  red,a:b11,righttrigger:+a1,dpdown:h0.4,-leftx:+a0,\n"
    );

    receive(vec![Report::Unplugged { pad: 7 }], true, &storage);
    let events = receive(vec![plug(None), state(&[11], &[1.0, -1.0], 0)], true, &storage);
    assert_eq!(events, [PadEvent::Stick { pad: 7, x: -1.0, y: 0.0 }, button(Button::South, true)]);

    set_mapping(&storage, &connected()[0], None).unwrap();
    receive(vec![plug(None)], true, &storage);
    assert_eq!(connected()[0].mapping(), None);
}
