//! The reader of `figure.shapes`.

use glam::{Vec2, vec2};

use super::{Form, Ink, Mount, Piece, Shapes, Tie};
use crate::anim::Paint;
use crate::anim::clip::parse::{number, position};
use crate::text::{self, Line, Problem, Problems};

const DASH: &str = "dash";
const FORMS: [&str; 5] = ["ellipse", "capsule", "line", "polygon", "ribbon"];
/// The numbers that each of [`FORMS`] takes.
const FORM_HELP: [&str; 5] = [
    "X Y WIDTH HEIGHT",
    "X Y WIDTH for each of its two ends",
    "WIDTH, then X Y for each of 2 to 16 places",
    "X Y for each of 3 to 16 corners",
    "2 to 16 widths",
];
const OPTIONS: [&str; 7] = ["shade", "opacity", "pair", "tip", "detail", "eye", "forked"];
/// The largest place or size, in per cent.
const REACH: f32 = 500.0;

impl Shapes {
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let source = &text::cleaned(source);
        let mut reader = Reader::default();
        let mut problems = Problems::default();
        for line in text::lines(source).filter(|line| !line.content().is_empty()) {
            if let Err(problem) = reader.line(line) {
                problems.push(problem);
            }
            if problems.is_full() || reader.shapes.pieces.len() > Self::MOST_PIECES {
                break;
            }
        }
        let mut shapes = reader.shapes;
        if problems.is_empty() && shapes.pieces.is_empty() {
            let message = "the figure has no shapes; add a line such as `head: ellipse 0 0 100 100, white`";
            problems.push(Problem::new(Line { number: 1, text: "" }, 1, message.into()));
        }
        for index in 0..shapes.pieces.len() {
            shapes.pieces[index].is_outer = is_outer(&shapes.pieces, index);
        }
        problems.or(shapes)
    }
}

/// Of two pieces of one size, the first is the outer one.
fn is_outer(pieces: &[Piece], index: usize) -> bool {
    let piece = &pieces[index];
    let area = |(low, high): (Vec2, Vec2)| (high.x - low.x) * (high.y - low.y);
    let middle = piece.form.middle();
    let own_area = area(piece.form.bounds());
    let covers = |(other_index, other): (usize, &Piece)| {
        let (low, high) = other.form.bounds();
        let is_larger = (area((low, high)), index) > (own_area, other_index);
        other.mount == piece.mount && !other.is_detail && is_larger && middle.clamp(low, high) == middle
    };
    !piece.is_detail && !pieces.iter().enumerate().any(covers)
}

/// The first word, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Numbers in per cent, as shares. It stops when there are more than any shape takes.
fn shares(line: Line, words: &str) -> Result<Vec<f32>, Problem> {
    let words = words.split_whitespace().take(2 * Shapes::MOST_POINTS + 3);
    words.map(|word| Ok(number(line, word, -REACH..=REACH)? / 100.0)).collect()
}

fn places(numbers: &[f32], fewest: usize) -> Option<Vec<Vec2>> {
    let (pairs, []) = numbers.as_chunks() else { return None };
    (fewest..=Shapes::MOST_POINTS)
        .contains(&pairs.len())
        .then(|| pairs.iter().copied().map(Vec2::from).collect())
}

fn form(line: Line, item: &str) -> Result<Form, Problem> {
    let (name, rest) = first_word(item);
    let kind = position(line, "shape", name, &FORMS)?;
    let numbers = shares(line, rest)?;
    let form = match (FORMS[kind], &numbers[..]) {
        ("ellipse", &[x, y, width, height]) if width.min(height) > 0.0 => {
            Some(Form::Ellipse { center: vec2(x, y), size: vec2(width, height) })
        }
        ("capsule", &[x, y, width, end_x, end_y, end_width]) if width.min(end_width) >= 0.0 => {
            Some(Form::Capsule([(vec2(x, y), width), (vec2(end_x, end_y), end_width)]))
        }
        ("line", &[width, ref rest @ ..]) if width > 0.0 => {
            places(rest, 2).map(|points| Form::Line { width, points })
        }
        ("polygon", all) => places(all, 3).map(Form::Polygon),
        ("ribbon", all) if all.iter().all(|&width| width >= 0.0) => {
            (2..=Shapes::MOST_POINTS).contains(&all.len()).then(|| Form::Ribbon(all.to_vec()))
        }
        _ => None,
    };
    let help =
        || format!("`{}` takes {}, with spaces between them and sizes above 0", FORMS[kind], FORM_HELP[kind]);
    match form.ok_or_else(|| line.error(name, help()))? {
        Form::Polygon(corners) if !is_fan(&corners) => Err(line.error(
            name,
            "all of a polygon must be in sight of its first corner; start from another corner, or make two polygons",
        )),
        form => Ok(form),
    }
}

/// Whether the triangles from the first corner to each side all wind one way.
fn is_fan(corners: &[Vec2]) -> bool {
    let mut turns = corners[1..].windows(2).map(|side| (side[0] - corners[0]).perp_dot(side[1] - corners[0]));
    turns.clone().all(|turn| turn > -1e-5) || turns.all(|turn| turn < 1e-5)
}

#[derive(Default)]
struct Reader<'a> {
    shapes: Shapes,
    /// The colours that the file has named so far.
    inks: Vec<(&'a str, Ink)>,
    tied_on: [Option<usize>; Tie::NAMES.len()],
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) -> Result<(), Problem> {
        let content = line.content();
        let (key, value) = text::entry(content).ok_or_else(|| {
            line.error(content, "a colon is missing, as in `head: ellipse 0 0 100 100, white`")
        })?;
        let (word, name) = first_word(key);
        if name.is_empty() {
            return self.piece(line, Mount::ALL[position(line, "bone", word, Mount::NAMES)?], value);
        }
        match position(line, "keyword", word, &["tie", "color", "colour"])? {
            0 => self.tie(line, name, value),
            _ => self.color(line, name, value),
        }
    }

    fn tie(&mut self, line: Line, name: &str, value: &str) -> Result<(), Problem> {
        let index = position(line, "tie", name, Tie::NAMES)?;
        if let Some(first) = self.tied_on[index].replace(line.number) {
            return Err(line.error(name, text::repeated(Tie::NAMES[index], first)));
        }
        let [x, y] = shares(line, value)?[..] else { return Err(line.error(value, "a tie takes X Y")) };
        self.shapes.ties[index] = vec2(x, y);
        Ok(())
    }

    fn color(&mut self, line: Line, name: &'a str, value: &str) -> Result<(), Problem> {
        if name.eq_ignore_ascii_case(DASH) {
            return Err(line.error(name, "`dash` changes in play; set `scarf_ready` and `scarf_spent`"));
        }
        if self.inks.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
            return Err(line.error(name, format!("colour `{name}` is given twice; remove one")));
        }
        if self.inks.len() == Shapes::MOST_COLORS {
            return Err(
                line.error(name, format!("the figure is over the limit of {} colours", Shapes::MOST_COLORS))
            );
        }
        // A bad value is one mistake, not one for each shape that has the colour.
        let read = text::color(value).map_err(|message| line.error(value, message));
        let color = read.clone().unwrap_or_default();
        let paint = text::choice("", name, Paint::NAMES).ok().map(|index| Paint::ALL[index]);
        self.shapes.colors.extend(paint.map(|paint| (paint, color)));
        self.inks.push((name, paint.map_or(Ink::Own(color), Ink::Named)));
        read.map(drop)
    }

    fn ink(&self, line: Line, typed: &str) -> Result<Ink, Problem> {
        let named = Paint::NAMES.iter().zip(Paint::ALL).map(|(&name, &paint)| (name, Ink::Named(paint)));
        let known = self.inks.iter().copied().chain([(DASH, Ink::Dash)]).chain(named);
        match known.clone().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
            Some((_, ink)) => Ok(ink),
            None => text::color(typed).map(Ink::Own).map_err(|_| {
                let fix = match text::nearest(typed, known.map(|(name, _)| name)) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "name it on a line above, as in `color belly: #f0e8c0`".into(),
                };
                line.error(typed, format!("unknown colour `{typed}`; {fix}"))
            }),
        }
    }

    fn piece(&mut self, line: Line, mount: Mount, value: &str) -> Result<(), Problem> {
        let mut items = value.split(',').map(str::trim).filter(|item| !item.is_empty());
        let form = form(line, items.next().unwrap_or(value))?;
        if mount.is_strand() != matches!(form, Form::Ribbon(_)) {
            return Err(line.error(value, "`scarf` and `hair` take a ribbon, and nothing else does"));
        }
        let no_color =
            || line.error(value, "a colour's name must follow, as in `, white`; a `#` here starts a comment");
        let ink = self.ink(line, items.next().ok_or_else(no_color)?)?;
        let mut piece = Piece {
            mount,
            form,
            ink,
            tip: ink,
            shade: 0.0,
            opacity: 1.0,
            pair: 0.0,
            is_detail: false,
            is_eye: false,
            is_forked: false,
            is_outer: false,
        };
        items.try_for_each(|item| self.option(line, item, &mut piece))?;
        self.shapes.pieces.push(piece);
        if self.shapes.pieces.len() > Shapes::MOST_PIECES {
            let message = format!("the figure is over the limit of {} shapes", Shapes::MOST_PIECES);
            return Err(line.error(line.content(), message));
        }
        Ok(())
    }

    fn option(&self, line: Line, item: &str, piece: &mut Piece) -> Result<(), Problem> {
        let (word, value) = first_word(item);
        let share = |most| number(line, value, 0.0..=most).map(|per_cent| per_cent / 100.0);
        let is_ribbon = piece.mount.is_strand();
        match OPTIONS[position(line, "option", word, &OPTIONS)?] {
            "shade" => piece.shade = share(100.0)?,
            "opacity" => piece.opacity = share(100.0)?,
            "pair" if !is_ribbon => piece.pair = share(REACH)?,
            "tip" if is_ribbon => piece.tip = self.ink(line, value)?,
            "detail" | "eye" | "forked" if !value.is_empty() => {
                return Err(line.error(value, format!("`{word}` takes no value; put a comma after it")));
            }
            "detail" => piece.is_detail = true,
            "forked" if is_ribbon => piece.is_forked = true,
            "eye" if matches!(piece.form, Form::Ellipse { .. }) => {
                piece.is_eye = true;
                piece.is_detail = true;
            }
            _ => return Err(line.error(word, format!("`{word}` is not for this kind of shape; remove it"))),
        }
        Ok(())
    }
}
