//! A pad's controls numbered as SDL numbers them, so that SDL's mappings apply, and the mapping to use for it.

use evdev::{AbsoluteAxisCode as Axis, InputId, KeyCode};

use crate::platform::pads::Mapping;

const FIRST_JOYSTICK_KEY: u16 = KeyCode::BTN_TRIGGER.0;
const HATS: std::ops::RangeInclusive<u16> = Axis::ABS_HAT0X.0..=Axis::ABS_HAT3Y.0;

/// The kernel's standard gamepad, under SDL's names.
const STANDARD_KEYS: [(&str, KeyCode); 16] = [
    ("a", KeyCode::BTN_SOUTH),
    ("b", KeyCode::BTN_EAST),
    ("x", KeyCode::BTN_WEST),
    ("y", KeyCode::BTN_NORTH),
    ("leftshoulder", KeyCode::BTN_TL),
    ("rightshoulder", KeyCode::BTN_TR),
    ("lefttrigger", KeyCode::BTN_TL2),
    ("righttrigger", KeyCode::BTN_TR2),
    ("back", KeyCode::BTN_SELECT),
    ("start", KeyCode::BTN_START),
    ("leftstick", KeyCode::BTN_THUMBL),
    ("rightstick", KeyCode::BTN_THUMBR),
    ("dpup", KeyCode::BTN_DPAD_UP),
    ("dpdown", KeyCode::BTN_DPAD_DOWN),
    ("dpleft", KeyCode::BTN_DPAD_LEFT),
    ("dpright", KeyCode::BTN_DPAD_RIGHT),
];

/// The kernel's codes, each at its index.
pub struct Layout {
    keys: Vec<u16>,
    axes: Vec<u16>,
    /// The code of each hat's horizontal axis. The vertical one follows it.
    hats: Vec<u16>,
}

impl Layout {
    /// `None` if the device is no pad or joystick.
    pub fn new(mut keys: Vec<u16>, mut axes: Vec<u16>) -> Option<Self> {
        keys.iter().find(|key| (FIRST_JOYSTICK_KEY..=KeyCode::BTN_THUMBR.0).contains(key))?;
        keys.sort_by_key(|&key| (key < FIRST_JOYSTICK_KEY, key));
        axes.sort_unstable();
        let mut hats: Vec<u16> =
            axes.extract_if(.., |axis| HATS.contains(axis)).map(|axis| axis & !1).collect();
        hats.dedup();
        Some(Self { keys, axes, hats })
    }

    pub fn button(&self, key: KeyCode) -> Option<u32> {
        index_of(&self.keys, key.0)
    }

    pub fn axis(&self, axis: Axis) -> Option<u32> {
        index_of(&self.axes, axis.0)
    }

    pub fn hat(&self, axis: Axis) -> Option<u32> {
        index_of(&self.hats, axis.0 & !1)
    }

    /// The mapping that `databases` give the pad, of which later lines and texts win; or else the kernel's standard
    /// one, if the pad's driver follows that.
    pub fn mapping(&self, id: &InputId, databases: &[String]) -> Option<Mapping> {
        let guid = guid(id);
        // A checksum of the name may stand at 4..8, and the device's version is at 24..28.
        let is_model =
            |other: &str| [0..4, 8..24].into_iter().all(|part| other.get(part.clone()) == guid.get(part));
        let is_version = |other: &str| other.get(24..28) == guid.get(24..28);
        let rows = databases.iter().flat_map(|text| text.lines()).filter_map(|line| {
            let (other, rest) = line.trim().split_once(',')?;
            let is_ours = is_model(other) && (!rest.contains("platform:") || rest.contains("platform:Linux"));
            is_ours.then_some((is_version(other), rest.split_once(',')?.1))
        });
        let best = rows.max_by_key(|&(is_version, _)| is_version);
        best.map(|(_, fields)| Mapping::parse(fields)).or_else(|| self.standard_mapping(id.vendor()))
    }

    fn standard_mapping(&self, vendor: u16) -> Option<Mapping> {
        const SONY: u16 = 0x054c;
        const NINTENDO: u16 = 0x057e;
        self.button(KeyCode::BTN_SOUTH)?;
        let is_xbox_style = ![SONY, NINTENDO].contains(&vendor);
        let mut axes = vec![("leftx", Axis::ABS_X), ("lefty", Axis::ABS_Y)];
        // Pads that have pedals use Z and RZ for their right stick.
        if self.axis(Axis::ABS_GAS).is_some() {
            axes.extend([("lefttrigger", Axis::ABS_BRAKE), ("righttrigger", Axis::ABS_GAS)]);
        } else if is_xbox_style {
            axes.extend([("lefttrigger", Axis::ABS_Z), ("righttrigger", Axis::ABS_RZ)]);
        }
        let axes = axes.into_iter().filter_map(|(name, axis)| Some(format!("{name}:a{},", self.axis(axis)?)));
        let keys = STANDARD_KEYS.into_iter().filter_map(|(name, key)| {
            // Xbox-style drivers report X and Y by letter, which the kernel's codes put at north and west.
            let name = match name {
                "x" if is_xbox_style => "y",
                "y" if is_xbox_style => "x",
                name => name,
            };
            Some(format!("{name}:b{},", self.button(key)?))
        });
        // A later field replaces an earlier one, so real buttons win over the hat and the axes.
        let hat = String::from("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,");
        Some(Mapping::parse(&[hat].into_iter().chain(axes).chain(keys).collect::<String>()))
    }
}

fn index_of(codes: &[u16], code: u16) -> Option<u32> {
    codes.iter().position(|&other| other == code).map(|index| index as u32)
}

/// SDL's name for a model of pad: eight little-endian words in hexadecimal.
pub fn guid(id: &InputId) -> String {
    let words = [id.bus_type().0, 0, id.vendor(), 0, id.product(), 0, id.version(), 0];
    words.map(|word| format!("{:04x}", word.swap_bytes())).concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::BusType;

    fn layout(keys: &[KeyCode], axes: &[Axis]) -> Option<Layout> {
        Layout::new(keys.iter().map(|key| key.0).collect(), axes.iter().map(|axis| axis.0).collect())
    }

    #[test]
    fn an_xbox_pad_is_mapped_by_place_with_no_database() {
        let keys = [KeyCode::KEY_RECORD, KeyCode::BTN_SOUTH, KeyCode::BTN_NORTH];
        let axes = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RZ, Axis::ABS_HAT0X, Axis::ABS_HAT0Y];
        let mapping =
            layout(&keys, &axes).unwrap().mapping(&InputId::new(BusType::BUS_USB, 0x45e, 0x28e, 1), &[]);
        let fields =
            "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,leftx:a0,lefty:a1,righttrigger:a2,a:b0,x:b1";
        assert_eq!(mapping, Some(Mapping::parse(fields)));
    }

    #[test]
    fn a_joystick_takes_the_last_row_for_its_model_and_prefers_its_own_version() {
        assert!(layout(&[KeyCode::BTN_LEFT, KeyCode::KEY_A], &[Axis::ABS_X]).is_none());
        let joystick = layout(&[KeyCode::BTN_TRIGGER, KeyCode::BTN_THUMB], &[Axis::ABS_X]).unwrap();
        let id = InputId::new(BusType::BUS_USB, 0x0079, 0x0011, 0x0110);
        let mapping = |rows: &[&str]| joystick.mapping(&id, &[rows.join("\r\n")]);
        let exact = "03000000790000001100000010010000,Exact,a:b1,platform:Linux,";
        let checksummed = "0300a1b2790000001100000010010000,Later,a:b2";
        let older = "03000000790000001100000000010000,Older,a:b3,";
        let elsewhere = "03000000790000001100000010010000,Mac,a:b4,platform:Mac OS X,";
        assert_eq!(mapping(&["# é, a comment", elsewhere]), None);
        assert_eq!(mapping(&[older]), Some(Mapping::parse("a:b3")));
        assert_eq!(mapping(&[exact, older, elsewhere]), Some(Mapping::parse("a:b1")));
        assert_eq!(mapping(&[exact, checksummed]), Some(Mapping::parse("a:b2")));
    }
}
