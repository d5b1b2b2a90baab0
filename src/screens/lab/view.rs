//! What the lab shows.

pub const ZOOMS: (f64, f64) = (0.5, 6.0);
/// In seconds.
pub const SPANS: (f64, f64) = (0.5, 12.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Arcs,
    Path,
    Boxes,
    Probes,
    Velocity,
    Graphs,
}

impl Layer {
    /// With its name and help.
    pub const ALL: [(Self, &str, &str); 6] = [
        (
            Self::Arcs,
            "Arcs",
            "Where a held jump, a tapped one and a dash would go from here, and the preset's jump.",
        ),
        (
            Self::Path,
            "Path",
            "A dot a tick in the colour of the state, the last jump's size, and missed presses.",
        ),
        (Self::Boxes, "Boxes", "White is the body, green the hurt box, pink and orange what kills."),
        (
            Self::Probes,
            "Probes",
            "Ground, wall-jump reach and corner correction. Each lights up when it finds something.",
        ),
        (Self::Velocity, "Velocity", "An arrow to where the body would be in a tenth of a second."),
        (Self::Graphs, "Graphs", "Speeds, inputs, states and windows against time, and the log."),
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct ViewSettings {
    layers: [bool; Layer::ALL.len()],
    /// Everything over the room is hidden for now.
    pub overlays_hidden: bool,
    pub panel: bool,
    /// 1 shows the game's whole view.
    pub zoom: f64,
    /// How many seconds the graphs span.
    pub span: f64,
}

impl Default for ViewSettings {
    fn default() -> Self {
        let layers = Layer::ALL.map(|(layer, ..)| !matches!(layer, Layer::Boxes | Layer::Probes));
        Self { layers, overlays_hidden: false, panel: true, zoom: 1.4, span: 3.0 }
    }
}

impl ViewSettings {
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers[layer as usize] && (!self.overlays_hidden || layer == Layer::Graphs)
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.layers[layer as usize] = !self.shows(layer);
        self.overlays_hidden = false;
    }
}
