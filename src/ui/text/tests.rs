use macroquad::math::vec2;

use super::*;

const STYLE: Style = Style::new(20.0);

/// The lines of `text` in a box as wide as `model`.
fn lines<'a>(text: &'a str, model: &str) -> Vec<&'a str> {
    STYLE.wrap(text, STYLE.width(model)).collect()
}

#[test]
fn text_without_spaces_wraps_but_no_line_starts_with_a_full_stop_or_ends_with_an_opening_bracket() {
    let fixed = STYLE.fixed();
    let lines = |text| fixed.wrap(text, fixed.width("1234")).collect::<Vec<_>>();
    assert_eq!(lines("按住跳跃穿过去"), ["按住跳跃", "穿过去"]);
    assert_eq!(lines("按住跳跃。穿过"), ["按住跳", "跃。穿过"]);
    assert_eq!(lines("按住跳「跃」"), ["按住跳", "「跃」"]);
    assert_eq!(lines("按 X穿过去"), ["按 X穿", "过去"]);
}

#[test]
fn a_flag_or_a_path_is_not_broken_while_there_is_a_space_to_break_at() {
    assert_eq!(lines("use --first-light now", "use --first-lig"), ["use", "--first-light", "now"]);
    assert_eq!(lines("in levels/room", "in levels/roo"), ["in", "levels/room"]);
}

#[test]
fn a_letter_is_never_parted_from_its_marks() {
    assert_eq!(lines("e\u{301}น้ำ", ""), ["e\u{301}", "น้ำ"]);
    assert_eq!(STYLE.index_at("e\u{301}x", STYLE.width("e\u{301}") * 0.9), 3);
}

#[test]
fn digits_are_equally_wide_and_letters_are_kerned() {
    assert_eq!(STYLE.width("1"), STYLE.width("8"));
    assert!(STYLE.width("AV") < STYLE.width("A") + STYLE.width("V") - 0.5);
}

#[test]
fn cyrillic_and_greek_need_no_font_of_the_system_and_a_pile_of_marks_is_a_box() {
    let picture = |text: &str| Glyph::of(text, false).picture(vec2(20.0, 20.0), 0.0).texels;
    for letter in ['Ж', 'λ', 'ệ'] {
        assert!(inter::has(letter) && picture(&letter.to_string()) != picture("□"), "{letter}");
    }
    assert_eq!(picture(&format!("a{}", "\u{301}".repeat(1000))), picture("□"));
}
